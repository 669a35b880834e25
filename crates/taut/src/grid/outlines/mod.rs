//! The outlines of a grid's blocked cells, which follow edits a tile at a time.

mod patches;
mod process_lock;
mod retrace;
mod stamps;
mod tile;

use std::sync::{Arc, OnceLock};

use super::cell::Rect;
use super::terrain::Terrain;
use crate::{Error, World};
pub use patches::MAX_PATCHES;
use process_lock::ProcessLock;
use retrace::retrace;
use stamps::Stamps;

/// The most corners that the outlines of a grid's blocked cells can have in a [`World`].
pub const MAX_CORNERS: usize = 1 << 24;

/// The world that a grid lends out. It is in at most one of its two places.
///
/// Clones of the grid share it, cache and all, until one of them has to trace an edit.
pub(super) struct Outlines {
    stamps: Stamps,
    current: OnceLock<Arc<World>>,
    outdated: ProcessLock<Option<Arc<World>>>,
    settings: Settings,
}

#[derive(Clone, Copy, Default)]
struct Settings {
    cache_limit: Option<usize>,
    /// Whether the world has the cells' costs as terrain, and the accuracy of paths across that.
    has_costs: bool,
    accuracy: Option<f64>,
}

impl Outlines {
    pub fn new(width: usize, height: usize) -> Self {
        Self::untraced(Stamps::new(width, height), Settings::default())
    }

    /// Outlines of the same grid, with its costs as terrain.
    pub fn with_costs(&self) -> Self {
        Self::untraced(self.stamps.clone(), Settings { has_costs: true, ..self.settings })
    }

    pub fn set_accuracy(&mut self, accuracy: Option<f64>) {
        if std::mem::replace(&mut self.settings.accuracy, accuracy) != accuracy {
            self.withdraw();
        }
    }

    fn untraced(stamps: Stamps, settings: Settings) -> Self {
        Self { stamps, current: OnceLock::new(), outdated: ProcessLock::new(None), settings }
    }

    /// The world that it lends out, traced as far as it is outdated.
    pub fn lend(&self, terrain: &Terrain, stop: &mut dyn FnMut() -> bool) -> Result<&World, Error> {
        let Self { stamps, current, outdated, settings } = self;
        if let Some(world) = current.get() {
            return Ok(world);
        }
        // There is no guard in a process that was forked during a tracing. It begins anew.
        let mut guard = outdated.lock();
        // Another thread may have done the work while this one waited.
        if let Some(world) = current.get() {
            return Ok(world);
        }
        // The world is taken out, so that such a process never finds it half edited.
        let mut world = guard.as_mut().and_then(|outdated| outdated.take()).unwrap_or_else(|| {
            let mut world = World::new();
            settings.cache_limit.inspect(|&bytes| world.set_cache_limit(bytes));
            Arc::new(world)
        });
        let own = Arc::make_mut(&mut world);
        own.set_accuracy(settings.accuracy);
        if let Err(error) = retrace(terrain, stamps, own, settings.has_costs, stop) {
            if let Some(outdated) = &mut guard {
                **outdated = Some(world);
            }
            return Err(error);
        }
        Ok(current.get_or_init(|| world))
    }

    /// Brings the outlines in another world up to date.
    pub fn trace_into(
        &self,
        terrain: &Terrain,
        world: &mut World,
        has_costs: bool,
    ) -> Result<(), Error> {
        retrace(terrain, &self.stamps, world, has_costs, &mut || false)
    }

    /// Notes that cells in a rectangle were blocked or freed.
    #[inline]
    pub fn outdate(&mut self, rect: Rect) {
        self.stamps.renew(rect);
        self.withdraw();
    }

    #[inline]
    fn withdraw(&mut self) {
        if let Some(world) = self.current.take() {
            self.outdated = ProcessLock::new(Some(world));
        }
    }

    /// Drops the world, and caps the cache of the next one.
    pub fn set_cache_limit(&mut self, bytes: usize) {
        *self = Self::untraced(
            self.stamps.clone(),
            Settings { cache_limit: Some(bytes), ..self.settings },
        );
    }

    /// The bytes that it takes before anything is traced.
    pub fn memory_usage(&self) -> usize {
        size_of_val(&self.stamps.tiles[..])
    }

    /// The world in either place. If another thread is tracing it, this waits.
    fn world(&self) -> Option<Arc<World>> {
        let outdated = self.current.get().is_none().then(|| self.outdated.lock()).flatten();
        self.current.get().cloned().or_else(|| outdated?.clone())
    }

    pub fn cache_usage(&self) -> usize {
        self.world().map_or(0, |world| {
            let tracing = world.tracing.as_ref().map_or(0, |tracing| tracing.heap_bytes());
            world.memory_usage() + world.cache_usage() + tracing
        })
    }
}

impl Clone for Outlines {
    fn clone(&self) -> Self {
        let mut clone = Self::untraced(self.stamps.clone(), self.settings);
        match self.current.get() {
            Some(world) => clone.current = Arc::clone(world).into(),
            // An edit of the clone must not wait for another thread's tracing.
            None => {
                clone.outdated = ProcessLock::new(self.outdated.try_lock().and_then(|w| w.clone()));
            }
        }
        clone
    }
}
