use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::geometry::max;
use crate::world::visibility::NodeId;

/// A way on from a visit, waiting for its turn.
#[derive(Clone, Copy, Debug)]
pub(super) struct OpenEntry {
    pub cost: f64,
    pub heading: f64,
    pub parent: u32,
    pub node: NodeId,
    /// Which goal a last piece leads to, if there are many.
    pub goal: u32,
    pub kind: Kind,
    pub converges: bool,
    /// Whether the edge is in a fan, and not known to be a dead end.
    pub is_uncharted: bool,
}

impl OpenEntry {
    pub fn without_edge(kind: Kind, parent: u32, cost: f64) -> Self {
        let node = NodeId::NONE;
        Self {
            cost,
            heading: 0.0,
            parent,
            node,
            goal: 0,
            kind,
            converges: false,
            is_uncharted: false,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    /// An edge to the node that is clear.
    Clear,
    /// An edge that is clear of the obstacles that stand still.
    ClearOfStill,
    /// An edge that is tested only if its turn comes, as most never do.
    Untested,
    /// The last piece, to the target, untested.
    Finish,
    /// The parent's edges whose estimates are above `cost`, which are yet to be looked for.
    Rest,
    /// The same, but only those to moving obstacles.
    MovingRest,
}

/// Each doubling of an estimate's excess is shared among two to this power buckets.
const BUCKET_BITS: u32 = 6;
const BUCKETS: usize = 12 << BUCKET_BITS;

/// Offers in order of their estimate of the whole path's length.
///
/// Only the lowest few are sorted. The others wait in buckets, which many never leave.
#[derive(Clone, Debug)]
pub(super) struct OpenList {
    /// The offers up to the `current` bucket: an estimate's bits, a tie-break, and an index.
    heap: BinaryHeap<Reverse<u128>>,
    entries: Vec<Entry>,
    /// The latest entry of each bucket, valid if the bucket's bit is set in `filled`.
    latest: [u32; BUCKETS],
    filled: [u64; BUCKETS / 64],
    current: usize,
    /// An estimate's excess is what it has above this.
    floor: f64,
    first_bucket: u64,
}

#[derive(Clone, Copy, Debug)]
struct Entry {
    offer: OpenEntry,
    estimate: f64,
    tie_break: u32,
    /// The entry that came into the same bucket before, or else this one.
    earlier: u32,
}

impl Default for OpenList {
    fn default() -> Self {
        let (heap, entries, filled) = Default::default();
        Self {
            heap,
            entries,
            latest: [0; BUCKETS],
            filled,
            current: 0,
            floor: 0.0,
            first_bucket: 0,
        }
    }
}

impl OpenList {
    /// Empties the queue for estimates from `least` up, which will spread over about `scale`.
    pub fn reset(&mut self, least: f64, scale: f64) {
        self.heap.clear();
        self.entries.clear();
        (self.filled, self.current, self.floor) = (Default::default(), 0, least - scale / 16.0);
        self.first_bucket = (least - self.floor).to_bits() >> (52 - BUCKET_BITS);
    }

    /// The tie-break must follow from geometry alone, so that equal paths are chosen the same way
    /// however the obstacles are stored and whatever is cached.
    #[inline(always)]
    pub fn push(&mut self, estimate: f64, tie_break: u32, offer: OpenEntry) {
        let index = self.entries.len() as u32;
        let excess = max(estimate - self.floor, 0.0).to_bits() >> (52 - BUCKET_BITS);
        let bucket = excess.saturating_sub(self.first_bucket).min(BUCKETS as u64 - 1) as usize;
        let mut entry = Entry { offer, estimate, tie_break, earlier: index };
        if bucket <= self.current {
            self.heap.push(entry.key(index));
        } else {
            let (word, bit) = (&mut self.filled[bucket / 64], 1 << (bucket % 64));
            let latest = std::mem::replace(&mut self.latest[bucket], index);
            entry.earlier = if *word & bit == 0 { index } else { latest };
            *word |= bit;
        }
        self.entries.push(entry);
    }

    /// Takes the lowest offer. Each one is shown to `due` some time before, as its bucket is opened.
    #[inline(always)]
    pub fn pop(&mut self, due: impl FnMut(&OpenEntry)) -> Option<(f64, OpenEntry)> {
        if self.heap.len() < 2 {
            self.open_bucket(due);
        }
        let Entry { estimate, offer, .. } = self.entries[self.heap.pop()?.0 as u32 as usize];
        Some((estimate, offer))
    }

    #[inline]
    fn open_bucket(&mut self, mut due: impl FnMut(&OpenEntry)) {
        let Some(bucket) = self.next_bucket() else { return };
        self.filled[bucket / 64] &= !(1 << (bucket % 64));
        self.current = bucket;
        for index in chain_from(&self.entries, self.latest[bucket]) {
            due(&self.entries[index as usize].offer);
            self.heap.push(self.entries[index as usize].key(index));
        }
    }

    #[inline]
    fn next_bucket(&self) -> Option<usize> {
        let word = (self.current / 64..self.filled.len()).find(|&word| self.filled[word] != 0)?;
        Some(64 * word + self.filled[word].trailing_zeros() as usize)
    }

    /// The offer that is likely to be taken next.
    #[inline]
    pub fn peek(&self) -> Option<&OpenEntry> {
        Some(&self.entries[self.heap.peek()?.0 as u32 as usize].offer)
    }

    pub fn least_estimate(&self) -> f64 {
        let sorted = self.heap.peek().map(|key| key.0 as u32);
        let bucket = self.next_bucket().filter(|_| sorted.is_none());
        let waiting =
            bucket.into_iter().flat_map(|bucket| chain_from(&self.entries, self.latest[bucket]));
        let estimates = waiting.chain(sorted).map(|index| self.entries[index as usize].estimate);
        estimates.fold(f64::INFINITY, f64::min)
    }
}

impl Entry {
    #[inline(always)]
    fn key(&self, index: u32) -> Reverse<u128> {
        let rest = u64::from(self.tie_break) << 32 | u64::from(index);
        Reverse(u128::from(self.estimate.to_bits()) << 64 | u128::from(rest))
    }
}

#[inline(always)]
fn chain_from(entries: &[Entry], latest: u32) -> impl Iterator<Item = u32> {
    let earlier = |&index: &u32| Some(entries[index as usize].earlier).filter(|&at| at != index);
    std::iter::successors(Some(latest), earlier)
}
