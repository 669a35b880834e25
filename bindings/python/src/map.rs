//! What worlds and grids have in common: their state, and the queries for paths.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use pyo3::prelude::*;
use taut::Point;

use crate::error::{Result, detached, guard};
use crate::frame::Frame;
use crate::input::{Position, Positions};
use crate::path::{Origin, Path};
use crate::router::{Router, Travel, Wishes};

/// The queries that a `World` and a `Grid` both answer.
///
/// These keywords say who travels:
///
/// - `radius`: how far the agent's centre stays from everything. On a grid, one above 0
///   implies `moves="any"`.
/// - `moves`: on a grid, "four", "eight" (the default), "eight-cut", "eight-squeeze", or "any"
///   for straight lines between points of the plane.
/// - `size`: for steps on a grid, the side of the square of cells that the agent covers.
///
/// Any thread may query or edit at any time. A query sees the map as it was when it began.
#[pyclass(frozen, subclass, weakref, module = "taut")]
pub struct Map {
    /// A query holds a reference and no lock. An edit meanwhile makes a copy and changes that.
    state: Mutex<Arc<taut_formats::Map>>,
    pub frame: Frame,
}

impl Map {
    pub fn new(content: taut_formats::Map) -> Self {
        Self { frame: Frame::of(&content), state: Mutex::new(Arc::new(content)) }
    }

    /// The lock is only taken with the GIL, and no Python code runs while it is held.
    fn lock(&self) -> MutexGuard<'_, Arc<taut_formats::Map>> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn snapshot(&self) -> Arc<taut_formats::Map> {
        Arc::clone(&self.lock())
    }

    pub fn edit<T>(&self, edit: impl FnOnce(&mut taut_formats::Map) -> Result<T>) -> Result<T> {
        guard(|| edit(Arc::make_mut(&mut self.lock())))
    }

    /// Reads the map without the GIL.
    pub fn read<T: Send>(
        &self,
        py: Python<'_>,
        work: impl FnOnce(&taut_formats::Map) -> Result<T> + Send,
    ) -> Result<T> {
        let content = self.snapshot();
        detached(py, move || work(&content))
    }

    pub fn route<T: Send>(
        &self,
        py: Python<'_>,
        travel: Travel<'_>,
        work: impl FnOnce(Router<'_>) -> Result<T> + Send,
    ) -> Result<T> {
        self.read(py, |content| work(Router::new(content, travel)?))
    }

    /// The content as a `World` or a `Grid`.
    pub fn wrap(py: Python<'_>, content: taut_formats::Map) -> PyResult<Bound<'_, Self>> {
        let is_grid = content.grid().is_some();
        let base = PyClassInitializer::from(Self::new(content));
        Ok(if is_grid {
            Bound::new(py, base.add_subclass(crate::grid::Grid))?.into_super()
        } else {
            Bound::new(py, base.add_subclass(crate::world::World))?.into_super()
        })
    }

    fn find(
        slf: &Bound<'_, Self>,
        start: Point,
        goals: &[Point],
        travel: Travel<'_>,
        wishes: Wishes<'_>,
    ) -> Result<Path> {
        let way = slf.get().route(slf.py(), travel, |router| router.find(start, goals, wishes))?;
        Ok(Origin::of(slf).into_path(way))
    }
}

#[pymethods]
impl Map {
    /// The shortest path between two points. Raises a `NoPathError` if there is none.
    ///
    /// `nearest` moves an end that is blocked or cut off to the closest place that is not.
    /// `max_length` gives up once no path can be that short. `algorithm` asks for "astar" or
    /// "dijkstra" by name, for steps on a grid.
    #[pyo3(signature = (start, goal, *, radius=0.0, moves=None, size=1, nearest=false, max_length=None, algorithm=None))]
    fn path(
        slf: &Bound<'_, Self>,
        start: Position,
        goal: Position,
        radius: f64,
        moves: Option<&str>,
        size: i64,
        nearest: bool,
        max_length: Option<f64>,
        algorithm: Option<&str>,
    ) -> Result<Path> {
        let wishes = Wishes { nearest, max_length, algorithm };
        Self::find(slf, start.0, &[goal.0], Travel { radius, moves, size }, wishes)
    }

    /// The path to whichever goal has the shortest, from one search. `goal_index` tells which.
    #[pyo3(signature = (start, goals, *, radius=0.0, moves=None, size=1, nearest=false, max_length=None, algorithm=None))]
    fn path_to_any(
        slf: &Bound<'_, Self>,
        start: Position,
        goals: Positions,
        radius: f64,
        moves: Option<&str>,
        size: i64,
        nearest: bool,
        max_length: Option<f64>,
        algorithm: Option<&str>,
    ) -> Result<Path> {
        let wishes = Wishes { nearest, max_length, algorithm };
        Self::find(slf, start.0, &goals.0, Travel { radius, moves, size }, wishes)
    }

    /// The shortest path to each of many goals, from one search, with None where there is none.
    #[pyo3(signature = (start, goals, *, radius=0.0, moves=None, size=1))]
    fn paths(
        slf: &Bound<'_, Self>,
        start: Position,
        goals: Positions,
        radius: f64,
        moves: Option<&str>,
        size: i64,
    ) -> Result<Vec<Option<Path>>> {
        let travel = Travel { radius, moves, size };
        let ways = slf.get().route(slf.py(), travel, |router| router.paths(start.0, &goals.0))?;
        Ok(ways.into_iter().map(|way| Some(Origin::of(slf).into_path(way?))).collect())
    }

    /// The smallest rectangle around the map as (min x, min y, max x, max y), or None if empty.
    #[getter]
    fn bounds(&self, py: Python<'_>) -> Result<Option<(f64, f64, f64, f64)>> {
        let bounds = self.read(py, |content| Ok(content.bounds()))?;
        Ok(bounds.map(|taut::Bounds { min, max }| (min.x, min.y, max.x, max.y)))
    }

    /// A map that can be edited apart from this one. Ids are valid in both.
    fn copy<'py>(&self, py: Python<'py>) -> Result<Bound<'py, Self>> {
        Ok(Self::wrap(py, self.read(py, |content| Ok(content.clone()))?)?)
    }

    fn __copy__<'py>(&self, py: Python<'py>) -> Result<Bound<'py, Self>> {
        self.copy(py)
    }

    fn __deepcopy__<'py>(&self, memo: &Bound<'py, PyAny>) -> Result<Bound<'py, Self>> {
        self.copy(memo.py())
    }
}
