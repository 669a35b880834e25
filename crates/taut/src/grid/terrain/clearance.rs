//! Where an agent can stand. A large agent moves like one cell on the map of those places.

use super::Terrain;
use super::plane::{Plane, WORD_SPAN};
use crate::grid::cell::{Cell, Direction};

/// Reads the places where an agent of some size can stand, a word at a time.
pub(crate) trait Clearance: Copy {
    fn terrain(&self) -> &Terrain;

    fn size(&self) -> i32;

    /// As [`Plane::words`], for a place at most one step from one where the agent can stand.
    fn words(&self, plane: &Plane, line: i32, position: i32) -> [u64; 3];

    /// The plane of a straight direction, and the line and position of a cell in it.
    #[inline(always)]
    fn locate(&self, cell: Cell, direction: Direction) -> (&Plane, i32, i32) {
        use std::hint::select_unpredictable as select;
        let plane = &self.terrain().planes[direction.index() / 2];
        let line = select(direction.is_vertical(), cell.x, cell.y);
        let along = select(direction.is_vertical(), cell.y, cell.x);
        (plane, line, select(direction.index() < 4, along, plane.length() - self.size() - along))
    }

    /// The 3 × 3 places around one where the agent stands, a bit each, row after row.
    #[inline(always)]
    fn surroundings(&self, cell: Cell) -> usize {
        let [above, level, below] = self.words(&self.terrain().planes[0], cell.y, cell.x - 1);
        (above & 7 | (level & 7) << 3 | (below & 7) << 6) as usize
    }
}

#[derive(Clone, Copy)]
pub(crate) struct OneCell<'a>(pub &'a Terrain);

impl Clearance for OneCell<'_> {
    #[inline(always)]
    fn terrain(&self) -> &Terrain {
        self.0
    }

    #[inline(always)]
    fn size(&self) -> i32 {
        1
    }

    #[inline(always)]
    fn words(&self, plane: &Plane, line: i32, position: i32) -> [u64; 3] {
        plane.words(line, position)
    }
}

/// An agent of any size. Its places are worked out as they are read, so edits owe it nothing.
#[derive(Clone, Copy)]
pub(crate) struct Square<'a> {
    terrain: &'a Terrain,
    size: i32,
}

impl<'a> Square<'a> {
    pub fn new(terrain: &'a Terrain, size: usize) -> Self {
        Self { terrain, size: size as i32 }
    }

    pub(super) fn word(&self, plane: &Plane, line: i32, position: i32) -> u64 {
        let mut places = u64::MAX;
        for offset in (0..self.size).step_by(WORD_SPAN as usize) {
            let across = |at: i32| {
                let lines = line..line + self.size;
                u128::from(lines.fold(u64::MAX, |free, line| free & plane.word(line, at)))
            };
            let at = position + offset;
            let mut free = across(at) | across(at + WORD_SPAN) << WORD_SPAN;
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

impl Clearance for Square<'_> {
    fn terrain(&self) -> &Terrain {
        self.terrain
    }

    fn size(&self) -> i32 {
        self.size
    }

    fn words(&self, plane: &Plane, line: i32, position: i32) -> [u64; 3] {
        [line - 1, line, line + 1].map(|line| self.word(plane, line, position))
    }
}
