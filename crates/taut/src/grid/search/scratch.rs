//! Each thread keeps the memory of its last search for its next.

use std::cell::Cell;
use std::ops::{Deref, DerefMut};

use super::AStar;

/// The memory of a search larger than this goes back to the system.
const MAX_BYTES_KEPT: usize = 64 << 20;

thread_local! {
    static SPARE: Cell<Option<Box<AStar>>> = const { Cell::new(None) };
}

/// A astar on loan from the thread. It is `None` only while being dropped.
#[derive(Clone)]
pub(crate) struct Scratch(Option<Box<AStar>>);

impl Scratch {
    pub fn take() -> Self {
        Self(Some(SPARE.try_with(Cell::take).ok().flatten().unwrap_or_default()))
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        if self.memory_usage() <= MAX_BYTES_KEPT {
            // This fails only on a thread that is ending, which has no use for the memory.
            let _ = SPARE.try_with(|spare| spare.set(self.0.take()));
        }
    }
}

impl Deref for Scratch {
    type Target = AStar;

    fn deref(&self) -> &AStar {
        self.0.as_ref().expect("the astar is there until the drop")
    }
}

impl DerefMut for Scratch {
    fn deref_mut(&mut self) -> &mut AStar {
        self.0.as_mut().expect("the astar is there until the drop")
    }
}
