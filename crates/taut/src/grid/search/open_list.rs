//! The open list: a priority queue for keys that never fall below the last one taken.
//!
//! It is a bucket queue (Dial, 1969). Ours sorts each bucket, so keys need not be small numbers.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// The buckets in the ring: as many as two levels of bits can mark.
const RING: usize = 64 * 64;
/// A bucket is taken unsorted for at most this many times its first round, and a few entries more.
/// Beyond that it may be a wide plain of ties, or of improvements that chase each other.
const MAX_ROUNDS: usize = 8;
/// The few entries more, which let a bucket of one or two be refilled as well.
const SPARE_ENTRIES: usize = 8;
/// How many entries ahead a node is fetched: about as many as are expanded during a miss.
const PREFETCH_AHEAD: usize = 3;
const NONE: u32 = u32::MAX;

/// A node that is too far ahead for the ring.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Distant {
    bucket: u64,
    key: u64,
    node: u32,
}

/// A node in a bucket of the ring.
#[derive(Clone, Copy)]
struct Entry {
    key: u64,
    node: u32,
    /// The next entry of its bucket, or the next spare one.
    next: u32,
}

/// Entries wait unsorted in narrow buckets, and a bucket is sorted when its turn comes. The order
/// is exact whatever the buckets' width, provided that a higher key never has a lower bucket.
///
/// A search that can expand a cell again may instead take a bucket *unsorted*: in rounds,
/// until nothing more falls into it. That spares most of the branches that a processor mispredicts.
#[derive(Clone)]
pub(super) struct OpenList {
    /// The bucket whose turn it is, with the lowest key last.
    current: Vec<(u64, u32)>,
    current_bucket: u64,
    /// How many more entries of that bucket may be taken unsorted. At 0 it is sorted.
    unsorted_budget: usize,
    /// The first entry of each of the buckets that come next.
    ring: Box<[u32; RING]>,
    /// A bit for each bucket of the ring that has entries, and a bit for each word of those.
    occupied: [u64; RING / 64],
    occupied_words: u64,
    entries: Vec<Entry>,
    spare: u32,
    distant: BinaryHeap<Reverse<Distant>>,
}

impl Default for OpenList {
    fn default() -> Self {
        Self {
            current: Vec::new(),
            current_bucket: 0,
            unsorted_budget: 0,
            ring: Box::new([NONE; RING]),
            occupied: [0; RING / 64],
            occupied_words: 0,
            entries: Vec::new(),
            spare: NONE,
            distant: BinaryHeap::new(),
        }
    }
}

impl OpenList {
    pub fn clear(&mut self) {
        while let Some(slot) = self.first_occupied(0) {
            self.take_slot(slot);
        }
        self.current.clear();
        self.entries.clear();
        self.distant.clear();
        (self.current_bucket, self.unsorted_budget, self.spare) = (0, 0, NONE);
    }

    pub fn memory_usage(&self) -> usize {
        (self.entries.capacity() + self.current.capacity() + 2 * self.distant.capacity())
            * size_of::<Entry>()
    }

    /// Adds a node that ties with the last one taken, to come before all others. Going depth
    /// first among ties crosses open ground without exploring it.
    #[inline(always)]
    pub fn push_tie(&mut self, key: u64, node: u32) {
        self.current.push((key, node));
    }

    #[inline(always)]
    pub fn push(&mut self, bucket: u64, key: u64, node: u32) {
        let bucket = bucket.max(self.current_bucket);
        if !(u64::from(self.unsorted_budget == 0)..RING as u64)
            .contains(&(bucket - self.current_bucket))
        {
            return self.push_outside_ring(bucket, key, node);
        }
        let slot = bucket as usize % RING;
        let entry = Entry { key, node, next: self.ring[slot] };
        if let Some(spare) = self.entries.get_mut(self.spare as usize) {
            self.ring[slot] = self.spare;
            self.spare = std::mem::replace(spare, entry).next;
        } else {
            self.ring[slot] = self.entries.len() as u32;
            self.entries.push(entry);
        }
        self.occupied[slot / 64] |= 1 << (slot % 64);
        self.occupied_words |= 1 << (slot / 64);
    }

    #[inline(never)]
    fn push_outside_ring(&mut self, bucket: u64, key: u64, node: u32) {
        if bucket > self.current_bucket {
            self.distant.push(Reverse(Distant { bucket, key, node }));
        } else {
            let place = self.current.partition_point(|&(other, _)| other >= key);
            self.current.insert(place, (key, node));
        }
    }

    #[inline(always)]
    pub fn is_unsorted(&self) -> bool {
        self.unsorted_budget > 0
    }

