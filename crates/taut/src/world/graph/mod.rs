//! The graph that shortest paths run along, found piece by piece as searches need it.
//!
//! Its nodes are corners and circles, each with the side on which it is passed, grown by the
//! agent's radius. Its edges are the clear tangents between them.

mod cache;
mod comb;
mod corner;
mod ellipse;
mod fan;
mod horizon;
mod layer;
mod outlook;
mod scan;
mod silhouette;
mod spoke;
mod view;
mod walk;
mod wedge;

pub(crate) use cache::Cache;
pub(crate) use corner::{Corner, NodeId, turn_slack};
pub(crate) use ellipse::Ellipse;
pub(crate) use fan::Fan;
pub(crate) use layer::Layer;
pub(crate) use outlook::{Departure, Edge, Outlook};
pub(crate) use scan::Limits;
pub(crate) use spoke::Spoke;
pub(crate) use wedge::Wedge;
