//! Memory that is counted against a limit before it is taken.

use std::ops::{Deref, DerefMut};
use std::sync::Arc;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use crate::Error;

/// The bytes that one preparation, and then its map, holds. Clones share the count.
#[derive(Clone, Debug)]
pub(super) struct MemoryBudget(Arc<Totals>);

#[derive(Debug)]
struct Totals {
    limit: AtomicUsize,
    used: AtomicUsize,
}

impl MemoryBudget {
    pub fn new(limit: usize) -> Self {
        Self(Arc::new(Totals { limit: AtomicUsize::new(limit), used: AtomicUsize::new(0) }))
    }

    pub fn set_limit(&self, bytes: usize) {
        self.0.limit.store(bytes, Relaxed);
    }

    pub fn used(&self) -> usize {
        self.0.used.load(Relaxed)
    }

    pub fn claim(&self, bytes: usize) -> Result<(), Error> {
        let limit = self.0.limit.load(Relaxed);
        let within = |used: usize| used.checked_add(bytes).filter(|&total| total <= limit);
        self.0.used.fetch_update(Relaxed, Relaxed, within).map(drop).map_err(|_| self.refusal())
    }

    fn release(&self, bytes: usize) {
        self.0.used.fetch_sub(bytes, Relaxed);
    }

    fn refusal(&self) -> Error {
        Error::MemoryLimit(self.0.limit.load(Relaxed))
    }

    pub fn empty<T>(&self) -> BudgetVec<T> {
        BudgetVec { items: Vec::new(), budget: self.clone() }
    }

    pub fn with_capacity<T>(&self, capacity: usize) -> Result<BudgetVec<T>, Error> {
        let mut store = self.empty();
        store.set_capacity(capacity)?;
        Ok(store)
    }
}

/// A vector that charges a [`MemoryBudget`]. Its indices always fit in a `u32`.
#[derive(Debug)]
pub(super) struct BudgetVec<T> {
    items: Vec<T>,
    budget: MemoryBudget,
}

impl<T> BudgetVec<T> {
    /// The index that the next item will get.
    #[inline]
    pub fn end(&self) -> u32 {
        self.items.len() as u32
    }

    #[inline]
    pub fn push(&mut self, item: T) -> Result<(), Error> {
        if self.items.len() == self.items.capacity() {
            self.grow()?;
        }
        self.items.push(item);
        Ok(())
    }

    pub fn extend(&mut self, items: impl IntoIterator<Item = T>) -> Result<(), Error> {
        items.into_iter().try_for_each(|item| self.push(item))
    }

    #[inline]
    pub fn pop(&mut self) -> Option<T> {
        self.items.pop()
    }

    pub fn clear(&mut self) {
        self.items.clear();
    }

    pub fn truncate(&mut self, len: usize) {
        self.items.truncate(len);
    }

    pub fn drain(&mut self) -> std::vec::Drain<'_, T> {
        self.items.drain(..)
    }

    /// Gives back the capacity that is not in use.
    pub fn trim(&mut self) {
        let before = self.bytes();
        self.items.shrink_to_fit();
        self.budget.release(before - self.bytes());
    }

    fn bytes(&self) -> usize {
        self.items.capacity() * size_of::<T>()
    }

    #[cold]
    fn grow(&mut self) -> Result<(), Error> {
        self.set_capacity(self.items.len() + self.items.len() / 3 + 8)
    }

    /// The old and the new block both count while the items move.
    fn set_capacity(&mut self, capacity: usize) -> Result<(), Error> {
        let (before, after) = (self.bytes(), capacity.saturating_mul(size_of::<T>()));
        self.budget.claim(after)?;
        let granted = capacity < u32::MAX as usize
            && self.items.try_reserve_exact(capacity - self.items.len()).is_ok();
        self.budget.release(if granted { before } else { after });
        if granted { Ok(()) } else { Err(self.budget.refusal()) }
    }
}

impl<T> Drop for BudgetVec<T> {
    fn drop(&mut self) {
        self.budget.release(self.bytes());
    }
}

impl<T> Deref for BudgetVec<T> {
    type Target = [T];

    #[inline]
    fn deref(&self) -> &[T] {
        &self.items
    }
}

impl<T> DerefMut for BudgetVec<T> {
    #[inline]
    fn deref_mut(&mut self) -> &mut [T] {
        &mut self.items
    }
}
