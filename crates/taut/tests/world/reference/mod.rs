//! A brute-force solver for the polygon rules, which shares nothing with the engine but `Point`.
//!
//! It compares everything with everything, under one fixed tolerance. So it suits scenes of a few
//! dozen shapes, between 1 and 100 units across and near the origin. It depends on no other test
//! module, so other test binaries and fuzz targets can include it by path.

mod curve;
mod graph;
mod map;
mod scene;

pub use curve::{Curve, TOUCH, angle_of, cross, direction, dot};
pub use graph::{Graph, tangents};
pub use map::Map;
pub use scene::{Rings, Scene, Solid, edges, encloses};
