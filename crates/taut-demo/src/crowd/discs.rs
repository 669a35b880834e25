//! Finding room for a disc among others.

use std::collections::HashMap;
use std::f64::consts::TAU;

use taut::{Point, World};

/// How many rings of places round the nearest one are tried, a diameter apart.
const RINGS: u32 = 12;

/// A spatial hash of discs.
pub struct Discs {
    /// No less than any diameter.
    side: f64,
    cells: HashMap<[i64; 2], Vec<(Point, f64)>>,
}

impl Discs {
    pub fn new(max_radius: f64) -> Self {
        Self { side: 2.0 * max_radius, cells: HashMap::new() }
    }

    fn cell_of(&self, point: Point) -> [i64; 2] {
        [point.x, point.y].map(|it| (it / self.side).floor() as i64)
    }

    pub fn insert(&mut self, center: Point, radius: f64) {
        self.cells.entry(self.cell_of(center)).or_default().push((center, radius));
    }

    pub fn has_room(&self, center: Point, radius: f64) -> bool {
        let [x, y] = self.cell_of(center);
        let around = (0..9).map(|it| [x.wrapping_add(it % 3 - 1), y.wrapping_add(it / 3 - 1)]);
        let mut near = around.filter_map(|cell| self.cells.get(&cell)).flatten();
        near.all(|(other, size)| other.distance(center) >= radius + size)
    }

    /// A free place near a point. It is clear of the discs too, unless they leave no room nearby.
    pub fn place_near(&self, world: &World, point: Point, radius: f64) -> Option<Point> {
        let nearest = world.nearest_free(point, radius).ok()??;
        let ring = |ring: u32| {
            (0..(6 * ring).max(1)).map(move |index| {
                let (sin, cos) = (TAU * f64::from(index) / f64::from((6 * ring).max(1))).sin_cos();
                nearest + Point::new(cos, sin) * (2.0 * radius * f64::from(ring))
            })
        };
        // A place that is not in sight may be behind a wall.
        let is_good = |&place: &Point| {
            self.has_room(place, radius) && world.cast(nearest, place, radius) == Ok(None)
        };
        Some((0..=RINGS).flat_map(ring).find(is_good).unwrap_or(nearest))
    }
}
