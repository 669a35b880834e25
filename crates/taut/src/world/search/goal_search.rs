use std::sync::Arc;

use super::Context;
use super::area_target::AreaTarget;
use super::lazy_overlay::{ExploredArea, LazySearch, Outcome};
use super::separation::Separation;
use crate::counters::Counter;
use crate::world::barrier::{KnownBarriers, Memory};
use crate::world::clearance::FreePoint;
use crate::world::scene::Scene;
use crate::{AreaSet, Error, Path, Point};

/// The steps of A* between two looks for a barrier. The first look is among the known ones.
const STEPS_PER_LOOK: usize = 32;
/// A search traces a step for every so much effort. Effort is its steps plus its visits to the BVH,
/// so that warm and cold searches pay alike. A step of tracing is about ten visits.
const EFFORT_PER_TRACE: u64 = 400;
/// At this effort it has traced twice as much, and the share goes on growing. Most searches that
/// succeed on a game's map are over by then, even with little in the cache.
const PATIENCE: u64 = 24_000;
/// However long a search takes, tracing adds no more than about a quarter.
const LEAST_EFFORT_PER_TRACE: u64 = 40;
/// A step of tracing with many visits, as where thousands of walls meet, counts once for so many.
const VISITS_PER_TRACE: u64 = 16;
/// A search that runs out after less effort is cheaper to repeat than to find a barrier for.
const WORTH_A_BARRIER: u64 = 500;
/// An area's borders must be cut before the first look. Each takes about as long as this effort.
const EFFORT_PER_BORDER: u64 = 200;
/// The memory for tracing that is kept for the next query. It is enough for thousands of corners.
const KEPT_BYTES: usize = 1 << 18;

/// The search for a path to one goal, or to the nearest of several.
///
/// A* alone would explore a whole component before it gave up. So a search that takes long also
/// looks for a barrier between its ends, and whichever is done first settles the matter.
#[derive(Clone, Debug, Default)]
pub(crate) struct GoalSearch {
    pub main: LazySearch,
    pub(super) barriers: KnownBarriers,
    /// Whether a failure should leave a barrier behind, even if A* was quick to run out.
    pub(super) wants_barrier: bool,
    /// It is about this search only from the first look on.
    separation: Separation,
    has_looked: bool,
    is_exhausted: bool,
    steps: usize,
    effort: u64,
    traces: u64,
    /// With several goals they are the sources, and this has each one's index in the query.
    goal_indices: Vec<usize>,
}

impl GoalSearch {
    /// Fails if every goal is blocked.
    pub fn start(
        &mut self,
        scene: &Scene,
        start: FreePoint,
        goals: &[Point],
        radius: f64,
        limit: f64,
    ) -> Result<(), Error> {
        let locate = |point| FreePoint::locate(scene, point, radius);
        if let [goal] = *goals {
            self.start_forwards(start, locate(goal).ok_or(Error::GoalBlocked)?, radius, limit);
            return Ok(());
        }
        let goals =
            goals.iter().enumerate().filter_map(|(index, &goal)| Some((index, locate(goal)?)));
        self.start_backwards(start, goals, radius, limit);
        if self.goal_indices.is_empty() { Err(Error::GoalBlocked) } else { Ok(()) }
    }

    pub fn start_forwards(&mut self, start: FreePoint, goal: FreePoint, radius: f64, limit: f64) {
        self.reset();
        self.main.aim([start], goal, radius, limit);
    }

    pub fn start_to_area(&mut self, start: FreePoint, set: Arc<AreaSet>, radius: f64, limit: f64) {
        self.reset();
        let area = AreaTarget::new(set, start.at);
        self.main.aim_at_area(start, area, radius, limit);
    }

    /// The areas that it is for.
    pub fn areas(&self) -> Option<&Arc<AreaSet>> {
        Some(&self.main.astar.area.as_ref()?.set)
    }

    /// Searches from numbered goals to the start, so that one heuristic serves them all.
    pub fn start_backwards(
        &mut self,
        start: FreePoint,
        goals: impl Iterator<Item = (usize, FreePoint)>,
        radius: f64,
        limit: f64,
    ) {
        self.reset();
        let goals = goals.map(|(index, goal)| {
            self.goal_indices.push(index);
            goal
        });
        self.main.aim(goals, start, radius, limit);
    }

    fn reset(&mut self) {
        self.goal_indices.clear();
        (self.effort, self.traces) = (0, 0);
        (self.steps, self.has_looked, self.is_exhausted) = (0, false, false);
    }

