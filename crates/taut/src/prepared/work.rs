//! Work that can stop anywhere and go on later.
//!
//! Preparation is written as `async` functions only so that the compiler keeps their place between
//! time slices. Nothing ever waits: a poll does one step of work, and there is no executor.

use std::ops::Range;
use std::pin::Pin;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::task::{Context, Poll, Waker};

use super::memory::{BudgetVec, MemoryBudget};
use crate::Error;

/// The effort in a step. A unit is roughly a visit to one item of an array. The efforts
/// that callers give are guesses in that unit, and affect only where the work pauses.
pub(super) const STEP: usize = 4096;

/// How many steps make one when nobody is slicing time.
const STRIDE: usize = 128;

/// The items that threads share between two hand-overs: enough to even out their sizes.
const BATCH: usize = 256;

/// What a preparation and its owner tell each other.
#[derive(Debug, Default)]
pub(super) struct Signals {
    /// Set once the work may take all cores, and need only pause to report.
    pub is_finishing: AtomicBool,
    fraction: AtomicU64,
}

impl Signals {
    pub fn fraction(&self) -> f64 {
        f64::from_bits(self.fraction.load(Relaxed))
    }
}

/// One thread's share in a preparation.
#[derive(Clone, Debug)]
pub(super) struct Work {
    pub memory: MemoryBudget,
    signals: Arc<Signals>,
    effort: usize,
    /// The part of the whole that the present stage stands for.
    stage: Range<f64>,
}

/// Something to do for each of many items, which do not depend on each other.
pub(super) trait Task: Sync {
    /// Memory that serves one item after another.
    type Scratch: Send;
    type Output: Send;

    fn scratch(&self, memory: &MemoryBudget) -> Self::Scratch;

    fn run(
        &self,
        item: usize,
        scratch: &mut Self::Scratch,
        work: &mut Work,
    ) -> impl Future<Output = Result<Self::Output, Error>> + Send;
}

impl Work {
    pub fn new(memory: MemoryBudget, signals: Arc<Signals>) -> Self {
        Self { memory, signals, effort: 0, stage: 0.0..0.0 }
    }

    /// Counts effort, and pauses if that completes a step.
    #[inline]
    pub fn spend(&mut self, effort: usize) -> Pause {
        self.effort += effort;
        let is_due = self.effort >= STEP
            && (self.effort >= STEP * STRIDE || !self.signals.is_finishing.load(Relaxed));
        if is_due {
            self.effort = 0;
        }
        Pause { is_due }
    }

    /// Starts the stage that will take the whole to this fraction.
    pub fn begin_stage(&mut self, end: f64) {
        self.stage = self.stage.end..end;
    }

    /// Tells how much of the present stage is done.
    pub fn report(&self, share: f64) {
        let fraction = self.stage.start + (self.stage.end - self.stage.start) * share;
        self.signals.fraction.fetch_max(fraction.to_bits(), Relaxed);
    }

    /// Does something small for each number of a range, in order.
    pub async fn repeat(
        &mut self,
        mut range: impl Iterator<Item = usize> + Send,
        effort_each: usize,
        mut action: impl FnMut(usize) -> Result<(), Error> + Send,
    ) -> Result<(), Error> {
        let per_step = STEP.div_ceil(effort_each);
        loop {
            let mut done = 0;
            range.by_ref().take(per_step).inspect(|_| done += 1).try_for_each(&mut action)?;
            self.spend(done * effort_each).await;
            if done < per_step {
                return Ok(());
            }
        }
    }

    /// A store of what a function makes of each index.
    pub async fn tabulate<T: Send>(
        &mut self,
        len: usize,
        mut item: impl FnMut(usize) -> T + Send,
    ) -> Result<BudgetVec<T>, Error> {
        let mut store = self.memory.with_capacity(len)?;
        self.repeat(0..len, 1, |index| store.push(item(index))).await?;
        Ok(store)
    }

    /// Drops many small allocations, a few at a time.
    pub async fn discard<T: Send>(&mut self, mut items: BudgetVec<T>) {
        while !items.is_empty() {
            items.truncate(items.len().saturating_sub(STEP / 8));
            self.spend(STEP).await;
        }
    }

