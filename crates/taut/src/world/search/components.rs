use std::sync::{Arc, Mutex, PoisonError};

use super::{Context, SearchTree};
use crate::Point;
use crate::world::clearance::FreePoint;

const MAX_KEPT: usize = 4;
const MAX_SUSPECTS: usize = 32;

/// The latest searches that ran out of places to go. Each knows all of an enclosed region, and so
/// tells at once that a path cannot lead into or out of it. Any edit voids them.
#[derive(Debug, Default)]
pub(crate) struct ComponentCache(Mutex<Kept>);

#[derive(Debug, Default)]
struct Kept {
    regions: Vec<Arc<SearchTree>>,
    /// The ends of the latest queries that had no path. One with such an end is checked at once.
    suspects: Vec<Point>,
}

impl Clone for ComponentCache {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl ComponentCache {
    pub fn clear(&mut self) {
        *self.0.get_mut().unwrap_or_else(PoisonError::into_inner) = Kept::default();
    }

    pub fn heap_bytes(&self) -> usize {
        self.kept().regions.iter().map(|region| region.heap_bytes()).sum()
    }

    fn kept(&self) -> std::sync::MutexGuard<'_, Kept> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Keeps an exhausted search, and drops older ones until all fit in `room` bytes.
    pub(super) fn add(&self, region: &SearchTree, mut room: usize) {
        if region.heap_bytes() <= room {
            let kept = &mut self.kept().regions;
            kept.truncate(MAX_KEPT - 1);
            kept.insert(0, Arc::new(region.clone()));
            kept.retain(|region| {
                room.checked_sub(region.heap_bytes()).map(|left| room = left).is_some()
            });
        }
    }

    pub(super) fn suspect(&self, ends: [Point; 2]) {
        let suspects = &mut self.kept().suspects;
        suspects.retain(|suspect| !ends.contains(suspect));
        suspects.splice(..0, ends);
        suspects.truncate(MAX_SUSPECTS);
    }

    pub(super) fn suspects(&self, ends: [Point; 2]) -> bool {
        self.kept().suspects.iter().any(|suspect| ends.contains(suspect))
    }

    /// Whether one of them lies between a search's target and all of its sources.
    pub(super) fn separate(
        &self,
        context: &mut Context<'_>,
        search: &SearchTree,
        target: &FreePoint,
    ) -> bool {
        let kept = self.kept().regions.clone();
        kept.iter().any(|region| {
            region.radius == search.radius && separates(context, region, search, target)
        })
    }
}

/// Whether an exhausted search reached either the target or all sources of another, but not both.
pub(super) fn separates(
    context: &mut Context<'_>,
    region: &SearchTree,
    search: &SearchTree,
    target: &FreePoint,
) -> bool {
    // A spot on a wall can have one side in the region and the other outside it.
    let mut is_inside = |spot: &FreePoint| match region.sources.iter().any(|own| own.at == spot.at)
    {
        true => Some(true),
        false => region
            .arrival_at(context, spot)
            .map_or(Some(false), |_| (!spot.is_divided()).then_some(true)),
    };
    let Some(has_target) = is_inside(target) else { return false };
    search.sources.iter().all(|source| is_inside(source) == Some(!has_target))
}
