use std::fmt;

use super::{Point, single};
use crate::Error;

/// Where an agent is or wants to be: a point, and how far rounding may have moved it.
///
/// Anything that converts to a [`Point`] converts to this. It counts as rounded if it is made of
/// `f32`s, by their type or their values.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Position {
    pub(crate) point: Point,
    pub(crate) error: f64,
}

impl Position {
    /// A point whose coordinates were `f32`s, whatever their values.
    pub fn from_f32(point: impl Into<Point>) -> Self {
        let point = point.into();
        Self { point, error: single::error(point.magnitude()) }
    }

    /// The point as it was given.
    pub fn point(self) -> Point {
        self.point
    }

    /// How far rounding may have moved it. It is 0 unless it is made of `f32`s.
    pub fn rounding(self) -> f64 {
        self.error
    }

    /// The same place in other coordinates, whose unit is `unit` long in the present ones.
    #[must_use]
    pub fn converted(self, point: Point, unit: f64) -> Self {
        Self { point, error: self.error / unit }
    }

    /// The position itself if it is in range, or else an error that calls it `name`.
    #[inline]
    pub(crate) fn checked(self, name: impl fmt::Display) -> Result<Self, Error> {
        self.point.checked(name).map(|_| self)
    }
}

impl<T: Into<Point>> From<T> for Position {
    #[inline]
    fn from(point: T) -> Self {
        let point = point.into();
        if single::by_type::<T>() || single::by_value([point.x, point.y].into_iter()) {
            return Self::from_f32(point);
        }
        Self { point, error: 0.0 }
    }
}
