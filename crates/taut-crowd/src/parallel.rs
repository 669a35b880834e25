//! Loops whose turns do not depend on each other, on all cores if the feature is on.

/// So few tasks are done before other threads have woken.
const MOST_SERIAL_TASKS: usize = 2;

/// Calls `work` on each task.
pub(crate) fn for_each<T: Send>(tasks: impl ExactSizeIterator<Item = T>, work: impl Fn(T) + Sync) {
    match cfg!(feature = "parallel") && tasks.len() > MOST_SERIAL_TASKS {
        true => taut::parallel::for_each(tasks, work),
        false => tasks.for_each(work),
    }
}
