use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use crate::Bounds;
use crate::sort::Sort;
use crate::world::ignored::FilteredGroup;
use crate::world::removal::{Removal, TagBits};

/// The obstacles of the base that would have mattered to some cached successors, but that the query
/// which found them ignored. They serve any query that ignores just the same of what matters.
///
/// Each method takes the test of whether something in a box could matter.
#[derive(Debug, Default)]
pub(super) struct Absent {
    /// All that have one of these.
    tags: TagBits,
    /// The others, in ascending order. The pointer is thin, as there seldom are any.
    owners: Option<Box<Box<[u32]>>>,
    /// The tags that have been looked for, and in the upper half those that something which matters
    /// has. It spares most queries any test of boxes.
    tags_seen: AtomicU64,
}

impl Clone for Absent {
    fn clone(&self) -> Self {
        let tags_seen = self.tags_seen.load(Relaxed).into();
        Self { tags: self.tags, owners: self.owners.clone(), tags_seen }
    }
}

impl Absent {
    pub fn new(base: &FilteredGroup, matters: impl Fn(Bounds) -> bool) -> Self {
        let (mut absent, mut owners) = (Self::default(), Vec::new());
        absent.tags = base.by_tag.as_ref().map_or(0, |it| absent.tags_that_matter(it, &matters));
        any_unnumbered(base, matters, |owner| {
            owners.push(owner);
            false
        });
        owners.order();
        Self { owners: (!owners.is_empty()).then(|| Box::new(owners.into())), ..absent }
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.tags == 0 && self.owners.is_none()
    }

    pub fn lists_owners(&self) -> bool {
        self.owners.is_some()
    }

    pub fn heap_bytes(&self) -> usize {
        self.owners.as_ref().map_or(0, |owners| size_of::<Box<[u32]>>() + size_of_val(&***owners))
    }

    /// To call when an obstacle that may matter has come.
    pub fn forget_tags_seen(&mut self) {
        *self.tags_seen.get_mut() = 0;
    }

    #[inline]
    pub fn has_same_tags(&self, base: &FilteredGroup, matters: impl Fn(Bounds) -> bool) -> bool {
        let Some(removal) = &base.by_tag else { return self.tags == 0 };
        self.tags & !removal.tags == 0 && self.tags == self.tags_that_matter(removal, matters)
    }

    #[inline]
    pub fn has_same_owners(&self, base: &FilteredGroup, matters: impl Fn(Bounds) -> bool) -> bool {
        let owners = self.owners.as_ref().map_or(&[][..], |owners| owners);
        owners.iter().all(|&owner| base.removals().any(|removal| removal.has(owner)))
            && !any_unnumbered(base, matters, |owner| owners.binary_search(&owner).is_err())
    }

    /// Those of a removal's tags that something which matters has.
    #[inline]
    fn tags_that_matter(&self, removal: &Removal, matters: impl Fn(Bounds) -> bool) -> TagBits {
        let seen = self.tags_seen.load(Relaxed);
        let (unseen, mut found) = (removal.tags & !(seen as TagBits), (seen >> 32) as TagBits);
        if unseen != 0 {
            removal.any(matters, |place| {
                found |= removal.owners_tags[place] & unseen;
                unseen & !found == 0
            });
            self.tags_seen.fetch_or(u64::from(found) << 32 | u64::from(unseen), Relaxed);
        }
        found & removal.tags
    }
}

/// Whether `is_found` holds for any owner that matters, and is ignored for no numbered tag.
#[inline]
fn any_unnumbered(
    base: &FilteredGroup,
    matters: impl Fn(Bounds) -> bool,
    mut is_found: impl FnMut(u32) -> bool,
) -> bool {
    base.removals().filter(|removal| removal.has_unnumbered).any(|removal| {
        removal.any(&matters, |at| removal.owners_tags[at] == 0 && is_found(removal.owners[at]))
    })
}
