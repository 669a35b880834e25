//! The boxes of the workloads `movers`, `clicks` and `building`.

use std::collections::VecDeque;
use std::f64::consts::PI;

use anyhow::{Context, Result, ensure};
use taut::{Obstacle, ObstacleId, Path, Point, Pose, World};
use taut_scenes::Rng;

/// Half of a box's length and width.
const HALF_SIZE: Point = Point::new(0.7, 0.5);
/// The radius of the circle that a mover drifts round.
const ORBIT: f64 = 1.0;
/// The free radius that makes a place open: a mover there touches nothing that stands still.
const OPEN_RADIUS: f64 = 2.0;
/// How many places in a row may fail to be open before the map is taken to have none.
const MAX_TRIES: usize = 100_000;
/// The angle by which a mover drifts and turns in a frame.
const TURN_PER_FRAME: f64 = 0.1;
/// The most boxes that `building` keeps.
const MAX_BUILT: usize = 200;

fn new_box(unit: f64) -> Result<Obstacle> {
    Ok(Obstacle::rectangle(HALF_SIZE * -unit, HALF_SIZE * unit)?)
}

/// Random open places, for the centres of the movers' circles.
pub fn open_places(world: &World, count: usize, unit: f64, rng: &mut Rng) -> Result<Vec<Point>> {
    let bounds = world.bounds().context("an empty map has no bounds to put movers in")?;
    let radius = OPEN_RADIUS * unit;
    let (mut places, mut tries) = (Vec::new(), 0);
    while places.len() < count {
        ensure!(
            tries < MAX_TRIES,
            "found no place for a mover that is {radius} from everything; \
             a smaller --radius makes the movers smaller"
        );
        let place = rng.point_in(bounds);
        tries += 1;
        if world.is_free(place, radius)? {
            places.push(place);
            tries = 0;
        }
    }
    Ok(places)
}

/// Boxes that each drift round a circle and turn.
pub struct Movers {
    /// Each box, and the centre of its circle.
    boxes: Vec<(ObstacleId, Point)>,
    unit: f64,
}

impl Movers {
    pub fn add_to(world: &mut World, centers: &[Point], unit: f64) -> Result<Self> {
        let shape = new_box(unit)?;
        let boxes = centers.iter().map(|center| (world.insert(shape.clone()), *center)).collect();
        Ok(Self { boxes, unit })
    }

    /// Moves every box to where it is in a frame.
    pub fn pose(&self, world: &mut World, frame: usize) -> Result<()> {
        let poses = self.boxes.iter().enumerate().map(|(index, &(id, center))| {
            let angle = index as f64 + TURN_PER_FRAME * frame as f64;
            let position = Pose::new(center, angle).apply([ORBIT * self.unit, 0.0]);
            (id, Pose::new(position, angle))
        });
        Ok(world.set_poses(poses)?)
    }
}

/// Boxes that are put on paths, oldest first.
pub struct Buildings {
    built: VecDeque<ObstacleId>,
    shape: Obstacle,
    rng: Rng,
}

impl Buildings {
    pub fn new(unit: f64, rng: Rng) -> Result<Self> {
        Ok(Self { built: VecDeque::new(), shape: new_box(unit)?, rng })
    }

    /// Puts a box on the middle of a path, and removes the oldest if there are too many.
    pub fn build_on(&mut self, world: &mut World, path: &Path) -> Result<()> {
        let pose = Pose::new(path.point_at(path.length() / 2.0), self.rng.between(0.0, PI));
        self.built.push_back(world.insert(self.shape.posed(pose)?));
        let excess = self.built.len().saturating_sub(MAX_BUILT);
        Ok(self.built.drain(..excess).try_for_each(|oldest| world.remove(oldest).map(drop))?)
    }
}
