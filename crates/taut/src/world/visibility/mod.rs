//! The tangent graph that shortest paths run along, found piece by piece as searches need it.
//!
//! Its nodes are corners and circles, each with the side on which it is passed, grown by the
//! agent's radius. Its edges are the clear tangents between them (Liu and Arimoto, 1992). Ours is
//! never built whole: a [`TangentFinder`] looks for the edges of one node at a time.

mod comb;
mod corner;
mod depth_map;
mod edge;
mod ellipse;
mod flank;
mod horizon;
mod mouth;
mod occluder;
mod pocket;
mod scan;
mod scanned_chains;
mod silhouette;
mod tangent_finder;
#[cfg(test)]
mod tests;
mod view;
mod walk;
mod wedge;

pub(crate) use corner::{Corner, NodeId};
pub(crate) use depth_map::DepthMap;
pub(crate) use edge::{Departure, Edge};
pub(crate) use ellipse::Ellipse;
pub(crate) use mouth::Mouth;
pub(crate) use pocket::Incoming;
pub(crate) use scan::Limits;
pub(crate) use tangent_finder::TangentFinder;
pub(crate) use wedge::turn_slack;
