//! Terrain, and the cheapest paths across it: the weighted region problem (Mitchell and
//! Papadimitriou, 1991).
//!
//! The exact search runs first. It decides whether there is a path, and its path bounds the cost.
//! Then a [`Partition`](partition::Partition) cuts the plane into convex cells of one cost each, a
//! [`Graph`](graph::Graph) puts Steiner points on their sides, and A* finds a route among those.
//! Last, [`Refinement`](refinement::Refinement) slides the route's crossings to obey Snell's law.
//! All of it is made for one query and only as far as that gets, so edits have nothing to mend.
//!
//! To search from many starts up to a cost, as reach does, call `World::spread`. Its
//! [`Spread`](spread::Spread) gives each point with its cost, cell by cell.

mod areas;
mod cost_map;
mod edit;
mod graph;
mod integral;
mod layer;
mod legs;
mod many;
mod partition;
mod query;
mod refinement;
mod region;
mod resolution;
mod search;
mod snell;
mod spread;
mod steiner;
mod task;

pub(crate) use cost_map::CostMap;
pub(crate) use legs::joined;
pub(crate) use many::TerrainTree;
pub(crate) use query::TerrainQuery;
pub use region::{Terrain, TerrainId};
pub(crate) use spread::{Spread, SpreadCell};
