//! Follows a route through a map that changes.

mod goal;
mod observing;
mod planning;
mod progress;
mod state;
mod stepping;
mod track;

pub use state::{Follower, Status};
