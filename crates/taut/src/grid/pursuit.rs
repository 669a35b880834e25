//! A search for goals that notices early when those that remain are cut off.
//!
//! While the search spreads from the start, a much cheaper flood spreads from the goals. Whichever
//! runs dry first has found a sealed region, which the terrain then remembers.

use std::sync::Arc;

use super::sealed::{Flood, Region};
use super::search::{Event, Scratch, Settings, State};
use super::terrain::Terrain;
use super::{Algorithm, Cell};

/// The flood gets a turn after this many expansions.
const EXPANSIONS_PER_TURN: usize = 256;
/// The words flooded in a turn. The first is long enough for a small room.
const FIRST_TURN: usize = 32;
const LATER_TURNS: usize = 2;

#[derive(Clone)]
enum Watch {
    NotBegun,
    FromGoals(Flood),
    /// The flood came to a start, so some goal can be reached.
    Needless,
    /// The search is over, and the flood records where it has been.
    FromStarts(Flood),
    Over,
}

#[derive(Clone)]
pub(super) struct Pursuit {
    pub frontier: Scratch,
    pub starts: Vec<Cell>,
    /// The regions found to part the starts from goals.
    pub barriers: Vec<Arc<Region>>,
    goals: Vec<Cell>,
    settings: Settings,
    watch: Watch,
    until_turn: usize,
}

impl Pursuit {
    /// The agent must fit at all the cells.
    pub fn new(terrain: &Terrain, starts: Vec<Cell>, goals: Vec<Cell>, settings: Settings) -> Self {
        let mut pursuit = Self {
            frontier: Scratch::take(),
            starts,
            barriers: Vec::new(),
            goals: Vec::new(),
            settings,
            watch: Watch::NotBegun,
            until_turn: 0,
        };
        pursuit.aim(terrain, goals);
        pursuit
    }

    /// Begins again from the same starts.
    pub fn aim(&mut self, terrain: &Terrain, goals: Vec<Cell>) {
        self.frontier.begin(terrain, &self.starts, &goals, self.settings);
        self.goals = goals;
        self.watch_afresh();
        self.consult_memory(terrain);
    }

    /// Gives up on the goals, and finds the region around the starts instead.
    pub fn flood_from_starts(&mut self) {
        self.watch = Watch::FromStarts(Flood::new(self.settings.agent, self.starts.clone()));
    }

    pub fn advance(&mut self, terrain: &Terrain, steps: &mut usize) -> Event {
        loop {
            match &mut self.watch {
                Watch::Over => return Event::Exhausted,
                _ if *steps == 0 => return Event::OutOfSteps,
                Watch::FromStarts(flood) => {
                    if flood.advance(terrain, steps) {
                        self.conclude(terrain);
                    }
                    continue;
                }
                _ => {}
            }
            let allowed = self.until_turn.min(*steps);
            let mut left = allowed;
            let event = self.frontier.advance(terrain, &mut left);
            *steps -= allowed - left;
            self.until_turn -= allowed - left;
            match event {
                Event::Reached(_) => {
                    self.watch_afresh();
                    return event;
                }
                Event::Exhausted if self.settings.max_length.is_finite() => {
                    self.watch = Watch::Over;
                }
                Event::Exhausted => self.flood_from_starts(),
                Event::OutOfSteps if self.until_turn == 0 => self.take_turn(terrain),
                Event::OutOfSteps => {}
            }
        }
    }

    /// A search asked for by name does all that the textbook's does.
    fn takes_shortcuts(&self) -> bool {
        self.settings.algorithm == Algorithm::Fastest
    }

    fn watch_afresh(&mut self) {
        self.watch = if self.takes_shortcuts() { Watch::NotBegun } else { Watch::Needless };
        // Beginning a flood takes a little time for each goal.
        self.until_turn = EXPANSIONS_PER_TURN + 4 * self.goals.len();
    }

    fn consult_memory(&mut self, terrain: &Terrain) {
        let goals = self.goals.iter().copied();
        if self.takes_shortcuts()
            && let Some(regions) = terrain.sealed.parting(self.settings.agent, &self.starts, goals)
        {
            self.barriers.extend(regions);
            self.watch = Watch::Over;
        }
    }

    fn take_turn(&mut self, terrain: &Terrain) {
        self.until_turn = EXPANSIONS_PER_TURN;
        let mut words = LATER_TURNS;
        if matches!(self.watch, Watch::NotBegun) {
            let nodes = &self.frontier.nodes;
            self.goals.retain(|&goal| nodes.get(goal).is_none_or(|node| node.state == State::Open));
            self.watch = Watch::FromGoals(Flood::new(self.settings.agent, self.goals.clone()));
            self.consult_memory(terrain);
            words = FIRST_TURN;
        }
        if let Watch::FromGoals(flood) = &mut self.watch {
            let is_over = flood.advance(terrain, &mut words);
            if self.starts.iter().any(|&start| flood.region.contains(start)) {
                self.watch = Watch::Needless;
            } else if is_over {
                self.conclude(terrain);
            }
        }
    }

    fn conclude(&mut self, terrain: &Terrain) {
        if let Watch::FromGoals(flood) | Watch::FromStarts(flood) =
            std::mem::replace(&mut self.watch, Watch::Over)
        {
            let region = Arc::new(flood.region);
            terrain.sealed.remember(terrain, Arc::clone(&region));
            self.barriers.push(region);
        }
    }
}
