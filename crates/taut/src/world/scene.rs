use std::sync::Arc;

use super::bvh::{Chain, ObstacleIndex};
use super::ignored::{FilteredGroup, Ignored};
use crate::{Bounds, Point, Precision};

/// Everything that a search looks at. A clone is a snapshot, and costs nothing until an edit.
#[derive(Clone, Debug, Default)]
pub(crate) struct Scene {
    /// The boundary's outline, and the obstacles that seldom change. Only these are cached.
    pub base: Arc<ObstacleIndex>,
    /// Obstacles that keep moving, kept apart so that their moves cost the cache nothing.
    pub overlay: Arc<ObstacleIndex>,
    /// The boundary's polygons, which only tell what is inside. Empty if the plane is endless.
    pub walkable: Arc<ObstacleIndex>,
    pub precision: Precision,
    /// The furthest that the rounding of `f32`s may have moved any outline.
    pub f32_error: f64,
    /// What a filter has taken out of the base and the overlay, if anything.
    pub ignored: Option<Arc<Ignored>>,
}

/// Which of a scene's groups holds an obstacle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Tier {
    Base,
    Overlay,
}

impl Tier {
    pub const BOTH: [Self; 2] = [Self::Base, Self::Overlay];
}

impl Scene {
    #[inline]
    pub fn group(&self, tier: Tier) -> &ObstacleIndex {
        match tier {
            Tier::Base => &self.base,
            Tier::Overlay => &self.overlay,
        }
    }

    pub fn group_mut(&mut self, tier: Tier) -> &mut ObstacleIndex {
        Arc::make_mut(match tier {
            Tier::Base => &mut self.base,
            Tier::Overlay => &mut self.overlay,
        })
    }

    /// The groups that stand in an agent's way.
    #[inline]
    pub fn groups(&self) -> [&ObstacleIndex; 2] {
        [&self.base, &self.overlay]
    }

    /// Visits each chain in an agent's way whose box meets `area`.
    #[inline]
    pub fn for_each_in(&self, area: Bounds, mut visit: impl FnMut(&Chain)) {
        for group in self.groups() {
            group.for_each_in(area, &mut visit);
        }
    }

    /// A little more than the box around everything.
    pub fn bounds(&self) -> Option<Bounds> {
        self.groups().iter().filter_map(|group| group.tree.bounds()).reduce(Bounds::union)
    }

    /// Whether no edit lies between two snapshots.
    pub fn is_same_as(&self, other: &Self) -> bool {
        self.has_same_base(other)
            && (Arc::ptr_eq(&self.overlay, &other.overlay)
                || self.ignores_alike(other, |ignored| &ignored.overlay))
            && Arc::ptr_eq(&self.walkable, &other.walkable)
            && self.precision == other.precision
    }

    fn has_same_base(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.base, &other.base) || self.ignores_alike(other, |ignored| &ignored.base)
    }

    fn ignores_alike(&self, other: &Self, group: fn(&Ignored) -> &FilteredGroup) -> bool {
        let both = self.ignored.as_deref().zip(other.ignored.as_deref());
        both.is_some_and(|(own, other)| group(own).is_same_as(group(other)))
    }

    /// Whether what is cached for one holds for the other.
    pub fn can_share_cache_with(&self, other: &Self) -> bool {
        match (&self.ignored, &other.ignored) {
            (Some(own), Some(other)) => own.base.is_same_by_tag(&other.base),
            _ => Arc::ptr_eq(&self.base, &other.base),
        }
    }

    /// Whether anything that a filter has taken out of the base may be within a distance of a point.
    #[inline]
    pub fn ignores_within(&self, distance: f64, point: Point) -> bool {
        self.ignored.as_ref().is_some_and(|ignored| is_within(&ignored.base, distance, point))
    }
}

#[inline(never)]
fn is_within(group: &FilteredGroup, distance: f64, point: Point) -> bool {
    group.removals().any(|removal| removal.may_be_within(distance, point))
}
