use super::components::separates;
use super::{AStar, ComponentCache, Context, SearchTree, Status};

use crate::world::clearance::FreePoint;
use crate::world::scene::Scene;
use crate::{Error, Path, Point};

/// The steps after which a search begins to suspect that there is no path.
const PATIENCE: usize = 256;
/// From then on, one step in this many goes into finding out.
const PROBE_SHARE: usize = 16;
/// After this many steps it is one in four.
const DESPAIR: usize = 16 * PATIENCE;

/// The search for one query's path.
///
/// A flood from outside a sealed room would cover the whole map before it gave up. So a second,
/// slow flood starts from the other end, and whichever runs out first settles the matter.
#[derive(Clone, Debug, Default)]
pub(crate) struct GoalSearch {
    pub main: AStar,
    probe: AStar,
    probing: bool,
    /// Whether there was a cache when patience first ran out.
    is_cached: bool,
    steps: usize,
    /// With several goals they are the sources, and this has each one's index in the query.
    goal_indices: Vec<usize>,
}

/// Where a hunt finds regions that are known to be enclosed, and the bytes it may add to them.
pub(crate) type Memory<'a> = Option<(&'a ComponentCache, usize)>;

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
            self.goal_indices.clear();
            (self.probing, self.steps) = (false, 0);
            self.main.aim([start], locate(goal).ok_or(Error::GoalBlocked)?, radius, limit);
            return Ok(());
        }
        let goals =
            goals.iter().enumerate().filter_map(|(index, &goal)| Some((index, locate(goal)?)));
        self.start_backwards(start, goals, radius, limit);
        if self.goal_indices.is_empty() { Err(Error::GoalBlocked) } else { Ok(()) }
    }

    /// Searches from numbered goals to the start, so that one estimate serves them all.
    pub fn start_backwards(
        &mut self,
        start: FreePoint,
        goals: impl Iterator<Item = (usize, FreePoint)>,
        radius: f64,
        limit: f64,
    ) {
        self.goal_indices.clear();
        (self.probing, self.steps) = (false, 0);
        let goals = goals.map(|(index, goal)| {
            self.goal_indices.push(index);
            goal
        });
        self.main.aim(goals, start, radius, limit);
    }

    /// After a hunt without memory has failed: the region that it ran out of, and whether that is
    /// the start's.
    pub fn exhausted(&self) -> (&SearchTree, bool) {
        let is_forward = self.goal_indices.is_empty();
        if self.main.frontier().is_finite() || self.main.has_skipped {
            (&self.probe.explored, !is_forward)
        } else {
            (&self.main.explored, is_forward)
        }
    }

    /// Takes steps until there is an answer, or `stop` says so after one.
    #[inline]
    pub fn run(
        &mut self,
        context: &mut Context<'_>,
        memory: Memory<'_>,
        mut stop: impl FnMut() -> bool,
    ) -> Option<Result<Path, Error>> {
        loop {
            match self.main.step(context) {
                Status::Running => self.steps += 1,
                Status::Arrived(arrival, _) => {
                    let target = self.main.target.as_ref()?.at;
                    let (path, source) =
                        self.main.explored.path_back(context.scene, arrival, target);
                    return Some(Ok(match self.goal_indices.get(source) {
                        Some(&goal_index) => Path { goal_index, ..path },
                        None => path.reversed(),
                    }));
                }
                Status::Exhausted => {
                    if let (Some((components, room)), true) = (memory, self.is_worth_keeping()) {
                        components.add(&self.main.explored, room);
                    }
                    return Some(Err(self.fail(memory)));
                }
            }
            let share = if self.steps < DESPAIR { PROBE_SHARE } else { 4 };
            if self.steps & (share - 1) == 0 && self.finds_a_seal(context, memory) {
                return Some(Err(self.fail(memory)));
            }
            if stop() {
                return None;
            }
        }
    }

    fn is_worth_keeping(&self) -> bool {
        self.steps > PATIENCE && self.main.limit == f64::INFINITY
    }

    fn ends(&self) -> Option<[Point; 2]> {
        Some([self.main.explored.sources.first()?.at, self.main.target.as_ref()?.at])
    }

    fn fail(&self, memory: Memory<'_>) -> Error {
        // With a limit the answer must not depend on whether a seal happened to be known.
        if self.main.limit.is_finite() {
            return Error::TooLong;
        }
        if let (Some((components, _)), Some(ends)) = (memory, self.ends()) {
            components.suspect(ends);
        }
        Error::Unreachable
    }

    fn finds_a_seal(&mut self, context: &mut Context<'_>, memory: Memory<'_>) -> bool {
        let (search, Some(target)) = (&self.main.explored, &self.main.target) else { return false };
        let is_due = |known: &ComponentCache| match self.steps {
            PROBE_SHARE => self.ends().is_some_and(|ends| known.suspects(ends)),
            steps => steps == PATIENCE,
        };
        if memory.is_some_and(|(known, _)| is_due(known) && known.separate(context, search, target))
        {
            return true;
        }
        if self.steps == PATIENCE {
            self.is_cached = context.layer.is_some();
        }
        // Steps along known edges are many times cheaper than the probe's first look round.
        if self.steps == if self.is_cached { 4 * PATIENCE } else { PATIENCE } {
            self.probe.aim(
                [target.clone()],
                search.sources[0].clone(),
                search.radius,
                f64::INFINITY,
            );
            (self.probe.may_skip, self.probing) = (false, true);
        }
        if !self.probing {
            return false;
        }
        let status = self.probe.step(context);
        self.probing = matches!(status, Status::Running);
        let sealed = matches!(status, Status::Exhausted)
            && separates(context, &self.probe.explored, search, target);
        if let (Some((components, room)), true) = (memory, sealed) {
            components.add(&self.probe.explored, room);
        }
        sealed
    }
}
