//! How much memory a world holds.

use super::World;
use super::cache::EdgeCache;
use super::scene::{Scene, Tier};
use crate::Obstacle;

/// The bytes that each part of a [`World`] holds, from [`World::memory_report`].
///
/// Clones share their index and their cache until one is edited, and each counts them in full.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct MemoryReport {
    obstacles: usize,
    index: usize,
    edge_cache: usize,
    barrier_cache: usize,
}

impl MemoryReport {
    /// The obstacles and the boundary as they were given, the terrain, and the log of recent edits.
    pub fn obstacles(&self) -> usize {
        self.obstacles
    }

    /// Their outlines as they stand, under the bounding volume hierarchies.
    pub fn index(&self) -> usize {
        self.index
    }

    /// The clear tangents that queries have kept for later ones.
    pub fn edge_cache(&self) -> usize {
        self.edge_cache
    }

    /// What queries have kept about places that are cut off from each other.
    pub fn barrier_cache(&self) -> usize {
        self.barrier_cache
    }

    /// All of them together.
    pub fn total(&self) -> usize {
        self.obstacles + self.index + self.edge_cache + self.barrier_cache
    }
}

impl World {
    /// Caps the memory in which queries keep what they found for later ones, and empties it.
    ///
    /// The cap starts at 256 MiB, and 0 turns the cache off. It affects speed only.
    pub fn set_cache_limit(&mut self, bytes: usize) {
        self.cache = EdgeCache::with_limit(bytes);
        self.barriers = Default::default();
        Tier::BOTH.into_iter().for_each(|tier| self.removals.clear(tier));
    }

    /// The bytes that the cache now holds.
    pub fn cache_usage(&self) -> usize {
        self.cache.usage() + self.barriers.heap_bytes()
    }

    /// The bytes that the obstacles, the boundary and their index take, without the cache.
    pub fn memory_usage(&self) -> usize {
        let report = self.memory_report();
        report.obstacles + report.index
    }

    /// The bytes that each part of the world holds.
    pub fn memory_report(&self) -> MemoryReport {
        let Scene { base, overlay, walkable, .. } = &self.scene;
        let boundary = self.boundary.iter().map(Obstacle::heap_bytes).sum::<usize>()
            + size_of_val(&self.boundary[..]);
        MemoryReport {
            obstacles: self.slots.heap_bytes()
                + boundary
                + self.changes.heap_bytes()
                + self.terrain.heap_bytes(),
            index: base.heap_bytes()
                + overlay.heap_bytes()
                + walkable.heap_bytes()
                + self.seams.heap_bytes()
                + self.removals.heap_bytes(),
            edge_cache: self.cache.usage(),
            barrier_cache: self.barriers.heap_bytes(),
        }
    }
}
