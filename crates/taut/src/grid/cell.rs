use std::fmt;

use crate::Point;

/// The most columns, and the most rows, that a grid can have.
pub const MAX_SIDE: usize = 32_768;

/// A square of a grid, by column and row, with row 0 first.
///
/// Functions that take a cell also take `[x, y]` and `(x, y)` of `i32`, `u32` or `usize`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[repr(C)]
pub struct Cell {
    /// The column.
    pub x: i32,
    /// The row.
    pub y: i32,
}

impl Cell {
    /// The cell in column `x` and row `y`.
    #[inline]
    pub const fn new(x: i32, y: i32) -> Self {
        Self { x, y }
    }

    /// The cell whose square holds a point. Of a square's sides, those of lower x and y are its own.
    /// A point that is not finite is outside every grid.
    pub fn containing(point: impl Into<Point>) -> Self {
        let Point { x, y } = point.into();
        let [x, y] = [x, y].map(|at| if at.is_nan() { i32::MIN } else { at.floor() as i32 });
        Self::new(x, y)
    }

    /// The middle of the cell's square, which runs from `(x, y)` to `(x + 1, y + 1)`.
    pub fn center(self) -> Point {
        Point::new(f64::from(self.x) + 0.5, f64::from(self.y) + 0.5)
    }

    #[inline]
    pub(crate) fn moved(self, direction: Direction, steps: i32) -> Self {
        let (dx, dy) = direction.offset();
        Self::new(self.x + dx * steps, self.y + dy * steps)
    }

    /// Its row, or its column if the direction is vertical.
    #[inline]
    pub(crate) fn line(self, direction: Direction) -> i32 {
        std::hint::select_unpredictable(direction.is_vertical(), self.x, self.y)
    }

    /// The neighbour that lies towards `other`, diagonally unless they share a row or column.
    #[inline]
    pub(crate) fn towards(self, other: Self) -> Self {
        Self::new(self.x + (other.x - self.x).signum(), self.y + (other.y - self.y).signum())
    }

    /// A cell inside a grid, in half the space.
    #[inline]
    pub(crate) fn pack(self) -> u32 {
        (self.y as u32) << 16 | self.x as u32
    }

    #[inline]
    pub(crate) fn unpack(packed: u32) -> Self {
        Self::new((packed & 0xffff) as i32, (packed >> 16) as i32)
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({}, {})", self.x, self.y)
    }
}

/// A coordinate too large for `i32` stays outside every grid.
fn coordinate(value: impl TryInto<i32>) -> i32 {
    value.try_into().unwrap_or(i32::MAX)
}

macro_rules! cell_from_pairs_of {
    ($($integer:ty),*) => {$(
        impl From<[$integer; 2]> for Cell {
            #[inline]
            fn from([x, y]: [$integer; 2]) -> Self {
                Self::new(coordinate(x), coordinate(y))
            }
        }

        impl From<($integer, $integer)> for Cell {
            #[inline]
            fn from((x, y): ($integer, $integer)) -> Self {
                [x, y].into()
            }
        }
    )*};
}
cell_from_pairs_of!(i32, u32, usize);

impl<T: Copy + Into<Cell>> From<&T> for Cell {
    #[inline]
    fn from(cell: &T) -> Self {
        (*cell).into()
    }
}

impl From<Cell> for [i32; 2] {
    #[inline]
    fn from(cell: Cell) -> Self {
        [cell.x, cell.y]
    }
}

impl From<Cell> for (i32, i32) {
    #[inline]
    fn from(cell: Cell) -> Self {
        (cell.x, cell.y)
    }
}

/// A rectangle of cells, both corners included.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Rect {
    pub min: Cell,
    pub max: Cell,
}

impl Rect {
    #[inline]
    pub fn at(cell: Cell) -> Self {
        Self { min: cell, max: cell }
    }

    #[inline]
    pub fn union(self, other: Self) -> Self {
        Self {
            min: Cell::new(self.min.x.min(other.min.x), self.min.y.min(other.min.y)),
            max: Cell::new(self.max.x.max(other.max.x), self.max.y.max(other.max.y)),
        }
    }

    /// The rectangle with its low sides moved out by `below` and its high sides by `above`.
    pub fn grown(self, below: i32, above: i32) -> Self {
        Self {
            min: Cell::new(self.min.x - below, self.min.y - below),
            max: Cell::new(self.max.x + above, self.max.y + above),
        }
    }

    #[inline]
    pub fn intersects(self, other: Self) -> bool {
        (self.min.x <= other.max.x)
            & (other.min.x <= self.max.x)
            & (self.min.y <= other.max.y)
            & (other.min.y <= self.max.y)
    }

    pub fn area(self) -> usize {
        (self.max.x - self.min.x + 1) as usize * (self.max.y - self.min.y + 1) as usize
    }

    pub fn cells(self) -> impl Iterator<Item = Cell> {
        let Self { min, max } = self;
        (min.y..=max.y).flat_map(move |y| (min.x..=max.x).map(move |x| Cell::new(x, y)))
    }
}

/// One of the eight ways out of a cell, in eighths of a turn from +x towards +y.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Direction(u8);

impl Direction {
    pub const EAST: Self = Self(0);
    pub const SOUTH: Self = Self(2);

    #[inline]
    pub const fn new(eighths: u8) -> Self {
        Self(eighths % 8)
    }

    #[inline]
    pub const fn index(self) -> usize {
        self.0 as usize % 8
    }

    #[inline]
    pub const fn offset(self) -> (i32, i32) {
        const OFFSETS: [(i32, i32); 8] =
            [(1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1), (1, -1)];
        OFFSETS[self.index()]
    }

    /// The index of this neighbour in rows of some length, counted from the north-west one.
    #[inline(always)]
    pub const fn in_window(self, row: usize) -> usize {
        let (dx, dy) = self.offset();
        (dy + 1) as usize * row + (dx + 1) as usize
    }

    /// A value for each direction, by its index. It asks for the last first, and is not a loop, so
    /// that each direction is a constant.
    #[inline(always)]
    pub fn map_all<T>(mut value: impl FnMut(Self) -> T) -> [T; 8] {
        let [h, g, f, e] = [value(Self(7)), value(Self(6)), value(Self(5)), value(Self(4))];
        let [d, c, b, a] = [value(Self(3)), value(Self(2)), value(Self(1)), value(Self(0))];
        [a, b, c, d, e, f, g, h]
    }

    #[inline]
    pub const fn turned(self, eighths: i8) -> Self {
        Self::new(self.0.wrapping_add_signed(eighths))
    }

    #[inline]
    pub const fn is_diagonal(self) -> bool {
        self.0 % 2 == 1
    }

    /// The length of a step.
    #[inline]
    pub const fn length(self) -> f64 {
        if self.is_diagonal() { std::f64::consts::SQRT_2 } else { 1.0 }
    }

    /// Whether it is straight and runs along a column.
    #[inline]
    pub const fn is_vertical(self) -> bool {
        self.0 % 4 == 2
    }

    /// Its place in a set of directions.
    #[inline]
    pub const fn bit(self) -> u8 {
        1 << self.index()
    }

    /// The members of a set.
    #[inline]
    pub fn each(mut set: u8) -> impl Iterator<Item = Self> {
        std::iter::from_fn(move || {
            let first = (set != 0).then(|| Self(set.trailing_zeros() as u8));
            set &= set.wrapping_sub(1);
            first
        })
    }
}
