//! The one best-first loop behind every grid query. Its successors are single steps or jumps.

mod goal_set;
mod jumps;
mod metric;
mod node;
mod nodes;
mod onward;
mod open_list;
mod scratch;
mod steps;

pub(crate) use metric::{is_less, length_of, with_rounding};
pub(crate) use node::{Node, State};
pub(crate) use nodes::Nodes;
pub(crate) use scratch::Scratch;
pub(crate) use steps::free_neighbours;

use super::cell::{Cell, Direction};
use super::terrain::{Clearance, OneCell, Square, Terrain};
use super::{Agent, Algorithm, Moves, Path};
use crate::Error;
use crate::counters::{Counter, Tally};
use crate::geometry::quad::vectorized;
use goal_set::GoalSet;
use jumps::Jumps;
use metric::{Metric, Uniform, Weighted};
use open_list::OpenList;
use steps::{PageContext, Steps};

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

impl AStar {
    pub fn pooled() -> Scratch {
        Scratch::take()
    }

    /// Forgets the last search and begins another. The agent must fit at all the cells.
    pub fn begin(&mut self, terrain: &Terrain, starts: &[Cell], goals: &[Cell], with: Settings) {
        self.nodes.clear();
        self.open.clear();
        self.contexts.clear();
        self.goals.reset(goals, with.agent.moves, with.algorithm);
        self.settings = with;
        self.max_cost = metric::cost_within(with.max_length, terrain);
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
        match self.settings.algorithm {
            _ if terrain.costs.is_uniform() => under(Uniform, distance),
            Algorithm::Fastest => under(Weighted::<true>::new(terrain), distance),
            _ => under(Weighted::<false>::new(terrain), distance),
        }
    }

    fn memory_usage(&self) -> usize {
        self.nodes.memory_usage() + self.open.memory_usage() + size_of_val(&self.contexts[..])
    }

    pub fn heuristic(&self, terrain: &Terrain, cell: Cell) -> f64 {
        length_of(self.rank(terrain, cell).0, terrain)
    }

    /// Expands cells until something happens, taking one from `steps` for each.
    pub fn advance(&mut self, terrain: &Terrain, steps: &mut usize) -> Event {
        let Settings { agent, algorithm, .. } = self.settings;
        let (is_uniform, is_fastest) =
            (terrain.costs.is_uniform(), algorithm == Algorithm::Fastest);
        if is_uniform && is_fastest {
            return match agent.size {
                1 => self.jump(OneCell(terrain), steps),
                size => self.jump(Square::new(terrain, size), steps),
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
            Moves::EightSqueeze => self.run(Jumps::<_, 3>::new(clearance), Uniform, steps),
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
            // A cell that was offered a better path has more than one entry.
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
pub(crate) fn distance(nodes: &Nodes, terrain: &Terrain, cell: Cell) -> Result<f64, Error> {
    match length_of(nodes.get(cell).ok_or(Error::Unreachable)?.cost, terrain) {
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
    let length = distance(nodes, terrain, cell)?;
    Ok(Path::new(nodes.trace(cell, agent.moves != Moves::Four), length, agent))
}

trait Successors<M> {
    /// Calls [`Expansion::relax`] for each cell to which a shortest path may go next.
    fn relax_all(&mut self, from: &mut Expansion<'_, M>);
}

/// The cell being expanded, and the search to which its successors are offered.
struct Expansion<'a, M> {
    cell: Cell,
    index: u32,
    cost: u64,
    /// `None` at a start.
    arrival: Option<Direction>,
    /// Its key in the open list: cost plus heuristic.
    key: u64,
    /// Keys below this count as equal to that.
    tie: u64,
    stamp: u16,
    metric: M,
    nodes: &'a mut Nodes,
    open: &'a mut OpenList,
    goals: &'a GoalSet,
}

impl<M: Metric> Expansion<'_, M> {
    #[inline(always)]
    fn relax(&mut self, to: Cell, arrival: Direction, cost: u64) {
        let index = self.nodes.index_of(to);
        if self.nodes.all[index as usize].is_improved_by(cost + M::ROUNDING, self.stamp) {
            self.improve(index, to, arrival, cost);
        }
    }

    #[inline(always)]
    fn improve(&mut self, index: u32, to: Cell, arrival: Direction, cost: u64) {
        let node = &mut self.nodes.all[index as usize];
        // Only rounding can make a path to a settled cell look better.
        if M::ROUNDING > 0 && node.is_settled(self.stamp) {
            return;
        }
        let (parent, stamp) = (self.cell.pack(), self.stamp);
        *node = Node { cost, parent, stamp, arrival, state: State::Open };
        let key = self.metric.with_estimate(cost, self.goals.estimate(to));
        if key < self.tie {
            self.open.push_tie(key.max(self.key), index);
        } else {
            self.open.push(self.metric.bucket(key), key, index);
        }
    }
}
