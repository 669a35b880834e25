use std::collections::BTreeSet;
use std::sync::{Arc, PoisonError, RwLock};

use super::Barrier;
use crate::world::ignored::Ignored;

/// Each long query looks at the box of every barrier, which bounds how many are worth keeping.
const MAX_KEPT: usize = 128;

/// The barriers that a world's queries have found.
///
/// A barrier outlives any insertion, and goes when an obstacle that it runs along does.
#[derive(Debug, Default)]
pub(crate) struct BarrierCache(RwLock<Arc<Kept>>);

#[derive(Clone, Debug, Default)]
struct Kept {
    /// The oldest first.
    barriers: Vec<Arc<Barrier>>,
    /// The obstacles that any of them runs along, and perhaps more.
    owners: BTreeSet<u32>,
}

/// Where a query finds barriers and leaves its own, the bytes that they may take, and the
/// obstacles that it ignores.
pub(crate) type Memory<'a> = Option<(&'a BarrierCache, usize, Option<&'a Ignored>)>;

impl Clone for BarrierCache {
    fn clone(&self) -> Self {
        Self(RwLock::new(self.kept()))
    }
}

impl BarrierCache {
    /// Drops the barriers that depend on an obstacle staying where it is.
    pub fn forget(&mut self, owner: u32) {
        let kept = self.0.get_mut().unwrap_or_else(PoisonError::into_inner);
        if kept.owners.contains(&owner) {
            let kept = Arc::make_mut(kept);
            kept.owners.remove(&owner);
            kept.barriers.retain(|barrier| barrier.owners().binary_search(&owner).is_err());
        }
    }

    pub fn heap_bytes(&self) -> usize {
        self.kept().heap_bytes()
    }

    fn kept(&self) -> Arc<Kept> {
        self.0.read().unwrap_or_else(PoisonError::into_inner).clone()
    }

    /// Those that hold without some obstacles.
    fn kept_without(&self, ignored: Option<&Ignored>) -> Arc<Kept> {
        let kept = self.kept();
        let Some(ignored) = ignored.filter(|_| !kept.barriers.is_empty()) else { return kept };
        let barriers = kept.barriers.iter().filter(|barrier| !ignored.has_any(barrier.owners()));
        Arc::new(Kept { barriers: barriers.cloned().collect(), owners: BTreeSet::new() })
    }

    /// Keeps a barrier. To make room, it drops the smallest, which are the cheapest to trace again.
    fn add(&self, barrier: &Arc<Barrier>, room: usize) {
        let mut kept = self.0.write().unwrap_or_else(PoisonError::into_inner);
        if barrier.heap_bytes() > room || kept.barriers.iter().any(|old| old.is_like(barrier)) {
            return;
        }
        let kept = Arc::make_mut(&mut kept);
        while kept.barriers.len() == MAX_KEPT || kept.heap_bytes() + barrier.heap_bytes() > room {
            let indices = 0..kept.barriers.len();
            let smallest = indices.min_by_key(|&index| kept.barriers[index].heap_bytes());
            let Some(smallest) = smallest else { break };
            kept.barriers.remove(smallest);
        }
        kept.owners.extend(barrier.owners());
        kept.barriers.push(barrier.clone());
    }
}

impl Kept {
    fn heap_bytes(&self) -> usize {
        self.barriers.iter().map(|barrier| barrier.heap_bytes()).sum()
    }
}

/// The barriers that one query knows of: the world's when it first looked, and then its own.
#[derive(Clone, Debug, Default)]
pub(crate) struct KnownBarriers {
    cached: Option<Arc<Kept>>,
    found: Vec<Arc<Barrier>>,
}

impl KnownBarriers {
    /// Takes in the world's barriers, unless that would renumber those that it has.
    pub fn recall(&mut self, memory: Memory<'_>) {
        if self.cached.is_none() && self.found.is_empty() {
            self.cached = memory.map(|(cache, _, ignored)| cache.kept_without(ignored));
        }
    }

    pub fn add(&mut self, barrier: Arc<Barrier>, memory: Memory<'_>) {
        self.recall(memory);
        if let Some((cache, room, _)) = memory {
            cache.add(&barrier, room);
        }
        self.found.push(barrier);
    }

    /// Later calls give the same ones first.
    pub fn iter(&self) -> impl Iterator<Item = &Arc<Barrier>> {
        self.cached.iter().flat_map(|kept| &kept.barriers).chain(&self.found)
    }
}
