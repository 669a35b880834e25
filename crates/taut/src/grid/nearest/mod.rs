//! Queries whose ends may move: [`Query::nearest`].

mod closest;
mod goal_choice;
mod start_choice;

pub use closest::FARTHEST_END;
pub(super) use closest::{closest_blocked, is_in_reach, squared_distance};

use super::goal_search::GoalSearch;
use super::search::{Settings, is_less};
use super::terrain::Terrain;
use super::{Agent, Cell, Grid, Path, Query};
use crate::Error;
use closest::closest_places;
use goal_choice::{Choice, GoalChoice};
use start_choice::StartChoice;

impl Grid {
    /// The cell to which [`Query::nearest`] moves a start or a goal, if that is the same for every
    /// other end that it is joined to. `None` if several are as close, or the start would walk.
    pub fn sole_nearest_free(
        &self,
        cell: impl Into<Cell>,
        agent: impl Into<Agent>,
    ) -> Option<Cell> {
        let (cell, agent, terrain) = (cell.into(), agent.into().checked().ok()?, &*self.terrain);
        if !is_in_reach(cell) {
            return None;
        }
        if terrain.is_free(cell) {
            return terrain.fits(cell, agent.size).then_some(cell);
        }
        let closest = closest_places(terrain, agent, cell, f64::INFINITY, |_, _| u64::MAX)?;
        if let [place] = closest.places[..] { Some(place) } else { None }
    }
}

/// Chooses a goal for each place that the start might move to, and keeps the best pair.
#[derive(Clone)]
pub(super) struct NearestSearch {
    start: StartChoice,
    goal: GoalChoice,
    /// The best answer so far, and the sum of its two ends' moves.
    best: Option<(Path, f64)>,
}

impl NearestSearch {
    /// Also begins the search that it will drive.
    pub fn new(
        terrain: &Terrain,
        query: &Query,
        settings: Settings,
    ) -> Result<(Self, GoalSearch), Error> {
        let (start, starts) = StartChoice::new(terrain, query).ok_or(Error::StartBlocked)?;
        let goal = GoalChoice::new(terrain, query, &starts);
        let search = GoalSearch::new(terrain, starts, goal.places(), settings);
        Ok((Self { start, goal, best: None }, search))
    }

    /// The path, or `None` if `steps` were not enough.
    pub fn advance(
        &mut self,
        terrain: &Terrain,
        query: &Query,
        search: &mut GoalSearch,
        steps: &mut usize,
    ) -> Result<Option<Path>, Error> {
        while let Some(choice) = self.goal.advance(terrain, query, search, steps)? {
            let Choice { mut path, goal_move, is_cut_off } = choice;
            path.start_moved = path.start() != query.from;
            let moves = self.start.distance() + goal_move;
            let best = self.best.take().filter(|best| !is_less(moves, best.1));
            let (path, moves) = best.unwrap_or((path, moves));

            let farthest = moves - self.goal.least_move();
            let next = || self.start.next(terrain, query, &search.starts, farthest);
            let Some(starts) = is_cut_off.then(next).flatten() else { return Ok(Some(path)) };
            self.best = Some((path, moves));
            self.goal = GoalChoice::new(terrain, query, &starts);
            search.restart_from(terrain, starts, self.goal.places());
        }
        Ok(None)
    }
}
