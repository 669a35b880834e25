//! Of the paths of least cost, one with the fewest changes of direction.
//!
//! Plain A* gives the least cost of each cell that it closes. A breadth-first search then goes back
//! from the goals, a straight run to each level, by the steps that can lie on a cheapest path. A*
//! leaves most ties unexplored, but a cell that it did not close can lie on a cheapest path only if
//! its heuristic is exact, so open ground costs no more than it does in A*.

use std::ops::Range;

use super::cell::{Cell, Direction};
use super::search::{AStar, Event, Node, Settings, StepCosts, rough_length_of};
use super::terrain::Terrain;
use super::{Algorithm, Moves, Path, hex};

/// The share of a path's cost by which sums of the same steps in another order may differ.
const ROUNDING: f64 = 1e-12;

/// A cell from which a cheapest path may go on to a goal.
#[derive(Clone, Copy)]
struct Turn {
    cell: Cell,
    /// The place of the turn at the end of its straight run. A goal has its own.
    next: u32,
    /// The set of directions in which runs are still to go back from it.
    ways: u8,
}

/// What is known of a cell that has a turn. Both are sets of directions.
#[derive(Clone, Copy)]
struct Mark {
    /// The steps back that can lie on a cheapest path.
    tight: u8,
    /// Those that some run has taken.
    taken: u8,
}

/// The search for the fewest turns, once some cheapest path is known.
#[derive(Clone)]
pub(super) struct FewestTurns {
    known: Path,
    /// The cells at which a path may end, until A* has come to one.
    goals: Vec<Cell>,
    /// The lowest cost on the map.
    cheapest: f64,
    /// Level after level. Those of a level are taken last first, so the ends of runs come early.
    turns: Vec<Turn>,
    /// What is left of the present level, and where the next begins.
    level: Range<usize>,
    next_level: usize,
    /// By the index of a cell's node.
    marks: Vec<Option<Mark>>,
}

impl FewestTurns {
    /// The agent must fit at all the goals, of which none is cheaper to get to than the path's end.
    /// It begins `astar` anew, and each later call must pass the same.
    pub fn new(terrain: &Terrain, astar: &mut AStar, known: Path, goals: Vec<Cell>) -> Self {
        let settings = Settings::unlimited(known.agent, Algorithm::AStar);
        astar.begin(terrain, &[known.start()], &goals, settings);
        let (cheapest, turns, marks) =
            (terrain.costs.cheapest(terrain.free_cells), Vec::new(), Vec::new());
        Self { known, goals, cheapest, turns, level: 0..0, next_level: 0, marks }
    }

    /// The path, or `None` if `steps` were not enough.
    pub fn advance(
        &mut self,
        terrain: &Terrain,
        astar: &mut AStar,
        steps: &mut usize,
    ) -> Option<Path> {
        if self.known.points.len() <= 2 {
            return Some(self.known.clone());
        }
        if !self.goals.is_empty() {
            if astar.advance(terrain, steps) == Event::OutOfSteps {
                return None;
            }
            for goal in std::mem::take(&mut self.goals) {
                self.enter(terrain, astar, goal, self.turns.len(), 0);
            }
        }
        while *steps > 0 {
            let count = self.turns.len();
            if self.level.is_empty() {
                (self.level, self.next_level) = (self.next_level..count, count);
            }
            // Only costs too far apart to add up can hide every path.
            let Some(from) = self.level.next_back() else { return Some(self.known.clone()) };
            if Direction::each(self.turns[from].ways).any(|way| self.run(terrain, astar, from, way))
            {
                return Some(self.path_by(from));
            }
            *steps = steps.saturating_sub(1 + self.turns.len() - count);
        }
        None
    }

    /// Goes back from a turn in a straight run. Returns whether that comes to the start.
    #[inline]
    fn run(
        &mut self,
        terrain: &Terrain,
        astar: &mut AStar,
        from: usize,
        mut way: Direction,
    ) -> bool {
        let mut cell = self.turns[from].cell;
        loop {
            let row = cell.y;
            cell = cell.moved(way, 1);
            if self.known.agent.moves == Moves::Hex {
                way = hex::straight_on(row, way);
            }
            if cell == self.known.start() {
                return true;
            }
            if !self.enter(terrain, astar, cell, from, way.bit()) {
                return false;
            }
        }
    }

    /// Gives a cell a turn if it has none. Returns whether a run may go on from it in the direction
    /// of a set, and is the first to.
    #[inline(always)]
    fn enter(
        &mut self,
        terrain: &Terrain,
        astar: &mut AStar,
        cell: Cell,
        next: usize,
        way: u8,
    ) -> bool {
        let index = astar.nodes.index_of(cell) as usize;
        if self.marks.len() <= index {
            self.marks.resize(2 * index, None);
        }
        let mark = self.marks[index].unwrap_or_else(|| {
            let tight = self.tight_steps(terrain, astar, cell, index);
            self.turns.push(Turn { cell, next: next as u32, ways: tight & !way });
            Mark { tight, taken: 0 }
        });
        self.marks[index] = Some(Mark { taken: mark.taken | way, ..mark });
        mark.tight & !mark.taken & way != 0
    }

    /// The set of steps back from a cell that can lie on a cheapest path, given its node's index.
    #[inline(always)]
    fn tight_steps(&self, terrain: &Terrain, astar: &AStar, cell: Cell, index: usize) -> u8 {
        let Path { agent, cost, .. } = self.known;
        let steps = StepCosts::from(terrain, agent, cell);
        let own = self.so_far(terrain, astar, cell, Some(&astar.nodes.all[index]));
        let (most, mut tight) = (own.min(cost) + ROUNDING * cost, 0);
        for way in Direction::each(steps.legal) {
            let node = astar.nodes.beside(index, cell, way);
            let by_it = self.so_far(terrain, astar, cell.moved(way, 1), node) + steps.cost(way);
            tight |= u8::from(by_it <= most) << way.index();
        }
        match terrain.one_way.is_empty() {
            true => tight,
            false => tight & terrain.one_way.allowed(cell, agent.moves == Moves::Hex, true),
        }
    }

    /// The cost that a cheapest path has at a cell, if it passes there.
    #[inline(always)]
    fn so_far(&self, terrain: &Terrain, astar: &AStar, cell: Cell, node: Option<&Node>) -> f64 {
        let Path { agent, cost, .. } = self.known;
        if let Some(node) = node.filter(|node| node.is_closed(astar.nodes.stamp())) {
            return rough_length_of(node.cost, terrain, agent);
        }
        let spent = cost - self.cheapest * astar.open_length(cell);
        let least = self.cheapest * agent.open_length(self.known.start(), cell);
        if spent + ROUNDING * cost >= least { spent } else { f64::INFINITY }
    }

    /// The path from the start by way of a turn.
    fn path_by(&self, first: usize) -> Path {
        let (agent, mut points) = (self.known.agent, vec![self.known.start()]);
        let onward = |&at: &usize| Some(self.turns[at].next as usize).filter(|&next| next != at);
        for to in std::iter::successors(Some(first), onward).map(|at| self.turns[at].cell) {
            while let Some(&from) = points.last().filter(|&&from| from != to) {
                points.push(if agent.moves == Moves::Hex { hex::towards(from, to) } else { to });
            }
        }
        Path { points, ..self.known.clone() }
    }
}