    /// Lets go of what is known about one world.
    pub fn forget_barriers(&mut self) {
        self.barriers = KnownBarriers::default();
        if self.separation.heap_bytes() > KEPT_BYTES {
            self.separation = Separation::default();
        }
    }

    /// After a failure: the steps that it took, unless a barrier accounts for it.
    pub(super) fn unexplained_steps(&self) -> Option<usize> {
        (!self.is_separated()).then_some(self.steps)
    }

    /// After an unexplained failure: an area that holds the start's component, if it has that.
    pub(super) fn start_component(&self, scene: &Scene) -> Option<ExploredArea> {
        (self.is_exhausted && self.goal_indices.is_empty()).then(|| self.main.explored(scene))
    }

    /// Takes steps until there is an answer, or `stop` says so after one.
    #[inline]
    pub fn run(
        &mut self,
        context: &mut Context<'_>,
        memory: Memory<'_>,
        mut stop: impl FnMut() -> bool,
    ) -> Option<Result<Path, Error>> {
        // Where cut-off ends are to be expected, what is known is worth a look at once.
        if self.wants_barrier && !self.has_looked {
            self.look_for_barrier(context.scene, memory, 0);
            if self.is_separated() {
                return Some(Err(self.failure()));
            }
        }
        let mut visits = Counter::BvhNodes.total();
        while !self.is_exhausted {
            match self.main.step(context) {
                Outcome::Running => self.steps += 1,
                Outcome::Found(path, source) => {
                    return Some(Ok(match self.goal_indices.get(source) {
                        Some(&goal_index) => Path { goal_index, ..path.reversed() },
                        None => path,
                    }));
                }
                Outcome::Exhausted => {
                    self.is_exhausted = true;
                    break;
                }
            }
            if self.steps.is_multiple_of(STEPS_PER_LOOK) {
                self.effort += STEPS_PER_LOOK as u64 + (Counter::BvhNodes.total() - visits);
                let borders = self.areas().map_or(0, |set| set.borders.all.len() as u64);
                if self.effort >= EFFORT_PER_BORDER * borders {
                    self.look_for_barrier(context.scene, memory, self.traces_due());
                }
                visits = Counter::BvhNodes.total();
                if self.is_separated() {
                    return Some(Err(self.failure()));
                }
            }
            if stop() {
                self.effort += Counter::BvhNodes.total() - visits;
                return None;
            }
        }
        // Tracing round a component takes about as long as exploring it did.
        if (self.wants_barrier || self.effort > WORTH_A_BARRIER)
            && self.main.astar.limit == f64::INFINITY
        {
            while !self.has_looked || !(self.is_separated() || self.separation.has_failed()) {
                self.steps += 1;
                self.look_for_barrier(context.scene, memory, 1);
                if stop() {
                    return None;
                }
            }
        }
        Some(Err(self.failure()))
    }

    fn traces_due(&self) -> u64 {
        let impatience = (self.effort as f64 / PATIENCE as f64).powi(2);
        let due = (self.effort / EFFORT_PER_TRACE) as f64 * (1.0 + impatience);
        (due as u64).min(self.effort / LEAST_EFFORT_PER_TRACE).saturating_sub(self.traces)
    }

    fn look_for_barrier(&mut self, scene: &Scene, memory: Memory<'_>, traces: u64) {
        if !std::mem::replace(&mut self.has_looked, true) {
            self.barriers.recall(memory);
            self.separation.start(&self.main.astar, &self.barriers);
        }
        // Until it runs out, A* itself is the test of whether the sources are shut in.
        self.separation.traces_from_source |= self.is_exhausted;
        let due = self.traces + traces;
        while self.traces < due {
            let visits = Counter::BvhNodes.total();
            self.separation.step(scene, &mut self.barriers, memory);
            self.traces += ((Counter::BvhNodes.total() - visits) / VISITS_PER_TRACE).max(1);
        }
    }

    fn is_separated(&self) -> bool {
        self.has_looked && self.separation.is_proven()
    }

    /// With a limit the answer must not depend on whether a barrier happened to be found.
    fn failure(&self) -> Error {
        match self.areas() {
            Some(set) if !set.has_room() => Error::GoalBlocked,
            _ if self.main.astar.limit.is_finite() => Error::TooLong,
            _ => Error::Unreachable,
        }
    }
}
