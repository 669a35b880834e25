//! What searches across links have learned about one floor, for the latest few agents.

use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};

use taut::links::FloorCache;

use crate::error::Result;
use crate::route::Route;
use crate::travel::Travel;

const MOST_AGENTS: usize = 8;
const DEFAULT_LIMIT: usize = 256 << 20;

type Shared = Arc<FloorCache<Route>>;
type Entry = (Travel, u64, Shared);

/// Any edit to the floor must clear it. Once it has been used, its clones share it.
#[derive(Clone, Debug, Default)]
pub(crate) struct LinkCaches {
    /// Each after its agent and the revision of the links, with the latest last.
    entries: OnceLock<Arc<Mutex<Vec<Entry>>>>,
    limit: Option<usize>,
}

impl LinkCaches {
    /// The cache for an agent. If there is none, `make` gets the bytes that it may take.
    pub fn get(
        &self,
        (travel, revision): (&Travel, u64),
        make: impl FnOnce(usize) -> Result<FloorCache<Route>>,
    ) -> Result<Shared> {
        let find = |entries: &[Entry]| {
            entries.iter().find(|it| it.1 == revision && it.0 == *travel).map(|it| it.2.clone())
        };
        if let Some(cache) = find(&self.lock()) {
            return Ok(cache);
        }
        let cache = Arc::new(make(self.limit.unwrap_or(DEFAULT_LIMIT) / MOST_AGENTS)?);
        let mut entries = self.lock();
        if let Some(cache) = find(&entries) {
            return Ok(cache);
        }
        entries.retain(|it| it.1 == revision);
        if entries.len() == MOST_AGENTS {
            _ = entries.remove(0);
        }
        entries.push((travel.clone(), revision, cache.clone()));
        Ok(cache)
    }

    #[inline]
    pub fn clear(&mut self) {
        self.entries.take();
    }

    pub fn share_with_clones(&self) {
        self.entries.get_or_init(Arc::default);
    }

    pub fn set_limit(&mut self, bytes: usize) {
        *self = Self { entries: OnceLock::new(), limit: Some(bytes) };
    }

    pub fn memory_usage(&self) -> usize {
        self.lock().iter().map(|it| it.2.memory_usage()).sum()
    }

    fn lock(&self) -> MutexGuard<'_, Vec<Entry>> {
        self.entries.get_or_init(Arc::default).lock().unwrap_or_else(PoisonError::into_inner)
    }
}
