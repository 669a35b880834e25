use std::cell::Cell;
use std::ops::{Deref, DerefMut};
use std::thread::LocalKey;

/// Where a thread keeps a value between uses.
pub(crate) type Shelf<T> = Cell<Option<Box<T>>>;

/// A value on loan from a thread's shelf, so that its memory serves one search after another.
#[derive(Clone, Debug)]
pub(crate) struct Reused<T: 'static> {
    /// `None` only while it is put back.
    value: Option<Box<T>>,
    shelf: &'static LocalKey<Shelf<T>>,
}

impl<T: Default> Reused<T> {
    #[inline]
    pub fn from(shelf: &'static LocalKey<Shelf<T>>) -> Self {
        let value = shelf.try_with(Cell::take).ok().flatten().unwrap_or_default();
        Self { value: Some(value), shelf }
    }
}

impl<T> Deref for Reused<T> {
    type Target = T;

    #[inline]
    fn deref(&self) -> &T {
        self.value.as_ref().expect("the value stays until the drop")
    }
}

impl<T> DerefMut for Reused<T> {
    #[inline]
    fn deref_mut(&mut self) -> &mut T {
        self.value.as_mut().expect("the value stays until the drop")
    }
}

impl<T> Drop for Reused<T> {
    #[inline]
    fn drop(&mut self) {
        let _ = self.shelf.try_with(|shelf| shelf.set(self.value.take()));
    }
}
