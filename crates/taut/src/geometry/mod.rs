//! Plane geometry that knows nothing of worlds or grids.

mod bounds;
mod point;

pub use bounds::Bounds;
pub use point::{MAX_COORDINATE, Point};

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
