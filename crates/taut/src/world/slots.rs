use std::fmt;
use std::sync::atomic::{AtomicU32, Ordering};

use super::bvh::ChildRef;
use super::scene::Tier;
use crate::{Error, Obstacle, Pose};

/// Names an obstacle in the world that it was inserted into, and in clones and stored copies of it.
///
/// Using it after the obstacle's removal, or on another world, gives [`Error::StaleId`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ObstacleId {
    slot: u32,
    stamp: u32,
}

impl ObstacleId {
    /// The id as a number, to keep where a Rust type cannot go. It is never 0.
    pub fn to_bits(self) -> u64 {
        u64::from(self.stamp) << 32 | u64::from(self.slot)
    }

    /// The id that [`to_bits`](Self::to_bits) made a number of.
    pub fn from_bits(bits: u64) -> Self {
        Self { slot: bits as u32, stamp: (bits >> 32) as u32 }
    }

    pub(crate) fn slot(self) -> u32 {
        self.slot
    }

    #[cfg(feature = "serde")]
    pub(crate) fn stamp(self) -> u32 {
        self.stamp
    }
}

impl fmt::Display for ObstacleId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "obstacle {}", self.slot)
    }
}

/// An obstacle in a world.
#[derive(Clone, Debug)]
pub(super) struct Entry {
    pub obstacle: Obstacle,
    pub pose: Pose,
    /// Where its chains are.
    pub member: ChildRef,
    pub tier: Tier,
    /// The world's count of moves at its own last move, or 0 if it has never moved.
    pub moved_at: u64,
    stamp: u32,
}

/// A world's obstacles by id.
#[derive(Clone, Debug, Default)]
pub(super) struct Slots {
    entries: Vec<Option<Entry>>,
    vacant: Vec<u32>,
    /// The highest stamp that was ever given out here.
    newest_stamp: u32,
}

/// Stamps are drawn from one count for all worlds, which is how a foreign id is noticed.
static NEXT_STAMP: AtomicU32 = AtomicU32::new(1);

impl Slots {
    pub fn len(&self) -> usize {
        self.entries.len() - self.vacant.len()
    }

    /// One more than the highest slot.
    pub fn extent(&self) -> usize {
        self.entries.len()
    }

    pub fn heap_bytes(&self) -> usize {
        let obstacles = self.entries.iter().flatten().map(|entry| entry.obstacle.heap_bytes());
        self.entries.capacity() * size_of::<Option<Entry>>()
            + self.vacant.capacity() * size_of::<u32>()
            + obstacles.sum::<usize>()
    }

    pub fn reserve(&mut self, more: usize) {
        self.entries.reserve(more.saturating_sub(self.vacant.len()));
    }

    /// Adds an obstacle that is not yet in the scene.
    pub fn insert(&mut self, obstacle: Obstacle) -> ObstacleId {
        let stamp = NEXT_STAMP.fetch_add(1, Ordering::Relaxed).max(1);
        self.newest_stamp = self.newest_stamp.max(stamp);
        let (pose, member) = (Pose::IDENTITY, ChildRef::NONE);
        let entry = Some(Entry { obstacle, pose, member, tier: Tier::Base, moved_at: 0, stamp });
        let slot = self.vacant.pop().unwrap_or(self.entries.len() as u32);
        match self.entries.get_mut(slot as usize) {
            Some(vacant) => *vacant = entry,
            None => self.entries.push(entry),
        }
        ObstacleId { slot, stamp }
    }

    pub fn remove(&mut self, id: ObstacleId) -> Result<Entry, Error> {
        let slot = self.entries.get_mut(id.slot as usize);
        let entry = slot.and_then(|slot| slot.take_if(|entry| entry.stamp == id.stamp));
        entry.ok_or(Error::StaleId).inspect(|_| self.vacant.push(id.slot))
    }

    pub fn get(&self, id: ObstacleId) -> Result<&Entry, Error> {
        let entry = self.entries.get(id.slot as usize).and_then(Option::as_ref);
        entry.filter(|entry| entry.stamp == id.stamp).ok_or(Error::StaleId)
    }

    pub fn get_mut(&mut self, id: ObstacleId) -> Result<&mut Entry, Error> {
        let entry = self.entries.get_mut(id.slot as usize).and_then(Option::as_mut);
        entry.filter(|entry| entry.stamp == id.stamp).ok_or(Error::StaleId)
    }

    /// The id of a chain's owner, unless that is the boundary.
    pub fn id_at(&self, slot: u32) -> Option<ObstacleId> {
        Some(ObstacleId { slot, stamp: self.entries.get(slot as usize)?.as_ref()?.stamp })
    }
}

/// What it takes to store a world so that its ids stay valid.
#[cfg(feature = "serde")]
impl super::World {
    pub(crate) fn newest_stamp(&self) -> u32 {
        self.slots.newest_stamp
    }

    /// A world with an obstacle for each slot that has a stamp.
    pub(crate) fn with_stamps(
        stamps: &[Option<u32>],
        newest_stamp: u32,
        obstacles: Vec<Obstacle>,
    ) -> Result<Self, Error> {
        if let Some(stamp) = stamps.iter().flatten().find(|&&at| at == 0 || at > newest_stamp) {
            return Err(Error::invalid(format!(
                "an obstacle's stamp is {stamp}, but it must be from 1 to {newest_stamp}"
            )));
        }
        // Ids that were stale when the world was stored must not be given out again.
        NEXT_STAMP.fetch_max(newest_stamp.saturating_add(1), Ordering::Relaxed);

        // Slots are filled from the end of the list of vacant ones.
        let mut vacant: Vec<u32> = (0..stamps.len() as u32).rev().collect();
        vacant.sort_by_key(|&slot| stamps[slot as usize].is_some());
        let mut world = Self::new();
        world.slots = Slots { entries: vec![None; stamps.len()], vacant, newest_stamp };
        world.insert_all(obstacles);
        for (entry, &stamp) in world.slots.entries.iter_mut().flatten().zip(stamps.iter().flatten())
        {
            entry.stamp = stamp;
        }
        world.slots.newest_stamp = newest_stamp;
        Ok(world)
    }
}
