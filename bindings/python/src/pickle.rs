//! Pickles. What is written here has to open for good: `tests/stored` has a sample of each kind.

use std::borrow::Cow;

use pyo3::prelude::*;
use serde::{Deserialize, Serialize};
use taut::grid::{self, Grid};
use taut::{Point, Pose, World};
use taut_map::{Crs, Frame, Hexagons, Route, Scale, Units};

use crate::error::{Failure, Result, detached, fail};
use crate::map::Map;
use crate::path::Path;

/// The version of [`Stored`]. The library's own types carry theirs inside it.
const VERSION: u32 = 2;

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Stored<'a> {
    /// A scene holds everything but the obstacles' ids, which the world has.
    Map {
        scene: String,
        world: Option<Box<Cow<'a, World>>>,
    },
    /// Only in version 1.
    World {
        world: Box<World>,
        y_down: bool,
    },
    /// Only in version 1.
    Grid {
        grid: Box<Grid>,
        scale: Option<StoredScale>,
        y_down: bool,
    },
    Path(StoredRoute<Cow<'a, taut::Path>>),
    Steps(StoredRoute<Cow<'a, grid::Path>>),
}

/// Version 1 has only the path and the scale.
#[derive(Serialize, Deserialize)]
struct StoredRoute<P> {
    path: P,
    scale: Option<StoredScale>,
    crs: Option<String>,
    units: Option<String>,
    center: Option<Point>,
    #[serde(default)]
    moves: [f64; 2],
}

impl<'a, P: Clone> StoredRoute<Cow<'a, P>> {
    fn of(route: &Route, path: &'a P) -> Self {
        let (frame, trip) = (route.frame(), route.trip());
        Self {
            path: Cow::Borrowed(path),
            scale: frame.scale().map(|s| StoredScale {
                cell_size: s.cell_size(),
                pose: s.pose(),
                hexagons: s.hexagons(),
            }),
            crs: frame.crs().map(|crs| crs.name().into()),
            units: Some(frame.units().name().into()),
            center: frame.center(),
            moves: [trip.start_move, trip.goal_move],
        }
    }

    fn open(self, route: fn(P, Frame) -> Route) -> Result<Route> {
        let Some(units) = self.units.as_deref().map_or(Some(Units::Planar), Units::named) else {
            fail!("the pickle cannot be read: its units are not known");
        };
        let frame = Frame::new(self.crs.as_deref().map(Crs::new), units);
        let frame = self.center.into_iter().try_fold(frame, Frame::with_center)?;
        let frame = fetch(self.scale)?.into_iter().try_fold(frame, Frame::with_scale)?;
        Ok(route(self.path.into_owned(), frame).with_moves(self.moves))
    }
}

#[derive(Serialize, Deserialize)]
struct StoredScale {
    cell_size: f64,
    pose: Pose,
    hexagons: Option<Hexagons>,
}

fn fetch(scale: Option<StoredScale>) -> Result<Option<Scale>> {
    let Some(StoredScale { cell_size, pose, hexagons }) = scale else { return Ok(None) };
    Ok(Some(hexagons.into_iter().try_fold(Scale::new(cell_size, pose)?, Scale::with_hexagons)?))
}

impl From<serde_json::Error> for Failure {
    fn from(error: serde_json::Error) -> Self {
        Self::Invalid(format!("the pickle cannot be read: {error}"))
    }
}

type Reduced<'py> = (Bound<'py, PyAny>, (u32, String));

fn reduced(py: Python<'_>, text: String) -> Result<Reduced<'_>> {
    Ok((py.import("taut._taut")?.getattr("_restore")?, (VERSION, text)))
}

#[pymethods]
impl Map {
    fn __reduce__<'py>(&self, py: Python<'py>) -> Result<Reduced<'py>> {
        let text = self.read(py, |map| {
            let world = map.world().map(|world| Cow::Borrowed(world).into());
            Ok(serde_json::to_string(&Stored::Map { scene: map.to_scene()?, world })?)
        })?;
        reduced(py, text)
    }
}

#[pymethods]
impl Path {
    fn __reduce__<'py>(&self, py: Python<'py>) -> Result<Reduced<'py>> {
        let stored = match (self.route.path(), self.route.steps()) {
            (Some(path), _) => Stored::Path(StoredRoute::of(&self.route, path)),
            (_, Some(path)) => Stored::Steps(StoredRoute::of(&self.route, path)),
            _ => fail!("this kind of path cannot be pickled"),
        };
        reduced(py, serde_json::to_string(&stored)?)
    }
}

/// Opens a pickle. Every pickle names this function, so it must keep its name and its module.
#[pyfunction]
#[pyo3(name = "_restore")]
pub fn restore<'py>(py: Python<'py>, version: u32, text: &str) -> Result<Bound<'py, PyAny>> {
    if !(1..=VERSION).contains(&version) {
        fail!(
            "the pickle has format version {version}, and this taut reads up to {VERSION}; upgrade it"
        );
    }
    let path = |route| Ok(Bound::new(py, Path { route, map: None })?.into_any());
    let map = match detached(py, || Ok(serde_json::from_str(text)?))? {
        Stored::Map { scene, world } => detached(py, || {
            let map = taut_map::Map::from_scene(&scene)?;
            Ok(world.into_iter().try_fold(map, |map, world| map.with_ids_of(world.into_owned()))?)
        })?,
        Stored::World { world, y_down } => taut_map::Map::from(*world).with_y_down(y_down),
        Stored::Grid { grid, scale, y_down } => match fetch(scale)? {
            Some(scale) => taut_map::Map::scaled(*grid, scale).with_y_down(y_down),
            None => taut_map::Map::from(*grid).with_y_down(y_down),
        },
        Stored::Path(stored) => return path(stored.open(Route::from_path)?),
        Stored::Steps(stored) => return path(stored.open(Route::from_steps)?),
    };
    Ok(Map::wrap(py, map)?.into_any())
}
