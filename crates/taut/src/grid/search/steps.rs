//! Successors a step at a time, as A* and Dijkstra's algorithm have them.

use super::metric::Metric;
use super::{Expansion, Successors};
use crate::grid::Moves;
use crate::grid::cell::Direction;
use crate::grid::terrain::Clearance;

/// The set of directions in which a neighbour is free, from [`Clearance::surroundings`].
#[inline(always)]
pub(crate) const fn free_neighbours(surroundings: usize) -> u8 {
    const SETS: &[u8; 512] = &{
        let mut sets = [0; 512];
        let mut index = 0;
        while index < 512 * 8 {
            let (surroundings, direction) = (index / 8, Direction::new((index % 8) as u8));
            let (dx, dy) = direction.offset();
            if surroundings >> (4 + dx + 3 * dy) & 1 == 1 {
                sets[surroundings] |= direction.bit();
            }
            index += 1;
        }
        sets
    };
    SETS[surroundings]
}

pub(super) struct Steps<C> {
    pub clearance: C,
    pub moves: Moves,
}

impl<C: Clearance, M: Metric> Successors<M> for Steps<C> {
    #[inline(always)]
    fn offer_all(&mut self, from: &mut Expansion<'_, M>) {
        let legal = self.moves.legal(free_neighbours(self.clearance.surroundings(from.cell)));
        // The previous cell has offered these a shorter way, whatever the costs.
        let behind = from.arrival.map_or(0, |way| 0b0011_1000_u8.rotate_left(way.index() as u32));
        for direction in Direction::each(legal & !behind) {
            let to = from.cell.moved(direction, 1);
            let cost = from.metric.after_step(from.cost, from.cell, to, direction.is_diagonal());
            from.offer(to, direction, cost);
        }
    }
}
