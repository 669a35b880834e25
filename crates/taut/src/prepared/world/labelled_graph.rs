//! What both kinds of query on a prepared world read.

use super::snapshot::Snapshot;
use super::tile_visibility::TileVisibility;
use super::waypoint_graph::WaypointGraph;
use crate::Point;
use crate::prepared::index::HubLabels;

/// A world's graph with its hub labels, and the means to join a point to it.
#[derive(Debug)]
pub(super) struct LabelledGraph {
    pub snapshot: Snapshot,
    pub graph: WaypointGraph,
    pub index: HubLabels,
    pub visibility: Option<TileVisibility>,
}

impl LabelledGraph {
    /// The tile that speaks for a point, if there is one.
    #[inline]
    pub fn tile_at(&self, point: Point) -> Option<(&TileVisibility, u32)> {
        let visibility = self.visibility.as_ref()?;
        Some((visibility, visibility.tiles.lattice.tile_at(point)?))
    }
}
