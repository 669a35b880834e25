//! A world's terrain, under a BVH of its own.

use std::collections::BTreeMap;

use super::region::{Terrain, TerrainId};
use crate::world::bvh::{ChildRef, ObstacleIndex};
use crate::{Bounds, Error, Pose};

/// The rank of terrain that lies under all other.
pub(super) const BASE_RANK: u64 = 0;

#[derive(Clone, Debug)]
pub(super) struct Entry {
    pub id: TerrainId,
    pub terrain: Terrain,
    pub pose: Pose,
    /// The higher lies on top.
    pub rank: u64,
    member: ChildRef,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Layer {
    /// A chain's owner is its entry's slot.
    pub index: ObstacleIndex,
    slots: Vec<Option<Entry>>,
    spare_slots: Vec<u32>,
    slot_of: BTreeMap<TerrainId, u32>,
    /// How many entries have each cost, by its bits, which sort as it does.
    costs: BTreeMap<u64, usize>,
    pub top_rank: u64,
}

impl Layer {
    pub fn entries(&self) -> impl Iterator<Item = &Entry> {
        self.slots.iter().flatten()
    }

    pub fn in_slot(&self, slot: u32) -> Option<&Entry> {
        self.slots.get(slot as usize)?.as_ref()
    }

    pub fn get(&self, id: TerrainId) -> Result<&Entry, Error> {
        self.slot_of.get(&id).and_then(|&slot| self.in_slot(slot)).ok_or(Error::StaleId)
    }

    pub fn lowest_cost(&self) -> Option<f64> {
        self.costs.keys().next().map(|&bits| f64::from_bits(bits))
    }

    /// Returns the area that it covers.
    pub fn insert(&mut self, id: TerrainId, terrain: Terrain, pose: Pose, rank: u64) -> Bounds {
        let slot = self.take_slot();
        let member = self.index.insert(terrain.polygon(), pose, slot);
        self.fill(slot, Entry { id, terrain, pose, rank, member })
    }

    /// Inserts terrain with its id and rank where its own vertices put it.
    pub fn insert_all(&mut self, all: Vec<(TerrainId, Terrain, u64)>) -> Bounds {
        let slots: Vec<u32> = all.iter().map(|_| self.take_slot()).collect();
        let polygons = all.iter().map(|(_, terrain, _)| terrain.polygon());
        let members = self.index.insert_all(polygons.zip(slots.iter().copied()));
        let mut area = Bounds::EMPTY;
        for ((slot, member), (id, terrain, rank)) in slots.into_iter().zip(members).zip(all) {
            let entry = Entry { id, terrain, pose: Pose::IDENTITY, rank, member };
            area = area.union(self.fill(slot, entry));
        }
        area
    }

    /// Returns the entry, and the area that it covered.
    pub fn remove(&mut self, id: TerrainId) -> Result<(Entry, Bounds), Error> {
        let slot = self.slot_of.remove(&id).ok_or(Error::StaleId)?;
        let entry = self.slots[slot as usize].take().ok_or(Error::StaleId)?;
        let area = entry.terrain.polygon().bounds_at(entry.pose);
        self.index.remove(entry.member, |_| {});
        self.spare_slots.push(slot);
        let cost = entry.terrain.cost().to_bits();
        if let Some(count) = self.costs.remove(&cost).filter(|&count| count > 1) {
            self.costs.insert(cost, count - 1);
        }
        Ok((entry, area))
    }

    pub fn heap_bytes(&self) -> usize {
        let polygons = self.entries().map(|entry| entry.terrain.polygon().heap_bytes());
        self.index.heap_bytes()
            + self.slots.capacity() * size_of::<Option<Entry>>()
            + (self.slot_of.len() + self.costs.len()) * size_of::<(u64, usize)>()
            + polygons.sum::<usize>()
    }

    fn take_slot(&mut self) -> u32 {
        self.spare_slots.pop().unwrap_or_else(|| {
            self.slots.push(None);
            self.slots.len() as u32 - 1
        })
    }

    fn fill(&mut self, slot: u32, entry: Entry) -> Bounds {
        let area = entry.terrain.polygon().bounds_at(entry.pose);
        *self.costs.entry(entry.terrain.cost().to_bits()).or_default() += 1;
        self.top_rank = self.top_rank.max(entry.rank);
        self.slot_of.insert(entry.id, slot);
        self.slots[slot as usize] = Some(entry);
        area
    }
}
