//! The answer to "where can the agent get to within this cost?".

use std::collections::BTreeMap;

use taut::grid::{Cell, Moves};
use taut::{Area, Location, Point};

use crate::frame::Frame;

/// The places that an agent can get to within a cost, floor by floor, from
/// [`Router::reach`](crate::Router::reach).
#[derive(Clone, Debug)]
pub struct Reach {
    pub(crate) floors: BTreeMap<i32, FloorReach>,
    /// The floor of a location that names none.
    pub(crate) own_floor: i32,
    pub(crate) blocked_starts: Vec<usize>,
}

/// The places that an agent can get to on one floor, in the map's units.
#[derive(Clone, Debug)]
pub struct FloorReach {
    pub(crate) floor: i32,
    pub(crate) frame: Frame,
    /// The rule for steps, if the agent takes them.
    pub(crate) moves: Option<Moves>,
    /// Row after row.
    pub(crate) cells: Vec<(Cell, f64)>,
    /// In local coordinates. Land and water have one each.
    pub(crate) areas: Vec<Area>,
}

impl Reach {
    /// Each floor on which the agent starts or to which a link takes it, from the lowest.
    pub fn floors(&self) -> impl ExactSizeIterator<Item = &FloorReach> {
        self.floors.values()
    }

    /// What is reached on one floor, if anything. A map without floors has only floor 0.
    pub fn floor(&self, number: i32) -> Option<&FloorReach> {
        self.floors.get(&number)
    }

    /// The area of all floors together, in the square of the map's unit of length.
    pub fn area(&self) -> f64 {
        self.floors().fold(0.0, |sum, floor| sum + floor.area())
    }

    /// Whether a point is in the area, or for steps in one of the cells.
    pub fn contains(&self, point: impl Into<Location>) -> bool {
        let location = point.into();
        let floor = self.floor(location.floor().unwrap_or(self.own_floor));
        floor.is_some_and(|floor| floor.contains(location.position().point()))
    }

    /// The places among the starts of those that were passed over, as the agent does not fit there.
    pub fn blocked_starts(&self) -> &[usize] {
        &self.blocked_starts
    }
}

impl FloorReach {
    /// The floor's number.
    pub fn floor(&self) -> i32 {
        self.floor
    }

    /// The frame of the floor that it was found on.
    pub fn frame(&self) -> &Frame {
        &self.frame
    }

    /// The agent's rule for steps, if it takes them.
    pub fn moves(&self) -> Option<Moves> {
        self.moves
    }

    /// For steps, each cell with the least cost of getting there, row after row.
    pub fn cells(&self) -> Option<&[(Cell, f64)]> {
        self.moves.map(|_| &self.cells[..])
    }

    /// The area as valid polygons. Each has its outline, counter-clockwise if y grows upwards, and
    /// then its holes. A ring does not repeat its first vertex.
    ///
    /// For steps they are the outlines of the cells. Without a scale, cell `x,y` spans `(x, y)` to
    /// `(x + 1, y + 1)`.
    pub fn polygons(&self) -> Vec<Vec<Vec<Point>>> {
        let outlines = self.moves.map(|_| self.outlines_of_cells());
        self.areas.iter().chain(&outlines).flat_map(|area| self.frame.area_to_map(area)).collect()
    }

    /// Its area, in the square of the map's unit of length.
    pub fn area(&self) -> f64 {
        let unit = self.frame.unit();
        let hexagons = self.frame.hexagons(self.moves).and_then(|scale| scale.hexagons());
        let cell = unit * hexagons.map_or(unit, |hexagons| hexagons.row_height());
        let areas = self.areas.iter().map(|area| area.size() * unit * unit);
        areas.fold(self.cells.len() as f64 * cell, |sum, area| sum + area)
    }

    fn contains(&self, point: Point) -> bool {
        let Cell { x, y } = self.frame.cell_under(point);
        let is_a_cell =
            self.cells.binary_search_by_key(&(y, x), |(cell, _)| (cell.y, cell.x)).is_ok();
        (is_a_cell && (point.x + point.y).is_finite())
            || self.areas.iter().any(|area| area.contains(self.frame.to_local(point)))
    }

    fn outlines_of_cells(&self) -> Area {
        let hexagons = self.frame.hexagons(self.moves);
        let runs = self.cells.chunk_by(|(a, _), (b, _)| (a.x + 1, a.y) == (b.x, b.y));
        let rings = runs.map(|run| {
            let mut ring = hexagons.unwrap_or_default().outline(run[0].0, run[run.len() - 1].0);
            if hexagons.is_some() {
                ring.iter_mut().for_each(|corner| *corner = self.frame.to_local(*corner));
            }
            ring
        });
        // Nothing stops it, and a grid's corners are in range.
        Area::union(rings, || false).unwrap_or_default()
    }
}
