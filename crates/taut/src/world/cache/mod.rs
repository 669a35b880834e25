//! The edge cache: the clear tangents that searches have found among the base's obstacles.

mod band;
mod cached_edge;
mod edge_cache;
mod successors;

pub(crate) use band::BandCache;
pub(crate) use edge_cache::EdgeCache;
pub(crate) use successors::CachedSuccessors;
