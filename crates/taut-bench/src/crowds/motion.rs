//! Judges a crowd by its positions alone, so that every library is judged alike.

use std::path::Path;

use anyhow::{Context, Result};
use taut::Point;

/// In seconds.
pub const STEP: f64 = 0.1;

/// An agent that is slower than this share of its top speed has no heading.
const CREEP: f64 = 0.1;

#[derive(Clone, Copy)]
pub struct Walker {
    pub from: Point,
    pub to: Point,
    pub radius: f64,
    pub speed: f64,
}

pub struct Motion {
    agents: Vec<Watched>,
    /// The radians that all have turned.
    turned: f64,
}

struct Watched {
    walker: Walker,
    at: Point,
    heading: Option<Point>,
    steps: usize,
    has_arrived: bool,
}

impl Motion {
    pub fn new(walkers: &[Walker]) -> Self {
        let watched = |&walker: &Walker| Watched {
            walker,
            at: walker.from,
            heading: None,
            steps: 0,
            has_arrived: false,
        };
        Self { agents: walkers.iter().map(watched).collect(), turned: 0.0 }
    }

    /// From CSV with `step,id,x,y`.
    pub fn of_trace(walkers: &[Walker], file: &Path) -> Result<Self> {
        let mut motion = Self::new(walkers);
        for line in std::fs::read_to_string(file)?.lines().skip(1) {
            let cells = line.split(',').map(str::parse).collect::<Result<Vec<f64>, _>>()?;
            let [step, id, x, y] =
                <[f64; 4]>::try_from(cells).ok().context("a trace needs four cells")?;
            if step > 0.0 {
                motion.add(id as usize, Point::new(x, y));
            }
        }
        Ok(motion)
    }

    /// Notes where an agent is after its next step.
    pub fn add(&mut self, id: usize, at: Point) {
        let Some(agent) = self.agents.get_mut(id).filter(|it| !it.has_arrived) else { return };
        let stride = at - std::mem::replace(&mut agent.at, at);
        if stride.length() > CREEP * agent.walker.speed * STEP
            && let Some(last) = agent.heading.replace(stride)
        {
            self.turned += last.cross(stride).atan2(last.dot(stride)).abs();
        }
        agent.steps += 1;
        agent.has_arrived = at.distance(agent.walker.to) <= agent.walker.radius;
    }

    /// In seconds, of those that arrived.
    pub fn mean_arrival(&self) -> Option<f64> {
        let steps =
            Vec::from_iter(self.agents.iter().filter(|it| it.has_arrived).map(|it| it.steps));
        (!steps.is_empty()).then(|| STEP * steps.iter().sum::<usize>() as f64 / steps.len() as f64)
    }

    /// In degrees a second.
    pub fn jitter(&self) -> f64 {
        self.turned.to_degrees()
            / (STEP * self.agents.iter().map(|it| it.steps).sum::<usize>() as f64)
    }
}
