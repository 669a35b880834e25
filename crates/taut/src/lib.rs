//! Exact shortest paths in 2D, on grids and among polygons, for agents of any size, with nothing
//! to bake.
//!
//! | For | Start at |
//! |---|---|
//! | Polygons, walls and circles | [`World`], [`Obstacle`], [`Query`], [`Path`] |
//! | Mud, roads and other costs | [`Terrain`] |
//! | Tiles and occupancy maps | [`grid`] |
//! | Very many queries on a map that stands still | [`World::prepare`], [`grid::Grid::prepare`] |
//! | Why there is no path | [`Error`] |
//!
//! # Agents of two sizes, and a crate that moves
//!
//! ```
//! use taut::{Obstacle, Query, World};
//!
//! let mut world = World::new();
//! let crate_id = world.insert(Obstacle::polygon([[2.0, 1.0], [4.0, 1.0], [3.0, 5.0]])?);
//! let thin = world.path([0.0, 3.0], [6.0, 3.0])?;
//! let wide = world.find(Query::new([0.0, 3.0], [6.0, 3.0]).radius(0.5))?;
//! assert!(wide.length() > thin.length());
//!
//! world.translate(crate_id, [0.0, 2.0])?;
//! assert_eq!(world.path([0.0, 3.0], [6.0, 3.0])?.length(), 6.0);
//! # Ok::<(), taut::Error>(())
//! ```
//!
//! # A door that is too narrow
//!
//! ```
//! use taut::{Error, Obstacle, Query, World};
//!
//! let mut world = World::new();
//! world.set_boundary([Obstacle::rectangle([0.0, 0.0], [10.0, 6.0])?])?;
//! world.insert(Obstacle::wall([[5.0, 0.0], [5.0, 5.0]])?);
//! let through = Query::new([2.0, 2.0], [8.0, 2.0]);
//! assert!(world.find(through.clone().radius(0.5)).is_ok()); // An exact fit.
//! assert_eq!(world.find(through.clone().radius(0.6)), Err(Error::Unreachable));
//!
//! let as_close_as_it_gets = world.find(through.radius(0.6).nearest(true))?;
//! assert!(as_close_as_it_gets.end().distance([4.4, 2.0]) < 1e-12);
//! # Ok::<(), taut::Error>(())
//! ```
//!
//! # More situations
//!
//! | Situation | Call |
//! |---|---|
//! | Heading for the nearest exit | [`Query::to_any`] |
//! | A crowd with one goal | [`World::field`], [`World::field_search`] |
//! | Where an agent can get to within a cost | [`World::reach`] |
//! | Distances between many places | [`World::paths`], [`World::matrix`] |
//! | A search that must not hold up a frame | [`World::search`] |
//! | A door that only some agents pass | [`World::set_tags`], [`World::filtered`] |
//! | Something may have moved into the way | [`World::obstruction`] |
//! | What a guard sees, what a shot hits | [`World::visibility`], [`World::cast`] |
//!
//! # Features
//!
//! `parallel` spreads matrices and preparation over all cores. `serde` stores worlds, grids and
//! paths. `glam-032`, `glam-033`, `glam-034`, `mint-05` and `geo-types-07` add conversions.

mod area;
mod convert;
mod counters;
mod error;
mod filter;
mod filtered;
mod geometry;
pub mod grid;
pub mod links;
mod matrix;
mod memory;
#[doc(hidden)]
pub mod parallel;
mod pool;
mod prefetch;
mod prepared;
mod progress;
mod rng;
mod scratch;
mod shared;
mod sort;
#[cfg(feature = "serde")]
mod stored;
mod tags;
mod world;

pub use area::{Area, AreaSampler};
pub use counters::Counters;
pub use error::{Error, InvalidInput};
pub use filter::{Filter, Id};
pub use filtered::Filtered;
pub use geometry::{Arc, Bounds, MAX_COORDINATE, Piece, Point, Pose, Position, Precision};
pub use links::{Link, LinkId, Location};
pub use matrix::Matrix;
pub use memory::check_memory;
pub use prepared::{Preparation, PreparedGrid, PreparedWorld};
pub use progress::Progress;
pub use rng::Rng;
pub use scratch::Scratch;
#[doc(hidden)]
pub use sort::Sort;
pub use tags::Tags;
pub use world::{AreaSet, GoalArea};
pub use world::{Edge, MemoryReport, Nearest, Obstruction, ReachQuery, View, Visibility};
pub use world::{Field, Obstacle, ObstacleId, Path, Query, Rings, Search, Shape, World};
pub use world::{FieldSearch, Terrain, TerrainId};
pub use world::{Foot, FreeOutline, Standing};

#[cfg(doctest)]
#[doc = include_str!("../../../README.md")]
#[doc = include_str!("../../../docs/guide.md")]
struct Guide;

#[cfg(doctest)]
#[doc = include_str!("../../../docs/grids.md")]
struct Grids;

#[cfg(doctest)]
#[doc = include_str!("../../../docs/prepared.md")]
struct Prepared;

#[cfg(doctest)]
#[doc = include_str!("../../../docs/terrain.md")]
struct TerrainPage;

#[cfg(doctest)]
#[doc = include_str!("../../../docs/doors.md")]
struct Doors;
