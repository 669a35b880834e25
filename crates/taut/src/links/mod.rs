//! Links and floors: a search above the planar ones.
//!
//! Most programs need only [`Link`] and [`LinkId`], and give them to a `Map` of the crate
//! `taut-map`. The rest is what that is built on. [`LinkSearch`] finds the cheapest way through a
//! set of [`Links`], and asks some [`Planes`] for the legs between them.

mod estimates;
mod floor_cache;
mod graph;
mod itinerary;
mod link;
mod location;
mod matrix;
mod minima;
mod planes;
mod reach;
mod search;
mod set;

pub use floor_cache::{FloorCache, Metric, Place};
pub use itinerary::Itinerary;
pub use link::{Link, LinkId};
pub use location::Location;
pub use matrix::Totals;
pub use planes::Planes;
pub use search::LinkSearch;
pub use set::Links;
