//! Exact shortest paths in 2D, on grids and among polygons, with nothing to bake.

mod error;
mod geometry;
pub mod grid;
mod matrix;
mod progress;

pub use error::{Error, InvalidInput};
pub use geometry::{Bounds, MAX_COORDINATE, Point};
pub use matrix::Matrix;
pub use progress::Progress;
