//! A* over blocks of 8 × 8 cells, for grids with costs and for hexagons.
//!
//! The open list holds blocks, as in Block A* (Yap, Burch, Holte and Schaeffer, 2011). Where that
//! looks up the distances within a block, which costs rule out, ours works them out with vector
//! instructions. A patch of equal cost is crossed in one pass. A block is expanded again whenever a
//! neighbour improves on it, so the result is exact.

mod block;
mod expand;
mod frontier;
mod heuristic;
mod line;
mod sweep;

use self::block::{Blocks, CELLS};
use self::expand::Expansion;
use self::frontier::{Entry, Frontier};
use self::heuristic::Heuristic;
use self::line::{NEVER, Rule};
use super::metric::with_rounding;
use super::node::{Node, State};
use super::nodes::USUAL_TURNS;
use super::step_costs::StepCosts;
use crate::counters::{Counter, Tally};
use crate::geometry::quad::vectorized;
use crate::grid::cell::{Cell, Direction};
use crate::grid::terrain::Terrain;
use crate::grid::{Agent, Moves};

/// Expanding a block takes about as long as expanding this many cells one by one.
const STEPS_PER_BLOCK: usize = 8;
/// No step may cost more than this many times another. Every step then changes the longest sum, so
/// a path can be traced back by falling costs.
const WIDEST_RATIO: f64 = 1e6;
/// Costs must be in this range, in which no sum overflows and no half is rounded.
const COSTS: std::ops::Range<f64> = 1e-200..1e200;
/// The share by which a step may seem to cost too much, and still be one of a shortest path.
const TRACING_SLACK: f64 = 4.0 * f64::EPSILON;

/// A search in progress. Each call must pass the terrain with which it began.
#[derive(Clone, Default)]
pub(super) struct BlockSearch {
    blocks: Blocks,
    frontier: Frontier,
    heuristic: Heuristic,
    rule: Rule,
    agent: Agent,
    max_cost: f64,
}

impl BlockSearch {
    /// Whether it is exact for an agent on this terrain, and faster than jump point search.
    pub fn suits(terrain: &Terrain, agent: Agent) -> bool {
        if terrain.costs.is_uniform() && agent.moves != Moves::Hex {
            return false;
        }
        let (low, high) = (terrain.costs.cheapest(terrain.free_cells), terrain.costs.dearest());
        COSTS.contains(&low)
            && COSTS.contains(&high)
            && high * agent.row_step_length() <= WIDEST_RATIO * low
    }

    /// Forgets the last search and begins another. The agent must fit at all the cells.
    pub fn begin(&mut self, terrain: &Terrain, ends: [&[Cell]; 2], agent: Agent, max_cost: f64) {
        let ([starts, goals], Terrain { costs, .. }) = (ends, terrain);
        (self.rule, self.agent, self.max_cost) = (Rule::new(agent), agent, with_rounding(max_cost));
        self.blocks.clear();
        self.frontier.reset(costs.typical(terrain.free_cells));
        self.heuristic.reset(goals, agent, costs.cheapest(terrain.free_cells));
        for &goal in goals {
            let index = self.blocks.index_of(goal);
            self.blocks.all[index / CELLS].goals |= 1 << (index % CELLS);
        }
        for &start in starts {
            let index = self.blocks.index_of(start);
            self.blocks.all[index / CELLS].costs[index % CELLS] = 0.0;
            self.frontier.open_block(
                &mut self.blocks,
                index / CELLS,
                self.heuristic.at_cell(start),
            );
        }
    }

    pub fn memory_usage(&self) -> usize {
        self.blocks.memory_usage() + self.frontier.memory_usage()
    }

    /// Expands blocks until the least cost of a goal is known, and gives that goal and its cost.
    /// `None` if the steps ran out, or if some are left and no other goal can be reached.
    #[inline(never)]
    pub fn advance(&mut self, terrain: &Terrain, steps: &mut usize) -> Option<(Cell, f64)> {
        let Self { blocks, frontier, heuristic, rule, agent, max_cost } = self;
        let mut search = Expansion { terrain, size: agent.size, rule, heuristic, blocks, frontier };
        let mut expansions = Tally::new(Counter::Expansions);
        vectorized!(simd => {
            while *steps > 0 {
                match search.frontier.pop(search.blocks, *max_cost)? {
                    Entry::Block(number) => search.expand(simd, number),
                    Entry::Goal(index) => {
                        *steps -= 1;
                        let cost = search.blocks.all[index / CELLS].costs[index % CELLS];
                        return Some((search.blocks.cell_at(index), cost));
                    }
                }
                expansions.add(1);
                *steps = steps.saturating_sub(STEPS_PER_BLOCK);
            }
            None
        })
    }

    /// The turning points of the best path known to a visited cell, from that cell backwards.
    pub fn trace(&self, terrain: &Terrain, mut cell: Cell) -> Vec<Cell> {
        let (mut points, mut heading) = (Vec::with_capacity(USUAL_TURNS), None);
        while let Some(way) = self.way_back(terrain, cell, heading) {
            if heading != Some(way) {
                points.push(cell);
            }
            (cell, heading) = (cell.moved(way, 1), Some(way));
        }
        points.push(cell);
        points
    }

    /// The step from a visited cell back towards the start, straight on if that is as good as any.
    #[inline]
    fn way_back(
        &self,
        terrain: &Terrain,
        cell: Cell,
        ahead: Option<Direction>,
    ) -> Option<Direction> {
        let own = Some(self.blocks.cost(cell)).filter(|&cost| cost > 0.0)?;
        let steps = StepCosts::from(terrain, self.agent, cell);
        let by = |way: Direction| self.blocks.cost(cell.moved(way, 1)) + steps.cost(way);
        let is_tight = |&way: &Direction| {
            steps.legal & way.bit() != 0
                && by(way) <= own * (1.0 + TRACING_SLACK)
                && self.blocks.cost(cell.moved(way, 1)) < own
        };
        ahead.filter(is_tight).or_else(|| {
            let ways = Direction::each(steps.legal).map(|way| (by(way).to_bits(), way));
            ways.min_by_key(|(cost, _)| *cost).map(|(_, way)| way)
        })
    }

    /// What the search knows of a cell on the grid, as a search cell by cell would keep it.
    pub fn node(&self, terrain: &Terrain, cell: Cell) -> Option<Node> {
        let cost = Some(self.blocks.cost(cell)).filter(|&cost| cost < NEVER)?.to_bits();
        let parent = self.way_back(terrain, cell, None).map_or(cell, |way| cell.moved(way, 1));
        let state = if self.blocks.is_open(cell) { State::Open } else { State::Provisional };
        Some(Node { cost, parent: parent.pack(), stamp: 0, arrival: Direction::EAST, state })
    }

    /// Every cell to which a path is known, row after row.
    pub fn visited(&self) -> impl Iterator<Item = Cell> {
        self.blocks.visited()
    }
}
