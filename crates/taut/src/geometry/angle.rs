//! Angles, with the same bits on every platform.

use std::f64::consts::TAU;

use super::Point;

/// The angle of a direction, counter-clockwise from the x axis, from -π to π.
#[inline]
pub(crate) fn heading(direction: Point) -> f64 {
    libm::atan2(direction.y, direction.x)
}

pub(crate) fn direction(heading: f64) -> Point {
    let (sin, cos) = libm::sincos(heading);
    Point::new(cos, sin)
}

/// Brings an angle within a turn of the range into the full turn that starts at `-slack`.
#[inline]
pub(crate) fn wrapped(angle: f64, slack: f64) -> f64 {
    let angle = if angle < -slack { angle + TAU } else { angle };
    if angle >= TAU - slack { angle - TAU } else { angle }
}

/// A stand-in for [`heading`] that sorts the same way for one division.
///
/// It runs from -2 to 2, a unit for each quarter turn, and grows by ½ to 1 for each radian.
#[inline]
pub(crate) fn bearing(direction: Point) -> f64 {
    (1.0 - direction.x / (direction.x.abs() + direction.y.abs())).copysign(direction.y)
}
