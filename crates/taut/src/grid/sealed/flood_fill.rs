//! Finds all that can be reached from some cells, a word of cells at a time.

use std::collections::VecDeque;

use super::region::{Region, word_and_bit};
use crate::grid::occupancy::{Occupancy, WORD_SPAN};
use crate::grid::{Agent, Cell, Moves};

/// A breadth-first scanline fill, whose spans are found by the carries of an addition.
#[derive(Clone)]
pub(crate) struct FloodFill {
    /// Sealed once the flood fill is over.
    pub region: Region,
    waiting: VecDeque<Seeds>,
}

/// The cells of a word that the fill has come to.
#[derive(Clone, Copy)]
struct Seeds {
    /// The word's first column.
    x: i32,
    y: i32,
    cells: u64,
}

impl FloodFill {
    pub fn new(agent: Agent, sources: impl IntoIterator<Item = Cell>) -> Self {
        let waiting = sources.into_iter().map(|cell| {
            let (x, bit) = word_and_bit(cell.x);
            Seeds { x, y: cell.y, cells: bit }
        });
        Self { region: Region::new(agent), waiting: waiting.collect() }
    }

    /// Fills a word for each of `steps`, and tells whether it is over.
    pub fn advance(&mut self, occupancy: &Occupancy, steps: &mut usize) -> bool {
        while *steps > 0
            && let Some(seeds) = self.waiting.pop_front()
        {
            *steps -= usize::from(self.fill_word(occupancy, seeds));
        }
        self.waiting.is_empty()
    }

    /// Tells whether any of the seeds was new.
    fn fill_word(&mut self, occupancy: &Occupancy, Seeds { x, y, cells }: Seeds) -> bool {
        let Agent { moves, size, .. } = self.region.agent;
        let filled = self.region.word_mut(x, y);
        let seeds = cells & !*filled;
        if seeds == 0 {
            return false;
        }
        let free = occupancy.places(x, y, size);
        let runs = spread_up(seeds, free)
            | spread_up(seeds.reverse_bits(), free.reverse_bits()).reverse_bits();
        *filled |= runs;

        let mut come_to = |x, y, cells: u64| {
            let cells = if cells == 0 { 0 } else { cells & occupancy.places(x, y, size) };
            if cells != 0 {
                self.waiting.push_back(Seeds { x, y, cells });
            }
        };
        // Whether steps to the rows beside may also lead a column back, and a column on.
        let [back, on] = match moves {
            Moves::Hex => [1 - y % 2, y % 2],
            _ => [i32::from(moves == Moves::EightSqueeze); 2],
        };
        for y in [y - 1, y + 1] {
            come_to(x, y, runs | runs << on | runs >> back);
        }
        for y in y - back..=y + back {
            come_to(x - WORD_SPAN, y, (runs & 1) << (WORD_SPAN - 1));
        }
        for y in y - on..=y + on {
            come_to(x + WORD_SPAN, y, runs >> (WORD_SPAN - 1));
        }
        true
    }
}

/// Each seed and the free bits that follow it without a gap, as far as a carry would run.
fn spread_up(seeds: u64, free: u64) -> u64 {
    (free.wrapping_add(seeds) ^ free) & free | seeds
}