    /// Runs a task for a batch of items, and gives their outputs in order.
    pub async fn batch<T: Task>(
        &mut self,
        task: &T,
        items: Range<usize>,
        scratches: &mut Vec<T::Scratch>,
    ) -> Result<BudgetVec<T::Output>, Error> {
        let mut outputs = self.memory.with_capacity(items.len())?;
        #[cfg(feature = "parallel")]
        if self.signals.is_finishing.load(Relaxed) {
            self.batch_on_all_cores(task, items, scratches, &mut outputs)?;
            self.spend(STEP * STRIDE).await;
            return Ok(outputs);
        }
        if scratches.is_empty() {
            scratches.push(task.scratch(&self.memory));
        }
        for item in items {
            outputs.push(task.run(item, &mut scratches[0], self).await?)?;
        }
        Ok(outputs)
    }

    /// Runs a task for all items of a stage, and hands on their outputs in order.
    pub async fn each<T: Task>(
        &mut self,
        task: &T,
        count: usize,
        mut take: impl FnMut(usize, T::Output) -> Result<usize, Error> + Send,
    ) -> Result<(), Error> {
        let mut scratches = Vec::new();
        for first in (0..count).step_by(BATCH) {
            let items = first..count.min(first + BATCH);
            let mut outputs = self.batch(task, items.clone(), &mut scratches).await?;
            for (item, output) in items.clone().zip(outputs.drain()) {
                let effort = take(item, output)?;
                self.spend(effort).await;
            }
            self.report(items.end as f64 / count as f64);
        }
        Ok(())
    }

    #[cfg(feature = "parallel")]
    fn batch_on_all_cores<T: Task>(
        &self,
        task: &T,
        items: Range<usize>,
        scratches: &mut Vec<T::Scratch>,
        outputs: &mut BudgetVec<T::Output>,
    ) -> Result<(), Error> {
        use rayon::prelude::*;
        use std::sync::{Mutex, PoisonError};

        let threads = rayon::current_num_threads().min(items.len());
        scratches.resize_with(threads.max(scratches.len()), || task.scratch(&self.memory));
        let mut slots = self.memory.with_capacity(items.len())?;
        slots.extend(items.clone().map(|_| None))?;
        let queue = Mutex::new(items.zip(slots.iter_mut()));
        let next = || queue.lock().unwrap_or_else(PoisonError::into_inner).next();
        scratches[..threads].par_iter_mut().try_for_each(|scratch| {
            let mut work = self.clone();
            while let Some((item, slot)) = next() {
                let mut run = std::pin::pin!(task.run(item, scratch, &mut work));
                while slot.is_none() {
                    *slot = step(run.as_mut()).transpose()?;
                }
            }
            Ok(())
        })?;
        outputs.extend(slots.drain().flatten())
    }
}

/// Takes one step, and gives the result if it was the last.
pub(super) fn step<F: Future + ?Sized>(work: Pin<&mut F>) -> Option<F::Output> {
    match work.poll(&mut Context::from_waker(Waker::noop())) {
        Poll::Ready(result) => Some(result),
        Poll::Pending => None,
    }
}

/// The end of a step, if one is due.
#[must_use]
pub(super) struct Pause {
    is_due: bool,
}

impl Future for Pause {
    type Output = ();

    #[inline]
    fn poll(mut self: Pin<&mut Self>, _: &mut Context<'_>) -> Poll<()> {
        if std::mem::take(&mut self.is_due) { Poll::Pending } else { Poll::Ready(()) }
    }
}

/// What a function makes of each item, on all cores with the `parallel` feature. `stop` is asked
/// before each.
pub(super) fn map_all<T: Sync, R: Send>(
    items: &[T],
    stop: &(impl Fn() -> bool + Sync),
    make: impl Fn(&T) -> R + Sync,
) -> Result<Vec<R>, Error> {
    let make = |item: &T| if stop() { Err(Error::Cancelled) } else { Ok(make(item)) };
    crate::parallel::try_map(items.len(), |index| make(&items[index]))
}
