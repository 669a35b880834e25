//! The open list: a priority queue for keys that never fall below the last one taken.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

const RING: usize = 64 * 64;
const NONE: u32 = u32::MAX;

#[derive(Clone, Copy)]
struct Entry {
    key: u64,
    cell: u32,
    /// The next entry of its bucket, or the next spare one.
    next: u32,
}

/// Entries wait unsorted in narrow buckets, and a bucket is sorted when its turn comes. The order
/// is exact whatever the buckets' width, provided that a higher key never has a lower bucket.
#[derive(Clone)]
pub(super) struct OpenList {
    /// The bucket whose turn it is, with the lowest key last.
    current: Vec<(u64, u32)>,
    current_bucket: u64,
    /// The first entry of each of the buckets that come next.
    ring: Box<[u32; RING]>,
    /// A bit for each bucket of the ring that has entries, and a bit for each word of those.
    occupied: [u64; RING / 64],
    occupied_words: u64,
    entries: Vec<Entry>,
    spare: u32,
    /// Bucket, key and cell of the entries that were too far ahead for the ring.
    distant: BinaryHeap<Reverse<(u64, u64, u32)>>,
}

impl Default for OpenList {
    fn default() -> Self {
        Self {
            current: Vec::new(),
            current_bucket: 0,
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
        (self.current_bucket, self.spare) = (0, NONE);
    }

    pub fn memory_usage(&self) -> usize {
        (self.entries.capacity() + self.current.capacity() + 2 * self.distant.capacity())
            * size_of::<Entry>()
    }

    /// Adds a cell that ties with the last one taken, to come before all others. Going depth
    /// first among ties crosses open ground without exploring it.
    #[inline(always)]
    pub fn push_tie(&mut self, key: u64, cell: u32) {
        self.current.push((key, cell));
    }

    #[inline(always)]
    pub fn push(&mut self, bucket: u64, key: u64, cell: u32) {
        let ahead = bucket.wrapping_sub(self.current_bucket);
        if !(1..RING as u64).contains(&ahead) {
            return self.push_outside_ring(bucket, key, cell);
        }
        let slot = bucket as usize % RING;
        let entry = Entry { key, cell, next: self.ring[slot] };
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
    fn push_outside_ring(&mut self, bucket: u64, key: u64, cell: u32) {
        if bucket > self.current_bucket {
            self.distant.push(Reverse((bucket, key, cell)));
        } else {
            let place = self.current.partition_point(|&(other, _)| other >= key);
            self.current.insert(place, (key, cell));
        }
    }

    #[inline(always)]
    pub fn pop(&mut self) -> Option<(u64, u32)> {
        if self.current.is_empty() {
            self.open_next_bucket();
        }
        self.current.pop()
    }

    #[inline]
    fn open_next_bucket(&mut self) {
        let here = self.current_bucket as usize % RING;
        let slot = self.first_occupied(here).or_else(|| self.first_occupied(0));
        let near = slot.map(|slot| self.current_bucket + ((slot + RING - here) % RING) as u64);
        let far = self.distant.peek().map(|entry| entry.0.0);
        self.current_bucket = near.unwrap_or(u64::MAX).min(far.unwrap_or(u64::MAX));

        if let Some(slot) = slot.filter(|_| near == Some(self.current_bucket)) {
            let mut index = self.take_slot(slot);
            while let Some(entry) = self.entries.get_mut(index as usize) {
                self.current.push((entry.key, entry.cell));
                let next = std::mem::replace(&mut entry.next, self.spare);
                (self.spare, index) = (index, next);
            }
        }
        while let Some(&Reverse((bucket, key, cell))) = self.distant.peek()
            && bucket == self.current_bucket
        {
            self.distant.pop();
            self.current.push((key, cell));
        }
        // A stable sort leaves ties in the same order on every platform.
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
