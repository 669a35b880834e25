use std::ops::{Deref, DerefMut};

/// A value that clones share until one of them changes it.
///
/// Unlike the standard `Arc`, this one has no weak count, so a change to a value that is not shared
/// takes no atomic write. Every edit of a world makes a dozen.
#[derive(Debug, Default)]
pub(crate) struct Shared<T>(triomphe::Arc<T>);

impl<T> From<T> for Shared<T> {
    fn from(value: T) -> Self {
        Self(triomphe::Arc::new(value))
    }
}

impl<T> Clone for Shared<T> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

impl<T> Deref for Shared<T> {
    type Target = T;

    #[inline(always)]
    fn deref(&self) -> &T {
        &self.0
    }
}

impl<T: Clone> DerefMut for Shared<T> {
    #[inline]
    fn deref_mut(&mut self) -> &mut T {
        triomphe::Arc::make_mut(&mut self.0)
    }
}
