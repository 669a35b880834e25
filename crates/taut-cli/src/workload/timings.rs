//! What a run of queries took: time, work and memory.

use std::hint::black_box;
use std::time::{Duration, Instant};

use anyhow::Result;
use taut::Counters;
use taut_formats::{Map, Route};

use crate::answers::Outcome;

/// The time and outcome of each query, and the work of all.
#[derive(Debug, Default)]
pub struct Timings {
    /// In the order of the queries.
    pub times: Vec<Duration>,
    /// In the order of the queries.
    pub outcomes: Vec<Outcome>,
    /// The sum over the queries.
    pub counters: Counters,
    /// The bytes that the map holds at the end, by name.
    pub memory: Vec<(&'static str, usize)>,
}

impl Timings {
    /// The mean time in microseconds.
    pub fn mean_micros(&self) -> f64 {
        self.times.iter().sum::<Duration>().as_secs_f64() * 1e6 / self.times.len() as f64
    }

    /// The time in microseconds within which 99 in 100 queries end.
    pub fn p99_micros(&self) -> f64 {
        let mut times = self.times.clone();
        times.sort_unstable();
        times[..(times.len() * 99).div_ceil(100)]
            .last()
            .map_or(0.0, |time| time.as_secs_f64() * 1e6)
    }

    /// Times one more query, which also pays for what was done since `start`.
    pub fn record(
        &mut self,
        start: Instant,
        find: impl FnOnce() -> Result<Result<Route, &'static str>>,
    ) -> Result<Outcome> {
        let (found, counters) = Counters::measure(find);
        let outcome = black_box(found?).map(|route| route.cost());
        self.times.push(start.elapsed());
        self.outcomes.push(outcome);
        self.counters += counters;
        Ok(outcome)
    }

    /// Notes the memory that a map holds.
    pub fn record_memory(&mut self, map: &Map) {
        if let Some(world) = map.world() {
            let report = world.memory_report();
            self.memory = vec![
                ("memory_bytes", world.memory_usage()),
                ("cache_bytes", world.cache_usage()),
                ("obstacle_bytes", report.obstacles()),
                ("index_bytes", report.index()),
                ("edge_cache_bytes", report.edge_cache()),
                ("barrier_cache_bytes", report.barrier_cache()),
            ];
        } else if let Some(grid) = map.grid() {
            self.memory =
                vec![("memory_bytes", grid.memory_usage()), ("cache_bytes", grid.cache_usage())];
        }
    }
}
