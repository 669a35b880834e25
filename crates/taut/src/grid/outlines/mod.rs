//! A grid as a world of polygons, which follows edits a tile at a time.

mod process_lock;
mod retrace;
mod stamps;
mod tile;

use std::sync::{Arc, OnceLock};

use super::Grid;
use super::cell::Rect;
use crate::{Error, World};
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
    cache_limit: Option<usize>,
}

impl Grid {
    /// The grid as polygons, for paths at any angle, agents with a radius, and all else that a
    /// [`World`] answers.
    ///
    /// Cell `(x, y)` is the square from `(x, y)` to `(x + 1, y + 1)`, and the grid's edge is the
    /// boundary. The first call traces the outlines. After an edit the next call traces only the
    /// part that changed, so call it for each query.
    ///
    /// ```
    /// use taut::grid::Grid;
    ///
    /// let mut grid = Grid::new(10, 10)?;
    /// assert_eq!(grid.any_angle()?.path([1.0, 1.0], [9.0, 7.0])?.length(), 10.0);
    ///
    /// grid.set_rect_blocked([4, 0], [5, 4], true)?;
    /// assert_eq!(grid.any_angle()?.path([1.0, 1.0], [9.0, 1.0])?.length(), 12.0);
    /// let disc = taut::Query::new([1.0, 1.0], [9.0, 1.0]).radius(0.5);
    /// assert!(grid.any_angle()?.find(disc)?.length() > 12.0);
    /// # Ok::<(), taut::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`Error::InvalidInput`] if the grid [has costs](Self::has_costs), which such paths would
    /// ignore, or if its outlines have more than [`MAX_CORNERS`].
    pub fn any_angle(&self) -> Result<&World, Error> {
        if self.has_costs() {
            return Err(Error::invalid(
                "any-angle paths need a grid without terrain costs: move in steps, or drop the costs",
            ));
        }
        let Outlines { stamps, current, outdated, cache_limit } = &self.outlines;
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
            cache_limit.inspect(|&bytes| world.set_cache_limit(bytes));
            Arc::new(world)
        });
        if let Err(error) = retrace(&self.terrain, stamps, Arc::make_mut(&mut world)) {
            if let Some(outdated) = &mut guard {
                **outdated = Some(world);
            }
            return Err(error);
        }
        Ok(current.get_or_init(|| world))
    }

    /// A world of your own with the grid's outlines, to which you can add obstacles.
    /// [`update_world`](Self::update_world) makes it follow later edits of the grid.
    ///
    /// It is laid out as in [`any_angle`](Self::any_angle), but costs are left out and no error.
    /// How the blocked cells are divided among polygons may change between versions.
    ///
    /// ```
    /// use taut::grid::Grid;
    /// use taut::{Error, Obstacle};
    ///
    /// let mut grid = Grid::from_text("..#..\n.....\n.....")?;
    /// let mut world = grid.to_world()?;
    /// let cart = world.insert(Obstacle::rectangle([2.0, 1.0], [3.0, 2.0])?);
    ///
    /// grid.set_blocked([2, 2], true)?;
    /// grid.update_world(&mut world)?;
    /// assert_eq!(world.path([0.5, 1.5], [4.5, 1.5]), Err(Error::Unreachable));
    /// world.translate(cart, [0.0, 1.0])?;
    /// assert_eq!(world.path([0.5, 1.5], [4.5, 1.5])?.length(), 4.0);
    /// # Ok::<(), taut::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`Error::InvalidInput`] if the outlines have more than [`MAX_CORNERS`].
    pub fn to_world(&self) -> Result<World, Error> {
        let mut world = World::new();
        retrace(&self.terrain, &self.outlines.stamps, &mut world)?;
        Ok(world)
    }

    /// Makes the outlines in a world from [`to_world`](Self::to_world), or in a clone of one, those
    /// of this grid as it now stands. The obstacles that you added stay, and keep their ids.
    ///
    /// It traces only the parts that differ, and returns at once if none do, so it can be called
    /// every frame. With a grid of another size the boundary is set anew.
    ///
    /// # Errors
    ///
    /// [`Error::InvalidInput`] for any other world, a deserialized one included, or if the outlines
    /// have more than [`MAX_CORNERS`].
    pub fn update_world(&self, world: &mut World) -> Result<(), Error> {
        if world.tracing.is_none() {
            return Err(Error::invalid("the world cannot follow a grid: make it with `to_world`"));
        }
        retrace(&self.terrain, &self.outlines.stamps, world)
    }
}

impl Outlines {
    pub fn new(width: usize, height: usize) -> Self {
        Self::untraced(Stamps::new(width, height), None)
    }

    fn untraced(stamps: Stamps, cache_limit: Option<usize>) -> Self {
        Self { stamps, current: OnceLock::new(), outdated: ProcessLock::new(None), cache_limit }
    }

    /// Notes that cells in a rectangle were blocked or freed.
    #[inline]
    pub fn outdate(&mut self, rect: Rect) {
        self.stamps.renew(rect);
        if let Some(world) = self.current.take() {
            self.outdated = ProcessLock::new(Some(world));
        }
    }

    /// Drops the world, and caps the cache of the next one.
    pub fn set_cache_limit(&mut self, bytes: usize) {
        *self = Self::untraced(self.stamps.clone(), Some(bytes));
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
        let mut clone = Self::untraced(self.stamps.clone(), self.cache_limit);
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
