//! Scratch memory that its owner lends to a thread, for a library that may be unloaded.

use std::any::Any;
use std::cell::RefCell;
use std::mem::ManuallyDrop;

// A thread-local with a destructor keeps its library mapped until the thread ends. This one has none,
// and is empty between loans.
thread_local! {
    static LENT: ManuallyDrop<RefCell<Option<Scratch>>> =
        const { ManuallyDrop::new(RefCell::new(None)) };
}

/// The memory that queries reuse, which each thread otherwise keeps for itself until it ends.
///
/// It is for code that is unloaded while the threads that called it live on, as in a hot reload.
///
/// ```
/// use taut::{Obstacle, Scratch, World};
///
/// let world = World::from_iter([Obstacle::wall([[3.0, -4.0], [3.0, 4.0]])?]);
/// let mut scratch = Scratch::new();
/// assert_eq!(scratch.lend(|| world.path([0.0, 0.0], [6.0, 0.0]))?.length(), 10.0);
/// # Ok::<(), taut::Error>(())
/// ```
#[derive(Debug, Default)]
pub struct Scratch {
    /// Each after the address of the slot that it stands in for.
    values: Vec<(usize, Box<dyn Any + Send>)>,
}

/// Gives a loan back, also if the work panics.
struct Loan<'a> {
    owner: &'a mut Scratch,
    outer: Option<Scratch>,
}

impl Scratch {
    /// None yet. It grows with the queries.
    pub const fn new() -> Self {
        Self { values: Vec::new() }
    }

    /// Runs `work` with this memory, so that its queries leave nothing behind in this thread. To drop
    /// a search counts as a query. Matrices stay on this thread. Prepare in a rayon pool that you can end.
    pub fn lend<R>(&mut self, work: impl FnOnce() -> R) -> R {
        let outer = LENT.with(|lent| lent.replace(Some(std::mem::take(self))));
        let _loan = Loan { owner: self, outer };
        work()
    }

    /// Whether this thread is inside [`lend`](Self::lend).
    #[inline]
    pub fn is_lent() -> bool {
        LENT.with(|lent| lent.borrow().is_some())
    }

    /// The value that the loan has for a slot.
    #[inline(never)]
    pub(crate) fn take(slot: usize) -> Option<Box<dyn Any + Send>> {
        LENT.with(|lent| {
            let mut lent = lent.borrow_mut();
            let values = &mut lent.as_mut()?.values;
            Some(values.swap_remove(values.iter().position(|(own, _)| *own == slot)?).1)
        })
    }

    /// Gives the loan a value for a slot, in place of any that it has.
    #[inline(never)]
    pub(crate) fn put(slot: usize, value: Box<dyn Any + Send>) {
        drop(Self::take(slot));
        LENT.with(|lent| lent.borrow_mut().as_mut().map(|it| it.values.push((slot, value))));
    }
}

impl Drop for Loan<'_> {
    fn drop(&mut self) {
        *self.owner = LENT.with(|lent| lent.replace(self.outer.take())).unwrap_or_default();
    }
}
