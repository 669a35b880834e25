//! The queries that give paths and distances in one call.

use super::goal_search::GoalSearch;
use super::query_state::{QueryState, check_all};
use super::search::{self, AStar, Event, Settings};
use super::{Agent, Algorithm, Cell, Grid, Path, Query};
use crate::pool::Pooled;
use crate::sort::Sort;
use crate::{Error, Matrix};

/// The expansions between two calls of a stop test: tens of microseconds, so that it costs nothing.
pub(super) const STEPS_BETWEEN_STOP_TESTS: usize = 1024;

impl Grid {
    /// The shortest path between two cells for the default [`Agent`], or why there is none.
    pub fn path(&self, from: impl Into<Cell>, to: impl Into<Cell>) -> Result<Path, Error> {
        self.find(Query::new(from, to))
    }

    /// The shortest path for a query with options, or why there is none.
    pub fn find(&self, query: Query) -> Result<Path, Error> {
        let mut state = QueryState::new(&self.terrain, query)?;
        loop {
            if let Some(outcome) = state.advance(&self.terrain, usize::MAX) {
                return outcome;
            }
        }
    }

    /// The shortest path from one cell to each of many, from one search. The call itself fails
    /// only on bad input; each goal has its own outcome.
    pub fn paths(
        &self,
        from: impl Into<Cell>,
        goals: impl IntoIterator<Item = impl Into<Cell>>,
        agent: impl Into<Agent>,
    ) -> Result<Vec<Result<Path, Error>>, Error> {
        self.paths_until(from, goals, agent, || false)
    }

    /// As [`paths`](Self::paths). `stop` is asked many times a millisecond, and ends the call with
    /// [`Error::Cancelled`] by returning true.
    pub fn paths_until(
        &self,
        from: impl Into<Cell>,
        goals: impl IntoIterator<Item = impl Into<Cell>>,
        agent: impl Into<Agent>,
        stop: impl FnMut() -> bool,
    ) -> Result<Vec<Result<Path, Error>>, Error> {
        let (terrain, agent) = (&*self.terrain, agent.into().checked()?);
        let from = terrain.checked(from.into(), "the start")?;
        let goals: Vec<Cell> = goals.into_iter().map(Into::into).collect();
        check_all(terrain, &goals, "goal")?;
        if !terrain.fits(from, agent.size) {
            return Ok(vec![Err(Error::StartBlocked); goals.len()]);
        }
        let settings = Settings::unlimited(agent, Algorithm::Fastest);
        let astar = self.reach_all(from, self.distinct_places(&goals, agent), settings, stop)?;
        let paths = goals.iter().enumerate().map(|(goal_index, &goal)| {
            if !terrain.fits(goal, agent.size) {
                return Err(Error::GoalBlocked);
            }
            Ok(Path { goal_index, ..astar.path_to(terrain, goal)? })
        });
        Ok(paths.collect())
    }

    /// The distance between every two of some cells, on all cores with the `parallel` feature.
    pub fn matrix(
        &self,
        cells: impl IntoIterator<Item = impl Into<Cell>>,
        agent: impl Into<Agent>,
    ) -> Result<Matrix, Error> {
        let cells: Vec<Cell> = cells.into_iter().map(Into::into).collect();
        check_all(&self.terrain, &cells, "cell")?;
        self.matrix_between(&cells, &cells, agent, || false)
    }

    /// The distance from each start to each goal, as a [`matrix`](Self::matrix) with a row for each
    /// start. It searches from each cell of the side that has fewer. `stop` is asked before each
    /// search, and ends the call with [`Error::Cancelled`].
    pub fn matrix_between(
        &self,
        starts: impl IntoIterator<Item = impl Into<Cell>>,
        goals: impl IntoIterator<Item = impl Into<Cell>>,
        agent: impl Into<Agent>,
        stop: impl Fn() -> bool + Sync,
    ) -> Result<Matrix, Error> {
        let (terrain, agent) = (&*self.terrain, agent.into().checked()?);
        let starts: Vec<Cell> = starts.into_iter().map(Into::into).collect();
        let goals: Vec<Cell> = goals.into_iter().map(Into::into).collect();
        check_all(terrain, &starts, "start")?;
        check_all(terrain, &goals, "goal")?;
        let is_backwards = starts.len() > goals.len();
        let (starts, goals) = if is_backwards { (goals, starts) } else { (starts, goals) };
        let settings = Settings { is_backwards, ..Settings::unlimited(agent, Algorithm::Fastest) };
        let places = self.distinct_places(&goals, agent);
        let blocked =
            |cells: &[Cell]| cells.iter().map(|&at| !terrain.fits(at, agent.size)).collect();
        let overflow = std::sync::OnceLock::new();
        let matrix = Matrix::from_rows(blocked(&starts), blocked(&goals), stop, |from, row| {
            let Ok(astar) = self.reach_all(starts[from], places.clone(), settings, || false) else {
                return;
            };
            for (entry, &to) in row.iter_mut().zip(&goals) {
                match search::distance(&astar.nodes, terrain, agent, to) {
                    Ok(distance) => *entry = distance,
                    Err(Error::Unreachable) => {}
                    Err(error) => _ = overflow.set(error),
                }
            }
        });
        let matrix = overflow.into_inner().map_or(matrix, Err)?;
        if is_backwards { matrix.transposed() } else { Ok(matrix) }
    }

    /// Those of the cells where the agent fits, sorted, once each.
    fn distinct_places(&self, cells: &[Cell], agent: Agent) -> Vec<Cell> {
        let mut places = cells.to_vec();
        places.order();
        places.dedup();
        places.retain(|&cell| self.terrain.fits(cell, agent.size));
        places
    }

    /// Searches until every goal is reached or known to be cut off.
    fn reach_all(
        &self,
        from: Cell,
        goals: Vec<Cell>,
        settings: Settings,
        mut stop: impl FnMut() -> bool,
    ) -> Result<Pooled<AStar>, Error> {
        let mut remaining = goals.len();
        let mut goal_search = GoalSearch::new(&self.terrain, vec![from], goals, settings);
        let mut steps = STEPS_BETWEEN_STOP_TESTS;
        while remaining > 0 {
            match goal_search.advance(&self.terrain, &mut steps) {
                Event::Reached(_) => remaining -= 1,
                Event::OutOfSteps if stop() => return Err(Error::Cancelled),
                Event::OutOfSteps => steps = STEPS_BETWEEN_STOP_TESTS,
                Event::Exhausted => break,
            }
        }
        Ok(goal_search.astar)
    }
}
