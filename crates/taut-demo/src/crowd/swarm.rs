//! A crowd on its map.

use std::f64::consts::TAU;

use taut::{Bounds, ObstacleId, Point};
use taut_crowd::{Crowd, Error, Status};
use taut_map::Map;
use taut_scenes::Rng;

use super::discs::Discs;
use super::walker::{Arrival, Walker};
use crate::stage::{Item, Stage};

/// An agent that an obstacle has pressed to less than this share of its radius is moved aside at
/// once. From a lighter touch it walks clear, and keeps its path.
const LEAST_SHARE: f64 = 0.95;
/// How fast obstacles turn, in radians for each unit that they drift.
const SPIN: f64 = 0.2;

/// All that undo brings back.
#[derive(Clone)]
pub struct Swarm {
    pub stage: Stage,
    /// What the view shows at first.
    pub home: Bounds,
    /// The obstacles' top speed.
    pub drift: f64,
    /// How many have left at their goals.
    pub gone: usize,
    crowd: Crowd,
    /// In the crowd's order.
    walkers: Vec<Walker>,
    /// The obstacles, each with its velocity as a share of the top speed.
    drifters: Vec<(ObstacleId, Point)>,
    rng: Rng,
}

impl Swarm {
    /// `map` must hold a world, and the walkers must have been [checked](super::check).
    pub fn new(map: Map, mut walkers: Vec<Walker>, drift: f64) -> Self {
        let (mut crowd, stage) = (Crowd::new(&map), Stage::new(map));
        walkers.retain(|walker| crowd.add(walker.agent()).is_ok());
        let ends = walkers.iter().flat_map(|walker| [walker.at, walker.goal]);
        let ends = Bounds::around(ends.map(|end| stage.map().frame().to_local(end)));
        let all = stage.bounds().into_iter().chain(ends).reduce(Bounds::union);
        let home =
            all.unwrap_or(Bounds { min: Point::default(), max: Point::default() }).grown(0.5);
        let (drifters, rng) = (Vec::new(), Rng::new(1));
        Self { stage, home, drift, gone: 0, crowd, walkers, drifters, rng }
    }

    pub fn crowd(&self) -> &Crowd {
        &self.crowd
    }

    /// Each walker after its place, in local coordinates.
    pub fn placed(&self) -> impl Iterator<Item = (Point, &Walker)> {
        let frame = self.stage.map().frame();
        self.crowd.positions().iter().map(|&at| frame.to_local(at)).zip(&self.walkers)
    }

    /// The walkers as they now stand.
    pub fn walkers(&self) -> Vec<Walker> {
        let all = self.crowd.positions().iter().zip(&self.walkers);
        all.map(|(&at, walker)| Walker { at, ..walker.clone() }).collect()
    }

    /// How many are at goals that they will stay at.
    pub fn arrived(&self) -> usize {
        let is_there = |status| matches!(status, Status::Arrived | Status::Settled);
        let all = self.crowd.statuses().zip(&self.walkers);
        all.filter(|&(status, walker)| walker.then == Arrival::Stay && is_there(status)).count()
    }

    /// Selects those in an area, and no others.
    pub fn select(&mut self, area: Option<Bounds>) {
        let frame = self.stage.map().frame();
        for (&at, walker) in self.crowd.positions().iter().zip(&mut self.walkers) {
            let at = frame.to_local(at);
            walker.is_selected = area.is_some_and(|it| it.intersects(Bounds { min: at, max: at }));
        }
    }

    pub fn selected(&self) -> usize {
        self.walkers.iter().filter(|walker| walker.is_selected).count()
    }

    /// Sends the selected walkers to a local point, where they stay.
    pub fn send(&mut self, to: Point) {
        let goal = self.stage.map().frame().to_map(to);
        for index in 0..self.walkers.len() {
            if self.walkers[index].is_selected {
                self.set_goal(index, goal, Arrival::Stay);
            }
        }
    }