    /// The node that will be taken after a few more, if that is known.
    #[inline(always)]
    pub fn due_soon(&self) -> Option<u32> {
        self.current.get(self.current.len().saturating_sub(PREFETCH_AHEAD)).map(|entry| entry.1)
    }

    #[inline(always)]
    pub fn pop(&mut self) -> Option<(u64, u32)> {
        if self.current.is_empty() && !self.take_next_bucket() {
            self.sort();
        }
        self.current.pop()
    }

    /// Like [`Self::pop`], but unsorted. It drops most of the entries that are stale.
    #[inline(always)]
    pub fn pop_unsorted(&mut self, is_stale: impl Fn(u32) -> bool) -> Option<(u64, u32)> {
        while self.current.is_empty() {
            let last_bucket = self.current_bucket;
            self.take_next_bucket();
            let round = &mut self.current[..];
            if round.is_empty() {
                break;
            }
            if self.current_bucket != last_bucket {
                self.unsorted_budget = MAX_ROUNDS * (round.len() + SPARE_ENTRIES);
            }
            let mut kept = 0;
            for index in 0..round.len() {
                round[kept] = round[index];
                kept += usize::from(!is_stale(round[index].1));
            }
            self.current.truncate(kept);
            self.unsorted_budget = self.unsorted_budget.saturating_sub(kept);
            if self.unsorted_budget == 0 {
                self.sort();
            }
        }
        self.current.pop()
    }

    /// Takes the rest of the current bucket in order.
    #[cold]
    pub fn sort_rest(&mut self) {
        self.unsorted_budget = 0;
        if self.ring[self.current_bucket as usize % RING] != NONE {
            self.take_near(self.current_bucket);
        }
        self.sort();
    }

    /// Makes the first bucket that has entries the current one. Tells if they came out sorted.
    #[inline(always)]
    fn take_next_bucket(&mut self) -> bool {
        let here = self.current_bucket as usize % RING;
        let near = self.first_occupied(here).or_else(|| self.first_occupied(0));
        let near = near.map(|slot| self.current_bucket + ((slot + RING - here) % RING) as u64);
        match (near, self.distant.peek()) {
            (None, None) => true,
            (Some(bucket), far) if far.is_none_or(|far| bucket < far.0.bucket) => {
                self.take_near(bucket)
            }
            _ => {
                self.take_distant(near);
                false
            }
        }
    }

    #[inline(always)]
    fn take_near(&mut self, bucket: u64) -> bool {
        self.current_bucket = bucket;
        let first = self.take_slot(bucket as usize);
        let (mut index, mut previous, mut is_sorted) = (first, u64::MAX, true);
        loop {
            let entry = &mut self.entries[index as usize];
            self.current.push((entry.key, entry.node));
            (is_sorted, previous) = (is_sorted & (entry.key <= previous), entry.key);
            index = entry.next;
            if index == NONE {
                entry.next = std::mem::replace(&mut self.spare, first);
                return is_sorted;
            }
        }
    }

    /// Takes the first distant bucket, of which the ring may have entries too.
    #[inline(never)]
    fn take_distant(&mut self, near: Option<u64>) {
        self.current_bucket = self.distant.peek().map_or(u64::MAX, |entry| entry.0.bucket);
        if near == Some(self.current_bucket) {
            self.take_near(self.current_bucket);
        }
        while let Some(&Reverse(Distant { bucket, key, node })) = self.distant.peek()
            && bucket == self.current_bucket
        {
            self.distant.pop();
            self.current.push((key, node));
        }
    }

    /// A stable sort leaves ties in the same order on every platform.
    fn sort(&mut self) {
        self.current.sort_by_key(|&(key, _)| Reverse(key));
    }

    #[inline(always)]
    fn first_occupied(&self, from: usize) -> Option<usize> {
        let rest_of_word = self.occupied[from / 64] >> (from % 64);
        if rest_of_word != 0 {
            return Some(from + rest_of_word.trailing_zeros() as usize);
        }
        let later_words = self.occupied_words & (!1 << (from / 64));
        let word = later_words.trailing_zeros() as usize;
        Some(word * 64 + self.occupied.get(word)?.trailing_zeros() as usize)
    }

    /// Empties a bucket of the ring, and gives its first entry.
    #[inline(always)]
    fn take_slot(&mut self, slot: usize) -> u32 {
        let slot = slot % RING;
        self.occupied[slot / 64] &= !(1 << (slot % 64));
        self.occupied_words &= !(u64::from(self.occupied[slot / 64] == 0) << (slot / 64));
        std::mem::replace(&mut self.ring[slot], NONE)
    }
}
