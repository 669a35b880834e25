//! Obstacles that drift, and agents that find their way among them.

use std::time::Duration;

use taut::{Bounds, Obstacle, ObstacleId, Path, Point, World};
use taut_map::{Query, Travel};
use taut_scenes::Rng;
use web_time::Instant;

use crate::stage::Stage;
use crate::tracker::SLICE;

const OBSTACLES: usize = 36;
/// From the smallest size of agent to the largest. Each is half as common as the one before.
const RADII: [f64; 4] = [18.0, 30.0, 48.0, 72.0];
/// In the map's units a second.
const WALKING_SPEED: f64 = 420.0;
const DRIFTING_SPEED: f64 = 90.0;

pub struct Swarm {
    pub stage: Stage,
    pub arena: Bounds,
    pub agents: Vec<Agent>,
    /// Where all agents are called to, if anywhere.
    pub beacon: Option<Point>,
    drifters: Vec<Drifter>,
    /// The agent that replans next.
    turn: usize,
    rng: Rng,
}

pub struct Agent {
    pub position: Point,
    /// An index of [`RADII`].
    pub size: usize,
    pub path: Option<Path>,
    pub walked: f64,
    goal: Point,
}

struct Drifter {
    id: ObstacleId,
    velocity: Point,
    spin: f64,
}

impl Agent {
    pub fn radius(&self) -> f64 {
        RADII[self.size]
    }
}

impl Swarm {
    pub fn new() -> Self {
        let mut rng = Rng::new(3);
        let outlines = taut_scenes::convex_polygons(OBSTACLES, 5);
        // Thinned out, the outlines show their corners as they turn.
        let obstacles = outlines.iter().enumerate().flat_map(|(index, outline)| {
            let center = Bounds::around(outline).map_or(outline[0], Bounds::center);
            Obstacle::polygon(
                outline.iter().step_by(3 + index % 4).map(|&p| center + (p - center) * 1.35),
            )
        });
        let mut world: World = obstacles.collect();
        let arena = world.bounds().expect("there are obstacles").grown(150.0);
        Obstacle::rectangle(arena.min, arena.max)
            .and_then(|rectangle| world.set_boundary([rectangle]))
            .expect("the arena is a valid rectangle");

        let drifter = |id| {
            let (sin, cos) = rng.between(0.0, std::f64::consts::TAU).sin_cos();
            let velocity = Point::new(cos, sin) * (DRIFTING_SPEED * rng.between(0.4, 1.0));
            Drifter { id, velocity, spin: rng.between(-0.35, 0.35) }
        };
        let drifters = world.ids().map(drifter).collect();
        let stage = Stage::new(world.into());
        Self { stage, arena, agents: Vec::new(), beacon: None, drifters, turn: 0, rng }
    }

    pub fn set_count(&mut self, count: usize) {
        self.agents.truncate(count);
        while self.agents.len() < count {
            let size = ((self.agents.len() + 1).trailing_zeros() as usize).min(RADII.len() - 1);
            let [position, goal] = [(); 2].map(|()| self.free_point(RADII[size]));
            self.agents.push(Agent { position, size, path: None, walked: 0.0, goal });
        }
    }

    fn free_point(&mut self, radius: f64) -> Point {
        let mut darts = (0..100).map(|_| self.rng.point_in(self.arena));
        darts
            .find(|&dart| self.stage.world().is_free(dart, radius) == Ok(true))
            .unwrap_or(self.arena.center())
    }

    /// Moves all obstacles but the one that is `held`. They turn back at the arena's edge.
    pub fn drift(&mut self, seconds: f64, held: Option<ObstacleId>) {
        for Drifter { id, velocity, spin } in &mut self.drifters {
            let Some(center) = self.stage.pivot(*id).filter(|_| held != Some(*id)) else {
                continue;
            };
            let Bounds { min, max } = self.arena.grown(-400.0);
            let inwards = |speed: f64, at: f64, low: f64, high: f64| match at {
                _ if at < low => speed.abs(),
                _ if at > high => -speed.abs(),
                _ => speed,
            };
            velocity.x = inwards(velocity.x, center.x, min.x, max.x);
            velocity.y = inwards(velocity.y, center.y, min.y, max.y);
            self.stage.shift(*id, |world| {
                world.rotate(*id, *spin * seconds, center)?;
                world.translate(*id, *velocity * seconds)
            });
        }
    }

    /// Lets the agents replan in turn, until all have or their share of the frame is used up.
    /// Returns how many did, and in what time.
    pub fn replan(&mut self) -> (usize, Duration) {
        let (clock, mut count) = (Instant::now(), 0);
        while count < self.agents.len() && clock.elapsed() < SLICE + SLICE / 2 {
            self.turn = (self.turn + 1) % self.agents.len();
            let agent = &mut self.agents[self.turn];
            // An obstacle may have drifted onto either end.
            let query = Query::new(agent.position, self.beacon.unwrap_or(agent.goal));
            let query = query.travel(Travel::new().radius(agent.radius()).nearest(true));
            let route = self.stage.map().find(&query).ok();
            (agent.path, agent.walked) = (route.and_then(|route| route.path().cloned()), 0.0);
            count += 1;
        }
        (count, clock.elapsed())
    }

    pub fn walk(&mut self, seconds: f64) {
        for index in 0..self.agents.len() {
            let agent = &mut self.agents[index];
            let Some(path) = &agent.path else { continue };
            agent.walked += seconds * WALKING_SPEED * (1.0 - 0.17 * agent.size as f64);
            agent.position = path.point_at(agent.walked);
            if agent.walked >= path.length() {
                let radius = agent.radius();
                self.agents[index].goal = self.free_point(radius);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn agents_of_every_size_keep_clear_of_drifting_obstacles() {
        let mut swarm = Swarm::new();
        swarm.set_count(16);
        let starts: Vec<Point> = swarm.agents.iter().map(|agent| agent.position).collect();
        for _ in 0..40 {
            swarm.drift(0.1, None);
            let mut replanned = 0;
            while replanned < swarm.agents.len() {
                replanned += swarm.replan().0;
            }
            swarm.walk(0.1);
            for agent in &swarm.agents {
                assert_eq!(
                    swarm.stage.world().is_free(agent.position, 0.999 * agent.radius()),
                    Ok(true)
                );
            }
        }
        assert!(swarm.agents.iter().zip(starts).all(|(agent, start)| agent.position != start));
        assert!((0..RADII.len()).all(|size| swarm.agents.iter().any(|agent| agent.size == size)));
    }
}
