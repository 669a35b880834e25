use std::fmt;
use std::ops::ControlFlow;
use std::pin::Pin;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex, PoisonError};

use super::memory::MemoryBudget;
use super::work::{Signals, Work, step};
use crate::{Error, Progress};

const DEFAULT_MEMORY_LIMIT: usize = if usize::BITS > 32 { (1_u64 << 32) as usize } else { 1 << 31 };

type Job<T> = Pin<Box<dyn Future<Output = Result<T, Error>> + Send>>;

/// A [`PreparedWorld`](crate::PreparedWorld) or [`PreparedGrid`](crate::PreparedGrid) in the making.
///
/// It works on a snapshot, so the map may be queried and edited meanwhile. Dropping it cancels it.
/// The result is the same however the work is sliced, and on any number of threads.
///
/// ```
/// use taut::{Obstacle, Progress, World};
///
/// let world = World::from_iter([Obstacle::rectangle([2.0, -4.0], [3.0, 4.0])?]);
/// let mut preparation = world.preparation(0.0)?.memory_limit(50 << 20);
/// let prepared = loop {
///     match preparation.advance(20) {
///         Progress::Done(result) => break result?,
///         _ => println!("{:.0}%", 100.0 * preparation.fraction()),
///     }
/// };
/// assert_eq!(prepared.distance([-1.0, 0.0], [6.0, 0.0])?, 11.0);
/// # Ok::<(), taut::Error>(())
/// ```
#[must_use]
pub struct Preparation<T> {
    /// The lock is never taken. It only lets a job that is `Send` be `Sync` too.
    state: Mutex<State<T>>,
    memory: MemoryBudget,
    signals: Arc<Signals>,
}

enum State<T> {
    Running(Job<T>),
    Done(Result<T, Error>),
}

impl<T: Clone> Preparation<T> {
    pub(super) fn new<F>(job: impl FnOnce(Work) -> F) -> Self
    where
        F: Future<Output = Result<T, Error>> + Send + 'static,
    {
        let (memory, signals) =
            (MemoryBudget::new(DEFAULT_MEMORY_LIMIT), Arc::<Signals>::default());
        let job = Box::pin(job(Work::new(memory.clone(), signals.clone())));
        Self { state: Mutex::new(State::Running(job)), memory, signals }
    }

    /// Fails with [`Error::MemoryLimit`] rather than hold more than this many bytes at any time.
    ///
    /// The limit covers the result, and the working memory of all threads but for some kilobytes
    /// each. It starts at 4 GiB, or 2 GiB on a 32-bit target.
    pub fn memory_limit(self, bytes: usize) -> Self {
        self.memory.set_limit(bytes);
        self
    }

    /// Roughly how much of the work is done, from 0 to 1. It never falls.
    pub fn fraction(&self) -> f64 {
        self.signals.fraction()
    }

    /// Takes up to this many steps on the calling thread. A step is some tens of microseconds.
    ///
    /// The answer is never [`Progress::Outdated`]: ask the prepared map whether it `is_current`.
    /// Once there is an answer, every call gives it again.
    pub fn advance(&mut self, steps: usize) -> Progress<T> {
        (0..steps).any(|_| self.step());
        self.progress()
    }

    /// Takes steps on the calling thread until it is done, or `stop` says so after one.
    pub fn advance_until(&mut self, mut stop: impl FnMut() -> bool) -> Progress<T> {
        while !self.step() && !stop() {}
        self.progress()
    }

    /// Does all that is left, on all cores with the `parallel` feature.
    pub fn finish(self) -> Result<T, Error> {
        self.finish_with(|_| ControlFlow::Continue(()))
    }

    /// As [`finish`](Self::finish), and reports the [`fraction`](Self::fraction) on the calling
    /// thread many times a second. If `report` breaks, the result is [`Error::Cancelled`].
    pub fn finish_with(
        mut self,
        mut report: impl FnMut(f64) -> ControlFlow<()>,
    ) -> Result<T, Error> {
        self.signals.is_finishing.store(true, Relaxed);
        loop {
            let progress = self.advance(1);
            match (report(self.fraction()), progress) {
                (ControlFlow::Break(()), _) => return Err(Error::Cancelled),
                (_, Progress::Done(result)) => return result,
                _ => {}
            }
        }
    }

    fn state(&mut self) -> &mut State<T> {
        self.state.get_mut().unwrap_or_else(PoisonError::into_inner)
    }

    /// Returns whether there is an answer.
    fn step(&mut self) -> bool {
        let state = self.state();
        if let State::Running(job) = state {
            let Some(result) = step(job.as_mut()) else { return false };
            *state = State::Done(result);
        }
        true
    }

    fn progress(&mut self) -> Progress<T> {
        match self.state() {
            State::Running(_) => Progress::Pending,
            State::Done(result) => Progress::Done(result.clone()),
        }
    }
}

impl<T> fmt::Debug for Preparation<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Preparation")
            .field("fraction", &self.signals.fraction())
            .field("bytes", &self.memory.used())
            .finish_non_exhaustive()
    }
}
