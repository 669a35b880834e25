//! Which goal a path leads to, and where it ends, when goals may move.
//!
//! Each goal is stood in for by the places closest to it. One search looks for all of those. A goal
//! whose places turn out to be cut off gets the closest ones on the start's side, in another round.

use std::collections::BTreeSet;

use super::closest::{Closest, closest_places};
use crate::Error;
use crate::grid::goal_search::GoalSearch;
use crate::grid::search::{Event, is_less};
use crate::grid::terrain::Terrain;
use crate::grid::{Cell, Path, Query};
use crate::sort::Sort;

/// When the places closest to the goals have been cut off this often, there may be many more such
/// pockets, and it is quicker to find all that the start can reach.
const MAX_ROUNDS: usize = 8;

/// The path to the goal with the least length plus move.
#[derive(Clone)]
pub(super) struct Choice {
    pub path: Path,
    /// The distance from the path's end to the goal.
    pub goal_move: f64,
    /// Whether there are closer places, which cannot be reached.
    pub is_cut_off: bool,
}

impl Choice {
    fn total(&self) -> f64 {
        self.path.cost + self.goal_move
    }
}

/// A choice in progress.
#[derive(Clone)]
pub(super) struct GoalChoice {
    /// For each goal.
    candidates: Vec<Candidate>,
    /// Each place that this round looks for, with its goal's index, in order.
    targets: Vec<(Cell, usize)>,
    /// The bits of the lower bound and the index of each goal that has not been reached.
    pending: BTreeSet<(u64, usize)>,
    best: Option<Choice>,
    round: usize,
    least_move: f64,
    /// Whether only one goal is looked for.
    is_alone: bool,
}

#[derive(Clone)]
struct Candidate {
    closest: Closest,
    /// The least that its length plus its move can be.
    lower_bound: f64,
    is_free: bool,
}

impl GoalChoice {
    pub fn new(terrain: &Terrain, query: &Query, starts: &[Cell]) -> Self {
        let cheapest = terrain.costs.cheapest(terrain.free_cells).min(1.0);
        let candidate = |&goal: &Cell| {
            let is_free = terrain.fits(goal, query.agent.size);
            let closest = match is_free {
                true => Some(Closest { places: vec![goal], distance: 0.0 }),
                false => closest_places(terrain, query.agent, goal, f64::INFINITY, |_, _| u64::MAX),
            };
            let apart = starts
                .iter()
                .map(|&start| query.agent.distance(start, goal))
                .fold(f64::MAX, f64::min);
            Candidate {
                closest: closest.unwrap_or_default(),
                lower_bound: cheapest * apart,
                is_free,
            }
        };
        let candidates: Vec<Candidate> = query.goals.iter().map(candidate).collect();
        let pending = candidates.iter().map(|goal| goal.lower_bound.to_bits()).zip(0..).collect();
        let least_move =
            candidates.iter().map(|goal| goal.closest.distance).fold(f64::MAX, f64::min);
        let is_alone = candidates.len() == 1;
        let mut choice = Self {
            candidates,
            targets: Vec::new(),
            pending,
            best: None,
            round: 0,
            least_move,
            is_alone,
        };
        choice.list_targets();
        choice
    }

    /// The least move of any goal, wherever the start is.
    pub fn least_move(&self) -> f64 {
        self.least_move
    }

    /// The places that the search is to look for.
    pub fn places(&self) -> Vec<Cell> {
        self.targets.chunk_by(|a, b| a.0 == b.0).map(|alike| alike[0].0).collect()
    }

    fn list_targets(&mut self) {
        self.targets.clear();
        for &(_, goal) in &self.pending {
            self.targets.extend(self.candidates[goal].closest.places.iter().map(|&at| (at, goal)));
        }
        self.targets.order();
    }

    /// The choice, or `None` if `steps` were not enough.
    pub fn advance(
        &mut self,
        terrain: &Terrain,
        query: &Query,
        search: &mut GoalSearch,
        steps: &mut usize,
    ) -> Result<Option<Choice>, Error> {
        loop {
            match search.advance(terrain, steps) {
                Event::OutOfSteps => return Ok(None),
                Event::Reached(end) => self.reach(search.astar.path_to(terrain, end)?),
                Event::Exhausted => self.move_goals(terrain, query, search),
            }
            if !self.pending.is_empty() {
                continue;
            }
            let best = self.best.take().ok_or(Error::Unreachable)?;
            if !best.is_cut_off || self.is_alone {
                return Ok(Some(best));
            }
            // Which other places a later round looks for depends on the regions that happen to be
            // known, and so might its choice between equal paths. So that is made again without them.
            self.is_alone = true;
            self.pending.insert(self.key(best.path.goal_index));
            self.list_targets();
            search.restart(terrain, self.places());
        }
    }

    fn key(&self, goal: usize) -> (u64, usize) {
        (self.candidates[goal].lower_bound.to_bits(), goal)
    }

    /// Settles the goals that a path's end stands for, and drops those that can no longer win.
    fn reach(&mut self, path: Path) {
        let first = self.targets.partition_point(|target| target.0 < path.end());
        for &(_, goal) in self.targets[first..].iter().take_while(|target| target.0 == path.end()) {
            if !self.pending.remove(&self.key(goal)) {
                continue;
            }
            let goal_move = self.candidates[goal].closest.distance;
            let total = path.cost + goal_move;
            if self.best.as_ref().is_none_or(|best| {
                is_less(total, best.total())
                    || (!is_less(best.total(), total) && goal < best.path.goal_index)
            }) {
                let path = Path { goal_index: goal, goal_moved: goal_move > 0.0, ..path.clone() };
                self.best = Some(Choice { path, goal_move, is_cut_off: self.round > 0 });
            }
            // Places are reached in order of length, so no other that needs no move is better.
            if goal_move == 0.0 {
                self.pending.retain(|&(_, other)| !self.candidates[other].is_free);
            }
        }
        let best = self.best.as_ref().map_or(f64::INFINITY, Choice::total);
        while self.pending.last().is_some_and(|last| is_less(best, f64::from_bits(last.0))) {
            self.pending.pop_last();
        }
    }

    /// Begins another round, now that no place of a pending goal can be reached.
    fn move_goals(&mut self, terrain: &Terrain, query: &Query, search: &mut GoalSearch) {
        // A goal that is free but cut off counts only if all are.
        if self.candidates.iter().any(|goal| !goal.is_free) {
            self.pending.retain(|&(_, goal)| !self.candidates[goal].is_free);
        }
        self.round += 1;
        if self.pending.is_empty() {
            return;
        }
        if self.round == MAX_ROUNDS {
            return search.fill_from_starts();
        }
        let on_this_side = search.side_of_starts(terrain);
        for &(_, goal) in &self.pending {
            let (agent, cell) = (query.agent, query.goals[goal]);
            let closest = closest_places(terrain, agent, cell, f64::INFINITY, &on_this_side);
            debug_assert!(closest.is_some(), "the starts are on their own side");
            self.candidates[goal].closest = closest.unwrap_or_default();
        }
        drop(on_this_side);
        self.list_targets();
        search.restart(terrain, self.places());
    }
}
