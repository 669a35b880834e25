//! The memory that a map takes, and the limit on its caches.

use std::sync::Arc;

use taut::MemoryReport;

use super::{Content, Map};
use crate::error::Result;

impl Map {
    /// The bytes that the world or the grid takes, with its cache, its links and its other floors.
    pub fn memory_usage(&self) -> usize {
        let floors: usize = self.building.floors.values().map(|floor| floor.memory_usage()).sum();
        let links = self.building.links.memory_usage() + self.link_caches.memory_usage();
        floors
            + links
            + match &self.content {
                Content::World(world) => world.memory_usage() + world.cache_usage(),
                Content::Grid(grid) => {
                    let plane = self.hex_plane.as_ref().map_or(0, |plane| plane.memory_usage());
                    grid.memory_usage() + grid.cache_usage() + plane
                }
            }
    }

    /// The bytes that each part of the [`plane`](Self::plane) holds.
    pub fn memory_report(&self) -> Result<MemoryReport> {
        Ok(self.plane()?.memory_report())
    }

    /// Empties the cache, and caps the bytes that queries keep for later ones. The limit holds for each
    /// floor, and again for what is kept about its links.
    pub fn set_cache_limit(&mut self, bytes: usize) {
        self.link_caches.set_limit(bytes);
        for floor in self.building.floors.values_mut() {
            Arc::make_mut(floor).set_cache_limit(bytes);
        }
        self.hex_plane = self.hex_plane.as_ref().map(|plane| plane.with_cache_limit(bytes).into());
        match &mut self.content {
            Content::World(world) => Arc::make_mut(world).set_cache_limit(bytes),
            Content::Grid(grid) => Arc::make_mut(grid).set_cache_limit(bytes),
        }
    }
}
