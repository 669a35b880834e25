use std::f64::consts::SQRT_2;

use super::{Agent, Cell, Moves};

/// The share by which two sums of the same steps may differ.
const ROUNDING: f64 = 1e-12;

/// A walk over a grid's cells.
#[derive(Clone, Debug, PartialEq)]
pub struct Path {
    pub(crate) points: Vec<Cell>,
    pub(crate) cost: f64,
    pub(crate) agent: Agent,
    pub(crate) goal_index: usize,
    pub(crate) start_moved: bool,
    pub(crate) goal_moved: bool,
}

impl Path {
    /// A path through `points`, of which each lies straight or diagonally on from the last.
    pub(crate) fn new(points: Vec<Cell>, cost: f64, agent: Agent) -> Self {
        let path =
            Self { points, cost, agent, goal_index: 0, start_moved: false, goal_moved: false };
        match agent.moves {
            Moves::Hex => Self { points: path.cells().collect(), ..path },
            _ => path,
        }
    }

    /// The distance walked: 1 for each straight step, and √2 for each diagonal one. On hexagons a
    /// step is 1, or between rows the agent's [`row_step`](Agent::row_step).
    pub fn length(&self) -> f64 {
        let (mut straight, mut diagonal, mut rows) = (0u64, 0u64, 0u64);
        for leg in self.points.windows(2) {
            let (across, down) = (leg[0].x.abs_diff(leg[1].x), leg[0].y.abs_diff(leg[1].y));
            straight += u64::from(across.abs_diff(down));
            diagonal += u64::from(across.min(down));
            rows += u64::from(down);
        }
        let length = match self.agent.moves {
            Moves::Hex => {
                (straight + diagonal - rows) as f64 + rows as f64 * self.agent.row_step_length()
            }
            _ => straight as f64 + diagonal as f64 * SQRT_2,
        };
        // Without terrain the two are one number, in whatever order the search added it up.
        if (length - self.cost).abs() <= ROUNDING * length { self.cost } else { length }
    }

    /// What the search minimises: the sum of its steps, each weighted by the terrain's costs.
    pub fn cost(&self) -> f64 {
        self.cost
    }

    /// The start, each cell where the path turns, and the end. One cell if it goes nowhere.
    ///
    /// With [`Moves::Hex`] it is every cell, since a straight line of hexagons zigzags in columns.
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

    /// The same walk from its end to its start, which is just as short. One-way cells may bar it.
    #[must_use]
    pub fn reversed(mut self) -> Self {
        self.points.reverse();
        Self { start_moved: self.goal_moved, goal_moved: self.start_moved, ..self }
    }
}
