use std::ops::Deref;
use std::sync::Arc;

/// A [`World`](crate::World) or a [`Grid`](crate::grid::Grid) as a [`Filter`](crate::Filter) sees it.
/// It answers every query that they do.
#[derive(Clone, Debug)]
pub struct Filtered<'a, T> {
    whole: &'a T,
    view: Option<Arc<T>>,
}

impl<'a, T> Filtered<'a, T> {
    pub(crate) fn new(whole: &'a T, view: Option<Arc<T>>) -> Self {
        Self { whole, view }
    }

    /// The view as a snapshot that holds no borrow, or `None` if it is the original itself.
    ///
    /// As with a clone, the original's first edit copies what the two share, so drop it before.
    pub fn into_shared(self) -> Option<Arc<T>> {
        self.view
    }
}

impl<T> Deref for Filtered<'_, T> {
    type Target = T;

    fn deref(&self) -> &T {
        self.view.as_deref().unwrap_or(self.whole)
    }
}
