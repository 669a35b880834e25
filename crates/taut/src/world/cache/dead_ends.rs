//! Dead ends: edges after which every taut path soon runs out of ways on.
//!
//! Most edges of a large map are. They are the edges of finite level in edge N-level sparse
//! visibility graphs (Oh and Leong, 2017), which finds them all beforehand and searches them from
//! both ends. Ours are learnt as searches run into them, each with the distance that it can lead,
//! and a search passes over those whose reach does not hold its goal.

use std::collections::VecDeque;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use crate::{Bounds, Point};

/// A mark that has not been checked for more edits than this is void.
const MOST_EDITS: usize = 64;

/// The edition of the base in which an edge was last known to be a dead end, or 0, and the dead
/// end's extent as an `f32`.
#[derive(Debug, Default)]
pub(super) struct DeadEndMark(AtomicU64);

impl Clone for DeadEndMark {
    fn clone(&self) -> Self {
        Self(self.0.load(Relaxed).into())
    }
}

/// The base's latest edits, against which a mark is checked when it is next read.
#[derive(Clone, Debug)]
pub(super) struct Editions {
    current: u32,
    /// The areas of the edits that led up to it, the latest first.
    edits: VecDeque<Bounds>,
}

impl Default for Editions {
    fn default() -> Self {
        Self { current: 1, edits: VecDeque::new() }
    }
}

impl Editions {
    /// Starts the edition after an edit.
    pub fn advance(&mut self, area: Bounds) {
        self.current = self.current.saturating_add(1);
        self.edits.truncate(MOST_EDITS - 1);
        self.edits.push_front(area);
    }

    pub fn have_run_out(&self) -> bool {
        self.current == u32::MAX
    }

    /// If an edge to `end` is a known dead end: no taut path that takes it, nor anything that could
    /// matter to one, is further than this from there.
    #[inline]
    pub fn extent(&self, mark: &DeadEndMark, end: Point) -> Option<f64> {
        let bits = mark.0.load(Relaxed);
        let (edition, extent) = ((bits >> 32) as u32, f32::from_bits(bits as u32));
        (edition == self.current || (edition != 0 && self.renew(mark, edition, extent, end)))
            .then_some(extent.into())
    }

    /// Carries a mark over from an earlier edition if no edit since was within its extent.
    #[cold]
    fn renew(&self, mark: &DeadEndMark, edition: u32, extent: f32, end: Point) -> bool {
        let age = (self.current - edition) as usize;
        let is_far = |area: &Bounds| area.distance_squared(end) > f64::from(extent).powi(2);
        let holds = age <= self.edits.len() && self.edits.range(..age).all(is_far);
        mark.0.store(if holds { self.bits(extent) } else { 0 }, Relaxed);
        holds
    }

    pub fn mark(&self, mark: &DeadEndMark, extent: f64) {
        mark.0.store(self.bits((extent as f32).next_up()), Relaxed);
    }

    fn bits(&self, extent: f32) -> u64 {
        u64::from(self.current) << 32 | u64::from(extent.to_bits())
    }
}
