//! Notices that nobody reads standard output any more, so that work on it can stop.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

static IS_CLOSED: AtomicBool = AtomicBool::new(false);

/// Begins to watch. Where that cannot be done, a closed pipe shows only at the next write.
pub fn watch() {
    #[cfg(unix)]
    let _ = std::thread::Builder::new().spawn(|| {
        use rustix::event::{PollFd, PollFlags, poll};
        let stdout = std::io::stdout();
        // With no event asked for, this returns only once the other end has gone.
        let mut watched = [PollFd::new(&stdout, PollFlags::empty())];
        let _ = rustix::io::retry_on_intr(|| poll(&mut watched, None));
        IS_CLOSED.store(watched[0].revents().intersects(PollFlags::ERR | PollFlags::HUP), Relaxed);
    });
}

/// The stop test of every long call. It is false until [`watch`] is called.
pub fn is_closed() -> bool {
    IS_CLOSED.load(Relaxed)
}

/// Whether an error only says that work stopped for [`is_closed`].
pub fn has_cancelled(error: &anyhow::Error) -> bool {
    error.downcast_ref() == Some(&taut_map::Error::Library(taut::Error::Cancelled))
}
