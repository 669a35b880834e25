//! What can be seen from the centre of a cell, by the rules for a point among polygons: a line may
//! graze a corner, but not pass between two blocked cells that touch. It is all in whole numbers.

use std::cmp::Ordering;

use super::nearest::{closest_blocked, squared_distance};
use super::{Cell, Grid};
use crate::Error;
use crate::sort::Sort;

impl Grid {
    /// The first blocked cell that stops a straight line from one cell's centre to another's.
    ///
    /// The line may graze a corner, but not pass between two blocked cells that touch; of those it
    /// names the one in the row that it comes from. Costs play no part. To cast a disc, or
    /// between any two points, use [`any_angle`](Self::any_angle).
    ///
    /// ```
    /// use taut::grid::{Cell, Grid};
    ///
    /// let grid = Grid::from_text("..#..\n.....")?;
    /// assert_eq!(grid.cast([0, 0], [4, 0])?, Some(Cell::new(2, 0)));
    /// assert!(grid.line_of_sight([0, 0], [2, 1])?);
    /// # Ok::<(), taut::Error>(())
    /// ```
    pub fn cast(&self, from: impl Into<Cell>, to: impl Into<Cell>) -> Result<Option<Cell>, Error> {
        let mut cell = self.terrain.checked(from.into(), "the start")?;
        let to = self.terrain.checked(to.into(), "the end")?;
        let (dx, dy) = (to.x - cell.x, to.y - cell.y);
        // Below 0 the line leaves the cell for the next column, and above 0 for the next row.
        let mut lead = dy.abs() - dx.abs();
        while self.is_free(cell) {
            if cell == to {
                return Ok(None);
            }
            let beside = Cell::new(cell.x + dx.signum(), cell.y);
            let below = Cell::new(cell.x, cell.y + dy.signum());
            (cell, lead) = match lead.cmp(&0) {
                Ordering::Less => (beside, lead + 2 * dy.abs()),
                Ordering::Greater => (below, lead - 2 * dx.abs()),
                Ordering::Equal if !self.is_free(beside) && !self.is_free(below) => (beside, lead),
                Ordering::Equal => (Cell::new(beside.x, below.y), 2 * (dy.abs() - dx.abs())),
            };
        }
        Ok(Some(cell))
    }

    /// Whether two cells are free and see each other: whether a [`cast`](Self::cast) hits nothing.
    pub fn line_of_sight(&self, from: impl Into<Cell>, to: impl Into<Cell>) -> Result<bool, Error> {
        Ok(self.cast(from, to)?.is_none())
    }

    /// Every cell in [`line_of_sight`](Self::line_of_sight) of one, row after row, whose centre is
    /// at most `range` from its own. The range may be infinite. The time is that of what is seen.
    ///
    /// # Errors
    ///
    /// [`Error::StartBlocked`] if the eye's cell is blocked.
    pub fn visible_cells(&self, eye: impl Into<Cell>, range: f64) -> Result<Vec<Cell>, Error> {
        let eye = self.terrain.checked(eye.into(), "the eye")?;
        let range = checked_range(range)?;
        if !self.is_free(eye) {
            return Err(Error::StartBlocked);
        }
        let mut seen = vec![eye];
        for (x, y) in [(1, 1), (1, -1), (-1, 1), (-1, -1)] {
            for [ahead, aside] in [[(x, 0), (0, y)], [(0, y), (x, 0)]] {
                Octant { grid: self, eye, ahead, aside, range }.look(&mut seen);
            }
        }
        seen.order_by_key(|cell| cell.pack());
        seen.dedup();
        Ok(seen)
    }

    /// The blocked cell whose centre is closest to that of `cell`, which may be `cell` itself.
    /// Of equally close ones it is the first, row after row. The grid's edge does not count.
    pub fn nearest_blocked(&self, cell: impl Into<Cell>) -> Result<Option<Cell>, Error> {
        Ok(closest_blocked(&self.terrain, self.terrain.checked(cell.into(), "the cell")?))
    }
}

pub(super) fn checked_range(range: f64) -> Result<f64, Error> {
    if range >= 0.0 {
        return Ok(range);
    }
    Err(Error::invalid(format!("the range is {range:?}, but must be 0 or more")))
}

/// The directions from an eye that lie between a straight one and a diagonal.
struct Octant<'a> {
    grid: &'a Grid,
    eye: Cell,
    ahead: (i32, i32),
    aside: (i32, i32),
    range: f64,
}

/// How far a line goes aside, and how far ahead.
#[derive(Clone, Copy)]
pub(super) struct Slope(pub i32, pub i32);

impl Slope {
    pub fn is_at_most(self, other: Self) -> bool {
        i64::from(self.0) * i64::from(other.1) <= i64::from(other.0) * i64::from(self.1)
    }

    /// The first and last cell across a rank that the line touches, this many half cells ahead.
    fn offsets_at(self, halves: i32) -> [i32; 2] {
        let (aside, ahead) = (i64::from(self.0), i64::from(self.1));
        [1, 0].map(|less| ((aside * i64::from(halves) + ahead - less) / (2 * ahead)) as i32)
    }
}

impl Octant<'_> {
    fn cell(&self, rank: i32, offset: i32) -> Cell {
        let Self { eye, ahead, aside, .. } = self;
        Cell::new(
            eye.x + ahead.0 * rank + aside.0 * offset,
            eye.y + ahead.1 * rank + aside.1 * offset,
        )
    }

    fn is_blocked(&self, rank: i32, offset: i32) -> bool {
        !self.grid.is_free(self.cell(rank, offset))
    }

    /// Whether the two cells beside a cell's nearest corner are both blocked.
    fn is_pinched(&self, rank: i32, offset: i32) -> bool {
        self.is_blocked(rank - 1, offset) && self.is_blocked(rank, offset - 1)
    }

    /// Follows each beam of light from rank to rank of cells. A beam includes both its edges.
    fn look(&self, seen: &mut Vec<Cell>) {
        let mut beams = vec![(1, Slope(0, 1), Slope(1, 1))];
        while let Some((rank, low, high)) = beams.pop() {
            if f64::from(rank) > self.range {
                continue;
            }
            // Where the part of the beam begins that has not yet met a shadow, if there is one.
            let mut rest = Some(low);
            for offset in low.offsets_at(2 * rank - 1)[0]..=high.offsets_at(2 * rank + 1)[1] {
                if !self.is_blocked(rank, offset) {
                    let (center, cell) = (Slope(offset, rank), self.cell(rank, offset));
                    let is_seen = low.is_at_most(center)
                        && center.is_at_most(high)
                        && !(offset == rank && self.is_pinched(rank, offset))
                        && (squared_distance(self.eye, cell) as f64).sqrt() <= self.range;
                    seen.extend(is_seen.then_some(cell));
                } else if let Some(from) = rest {
                    let first = Slope(2 * offset - 1, 2 * rank + 1);
                    let last = Slope(2 * offset + 1, 2 * rank - 1);
                    if from.is_at_most(first) {
                        beams.push((rank + 1, from, first));
                    }
                    let goes_on = last.is_at_most(high) && !self.is_pinched(rank, offset + 1);
                    rest = goes_on.then_some(last);
                }
            }
            beams.extend(rest.map(|from| (rank + 1, from, high)));
        }
    }
}
