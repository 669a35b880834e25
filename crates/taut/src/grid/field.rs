use std::fmt;
use std::sync::Arc;

use super::query::checked_limit;
use super::query_state::no_path;
use super::routes::STEPS_BETWEEN_STOP_TESTS;
use super::search::{self, AStar, Event, Node, Nodes, Settings, length_of};
use super::terrain::Terrain;
use super::{Agent, Algorithm, Cell, Grid, Path};
use crate::Error;

/// The distance and the way from every cell to one goal, for any number of agents to share.
///
/// It holds no borrow, and describes the grid as it was when the field was made.
///
/// ```
/// use taut::grid::{Cell, Grid, Moves};
///
/// let grid = Grid::from_text("...\n##.\n...")?;
/// let field = grid.field([0, 2], Moves::Four)?;
/// assert_eq!(field.distance([0, 0])?, 6.0);
/// assert_eq!(field.next_cell([0, 0])?, Cell::new(1, 0));
/// # Ok::<(), taut::Error>(())
/// ```
#[derive(Clone)]
pub struct Field {
    terrain: Arc<Terrain>,
    nodes: Nodes,
    goal: Cell,
    settings: Settings,
}

impl Grid {
    /// Searches once from a goal to every cell that can reach it.
    pub fn field(&self, goal: impl Into<Cell>, agent: impl Into<Agent>) -> Result<Field, Error> {
        self.field_within(goal, f64::INFINITY, agent)
    }

    /// A field of just the cells within a budget, at a cost that does not depend on the map's size.
    ///
    /// Steps cost the same both ways, so these are also the cells to which a unit at `goal` can
    /// move in a turn. [`Field::cells`] lists them, and [`Path::reversed`] leads to one.
    pub fn field_within(
        &self,
        goal: impl Into<Cell>,
        budget: f64,
        agent: impl Into<Agent>,
    ) -> Result<Field, Error> {
        self.field_until(goal, budget, agent, || false)
    }

    /// As [`field_within`](Self::field_within). `stop` is asked many times a millisecond, and ends
    /// the call with [`Error::Cancelled`] by returning true.
    pub fn field_until(
        &self,
        goal: impl Into<Cell>,
        budget: f64,
        agent: impl Into<Agent>,
        mut stop: impl FnMut() -> bool,
    ) -> Result<Field, Error> {
        let (terrain, agent) = (Arc::clone(&self.terrain), agent.into().checked()?);
        let goal = terrain.checked(goal.into(), "the goal")?;
        let max_length = checked_limit(budget)?;
        if !terrain.fits(goal, agent.size) {
            return Err(Error::GoalBlocked);
        }
        // Without costs the fastest search would jump over most cells.
        let algorithm = if self.has_costs() { Algorithm::Fastest } else { Algorithm::Dijkstra };
        let settings = Settings { agent, algorithm, max_length };
        let mut astar = AStar::pooled();
        // The field keeps its nodes, so it gets new ones that are no larger than it needs.
        let spare = std::mem::take(&mut astar.nodes);
        astar.begin(&terrain, &[goal], &[], settings);
        let is_complete = loop {
            match astar.advance(&terrain, &mut { STEPS_BETWEEN_STOP_TESTS }) {
                Event::Exhausted => break true,
                _ if stop() => break false,
                _ => {}
            }
        };
        let mut nodes = std::mem::replace(&mut astar.nodes, spare);
        if !is_complete {
            return Err(Error::Cancelled);
        }
        nodes.shrink_to_fit();
        Ok(Field { terrain, nodes, goal, settings })
    }
}

impl Field {
    /// The cell to which every path leads.
    pub fn goal(&self) -> Cell {
        self.goal
    }

    /// The agent for which it was made.
    pub fn agent(&self) -> Agent {
        self.settings.agent
    }

    /// The least cost of a path from a cell to the goal, or why there is none. Outside a
    /// budget that is [`Error::TooLong`].
    pub fn distance(&self, from: impl Into<Cell>) -> Result<f64, Error> {
        let from = from.into();
        self.node(from)?;
        search::distance(&self.nodes, &self.terrain, self.settings.agent, from)
    }

    /// The neighbour to step to from a cell. At the goal it is the goal.
    pub fn next_cell(&self, from: impl Into<Cell>) -> Result<Cell, Error> {
        Ok(Cell::unpack(self.node(from.into())?.parent))
    }

    /// The shortest path from a cell to the goal.
    pub fn path(&self, from: impl Into<Cell>) -> Result<Path, Error> {
        let from = from.into();
        self.node(from)?;
        search::path_from(&self.nodes, &self.terrain, self.settings.agent, from)
    }

    /// Every cell that has a path to the goal, with its distance, row after row.
    pub fn cells(&self) -> impl Iterator<Item = (Cell, f64)> + '_ {
        let settled = self.nodes.visited().filter(|(_, node)| node.is_expanded());
        settled.map(|(cell, node)| (cell, length_of(node.cost, &self.terrain, self.settings.agent)))
    }

    fn node(&self, from: Cell) -> Result<&Node, Error> {
        match self.nodes.get(self.terrain.checked(from, "the start")?) {
            Some(node) if node.is_expanded() => Ok(node),
            _ if !self.terrain.fits(from, self.settings.agent.size) => Err(Error::StartBlocked),
            _ => Err(no_path(self.settings.max_length)),
        }
    }
}

impl fmt::Debug for Field {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Field")
            .field("goal", &self.goal)
            .field("agent", &self.settings.agent)
            .field("budget", &self.settings.max_length)
            .finish_non_exhaustive()
    }
}
