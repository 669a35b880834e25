//! Counts of the work that searches do.

use std::cell::Cell;
use std::ops::{Add, AddAssign};

/// How much work some queries did. Unlike times, the counts do not depend on the machine's speed.
///
/// They do depend on what was asked before, and may change from one version to the next.
///
/// ```
/// use taut::{Counters, Obstacle, World};
///
/// let world = World::from_iter([Obstacle::circle([5.0, 1.0], 2.0)?]);
/// let (path, work) = Counters::measure(|| world.path([0.0, 0.0], [10.0, 0.0]));
/// assert!(path?.length() > 10.0);
/// assert_eq!(work.expansions(), 1); // The nearer side of the circle.
/// # Ok::<(), taut::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Counters([u64; KINDS]);

/// One kind of work.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Counter {
    Expansions,
    EdgesTested,
    BvhNodes,
    CacheHits,
    CacheMisses,
}

const KINDS: usize = Counter::CacheMisses as usize + 1;

// Each thread counts for itself, so that counting needs no atomics and no argument.
thread_local!(static TOTALS: [Cell<u64>; KINDS] = const { [const { Cell::new(0) }; KINDS] });

impl Counters {
    /// Runs `work`, and counts what it does on this thread.
    pub fn measure<R>(work: impl FnOnce() -> R) -> (R, Self) {
        let totals = || TOTALS.with(|totals| totals.each_ref().map(Cell::get));
        let (before, result, after) = (totals(), work(), totals());
        (result, Self(std::array::from_fn(|kind| after[kind] - before[kind])))
    }

    /// The corners, cells or blocks of cells whose successors were generated.
    pub fn expansions(&self) -> u64 {
        self.0[Counter::Expansions as usize]
    }

    /// The straight pieces that were tested for clearance.
    pub fn edges_tested(&self) -> u64 {
        self.0[Counter::EdgesTested as usize]
    }

    /// The nodes of the bounding volume hierarchy whose boxes were tested.
    pub fn bvh_nodes_visited(&self) -> u64 {
        self.0[Counter::BvhNodes as usize]
    }

    /// The expansions whose successors were in the edge cache.
    pub fn cache_hits(&self) -> u64 {
        self.0[Counter::CacheHits as usize]
    }

    /// The expansions whose successors had to be looked for.
    pub fn cache_misses(&self) -> u64 {
        self.0[Counter::CacheMisses as usize]
    }
}

impl Add for Counters {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(std::array::from_fn(|kind| self.0[kind] + other.0[kind]))
    }
}

impl AddAssign for Counters {
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl Counter {
    /// This thread's count so far.
    #[inline]
    pub fn total(self) -> u64 {
        TOTALS.with(|totals| totals[self as usize].get())
    }

    #[inline(always)]
    pub fn add(self, count: u64) {
        TOTALS.with(|totals| totals[self as usize].update(|total| total + count));
    }
}

/// A count that is added to the thread's when it is dropped. A hot loop keeps it in a register.
pub(crate) struct Tally(Counter, u64);

impl Tally {
    #[inline(always)]
    pub fn new(counter: Counter) -> Self {
        Self(counter, 0)
    }

    #[inline(always)]
    pub fn add(&mut self, count: u64) {
        self.1 += count;
    }
}

impl Drop for Tally {
    #[inline(always)]
    fn drop(&mut self) {
        self.0.add(self.1);
    }
}
