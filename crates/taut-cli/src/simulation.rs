//! Runs a crowd with no game round it, and times its steps.

use std::time::Instant;

use anyhow::Result;
use taut_crowd::{AgentId, Crowd, Status};
use taut_formats::Map;

/// A crowd whose agents cross links at once, and may leave when they arrive.
pub struct Simulation {
    /// The agents that are present. One that leaves does so at the start of the next step.
    pub crowd: Crowd,
    /// The microseconds that each step took.
    pub times: Vec<f64>,
    /// Those who crossed a link at the start of the last step.
    pub crossed: Vec<AgentId>,
    leave: bool,
    /// The step in which each agent first arrived, in the order of arriving.
    arrivals: Vec<usize>,
}

impl Simulation {
    /// With `leave`, an agent is removed once it has arrived.
    pub fn new(crowd: Crowd, leave: bool) -> Self {
        Self { crowd, times: Vec::new(), crossed: Vec::new(), leave, arrivals: Vec::new() }
    }

    /// Takes one step.
    pub fn step(&mut self, map: &Map, seconds: f64) -> Result<()> {
        let began = Instant::now();
        if self.leave {
            Vec::from_iter(self.new_arrivals())
                .into_iter()
                .try_for_each(|id| self.crowd.remove(id))?;
        }
        self.crossed.clear();
        if map.has_links() {
            let agents = self.crowd.ids().iter().zip(self.crowd.statuses());
            let waiting = agents.filter(|(_, status)| *status == Status::AtLink).map(|(id, _)| *id);
            for id in Vec::from_iter(waiting) {
                self.crossed.extend(self.crowd.cross(id, map)?.then_some(id));
            }
        }
        self.crowd.step(map, seconds)?;
        self.times.push(began.elapsed().as_secs_f64() * 1e6);
        self.arrivals.resize(self.arrivals.len() + self.new_arrivals().count(), self.times.len());
        Ok(())
    }

    fn new_arrivals(&self) -> impl Iterator<Item = AgentId> {
        self.crowd.events().iter().filter(|it| it.status == Status::Arrived).map(|it| it.agent)
    }

    /// How many are at their goals, or have left.
    pub fn arrived(&self) -> usize {
        match self.leave {
            true => self.arrivals.len(),
            false => self.crowd.statuses().filter(|status| *status == Status::Arrived).count(),
        }
    }

    /// The mean number of steps to arrive, of those that have.
    pub fn mean_arrival_steps(&self) -> Option<f64> {
        let count = self.arrivals.len();
        (count > 0).then(|| self.arrivals.iter().sum::<usize>() as f64 / count as f64)
    }

    /// The mean time of a step.
    pub fn mean_step_micros(&self) -> f64 {
        self.times.iter().fold(0.0, |sum, time| sum + time) / self.times.len().max(1) as f64
    }

    /// The time within which 99 in 100 steps end.
    pub fn p99_step_micros(&self) -> f64 {
        let mut times = self.times.clone();
        times.sort_unstable_by(f64::total_cmp);
        times[..(times.len() * 99).div_ceil(100)].last().copied().unwrap_or(0.0)
    }
}
