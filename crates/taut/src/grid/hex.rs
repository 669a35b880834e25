//! Cells as hexagons, in rows of which the odd ones are shifted half a cell towards greater x.

use super::cell::{Cell, Direction};

/// The set of directions from a cell of this row to its six neighbours.
#[inline]
pub(crate) const fn directions(row: i32) -> u8 {
    if row % 2 == 0 { 0b0111_1101 } else { 0b1101_0111 }
}

/// The length of a step, where one to another row is `row_step`.
#[inline]
pub(crate) fn step_length(way: Direction, row_step: f64) -> f64 {
    if way.offset().1 == 0 { 1.0 } else { row_step }
}

/// The square of the distance between two rows' centres.
pub(super) fn squared_row_height(row_step: f64) -> f64 {
    row_step * row_step - 0.25
}

/// The square of the distance between two hexagons' centres. It is exact for regular ones.
pub(super) fn squared_distance(a: Cell, b: Cell, row_step: f64) -> f64 {
    let across = f64::from(a.x) - f64::from(b.x) + 0.5 * f64::from((a.y & 1) - (b.y & 1));
    let rows = f64::from(a.y) - f64::from(b.y);
    across * across + rows * rows * squared_row_height(row_step)
}
