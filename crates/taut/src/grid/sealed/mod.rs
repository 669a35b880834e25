//! Remembers which parts of a grid are cut off from the rest, so that asking again costs nothing.

mod flood_fill;
mod region;

use std::sync::{Arc, PoisonError, RwLock, RwLockReadGuard};

pub(crate) use flood_fill::FloodFill;
pub(crate) use region::Region;

use super::Agent;
use super::cell::{Cell, Rect};
use super::occupancy::Occupancy;

/// Each region is checked when a cell is freed, so there must be few.
const MAX_REGIONS: usize = 16;
/// The largest pocket that an edit adds to a region, in words of cells.
const MAX_WORDS_REPAIRED: usize = 128;

/// The regions' share of memory, which keeps a grid under a byte a cell. A small one gets a page.
const CELLS_PER_TWO_BYTES: usize = 5;
const MIN_BYTES: usize = 4096;

/// The regions that searches have found, oldest first. They only ever spare a search that would
/// fail, so no result depends on them.
#[derive(Default)]
pub(crate) struct SealedRegions(RwLock<Vec<Arc<Region>>>);

impl SealedRegions {
    fn read(&self) -> RwLockReadGuard<'_, Vec<Arc<Region>>> {
        self.0.read().unwrap_or_else(PoisonError::into_inner)
    }

    fn get_mut(&mut self) -> &mut Vec<Arc<Region>> {
        self.0.get_mut().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn clear(&self) {
        self.0.write().unwrap_or_else(PoisonError::into_inner).clear();
    }

    pub fn is_empty(&mut self) -> bool {
        self.get_mut().is_empty()
    }

    /// Regions that between them part every goal from all the starts, if such are known.
    pub fn parting(
        &self,
        agent: Agent,
        starts: &[Cell],
        goals: impl IntoIterator<Item = Cell>,
    ) -> Option<Vec<Arc<Region>>> {
        let regions = self.read();
        let mut parting: Vec<Arc<Region>> = Vec::new();
        for goal in goals {
            let parts = |region: &&Arc<Region>| {
                region.agent == agent.for_reach()
                    && region.side_of(starts) == Some(!region.contains(goal))
            };
            if !parting.iter().any(|region| parts(&region)) {
                parting.push(Arc::clone(regions.iter().find(parts)?));
            }
        }
        Some(parting)
    }

    /// Keeps a region, and forgets the smallest others if there are too many: those are the
    /// quickest to find again.
    pub fn remember(&self, occupancy: &Occupancy, region: Arc<Region>) {
        let cells = occupancy.width as usize * occupancy.height as usize;
        let most_bytes = (cells / CELLS_PER_TWO_BYTES * 2).max(MIN_BYTES);
        let mut regions = self.0.write().unwrap_or_else(PoisonError::into_inner);
        while regions.len() >= MAX_REGIONS
            || memory_usage(&regions) + region.memory_usage() > most_bytes
        {
            let smallest = (0..regions.len()).min_by_key(|&index| regions[index].memory_usage());
            let Some(smallest) = smallest else { break };
            regions.remove(smallest);
        }
        regions.push(region);
    }

    /// Extends each region over the pockets that a freed rectangle has opened to it, and forgets
    /// those that it has opened to more.
    pub fn repair(&mut self, occupancy: &Occupancy, freed: Rect) {
        self.get_mut().retain_mut(|region| match region.leaks(occupancy, freed) {
            None => false,
            Some(leaks) if leaks.is_empty() => true,
            Some(leaks) => {
                let region = Arc::make_mut(region);
                let mut fill = FloodFill::new(region.agent, leaks);
                std::mem::swap(region, &mut fill.region);
                let is_sealed = fill.advance(occupancy, &mut { MAX_WORDS_REPAIRED });
                *region = fill.region;
                is_sealed
            }
        });
    }

    pub fn memory_usage(&self) -> usize {
        memory_usage(&self.read())
    }
}

fn memory_usage(regions: &[Arc<Region>]) -> usize {
    regions.iter().map(|region| region.memory_usage()).sum()
}

impl Clone for SealedRegions {
    fn clone(&self) -> Self {
        Self(RwLock::new(self.read().clone()))
    }
}
