//! Eight cells of a row or a column as one vector, and the steps between two such lines.
//!
//! No product here is fused with a sum and no lane holds NaN, so every processor gives the same bits.

use std::f64::consts::SQRT_2;

use fearless_simd::prelude::*;
use fearless_simd::{f64x4, f64x8};

use crate::geometry::Extremes;
use crate::grid::{Agent, Moves};

/// The cells along each side of a block.
pub(super) const SIDE: usize = 8;

pub(super) type Line<S> = f64x8<S>;

/// The cost of what cannot be done.
pub(super) const NEVER: f64 = f64::INFINITY;

/// For each four bits, 0 where one is set and [`NEVER`] where it is not.
static PENALTIES: [[f64; 4]; 16] = {
    let mut table = [[0.0; 4]; 16];
    let mut index = 0;
    while index < 16 * 4 {
        table[index / 4][index % 4] = if (index / 4) >> (index % 4) & 1 == 1 { 0.0 } else { NEVER };
        index += 1;
    }
    table
};

/// Half of each cell's cost, which is its share of a step's, or [`NEVER`] where it is not `free`.
#[inline(always)]
pub(super) fn half_costs<S: Simd>(costs: Line<S>, free: u8) -> Line<S> {
    let low = f64x4::from_slice(costs.simd, &PENALTIES[usize::from(free & 15)]);
    let high = f64x4::from_slice(costs.simd, &PENALTIES[usize::from(free >> 4)]);
    costs * 0.5 + low.combine(high)
}

/// Each cell's value is that of the cell after it.
#[inline(always)]
fn next<S: Simd>(line: Line<S>) -> Line<S> {
    line.slide::<1>(Line::splat(line.simd, NEVER))
}

/// Each cell's value is that of the cell before it.
#[inline(always)]
fn previous<S: Simd>(line: Line<S>) -> Line<S> {
    Line::splat(line.simd, NEVER).slide::<{ SIDE - 1 }>(line)
}

/// Rows as columns, or columns as rows.
#[inline(always)]
pub(super) fn transposed<S: Simd>(lines: &[Line<S>; SIDE]) -> [Line<S>; SIDE] {
    let [a, b, c, d, e, f, g, h] = *lines;
    let (a, b, c, d) = (a.split(), b.split(), c.split(), d.split());
    let (e, f, g, h) = (e.split(), f.split(), g.split(), h.split());
    let (first, second) = (quarter([a.0, b.0, c.0, d.0]), quarter([e.0, f.0, g.0, h.0]));
    let (third, fourth) = (quarter([a.1, b.1, c.1, d.1]), quarter([e.1, f.1, g.1, h.1]));
    let mut result = *lines;
    for index in 0..4 {
        result[index] = first[index].combine(second[index]);
        result[index + 4] = third[index].combine(fourth[index]);
    }
    result
}

/// Transposes 4 × 4 cells.
#[inline(always)]
fn quarter<S: Simd>([a, b, c, d]: [f64x4<S>; 4]) -> [f64x4<S>; 4] {
    let (a, b, c, d) = (a.split(), b.split(), c.split(), d.split());
    [
        a.0.zip_low(b.0).combine(c.0.zip_low(d.0)),
        a.0.zip_high(b.0).combine(c.0.zip_high(d.0)),
        a.1.zip_low(b.1).combine(c.1.zip_low(d.1)),
        a.1.zip_high(b.1).combine(c.1.zip_high(d.1)),
    ]
}

/// The lengths of the steps between a line and the next, for even and odd cells. One that the agent
/// may not take is [`NEVER`].
#[derive(Clone, Copy, Default)]
pub(super) struct Lengths {
    pub straight: f64,
    /// From cell `i` of the first line to cell `i + 1` of the second.
    pub falling: [f64; 4],
    /// From cell `i + 1` of the first line to cell `i` of the second.
    pub rising: [f64; 4],
}

/// An agent's rule for steps, as numbers.
#[derive(Clone, Copy, Default)]
pub(super) struct Rule {
    /// From an even row to the next, and from an odd one.
    pub rows: [Lengths; 2],
    pub columns: Lengths,
    /// How many of the two cells beside a diagonal step must be free.
    pub free_sides: usize,
}

impl Rule {
    pub fn new(agent: Agent) -> Self {
        let free_sides = match agent.moves {
            Moves::Eight => 2,
            Moves::EightCut => 1,
            _ => 0,
        };
        if agent.moves == Moves::Hex {
            let step = agent.row_step_length();
            let (all, none) = ([step; 4], [NEVER; 4]);
            let even = Lengths { straight: step, falling: none, rising: all };
            let odd = Lengths { straight: step, falling: all, rising: none };
            let (falling, rising) = ([NEVER, step, NEVER, step], [step, NEVER, step, NEVER]);
            let columns = Lengths { straight: 1.0, falling, rising };
            return Self { rows: [even, odd], columns, free_sides };
        }
        let diagonal = [if agent.moves == Moves::Four { NEVER } else { SQRT_2 }; 4];
        let lengths = Lengths { straight: 1.0, falling: diagonal, rising: diagonal };
        Self { rows: [lengths; 2], columns: lengths, free_sides }
    }

    /// The costs of the steps between two lines, from their [`half_costs`].
    #[inline(always)]
    pub fn weights<S: Simd>(&self, lengths: &Lengths, a: Line<S>, b: Line<S>) -> Weights<S> {
        let (simd, a_next, b_next) = (a.simd, next(a), next(b));
        let (mut falling, mut rising) = (a + b_next, a_next + b);
        if self.free_sides > 0 {
            let (beside_falling, beside_rising) = match self.free_sides {
                1 => (a_next.lesser(b), a.lesser(b_next)),
                _ => (rising, falling),
            };
            let never = Line::splat(simd, NEVER);
            falling = beside_falling.simd_lt(never).select(falling, never);
            rising = beside_rising.simd_lt(never).select(rising, never);
        }
        let (down, up) =
            (f64x4::from_slice(simd, &lengths.falling), f64x4::from_slice(simd, &lengths.rising));
        Weights {
            straight: (a + b) * lengths.straight,
            falling: falling * down.combine(down),
            rising: rising * up.combine(up),
        }
    }
}

/// The costs of the steps between a line and the next, named as in [`Lengths`].
#[derive(Clone, Copy)]
pub(super) struct Weights<S: Simd> {
    straight: Line<S>,
    falling: Line<S>,
    rising: Line<S>,
}

impl<S: Simd> Weights<S> {
    /// The least cost at each cell of the second line, by a step from the first.
    #[inline(always)]
    pub fn forwards(&self, from: Line<S>) -> Line<S> {
        (from + self.straight)
            .lesser(previous(from + self.falling))
            .lesser(next(from) + self.rising)
    }

    /// The least cost at each cell of the first line, by a step from the second.
    #[inline(always)]
    pub fn backwards(&self, from: Line<S>) -> Line<S> {
        (from + self.straight)
            .lesser(previous(from + self.rising))
            .lesser(next(from) + self.falling)
    }
}
