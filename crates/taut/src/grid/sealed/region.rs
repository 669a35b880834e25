//! A set of places that an agent can neither enter nor leave.

use std::collections::BTreeMap;

use crate::grid::Agent;
use crate::grid::cell::{Cell, Direction, Rect};
use crate::grid::occupancy::{Occupancy, WORD_SPAN};

/// The rows in a block, whose columns are those of one word.
const BLOCK_ROWS: i32 = 16;
type Block = [u64; BLOCK_ROWS as usize];

/// An edit that touches more places than this is not worth checking: the region is forgotten.
const MAX_PLACES_REPAIRED: usize = 1024;

/// No step joins a member to a place outside. Members may have been blocked since they joined.
#[derive(Clone)]
pub(crate) struct Region {
    /// As [`Agent::for_reach`] gives it.
    pub agent: Agent,
    blocks: BTreeMap<u32, Block>,
    /// Around the blocks.
    bounds: Option<Rect>,
}

impl Region {
    pub fn new(agent: Agent) -> Self {
        Self { agent: agent.for_reach(), blocks: BTreeMap::new(), bounds: None }
    }

    /// The members in row `y` from `x` on, which is a multiple of [`WORD_SPAN`].
    pub fn word(&self, x: i32, y: i32) -> u64 {
        let block = self.blocks.get(&Cell::new(x, y / BLOCK_ROWS).pack());
        block.map_or(0, |block| block[(y % BLOCK_ROWS) as usize])
    }

    pub(super) fn word_mut(&mut self, x: i32, y: i32) -> &mut u64 {
        let block = self.blocks.entry(Cell::new(x, y / BLOCK_ROWS).pack()).or_insert_with(|| {
            let min = Cell::new(x, y - y % BLOCK_ROWS);
            let rect = Rect { min, max: Cell::new(x + WORD_SPAN - 1, min.y + BLOCK_ROWS - 1) };
            self.bounds = Some(self.bounds.map_or(rect, |bounds| bounds.union(rect)));
            Block::default()
        });
        &mut block[(y % BLOCK_ROWS) as usize]
    }

    pub fn contains(&self, cell: Cell) -> bool {
        let (x, bit) = word_and_bit(cell.x);
        self.may_touch(Rect::at(cell)) && self.word(x, cell.y) & bit != 0
    }

    /// Whether all the cells are inside (`true`) or all outside (`false`).
    pub fn side_of(&self, cells: &[Cell]) -> Option<bool> {
        let side = self.contains(*cells.first()?);
        cells[1..].iter().all(|&cell| self.contains(cell) == side).then_some(side)
    }

    fn may_touch(&self, rect: Rect) -> bool {
        self.bounds.is_some_and(|bounds| bounds.intersects(rect))
    }

    /// The places outside to which the region may lead now that `freed` is free, or `None` if there
    /// are too many to check.
    pub(super) fn leaks(&self, occupancy: &Occupancy, freed: Rect) -> Option<Vec<Cell>> {
        let size = self.agent.size;
        let changed = freed.grown(size as i32 - 1, 0);
        if !self.may_touch(changed.grown(1, 1)) {
            return Some(Vec::new());
        }
        if changed.area() > MAX_PLACES_REPAIRED {
            return None;
        }
        let (mut outside, mut meets_inside) = (Vec::new(), false);
        for place in changed.cells().filter(|&cell| occupancy.fits(cell, size)) {
            let around = Direction::each(self.agent.moves.legal_in_row(place.y, u8::MAX))
                .map(|way| place.moved(way, 1));
            let beyond = around.filter(|&next| !changed.intersects(Rect::at(next)));
            for cell in beyond.filter(|&next| occupancy.fits(next, size)).chain([place]) {
                match self.contains(cell) {
                    true => meets_inside = true,
                    false => outside.push(cell),
                }
            }
        }
        Some(if meets_inside { outside } else { Vec::new() })
    }

    /// Counts the tree's nodes as half full.
    pub(super) fn memory_usage(&self) -> usize {
        size_of::<Self>() + 2 * self.blocks.len() * size_of::<(u32, Block)>()
    }
}

/// The first column of the word that holds column `x`, and its bit in that word.
pub(super) fn word_and_bit(x: i32) -> (i32, u64) {
    (x - x % WORD_SPAN, 1 << (x % WORD_SPAN))
}
