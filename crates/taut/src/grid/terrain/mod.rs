//! The cells of a grid at one moment. Searches in progress share it, and edits copy on write.

mod clearance;
mod costs;
mod plane;

pub(crate) use clearance::{Clearance, OneCell, Square};
pub(crate) use costs::Costs;
pub(crate) use plane::WORD_SPAN;

use super::cell::{Cell, Rect};
use super::sealed::SealedRegions;
use crate::Error;
use plane::{Bitmap, Plane};

#[derive(Clone)]
pub(crate) struct Terrain {
    pub width: i32,
    pub height: i32,
    pub free_cells: usize,
    pub costs: Costs,
    pub sealed: SealedRegions,
    /// The free cells as met going east, south, west and north, so that one scan serves all four.
    planes: [Plane; 4],
}

impl Terrain {
    pub fn new(width: usize, height: usize, mut is_free: impl FnMut(usize, usize) -> bool) -> Self {
        let mut free_cells = 0;
        let rows = Bitmap::from_fn(width, height, |x, y| {
            let free = is_free(x, y);
            free_cells += usize::from(free);
            free
        });
        let columns = rows.transposed(width);
        Self {
            width: width as i32,
            height: height as i32,
            free_cells,
            costs: Costs::new(width),
            sealed: SealedRegions::default(),
            planes: [&rows, &columns, &rows.mirrored(), &columns.mirrored()].map(Plane::new),
        }
    }

    #[inline]
    pub fn contains(&self, cell: Cell) -> bool {
        (0..self.width).contains(&cell.x) && (0..self.height).contains(&cell.y)
    }

    /// The cell itself if it is in the grid, or else an error that calls it `name`.
    #[inline]
    pub fn checked(&self, cell: Cell, name: impl std::fmt::Display) -> Result<Cell, Error> {
        if self.contains(cell) {
            return Ok(cell);
        }
        let Self { width, height, .. } = self;
        Err(Error::invalid(format!("{name} is {cell}, outside the grid of {width} × {height}")))
    }

    #[inline]
    pub fn is_free(&self, cell: Cell) -> bool {
        self.contains(cell) && self.planes[0].word(cell.y, cell.x) & 1 == 1
    }

    /// Whether an agent of `size` × `size` cells can stand at `cell`.
    pub fn fits(&self, cell: Cell, size: usize) -> bool {
        if size == 1 {
            return self.is_free(cell);
        }
        self.contains(cell)
            && size <= (self.width - cell.x).min(self.height - cell.y) as usize
            && self.free_cells_in(Rect::at(cell).grown(0, size as i32 - 1)) == size * size
    }

    #[inline]
    pub fn free_cells_in(&self, Rect { min, max }: Rect) -> usize {
        (min.y..max.y + 1).map(|y| self.planes[0].count(y, min.x..max.x + 1)).sum()
    }

    /// Where an agent of this size can stand in row `y`, for [`WORD_SPAN`] cells from `x` on.
    /// Both may be anywhere.
    pub fn places(&self, x: i32, y: i32, size: usize) -> u64 {
        let columns = self.width - size as i32 + 1 - x;
        if x < 0 || y < 0 || columns <= 0 || y > self.height - size as i32 {
            return 0;
        }
        let word = match size {
            1 => self.planes[0].word(y, x),
            _ => Square::new(self, size).word(&self.planes[0], y, x),
        };
        word & ((1 << columns.min(WORD_SPAN)) - 1)
    }

    /// Frees or blocks a rectangle in which `changes` cells are not yet that way.
    pub fn set_free(&mut self, rect: Rect, free: bool, changes: usize) {
        if self.costs.is_in_use() {
            for cell in rect.cells() {
                if self.is_free(cell) != free {
                    self.costs.count(self.costs.get(cell), free);
                }
            }
        }
        self.free_cells = if free { self.free_cells + changes } else { self.free_cells - changes };

        let (xs, ys) = (rect.min.x..rect.max.x + 1, rect.min.y..rect.max.y + 1);
        let [east, south, west, north] = &mut self.planes;
        for (forward, backward, lines, along) in [(east, west, &ys, &xs), (south, north, &xs, &ys)]
        {
            let mirrored = backward.length() - along.end..backward.length() - along.start;
            for line in lines.clone() {
                forward.fill(line, along.clone(), free);
                backward.fill(line, mirrored.clone(), free);
            }
        }

        // Blocking cells never lets anything out of a sealed region.
        if free && !self.sealed.is_empty() {
            let mut sealed = std::mem::take(&mut self.sealed);
            sealed.mend(self, rect);
            self.sealed = sealed;
        }
    }

    pub fn set_cost(&mut self, cell: Cell, cost: f64) {
        self.costs.set(cell, cost, self.is_free(cell));
    }

    pub fn memory_usage(&self) -> usize {
        let planes: usize = self.planes.iter().map(Plane::memory_usage).sum();
        size_of::<Self>() + planes + self.costs.memory_usage() + self.sealed.memory_usage()
    }
}
