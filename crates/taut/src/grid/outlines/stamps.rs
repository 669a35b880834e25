//! Tells which parts of a grid have changed since a world was traced from it.

use std::sync::atomic::{AtomicU64, Ordering};

use super::tile::SIDE;
use crate::grid::cell::{Cell, Rect};

/// A number for each tile that changes whenever its cells do. No two edits, of any grids, draw the
/// same one, so equal stamps mean equal cells even among clones that have gone their own ways.
#[derive(Clone)]
pub(super) struct Stamps {
    pub latest: u64,
    pub tiles: Vec<u64>,
    across: usize,
}

impl Stamps {
    pub fn new(width: usize, height: usize) -> Self {
        let [across, down] = [width, height].map(|side| side.div_ceil(SIDE as usize));
        let latest = new_stamp();
        Self { latest, tiles: vec![latest; across * down], across }
    }

    #[inline]
    pub fn renew(&mut self, Rect { min, max }: Rect) {
        self.latest = new_stamp();
        let [left, top, right, bottom] =
            [min.x, min.y, max.x, max.y].map(|at| (at / SIDE) as usize);
        for row in top..bottom + 1 {
            self.tiles[row * self.across..][left..right + 1].fill(self.latest);
        }
    }

    /// The index and the first cell of each tile whose stamp is not the one given.
    pub fn changed(&self, known: &[u64]) -> Vec<(usize, Cell)> {
        let rows = self.tiles.chunks(self.across).zip(known.chunks(self.across)).zip(0..);
        let mut changed = Vec::new();
        for ((now, then), row) in rows.filter(|((now, then), _)| now != then) {
            changed.extend((0..self.across).filter(|&at| now[at] != then[at]).map(|column| {
                (row * self.across + column, Cell::new(column as i32 * SIDE, row as i32 * SIDE))
            }));
        }
        changed
    }
}

/// Never 0, which stands for a tile that has not been traced.
fn new_stamp() -> u64 {
    static NEXT: AtomicU64 = AtomicU64::new(1);
    NEXT.fetch_add(1, Ordering::Relaxed)
}
