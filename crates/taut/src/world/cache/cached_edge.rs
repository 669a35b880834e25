use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use crate::world::visibility::Edge;

/// An edge of a fan, with what searches have learnt about where it leads.
///
/// Most edges lead into dead ends: a taut path that takes one soon runs out of ways on. Once that
/// is known, a search whose goal is elsewhere need not go there.
#[derive(Debug)]
pub(crate) struct CachedEdge {
    pub edge: Edge,
    /// An edition of the obstacles, and the dead end's extent in it as an `f32`.
    dead_end: AtomicU64,
}

/// Tells apart the states of the obstacles that stand still. It is never 0.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Edition(pub(super) u32);

impl From<&Edge> for CachedEdge {
    fn from(&edge: &Edge) -> Self {
        Self { edge, dead_end: AtomicU64::new(0) }
    }
}

impl CachedEdge {
    /// If the edge is a known dead end: no taut path that takes it, nor anything that could matter
    /// to one, is further than this from the edge's end.
    #[inline]
    pub fn dead_end(&self, edition: Edition) -> Option<f64> {
        let bits = self.dead_end.load(Relaxed);
        ((bits >> 32) as u32 == edition.0).then(|| f32::from_bits(bits as u32).into())
    }

    pub fn set_dead_end(&self, edition: Edition, extent: f64) {
        let extent = (extent as f32).next_up().to_bits();
        self.dead_end.store(u64::from(edition.0) << 32 | u64::from(extent), Relaxed);
    }
}
