//! One query from its checks to its outcome, whether it runs at once or in slices.

use super::goal_search::GoalSearch;
use super::nearest::{closest_places, squared_distance};
use super::query::checked_limit;
use super::search::{AStar, Event, Settings, with_rounding};
use super::terrain::Terrain;
use super::{Cell, Path, Query};
use crate::Error;

/// When the cells nearest the goal have been cut off this often, there may be many more such
/// pockets, and it is quicker to find all that the start can reach.
const MAX_POCKETS_TRIED: usize = 8;

#[derive(Clone)]
pub(super) struct QueryState {
    query: Query,
    goal_search: GoalSearch,
    failures: usize,
}

impl QueryState {
    /// Fails on bad input, and on an outcome that needs no search.
    pub fn new(terrain: &Terrain, mut query: Query) -> Result<Self, Error> {
        let size = query.agent.checked()?.size;
        query.max_length = checked_limit(query.max_length)?;
        terrain.checked(query.from, "the start")?;
        match query.goals[..] {
            [] => return Err(Error::invalid("the query has no goal")),
            [goal] => _ = terrain.checked(goal, "the goal")?,
            _ => check_all(terrain, &query.goals, "goal")?,
        }

        let mut starts = vec![query.from];
        let mut goals = query.goals.clone();
        starts.retain(|&start| terrain.fits(start, size));
        goals.retain(|&goal| terrain.fits(goal, size));
        for (ends, asked, blocked) in [
            (&mut starts, &[query.from][..], Error::StartBlocked),
            (&mut goals, &query.goals, Error::GoalBlocked),
        ] {
            if ends.is_empty() && query.nearest {
                *ends = closest_places(terrain, size, asked, &[], &[]);
            }
            if ends.is_empty() {
                return Err(blocked);
            }
        }

        let mut settings = Settings::unlimited(query.agent, query.algorithm);
        // Which cell is the nearest reachable one does not depend on the limit.
        if !query.nearest {
            settings.max_length = query.max_length;
        }
        Ok(Self {
            goal_search: GoalSearch::new(terrain, starts, goals, settings),
            query,
            failures: 0,
        })
    }

    pub fn astar(&self) -> &AStar {
        &self.goal_search.astar
    }

    /// The outcome, or `None` if `steps` were not enough.
    pub fn advance(&mut self, terrain: &Terrain, mut steps: usize) -> Option<Result<Path, Error>> {
        loop {
            match self.goal_search.advance(terrain, &mut steps) {
                Event::OutOfSteps => return None,
                Event::Reached(end) => return Some(self.path_to(terrain, end)),
                Event::Exhausted if self.query.nearest => self.move_goals(terrain),
                Event::Exhausted => return Some(Err(no_path(self.query.max_length))),
            }
        }
    }

    fn move_goals(&mut self, terrain: &Terrain) {
        self.failures += 1;
        if self.failures == MAX_POCKETS_TRIED {
            return self.goal_search.fill_from_starts();
        }
        let GoalSearch { starts, barriers, .. } = &self.goal_search;
        let size = self.query.agent.size;
        let goals = closest_places(terrain, size, &self.query.goals, starts, barriers);
        self.goal_search.restart(terrain, goals);
    }

    fn path_to(&self, terrain: &Terrain, end: Cell) -> Result<Path, Error> {
        let Query { from, goals, max_length, nearest, .. } = &self.query;
        let mut path = self.astar().path_to(terrain, end)?;
        if *nearest && path.length > with_rounding(*max_length) {
            return Err(Error::TooLong);
        }
        let closest = (0..goals.len()).min_by_key(|&index| squared_distance(goals[index], end));
        path.goal_index = closest.unwrap_or(0);
        path.start_moved = path.start() != *from;
        path.goal_moved = end != goals[path.goal_index];
        Ok(path)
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
