use std::cell::Cell;
use std::ops::{Deref, DerefMut};
use std::thread::LocalKey;

/// Where a thread keeps a value between uses.
pub(crate) type PoolSlot<T> = Cell<Option<Box<T>>>;

/// A value on loan from a thread's shelf, so that its memory serves one search after another.
#[derive(Clone, Debug)]
pub(crate) struct Pooled<T: 'static> {
    /// `None` only while it is put back.
    value: Option<Box<T>>,
    slot: &'static LocalKey<PoolSlot<T>>,
}

impl<T: Default> Pooled<T> {
    #[inline]
    pub fn from(slot: &'static LocalKey<PoolSlot<T>>) -> Self {
        let value = slot.try_with(Cell::take).ok().flatten().unwrap_or_default();
        Self { value: Some(value), slot }
    }
}

impl<T> Deref for Pooled<T> {
    type Target = T;

    #[inline]
    fn deref(&self) -> &T {
        self.value.as_ref().expect("the value stays until the drop")
    }
}

impl<T> DerefMut for Pooled<T> {
    #[inline]
    fn deref_mut(&mut self) -> &mut T {
        self.value.as_mut().expect("the value stays until the drop")
    }
}

impl<T> Drop for Pooled<T> {
    #[inline]
    fn drop(&mut self) {
        let _ = self.slot.try_with(|slot| slot.set(self.value.take()));
    }
}
