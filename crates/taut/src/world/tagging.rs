//! Obstacles' tags, and switching obstacles off and on.

use super::World;
use super::cache::Edit;
use super::scene::Tier;
use crate::{Error, ObstacleId, Tags};

impl World {
    /// An obstacle's tags.
    pub fn tags(&self, id: ObstacleId) -> Result<&Tags, Error> {
        Ok(&self.slots.get(id)?.tags)
    }

    /// Gives an obstacle tags in place of those that it had, by which a query can
    /// [ignore](Self::filtered) it. They stay through moves and [`replace`](Self::replace).
    pub fn set_tags(&mut self, id: ObstacleId, tags: impl Into<Tags>) -> Result<(), Error> {
        let tags = tags.into();
        if self.is_view() {
            return self.edit_whole(|world| world.set_tags(id, tags));
        }
        let entry = self.slots.get(id)?;
        if entry.tags == tags {
            return Ok(());
        }
        let slot = entry.slot;
        self.slots.set_tags(slot, tags);
        // To some filters it has come or gone.
        for tier in Tier::BOTH {
            self.removals.clear(tier);
            for member in self.members_in(tier, [slot].into_iter()) {
                let area = self.scene.group(tier).tree.bounds_of(member);
                self.changes.record(area);
                if tier == Tier::Base {
                    self.cache.invalidate(&self.scene, area, Edit::Remove(&[]));
                }
            }
        }
        Ok(())
    }

    /// Every tag that an obstacle has, in ascending order.
    pub fn obstacle_tags(&self) -> impl Iterator<Item = &str> {
        self.slots.tags()
    }

    /// The obstacles that have a tag, in the order of [`ids`](Self::ids).
    pub fn ids_with_tag(&self, tag: &str) -> impl Iterator<Item = ObstacleId> + use<'_> {
        self.slots.with_tag(tag).filter_map(|slot| self.slots.id_at(slot))
    }

    /// Whether an obstacle is switched on, as each is at first.
    pub fn is_enabled(&self, id: ObstacleId) -> Result<bool, Error> {
        Ok(self.slots.get(id)?.is_enabled)
    }

    /// Switches an obstacle on or off. One that is off is in nobody's way, but keeps its id, its tags
    /// and its pose, and can still be moved.
    ///
    /// ```
    /// # use taut::{Obstacle, World};
    /// let mut world = World::new();
    /// let door = world.insert(Obstacle::wall([[3.0, -4.0], [3.0, 4.0]])?);
    /// world.set_enabled(door, false)?;
    /// assert_eq!(world.path([0.0, 0.0], [6.0, 0.0])?.length(), 6.0);
    /// world.set_enabled(door, true)?;
    /// assert_eq!(world.path([0.0, 0.0], [6.0, 0.0])?.length(), 10.0);
    /// # Ok::<(), taut::Error>(())
    /// ```
    pub fn set_enabled(&mut self, id: ObstacleId, is_enabled: bool) -> Result<(), Error> {
        if self.is_enabled(id)? == is_enabled {
            return Ok(());
        }
        if self.is_view() {
            return self.edit_whole(|world| world.set_enabled(id, is_enabled));
        }
        let entry = self.slots.get_mut(id)?;
        entry.is_enabled = is_enabled;
        if is_enabled {
            self.put_in(id);
        } else {
            // Only what is in the overlay is ever merged.
            let tier = std::mem::replace(&mut entry.tier, Tier::Base);
            let (slot, member) = (entry.slot, entry.member);
            self.take_out(slot, tier, member);
        }
        Ok(())
    }
}
