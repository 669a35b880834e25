//! The three tests that decide where an agent may be: at a point, along a straight piece, and
//! round a corner. Everything else in the search only proposes, so the rules of contact live here.

mod burial;
mod contact;
mod free_point;
mod own_edges;
mod rim;
mod sectors;
mod segment_test;
mod sieve;
mod straight;

pub(crate) use burial::BurialTest;
pub(crate) use free_point::FreePoint;
pub(crate) use own_edges::{NearEdges, OwnEdges};
pub(crate) use rim::{Cutter, Shadows};
pub(crate) use sectors::{Cover, Sectors, Site};
pub(crate) use segment_test::{End, SegmentTest};
pub(crate) use straight::Passage;
