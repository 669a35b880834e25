//! The steps from one cell and their costs, for work that follows a search and needs few of them.

use crate::grid::cell::{Cell, Direction};
use crate::grid::occupancy::{Clearance, free_neighbours};
use crate::grid::terrain::{Costs, Terrain};
use crate::grid::{Agent, Moves, hex};

/// The steps between a cell and its neighbours, which cost the same both ways.
pub(crate) struct StepCosts<'a> {
    /// The set of directions in which the agent may step.
    pub legal: u8,
    around: &'a [f64; 2 * Costs::ROW + 3],
    agent: Agent,
}

impl<'a> StepCosts<'a> {
    /// The agent must fit at the cell.
    #[inline(always)]
    pub fn from(terrain: &'a Terrain, agent: Agent, cell: Cell) -> Self {
        let surroundings = match agent.size {
            1 => terrain.one_cell().surroundings(cell),
            size => terrain.square(size).surroundings(cell),
        };
        let legal = agent.moves.legal_in_row(cell.y, free_neighbours(surroundings));
        Self { legal, around: terrain.costs.around(cell), agent }
    }

    #[inline]
    pub fn cost(&self, way: Direction) -> f64 {
        let length = match self.agent.moves {
            Moves::Hex => hex::step_length(way, self.agent.row_step_length()),
            _ => way.length(),
        };
        (self.around[Costs::ROW + 1] * 0.5 + self.around[way.in_window(Costs::ROW)] * 0.5) * length
    }
}
