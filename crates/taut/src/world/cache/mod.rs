//! The edge cache: the clear tangents that searches have found among the base's obstacles.
//!
//! It changes how fast a search is, never what it finds. [`EdgeCache::invalidate`] is where an edit
//! drops what it could affect.

mod band;
mod budget;
mod cached_edge;
mod dead_ends;
mod edge_cache;
mod radii;
mod repair;
mod successors;

pub(crate) use band::BandCache;
pub(crate) use band::Edit;
pub(crate) use cached_edge::CachedEdge;
pub(crate) use edge_cache::EdgeCache;
pub(crate) use successors::CachedSuccessors;
