//! Random edits in the style of a case.

use std::f64::consts::TAU;

use taut::{Obstacle, Point, Pose, World};
use taut_scenes::Rng;

use super::draw::Draw;
use super::{Case, obstacle};

/// Equal editors make equal edits to equal worlds.
#[derive(Clone)]
pub struct Editor {
    rng: Rng,
    size: f64,
    on_lattice: bool,
    /// Whether to turn obstacles. That leaves lattice contacts off by more than a rounding error,
    /// where the reference and the engine may rightly differ.
    turns: bool,
}

impl Editor {
    pub fn new(case: &Case) -> Self {
        let size = case.places.iter().map(|p| p.x.max(p.y).ceil()).fold(4.0, f64::max);
        let on_lattice = case.places.iter().all(|place| place.x % 0.5 == 0.0);
        Self { rng: Rng::new(case.seed), size, on_lattice, turns: true }
    }

    pub fn without_turns(self) -> Self {
        Self { turns: false, ..self }
    }

    pub fn edit(&mut self, world: &mut World) {
        let ids: Vec<_> = world.ids().collect();
        // As in a game, a few obstacles move again and again.
        let movers = if self.rng.chance(0.6) { ids.len().min(3) } else { ids.len() };
        let id = ids.get(self.rng.below(movers)).copied();
        let angle = match self.on_lattice {
            _ if !self.turns => 0.0,
            true => self.rng.below(4) as f64 * TAU / 4.0,
            false => self.rng.between(-4.0, 4.0),
        };
        let choice = self.rng.below(20);
        let mut draw = Draw { rng: &mut self.rng, size: self.size, on_lattice: self.on_lattice };
        let step = draw.point(-2.0, 2.0, 1.0);
        match (choice, id) {
            (0..=8, Some(id)) => world.translate(id, step).unwrap(),
            (9..=10, Some(id)) => {
                let Point { x, y } = world.placed(id).unwrap().bounds().center();
                world.rotate(id, angle, [x.round(), y.round()]).unwrap();
            }
            (11, Some(id)) => world.set_pose(id, Pose::new(step, angle)).unwrap(),
            (12, Some(id)) => drop(world.replace(id, obstacle(&draw.solid())).unwrap()),
            (13..=15, Some(id)) => drop(world.remove(id).unwrap()),
            (16, _) if draw.rng.chance(0.3) => {
                let polygons = draw.boundary().into_iter().map(Obstacle::from_rings);
                world.set_boundary(polygons.map(Result::unwrap)).unwrap();
            }
            (17, _) => drop(world.insert_all([draw.solid(), draw.solid()].iter().map(obstacle))),
            _ => drop(world.insert(obstacle(&draw.solid()))),
        }
    }
}
