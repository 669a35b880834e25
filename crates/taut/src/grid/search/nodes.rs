//! A search's nodes, in memory that grows with the search and not the map.

use super::node::{Node, UNVISITED};
use crate::grid::cell::Cell;
use crate::prefetch::prefetch;

/// Nodes come in square pages. A node's index is its page's number, its row and its column.
pub(super) const SIDE: usize = 16;
pub(super) const PAGE: usize = SIDE * SIDE;
/// The bits of a packed cell that tell its place in a page.
const WITHIN_PAGE: u32 = (SIDE as u32 - 1) * 0x1_0001;

/// The columns and rows of pages that the table spans at first: enough for a short query.
const FIRST_SPAN: usize = 4;
/// Room for the turns of most paths.
const USUAL_TURNS: usize = 32;

/// An entry of the page table.
#[derive(Clone, Copy, Default)]
struct Slot {
    /// The stamp of the search that uses the page, above the page's first cell.
    tag: u64,
    first: u32,
}

/// The node pool of one search after another. A stamp tells the present one's nodes from old ones.
#[derive(Clone)]
pub(crate) struct Nodes {
    /// Page 0 is never visited, and stands in for pages that have not been looked up.
    pub(super) all: Vec<Node>,
    /// The packed first cell of each page that this search uses.
    origins: Vec<u32>,
    /// Finds pages in a table that wraps around in x and y. It doubles when one search needs two
    /// pages in the same slot, so it spans the search wherever on the map that is.
    slots: Vec<Slot>,
    columns: usize,
    rows: usize,
    stamp: u16,
}

impl Default for Nodes {
    fn default() -> Self {
        let (all, slots) = (vec![UNVISITED; PAGE], vec![Slot::default(); FIRST_SPAN * FIRST_SPAN]);
        Self { all, origins: vec![0], slots, columns: FIRST_SPAN, rows: FIRST_SPAN, stamp: 1 }
    }
}

impl Nodes {
    pub fn clear(&mut self) {
        self.origins.truncate(1);
        match self.stamp.checked_add(1) {
            Some(stamp) => self.stamp = stamp,
            None => *self = Self::default(),
        }
    }

    pub fn shrink_to_fit(&mut self) {
        self.all.shrink_to_fit();
    }

    #[inline(always)]
    pub fn stamp(&self) -> u16 {
        self.stamp
    }

    pub fn memory_usage(&self) -> usize {
        self.all.capacity() * size_of::<Node>() + size_of_val(&self.slots[..])
    }

    #[inline(always)]
    fn tag(&self, cell: Cell) -> u64 {
        u64::from(self.stamp) << 32 | u64::from(cell.pack() & !WITHIN_PAGE)
    }

    #[inline(always)]
    fn slot_of(&self, cell: Cell) -> usize {
        let (x, y) = (cell.x as u32 as usize / SIDE, cell.y as u32 as usize / SIDE);
        (y & (self.rows - 1)) * self.columns + (x & (self.columns - 1))
    }

    /// The node of a cell that this search has visited.
    #[inline]
    pub fn get(&self, cell: Cell) -> Option<&Node> {
        let slot = self.slots[self.slot_of(cell)];
        let node = &self.all[(slot.first + within_page(cell)) as usize];
        (slot.tag == self.tag(cell) && node.stamp == self.stamp).then_some(node)
    }

    /// The index of a cell's node, which may still hold that of an earlier search.
    #[inline(always)]
    pub(super) fn index_of(&mut self, cell: Cell) -> u32 {
        let slot = self.slots[self.slot_of(cell)];
        within_page(cell) + if slot.tag == self.tag(cell) { slot.first } else { self.claim(cell) }
    }

    #[inline(always)]
    pub(super) fn cell_at(&self, index: u32) -> Cell {
        let (x, y) = (index % SIDE as u32, index / SIDE as u32 % SIDE as u32);
        Cell::unpack(self.origins[index as usize / PAGE] | y << 16 | x)
    }

