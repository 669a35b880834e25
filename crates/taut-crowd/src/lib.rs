//! Crowds for [`taut`]: agents that follow exact paths, get past each other, and never overlap.
//!
//! ```
//! use taut::World;
//! use taut_crowd::{Agent, Crowd, Status};
//! use taut_map::Map;
//!
//! let map = Map::from(World::new());
//! let mut crowd = Crowd::new(&map);
//! let left = crowd.add(Agent::new([0.0, 0.0], 0.4, 1.4).goal([9.0, 0.0]))?;
//! let right = crowd.add(Agent::new([9.0, 0.0], 0.4, 1.4).goal([0.0, 0.0]))?;
//! for _ in 0..80 {
//!     crowd.step(&map, 0.1)?;
//!     assert!(crowd.position(left)?.distance(crowd.position(right)?) >= 0.8);
//! }
//! assert_eq!([crowd.status(left)?, crowd.status(right)?], [Status::Arrived; 2]);
//! # Ok::<(), taut_crowd::Error>(())
//! ```
//!
//! The feature `parallel` spreads a step over all cores, with the same result.

mod agent;
mod body;
mod commands;
mod corridor;
mod crowd;
mod error;
mod geometry;
mod links;
mod member;
mod motion;
mod parallel;
mod planning;
mod rank;
mod request;
mod snapshot;
mod status;
mod step;
mod walls;

pub use agent::{Agent, AgentId};
pub use crowd::Crowd;
pub use error::Error;
pub use snapshot::Snapshot;
pub use status::{Event, NoPath, Status};

#[cfg(doctest)]
#[doc = include_str!("../../../docs/crowds.md")]
struct Manual;
