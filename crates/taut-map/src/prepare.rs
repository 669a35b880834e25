//! Indexes a map that stands still, for one agent.

use std::ops::ControlFlow;

use taut::{PreparedGrid, PreparedWorld, Progress};

use crate::error::Result;
use crate::index::{Index, IndexKind};
use crate::map::Map;
use crate::router::{Engine, Router};
use crate::search::map_progress;
use crate::travel::Travel;

/// A prepared [`Map`] in the making. It works on a snapshot, and dropping it cancels it.
#[derive(Debug)]
#[must_use]
pub struct Preparation {
    work: Work,
    map: Map,
    agent: Travel,
    /// The other floors that are still to do, from the last. They come before the map's own.
    floors: Vec<(i32, Preparation)>,
}

#[derive(Debug)]
enum Work {
    AnyAngle(taut::Preparation<PreparedWorld>),
    Steps(taut::Preparation<PreparedGrid>),
}

impl Map {
    /// The agent that the map was prepared for, if it was. It serves no other, though the filter may
    /// differ: one that ignores other obstacles gets the plain search.
    pub fn prepared_for(&self) -> Option<Travel> {
        Some(self.index.as_ref()?.agent.clone())
    }

    /// Whether this map was prepared from `source`, and neither has been edited since.
    pub fn is_prepared_from(&self, source: &Self) -> bool {
        let mut others = self.building.floors.iter();
        let (own, theirs) = (&self.building, &source.building);
        if (own.links.revision(), own.floors.len())
            != (theirs.links.revision(), theirs.floors.len())
            || !others.all(|(at, it)| source.floor(*at).is_ok_and(|from| it.is_prepared_from(from)))
        {
            return false;
        }
        let seen = self.index.as_ref().and_then(|index| source.filtered(&index.agent.filter).ok());
        seen.is_some_and(|source| self.index_serves(&source))
    }

    /// Whether it has an index, and that is for the obstacles of another map as they stand.
    pub(crate) fn index_serves(&self, source: &Self) -> bool {
        match self.index.as_ref().map(|index| &index.kind) {
            Some(IndexKind::AnyAngle(index)) => source.plane().is_ok_and(|w| index.is_current(w)),
            Some(IndexKind::Steps(index)) => source.grid().is_some_and(|g| index.is_current(g)),
            None => false,
        }
    }

    /// The bytes that a prepared map's index takes.
    pub fn index_memory_usage(&self) -> usize {
        let floors: usize = self.building.floors.values().map(|it| it.index_memory_usage()).sum();
        floors
            + self.index.as_ref().map_or(0, |index| match &index.kind {
                IndexKind::AnyAngle(index) => index.memory_usage(),
                IndexKind::Steps(index) => index.memory_usage(),
            })
    }
}

impl Router<'_> {
    /// A router on a prepared copy of the map, which makes many queries much faster.
    pub fn prepare(self) -> Result<Self> {
        self.prepare_with(None, |_| ControlFlow::Continue(()))
    }

    /// As [`prepare`](Self::prepare), within a limit in bytes or the default one. `report` gets the
    /// fraction that is done, and can cancel.
    pub fn prepare_with(
        self,
        memory_limit: Option<usize>,
        report: impl FnMut(f64) -> ControlFlow<()>,
    ) -> Result<Self> {
        if self.index().is_some() {
            return Ok(self);
        }
        let prepared = self.begin(memory_limit)?.finish_with(report)?;
        Ok(self.with_map(prepared.filtered(&self.travel.filter)?.into_owned()))
    }

    /// Begins to prepare a copy of the map, within a limit in bytes or the default one.
    ///
    /// The options of a search go with each query of the prepared map, and are refused here.
    pub fn preparation(&self, memory_limit: Option<usize>) -> Result<Preparation> {
        self.travel.refuse_path_options("a preparation")?;
        self.begin(memory_limit)
    }

    fn begin(&self, memory_limit: Option<usize>) -> Result<Preparation> {
        let limit = memory_limit.into_iter();
        let work = match self.engine()? {
            Engine::AnyAngle(world, radius) => {
                Work::AnyAngle(limit.fold(world.preparation(radius)?, |w, b| w.memory_limit(b)))
            }
            Engine::Steps(grid, agent) => {
                Work::Steps(limit.fold(grid.preparation(agent)?, |w, b| w.memory_limit(b)))
            }
        };
        let others = self.map.building.floors.keys();
        let floors = others.map(|&floor| Ok((floor, self.on_floor(floor)?.begin(memory_limit)?)));
        let (floors, map) = (floors.collect::<Result<_>>()?, self.unfiltered.unwrap_or(&self.map));
        Ok(Preparation { work, map: map.clone(), agent: self.travel.agent(), floors })
    }
}

