//! Plane geometry that knows nothing of worlds or grids.

pub(crate) mod angle;
mod bounds;
mod disc;
mod extremes;
mod hull;
mod meet;
pub(crate) mod octet;
mod piece;
mod point;
mod pose;
mod position;
mod precision;
pub(crate) mod quad;
mod segment;
pub(crate) mod single;

pub use bounds::Bounds;
pub(crate) use disc::{Disc, Side, Tangent};
pub(crate) use extremes::Extremes;
pub(crate) use hull::convex_hull;
pub(crate) use meet::Carrier;
pub use piece::{Arc, Piece};
pub use point::{MAX_COORDINATE, Point};
pub use pose::Pose;
pub use position::Position;
pub use precision::Precision;
pub(crate) use segment::Segment;

use crate::Error;

/// How far apart things may be and still touch, if their largest coordinate has this magnitude.
///
/// The factor is 2⁻⁴⁸: room for the few roundings of a rotation and a move, and for taut's own.
/// The floor is where the fourth power of a distance would come close to underflow.
#[inline]
pub(crate) fn tolerance(magnitude: f64) -> f64 {
    magnitude * (16.0 * f64::EPSILON) + 1e-70
}

/// Whether an agent is wide enough for plain distances to decide where it fits. A thinner one is
/// a point, for which it matters on which side it passes what it touches.
#[inline]
pub(crate) fn has_width(radius: f64, tolerance: f64) -> bool {
    radius > 2.0 * tolerance
}

pub(crate) fn checked_radius(radius: f64) -> Result<f64, Error> {
    if (0.0..=MAX_COORDINATE).contains(&radius) {
        return Ok(radius.abs());
    }
    Err(Error::invalid(format!(
        "the radius is {radius:?}, but it must be a number from 0 to {MAX_COORDINATE:e}"
    )))
}

/// One instruction, where `f64::min` spends more on NaN. Gives `b` if either is NaN.
#[inline]
pub(crate) fn min(a: f64, b: f64) -> f64 {
    if a < b { a } else { b }
}

/// The counterpart of [`min`].
#[inline]
pub(crate) fn max(a: f64, b: f64) -> f64 {
    if a > b { a } else { b }
}
