//! The cells of a grid at one moment. Searches in progress share it, and edits copy on write.

mod costs;
mod one_way;

use std::ops::Deref;

pub(crate) use super::occupancy::WORD_SPAN;
pub(crate) use costs::{BlockCosts, Costs};

use self::one_way::OneWayCells;
use super::cell::{Cell, Rect};
use super::occupancy::Occupancy;
use super::sealed::SealedRegions;

/// An [`Occupancy`] with what an edit must keep in step with it: costs, and the sealed regions.
#[derive(Clone)]
pub(crate) struct Terrain {
    occupancy: Occupancy,
    pub costs: Costs,
    pub one_way: OneWayCells,
    pub sealed: SealedRegions,
}

impl Deref for Terrain {
    type Target = Occupancy;

    #[inline(always)]
    fn deref(&self) -> &Occupancy {
        &self.occupancy
    }
}

impl Terrain {
    pub fn new(width: usize, height: usize, is_free: impl FnMut(usize, usize) -> bool) -> Self {
        let occupancy = Occupancy::new(width, height, is_free);
        Self {
            occupancy,
            costs: Costs::new(width),
            one_way: OneWayCells::default(),
            sealed: SealedRegions::default(),
        }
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
        self.occupancy.fill(rect, free, changes);

        // Blocking cells never lets anything out of a sealed region.
        if free && !self.sealed.is_empty() {
            self.sealed.repair(&self.occupancy, rect);
        }
    }

    pub fn set_cost(&mut self, cell: Cell, cost: f64) {
        self.costs.set(cell, cost, self.is_free(cell));
    }

    pub fn memory_usage(&self) -> usize {
        size_of::<Self>()
            + self.occupancy.heap_bytes()
            + self.costs.memory_usage()
            + self.one_way.memory_usage()
    }
}
