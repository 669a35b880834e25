use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::cell::Rect;
use crate::Filter;

/// The most views that are kept. Each has a copy of the cells.
const MOST_VIEWS: usize = 16;
/// A view that has missed more edits is dropped.
const MOST_EDITS: usize = 4096;

/// A grid's latest filtered copies, which catch up with its edits when they are next asked for.
pub(super) struct ViewCache<G>(Mutex<Vec<KeptView<G>>>);

#[derive(Clone)]
pub(super) struct KeptView<G> {
    pub filter: Filter,
    pub grid: Arc<G>,
    /// Where the whole grid has been edited since.
    pub edits: Vec<Rect>,
}

impl<G> Default for ViewCache<G> {
    fn default() -> Self {
        Self(Mutex::default())
    }
}

impl<G: Clone> Clone for ViewCache<G> {
    fn clone(&self) -> Self {
        Self(Mutex::new(self.views().clone()))
    }
}

impl<G> ViewCache<G> {
    /// The view for a filter. `update` makes it, from one that is outdated if there is any.
    pub fn get(
        &self,
        filter: Filter,
        update: impl FnOnce(&Filter, Option<KeptView<G>>) -> Arc<G>,
    ) -> Arc<G> {
        let mut views = self.views();
        let old = views.iter().position(|view| view.filter == filter).map(|at| views.remove(at));
        let grid = match old {
            Some(view) if view.edits.is_empty() => view.grid,
            old => update(&filter, old),
        };
        views.truncate(MOST_VIEWS - 1);
        views.insert(0, KeptView { filter, grid: grid.clone(), edits: Vec::new() });
        grid
    }

    /// Notes that cells in a rectangle have changed.
    #[inline]
    pub fn outdate(&mut self, rect: Rect) {
        self.0.get_mut().unwrap_or_else(PoisonError::into_inner).retain_mut(|view| {
            view.edits.push(rect);
            view.edits.len() <= MOST_EDITS
        });
    }

    pub fn sum(&self, bytes: impl Fn(&G) -> usize) -> usize {
        self.views().iter().map(|view| bytes(&view.grid)).sum()
    }

    /// The most recently used first.
    fn views(&self) -> MutexGuard<'_, Vec<KeptView<G>>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
