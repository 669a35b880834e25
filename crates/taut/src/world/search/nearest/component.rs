use std::sync::Arc;

use super::runner::Runner;
use crate::Bounds;
use crate::world::barrier::{Barrier, Probe, Trace, Tracer};
use crate::world::clearance::FreePoint;
use crate::world::scene::Scene;
use crate::world::search::lazy_overlay::ExploredArea;

/// The steps of tracing that go with each step through the candidates. An unfinished trace is
/// wasted, and a finished one serves later queries, so on game maps 16 took less in all than 1 to 8.
const TRACES_PER_STEP: usize = 16;

/// What is known of the component of the free area that a start is in. It only ever rules out.
///
/// The barrier round one pocket says nothing of the next. So once a place has proved to be cut
/// off, the start's own outline is traced beside the other work: that rules out all beyond it.
#[derive(Clone, Debug)]
pub(super) struct Component {
    pub start: FreePoint,
    radius: f64,
    /// Barriers, each with whether the start is inside it.
    barriers: Vec<(Arc<Barrier>, bool)>,
    /// How many of the query's barriers have been looked at.
    seen: usize,
    tracer: Option<Tracer>,
    /// An exhausted search from the start, for where tracing fails.
    pub explored: Option<ExploredArea>,
    /// Whether its barriers account for all that has been ruled out.
    is_explained: bool,
}

impl Component {
    pub fn new(start: FreePoint, radius: f64) -> Self {
        let (barriers, is_explained) = (Vec::new(), !start.is_divided());
        Self { start, radius, barriers, seen: 0, tracer: None, explored: None, is_explained }
    }

    /// Traces a little, if there is cause, and takes in the barriers that are new to it.
    pub fn update(&mut self, runner: &mut Runner<'_, '_>) {
        let known = &mut runner.search.barriers;
        known.recall(runner.memory);
        for _ in 0..TRACES_PER_STEP {
            match self.tracer.as_mut().map(|tracer| tracer.step(runner.context.scene)) {
                Some(Trace::Running) => continue,
                Some(Trace::Closed(barrier)) => known.add(barrier, runner.memory),
                Some(Trace::Arrived | Trace::Lost) | None => {}
            }
            self.tracer = None;
            break;
        }
        for barrier in known.iter().skip(self.seen) {
            self.seen += 1;
            if barrier.holds_for(self.radius)
                && let Some(inside) = barrier.side_of_point(&self.start)
            {
                self.barriers.push((barrier.clone(), inside));
            }
        }
    }

    pub fn excludes_box(&self, bounds: Bounds) -> bool {
        self.barriers.iter().any(|(barrier, inside)| barrier.side_of_box(bounds) == Some(!inside))
    }

    pub fn excludes(&mut self, runner: &mut Runner<'_, '_>, place: &FreePoint) -> bool {
        if self.barriers_before(place).next().is_some() {
            self.suspect(runner.context.scene, place);
            return true;
        }
        self.explored.as_ref().is_some_and(|area| !area.contains(runner.context, place))
    }

    /// Takes in what a search without a limit has found out in failing to reach a place.
    pub fn learn_from_failure(&mut self, runner: &mut Runner<'_, '_>, place: &FreePoint) {
        self.update(runner);
        if runner.search.unexplained_steps().is_none() {
            self.suspect(runner.context.scene, place);
            return;
        }
        self.is_explained = false;
        if let Some(area) = runner.search.start_component(runner.context.scene) {
            self.explored = Some(area);
        }
    }

    /// Whether all that has been ruled out is cut off from something else as well, given the side
    /// of each barrier that that is on.
    pub fn confines(&self, side: impl Fn(&Barrier) -> Option<bool>) -> bool {
        self.is_explained
            && self.barriers.iter().all(|(barrier, inside)| side(barrier) == Some(*inside))
    }

    /// Begins to trace the part of the start's outline that a place may be beyond, unless that is
    /// known.
    pub fn suspect(&mut self, scene: &Scene, place: &FreePoint) {
        let is_own = |(barrier, inside): &(Arc<Barrier>, bool)| barrier.faces_inwards == *inside;
        if self.tracer.is_none() && !self.barriers_before(place).any(is_own) {
            let ends = Probe::all_of(&self.start).zip(Probe::all_of(place)).next();
            self.tracer = ends.map(|ends| Tracer::new(scene, ends.into(), self.radius));
        }
    }

    fn barriers_before(&self, place: &FreePoint) -> impl Iterator<Item = &(Arc<Barrier>, bool)> {
        self.barriers
            .iter()
            .filter(|(barrier, inside)| barrier.side_of_point(place) == Some(!inside))
    }
}
