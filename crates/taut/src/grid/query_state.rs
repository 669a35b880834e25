//! One query from its checks to its outcome, whether it runs at once or in slices.

use super::fewest_turns::FewestTurns;
use super::goal_search::GoalSearch;
use super::nearest::{NearestSearch, is_in_reach};
use super::query::checked_limit;
use super::search::{AStar, Event, Settings, with_rounding};
use super::terrain::Terrain;
use super::{Cell, Path, Query};
use crate::Error;

/// A query in progress.
#[derive(Clone)]
pub(super) struct QueryState {
    query: Query,
    search: GoalSearch,
    /// What drives the search if the ends may move.
    nearest: Option<Box<NearestSearch>>,
    /// What goes on from a cheapest path, if the query wants the fewest turns.
    turns: Option<Box<FewestTurns>>,
}

impl QueryState {
    /// Fails on bad input, and on an outcome that needs no search.
    pub fn new(terrain: &Terrain, mut query: Query) -> Result<Self, Error> {
        let size = query.agent.checked()?.size;
        query.max_length = checked_limit(query.max_length)?;
        let may_move = |cell: &Cell| query.nearest && is_in_reach(*cell);
        if !may_move(&query.from) {
            terrain.checked(query.from, "the start")?;
        }
        match query.goals[..] {
            [] => return Err(Error::invalid("the query has no goal")),
            _ if query.goals.iter().all(may_move) => {}
            [goal] => _ = terrain.checked(goal, "the goal")?,
            _ => check_all(terrain, &query.goals, "goal")?,
        }

        let settings = Settings::unlimited(query.agent, query.algorithm);
        // Where the ends move to does not depend on the limit on length.
        if query.nearest {
            let (nearest, search) = NearestSearch::new(terrain, &query, settings)?;
            return Ok(Self { query, search, nearest: Some(Box::new(nearest)), turns: None });
        }
        if !terrain.fits(query.from, size) {
            return Err(Error::StartBlocked);
        }
        let mut goals = query.goals.clone();
        goals.retain(|&goal| terrain.fits(goal, size));
        if goals.is_empty() {
            return Err(Error::GoalBlocked);
        }
        let settings = Settings { max_length: query.max_length, ..settings };
        let search = GoalSearch::new(terrain, vec![query.from], goals, settings);
        Ok(Self { query, search, nearest: None, turns: None })
    }

    pub fn astar(&self) -> &AStar {
        &self.search.astar
    }

    /// The outcome, or `None` if `steps` were not enough.
    pub fn advance(&mut self, terrain: &Terrain, mut steps: usize) -> Option<Result<Path, Error>> {
        if self.turns.is_none() {
            let path = match self.cheapest(terrain, &mut steps)? {
                Ok(path) if self.query.fewest_turns => path,
                outcome => return Some(outcome),
            };
            let fits = |goal: &Cell| terrain.fits(*goal, path.agent.size);
            let goals = match path.goal_moved {
                true => vec![path.end()],
                false => self.query.goals.iter().copied().filter(fits).collect(),
            };
            self.turns =
                Some(Box::new(FewestTurns::new(terrain, &mut self.search.astar, path, goals)));
        }
        let path = self.turns.as_mut()?.advance(terrain, &mut self.search.astar, &mut steps)?;
        let reached = self.query.goals.iter().position(|&goal| goal == path.end());
        let goal_index = reached.filter(|_| !path.goal_moved).unwrap_or(path.goal_index);
        Some(Ok(Path { goal_index, ..path }))
    }

    /// The outcome with any number of turns.
    #[inline]
    fn cheapest(&mut self, terrain: &Terrain, steps: &mut usize) -> Option<Result<Path, Error>> {
        let Self { query, search, nearest, .. } = self;
        if let Some(nearest) = nearest {
            let outcome = nearest.advance(terrain, query, search, steps).transpose()?;
            let fits = |path: &Path| path.cost <= with_rounding(query.max_length);
            return Some(outcome.and_then(|path| Some(path).filter(fits).ok_or(Error::TooLong)));
        }
        match search.advance(terrain, steps) {
            Event::OutOfSteps => None,
            Event::Exhausted => Some(Err(no_path(query.max_length))),
            Event::Reached(end) => {
                let goal_index = query.goals.iter().position(|&goal| goal == end).unwrap_or(0);
                Some(search.astar.path_to(terrain, end).map(|path| Path { goal_index, ..path }))
            }
        }
    }
}

/// The outcome of a search that ran dry. With a limit it is always `TooLong`, since whether the
/// goal is known to be cut off depends on what was asked before.
pub(super) fn no_path(max_length: f64) -> Error {
    if max_length.is_finite() { Error::TooLong } else { Error::Unreachable }
}

/// Checks that all the cells are in the grid, calling each `name` and its index.
pub(crate) fn check_all(terrain: &Terrain, cells: &[Cell], name: &str) -> Result<(), Error> {
    for (index, &cell) in cells.iter().enumerate() {
        terrain.checked(cell, format_args!("{name} {index}"))?;
    }
    Ok(())
}
