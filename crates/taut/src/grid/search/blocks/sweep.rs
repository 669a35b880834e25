//! The least costs within one block, by sweeps down, up, right and left.
//!
//! This is fast sweeping (Zhao, 2005) on the grid's own steps, a line of cells at a time.

use fearless_simd::prelude::*;

use super::line::{Line, Rule, SIDE, Weights, transposed};
use crate::geometry::Extremes;

/// A cost counts as an improvement only if it is below the old one times this. Sums of the same
/// steps in another order would otherwise keep improving on each other by their rounding.
pub(super) const IMPROVEMENT: f64 = 1.0 - 1e-14;

/// A block's values both ways.
pub(super) struct Square<S: Simd> {
    pub rows: [Line<S>; SIDE],
    pub columns: [Line<S>; SIDE],
}

/// Crosses a block whose cells are all free and have the same half cost. One round is enough, since
/// a shortest path may change rows first and run along a row after.
#[inline(always)]
pub(super) fn cross_even<S: Simd>(
    mut rows: [Line<S>; SIDE],
    half: Line<S>,
    rule: &Rule,
) -> Square<S> {
    let even = rule.weights(&rule.rows[0], half, half);
    let odd = rule.weights(&rule.rows[1], half, half);
    down_and_up(&mut rows, &[even, odd]);
    let mut columns = transposed(&rows);
    right_and_left(&mut columns, &[half + half]);
    Square { rows: transposed(&columns), columns }
}

/// Sweeps any block until a round improves nothing.
#[inline(always)]
pub(super) fn settle<S: Simd>(
    mut rows: [Line<S>; SIDE],
    halves: &Square<S>,
    rule: &Rule,
) -> Square<S> {
    let mut down = [rule.weights(&rule.rows[0], halves.rows[0], halves.rows[1]); SIDE - 1];
    let mut right = [halves.columns[0] + halves.columns[1]; SIDE - 1];
    for at in 1..SIDE - 1 {
        down[at] = rule.weights(&rule.rows[at % 2], halves.rows[at], halves.rows[at + 1]);
        right[at] = halves.columns[at] + halves.columns[at + 1];
    }
    loop {
        let before = rows;
        down_and_up(&mut rows, &down);
        let mut columns = transposed(&rows);
        right_and_left(&mut columns, &right);
        rows = transposed(&columns);
        let mut improved = rows[0].simd_lt(before[0] * IMPROVEMENT);
        for at in 1..SIDE {
            improved |= rows[at].simd_lt(before[at] * IMPROVEMENT);
        }
        if !improved.any_true() {
            return Square { rows, columns };
        }
    }
}

/// The weights repeat if there are fewer than gaps between rows.
#[inline(always)]
fn down_and_up<S: Simd, const N: usize>(rows: &mut [Line<S>; SIDE], weights: &[Weights<S>; N]) {
    for at in 0..SIDE - 1 {
        rows[at + 1] = rows[at + 1].lesser(weights[at % N].forwards(rows[at]));
    }
    for at in (0..SIDE - 1).rev() {
        rows[at] = rows[at].lesser(weights[at % N].backwards(rows[at + 1]));
    }
}

/// Takes only straight steps, as the sweeps down and up take all others.
#[inline(always)]
fn right_and_left<S: Simd, const N: usize>(columns: &mut [Line<S>; SIDE], weights: &[Line<S>; N]) {
    for at in 0..SIDE - 1 {
        columns[at + 1] = columns[at + 1].lesser(columns[at] + weights[at % N]);
    }
    for at in (0..SIDE - 1).rev() {
        columns[at] = columns[at].lesser(columns[at + 1] + weights[at % N]);
    }
}
