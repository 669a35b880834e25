use super::nearest_reachable::NearestReachable;
use super::outline_candidates::OutlineCandidates;
use super::{Context, GoalSearch, Memory, SearchTree};
use crate::pool::{PoolSlot, Pooled};
use crate::world::clearance::FreePoint;
use crate::world::scene::Scene;
use crate::{Error, Path, Point, Query};

thread_local!(static QUERY_STATE: PoolSlot<QueryState> = const { PoolSlot::new(None) });

/// The point if the agent fits there, or else one of the closest where it does.
pub(crate) fn closest_free(scene: &Scene, point: Point, radius: f64) -> Option<Point> {
    if FreePoint::locate(scene, point, radius).is_some() {
        return Some(point);
    }
    let mut shore = OutlineCandidates::new(scene, &[point], point, radius);
    Context::with(scene, None, |context| {
        loop {
            if let Some(landings) = shore.step(context) {
                return landings.first().map(|landing| landing.spot.at);
            }
        }
    })
}

/// All the state of one query, whether it runs in one call or in slices.
#[derive(Clone, Debug, Default)]
pub(crate) struct QueryState {
    goal_search: GoalSearch,
    /// Only if the query asks for the nearest reachable point.
    rescue: Option<NearestReachable>,
    max_length: f64,
}

impl QueryState {
    /// Starts on a query that has been checked. Fails if the start, or every goal, is blocked.
    pub fn start(scene: &Scene, query: Query) -> Result<Pooled<Self>, Error> {
        let mut state = Pooled::from(&QUERY_STATE);
        let Self { goal_search, rescue, max_length } = &mut *state;
        (*rescue, *max_length) = (None, query.max_length);
        if query.nearest {
            *rescue = Some(NearestReachable::new(scene, goal_search, query));
        } else {
            let start =
                FreePoint::locate(scene, query.from, query.radius).ok_or(Error::StartBlocked)?;
            goal_search.start(scene, start, query.goals(), query.radius, *max_length)?;
        }
        Ok(state)
    }

    /// Takes steps until there is an answer, or `stop` says so after one.
    #[inline]
    pub fn run(
        &mut self,
        context: &mut Context<'_>,
        memory: Memory<'_>,
        mut stop: impl FnMut() -> bool,
    ) -> Option<Result<Path, Error>> {
        let outcome = match &mut self.rescue {
            None => self.goal_search.run(context, memory, stop)?,
            Some(rescue) => loop {
                match rescue.step(context, &mut self.goal_search) {
                    Some(outcome) => break outcome,
                    None if stop() => return None,
                    None => {}
                }
            },
        };
        Some(match outcome {
            Ok(path) if path.length > self.max_length => Err(Error::TooLong),
            outcome => outcome,
        })
    }

    pub fn explored(&self) -> &SearchTree {
        &self.goal_search.main.explored
    }
}
