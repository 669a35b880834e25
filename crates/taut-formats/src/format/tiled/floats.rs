//! The tiled crate's numbers as ours.

use taut::Point;

/// The crate reads 32-bit floats. Their shortest decimal is what the file most likely held.
pub(super) fn widened(value: f32) -> f64 {
    value.to_string().parse().unwrap_or(value.into())
}

pub(super) fn point(x: f32, y: f32) -> Point {
    Point::new(widened(x), widened(y))
}
