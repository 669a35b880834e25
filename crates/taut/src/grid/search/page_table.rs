//! Numbers the square pages of cells that a search comes to, in memory that grows with the search.

use std::collections::BTreeMap;

use crate::grid::cell::Cell;
use crate::sort::Sort;

/// The columns and rows of pages that the table spans at first: enough for a short query.
const FIRST_SPAN: usize = 4;
/// The table stops doubling at this many slots for each page in use, which is as many bytes as a
/// page of nodes has. Starts that are far apart would otherwise make it as large as the map.
const MOST_SLOTS_PER_PAGE: usize = 256;

#[derive(Clone, Copy, Default)]
struct Slot {
    /// The stamp of the search that uses the page, above the page's first cell.
    tag: u64,
    first: u32,
}

/// Finds pages of `SIDE` × `SIDE` cells in a table that wraps around in x and y. It doubles when one
/// search needs two pages in the same slot, so it spans the search wherever on the map that is.
///
/// A page is known by its first index: its number times its cells. Page 0 holds no cell.
#[derive(Clone)]
pub(super) struct PageTable<const SIDE: usize> {
    /// The packed first cell of each page that this search uses.
    pub origins: Vec<u32>,
    slots: Vec<Slot>,
    /// The pages whose slots were taken, by their packed first cells.
    overflow: BTreeMap<u32, u32>,
    columns: usize,
    rows: usize,
    /// Tells the present search from earlier ones.
    pub stamp: u16,
}

impl<const SIDE: usize> Default for PageTable<SIDE> {
    fn default() -> Self {
        Self {
            origins: vec![0],
            slots: vec![Slot::default(); FIRST_SPAN * FIRST_SPAN],
            overflow: BTreeMap::new(),
            columns: FIRST_SPAN,
            rows: FIRST_SPAN,
            stamp: 1,
        }
    }
}

impl<const SIDE: usize> PageTable<SIDE> {
    /// The bits of a packed cell that tell its place in a page.
    const WITHIN_PAGE: u32 = (SIDE as u32 - 1) * 0x1_0001;

    /// Forgets all pages. Returns whether the stamps have run out and begin again.
    pub fn clear(&mut self) -> bool {
        self.origins.truncate(1);
        if !self.overflow.is_empty() {
            self.overflow.clear();
        }
        match self.stamp.checked_add(1) {
            Some(stamp) => self.stamp = stamp,
            None => *self = Self::default(),
        }
        self.stamp == 1
    }

    pub fn memory_usage(&self) -> usize {
        size_of_val(&self.slots[..]) + size_of_val(&self.origins[..])
    }

    /// A cell's index in its page.
    #[inline(always)]
    pub fn within_page(cell: Cell) -> u32 {
        let side = SIDE as u32;
        cell.y as u32 % side * side + cell.x as u32 % side
    }

    #[inline(always)]
    pub fn cell_at(&self, index: u32) -> Cell {
        let (x, y) = (index % SIDE as u32, index / SIDE as u32 % SIDE as u32);
        Cell::unpack(self.origins[index as usize / (SIDE * SIDE)] | y << 16 | x)
    }

    #[inline(always)]
    fn tag(&self, cell: Cell) -> u64 {
        u64::from(self.stamp) << 32 | u64::from(cell.pack() & !Self::WITHIN_PAGE)
    }

    #[inline(always)]
    fn slot_of(&self, cell: Cell) -> usize {
        let (x, y) = (cell.x as u32 as usize / SIDE, cell.y as u32 as usize / SIDE);
        (y & (self.rows - 1)) * self.columns + (x & (self.columns - 1))
    }

    /// The first index of a cell's page if it is in its slot, as nearly all that are in use are.
    #[inline(always)]
    pub fn in_slot(&self, cell: Cell) -> Option<u32> {
        let slot = self.slots[self.slot_of(cell)];
        (slot.tag == self.tag(cell)).then_some(slot.first)
    }

    /// The first index of a cell's page, if that is in use.
    #[inline(always)]
    pub fn get(&self, cell: Cell) -> Option<u32> {
        let origin = cell.pack() & !Self::WITHIN_PAGE;
        self.in_slot(cell).or_else(|| self.overflow.get(&origin).copied())
    }

    /// The first index of a cell's page, which is taken into use if it was not.
    pub fn claim(&mut self, cell: Cell) -> u32 {
        if let Some(first) = self.get(cell) {
            return first;
        }
        while let Some(rival) = self.occupant(cell)
            && self.slots.len() < MOST_SLOTS_PER_PAGE * self.origins.len()
        {
            if rival.x == cell.x & !(SIDE as i32 - 1) {
                self.resize(self.columns, self.rows * 2);
            } else {
                self.resize(self.columns * 2, self.rows);
            }
        }
        self.origins.push(cell.pack() & !Self::WITHIN_PAGE);
        self.enter(self.origins.len() - 1)
    }

    /// The first cell of the page that has a cell's slot.
    #[inline]
    fn occupant(&self, cell: Cell) -> Option<Cell> {
        let tag = self.slots[self.slot_of(cell)].tag;
        (tag >> 32 == u64::from(self.stamp)).then(|| Cell::unpack(tag as u32))
    }

    fn enter(&mut self, page: usize) -> u32 {
        let (origin, first) = (Cell::unpack(self.origins[page]), (page * SIDE * SIDE) as u32);
        if self.occupant(origin).is_some() {
            self.overflow.insert(origin.pack(), first);
        } else {
            let slot = self.slot_of(origin);
            self.slots[slot] = Slot { tag: self.tag(origin), first };
        }
        first
    }

    #[cold]
    fn resize(&mut self, columns: usize, rows: usize) {
        (self.slots, self.columns, self.rows) =
            (vec![Slot::default(); columns * rows], columns, rows);
        self.overflow.clear();
        for page in 1..self.origins.len() {
            self.enter(page);
        }
    }

    /// The index of every cell of every page, row after row.
    pub fn indices(&self) -> impl Iterator<Item = usize> + use<SIDE> {
        let mut pages: Vec<usize> = (1..self.origins.len()).collect();
        pages.order_by_key(|&page| self.origins[page]);
        let same_rows = |&a: &usize, &b: &usize| self.origins[a] >> 16 == self.origins[b] >> 16;
        let strips: Vec<_> = pages.chunk_by(same_rows).map(<[_]>::to_vec).collect();
        let runs = strips.into_iter().flat_map(|strip| {
            let across = strip.len();
            (0..SIDE * across).map(move |run| (strip[run % across] * SIDE + run / across) * SIDE)
        });
        runs.flat_map(|first| first..first + SIDE)
    }
}