    /// Starts to fetch the nodes above and below one.
    #[inline(always)]
    pub(super) fn prefetch(&self, index: u32) {
        let node = self.all.as_ptr().wrapping_add(index as usize);
        prefetch(node.wrapping_sub(SIDE));
        prefetch(node.wrapping_add(SIDE));
    }

    /// Takes the next page into use for a cell, and gives its first index.
    #[inline(never)]
    fn claim(&mut self, cell: Cell) -> u32 {
        while let rival = self.slots[self.slot_of(cell)].tag
            && rival >> 32 == u64::from(self.stamp)
        {
            if Cell::unpack(rival as u32).x == cell.x & !(SIDE as i32 - 1) {
                self.resize(self.columns, self.rows * 2);
            } else {
                self.resize(self.columns * 2, self.rows);
            }
        }
        let page = self.origins.len();
        self.origins.push(cell.pack() & !WITHIN_PAGE);
        if self.all.len() == page * PAGE {
            self.all.resize((page + 1) * PAGE, UNVISITED);
        }
        self.enter(page)
    }

    fn enter(&mut self, page: usize) -> u32 {
        let (origin, first) = (Cell::unpack(self.origins[page]), (page * PAGE) as u32);
        let slot = self.slot_of(origin);
        self.slots[slot] = Slot { tag: self.tag(origin), first };
        first
    }

    #[cold]
    fn resize(&mut self, columns: usize, rows: usize) {
        (self.slots, self.columns, self.rows) =
            (vec![Slot::default(); columns * rows], columns, rows);
        for page in 1..self.origins.len() {
            self.enter(page);
        }
    }

    /// Every visited cell, row after row.
    pub fn visited(&self) -> impl Iterator<Item = (Cell, &Node)> {
        let mut pages: Vec<usize> = (1..self.origins.len()).collect();
        pages.sort_unstable_by_key(|&page| self.origins[page]);
        let same_rows = |&a: &usize, &b: &usize| self.origins[a] >> 16 == self.origins[b] >> 16;
        let strips: Vec<_> = pages.chunk_by(same_rows).map(<[_]>::to_vec).collect();
        let runs = strips.into_iter().flat_map(|strip| {
            let across = strip.len();
            (0..SIDE * across).map(move |run| strip[run % across] * PAGE + run / across * SIDE)
        });
        runs.flat_map(|first| first..first + SIDE)
            .filter(|&index| self.all[index].stamp == self.stamp)
            .map(|index| (self.cell_at(index as u32), &self.all[index]))
    }

    /// The turning points of the best path known to a visited cell, from that cell backwards.
    /// A node lies a sweep and then a ray from its parent; without `diagonals`, sweeps are vertical.
    pub fn trace(&self, mut cell: Cell, diagonals: bool) -> Vec<Cell> {
        let mut points = Vec::with_capacity(USUAL_TURNS);
        let mut heading = (0, 0);
        let mut extend = |from: Cell, to: Cell| {
            let leg = ((to.x - from.x).signum(), (to.y - from.y).signum());
            if leg != heading && from != to {
                points.push(from);
                heading = leg;
            }
        };
        while let Some(node) = self.get(cell).filter(|node| node.parent != cell.pack()) {
            let parent = Cell::unpack(node.parent);
            let (dx, dy) = (cell.x - parent.x, cell.y - parent.y);
            let swept = dx.abs().min(dy.abs());
            let bend = if diagonals {
                Cell::new(parent.x + dx.signum() * swept, parent.y + dy.signum() * swept)
            } else {
                Cell::new(parent.x, cell.y)
            };
            extend(cell, bend);
            extend(bend, parent);
            cell = parent;
        }
        points.push(cell);
        points
    }
}

#[inline(always)]
fn within_page(cell: Cell) -> u32 {
    const SIDE_32: u32 = SIDE as u32;
    cell.y as u32 % SIDE_32 * SIDE_32 + cell.x as u32 % SIDE_32
}
