//! The graph that shortest paths run along, found piece by piece as searches need it.
//!
//! Its nodes are corners and circles, each with the side on which it is passed, grown by the
//! agent's radius. Its edges are the clear tangents between them.

mod comb;
mod corner;
mod ellipse;
mod horizon;
mod scan;
mod silhouette;
mod tangent_finder;
#[cfg(test)]
mod tests;
mod view;
mod walk;
mod wedge;

pub(crate) use corner::{Corner, NodeId, turn_slack};
pub(crate) use ellipse::Ellipse;
pub(crate) use scan::Limits;
pub(crate) use tangent_finder::{Departure, Edge, TangentFinder};
pub(crate) use wedge::{Swath, Wedge};
