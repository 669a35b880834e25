use taut::{Obstacle, Point, World};
use taut_crowd::{Agent, AgentId, Crowd, Event, Status};
use taut_map::Map;
use taut_scenes::CrowdScenario;

use crate::checker::{self, Stride};

pub const RADIUS: f64 = 0.4;
pub const SPEED: f64 = 1.4;

#[derive(Clone)]
pub struct Run {
    pub map: Map,
    pub crowd: Crowd,
    pub seconds: f64,
    pub leave: bool,
    pub events: Vec<Event>,
    /// Each agent's radius and speed, by its id.
    sizes: Vec<[f64; 2]>,
}

/// A world whose walkable area is some rectangles, each as left, bottom, right and top.
pub fn rooms(rectangles: &[[f64; 4]]) -> World {
    let mut world = World::new();
    let rectangle = |it: &[f64; 4]| Obstacle::rectangle([it[0], it[1]], [it[2], it[3]]).unwrap();
    world.set_boundary(Vec::from_iter(rectangles.iter().map(rectangle))).unwrap();
    world
}

impl Run {
    pub fn new(map: impl Into<Map>) -> Self {
        let map = map.into();
        let (crowd, events, sizes) = (Crowd::new(&map), Vec::new(), Vec::new());
        Self { map, crowd, seconds: 0.1, leave: false, events, sizes }
    }

    pub fn of(scenario: CrowdScenario) -> Self {
        let mut run = Self { leave: scenario.leave, ..Self::new(scenario.world) };
        for walker in scenario.walkers {
            run.add(walker.from, [walker.radius, walker.speed], |it| it.goal(walker.to));
        }
        run
    }

    pub fn add(
        &mut self,
        at: impl Into<Point>,
        size: [f64; 2],
        finish: impl FnOnce(Agent) -> Agent,
    ) -> AgentId {
        self.sizes.push(size);
        self.crowd.add(finish(Agent::new(at.into(), size[0], size[1]))).unwrap()
    }

    pub fn idler(&mut self, at: [f64; 2]) -> AgentId {
        self.add(at, [RADIUS, SPEED], |it| it)
    }

    pub fn walker(&mut self, from: [f64; 2], to: [f64; 2]) -> AgentId {
        self.add(from, [RADIUS, SPEED], |it| it.goal(to))
    }

    /// Takes a step, and checks only the speeds.
    pub fn strides(&mut self) -> Vec<Stride> {
        let before = self.crowd.positions().to_vec();
        self.crowd.step(&self.map, self.seconds).unwrap();
        let agents = self.crowd.ids().iter().zip(before).zip(self.crowd.positions());
        let strides = Vec::from_iter(agents.map(|((id, from), &to)| {
            let [radius, speed] = self.sizes[id.0 as usize];
            Stride { from, to, radius, longest: speed * self.seconds }
        }));
        checker::check_speeds(&strides);
        for event in self.crowd.events().to_vec() {
            self.events.push(event);
            if self.leave && event.status == Status::Arrived {
                self.crowd.remove(event.agent).unwrap();
            }
        }
        strides
    }

    pub fn step(&mut self) {
        let strides = self.strides();
        checker::check(self.map.plane().unwrap(), &strides);
    }

    pub fn walk(&mut self, seconds: f64) {
        (0..(seconds / self.seconds) as usize).for_each(|_| self.step());
    }

    /// Whether all that have a goal arrive within a time.
    pub fn finishes(&mut self, seconds: f64) -> bool {
        (0..(seconds / self.seconds) as usize).any(|_| {
            self.step();
            self.crowd
                .statuses()
                .all(|it| matches!(it, Status::Arrived | Status::Idle | Status::Steered))
        })
    }

    pub fn at(&self, agent: AgentId) -> Point {
        self.crowd.position(agent).unwrap()
    }

    pub fn status(&self, agent: AgentId) -> Status {
        self.crowd.status(agent).unwrap()
    }

    pub fn is_still(&self) -> bool {
        self.crowd.velocities().iter().all(|velocity| velocity.length() == 0.0)
    }
}
