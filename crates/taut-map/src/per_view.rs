use std::sync::{Arc, Mutex, PoisonError, Weak};

use taut::grid::Grid;

/// What has been made for each filtered view of a grid, for as long as the grid keeps that view.
pub(crate) struct PerView<T>(Mutex<Vec<(Weak<Grid>, Arc<T>)>>);

impl<T> Default for PerView<T> {
    fn default() -> Self {
        Self(Mutex::default())
    }
}

impl<T> PerView<T> {
    pub fn get_or_make(&self, view: &Arc<Grid>, make: impl FnOnce() -> Arc<T>) -> Arc<T> {
        let mut all = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((_, known)) = all.iter().find(|(key, _)| key.as_ptr() == Arc::as_ptr(view)) {
            return known.clone();
        }
        let made = make();
        all.retain(|(key, _)| key.strong_count() > 0);
        all.push((Arc::downgrade(view), made.clone()));
        made
    }
}
