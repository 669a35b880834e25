use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::BandCache;
use super::band::Budget;
use crate::Bounds;
use crate::world::scene::Scene;

const DEFAULT_LIMIT: usize = 256 << 20;
const MAX_RADII: usize = 32;
/// One part in this many of the limit is left for the enclosed regions that searches find.
const SPARE_SHARE: usize = 8;

/// A world's layers of known edges, one for each radius in regular use.
///
/// It changes only how fast a search is, never what it finds.
#[derive(Debug)]
pub(crate) struct EdgeCache {
    /// The most recently used first.
    radii: Mutex<Vec<Radius>>,
    budget: Arc<Budget>,
    limit: usize,
}

#[derive(Debug)]
struct Radius {
    value: f64,
    queries: usize,
    /// The fans that edits have looked at since the last query.
    upkeep: usize,
    layer: Option<Arc<BandCache>>,
}

impl Default for EdgeCache {
    fn default() -> Self {
        Self::with_limit(DEFAULT_LIMIT)
    }
}

impl Clone for EdgeCache {
    fn clone(&self) -> Self {
        Self::with_limit(self.limit)
    }
}

impl EdgeCache {
    pub fn with_limit(limit: usize) -> Self {
        let budget = Budget {
            limit: limit - limit / SPARE_SHARE,
            used: AtomicUsize::new(0),
            refusals: AtomicUsize::new(0),
        };
        Self { radii: Mutex::default(), budget: Arc::new(budget), limit }
    }

    /// The part of the limit that the layers leave alone.
    pub fn spare_room(&self) -> usize {
        self.limit - self.budget.limit
    }

    pub fn usage(&self) -> usize {
        self.budget.used.load(Relaxed)
    }

    fn radii(&self) -> MutexGuard<'_, Vec<Radius>> {
        self.radii.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The layer for a radius, if it has one.
    pub fn layer(&self, radius: f64) -> Option<Arc<BandCache>> {
        self.radii().iter().find(|known| known.value == radius)?.layer.clone()
    }

    /// Counts a query, and gives its layer once its radius has come up often enough to pay for one.
    pub fn layer_for_query(&self, scene: &Scene, radius: f64) -> Option<Arc<BandCache>> {
        let mut radii = self.radii();
        let place = radii.iter().position(|known| known.value == radius).unwrap_or_else(|| {
            radii.truncate(MAX_RADII - 1);
            radii.push(Radius { value: radius, queries: 0, upkeep: 0, layer: None });
            radii.len() - 1
        });
        radii[..=place].rotate_right(1);

        // Make room once doing without has cost more than filling the cache again would.
        if self.budget.refusals.load(Relaxed) > 64 + self.usage() / 64 {
            if let Some(oldest) = radii.iter_mut().rfind(|known| known.layer.is_some()) {
                (oldest.layer, oldest.queries) = (None, 0);
            }
            self.budget.refusals.store(0, Relaxed);
        }

        let (current, chains) = (&mut radii[0], scene.base.chains.len());
        (current.queries, current.upkeep) = (current.queries + 1, 0);
        if current.layer.is_none() && current.queries > 1 + chains / 16_384 {
            current.layer = BandCache::new(radius, chains, &self.budget).map(Arc::new);
        }
        current.layer.clone()
    }

    /// Whether there is anything that an edit could outdate.
    pub fn is_in_use(&mut self) -> bool {
        let radii = self.radii.get_mut().unwrap_or_else(PoisonError::into_inner);
        radii.iter().any(|radius| radius.layer.is_some())
    }

    /// To call when an obstacle has come to stand still in `area`, or has left it and its chains.
    pub fn forget(&mut self, scene: &Scene, area: Bounds, removed_chains: &[usize]) {
        for radius in self.radii.get_mut().unwrap_or_else(PoisonError::into_inner) {
            let Some(layer) = radius.layer.as_mut().and_then(Arc::get_mut) else {
                radius.layer = None;
                continue;
            };
            removed_chains.iter().for_each(|&chain| layer.forget_chain(chain));
            radius.upkeep += layer.forget_near(scene, area);
            // After many edits in a row, finding the fans again is cheaper than going on checking them.
            let pays = radius.upkeep <= layer.bytes() / 64;
            if !(pays && layer.cover(scene.base.chains.len()) && layer.renew_edition()) {
                radius.layer = None;
            }
        }
    }

    pub fn clear(&mut self) {
        self.radii().clear();
        self.budget.refusals.store(0, Relaxed);
    }
}
