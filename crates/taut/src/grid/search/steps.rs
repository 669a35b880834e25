//! Successors a step at a time, as A* and Dijkstra's algorithm have them.

use super::expansion::{Expansion, Successors};
use super::metric::Metric;
use super::nodes::{PAGE, SIDE};
use crate::grid::cell::Direction;
use crate::grid::occupancy::free_neighbours;
use crate::grid::terrain::Terrain;
use crate::grid::{Agent, Cell, Moves, hex};

/// For each rule in [`Moves::ALL`] and each surroundings, the set of steps that are legal in some row.
static LEGAL: [[u8; 512]; 5] = {
    let mut table = [[0; 512]; 5];
    let mut index = 0;
    while index < 5 * 512 {
        table[index / 512][index % 512] =
            Moves::ALL[index / 512].legal(free_neighbours(index % 512));
        index += 1;
    }
    table
};

/// For each node of a page and each direction, which of the 3 × 3 pages holds that neighbour.
static PAGE_OF_NEIGHBOUR: [[u8; 8]; PAGE] = {
    let mut table = [[0; 8]; PAGE];
    let mut index = 0;
    while index < PAGE * 8 {
        let (node, way) = (index / 8, Direction::new((index % 8) as u8));
        let ((dx, dy), side) = (way.offset(), SIDE as i32);
        let (x, y) = (node as i32 % side + dx, node as i32 / side + dy);
        table[node][way.index()] = ((y + side) / side * 3 + (x + side) / side) as u8;
        index += 1;
    }
    table
};

/// What stepping needs to know about a page of nodes.
#[derive(Clone)]
pub(super) struct PageContext {
    /// Where the agent fits, from the row and column before the page's to those after.
    places: [u32; SIDE + 2],
    /// For each of the 3 × 3 pages, what to add to an index that has run off this page towards it.
    /// Until a step has led there, that gives a node of page 0.
    shifts: [u32; 16],
}

impl PageContext {
    #[cold]
    fn new(terrain: &Terrain, size: usize, cell: Cell, index: u32) -> Self {
        let (left, top) = (cell.x - cell.x % SIDE as i32, cell.y - cell.y % SIDE as i32);
        let row = |y: usize| terrain.places((left - 1).max(0), top - 1 + y as i32, size) as u32;
        let first = index - index % PAGE as u32;
        let shift = |page: usize| {
            let (x, y) = (page as i32 % 3 - 1, page as i32 / 3 - 1);
            if page == 4 { 0 } else { (-x * SIDE as i32 - y * PAGE as i32 - first as i32) as u32 }
        };
        Self {
            places: std::array::from_fn(|y| row(y) << u32::from(left == 0)),
            shifts: std::array::from_fn(shift),
        }
    }

    /// As [`Clearance::surroundings`](crate::grid::occupancy::Clearance::surroundings).
    #[inline(always)]
    fn surroundings(&self, index: u32) -> usize {
        let (x, y) = (index as usize % SIDE, index as usize / SIDE % SIDE);
        let row = |dy: usize| (self.places[y + dy] >> x & 7) << (3 * dy);
        (row(0) | row(1) | row(2)) as usize
    }

    #[inline(always)]
    fn shift(&mut self, index: u32, way: Direction) -> &mut u32 {
        &mut self.shifts[usize::from(PAGE_OF_NEIGHBOUR[index as usize % PAGE][way.index()]) % 16]
    }

    #[inline(always)]
    fn neighbour(&mut self, index: u32, way: Direction) -> u32 {
        let (dx, dy) = way.offset();
        index.wrapping_add(*self.shift(index, way)).wrapping_add_signed(dy * SIDE as i32 + dx)
    }
}

/// The successors that are one step away.
pub(super) struct Steps<'a> {
    terrain: &'a Terrain,
    size: usize,
    legal: &'static [u8; 512],
    /// Whether the search runs backwards, if there are one-way cells.
    one_way: Option<bool>,
    /// By page, for those in which a cell was expanded.
    contexts: &'a mut Vec<Option<PageContext>>,
}

impl<'a> Steps<'a> {
    pub fn new(
        terrain: &'a Terrain,
        agent: Agent,
        is_backwards: bool,
        contexts: &'a mut Vec<Option<PageContext>>,
    ) -> Self {
        let one_way = (!terrain.one_way.is_empty()).then_some(is_backwards);
        Self { terrain, one_way, size: agent.size, legal: &LEGAL[agent.moves as usize], contexts }
    }
}

impl<M: Metric> Successors<M> for Steps<'_> {
    #[inline(always)]
    fn relax_all(&mut self, from: &mut Expansion<'_, M>) {
        let Expansion { cell, index, cost, metric, stamp, .. } = *from;
        let page = index as usize / PAGE;
        if self.contexts.len() <= page {
            self.contexts.resize(page + 1, None);
        }
        let context = self.contexts[page]
            .get_or_insert_with(|| PageContext::new(self.terrain, self.size, cell, index));

        // Which steps improve on their cells is hard to predict, so all are judged without a branch.
        let (costs, nodes) = (metric.after_each_step(cost, cell), &from.nodes.all[..]);
        let mut improving = 0;
        let neighbours = Direction::map_all(
            #[inline(always)]
            |way| {
                let next = context.neighbour(index, way);
                let is_better =
                    nodes[next as usize].is_improved_by(costs[way.index()] + M::ROUNDING, stamp);
                improving = 2 * improving + u32::from(is_better);
                next
            },
        );
        let in_row = if M::HEXAGONS { hex::directions(cell.y) } else { u8::MAX };
        let mut legal = self.legal[context.surroundings(index)] & in_row;
        if let Some(is_backwards) = self.one_way {
            std::hint::cold_path();
            legal &= self.terrain.one_way.allowed(cell, M::HEXAGONS, is_backwards);
        }
        for way in Direction::each(improving as u8 & legal) {
            let (to, cost) = (cell.moved(way, 1), costs[way.index()]);
            match neighbours[way.index()] {
                next if next >= PAGE as u32 => from.improve(next, to, way, cost),
                _ => cross_to_new_page(from, context, way, cost),
            }
        }
    }
}

/// Relaxes a step onto a page that the context does not know yet, and notes where that page is.
#[inline(always)]
fn cross_to_new_page<M: Metric>(
    from: &mut Expansion<'_, M>,
    context: &mut PageContext,
    way: Direction,
    cost: u64,
) {
    std::hint::cold_path();
    let to = from.cell.moved(way, 1);
    let error = from.nodes.index_of(to).wrapping_sub(context.neighbour(from.index, way));
    let shift = context.shift(from.index, way);
    *shift = shift.wrapping_add(error);
    from.relax(to, way, cost);
}
