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

/// The direction that goes straight on after a step from a cell of this row. A straight line of
/// hexagons zigzags in columns, since every other row is shifted.
#[inline]
pub(super) fn straight_on(row: i32, way: Direction) -> Direction {
    let (down, shift) = (way.offset().1, if row % 2 == 0 { -1 } else { 1 });
    way.turned((down * shift) as i8)
}

/// A hexagon's centre, in half widths from that of the first.
#[inline]
pub(super) fn halves(cell: Cell) -> i32 {
    2 * cell.x + (cell.y & 1)
}

/// The neighbour of a hexagon on the straight line of them to another.
pub(super) fn towards(from: Cell, to: Cell) -> Cell {
    let (across, down) = ((halves(to) - halves(from)).signum(), (to.y - from.y).signum());
    Cell::new((halves(from) + if down == 0 { 2 * across } else { across }) >> 1, from.y + down)
}