    fn set_goal(&mut self, index: usize, goal: Point, then: Arrival) {
        if self.crowd.set_goal(self.crowd.ids()[index], goal).is_ok() {
            (self.walkers[index].goal, self.walkers[index].then) = (goal, then);
        }
    }

    pub fn step(&mut self, seconds: f64) -> Result<(), Error> {
        self.crowd.step(self.stage.map(), seconds)?;
        for event in self.crowd.events().to_vec() {
            let index = self.crowd.index(event.agent)?;
            match (self.walkers[index].then, event.status) {
                (Arrival::Leave, Status::Arrived) => {
                    self.crowd.remove(event.agent)?;
                    self.walkers.swap_remove(index);
                    self.gone += 1;
                }
                (Arrival::Wander, _) => {
                    let goal = self.free_point(self.walkers[index].radius);
                    self.set_goal(index, goal, Arrival::Wander);
                }
                _ => {}
            }
        }
        Ok(())
    }

    fn free_point(&mut self, radius: f64) -> Point {
        let mut darts = (0..100).map(|_| self.rng.point_in(self.home));
        let free = darts.find(|&dart| self.stage.world().is_free(dart, radius) == Ok(true));
        self.stage.map().frame().to_map(free.unwrap_or(self.home.center()))
    }

    /// Moves all obstacles but the one that is `held`. They turn back at the edge of the scene.
    pub fn move_obstacles(&mut self, seconds: f64, held: Option<Item>) {
        if !self.drifters.iter().map(|it| it.0).eq(self.stage.world().ids()) {
            let heading = |rng: &mut Rng| rng.between(0.0, TAU).sin_cos();
            let ids = self.stage.world().ids().map(|id| (id, heading(&mut self.rng)));
            self.drifters = ids.map(|(id, (sin, cos))| (id, Point::new(cos, sin))).collect();
        }
        let (Bounds { min, max }, distance) = (self.home, self.drift * seconds);
        let inwards = |speed: f64, at: f64, low: f64, high: f64| match (at - low) / (high - low) {
            ..0.1 => speed.abs(),
            0.9.. => -speed.abs(),
            _ => speed,
        };
        for (id, heading) in &mut self.drifters {
            let item = Item::Obstacle(*id);
            if let Some(center) = self.stage.pivot(item).filter(|_| held != Some(item)) {
                heading.x = inwards(heading.x, center.x, min.x, max.x);
                heading.y = inwards(heading.y, center.y, min.y, max.y);
                self.stage.shift(item, SPIN * heading.x * distance, *heading * distance);
            }
        }
    }

    /// Moves aside all that an obstacle has been put on. By themselves they would walk clear, but
    /// far more slowly than the pointer moves. If `only` one item has moved, it looks only there.
    pub fn push_aside(&mut self, only: Option<Item>) {
        let (world, frame) = (self.stage.world(), self.stage.map().frame());
        let area = only.and_then(|item| self.stage.bounds_of(item));
        let is_clear = |at, walker: &Walker| {
            let body = Bounds { min: at, max: at }.grown(walker.radius);
            area.is_some_and(|area| !area.intersects(body))
                || world.is_free(at, LEAST_SHARE * walker.radius) != Ok(false)
        };
        let all = self.placed().zip(self.crowd.ids());
        let all = all.map(|((at, walker), &id)| (is_clear(at, walker), at, walker.radius, id));
        let (clear, covered): (Vec<_>, Vec<_>) = all.partition(|it| it.0);
        if covered.is_empty() {
            return;
        }
        let mut discs = Discs::new(self.walkers.iter().fold(0.0, |most, it| it.radius.max(most)));
        clear.into_iter().for_each(|(_, at, radius, _)| discs.insert(at, radius));
        for (_, at, radius, id) in covered {
            if let Some(place) = discs.place_near(world, at, radius)
                && self.crowd.place(id, frame.to_map(place)).is_ok()
            {
                discs.insert(place, radius);
            }
        }
    }
}
