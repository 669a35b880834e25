//! The edge cache: the clear tangents that searches have found among the base's obstacles.
//!
//! It changes how fast a search is, never what it finds. [`EdgeCache::invalidate`] is where an edit
//! repairs or drops what it could affect.

mod absent;
mod band;
mod budget;
mod cached_edge;
mod dead_ends;
mod edge_cache;
mod invalidation;
mod radii;
mod repair;
mod successors;

pub(crate) use band::BandCache;
pub(crate) use cached_edge::CachedEdge;
pub(crate) use edge_cache::EdgeCache;
pub(crate) use invalidation::Edit;
pub(crate) use successors::CachedSuccessors;
