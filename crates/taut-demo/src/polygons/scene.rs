//! A world with its ends and options, and the ways to make one.

use taut::{Bounds, Obstacle, Point, World};
use taut_map::{Frame, Map};

use crate::agent::Options;
use crate::canvas::Ends;
use crate::stage::Stage;

/// All that undo brings back.
#[derive(Clone)]
pub struct Scene {
    pub stage: Stage,
    /// In the world's local coordinates, as is all that is drawn and dragged.
    pub ends: Ends,
    pub options: Options,
    /// Where the slider for the radius ends.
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
    pub fn noun(self) -> &'static str {
        ["square", "random polygon", "circle"][self as usize]
    }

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
        let (stage, options) = (Stage::new(World::new().into()), Options::default());
        Self { stage, ends, options, max_radius: 80.0, home: SHEET }
    }

    pub fn generated(kind: Kind, count: usize, seed: u64, radius: f64) -> Self {
        let (obstacles, ends) = kind.generate(count, seed);
        let stage = Stage::new(World::from_iter(obstacles).into());
        let options = Options::with_radius(radius.min(GENERATED_MAX_RADIUS));
        let home = extent(&stage, ends);
        Self { stage, ends, options, max_radius: GENERATED_MAX_RADIUS, home }
    }

    /// `map` must hold a world. The ends are in its coordinates, and without any some are chosen.
    pub fn opened(map: Map, ends: Option<Ends>, options: Options) -> Self {
        let mut stage = Stage::new(map);
        let ends = match ends {
            Some(ends) => ends.map_on_floors(|end, floor| frame_of(&stage, floor).to_local(end)),
            None => far_apart(&stage),
        };
        stage.show_floor(ends.floors[0]);
        let (home, world) = (extent(&stage, ends), stage.world());
        // The more crowded the map, the narrower its gaps.
        let crowding = ((world.len() + world.boundary().len()) as f64).sqrt().max(4.0);
        let max_radius = (0.2 * home.width().max(home.height()) / crowding).max(options.radius);
        Self { stage, ends, options, max_radius, home }
    }

    /// The ends in the map's coordinates.
    pub fn ends_on_map(&self) -> Ends {
        self.ends.map_on_floors(|end, floor| frame_of(&self.stage, floor).to_map(end))
    }

    /// The first view, and all that has come to lie outside it.
    pub fn whole(&self) -> Bounds {
        let ends = Bounds::around([self.ends.start, self.ends.goal]);
        self.stage.bounds().into_iter().chain(ends).fold(self.home, Bounds::union)
    }
}

fn frame_of(stage: &Stage, floor: i32) -> &Frame {
    stage.map().floor(floor).unwrap_or(stage.map()).frame()
}

/// A box round a floor and the ends, which is never flat.
fn extent(stage: &Stage, ends: Ends) -> Bounds {
    let around = Bounds::around([ends.start, ends.goal]).unwrap_or(SHEET);
    let bounds = stage.bounds().map_or(around, |bounds| bounds.union(around));
    bounds.grown(side_of(bounds) * if stage.world().boundary().is_empty() { 0.03 } else { 0.001 })
}

fn side_of(bounds: Bounds) -> f64 {
    Some(bounds.width().max(bounds.height())).filter(|&side| side > 0.0).unwrap_or(1.0)
}

fn far_apart(stage: &Stage) -> Ends {
    let (world, bounds) = (stage.world(), stage.bounds().unwrap_or(SHEET));
    let ends = Ends::far_apart(
        bounds.grown(0.03 * side_of(bounds)),
        |point| world.is_free(point, 0.002 * side_of(bounds)) == Ok(true),
        |ends| world.path(ends.start, ends.goal).is_ok(),
    );
    ends.on_floors([stage.floor(); 2])
}
