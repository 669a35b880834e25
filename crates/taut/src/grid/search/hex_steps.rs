//! Successors on hexagons: the six neighbours, with no pruning.

use super::expansion::{Expansion, Successors};
use super::metric::Metric;
use crate::grid::cell::Direction;
use crate::grid::hex;
use crate::grid::terrain::Terrain;

pub(super) struct HexSteps<'a>(pub &'a Terrain);

impl<M: Metric> Successors<M> for HexSteps<'_> {
    #[inline(always)]
    fn relax_all(&mut self, from: &mut Expansion<'_, M>) {
        let (cell, costs) = (from.cell, from.metric.after_each_step(from.cost, from.cell));
        for way in Direction::each(hex::directions(cell.y)) {
            let to = cell.moved(way, 1);
            if self.0.is_free(to) {
                from.relax(to, way, costs[way.index()]);
            }
        }
    }
}
