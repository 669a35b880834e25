use std::fmt;
use std::ops::{Add, AddAssign, Div, Mul, Neg, Sub, SubAssign};

use crate::Error;

/// The largest magnitude of a coordinate or radius that taut accepts.
pub const MAX_COORDINATE: f64 = 1e12;

/// A point of the plane, or the step from one point to another.
///
/// Functions that take a point also take `[x, y]` and `(x, y)`.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
pub struct Point {
    /// The first coordinate.
    pub x: f64,
    /// The second coordinate.
    pub y: f64,
}

impl Point {
    /// The point at `x`, `y`.
    #[inline]
    pub const fn new(x: f64, y: f64) -> Self {
        Self { x, y }
    }

    /// The straight-line distance to another point.
    #[inline]
    pub fn distance(self, other: impl Into<Self>) -> f64 {
        (other.into() - self).length()
    }

    /// The distance from the origin: a step's length.
    #[inline]
    pub fn length(self) -> f64 {
        self.dot(self).sqrt()
    }

    /// The dot product of two steps.
    #[inline]
    pub fn dot(self, other: Self) -> f64 {
        self.x * other.x + self.y * other.y
    }

    /// The cross product of two steps: positive when `other` points to the left of `self`.
    #[inline]
    pub fn cross(self, other: Self) -> f64 {
        self.x * other.y - self.y * other.x
    }

    /// Turned a quarter turn to the left, from x towards y.
    #[inline]
    #[must_use]
    pub fn left(self) -> Self {
        Self::new(-self.y, self.x)
    }

    /// Its parts along an axis and to the left of it, times the axis's length.
    #[inline]
    pub(crate) fn along(self, axis: Self) -> Self {
        Self::new(axis.dot(self), axis.cross(self))
    }

    #[inline]
    pub(crate) fn abs(self) -> Self {
        Self::new(self.x.abs(), self.y.abs())
    }

    #[inline]
    pub(crate) fn unit(self) -> Self {
        self * (1.0 / self.length())
    }

    /// The larger magnitude of the two coordinates, which sets their rounding error.
    #[inline]
    pub(crate) fn magnitude(self) -> f64 {
        super::max(self.x.abs(), self.y.abs())
    }

    #[inline]
    pub(crate) fn in_range(self) -> bool {
        (self.x.abs() <= MAX_COORDINATE) & (self.y.abs() <= MAX_COORDINATE)
    }

    /// The point itself if it is in range, or else an error that calls it `name`.
    #[inline]
    pub(crate) fn checked(self, name: impl fmt::Display) -> Result<Self, Error> {
        if self.in_range() { Ok(self) } else { Err(self.out_of_range(&name)) }
    }

    #[cold]
    pub(crate) fn out_of_range(self, name: &dyn fmt::Display) -> Error {
        let Self { x, y } = self;
        Error::invalid(format!(
            "{name} is ({x:?}, {y:?}), but coordinates must be numbers within ±{MAX_COORDINATE:e}"
        ))
    }
}

impl fmt::Display for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({}, {})", self.x, self.y)
    }
}

impl From<[f64; 2]> for Point {
    #[inline]
    fn from([x, y]: [f64; 2]) -> Self {
        Self { x, y }
    }
}

impl From<(f64, f64)> for Point {
    #[inline]
    fn from((x, y): (f64, f64)) -> Self {
        Self { x, y }
    }
}

impl<T: Copy + Into<Point>> From<&T> for Point {
    #[inline]
    fn from(point: &T) -> Self {
        (*point).into()
    }
}

impl From<Point> for [f64; 2] {
    #[inline]
    fn from(point: Point) -> Self {
        [point.x, point.y]
    }
}

impl From<Point> for (f64, f64) {
    #[inline]
    fn from(point: Point) -> Self {
        (point.x, point.y)
    }
}

impl Add for Point {
    type Output = Self;
    #[inline]
    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Point {
    type Output = Self;
    #[inline]
    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y)
    }
}

impl Mul<f64> for Point {
    type Output = Self;
    #[inline]
    fn mul(self, factor: f64) -> Self {
        Self::new(self.x * factor, self.y * factor)
    }
}

impl Neg for Point {
    type Output = Self;
    #[inline]
    fn neg(self) -> Self {
        Self::new(-self.x, -self.y)
    }
}

impl Div<f64> for Point {
    type Output = Self;

    #[inline]
    fn div(self, divisor: f64) -> Self {
        Self::new(self.x / divisor, self.y / divisor)
    }
}

impl AddAssign for Point {
    #[inline]
    fn add_assign(&mut self, step: Self) {
        *self = *self + step;
    }
}

impl SubAssign for Point {
    #[inline]
    fn sub_assign(&mut self, step: Self) {
        *self = *self - step;
    }
}
