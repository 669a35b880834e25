//! The one best-first loop behind every grid query. Its successors are single steps or jumps.
//!
//! It is A* (Hart, Nilsson and Raphael, 1968), going depth first among ties. With costs it may take
//! a bucket of nodes unsorted and correct them later, as Δ-stepping does (Meyer and Sanders, 2003).

use super::blocks::BlockSearch;
use super::expansion::{Expansion, Successors};
use super::goal_set::GoalSet;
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
    /// Whether some start has a cost of its own, which whole numbers of steps cannot hold.
    pub has_start_costs: bool,
    /// Whether the agent walks towards the starts, which matters only with one-way cells.
    pub is_backwards: bool,
}

impl Settings {
    pub fn unlimited(agent: Agent, algorithm: Algorithm) -> Self {
        Self {
            agent,
            algorithm,
            max_length: f64::INFINITY,
            has_start_costs: false,
            is_backwards: false,
        }
    }

    /// Whether costs are those of [`Uniform`], and not bits of an `f64`.
    fn is_uniform(&self, terrain: &Terrain) -> bool {
        metric::is_uniform(terrain, self.agent) && !self.has_start_costs
    }

    /// The length that a node's cost stands for.
    pub fn length_of(&self, cost: u64, terrain: &Terrain) -> f64 {
        if self.has_start_costs {
            f64::from_bits(cost)
        } else {
            length_of(cost, terrain, self.agent)
        }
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
    /// If that search is in use, `nodes` holds only the goals that it has reached.
    blocks: Option<Box<BlockSearch>>,
    uses_blocks: bool,
}

impl Reusable for AStar {
    /// Enough for a search over all of a map of 1,000 × 1,000 cells.
    const MOST_BYTES_KEPT: usize = 20 << 20;

    fn retire(&mut self) -> usize {
        let lists = self.open.memory_usage() + self.goals.memory_usage();
        let blocks = self.blocks.as_ref().map_or(0, |blocks| blocks.memory_usage());
        self.nodes.memory_usage() + blocks + lists + capacity_bytes(&self.contexts)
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
        self.max_cost = metric::cost_within(with.max_length, with.is_uniform(terrain));
        self.uses_blocks = with.algorithm == Algorithm::Fastest
            && !goals.is_empty()
            && terrain.one_way.is_empty()
            && BlockSearch::suits(terrain, with.agent);
        if self.uses_blocks {
            let blocks = self.blocks.get_or_insert_default();
            return blocks.begin(terrain, [starts, goals], with.agent, with.max_length);
        }
        starts.iter().for_each(|&start| self.add_start(terrain, start, 0.0));
    }

    /// Adds a start to a search for no goal that has only begun, unless it has it at no more cost. A
    /// cost above 0 needs [`Settings::has_start_costs`].
    pub fn add_start(&mut self, terrain: &Terrain, start: Cell, cost: f64) {
        if self.nodes.get(start).is_none_or(|node| cost.to_bits() < node.cost) {
            let index = self.plant(start, cost, State::Open);
            let (key, bucket) = self.rank(terrain, start, cost.to_bits());
            self.open.push(bucket, key, index);
        }
    }

    /// Gives a cell a node that is its own parent, and returns its index.
    fn plant(&mut self, cell: Cell, cost: f64, state: State) -> u32 {
        let (index, stamp) = (self.nodes.index_of(cell), self.nodes.stamp());
        let (cost, parent, arrival) = (cost.to_bits(), cell.pack(), Direction::EAST);
        self.nodes.all[index as usize] = Node { cost, parent, stamp, arrival, state };
        index
    }

    /// A cost plus the heuristic at a cell, and the open list's bucket for that sum.
    #[inline]
    fn rank(&self, terrain: &Terrain, cell: Cell, cost: u64) -> (u64, u64) {
        fn under(metric: impl Metric, cost: u64, distance: u64) -> (u64, u64) {
            let key = metric.with_estimate(cost, distance);
            (key, metric.bucket(key))
        }
        let distance = self.goals.estimate(cell, self.agent().moves == Moves::Hex);
        match self.settings.algorithm {
            _ if self.settings.is_uniform(terrain) => under(Uniform, cost, distance),
            Algorithm::Fastest => under(Weighted::<true>::new(terrain), cost, distance),
            _ => under(Weighted::<false>::new(terrain), cost, distance),
        }
    }

