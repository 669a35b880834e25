//! Reads, writes and draws maps for [`taut`].
//!
//! A [`Map`] is a world of polygons or a grid, from any format that a [`Loader`] reads. Its
//! [`Router`] answers in the map's own units, and a [`Picture`] shows it as SVG or PNG.
//!
//! ```
//! use taut_formats::{Loader, Picture, Travel};
//!
//! let map = Loader::new().read("yard.wkt", b"POLYGON ((3 -4, 7 -4, 7 4, 3 4))")?;
//! let route = map.router(Travel::new())?.find([0.0, 0.0], [10.0, 0.0])?;
//! assert_eq!(route.length(), 14.0);
//! let png = Picture::new(&map).route(&route).png()?;
//! # Ok::<(), taut_formats::Error>(())
//! ```
//!
//! Only functions named `open` or `save` use the file system, so the rest works in a browser.

mod agents;
mod building;
mod cell_values;
mod cells;
mod draw;
mod error;
mod expected;
mod export;
mod files;
mod flags;
mod format;
mod geometry;
mod limits;
mod link_properties;
mod load;
mod options;
mod points;
mod polygon;
mod queries;
mod role;
mod save;
mod scenario;
mod shapes;
mod source;
mod table;
mod terrain_properties;
mod text;

pub use agents::{AgentRow, open_agents, read_agents};
pub use draw::{Picture, Walk};
pub use error::Error;
pub use expected::Expected;
pub use flags::respell_flags;
pub use format::geojson::read_geometries;
pub use format::wkt::read_wkt_geometries;
pub use geometry::Geometry;
pub use load::Loader;
pub use points::{PointRow, open_points, read_points};
pub use queries::{QueryRow, open_queries, read_queries};
pub use save::{
    Encoded, KeepOutExt, MapExt, ReachExt, RouteExt, encode_poses, encode_routes, routes_as_geojson,
};
pub use scenario::ScenarioMap;
pub use shapes::Shapes;
pub use table::{axis_of_column, is_column_in_degrees};
pub use taut_map::{Crs, Distances, Hexagons, Map, Reach, Route, Router, Scale, Travel, Units};

#[cfg(doctest)]
#[doc = include_str!("../../../docs/formats.md")]
struct Manual;

#[cfg(doctest)]
#[doc = include_str!("../../../docs/levels.md")]
struct Levels;
