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
const VERSION: u32 = 2;

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Stored<'a> {
    Map(Box<Cow<'a, taut_map::Map>>),
    Route(Box<Cow<'a, Route>>),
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
    /// Only in version 1.
    Path {
        path: taut::Path,
        scale: Option<StoredScale>,
    },
    /// Only in version 1.
    Steps {
        path: grid::Path,
        scale: Option<StoredScale>,
    },
}

#[derive(Serialize, Deserialize)]
struct StoredScale {
    cell_size: f64,
    pose: Pose,
}

fn fetch(scale: Option<StoredScale>) -> Result<Option<Scale>> {
    Ok(scale.map(|StoredScale { cell_size, pose }| Scale::new(cell_size, pose)).transpose()?)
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
        let text = self
            .read(py, |map| Ok(serde_json::to_string(&Stored::Map(Cow::Borrowed(map).into()))?))?;
        reduced(py, text)
    }
}

#[pymethods]
impl Path {
    fn __reduce__<'py>(&self, py: Python<'py>) -> Result<Reduced<'py>> {
        reduced(py, serde_json::to_string(&Stored::Route(Cow::Borrowed(&self.route).into()))?)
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
        Stored::Map(map) => map.into_owned(),
        Stored::Route(route) => return path(route.into_owned()),
        Stored::World { world, y_down } => taut_map::Map::from(*world).with_y_down(y_down),
        Stored::Grid { grid, scale, y_down } => match fetch(scale)? {
            Some(scale) => taut_map::Map::scaled(*grid, scale).with_y_down(y_down),
            None => taut_map::Map::from(*grid).with_y_down(y_down),
        },
        Stored::Path { path: lines, scale } => {
            return path(Route::from_path(lines, fetch(scale)?.into()));
        }
        Stored::Steps { path: steps, scale } => {
            return path(Route::from_steps(steps, fetch(scale)?.into()));
        }
    };
    Ok(Map::wrap(py, map)?.into_any())
}
