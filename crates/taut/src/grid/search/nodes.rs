//! What a search knows about each cell, in memory that grows with the search and not the map.

use crate::grid::cell::{Cell, Direction};

const PAGE_BITS: u32 = 4;
const PAGE_SIDE: usize = 1 << PAGE_BITS;
type Page = [Node; PAGE_SIDE * PAGE_SIDE];

#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) enum State {
    #[default]
    Open,
    /// A goal that was reported, and is expanded only if the search goes on.
    Reached,
    Closed,
}

#[derive(Clone, Copy)]
#[repr(align(16))]
pub(crate) struct Node {
    /// The cost of the best path known, as a [`Metric`](super::metric::Metric) encodes it.
    pub cost: u64,
    /// Packed. A start is its own parent.
    pub parent: u32,
    /// The search that wrote it. To any other, the cell is unvisited.
    pub stamp: u16,
    /// The direction of the last step here.
    pub arrival: Direction,
    pub state: State,
}

const UNVISITED: Node =
    Node { cost: 0, parent: 0, stamp: 0, arrival: Direction::EAST, state: State::Open };

#[derive(Clone, Default)]
struct Slot {
    /// The stamp of the search that uses the page, above the page's first cell.
    tag: u64,
    page: Option<Box<Page>>,
}

/// Pages of nodes in a table that wraps around in x and y. The table doubles when one search
/// needs two pages in the same slot, so it spans the search wherever on the map that is.
#[derive(Clone)]
pub(crate) struct Nodes {
    slots: Vec<Slot>,
    columns: usize,
    rows: usize,
    stamp: u16,
    pages: usize,
}

impl Default for Nodes {
    fn default() -> Self {
        Self { slots: vec![Slot::default(); 16], columns: 4, rows: 4, stamp: 1, pages: 0 }
    }
}

impl Nodes {
    pub fn clear(&mut self) {
        match self.stamp.checked_add(1) {
            Some(stamp) => self.stamp = stamp,
            None => *self = Self::default(),
        }
    }

    #[inline(always)]
    pub fn stamp(&self) -> u16 {
        self.stamp
    }

    pub fn memory_usage(&self) -> usize {
        self.pages * size_of::<Page>() + self.slots.len() * size_of::<Slot>()
    }

    #[inline(always)]
    fn tag(&self, cell: Cell) -> u64 {
        const WITHIN_PAGE: u32 = (PAGE_SIDE as u32 - 1) * 0x1_0001;
        u64::from(self.stamp) << 32 | u64::from(cell.pack() & !WITHIN_PAGE)
    }

    #[inline(always)]
    fn slot_of(&self, cell: Cell) -> usize {
        let (x, y) = ((cell.x >> PAGE_BITS) as usize, (cell.y >> PAGE_BITS) as usize);
        (y & (self.rows - 1)) * self.columns + (x & (self.columns - 1))
    }

    /// The first cell of a slot's page, if this search uses it.
    fn origin(&self, slot: &Slot) -> Option<Cell> {
        (slot.tag >> 32 == u64::from(self.stamp)).then(|| Cell::unpack(slot.tag as u32))
    }

    /// The node of a cell that this search has visited.
    #[inline]
    pub fn get(&self, cell: Cell) -> Option<&Node> {
        let slot = &self.slots[self.slot_of(cell)];
        let node = &slot.page.as_ref()?[within_page(cell)];
        (slot.tag == self.tag(cell) && node.stamp == self.stamp).then_some(node)
    }

    /// The place for a cell's node, which may still hold that of an earlier search.
    #[inline(always)]
    pub fn entry(&mut self, cell: Cell) -> &mut Node {
        let mut slot = self.slot_of(cell);
        if self.slots[slot].tag != self.tag(cell) {
            slot = self.claim(cell);
        }
        &mut self.slots[slot].page.get_or_insert_with(new_page)[within_page(cell)]
    }

    #[cold]
    fn claim(&mut self, cell: Cell) -> usize {
        while let Some(rival) = self.origin(&self.slots[self.slot_of(cell)]) {
            if rival.x >> PAGE_BITS == cell.x >> PAGE_BITS {
                self.resize(self.columns, self.rows * 2);
            } else {
                self.resize(self.columns * 2, self.rows);
            }
        }
        let slot = self.slot_of(cell);
        self.slots[slot].tag = self.tag(cell);
        self.pages += usize::from(self.slots[slot].page.is_none());
        slot
    }

    fn resize(&mut self, columns: usize, rows: usize) {
        let old = std::mem::replace(&mut self.slots, vec![Slot::default(); columns * rows]);
        (self.columns, self.rows) = (columns, rows);
        for slot in old.into_iter().filter(|slot| slot.page.is_some()) {
            let index = self.slot_of(Cell::unpack(slot.tag as u32));
            self.slots[index] = slot;
        }
    }

    /// Every visited cell, row after row.
    pub fn visited(&self) -> impl Iterator<Item = (Cell, &Node)> {
        let mut pages: Vec<(Cell, &Page)> = (self.slots.iter())
            .filter_map(|slot| Some((self.origin(slot)?, slot.page.as_deref()?)))
            .collect();
        pages.sort_unstable_by_key(|(origin, _)| origin.pack());
        let strips: Vec<_> = pages.chunk_by(|a, b| a.0.y == b.0.y).map(<[_]>::to_vec).collect();
        let runs = strips.into_iter().flat_map(|strip| {
            let across = strip.len();
            (0..PAGE_SIDE * across).map(move |run| (run / across, strip[run % across]))
        });
        runs.flat_map(|(y, (origin, page))| {
            let row = page[y * PAGE_SIDE..][..PAGE_SIDE].iter().zip(origin.x..);
            row.map(move |(node, x)| (Cell::new(x, origin.y + y as i32), node))
        })
        .filter(|(_, node)| node.stamp == self.stamp)
    }

    /// The turning points of the best path known to a visited cell, from that cell backwards.
    /// A node lies a sweep and then a ray from its parent; without `diagonals`, sweeps are vertical.
    pub fn trace(&self, mut cell: Cell, diagonals: bool) -> Vec<Cell> {
        let mut points = Vec::with_capacity(32);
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
fn within_page(cell: Cell) -> usize {
    cell.y as usize % PAGE_SIDE * PAGE_SIDE + cell.x as usize % PAGE_SIDE
}

#[cold]
#[inline(never)]
fn new_page() -> Box<Page> {
    Box::new([UNVISITED; PAGE_SIDE * PAGE_SIDE])
}
