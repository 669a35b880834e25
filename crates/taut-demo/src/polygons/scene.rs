//! The scenes that the polygon mode starts from.

use taut::{Bounds, Error, Obstacle, Point, World};
use taut_map::Map;

use crate::canvas::Ends;
use crate::stage::Stage;

/// All that undo brings back.
#[derive(Clone)]
pub struct Scene {
    pub stage: Stage,
    /// In the world's local coordinates, as is all that is drawn and dragged.
    pub ends: Ends,
    pub radius: f64,
    pub max_radius: f64,
    /// What the view shows at first.
    pub home: Bounds,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Squares,
    Polygons,
    Circles,
}

impl Kind {
    /// Obstacles, and ends just outside two opposite corners of them.
    pub fn generate(self, count: usize, seed: u64) -> (Vec<Obstacle>, Ends) {
        let obstacles: Vec<Obstacle> = match self {
            Self::Squares => {
                taut_scenes::squares(count).iter().flat_map(Obstacle::polygon).collect()
            }
            Self::Polygons => taut_scenes::convex_polygons(count, seed)
                .iter()
                .flat_map(Obstacle::polygon)
                .collect(),
            Self::Circles => taut_scenes::circles(count, seed)
                .into_iter()
                .flat_map(|(center, radius)| Obstacle::circle(center, radius))
                .collect(),
        };
        let bounds = obstacles.iter().map(Obstacle::bounds).reduce(Bounds::union).unwrap_or(SHEET);
        let bounds = bounds.grown(GENERATED_MAX_RADIUS);
        let inset = Point::new(0.0, 0.15 * bounds.height());
        (obstacles, Ends::new(bounds.min + inset, bounds.max - inset))
    }
}

const GENERATED_MAX_RADIUS: f64 = 200.0;
const SHEET: Bounds = Bounds { min: Point::new(0.0, 0.0), max: Point::new(1600.0, 1100.0) };

impl Scene {
    pub fn empty() -> Self {
        let ends = Ends::new([200.0, 550.0], [1400.0, 550.0]);
        Self {
            stage: Stage::new(World::new().into()),
            ends,
            radius: 0.0,
            max_radius: 80.0,
            home: SHEET,
        }
    }

    pub fn generated(kind: Kind, count: usize, seed: u64, radius: f64) -> Self {
        let (obstacles, ends) = kind.generate(count, seed);
        let map = Map::from(World::from_iter(obstacles));
        let around_ends = Bounds::around([ends.start, ends.goal]).unwrap_or(SHEET);
        let bounds = map.bounds().unwrap_or(SHEET).union(around_ends);
        Self {
            stage: Stage::new(map),
            ends,
            radius: radius.min(GENERATED_MAX_RADIUS),
            max_radius: GENERATED_MAX_RADIUS,
            home: bounds.grown(0.02 * bounds.width()),
        }
    }

    /// `map` must hold a world.
    pub fn opened(map: Map) -> Self {
        let stage = Stage::new(map);
        let world = stage.world();
        let bounds = world.bounds().unwrap_or(SHEET);
        let extent =
            Some(bounds.width().max(bounds.height())).filter(|&extent| extent > 0.0).unwrap_or(1.0);
        // A lone wall has no area of its own to stand in.
        let home = bounds.grown(extent * if world.boundary().is_empty() { 0.08 } else { 0.01 });
        let ends = Ends::far_apart(
            bounds.grown(0.03 * extent),
            |point| world.is_free(point, 0.002 * extent) == Ok(true),
            |ends| world.path(ends.start, ends.goal).is_ok(),
        );
        // The more crowded the map, the narrower its gaps.
        let crowding = ((world.len() + world.boundary().len()) as f64).sqrt().max(4.0);
        let max_radius = 0.4 * extent / crowding;
        Self { stage, ends, radius: 0.0, max_radius, home }
    }

    /// The library's name, with a path threaded through its letters.
    pub fn showcase() -> Self {
        let world = showcase_world().expect("the showcase's coordinates are valid");
        let ends = Ends::new([110.0, 150.0], [1500.0, 980.0]);
        Self { stage: Stage::new(world.into()), ends, radius: 20.0, ..Self::empty() }
    }
}

fn showcase_world() -> Result<World, Error> {
    #[rustfmt::skip]
    const T: &[&[[i16; 2]]] = &[&[
        [45, 60], [105, 0], [190, 0], [190, 70], [135, 70], [115, 90], [115, 190], [190, 190],
        [190, 260], [115, 260], [115, 370], [45, 335], [45, 260], [0, 260], [0, 190], [45, 190],
    ]];
    #[rustfmt::skip]
    const A: &[&[[i16; 2]]] = &[
        &[
            [45, 0], [240, 0], [240, 200], [180, 260], [25, 260], [25, 200], [150, 200],
            [170, 180], [170, 160], [45, 160], [0, 115], [0, 45],
        ],
        &[[80, 55], [170, 55], [170, 105], [80, 105], [68, 93], [68, 67]],
    ];
    #[rustfmt::skip]
    const U: &[&[[i16; 2]]] = &[&[
        [60, 0], [240, 0], [240, 260], [170, 260], [170, 70], [90, 70], [70, 90], [70, 260],
        [0, 260], [0, 60],
    ]];
    let at = |[x, y]: [i16; 2]| Point::new(x.into(), y.into());
    let letter = |rings: &[&[[i16; 2]]], left: i16| {
        let place = move |&[x, y]: &[i16; 2]| at([x + left, y + 400]);
        Obstacle::from_rings(rings.iter().map(|ring| ring.iter().map(place)))
    };
    let obstacles = [
        letter(T, 220),
        letter(A, 510),
        letter(U, 850),
        letter(T, 1190),
        Obstacle::wall([[370, 400], [370, 0]].map(at)),
        Obstacle::wall([[620, 660], [620, 1100]].map(at)),
        Obstacle::wall([[1000, 400], [1000, 0]].map(at)),
        Obstacle::wall([[1305, 770], [1305, 1100]].map(at)),
        Obstacle::circle(at([150, 330]), 62.0),
        Obstacle::circle(at([730, 200]), 85.0),
        Obstacle::circle(at([1010, 900]), 70.0),
        Obstacle::circle(at([1490, 790]), 66.0),
        Obstacle::polygon([[130, 900], [260, 870], [330, 960], [250, 1030], [150, 1000]].map(at)),
        Obstacle::polygon([[1180, 120], [1420, 90], [1470, 260], [1380, 200], [1230, 250]].map(at)),
    ];
    let mut world = obstacles.into_iter().collect::<Result<World, Error>>()?;
    world.set_boundary([Obstacle::rectangle(SHEET.min, SHEET.max)?])?;
    Ok(world)
}
