//! The one best-first loop behind every grid query. Its successors are single steps or jumps.

mod goals;
mod jumps;
mod metric;
mod nodes;
mod open;
mod scratch;
mod steps;

pub(crate) use metric::{length_of, with_rounding};
pub(crate) use nodes::{Node, Nodes, State};
pub(crate) use scratch::Scratch;
pub(crate) use steps::free_neighbours;

use super::cell::{Cell, Direction};
use super::terrain::{Clearance, OneCell, Square, Terrain};
use super::{Agent, Algorithm, Moves, Path};
use crate::Error;
use goals::Goals;
use jumps::Jumps;
use metric::{Metric, Uniform, Weighted};
use open::OpenList;
use steps::Steps;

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
pub(crate) struct Frontier {
    pub nodes: Nodes,
    open: OpenList,
    goals: Goals,
    settings: Settings,
    max_cost: u64,
}

impl Frontier {
    /// Forgets the last search and begins another. The agent must fit at all the cells.
    pub fn begin(&mut self, terrain: &Terrain, starts: &[Cell], goals: &[Cell], with: Settings) {
        self.nodes.clear();
        self.open.clear();
        self.goals.reset(goals, with.agent.moves, with.algorithm);
        self.settings = with;
        self.max_cost = metric::cost_within(with.max_length, terrain);
        for &start in starts {
            let (parent, stamp) = (start.pack(), self.nodes.stamp());
            *self.nodes.entry(start) =
                Node { cost: 0, parent, stamp, arrival: Direction::EAST, state: State::Open };
            let (key, bucket) = self.rank(terrain, start);
            self.open.push(bucket, key, start.pack());
        }
    }

    /// The heuristic at a cell, as a cost, and the open list's bucket for that cost.
    fn rank(&self, terrain: &Terrain, cell: Cell) -> (u64, u64) {
        fn under(metric: impl Metric, distance: u64) -> (u64, u64) {
            let key = metric.with_estimate(0, distance);
            (key, metric.bucket(key))
        }
        let distance = self.goals.estimate(cell);
        match terrain.costs.is_uniform() {
            true => under(Uniform, distance),
            false => under(Weighted::new(terrain), distance),
        }
    }

    pub fn heuristic(&self, terrain: &Terrain, cell: Cell) -> f64 {
        length_of(self.rank(terrain, cell).0, terrain)
    }

    /// Expands cells until something happens, taking one from `steps` for each.
    pub fn advance(&mut self, terrain: &Terrain, steps: &mut usize) -> Event {
        match self.settings.agent.size {
            1 => self.advance_with(OneCell(terrain), steps),
            size => self.advance_with(Square::new(terrain, size), steps),
        }
    }

    fn advance_with(&mut self, clearance: impl Clearance, steps: &mut usize) -> Event {
        let (terrain, moves) = (clearance.terrain(), self.settings.agent.moves);
        if !terrain.costs.is_uniform() {
            return self.run(Steps { clearance, moves }, Weighted::new(terrain), steps);
        }
        if self.settings.algorithm != Algorithm::Fastest {
            return self.run(Steps { clearance, moves }, Uniform, steps);
        }
        match moves {
            Moves::Four => self.run(Jumps::<_, 0>::new(clearance), Uniform, steps),
            Moves::Eight => self.run(Jumps::<_, 1>::new(clearance), Uniform, steps),
            Moves::EightCut => self.run(Jumps::<_, 2>::new(clearance), Uniform, steps),
            Moves::EightSqueeze => self.run(Jumps::<_, 3>::new(clearance), Uniform, steps),
        }
    }

    #[inline(never)]
    fn run<M: Metric>(
        &mut self,
        mut next: impl Successors<M>,
        metric: M,
        steps: &mut usize,
    ) -> Event {
        let Self { nodes, open, goals, max_cost, .. } = self;
        while *steps > 0 {
            let Some((key, packed)) = open.pop().filter(|(key, _)| key <= max_cost) else {
                return Event::Exhausted;
            };
            let cell = Cell::unpack(packed);
            let node = nodes.entry(cell);
            // A cell that was offered a better path has more than one entry.
            if node.state == State::Closed {
                continue;
            }
            *steps -= 1;
            if goals.contains(cell) && node.state == State::Open {
                node.state = State::Reached;
                open.push_tie(key, packed);
                return Event::Reached(cell);
            }
            node.state = State::Closed;
            let (cost, arrival) = (node.cost, (node.parent != packed).then_some(node.arrival));
            let tie = match M::ROUNDING {
                0 => key,
                slack => key.max(metric.with_estimate(cost, goals.estimate(cell)) + slack),
            };
            let mut from = Expansion { cell, cost, arrival, key, tie, metric, nodes, open, goals };
            next.offer_all(&mut from);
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
    /// Calls [`Expansion::offer`] for each cell to which a shortest path may go next.
    fn offer_all(&mut self, from: &mut Expansion<'_, M>);
}

/// The cell being expanded, and the search to which its successors are offered.
struct Expansion<'a, M> {
    cell: Cell,
    cost: u64,
    /// `None` at a start.
    arrival: Option<Direction>,
    /// Its key in the open list: cost plus heuristic.
    key: u64,
    /// The highest key that counts as equal to that.
    tie: u64,
    metric: M,
    nodes: &'a mut Nodes,
    open: &'a mut OpenList,
    goals: &'a Goals,
}

impl<M: Metric> Expansion<'_, M> {
    #[inline(always)]
    fn offer(&mut self, to: Cell, arrival: Direction, cost: u64) {
        let stamp = self.nodes.stamp();
        let node = self.nodes.entry(to);
        // Only rounding can make a path to a closed cell look better.
        let is_settled = M::ROUNDING > 0 && node.state != State::Open;
        if (node.stamp == stamp) & ((node.cost <= cost) | is_settled) {
            return;
        }
        *node = Node { cost, parent: self.cell.pack(), stamp, arrival, state: State::Open };
        let key = self.metric.with_estimate(cost, self.goals.estimate(to));
        if key <= self.tie {
            self.open.push_tie(self.key, to.pack());
        } else {
            self.open.push(self.metric.bucket(key), key, to.pack());
        }
    }
}
