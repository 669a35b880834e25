use super::{Agent, Cell};

/// A walk over a grid's cells.
#[derive(Clone, Debug, PartialEq)]
pub struct Path {
    pub(crate) points: Vec<Cell>,
    pub(crate) length: f64,
    pub(crate) agent: Agent,
    pub(crate) goal_index: usize,
    pub(crate) start_moved: bool,
    pub(crate) goal_moved: bool,
}

impl Path {
    /// A path through `points`, of which each lies straight or diagonally on from the last.
    pub(crate) fn new(points: Vec<Cell>, length: f64, agent: Agent) -> Self {
        Self { points, length, agent, goal_index: 0, start_moved: false, goal_moved: false }
    }

    /// The sum of its steps, each weighted by the terrain's costs.
    pub fn length(&self) -> f64 {
        self.length
    }

    /// The start, each cell where the path turns, and the end. One cell if it goes nowhere.
    pub fn points(&self) -> &[Cell] {
        &self.points
    }

    /// Every cell, from the start to the end.
    pub fn cells(&self) -> impl Iterator<Item = Cell> + Clone + '_ {
        let legs = self.points.windows(2).flat_map(|leg| {
            let next = |cell: &Cell| (*cell != leg[1]).then(|| cell.towards(leg[1]));
            std::iter::successors(Some(leg[0]), next).skip(1)
        });
        std::iter::once(self.start()).chain(legs)
    }

    /// The first cell.
    pub fn start(&self) -> Cell {
        self.points[0]
    }

    /// The last cell.
    pub fn end(&self) -> Cell {
        self.points[self.points.len() - 1]
    }

    /// The agent for which it was found.
    pub fn agent(&self) -> Agent {
        self.agent
    }

    /// Which of the query's goals it leads to, or towards.
    pub fn goal_index(&self) -> usize {
        self.goal_index
    }

    /// Whether [`Query::nearest`](super::Query::nearest) moved a blocked start.
    pub fn start_moved(&self) -> bool {
        self.start_moved
    }

    /// Whether [`Query::nearest`](super::Query::nearest) ended the path short of its goal.
    pub fn goal_moved(&self) -> bool {
        self.goal_moved
    }

    /// The same walk from its end to its start, which is just as short.
    #[must_use]
    pub fn reversed(mut self) -> Self {
        self.points.reverse();
        Self { start_moved: self.goal_moved, goal_moved: self.start_moved, ..self }
    }
}
