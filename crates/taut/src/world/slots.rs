use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::hash::BuildHasherDefault;

use super::bvh::ChildRef;
use super::id::IdHasher;
use super::scene::Tier;
use crate::{Error, Obstacle, ObstacleId, Pose, Tags};

/// An obstacle in a world.
#[derive(Clone, Debug)]
pub(super) struct Entry {
    pub obstacle: Obstacle,
    pub pose: Pose,
    /// Its place among the entries, and the owner of its chains.
    pub slot: u32,
    pub tags: Tags,
    /// One that is not is in no tier.
    pub is_enabled: bool,
    /// Where its chains are.
    pub member: ChildRef,
    pub tier: Tier,
    /// The world's count of moves at its own last move, or 0 if it has never moved.
    pub moved_at: u64,
    id: ObstacleId,
}

/// A world's obstacles by id. Ids differ from run to run, so only slots may decide an answer.
#[derive(Clone, Debug, Default)]
pub(super) struct Slots {
    entries: Vec<Option<Entry>>,
    vacant: Vec<u32>,
    by_id: HashMap<ObstacleId, u32, BuildHasherDefault<IdHasher>>,
    by_tag: BTreeMap<String, BTreeSet<u32>>,
}

impl Slots {
    pub fn len(&self) -> usize {
        self.by_id.len()
    }

    /// One more than the highest slot.
    pub fn extent(&self) -> usize {
        self.entries.len()
    }

    pub fn heap_bytes(&self) -> usize {
        let obstacles = self.entries.iter().flatten().map(|entry| entry.obstacle.heap_bytes());
        self.entries.capacity() * size_of::<Option<Entry>>()
            + self.vacant.capacity() * size_of::<u32>()
            + self.by_id.capacity() * size_of::<(ObstacleId, u32)>()
            + self.by_tag.values().map(|slots| slots.len() * size_of::<u32>()).sum::<usize>()
            + obstacles.sum::<usize>()
    }

    pub fn reserve(&mut self, more: usize) {
        self.entries.reserve(more.saturating_sub(self.vacant.len()));
        self.by_id.reserve(more);
    }

    /// Adds an obstacle that is not yet in the scene.
    pub fn insert(&mut self, obstacle: Obstacle) -> ObstacleId {
        let slot = self.vacant.pop().unwrap_or(self.entries.len() as u32);
        let mut id = ObstacleId::next();
        // A stored world has the ids of another run.
        while *self.by_id.entry(id).or_insert(slot) != slot {
            id = ObstacleId::next();
        }
        let entry = Some(Entry::new(obstacle, slot, id));
        match self.entries.get_mut(slot as usize) {
            Some(vacant) => *vacant = entry,
            None => self.entries.push(entry),
        }
        id
    }

    pub fn remove(&mut self, id: ObstacleId) -> Result<Entry, Error> {
        let slot = self.by_id.remove(&id).ok_or(Error::StaleId)?;
        self.set_tags(slot, Tags::new());
        self.vacant.push(slot);
        self.entries[slot as usize].take().ok_or(Error::StaleId)
    }

    #[inline]
    pub fn get(&self, id: ObstacleId) -> Result<&Entry, Error> {
        let entry = self.by_id.get(&id).and_then(|&slot| self.entries[slot as usize].as_ref());
        entry.ok_or(Error::StaleId)
    }

    #[inline]
    pub fn get_mut(&mut self, id: ObstacleId) -> Result<&mut Entry, Error> {
        let entry = self.by_id.get(&id).and_then(|&slot| self.entries[slot as usize].as_mut());
        entry.ok_or(Error::StaleId)
    }

    /// The id of the obstacle in a slot, if there is one.
    pub fn id_at(&self, slot: u32) -> Option<ObstacleId> {
        Some(self.at(slot)?.id)
    }

    pub fn at(&self, slot: u32) -> Option<&Entry> {
        self.entries.get(slot as usize)?.as_ref()
    }

    pub fn set_tags(&mut self, slot: u32, tags: Tags) {
        let Some(entry) = &mut self.entries[slot as usize] else { return };
        for tag in std::mem::replace(&mut entry.tags, tags).iter() {
            if self.by_tag.get_mut(tag).is_some_and(|slots| slots.remove(&slot) && slots.is_empty())
            {
                self.by_tag.remove(tag);
            }
        }
        for tag in entry.tags.iter() {
            self.by_tag.entry(tag.to_owned()).or_default().insert(slot);
        }
    }

    /// Every tag that an obstacle has, in ascending order.
    pub fn tags(&self) -> impl Iterator<Item = &str> {
        self.by_tag.keys().map(String::as_str)
    }

    pub fn has_tag(&self, tag: &str) -> bool {
        self.by_tag.contains_key(tag)
    }

    pub fn count_with_tag(&self, tag: &str) -> usize {
        self.by_tag.get(tag).map_or(0, BTreeSet::len)
    }

    /// The slots of the obstacles with a tag, in ascending order.
    pub fn with_tag(&self, tag: &str) -> impl Iterator<Item = u32> + use<'_> {
        self.by_tag.get(tag).into_iter().flatten().copied()
    }
}

impl Entry {
    fn new(obstacle: Obstacle, slot: u32, id: ObstacleId) -> Self {
        let (pose, member, tags) = (Pose::IDENTITY, ChildRef::NONE, Tags::new());
        Self {
            obstacle,
            pose,
            slot,
            tags,
            is_enabled: true,
            member,
            tier: Tier::Base,
            moved_at: 0,
            id,
        }
    }
}

/// What it takes to store a world so that its ids stay valid.
#[cfg(feature = "serde")]
impl super::World {
    /// The id in each slot.
    pub(crate) fn ids_by_slot(&self) -> impl Iterator<Item = Option<ObstacleId>> {
        (0..self.slots.extent() as u32).map(|slot| self.slots.id_at(slot))
    }

    /// A world with these obstacles in its slots. It is exact, so that no seams are looked for
    /// before they have their poses.
    pub(crate) fn with_slots(
        obstacles: Vec<Option<(ObstacleId, Obstacle)>>,
    ) -> Result<Self, Error> {
        ObstacleId::start_count();
        let mut world = Self::new();
        world.set_precision(crate::Precision::Exact)?;
        let Slots { entries, vacant, by_id, .. } = &mut *world.slots;
        for (obstacle, slot) in obstacles.into_iter().zip(0..) {
            match &obstacle {
                None => vacant.push(slot),
                Some((id, _)) if id.to_bits() == 0 || by_id.insert(*id, slot).is_some() => {
                    let id = id.to_bits();
                    return Err(Error::invalid(format!(
                        "an obstacle's id is {id}, but ids must differ and be above 0"
                    )));
                }
                Some(_) => {}
            }
            entries.push(obstacle.map(|(id, obstacle)| Entry::new(obstacle, slot, id)));
        }
        vacant.reverse();
        world.index_all(&world.ids().collect::<Vec<_>>());
        Ok(world)
    }
}
