//! Loops whose turns do not depend on each other, on all cores with the `parallel` feature.
//!
//! They are public for taut's other crates only, which so have no rayon of their own.

#[cfg(feature = "parallel")]
use rayon::prelude::*;

/// Calls `work` on each task.
pub fn for_each<T: Send>(tasks: impl Iterator<Item = T>, work: impl Fn(T) + Sync) {
    #[cfg(feature = "parallel")]
    if may_use_pool() {
        return Vec::from_iter(tasks).into_par_iter().for_each(&work);
    }
    tasks.for_each(work);
}

/// What `make` gives for each index below `count`, or one of its errors.
pub fn try_map<R: Send, E: Send>(
    count: usize,
    make: impl Fn(usize) -> Result<R, E> + Sync,
) -> Result<Vec<R>, E> {
    #[cfg(feature = "parallel")]
    if may_use_pool() {
        return (0..count).into_par_iter().map(&make).collect();
    }
    (0..count).map(make).collect()
}

/// Rayon's global pool never ends, so a library that may be unloaded must not start it. To count its
/// threads does, which is why the loan is tested first.
#[cfg(feature = "parallel")]
fn may_use_pool() -> bool {
    !crate::Scratch::is_lent() && rayon::current_num_threads() > 1
}

#[cfg(all(test, feature = "parallel"))]
mod tests {
    use std::thread;

    use super::*;
    use crate::Scratch;

    #[test]
    fn loops_stay_on_a_thread_that_has_a_loan() {
        let own = thread::current().id();
        Scratch::new().lend(|| {
            for_each(0..100, |_| assert_eq!(thread::current().id(), own));
            assert_eq!(try_map(100, |_| Ok::<_, ()>(thread::current().id())), Ok(vec![own; 100]));
        });
    }
}
