//! The one best-first loop behind every grid query. Its successors are single steps or jumps.
//!
//! It is A* (Hart, Nilsson and Raphael, 1968), going depth first among ties. With costs it may take
//! a bucket of nodes unsorted and correct them later, as Δ-stepping does (Meyer and Sanders, 2003).

use super::expansion::{Expansion, Successors};
use super::goal_set::GoalSet;
use super::hex_steps::HexSteps;
use super::jumps::Jumps;
use super::metric::{self, Hexagonal, Metric, Uniform, Weighted, length_of};
use super::node::{Node, State};
use super::nodes::Nodes;
use super::open_list::OpenList;
use super::steps::{PageContext, Steps};
use crate::Error;
use crate::counters::{Counter, Tally};
use crate::geometry::quad::vectorized;
use crate::grid::cell::{Cell, Direction};
use crate::grid::occupancy::Clearance;
use crate::grid::terrain::Terrain;
use crate::grid::{Agent, Algorithm, Moves, Path};
use crate::pool::{PoolSlot, Pooled, Reusable, capacity_bytes};

/// What stays the same throughout a search.
#[derive(Clone, Copy, Default)]
pub(crate) struct Settings {
    pub agent: Agent,
    pub algorithm: Algorithm,
    pub max_length: f64,
}

impl Settings {
    pub fn unlimited(agent: Agent, algorithm: Algorithm) -> Self {
        Self { agent, algorithm, max_length: f64::INFINITY }
    }
}

/// Why a search handed control back.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Event {
    OutOfSteps,
    /// The shortest path to this goal is known. The search can go on to the next.
    Reached(Cell),
    /// No other goal can be reached within the limit.
    Exhausted,
}

/// A search in progress. Each call must pass the terrain with which it began.
#[derive(Clone, Default)]
pub(crate) struct AStar {
    pub nodes: Nodes,
    open: OpenList,
    contexts: Vec<Option<PageContext>>,
    goals: GoalSet,
    settings: Settings,
    max_cost: u64,
}

impl Reusable for AStar {
    /// Enough for a search over all of a map of 1,000 × 1,000 cells.
    const MOST_BYTES_KEPT: usize = 20 << 20;

    fn retire(&mut self) -> usize {
        let lists = self.open.memory_usage() + self.goals.memory_usage();
        self.nodes.memory_usage() + lists + capacity_bytes(&self.contexts)
    }
}

impl AStar {
    /// A search with the memory of this thread's last one.
    pub fn pooled() -> Pooled<Self> {
        thread_local!(static SLOT: PoolSlot<AStar> = const { PoolSlot::new(None) });
        Pooled::from(&SLOT)
    }

    /// Forgets the last search and begins another. The agent must fit at all the cells.
    pub fn begin(&mut self, terrain: &Terrain, starts: &[Cell], goals: &[Cell], with: Settings) {
        debug_assert!(starts.iter().chain(goals).all(|&cell| terrain.fits(cell, with.agent.size)));
        self.nodes.clear();
        self.open.clear();
        self.contexts.clear();
        self.goals.reset(goals, with.agent, with.algorithm);
        self.settings = with;
        self.max_cost = metric::cost_within(with.max_length, terrain, with.agent);
        for &start in starts {
            let (parent, stamp) = (start.pack(), self.nodes.stamp());
            let index = self.nodes.index_of(start);
            self.nodes.all[index as usize] =
                Node { cost: 0, parent, stamp, arrival: Direction::EAST, state: State::Open };
            let (key, bucket) = self.rank(terrain, start);
            self.open.push(bucket, key, index);
        }
    }

    /// The heuristic at a cell, as a cost, and the open list's bucket for that cost.
    fn rank(&self, terrain: &Terrain, cell: Cell) -> (u64, u64) {
        fn under(metric: impl Metric, distance: u64) -> (u64, u64) {
            let key = metric.with_estimate(0, distance);
            (key, metric.bucket(key))
        }
        let distance = self.goals.estimate(cell);
        let Settings { agent, algorithm, .. } = self.settings;
        match algorithm {
            _ if agent.moves == Moves::Hex => under(Hexagonal::new(terrain, agent), distance),
            _ if terrain.costs.is_uniform() => under(Uniform, distance),
            Algorithm::Fastest => under(Weighted::<true>::new(terrain), distance),
            _ => under(Weighted::<false>::new(terrain), distance),
        }
    }

    pub fn agent(&self) -> Agent {
        self.settings.agent
    }

    /// The heuristic at a cell, as a length.
    pub fn heuristic(&self, terrain: &Terrain, cell: Cell) -> f64 {
        length_of(self.rank(terrain, cell).0, terrain, self.settings.agent)
    }