    fn block_search(&self) -> Option<&BlockSearch> {
        self.blocks.as_deref().filter(|_| self.uses_blocks)
    }

    /// What the search knows of a cell on the grid, if it has come to it.
    pub fn node(&self, terrain: &Terrain, cell: Cell) -> Option<Node> {
        match self.block_search() {
            Some(blocks) => blocks.node(terrain, cell),
            None => self.nodes.get(cell).copied(),
        }
    }

    /// Every cell that the search has come to, row after row.
    pub fn visited(&self) -> Vec<Cell> {
        match self.block_search() {
            Some(blocks) => blocks.visited().collect(),
            None => self.nodes.visited().map(|(cell, _)| cell).collect(),
        }
    }

    pub fn agent(&self) -> Agent {
        self.settings.agent
    }

    /// The heuristic at a cell, as a length.
    pub fn heuristic(&self, terrain: &Terrain, cell: Cell) -> f64 {
        self.settings.length_of(self.rank(terrain, cell, 0).0, terrain)
    }

    /// The same if every cell cost 1.
    #[inline]
    pub fn open_length(&self, cell: Cell) -> f64 {
        let distance = self.goals.estimate(cell, self.agent().moves == Moves::Hex);
        distance as i64 as f64 * (1.0 / metric::STRAIGHT as f64)
    }

    /// Expands cells until something happens, taking one from `steps` for each.
    pub fn advance(&mut self, terrain: &Terrain, steps: &mut usize) -> Event {
        let Settings { agent, algorithm, .. } = self.settings;
        if let Some(blocks) = self.blocks.as_mut().filter(|_| self.uses_blocks) {
            let Some((goal, cost)) = blocks.advance(terrain, steps) else {
                return if *steps == 0 { Event::OutOfSteps } else { Event::Exhausted };
            };
            self.plant(goal, cost, State::Reached);
            return Event::Reached(goal);
        }
        let (is_uniform, is_fastest) =
            (self.settings.is_uniform(terrain), algorithm == Algorithm::Fastest);
        if is_uniform && is_fastest && terrain.one_way.is_empty() {
            return match agent.size {
                1 => self.jump(terrain.one_cell(), steps),
                size => self.jump(terrain.square(size), steps),
            };
        }
        let mut contexts = std::mem::take(&mut self.contexts);
        let next = Steps::new(terrain, agent, self.settings.is_backwards, &mut contexts);
        let on_hexagons = agent.moves == Moves::Hex;
        let event = match (is_uniform, is_fastest) {
            (_, true) if on_hexagons => {
                self.run(next, Hexagonal::<true>::new(terrain, agent), steps)
            }
            _ if on_hexagons => self.run(next, Hexagonal::<false>::new(terrain, agent), steps),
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
        let agent = self.agent();
        let cost = distance(&self.nodes, terrain, agent, goal)?;
        let points = match self.block_search() {
            Some(blocks) => blocks.trace(terrain, goal),
            None => self.nodes.trace(goal, agent.moves != Moves::Four),
        };
        Ok(Path::new(points, cost, agent).reversed())
    }
}

/// The length of the best path known to a cell.
pub(crate) fn distance(
    nodes: &Nodes,
    terrain: &Terrain,
    agent: Agent,
    cell: Cell,
) -> Result<f64, Error> {
    finite(length_of(nodes.get(cell).ok_or(Error::Unreachable)?.cost, terrain, agent), cell)
}

/// The length of a path to a cell, unless its sum has overflowed.
pub(crate) fn finite(length: f64, cell: Cell) -> Result<f64, Error> {
    match length {
        f64::INFINITY => Err(Error::invalid(format!(
            "the costs on the way to {cell} add up to more than {:e}: scale them down",
            f64::MAX
        ))),
        length => Ok(length),
    }
}
