//! The memory limit that the bands of one edge cache share.

use std::sync::Arc;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

#[derive(Debug, Default)]
pub(super) struct Budget {
    limit: usize,
    used: AtomicUsize,
    /// How often something was not kept for lack of room.
    refusals: AtomicUsize,
}

/// One band's share of a [`Budget`], which it gives back when it is dropped.
#[derive(Debug)]
pub(super) struct Account {
    bytes: AtomicUsize,
    budget: Arc<Budget>,
}

/// A miss costs about as much time as filling this many bytes of the cache.
pub(super) const BYTES_PER_MISS: usize = 64;

impl Budget {
    pub fn new(limit: usize) -> Arc<Self> {
        Arc::new(Self { limit, ..Self::default() })
    }

    pub fn limit(&self) -> usize {
        self.limit
    }

    pub fn used(&self) -> usize {
        self.used.load(Relaxed)
    }

    /// Whether doing without has cost more than filling the cache again would. If so, the caller
    /// must make room.
    pub fn take_eviction(&self) -> bool {
        let is_due = self.refusals.load(Relaxed) > 64 + self.used() / BYTES_PER_MISS;
        if is_due {
            self.refusals.store(0, Relaxed);
        }
        is_due
    }
}

impl Account {
    pub fn new(budget: &Arc<Budget>) -> Self {
        Self { bytes: AtomicUsize::new(0), budget: budget.clone() }
    }

    pub fn bytes(&self) -> usize {
        self.bytes.load(Relaxed)
    }

    /// Counts a refusal if there has been one since room was last made.
    pub fn is_full(&self) -> bool {
        let is_full = self.budget.refusals.load(Relaxed) > 0;
        if is_full {
            self.budget.refusals.fetch_add(1, Relaxed);
        }
        is_full
    }

    /// Takes some bytes, if the limit allows.
    pub fn claim(&self, bytes: usize) -> bool {
        let Budget { limit, used, refusals } = &*self.budget;
        let within_limit = |used: usize| Some(used + bytes).filter(|total| total <= limit);
        let granted = used.fetch_update(Relaxed, Relaxed, within_limit).is_ok();
        if granted {
            self.bytes.fetch_add(bytes, Relaxed);
        } else {
            refusals.fetch_add(1, Relaxed);
        }
        granted
    }

    pub fn release(&self, bytes: usize) {
        debug_assert!(bytes <= self.bytes());
        self.bytes.fetch_sub(bytes, Relaxed);
        self.budget.used.fetch_sub(bytes, Relaxed);
    }
}

impl Drop for Account {
    fn drop(&mut self) {
        self.release(self.bytes());
    }
}
