use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::ignored::Removal;
use super::scene::Tier;
use crate::Tags;

/// The most sets of tags that are kept for a tier, since each query goes through their list.
const MOST_KEPT: usize = 64;

/// What the latest filters' tags take out of each tier, until it is edited.
#[derive(Debug, Default)]
pub(super) struct RemovalCache(Mutex<[Kept; 2]>);

/// The oldest first.
type Kept = Vec<(Tags, Option<Arc<Removal>>)>;

impl Clone for RemovalCache {
    fn clone(&self) -> Self {
        Self(Mutex::new(self.kept().clone()))
    }
}

impl RemovalCache {
    pub fn get_or_make(
        &self,
        tier: Tier,
        tags: &Tags,
        make: impl FnOnce() -> Option<Removal>,
    ) -> Option<Arc<Removal>> {
        if let Some((_, known)) = self.kept()[tier as usize].iter().find(|(key, _)| key == tags) {
            return known.clone();
        }
        let made = make().map(Arc::new);
        let kept = &mut self.kept()[tier as usize];
        if kept.len() == MOST_KEPT {
            kept.remove(0);
        }
        kept.push((tags.clone(), made.clone()));
        made
    }

    #[inline]
    pub fn clear(&mut self, tier: Tier) {
        self.0.get_mut().unwrap_or_else(PoisonError::into_inner)[tier as usize].clear();
    }

    pub fn heap_bytes(&self) -> usize {
        self.kept().iter().flatten().flat_map(|(_, it)| it).map(|it| it.heap_bytes()).sum()
    }

    fn kept(&self) -> MutexGuard<'_, [Kept; 2]> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
