use super::{ObstacleId, TerrainId};

/// Which of a world's obstacles were traced from a grid, and from what state of it.
///
/// The world only carries this, so that its clones can follow the grid too.
#[derive(Clone, Default)]
pub(crate) struct Tracing {
    /// The grid's width and height.
    pub size: [i32; 2],
    /// The stamp of the grid as a whole, and of each of its tiles.
    pub stamp: u64,
    pub stamps: Vec<u64>,
    pub tiles: Vec<TracedTile>,
    pub corners: usize,
    /// Whether the cells' costs become terrain.
    pub has_costs: bool,
}

#[derive(Clone, Default)]
pub(crate) struct TracedTile {
    /// Each obstacle after the packed place of its first cell, by which they are sorted.
    pub blobs: Vec<(u32, ObstacleId)>,
    pub patches: Vec<TerrainId>,
    pub corners: usize,
}

impl Tracing {
    pub fn heap_bytes(&self) -> usize {
        let blobs = self
            .tiles
            .iter()
            .map(|tile| size_of_val(&tile.blobs[..]) + size_of_val(&tile.patches[..]))
            .sum::<usize>();
        size_of_val(&self.stamps[..]) + size_of_val(&self.tiles[..]) + blobs
    }
}
