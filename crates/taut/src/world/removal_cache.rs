use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::removal::{Removal, TagBits};
use super::scene::Tier;
use crate::Tags;

/// The most sets of tags that are kept for a tier, since each query goes through their list.
const MOST_KEPT: usize = 64;

/// What the latest filters' tags take out of each tier, until it is edited.
#[derive(Debug, Default)]
pub(super) struct RemovalCache {
    kept: Mutex<[Kept; 2]>,
    /// The tags that have a number. All clones agree on them, as they may share an edge cache.
    numbered: Arc<Mutex<Vec<String>>>,
}

/// The oldest first.
type Kept = Vec<(Tags, Option<Arc<Removal>>)>;

impl Clone for RemovalCache {
    fn clone(&self) -> Self {
        Self { kept: Mutex::new(self.kept().clone()), numbered: self.numbered.clone() }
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

    /// Those of some tags that have a number, or can still get one, each with its bit.
    pub fn bits_of<'a>(&self, tags: &'a Tags) -> Vec<(&'a str, TagBits)> {
        let mut numbered = self.numbered.lock().unwrap_or_else(PoisonError::into_inner);
        let bit = |tag: &'a str| {
            if numbered.len() < TagBits::BITS as usize && numbered.iter().all(|it| it != tag) {
                numbered.push(tag.to_owned());
            }
            Some((tag, 1 << numbered.iter().position(|it| it == tag)?))
        };
        tags.iter().filter_map(bit).collect()
    }

    #[inline]
    pub fn clear(&mut self, tier: Tier) {
        self.kept.get_mut().unwrap_or_else(PoisonError::into_inner)[tier as usize].clear();
    }

    pub fn heap_bytes(&self) -> usize {
        self.kept().iter().flatten().flat_map(|(_, it)| it).map(|it| it.heap_bytes()).sum()
    }

    fn kept(&self) -> MutexGuard<'_, [Kept; 2]> {
        self.kept.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
