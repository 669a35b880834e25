//! Exact shortest paths in 2D, on grids and among polygons, with nothing to bake.

mod convert;
mod error;
mod geometry;
pub mod grid;
mod matrix;
mod prefetch;
mod prepared;
mod progress;
#[cfg(feature = "serde")]
mod stored;
mod world;

pub use error::{Error, InvalidInput};
pub use geometry::{Arc, Bounds, MAX_COORDINATE, Piece, Point, Pose};
pub use matrix::Matrix;
pub use prepared::{Preparation, PreparedGrid, PreparedWorld};
pub use progress::Progress;
pub use world::{Field, Obstacle, ObstacleId, Path, Query, Rings, Search, Shape, World};
pub use world::{Nearest, Obstruction, View, Visibility};
