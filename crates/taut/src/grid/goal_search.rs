//! A search for goals that notices early when those that remain are cut off.
//!
//! While the search spreads from the start, a much cheaper flood fill spreads from the goals.
//! Whichever runs dry first has found a sealed region, which the terrain then remembers.

use std::sync::Arc;

use super::sealed::{FloodFill, Region};
use super::search::{AStar, Event, Settings, State};
use super::terrain::{Terrain, WORD_SPAN};
use super::{Algorithm, Cell};
use crate::pool::Pooled;

/// The flood fill gets a turn after this many expansions.
const EXPANSIONS_PER_TURN: usize = 256;
/// The words filled in a turn. The first is long enough for a small room.
const FIRST_TURN: usize = 32;
const LATER_TURNS: usize = 2;

/// Beginning a flood fill takes about as long for each goal as this many expansions.
const EXPANSIONS_PER_GOAL: usize = 4;

/// How far the flood fill has come.
#[derive(Clone)]
enum SealCheck {
    NotBegun,
    FromGoals(FloodFill),
    /// The flood fill came to a start, so some goal can be reached.
    Needless,
    /// The search is over, and the flood fill records where it has been.
    FromStarts(FloodFill),
    Over,
}

/// A best-first search, with the flood fill that runs beside it.
#[derive(Clone)]
pub(super) struct GoalSearch {
    pub astar: Pooled<AStar>,
    pub starts: Vec<Cell>,
    /// The regions found to part the starts from goals.
    barriers: Vec<Arc<Region>>,
    goals: Vec<Cell>,
    settings: Settings,
    seal_check: SealCheck,
    until_turn: usize,
    /// Whether one-way cells may cut a goal off though no sealed region does.
    is_directed: bool,
}

impl GoalSearch {
    /// The agent must fit at all the cells.
    pub fn new(terrain: &Terrain, starts: Vec<Cell>, goals: Vec<Cell>, settings: Settings) -> Self {
        let mut goal_search = Self {
            astar: AStar::pooled(),
            starts,
            barriers: Vec::new(),
            goals: Vec::new(),
            settings,
            seal_check: SealCheck::NotBegun,
            until_turn: 0,
            is_directed: !terrain.one_way.is_empty(),
        };
        goal_search.restart(terrain, goals);
        goal_search
    }

    /// Begins again from the same starts.
    pub fn restart(&mut self, terrain: &Terrain, goals: Vec<Cell>) {
        self.astar.begin(terrain, &self.starts, &goals, self.settings);
        self.goals = goals;
        self.restart_seal_check();
        self.look_up_sealed(terrain);
    }

    /// Begins again from other starts.
    pub fn restart_from(&mut self, terrain: &Terrain, starts: Vec<Cell>, goals: Vec<Cell>) {
        self.starts = starts;
        self.barriers.clear();
        self.restart(terrain, goals);
    }

    /// For a word of cells, by its first column and its row, those that are not known to be cut
    /// off from the starts. With one-way cells the search must have run out.
    pub fn side_of_starts(&self, terrain: &Terrain) -> impl Fn(i32, i32) -> u64 {
        let sides = self.barriers.iter().filter_map(|region| {
            Some((region, if region.side_of(&self.starts)? { 0 } else { u64::MAX }))
        });
        let sides: Vec<_> = sides.collect();
        move |x, y| {
            if self.is_directed {
                let is_reached = |at| terrain.contains(at) && self.astar.nodes.get(at).is_some();
                let reached = (0..WORD_SPAN).filter(|bit| is_reached(Cell::new(x + bit, y)));
                return reached.fold(0, |cells, bit| cells | 1 << bit);
            }
            sides.iter().fold(u64::MAX, |cells, (region, flip)| cells & (region.word(x, y) ^ flip))
        }
    }

    /// Gives up on the goals, and finds the region around the starts instead.
    pub fn fill_from_starts(&mut self) {
        self.seal_check =
            SealCheck::FromStarts(FloodFill::new(self.settings.agent, self.starts.clone()));
    }

    pub fn advance(&mut self, terrain: &Terrain, steps: &mut usize) -> Event {
        loop {
            match &mut self.seal_check {
                SealCheck::Over => return Event::Exhausted,
                _ if *steps == 0 => return Event::OutOfSteps,
                SealCheck::FromStarts(fill) => {
                    if fill.advance(terrain, steps) {
                        self.conclude(terrain);
                    }
                    continue;
                }
                _ => {}
            }
            let allowed = self.until_turn.min(*steps);
            let mut left = allowed;
            let event = self.astar.advance(terrain, &mut left);
            *steps -= allowed - left;
            self.until_turn -= allowed - left;
            match event {
                Event::Reached(_) => {
                    self.restart_seal_check();
                    return event;
                }
                Event::Exhausted if self.settings.max_length.is_finite() => {
                    self.seal_check = SealCheck::Over;
                }
                Event::Exhausted => self.fill_from_starts(),
                Event::OutOfSteps if self.until_turn == 0 => self.take_turn(terrain),
                Event::OutOfSteps => {}
            }
        }
    }

    /// A search asked for by name does all that the textbook's does.
    fn takes_shortcuts(&self) -> bool {
        self.settings.algorithm == Algorithm::Fastest && !self.is_directed
    }

    fn restart_seal_check(&mut self) {
        self.seal_check =
            if self.takes_shortcuts() { SealCheck::NotBegun } else { SealCheck::Needless };
        self.until_turn = EXPANSIONS_PER_TURN + EXPANSIONS_PER_GOAL * self.goals.len();
    }

    fn look_up_sealed(&mut self, terrain: &Terrain) {
        let goals = self.goals.iter().copied();
        if self.takes_shortcuts()
            && let Some(regions) = terrain.sealed.parting(self.settings.agent, &self.starts, goals)
        {
            self.barriers.extend(regions);
            self.seal_check = SealCheck::Over;
        }
    }

    fn take_turn(&mut self, terrain: &Terrain) {
        self.until_turn = EXPANSIONS_PER_TURN;
        let mut words = LATER_TURNS;
        if matches!(self.seal_check, SealCheck::NotBegun) {
            let nodes = &self.astar.nodes;
            self.goals.retain(|&goal| nodes.get(goal).is_none_or(|node| node.state == State::Open));
            self.seal_check =
                SealCheck::FromGoals(FloodFill::new(self.settings.agent, self.goals.clone()));
            self.look_up_sealed(terrain);
            words = FIRST_TURN;
        }
        if let SealCheck::FromGoals(fill) = &mut self.seal_check {
            let is_over = fill.advance(terrain, &mut words);
            if self.starts.iter().any(|&start| fill.region.contains(start)) {
                self.seal_check = SealCheck::Needless;
            } else if is_over {
                self.conclude(terrain);
            }
        }
    }

    fn conclude(&mut self, terrain: &Terrain) {
        if let SealCheck::FromGoals(fill) | SealCheck::FromStarts(fill) =
            std::mem::replace(&mut self.seal_check, SealCheck::Over)
        {
            let region = Arc::new(fill.region);
            terrain.sealed.remember(terrain, Arc::clone(&region));
            self.barriers.push(region);
        }
    }
}
