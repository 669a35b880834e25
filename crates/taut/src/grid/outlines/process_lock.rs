//! A mutex that a forked process does not wait for in vain.

use std::sync::atomic::{AtomicU32, Ordering::SeqCst};
use std::sync::{Mutex, MutexGuard, PoisonError, TryLockError};

/// A mutex for which only the process that first locked it waits.
///
/// A forked child has its parent's locks but not the threads that would release them.
pub(super) struct ProcessLock<T> {
    value: Mutex<T>,
    /// The id of that process, or 0.
    owner: AtomicU32,
}

impl<T> ProcessLock<T> {
    pub fn new(value: T) -> Self {
        Self { value: Mutex::new(value), owner: AtomicU32::new(0) }
    }

    /// `None` if it is held, and the holder may be a thread that a fork has left behind.
    pub fn lock(&self) -> Option<MutexGuard<'_, T>> {
        if self.claim() {
            return Some(self.value.lock().unwrap_or_else(PoisonError::into_inner));
        }
        self.try_lock()
    }

    /// `None` if it is held.
    pub fn try_lock(&self) -> Option<MutexGuard<'_, T>> {
        self.claim();
        match self.value.try_lock() {
            Ok(guard) => Some(guard),
            Err(TryLockError::Poisoned(poisoned)) => Some(poisoned.into_inner()),
            Err(TryLockError::WouldBlock) => None,
        }
    }

    /// Makes this process the owner if there is none, and tells whether it is.
    fn claim(&self) -> bool {
        // Only Unix forks, and WebAssembly has no process ids.
        let process = if cfg!(unix) { std::process::id() } else { 1 };
        self.owner.compare_exchange(0, process, SeqCst, SeqCst).err().is_none_or(|id| id == process)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_lock_that_another_process_holds_is_not_waited_for() {
        let lock = ProcessLock::new(7);
        let held = lock.lock();
        lock.owner.store(u32::MAX, SeqCst);
        assert!(lock.lock().is_none());
        drop(held);
        assert_eq!(lock.lock().as_deref(), Some(&7));
    }
}
