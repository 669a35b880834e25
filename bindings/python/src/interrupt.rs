//! Work on one thread that Ctrl-C can stop.

use std::sync::mpsc;
use std::time::{Duration, Instant};

use pyo3::prelude::*;

use crate::error::{Result, detached, guard};

/// A check waits for the GIL, which a busy thread gives up only every 5 ms.
const TIME_BETWEEN_CHECKS: Duration = Duration::from_millis(100);

/// Runs `work` without the GIL. Its stop test turns true once a signal's handler has raised.
pub fn interruptible<T: Send>(
    py: Python<'_>,
    work: impl FnOnce(&mut dyn FnMut() -> bool) -> Result<T> + Send,
) -> Result<T> {
    detached(py, || {
        let (mut checked, mut signals) = (Instant::now(), Ok(()));
        let result = work(&mut || {
            if signals.is_ok() && checked.elapsed() >= TIME_BETWEEN_CHECKS {
                (signals, checked) = (Python::attach(|py| py.check_signals()), Instant::now());
            }
            signals.is_err()
        });
        signals.map_err(Into::into).and(result)
    })
}

/// Runs `work`, which has no stop test and changes nothing, on a thread of its own. Once a signal's
/// handler has raised, the call ends, and the thread finishes unheeded.
pub fn abandonable<T: Send + 'static>(
    py: Python<'_>,
    work: impl FnOnce() -> Result<T> + Send + 'static,
) -> Result<T> {
    let (sender, receiver) = mpsc::channel();
    let thread = std::thread::Builder::new().spawn(move || drop(sender.send(guard(work))));
    thread.map_err(PyErr::from)?;
    py.detach(move || {
        loop {
            match receiver.recv_timeout(TIME_BETWEEN_CHECKS) {
                Ok(result) => return result,
                Err(_) => Python::attach(|py| py.check_signals())?,
            }
        }
    })
}
