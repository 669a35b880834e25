//! Paths that keep a clearance where there is room, and the middle where there is not.
//!
//! Points of the shortest path are retracted towards the medial axis until they have the clearance
//! (Geraerts and Overmars, 2004), here along the path's normals. Where several in a row have it,
//! the exact search joins the first to the last, for an agent with the clearance as its radius.

mod query;
mod retraction;

pub(crate) use query::ClearanceQuery;