impl Preparation {
    /// Roughly how much of the work is done, from 0 to 1. It never falls.
    pub fn fraction(&self) -> f64 {
        self.share(match (self.floors.last(), &self.work) {
            (Some((_, floor)), _) => floor.fraction(),
            (_, Work::AnyAngle(work)) => work.fraction(),
            (_, Work::Steps(work)) => work.fraction(),
        })
    }

    /// The fraction of all floors, given that of the current one.
    fn share(&self, current: f64) -> f64 {
        let others = self.map.building.floors.len();
        ((others - self.floors.len()) as f64 + current) / (others + 1) as f64
    }

    /// Takes in the current one of the other floors, if it is done.
    fn after_floor(&mut self, progress: Progress<Map>) -> Progress<Map> {
        match progress {
            Progress::Done(Ok(floor)) => {
                let done = self.floors.pop().map(|(number, _)| (number, floor.into()));
                self.map.building.floors.extend(done);
                Progress::Pending
            }
            progress => progress,
        }
    }

    /// Takes up to this many steps on the calling thread. The answer is never outdated.
    pub fn advance(&mut self, steps: usize) -> Progress<Map> {
        if let Some((_, floor)) = self.floors.last_mut() {
            let progress = floor.advance(steps);
            return self.after_floor(progress);
        }
        let progress = match &mut self.work {
            Work::AnyAngle(work) => map_progress(work.advance(steps), IndexKind::AnyAngle),
            Work::Steps(work) => map_progress(work.advance(steps), IndexKind::Steps),
        };
        map_progress(progress, |kind| with_index(self.map.clone(), self.agent.clone(), kind))
    }

    /// Takes steps on the calling thread until it is done, or `stop` says so after one.
    pub fn advance_until(&mut self, mut stop: impl FnMut() -> bool) -> Progress<Map> {
        while let Some((_, floor)) = self.floors.last_mut() {
            match floor.advance_own_floor(&mut stop) {
                done @ Progress::Done(Ok(_)) => _ = self.after_floor(done),
                progress => return progress,
            }
        }
        self.advance_own_floor(stop)
    }

    fn advance_own_floor(&mut self, stop: impl FnMut() -> bool) -> Progress<Map> {
        let progress = match &mut self.work {
            Work::AnyAngle(work) => map_progress(work.advance_until(stop), IndexKind::AnyAngle),
            Work::Steps(work) => map_progress(work.advance_until(stop), IndexKind::Steps),
        };
        map_progress(progress, |kind| with_index(self.map.clone(), self.agent.clone(), kind))
    }

    /// Does all that is left, on all cores with the library's `parallel` feature. `report` gets the
    /// [`fraction`](Self::fraction) many times a second, and can cancel.
    pub fn finish_with(mut self, mut report: impl FnMut(f64) -> ControlFlow<()>) -> Result<Map> {
        let count = (self.map.building.floors.len() + 1) as f64;
        loop {
            let done = self.share(0.0);
            let report = |fraction| report(done + fraction / count);
            let Some((number, floor)) = self.floors.pop() else {
                return self.finish_own_floor(report);
            };
            self.map.building.floors.insert(number, floor.finish_own_floor(report)?.into());
        }
    }

    fn finish_own_floor(self, report: impl FnMut(f64) -> ControlFlow<()>) -> Result<Map> {
        let kind = match self.work {
            Work::AnyAngle(work) => IndexKind::AnyAngle(work.finish_with(report)?),
            Work::Steps(work) => IndexKind::Steps(work.finish_with(report)?),
        };
        Ok(with_index(self.map, self.agent, kind))
    }
}

fn with_index(mut map: Map, agent: Travel, kind: IndexKind) -> Map {
    map.index = Some(Index { agent, kind });
    map.link_caches.clear();
    map
}
