//! The one agent of the Polygons and Grid tabs: its options, its path and its reach.

mod options;
mod panel;
mod reach;
mod tracker;

use std::time::Duration;

pub use options::{Options, SearchKind};
pub use reach::ReachShade;
pub use tracker::{Pace, Tracker};

/// The share of a frame that work which can wait may take.
pub const SLICE: Duration = Duration::from_millis(6);
