//! The blocks and the goals that wait for their turn.

use super::block::{Blocks, CELLS, NOT_OPEN};
use crate::grid::search::open_list::OpenList;

/// Keys lose these low bits, so that those which differ only by rounding mostly tie, and the search
/// goes depth first across ground of the lowest cost.
const ROUNDED_BITS: u64 = (1 << 10) - 1;
/// The buckets of the open list in a step of typical cost. The ring then spans a few blocks.
const BUCKETS_PER_STEP: f64 = 32.0;
/// Marks an entry as the index of a goal's cell, and not the number of a block.
const GOAL: u32 = 1 << 31;

/// What comes next.
pub(super) enum Entry {
    Block(usize),
    /// The index of its cell.
    Goal(usize),
}

#[derive(Clone, Default)]
pub(super) struct Frontier {
    open: OpenList,
    buckets_per_unit: f64,
}

impl Frontier {
    pub fn reset(&mut self, typical_cost: f64) {
        self.open.clear();
        self.buckets_per_unit = BUCKETS_PER_STEP / typical_cost;
    }

    pub fn memory_usage(&self) -> usize {
        self.open.memory_usage()
    }

    /// Opens a block in which some cell has improved, and now has this cost plus heuristic.
    #[inline(always)]
    pub fn open_block(&mut self, blocks: &mut Blocks, number: usize, estimate: f64) {
        let (key, block) = (estimate.to_bits() & !ROUNDED_BITS, &mut blocks.all[number]);
        if key < block.key {
            block.key = key;
            self.push(key, number as u32);
        }
    }

    /// Adds a goal, to come before any block that ties with it.
    pub fn open_goal(&mut self, index: usize, cost: f64) {
        self.push(cost.to_bits().saturating_sub(2 * ROUNDED_BITS), index as u32 | GOAL);
    }

    #[inline(always)]
    fn push(&mut self, key: u64, entry: u32) {
        self.open.push((f64::from_bits(key) * self.buckets_per_unit) as i64 as u64, key, entry);
    }

    /// The entry with the least estimate, unless that is above a limit.
    #[inline(always)]
    pub fn pop(&mut self, blocks: &mut Blocks, limit: f64) -> Option<Entry> {
        loop {
            let (key, entry) = self.open.pop().filter(|first| first.0 <= limit.to_bits())?;
            let index = (entry & !GOAL) as usize;
            if entry & GOAL != 0 {
                let (block, bit) = (&mut blocks.all[index / CELLS], 1 << (index % CELLS));
                if block.goals & bit != 0 && block.costs[index % CELLS] <= limit {
                    block.goals &= !bit;
                    return Some(Entry::Goal(index));
                }
            } else if blocks.all[index].key == key {
                blocks.all[index].key = NOT_OPEN;
                return Some(Entry::Block(index));
            }
        }
    }
}
