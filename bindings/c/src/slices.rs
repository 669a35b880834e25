//! What sliced and long work shares between worlds and grids.

use std::ffi::c_void;
use std::ops::ControlFlow;

use taut::{Matrix, Progress};

use crate::memory::{Out, null};
use crate::options::taut_options;
use crate::status::{Failure, Result, taut_status};

/// Returns true to end a slice. It is asked often, on the calling thread, and must not unwind.
pub type taut_stop_fn = Option<unsafe extern "C" fn(user: *mut c_void) -> bool>;

/// Hears the share that is done, from 0 to 1, and returns true to cancel. It runs on one of the
/// preparation's threads while the calling thread waits, and must not unwind.
pub type taut_progress_fn = Option<unsafe extern "C" fn(user: *mut c_void, fraction: f64) -> bool>;

pub(crate) unsafe fn stop_test(
    stop: taut_stop_fn,
    user: *mut c_void,
) -> Result<impl FnMut() -> bool> {
    let stop = stop.ok_or_else(|| null("stop"))?;
    // SAFETY: by the contract the function is valid, and takes its own pointer.
    Ok(move || unsafe { stop(user) })
}

pub(crate) unsafe fn reporter(
    progress: taut_progress_fn,
    user: *mut c_void,
) -> impl FnMut(f64) -> ControlFlow<()> + Send {
    // The pointer crosses to another thread as a number. The header says where the callback runs.
    let user = user.expose_provenance();
    move |fraction| {
        let user = std::ptr::with_exposed_provenance_mut(user);
        // SAFETY: by the contract the function is valid, and takes its own pointer.
        let cancel = progress.is_some_and(|progress| unsafe { progress(user, fraction) });
        if cancel { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }
}

/// Hands over what a slice gave. An outdated path is handed over too, under its own status.
pub(crate) fn give_progress<T>(progress: Progress<T>, out: Out<*mut T>) -> Result {
    match progress {
        Progress::Pending => Err(Failure(taut_status::TAUT_PENDING, "it needs more slices".into())),
        Progress::Done(outcome) => out.give(outcome?),
        Progress::Outdated(outcome) => {
            outcome.map_or(Ok(()), |path| out.give(path))?;
            let message = "the map was edited during the search, and its answer may not hold";
            Err(Failure(taut_status::TAUT_OUTDATED, message.into()))
        }
    }
}

/// Computes a matrix on the options' threads, and writes it row after row.
pub(crate) unsafe fn fill_matrix(
    options: taut_options,
    [rows, columns]: [usize; 2],
    distances: *mut f64,
    compute: impl FnOnce() -> Result<Matrix, taut::Error> + Send,
) -> Result {
    out!(distances, rows.saturating_mul(columns))
        .fill(options.plain()?.on_threads(compute)?.as_slice().iter().copied())
}
