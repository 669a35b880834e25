//! What can be seen from the centre of a hexagon, by the rules for squares: a line may graze a
//! corner or a side, but not pass between two blocked cells that touch. It is all in whole numbers.

use super::sight::{Slope, checked_range};
use super::{Cell, Grid, hex};
use crate::Error;
use crate::sort::Sort;

/// A hexagon's corners from its centre, in half widths and thirds of a row. Corner `i` lies between
/// the sides towards neighbours `i` and `i + 1` of [`STEPS`].
const CORNERS: [(i64, i64); 6] = [(1, 1), (0, 2), (-1, 1), (-1, -1), (0, -2), (1, -1)];

/// The step to each neighbour, in half widths and rows.
const STEPS: [(i32, i32); 6] = [(2, 0), (1, 1), (-1, 1), (-2, 0), (-1, -1), (1, -1)];

/// The hexagon that lies some steps in two neighbouring directions from another.
fn moved(cell: Cell, side: usize, first: i32, second: i32) -> Cell {
    let (a, b) = (STEPS[side % 6], STEPS[(side + 1) % 6]);
    let halves = hex::halves(cell) + first * a.0 + second * b.0;
    Cell::new(halves >> 1, cell.y + first * a.1 + second * b.1)
}

impl Grid {
    /// As [`cast`](Self::cast), with the cells as the hexagons of [`Moves::Hex`](super::Moves::Hex).
    ///
    /// The line may run along a side unless the cells on both sides of it are blocked. What is off
    /// the grid counts as blocked, and the cell that stops the line is on the grid.
    ///
    /// ```
    /// use taut::grid::{Cell, Grid};
    ///
    /// let grid = Grid::from_text("...\n#..\n...")?;
    /// assert_eq!(grid.hex_cast([0, 0], [1, 2])?, Some(Cell::new(0, 1)));
    /// assert!(grid.hex_line_of_sight([1, 0], [1, 2])?); // Along the side of the blocked cell.
    /// # Ok::<(), taut::Error>(())
    /// ```
    pub fn hex_cast(
        &self,
        from: impl Into<Cell>,
        to: impl Into<Cell>,
    ) -> Result<Option<Cell>, Error> {
        let from = self.terrain.checked(from.into(), "the start")?;
        let to = self.terrain.checked(to.into(), "the end")?;
        let offset = |cell: Cell| {
            (i64::from(hex::halves(cell) - hex::halves(from)), 3 * i64::from(cell.y - from.y))
        };
        let (line, mut cell) = (offset(to), from);
        // Above 0 for what is further round from the line, from +x towards +y.
        let lead = |(x, y): (i64, i64)| line.0 * y - line.1 * x;
        while self.is_free(cell) && cell != to {
            let own = lead(offset(cell));
            let at = |corner: usize| own + lead(CORNERS[corner % 6]);
            // The line leaves by this corner, or by the side after it.
            let corner = (0..6).find(|&corner| at(corner) <= 0 && at(corner + 1) > 0).unwrap_or(0);
            let [before, after] = [moved(cell, corner, 1, 0), moved(cell, corner, 0, 1)];
            cell = match (at(corner), own) {
                (0, 0) if self.is_free(before) || self.is_free(after) => moved(cell, corner, 1, 1),
                (0, 0) if self.contains(before) => before,
                (0, ..0) => before,
                _ => after,
            };
        }
        Ok((!self.is_free(cell)).then_some(cell))
    }

    /// Whether two hexagons are free and see each other: whether a [`hex_cast`](Self::hex_cast) hits
    /// nothing.
    pub fn hex_line_of_sight(
        &self,
        from: impl Into<Cell>,
        to: impl Into<Cell>,
    ) -> Result<bool, Error> {
        Ok(self.hex_cast(from, to)?.is_none())
    }

    /// Every hexagon in [`hex_line_of_sight`](Self::hex_line_of_sight) of one, row after row, that
    /// is at most `range` steps from it on open ground. The range may be infinite. The time is that
    /// of what is seen.
    ///
    /// # Errors
    ///
    /// [`Error::StartBlocked`] if the eye's cell is blocked.
    pub fn visible_hexagons(&self, eye: impl Into<Cell>, range: f64) -> Result<Vec<Cell>, Error> {
        let (eye, range) = (self.terrain.checked(eye.into(), "the eye")?, checked_range(range)?);
        if !self.is_free(eye) {
            return Err(Error::StartBlocked);
        }
        let mut seen = vec![eye];
        (0..6).for_each(|side| self.look_in_sextant(eye, side, range, &mut seen));
        seen.order_by_key(|cell| cell.pack());
        seen.dedup();
        Ok(seen)
    }

    /// Follows each beam of light from ring to ring, between two neighbouring directions. A slope is
    /// the share of a line's steps that are in the second. A beam includes both its edges.
    fn look_in_sextant(&self, eye: Cell, side: usize, range: f64, seen: &mut Vec<Cell>) {
        let mut beams = vec![(1, Slope(0, 1), Slope(1, 1))];
        while let Some((ring, low, high)) = beams.pop() {
            if f64::from(ring) > range {
                continue;
            }
            let cell = |offset: i32| moved(eye, side, ring - offset, offset);
            let offset_of = |Slope(aside, ahead): Slope| {
                (i64::from(aside) * i64::from(ring) / i64::from(ahead)) as i32
            };
            // Where the part of the beam begins that has not yet met a shadow.
            let mut rest = low;
            for offset in (offset_of(low) - 1).max(0)..=(offset_of(high) + 1).min(ring) {
                if self.is_free(cell(offset)) {
                    let center = Slope(offset, ring);
                    seen.extend(
                        (low.is_at_most(center) && center.is_at_most(high)).then(|| cell(offset)),
                    );
                    continue;
                }
                let [first, last] = shadow(ring, offset);
                // Only the line through the middle of the sextant runs along sides.
                let is_pinched = 2 * offset == ring + 1 && !self.is_free(cell(offset - 1));
                let end = if first.is_at_most(high) { first } else { high };
                if rest.is_at_most(end) && !is_pinched {
                    beams.push((ring + 1, rest, end));
                }
                rest = if rest.is_at_most(last) { last } else { rest };
            }
            if rest.is_at_most(high) {
                beams.push((ring + 1, rest, high));
            }
        }
    }
}

/// The least and the greatest slope to a corner of a hexagon in a sextant.
fn shadow(ring: i32, offset: i32) -> [Slope; 2] {
    let corners = [(1, 2), (-1, 1), (2, 1), (-1, -2), (1, -1), (-2, -1)];
    let slopes = corners.map(|(aside, ahead)| Slope(3 * offset + aside, 3 * ring + ahead));
    slopes.into_iter().fold([slopes[0]; 2], |[low, high], slope| {
        [
            if slope.is_at_most(low) { slope } else { low },
            if high.is_at_most(slope) { slope } else { high },
        ]
    })
}
