//! Where a start moves to when the agent does not fit there.

use super::closest::{Closest, closest_places};
use crate::grid::sealed::{FloodFill, Region};
use crate::grid::search::{AStar, Event, Settings, State};
use crate::grid::terrain::{Terrain, WORD_SPAN};
use crate::grid::{Agent, Algorithm, Cell, Query};

/// A start in a wall may move this many times as far as it must, so as not to be cut off.
const MAX_MOVE_RATIO: f64 = 10.0;
/// The expansions before a walk is first checked for a place: a small agent's surroundings.
const FIRST_WALK: usize = 32;
/// A fill may cover this many times the words in range, so it gets round most obstacles in there.
const FILL_MARGIN: usize = 4;

/// The places to which a start may move, the closest first.
#[derive(Clone)]
pub(super) struct StartChoice {
    /// The length of the move to the latest places.
    distance: f64,
    /// The longest move that is allowed, or 0 if there is no choice.
    range: f64,
    /// Places that are joined to those already tried, and so can do no better.
    tried: Region,
}

impl StartChoice {
    /// Also gives the first places, which all tie. `None` if there is nowhere to go.
    pub fn new(terrain: &Terrain, query: &Query) -> Option<(Self, Vec<Cell>)> {
        let Query { from, agent, .. } = *query;
        let fixed = Self { distance: 0.0, range: 0.0, tried: Region::new(agent) };
        if terrain.fits(from, agent.size) {
            return Some((fixed, vec![from]));
        }
        if terrain.is_free(from) {
            return Some((fixed, first_places_on_foot(terrain, from, agent)?));
        }
        let Closest { places, distance } =
            closest_places(terrain, agent, from, f64::INFINITY, |_, _| u64::MAX)?;
        Some((Self { distance, range: MAX_MOVE_RATIO * distance, ..fixed }, places))
    }

    pub fn distance(&self) -> f64 {
        self.distance
    }

    /// The closest places within a distance that may lead elsewhere than the `last` ones did.
    pub fn next(
        &mut self,
        terrain: &Terrain,
        query: &Query,
        last: &[Cell],
        within: f64,
    ) -> Option<Vec<Cell>> {
        let within = within.min(self.range);
        if within <= self.distance {
            return None;
        }
        let side = 2 * within as usize + 1;
        let in_range = side.saturating_mul(side / WORD_SPAN as usize + 2);
        let mut words = in_range.saturating_mul(FILL_MARGIN).saturating_add(last.len());
        let mut fill = FloodFill::new(query.agent, last.iter().copied());
        std::mem::swap(&mut self.tried, &mut fill.region);
        fill.advance(terrain, &mut words);
        self.tried = fill.region;

        let is_new = |x, y| !self.tried.word(x, y);
        let closest = closest_places(terrain, query.agent, query.from, within, is_new)?;
        debug_assert!(closest.distance > self.distance);
        self.distance = closest.distance;
        Some(closest.places)
    }
}

/// The places for an agent to which one of a single cell would walk soonest, by Dijkstra's algorithm.
fn first_places_on_foot(terrain: &Terrain, from: Cell, agent: Agent) -> Option<Vec<Cell>> {
    let mut astar = AStar::pooled();
    astar.begin(terrain, &[from], &[], Settings::unlimited(agent.size(1), Algorithm::Dijkstra));
    let mut steps = FIRST_WALK;
    loop {
        let is_over = astar.advance(terrain, &mut { steps }) == Event::Exhausted;
        let closed = || astar.nodes.visited().filter(|(_, node)| node.state == State::Closed);
        let places = || closed().filter(|&(cell, _)| terrain.fits(cell, agent.size));
        let least = places().map(|(_, node)| node.cost).min();
        // Every place that ties is closed once a dearer cell is.
        if is_over || least.is_some_and(|least| closed().any(|(_, node)| node.cost > least)) {
            let least = least?;
            return Some(places().filter(|(_, node)| node.cost == least).map(|at| at.0).collect());
        }
        steps = steps.saturating_mul(2);
    }
}
