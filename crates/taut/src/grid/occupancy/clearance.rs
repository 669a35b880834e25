//! Where an agent can stand. A large agent moves like one cell on the map of those places.

use super::bits::{Bits, Lane, WORD_SPAN};
use crate::grid::cell::{Cell, Direction};

/// The set of directions in which a neighbour is free, from the 3 × 3 places around a cell.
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

/// Reads the places where an agent of some size can stand, a word at a time.
pub(crate) trait Clearance<'a>: Copy {
    /// The lane of a straight direction, and the index in it of a place.
    fn locate(&self, cell: Cell, direction: Direction) -> (&'a Lane, i64);

    /// The places from `index` on, which is at most one step from where the agent can stand.
    fn word(&self, lane: &Lane, index: i64) -> u64;

    /// The words of the line before, of the line itself and of the one after.
    #[inline(always)]
    fn words(&self, lane: &Lane, index: i64) -> [u64; 3] {
        self.words_across(lane, index, lane.spacing)
    }

    /// As [`words`](Self::words), where `across` is plus or minus the lane's spacing.
    #[inline(always)]
    fn words_across(&self, lane: &Lane, index: i64, across: i64) -> [u64; 3] {
        [self.word(lane, index - across), self.word(lane, index), self.word(lane, index + across)]
    }

    /// The 3 × 3 places around one where the agent stands, a bit each, row after row.
    #[inline(always)]
    fn surroundings(&self, cell: Cell) -> usize {
        let (lane, index) = self.locate(cell, Direction::EAST);
        let [above, level, below] = self.words(lane, index - 1);
        (above & 7 | (level & 7) << 3 | (below & 7) << 6) as usize
    }
}

/// An agent of one cell, whose places are the free cells.
#[derive(Clone, Copy)]
pub(crate) struct OneCell<'a>(pub &'a Bits);

impl<'a> Clearance<'a> for OneCell<'a> {
    #[inline(always)]
    fn locate(&self, cell: Cell, direction: Direction) -> (&'a Lane, i64) {
        let lane = self.0.lane(direction);
        (lane, lane.index(cell))
    }

    #[inline(always)]
    fn word(&self, _: &Lane, index: i64) -> u64 {
        self.0.word(index)
    }

    #[inline(always)]
    fn words_across(&self, _: &Lane, index: i64, across: i64) -> [u64; 3] {
        self.0.words_across(index, across)
    }
}

/// An agent of any size. Its places are worked out as they are read, so edits owe it nothing.
#[derive(Clone, Copy)]
pub(crate) struct Square<'a> {
    bits: &'a Bits,
    size: i32,
}

impl<'a> Square<'a> {
    pub fn new(bits: &'a Bits, size: usize) -> Self {
        Self { bits, size: size as i32 }
    }

    /// The places in a row, from this one on.
    pub(super) fn row(&self, cell: Cell) -> u64 {
        let (lane, index) = self.locate(cell, Direction::EAST);
        self.word(lane, index)
    }
}

impl<'a> Clearance<'a> for Square<'a> {
    #[inline]
    fn locate(&self, cell: Cell, direction: Direction) -> (&'a Lane, i64) {
        let lane = self.bits.lane(direction);
        // A lane that runs backwards meets the agent's far corner first.
        let far_corner = lane.offset((self.size - 1, self.size - 1));
        (lane, lane.index(cell) + far_corner.min(0))
    }

    fn word(&self, lane: &Lane, index: i64) -> u64 {
        let mut places = u64::MAX;
        for offset in (0..self.size).step_by(WORD_SPAN as usize) {
            let across = |along: i32| {
                let first = index + i64::from(offset + along);
                let lines = (0..i64::from(self.size)).map(|line| first + line * lane.spacing);
                u128::from(lines.fold(u64::MAX, |free, at| free & self.bits.word(at)))
            };
            let mut free = across(0) | across(WORD_SPAN) << WORD_SPAN;
            let wanted = WORD_SPAN.min(self.size - offset);
            let mut covered = 1;
            while covered < wanted {
                let more = covered.min(wanted - covered);
                free &= free >> more;
                covered += more;
            }
            places &= free as u64;
        }
        places
    }
}