    /// Expands cells until something happens, taking one from `steps` for each.
    pub fn advance(&mut self, terrain: &Terrain, steps: &mut usize) -> Event {
        let Settings { agent, algorithm, .. } = self.settings;
        if agent.moves == Moves::Hex {
            return self.run(HexSteps(terrain), Hexagonal::new(terrain, agent), steps);
        }
        let (is_uniform, is_fastest) =
            (terrain.costs.is_uniform(), algorithm == Algorithm::Fastest);
        if is_uniform && is_fastest {
            return match agent.size {
                1 => self.jump(terrain.one_cell(), steps),
                size => self.jump(terrain.square(size), steps),
            };
        }
        let mut contexts = std::mem::take(&mut self.contexts);
        let next = Steps::new(terrain, agent, &mut contexts);
        let event = match (is_uniform, is_fastest) {
            (true, _) => self.run(next, Uniform, steps),
            (false, true) => self.run(next, Weighted::<true>::new(terrain), steps),
            (false, false) => self.run(next, Weighted::<false>::new(terrain), steps),
        };
        self.contexts = contexts;
        event
    }

    fn jump<'a>(&mut self, clearance: impl Clearance<'a>, steps: &mut usize) -> Event {
        match self.settings.agent.moves {
            Moves::Four => self.run(Jumps::<_, 0>::new(clearance), Uniform, steps),
            Moves::Eight => self.run(Jumps::<_, 1>::new(clearance), Uniform, steps),
            Moves::EightCut => self.run(Jumps::<_, 2>::new(clearance), Uniform, steps),
            _ => self.run(Jumps::<_, 3>::new(clearance), Uniform, steps),
        }
    }

    /// Later processors shift and count bits in fewer instructions.
    #[inline(never)]
    fn run<M: Metric>(&mut self, next: impl Successors<M>, metric: M, steps: &mut usize) -> Event {
        vectorized!(_simd => self.expand(next, metric, steps))
    }

    #[inline(always)]
    fn expand<M: Metric>(
        &mut self,
        mut next: impl Successors<M>,
        metric: M,
        steps: &mut usize,
    ) -> Event {
        let Self { nodes, open, goals, max_cost, .. } = self;
        let (stamp, mut expansions) = (nodes.stamp(), Tally::new(Counter::Expansions));
        while *steps > 0 {
            let first = match M::UNSORTED {
                true => open.pop_unsorted(|index| nodes.all[index as usize].is_expanded()),
                false => open.pop(),
            };
            let Some((key, index)) = first else { return Event::Exhausted };
            if let Some(soon) = open.due_soon().filter(|_| M::UNSORTED) {
                metric.prefetch(nodes.cell_at(soon));
                nodes.prefetch(soon);
            }
            let (cell, unsorted) = (nodes.cell_at(index), M::UNSORTED && open.is_unsorted());
            let node = &mut nodes.all[index as usize];
            // A cell whose path has improved has more than one entry.
            if node.is_expanded() {
                continue;
            }
            if key > *max_cost || (goals.contains(cell) && node.state == State::Open) {
                open.push_tie(key, index);
                // Either ends the search, so nothing lower may be left.
                if unsorted {
                    open.sort_rest();
                    continue;
                }
                if key > *max_cost {
                    return Event::Exhausted;
                }
                (node.state, *steps) = (State::Reached, *steps - 1);
                return Event::Reached(cell);
            }
            *steps -= 1;
            expansions.add(1);
            node.state = if unsorted { State::Provisional } else { State::Closed };
            let (cost, arrival) = (node.cost, (node.parent != cell.pack()).then_some(node.arrival));
            let tie = if unsorted { 0 } else { key + M::ROUNDING + 1 };
            next.relax_all(&mut Expansion {
                cell,
                index,
                cost,
                arrival,
                key,
                tie,
                stamp,
                metric,
                nodes,
                open,
                goals,
            });
        }
        Event::OutOfSteps
    }

    /// The path to a goal that was reached.
    pub fn path_to(&self, terrain: &Terrain, goal: Cell) -> Result<Path, Error> {
        Ok(path_from(&self.nodes, terrain, self.settings.agent, goal)?.reversed())
    }
}

/// The length of the best path known to a cell.
pub(crate) fn distance(
    nodes: &Nodes,
    terrain: &Terrain,
    agent: Agent,
    cell: Cell,
) -> Result<f64, Error> {
    match length_of(nodes.get(cell).ok_or(Error::Unreachable)?.cost, terrain, agent) {
        f64::INFINITY => Err(Error::invalid(format!(
            "the costs on the way to {cell} add up to more than {:e}: scale them down",
            f64::MAX
        ))),
        length => Ok(length),
    }
}

/// The best path known to a cell, walked backwards.
pub(crate) fn path_from(
    nodes: &Nodes,
    terrain: &Terrain,
    agent: Agent,
    cell: Cell,
) -> Result<Path, Error> {
    let length = distance(nodes, terrain, agent, cell)?;
    Ok(Path::new(nodes.trace(cell, agent.moves != Moves::Four), length, agent))
}
