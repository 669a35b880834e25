//! The obstacles that a filter has taken out of a scene.

use std::sync::Arc;

use super::bvh::ObstacleIndex;
use super::removal::Removal;

/// What a filter has taken out of each of a scene's groups.
#[derive(Debug)]
pub(crate) struct Ignored {
    pub base: FilteredGroup,
    pub overlay: FilteredGroup,
}

/// A group, and what is taken out of it: first by tag, which many queries share, and then by id.
#[derive(Debug)]
pub(crate) struct FilteredGroup {
    pub whole: Arc<ObstacleIndex>,
    pub by_tag: Option<Arc<Removal>>,
    pub by_id: Option<Removal>,
}

impl FilteredGroup {
    #[inline]
    pub fn removals(&self) -> impl Iterator<Item = &Removal> + Clone {
        self.by_tag.as_deref().into_iter().chain(&self.by_id)
    }

    /// The group as the filter sees it.
    pub fn rest(&self) -> &Arc<ObstacleIndex> {
        self.removals().last().map_or(&self.whole, |removal| &removal.rest)
    }

    /// Whether the two take the same obstacles out of the same group.
    pub fn is_same_as(&self, other: &Self) -> bool {
        self.matches(other, |a, b| a.owners == b.owners)
    }

    /// Whether they do so for the same tags, too.
    pub fn is_same_by_tag(&self, other: &Self) -> bool {
        self.matches(other, |a, b| {
            (a.tags, &a.owners, &a.owners_tags) == (b.tags, &b.owners, &b.owners_tags)
        })
    }

    fn matches(&self, other: &Self, is_alike: fn(&Removal, &Removal) -> bool) -> bool {
        Arc::ptr_eq(&self.whole, &other.whole)
            && self.removals().count() == other.removals().count()
            && self
                .removals()
                .zip(other.removals())
                .all(|(a, b)| std::ptr::eq(a, b) || is_alike(a, b))
    }
}

impl Ignored {
    fn removals(&self) -> impl Iterator<Item = &Removal> {
        self.base.removals().chain(self.overlay.removals())
    }

    /// Whether it has any of some owners, which are in ascending order.
    pub fn has_any(&self, owners: &[u32]) -> bool {
        let meet = |few: &[u32], many: &[u32]| few.iter().any(|it| many.binary_search(it).is_ok());
        self.removals().any(|removal| match removal.owners.len() < owners.len() {
            true => meet(&removal.owners, owners),
            false => meet(owners, &removal.owners),
        })
    }

    /// How many of them have a rounding of `f32`s with these bits.
    pub fn count_with_error(&self, bits: u64) -> usize {
        self.removals().filter_map(|removal| removal.error_counts.get(&bits)).sum()
    }
}
