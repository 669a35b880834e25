//! The view of a map: panning, zooming, the pointer and drawing.

mod camera;
mod ends;
mod route;
mod sketch;

pub use camera::{Camera, Pointer};
pub use ends::{End, Ends};
pub use route::PATH_WIDTH;
pub use sketch::Sketch;

use taut::Point;

/// The direction from one point to another, in radians.
pub fn bearing(from: Point, to: Point) -> f64 {
    (to.y - from.y).atan2(to.x - from.x)
}
