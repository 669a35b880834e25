use std::cell::Cell;
use std::collections::BTreeMap;
use std::ops::ControlFlow;
use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, OnceLock};

use super::bvh::{Bvh, ChildRef, LANES, ObstacleIndex};
use crate::geometry::min;
use crate::sort::Sort;
use crate::{Bounds, Point};

/// The cells along each side of the grid of distances.
const SIDE: usize = 64;

/// A set of tags, by the numbers that a world gives to the first 32 that its queries ignore.
pub(crate) type TagBits = u32;

/// Some obstacles and fillers that a filter takes out of a group, and the group without them.
#[derive(Debug)]
pub(crate) struct Removal {
    pub rest: Arc<ObstacleIndex>,
    /// The tags that it is for.
    pub tags: TagBits,
    /// In ascending order.
    pub owners: Vec<u32>,
    /// Which of those tags each has. One that is ignored by id, or by another tag, has none.
    pub owners_tags: Vec<TagBits>,
    /// Whether any has none.
    pub has_unnumbered: bool,
    /// Its items are places among the owners.
    boxes: Bvh,
    /// Over the whole group, the distance from each cell to the nearest box, as the bits of an `f32`
    /// plus one. It is 0 until it is needed.
    distances: OnceLock<Box<[AtomicU32]>>,
    area: Bounds,
    /// How many of them have each rounding of `f32`s, by its bits.
    pub error_counts: BTreeMap<u64, usize>,
}

impl Removal {
    /// `None` if there are no members. They may repeat. `describe` gives an owner's share of the
    /// tags, and its rounding.
    pub fn new(
        group: &ObstacleIndex,
        mut members: Vec<ChildRef>,
        tags: TagBits,
        describe: impl Fn(u32) -> (TagBits, Option<f64>),
    ) -> Option<Self> {
        members.first()?;
        members.order_by_cached_key(|&member| group.owner_of(member));
        members.dedup();
        let owners = Vec::from_iter(members.iter().map(|&member| group.owner_of(member)));
        let (mut boxes, mut error_counts, mut owners_tags) =
            <(Bvh, BTreeMap<_, _>, Vec<_>)>::default();
        let entry = |(place, &member)| (group.tree.bounds_of(member), ChildRef::item(place));
        boxes.insert_all(members.iter().enumerate().map(entry).collect());
        for (tags, error) in owners.iter().map(|&owner| describe(owner)) {
            owners_tags.push(tags);
            error
                .into_iter()
                .for_each(|error| *error_counts.entry(error.to_bits()).or_default() += 1);
        }
        Some(Self {
            rest: Arc::new(group.without(&members)),
            tags,
            owners,
            has_unnumbered: owners_tags.contains(&0),
            owners_tags,
            boxes,
            distances: OnceLock::new(),
            area: group.tree.bounds()?,
            error_counts,
        })
    }

    pub fn has(&self, owner: u32) -> bool {
        self.owners.binary_search(&owner).is_ok()
    }

    pub fn heap_bytes(&self) -> usize {
        self.rest.tree.heap_bytes()
            + 2 * size_of_val(&self.owners[..])
            + self.boxes.heap_bytes()
            + self.distances.get().map_or(0, |cells| size_of_val(&**cells))
    }

    /// Whether `is_found` holds for the place of any owner whose box passes a test.
    #[inline]
    pub fn any(
        &self,
        test: impl Fn(Bounds) -> bool,
        mut is_found: impl FnMut(usize) -> bool,
    ) -> bool {
        let visit = |place: usize| match is_found(place) {
            true => ControlFlow::Break(()),
            false => ControlFlow::Continue(()),
        };
        self.boxes.walk(self.boxes.root(), test, visit).is_break()
    }

    /// Whether a box may be within a distance of a point. A search asks this of most edges.
    #[inline]
    pub fn may_be_within(&self, distance: f64, point: Point) -> bool {
        let is_within = |bounds: Bounds| bounds.distance_squared(point) <= distance * distance;
        if self.owners.len() <= LANES {
            return self.boxes.node(self.boxes.root()).lanes_where(is_within) != 0;
        }
        let step = self.area.width().max(self.area.height()) / SIDE as f64;
        let place = (point - self.area.min) * step.recip();
        let [column, row] = [place.x, place.y].map(|at| (at as usize).min(SIDE - 1));
        let middle = self.area.min + Point::new(column as f64 + 0.5, row as f64 + 0.5) * step;
        let cells = self.distances.get_or_init(|| (0..SIDE * SIDE).map(|_| 0.into()).collect());
        let cell = &cells[row * SIDE + column];
        let bits = cell.load(Relaxed).checked_sub(1).unwrap_or_else(|| {
            let bits = (self.distance_from(middle) as f32).next_down().max(0.0).to_bits();
            cell.store(bits + 1, Relaxed);
            bits
        });
        let (known, offset) = (f64::from(f32::from_bits(bits)), point.distance(middle));
        known - offset <= distance && (known + offset <= distance || self.any(is_within, |_| true))
    }

    #[cold]
    fn distance_from(&self, point: Point) -> f64 {
        let least = Cell::new(f64::INFINITY);
        let visit = |place| {
            let bounds = self.boxes.bounds_of(ChildRef::item(place));
            least.set(min(least.get(), bounds.distance_squared(point)));
        };
        self.boxes.for_each(
            self.boxes.root(),
            |it| it.distance_squared(point) < least.get(),
            visit,
        );
        least.get().sqrt()
    }
}
