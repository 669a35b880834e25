//! Pickles. What is written here has to open for good: `tests/stored` has a sample of each kind.

use std::borrow::Cow;

use pyo3::prelude::*;
use serde::{Deserialize, Serialize};
use taut::grid::{self, Grid};
use taut::{Pose, World};
use taut_map::{Route, Scale};

use crate::error::{Failure, Result, detached, fail};
use crate::map::Map;
use crate::path::Path;

/// The version of [`Stored`]. The library's own types carry theirs inside it.
const VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Stored<'a> {
    World { world: Box<Cow<'a, World>>, y_down: bool },
    Grid { grid: Box<Cow<'a, Grid>>, scale: Option<StoredScale>, y_down: bool },
    Path { path: Cow<'a, taut::Path>, scale: Option<StoredScale> },
    Steps { path: Cow<'a, grid::Path>, scale: Option<StoredScale> },
}

#[derive(Serialize, Deserialize)]
struct StoredScale {
    cell_size: f64,
    pose: Pose,
}

fn store(scale: Option<Scale>) -> Option<StoredScale> {
    scale.map(|scale| StoredScale { cell_size: scale.cell_size(), pose: scale.pose() })
}

fn fetch(scale: Option<StoredScale>) -> Result<Option<Scale>> {
    Ok(scale.map(|scale| Scale::new(scale.cell_size, scale.pose)).transpose()?)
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
            let (scale, y_down) = (store(map.scale()), map.is_y_down());
            Ok(serde_json::to_string(&match map.grid() {
                Some(grid) => Stored::Grid { grid: Cow::Borrowed(grid).into(), scale, y_down },
                None => Stored::World { world: Cow::Borrowed(map.plane()?).into(), y_down },
            })?)
        })?;
        reduced(py, text)
    }
}

#[pymethods]
impl Path {
    fn __reduce__<'py>(&self, py: Python<'py>) -> Result<Reduced<'py>> {
        let scale = store(self.route.frame().scale());
        let stored = match (self.route.path(), self.route.steps()) {
            (Some(path), _) => Stored::Path { path: Cow::Borrowed(path), scale },
            (_, Some(path)) => Stored::Steps { path: Cow::Borrowed(path), scale },
            _ => fail!("this kind of path cannot be pickled"),
        };
        reduced(py, serde_json::to_string(&stored)?)
    }
}

/// Opens a pickle. Every pickle names this function, so it must keep its name and its module.
#[pyfunction]
#[pyo3(name = "_restore")]
pub fn restore<'py>(py: Python<'py>, version: u32, text: &str) -> Result<Bound<'py, PyAny>> {
    if version != VERSION {
        fail!("the pickle has format version {version}, and this taut reads {VERSION}; upgrade it");
    }
    let map = |map: taut_map::Map, y_down| Ok(Map::wrap(py, map.with_y_down(y_down))?.into_any());
    let path = |route| Ok(Bound::new(py, Path { route, map: None })?.into_any());
    match detached(py, || Ok(serde_json::from_str(text)?))? {
        Stored::World { world, y_down } => map(world.into_owned().into(), y_down),
        Stored::Grid { grid, scale, y_down } => match fetch(scale)? {
            Some(scale) => map(taut_map::Map::scaled(grid.into_owned(), scale), y_down),
            None => map(grid.into_owned().into(), y_down),
        },
        Stored::Path { path: free, scale } => {
            path(Route::from_path(free.into_owned(), fetch(scale)?.into()))
        }
        Stored::Steps { path: steps, scale } => {
            path(Route::from_steps(steps.into_owned(), fetch(scale)?.into()))
        }
    }
}
