use std::sync::Arc;

use super::index::{Chain, Group};
use crate::Bounds;

/// Everything that a search looks at. A clone is a snapshot, and costs nothing until an edit.
#[derive(Clone, Debug, Default)]
pub(crate) struct Scene {
    /// The boundary's outline, and the obstacles that stand still. Only these are cached.
    pub still: Arc<Group>,
    /// Obstacles that keep moving, kept apart so that their moves cost the cache nothing.
    pub moving: Arc<Group>,
    /// The boundary's polygons, which only tell what is inside. Empty if the plane is endless.
    pub floor: Arc<Group>,
}

/// Which of a scene's groups holds an obstacle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Motion {
    Still,
    Moving,
}

impl Motion {
    pub const BOTH: [Self; 2] = [Self::Still, Self::Moving];
}

impl Scene {
    #[inline]
    pub fn group(&self, motion: Motion) -> &Group {
        match motion {
            Motion::Still => &self.still,
            Motion::Moving => &self.moving,
        }
    }

    pub fn group_mut(&mut self, motion: Motion) -> &mut Group {
        Arc::make_mut(match motion {
            Motion::Still => &mut self.still,
            Motion::Moving => &mut self.moving,
        })
    }

    /// The groups that stand in an agent's way.
    #[inline]
    pub fn groups(&self) -> [&Group; 2] {
        [&self.still, &self.moving]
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
        Arc::ptr_eq(&self.still, &other.still)
            && Arc::ptr_eq(&self.moving, &other.moving)
            && Arc::ptr_eq(&self.floor, &other.floor)
    }
}
