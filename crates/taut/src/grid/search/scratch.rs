//! Each thread keeps the memory of its last search for its next.

use std::cell::Cell;
use std::ops::{Deref, DerefMut};

use super::Frontier;

/// The memory of a search larger than this goes back to the system.
const MOST_BYTES_KEPT: usize = 64 << 20;

thread_local! {
    static SPARE: Cell<Option<Box<Frontier>>> = const { Cell::new(None) };
}

/// A frontier on loan from the thread. It is `None` only while being dropped.
#[derive(Clone)]
pub(crate) struct Scratch(Option<Box<Frontier>>);

impl Scratch {
    pub fn take() -> Self {
        Self(Some(SPARE.try_with(Cell::take).ok().flatten().unwrap_or_default()))
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        if self.memory_usage() <= MOST_BYTES_KEPT {
            // This fails only on a thread that is ending, which has no use for the memory.
            let _ = SPARE.try_with(|spare| spare.set(self.0.take()));
        }
    }
}

impl Deref for Scratch {
    type Target = Frontier;

    fn deref(&self) -> &Frontier {
        self.0.as_ref().expect("the frontier is there until the drop")
    }
}

impl DerefMut for Scratch {
    fn deref_mut(&mut self) -> &mut Frontier {
        self.0.as_mut().expect("the frontier is there until the drop")
    }
}
