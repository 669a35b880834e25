//! What a search works with, apart from its own state.

use crate::pool::{PoolSlot, Pooled, Reusable, capacity_bytes};
use crate::world::cache::BandCache;
use crate::world::scene::Scene;
use crate::world::visibility::TangentFinder;

/// The scene that a search runs in, its cache, and scratch memory.
pub(crate) struct Context<'a> {
    pub scene: &'a Scene,
    /// The cached edges for the search's radius, if there are any.
    pub cache: Option<&'a BandCache>,
    pub scratch: &'a mut Scratch,
}

/// Memory that holds nothing between the steps of a search.
#[derive(Debug, Default)]
pub(crate) struct Scratch {
    pub finder: TangentFinder,
    pub(super) cuts: Vec<f64>,
}

impl Reusable for Scratch {
    fn retire(&mut self) -> usize {
        self.finder.heap_bytes() + capacity_bytes(&self.cuts)
    }
}

impl Context<'_> {
    pub fn with<R>(
        scene: &Scene,
        cache: Option<&BandCache>,
        work: impl FnOnce(&mut Context<'_>) -> R,
    ) -> R {
        thread_local!(static SCRATCH: PoolSlot<Scratch> = const { PoolSlot::new(None) });
        work(&mut Context { scene, cache, scratch: &mut Pooled::from(&SCRATCH) })
    }
}
