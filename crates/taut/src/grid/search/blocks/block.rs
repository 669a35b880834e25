//! What a search knows about one block of cells, and where it keeps its blocks.

use super::line::{NEVER, SIDE};
use crate::grid::cell::{Cell, Direction};
use crate::grid::search::page_table::PageTable;
use crate::grid::terrain::{Costs, Terrain};
use crate::pool::capacity_bytes;

pub(super) const CELLS: usize = SIDE * SIDE;

/// The key of a block that is not in the open list.
pub(super) const NOT_OPEN: u64 = u64::MAX;

#[derive(Clone)]
#[repr(C, align(32))]
pub(super) struct Block {
    /// The cost of the best path known to each cell, row after row.
    pub costs: [f64; CELLS],
    /// Its least key in the open list.
    pub key: u64,
    /// A bit for each goal that has not been reported.
    pub goals: u64,
    /// `None` until it is first expanded.
    pub layout: Option<Layout>,
}

/// What stays the same about a block throughout a search.
#[derive(Clone, Copy)]
pub(super) struct Layout {
    /// The number of the block in each direction.
    pub neighbours: [u32; 8],
    /// Where the agent fits, from the row and the column before the block's to those after.
    pub places: [u16; SIDE + 2],
    /// The same in the column before and the column after, for the block's own rows.
    pub beside: [u8; 2],
    /// Whether the agent fits in all its cells, and they cost the same.
    pub is_even: bool,
}

const UNVISITED: Block = Block { costs: [NEVER; CELLS], key: NOT_OPEN, goals: 0, layout: None };

/// The blocks of one search. A cell's index is its block's number times [`CELLS`], plus its place.
#[derive(Clone, Default)]
pub(super) struct Blocks {
    /// Block 0 holds no cell.
    pub all: Vec<Block>,
    /// It holds cells [`shifted`] by a block, so that those round the grid's edge have one too.
    table: PageTable<SIDE>,
}

#[inline(always)]
fn shifted(cell: Cell, blocks: i32) -> Cell {
    Cell::new(cell.x + blocks * SIDE as i32, cell.y + blocks * SIDE as i32)
}

impl Blocks {
    pub fn clear(&mut self) {
        self.table.clear();
        self.all.clear();
        self.all.push(UNVISITED);
    }

    pub fn memory_usage(&self) -> usize {
        capacity_bytes(&self.all) + self.table.memory_usage()
    }

    /// The index of a cell, whose block is added if it is new.
    #[inline]
    pub fn index_of(&mut self, cell: Cell) -> usize {
        let cell = shifted(cell, 1);
        let first = self.table.in_slot(cell).unwrap_or_else(|| self.table.claim(cell)) as usize;
        if first / CELLS == self.all.len() {
            self.all.push(UNVISITED);
        }
        first + PageTable::<SIDE>::within_page(cell) as usize
    }

    #[inline(always)]
    pub fn cell_at(&self, index: usize) -> Cell {
        shifted(self.table.cell_at(index as u32), -1)
    }

    /// The cost of the best path known to a cell that is on the grid or next to it.
    #[inline]
    pub fn cost(&self, cell: Cell) -> f64 {
        let cell = shifted(cell, 1);
        let place = PageTable::<SIDE>::within_page(cell) as usize;
        self.table.get(cell).map_or(NEVER, |first| self.all[first as usize / CELLS].costs[place])
    }

    /// Whether the block of a cell that has a cost is waiting to be expanded.
    pub fn is_open(&self, cell: Cell) -> bool {
        let first = self.table.get(shifted(cell, 1));
        first.is_some_and(|first| self.all[first as usize / CELLS].key != NOT_OPEN)
    }

    /// Every cell to which a path is known, row after row.
    pub fn visited(&self) -> impl Iterator<Item = Cell> {
        let has_cost = |index: &usize| self.all[index / CELLS].costs[index % CELLS] < NEVER;
        self.table.indices().filter(has_cost).map(|index| self.cell_at(index))
    }

    /// Works out the layout of the block whose first cell is `origin`.
    #[inline(always)]
    pub fn lay_out(&mut self, terrain: &Terrain, size: usize, origin: Cell) -> Layout {
        let mut layout =
            Layout { neighbours: [0; 8], places: [0; SIDE + 2], beside: [0; 2], is_even: true };
        for (way, number) in (0..).zip(&mut layout.neighbours) {
            *number =
                (self.index_of(origin.moved(Direction::new(way), SIDE as i32)) / CELLS) as u32;
        }
        for (y, places) in (origin.y - 1..).zip(&mut layout.places) {
            let word = terrain.places((origin.x - 1).max(0), y, size);
            *places = (word << u32::from(origin.x == 0)) as u16;
        }
        let costs = terrain.costs.around_block(origin);
        for (y, &places) in layout.places[1..=SIDE].iter().enumerate() {
            layout.beside[0] |= (places as u8 & 1) << y;
            layout.beside[1] |= ((places >> (SIDE + 1)) as u8 & 1) << y;
            layout.is_even &= (places >> 1) as u8 == u8::MAX;
            for x in 0..SIDE {
                layout.is_even &= costs[(y + 1) * Costs::ROW + x + 1] == costs[Costs::ROW + 1];
            }
        }
        layout
    }
}
