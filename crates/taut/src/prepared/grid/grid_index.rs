//! A grid's graph with its index, and the ways through it.

use super::subgoal_graph::{SubgoalGraph, legs};
use crate::Error;
use crate::grid::{Agent, Cell, Grid, Moves, Path};
use crate::pool::{PoolSlot, Pooled};
use crate::prefetch::prefetch;
use crate::prepared::index::{
    ENTRIES_PER_LINE, Edge, Graph, HubLabels, HubPath, Label, Seed, best_hub_path,
};
use crate::prepared::memory::{BudgetVec, MemoryBudget};
use crate::prepared::work::{Task, Work};

/// The fraction of the work that is done once the graph is built.
const GRAPH_DONE: f64 = 0.05;
/// Room for the nodes that two cells usually reach directly.
const USUAL_SEEDS: usize = 40;
/// How much of a seed's label is fetched ahead. The processor follows on by itself.
const LINES_PREFETCHED: usize = 4;

/// A grid's subgoal graph, with hub labels.
#[derive(Debug)]
pub(super) struct GridIndex {
    pub subgoals: SubgoalGraph,
    pub index: HubLabels,
    pub memory: MemoryBudget,
}

/// Finding a node's edges.
impl Task for SubgoalGraph {
    type Scratch = ();
    type Output = BudgetVec<Edge>;

    fn scratch(&self, _: &MemoryBudget) {}

    async fn run(
        &self,
        node: usize,
        _: &mut (),
        work: &mut Work,
    ) -> Result<BudgetVec<Edge>, Error> {
        let (mut edges, mut outcome) = (work.memory.empty(), Ok(()));
        self.for_each_neighbour(self.nodes[node], |to, length| {
            outcome = outcome.clone().and_then(|()| edges.push(Edge { to, length }));
        });
        work.spend(64 + 8 * edges.len()).await;
        outcome.map(|()| edges)
    }
}

impl GridIndex {
    pub async fn new(mut work: Work, grid: Grid, agent: Agent) -> Result<Self, Error> {
        work.memory.claim(grid.terrain.memory_usage())?;
        let subgoals = SubgoalGraph::new(&mut work, grid, agent).await?;
        work.begin_stage(GRAPH_DONE);
        let mut graph = Graph::new(&work.memory);
        work.each(&subgoals, subgoals.nodes.len(), |_, edges| {
            graph.push(edges.iter().copied()).map(|()| edges.len())
        })
        .await?;
        work.begin_stage(1.0);
        let index = HubLabels::build(&mut work, &graph).await?;
        work.report(1.0);
        Ok(Self { subgoals, index, memory: work.memory })
    }

    fn add_seeds<'a>(&'a self, cell: Cell, seeds: &mut Vec<Seed<'a>>) {
        let mut add = |node, cost| {
            let entries = self.index.label(node);
            entries
                .iter()
                .step_by(ENTRIES_PER_LINE)
                .take(LINES_PREFETCHED)
                .for_each(|entry| prefetch(entry));
            seeds.push(Seed { cost, entries });
        };
        match self.subgoals.node_at(cell) {
            Some(node) => add(node, 0.0),
            None => self.subgoals.for_each_neighbour(cell, add),
        }
    }

    /// `None` where the agent does not fit.
    pub fn label(&self, cell: Cell) -> Option<Label> {
        self.subgoals.fits(cell).then(|| {
            let mut seeds = Vec::new();
            self.add_seeds(cell, &mut seeds);
            Label::new(&self.index, &seeds)
        })
    }

    /// The distance between two cells of the grid, and the hub path if the way passes any nodes.
    pub fn route(&self, from: Cell, to: Cell) -> Result<(f64, Option<HubPath>), Error> {
        if !self.subgoals.fits(from) {
            return Err(Error::StartBlocked);
        }
        if !self.subgoals.fits(to) {
            return Err(Error::GoalBlocked);
        }
        let direct = self.subgoals.direct_distance(from, to);
        if let Some(length) = direct.filter(|_| !self.subgoals.grid.has_costs()) {
            return Ok((length, None));
        }
        let mut seeds = Vec::with_capacity(USUAL_SEEDS);
        self.add_seeds(from, &mut seeds);
        let starts = seeds.len();
        self.add_seeds(to, &mut seeds);
        match best_hub_path(&self.index, &seeds[..starts], &seeds[starts..]) {
            Some(hub_path) if direct.is_none_or(|length| hub_path.length < length) => {
                Ok((hub_path.length, Some(hub_path)))
            }
            _ => Ok((direct.ok_or(Error::Unreachable)?, None)),
        }
    }

    pub fn path(&self, from: Cell, to: Cell) -> Result<Path, Error> {
        thread_local!(static NODES: PoolSlot<Vec<u32>> = const { PoolSlot::new(None) });
        let (length, hub_path) = self.route(from, to)?;
        let mut nodes = Pooled::from(&NODES);
        nodes.clear();
        if let Some(hub_path) = hub_path {
            self.index.unpack(&hub_path, &mut nodes);
        }
        let stops = nodes.iter().map(|&node| self.subgoals.nodes[node as usize]).chain([to]);
        let points = turning_points(self.subgoals.agent.moves, from, stops, nodes.len() + 1);
        Ok(Path::new(points, length, self.subgoals.agent))
    }
}

/// The corners of a walk through `count` stops, to each of which the steps may come in any order.
fn turning_points(
    moves: Moves,
    from: Cell,
    stops: impl Iterator<Item = Cell>,
    count: usize,
) -> Vec<Cell> {
    let mut points = Vec::with_capacity(2 * count + 1);
    let (mut at, mut heading) = (from, None);
    for stop in stops {
        let [lead, rest] = legs(moves, at, stop);
        let goes_on = heading == Some(rest.0);
        for (direction, steps) in if goes_on { [rest, lead] } else { [lead, rest] } {
            if steps > 0 && heading.replace(direction) != Some(direction) {
                points.push(at);
            }
            at = at.moved(direction, steps);
        }
    }
    points.push(at);
    points
}
