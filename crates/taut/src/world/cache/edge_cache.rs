use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::band::BandCache;
use super::budget::{BYTES_PER_MISS, Budget};
use super::invalidation::Edit;
use super::radii::RecentRadii;
use crate::Bounds;
use crate::world::scene::Scene;

const DEFAULT_LIMIT: usize = 256 << 20;
/// One part in this many of the limit is left for the barriers that searches find.
const SPARE_SHARE: usize = 8;
/// The most bands that are kept, since every query and every edit goes through their list.
const MOST_BANDS: usize = 256;
/// A band starts with an empty page for each chain. One query pays for making this many.
const CHAINS_PER_QUERY: usize = 16_384;

/// A world's known edges, in a [`BandCache`] for each band of radii in regular use.
///
/// Clones share it, and fill it for each other, until an edit to the base gives one its own copy.
#[derive(Clone, Debug)]
pub(crate) struct EdgeCache {
    bands: Arc<Mutex<Bands>>,
    limit: usize,
}

#[derive(Debug)]
struct Bands {
    /// The most recently used first.
    kept: Vec<KeptBand>,
    recent: RecentRadii,
    budget: Arc<Budget>,
}

#[derive(Debug)]
struct KeptBand {
    cache: Arc<BandCache>,
    /// The nodes that edits have checked since the last query.
    upkeep: usize,
}

impl Default for EdgeCache {
    fn default() -> Self {
        Self::with_limit(DEFAULT_LIMIT)
    }
}

impl EdgeCache {
    pub fn with_limit(limit: usize) -> Self {
        let budget = Budget::new(limit - limit / SPARE_SHARE);
        let bands = Bands { kept: Vec::new(), recent: RecentRadii::default(), budget };
        Self { bands: Arc::new(Mutex::new(bands)), limit }
    }

    pub fn clear(&mut self) {
        *self = Self::with_limit(self.limit);
    }

    /// The part of the limit that the bands leave alone.
    pub fn spare_room(&self) -> usize {
        self.limit / SPARE_SHARE
    }

    pub fn usage(&self) -> usize {
        self.bands().budget.used()
    }

    pub fn is_shared(&self) -> bool {
        Arc::strong_count(&self.bands) > 1
    }

    /// Whether there is anything that an edit could outdate.
    pub fn is_in_use(&self) -> bool {
        !self.bands().kept.is_empty()
    }

    fn bands(&self) -> MutexGuard<'_, Bands> {
        self.bands.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The cache for a radius, if it has one.
    pub fn band(&self, radius: f64) -> Option<Arc<BandCache>> {
        let bands = self.bands();
        Some(bands.kept[bands.position(radius)?].cache.clone())
    }

    /// Counts a query, and gives its cache once its radius has come up often enough to pay for one.
    pub fn band_for_query(&self, scene: &Scene, radius: f64) -> Option<Arc<BandCache>> {
        let (mut bands, chains) = (self.bands(), scene.base.chains.len());
        if bands.budget.take_eviction() {
            bands.kept.pop();
        }
        let place = match bands.position(radius) {
            Some(place) => place,
            None => {
                let band = bands.recent.propose(radius, chains / CHAINS_PER_QUERY)?;
                let cache = Arc::new(BandCache::new(band, chains, &bands.budget)?);
                bands.kept.truncate(MOST_BANDS - 1);
                bands.kept.push(KeptBand { cache, upkeep: 0 });
                bands.kept.len() - 1
            }
        };
        bands.kept[..=place].rotate_right(1);
        bands.kept[0].upkeep = 0;
        Some(bands.kept[0].cache.clone())
    }

    /// Repairs or drops what is outdated by an edit to the base within `area`.
    pub fn invalidate(&mut self, scene: &Scene, area: Bounds, edit: Edit<'_>) {
        if self.is_shared() {
            let copy = self.bands().copy();
            self.bands = Arc::new(Mutex::new(copy));
        }
        let Some(bands) = Arc::get_mut(&mut self.bands) else { return };
        bands.get_mut().unwrap_or_else(PoisonError::into_inner).kept.retain_mut(|kept| {
            Arc::get_mut(&mut kept.cache).is_some_and(|cache| {
                kept.upkeep += cache.invalidate(scene, area, edit);
                // After many edits in a row, starting again is cheaper than going on checking.
                kept.upkeep <= cache.bytes() / BYTES_PER_MISS
                    && cache.cover(scene.base.chains.len())
            })
        });
    }
}

impl Bands {
    /// The place of the band for just this radius, or else of the fullest that holds it.
    fn position(&self, radius: f64) -> Option<usize> {
        let caches = self.kept.iter().map(|kept| &kept.cache).enumerate();
        let holding = caches.filter(|(_, cache)| cache.band.contains(radius));
        holding.max_by_key(|(_, cache)| (cache.band.is_exact(), cache.bytes())).map(|(at, _)| at)
    }

    fn copy(&self) -> Self {
        let budget = Budget::new(self.budget.limit());
        let kept = self.kept.iter().filter_map(|KeptBand { cache, upkeep }| {
            Some(KeptBand { cache: Arc::new(cache.copy(&budget)?), upkeep: *upkeep })
        });
        Self { kept: kept.collect(), recent: self.recent.clone(), budget }
    }
}
