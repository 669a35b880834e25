//! The obstacles that a filter has taken out of a scene.

use std::collections::BTreeMap;
use std::ops::ControlFlow;
use std::sync::Arc;

use super::bvh::{Bvh, ChildRef, ObstacleIndex};
use crate::{Bounds, Tags};

/// Cached successors list at most this many obstacles that a tag took away, as each use of them
/// goes through the list.
const MOST_LISTED: usize = 8;

/// What a filter has taken out of each of a scene's groups.
#[derive(Debug)]
pub(crate) struct Ignored {
    /// The filter's tags that some obstacle has.
    pub tags: Tags,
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

/// Some obstacles and fillers, and their group without them.
#[derive(Debug)]
pub(crate) struct Removal {
    pub rest: Arc<ObstacleIndex>,
    /// In ascending order.
    owners: Vec<u32>,
    /// Its items are places among the owners.
    boxes: Bvh,
    /// How many of them have each rounding of `f32`s, by its bits.
    error_counts: BTreeMap<u64, usize>,
}

/// The obstacles of the base that would have mattered to something cached, but were ignored.
#[derive(Clone, Debug)]
pub(crate) struct Absent {
    /// All that have one of these, if they are too many to list.
    tags: Tags,
    /// The others, in ascending order.
    owners: Box<[u32]>,
}

impl Removal {
    /// `None` if there are no members. They may repeat. `error` gives an owner's rounding.
    pub fn new(
        group: &ObstacleIndex,
        mut members: Vec<ChildRef>,
        error: impl Fn(u32) -> Option<f64>,
    ) -> Option<Self> {
        members.first()?;
        members.sort_by_cached_key(|&member| group.owner_of(member));
        members.dedup();
        let owners = Vec::from_iter(members.iter().map(|&member| group.owner_of(member)));
        let (mut boxes, mut error_counts) = (Bvh::default(), BTreeMap::new());
        let places = members.iter().enumerate();
        boxes.insert_all(
            places
                .map(|(at, &member)| (group.tree.bounds_of(member), ChildRef::item(at)))
                .collect(),
        );
        for error in owners.iter().filter_map(|&owner| error(owner)) {
            *error_counts.entry(error.to_bits()).or_default() += 1;
        }
        Some(Self { rest: Arc::new(group.without(&members)), owners, boxes, error_counts })
    }

    pub fn has(&self, owner: u32) -> bool {
        self.owners.binary_search(&owner).is_ok()
    }

    pub fn heap_bytes(&self) -> usize {
        self.rest.tree.heap_bytes() + size_of_val(&self.owners[..]) + self.boxes.heap_bytes()
    }

    /// Whether `is_found` holds for any owner whose box passes a test.
    #[inline]
    fn any(&self, test: impl Fn(Bounds) -> bool, mut is_found: impl FnMut(u32) -> bool) -> bool {
        let visit = |place: usize| match is_found(self.owners[place]) {
            true => ControlFlow::Break(()),
            false => ControlFlow::Continue(()),
        };
        self.boxes.walk(self.boxes.root(), test, visit).is_break()
    }
}

impl FilteredGroup {
    #[inline]
    fn removals(&self) -> impl Iterator<Item = &Removal> {
        self.by_tag.as_deref().into_iter().chain(&self.by_id)
    }

    /// The group as the filter sees it.
    pub fn rest(&self) -> &Arc<ObstacleIndex> {
        self.removals().last().map_or(&self.whole, |removal| &removal.rest)
    }

    /// Whether the two take the same obstacles out of the same group.
    pub fn is_same_as(&self, other: &Self) -> bool {
        let is_same = |(a, b): (&Removal, &Removal)| std::ptr::eq(a, b) || a.owners == b.owners;
        Arc::ptr_eq(&self.whole, &other.whole)
            && self.removals().count() == other.removals().count()
            && self.removals().zip(other.removals()).all(is_same)
    }

    fn has(&self, owner: u32) -> bool {
        self.removals().any(|removal| removal.has(owner))
    }

    /// Whether the box of anything that is taken out passes a test.
    #[inline]
    pub fn has_box(&self, test: impl Fn(Bounds) -> bool) -> bool {
        self.removals().any(|removal| removal.any(&test, |_| true))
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

    /// Those of the base whose boxes matter, if there are any.
    pub fn absent(&self, matters: impl Fn(Bounds) -> bool) -> Option<Absent> {
        let (mut tags, mut owners) = (Tags::new(), Vec::new());
        let mut list = |owner| {
            owners.push(owner);
            owners.len() > MOST_LISTED
        };
        if self.base.by_tag.as_ref().is_some_and(|removal| removal.any(&matters, &mut list)) {
            (tags, owners) = (self.tags.clone(), Vec::new());
        }
        if let Some(removal) = &self.base.by_id {
            removal.any(&matters, |owner| {
                owners.push(owner);
                false
            });
        }
        owners.sort_unstable();
        (!(tags.is_empty() && owners.is_empty())).then(|| Absent { tags, owners: owners.into() })
    }

    /// Whether, of the base's obstacles whose boxes matter, it has just those that were absent.
    pub fn agrees_with(&self, absent: Option<&Absent>, matters: impl Fn(Bounds) -> bool) -> bool {
        let Some(Absent { tags, owners }) = absent else { return !self.base.has_box(matters) };
        let by_tag = self.base.by_tag.as_deref().filter(|_| tags.is_empty());
        let is_unlisted = |owner| owners.binary_search(&owner).is_err();
        (tags.is_empty() || *tags == self.tags)
            && owners.iter().all(|&owner| self.base.has(owner))
            && !by_tag.into_iter().chain(&self.base.by_id).any(|it| it.any(&matters, is_unlisted))
    }
}

impl Absent {
    pub fn bytes(&self) -> usize {
        size_of::<Self>() + size_of_val(&*self.owners)
    }
}
