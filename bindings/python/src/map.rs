//! The classes of maps, and their state. Their methods are in the modules that use this one.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use pyo3::prelude::*;

use crate::error::{Result, at_least, detached, guard};

/// The queries that a `World` and a `Grid` both answer.
///
/// Each takes these keywords as its `options`, and refuses one that it cannot honour:
///
/// - `radius`: how far the agent's centre stays from everything. On a grid, one above 0
///   implies `moves="any"`.
/// - `moves`: on a grid, "four", "eight" (the default), "eight-cut", "eight-squeeze", "hex", or "any"
///   for straight lines between points of the plane.
/// - `size`: for steps on a grid, the side of the square of cells that the agent covers.
/// - `ignore`: a tag or an id, or any number of both. The answer is that of the map without those.
/// - `nearest`: moves an end that is blocked or cut off to the closest place that is not.
/// - `max_length`: gives up once no path can cost that little.
/// - `algorithm`: for steps on a grid, "astar" or "dijkstra" in place of the fastest method.
///
/// Any thread may query or edit at any time. A query sees the map as it was when it began.
#[pyclass(frozen, subclass, weakref, module = "taut")]
pub struct Map {
    /// A query holds a reference and no lock. An edit meanwhile makes a copy and changes that.
    state: Mutex<Arc<taut_map::Map>>,
}

/// Polygons, walls and circles in the plane, with an optional boundary.
///
/// `shapes` is anything that `add` takes, and `boundary` anything that `set_boundary` takes.
/// There is nothing to bake: a query sees every edit before it.
///
/// The world takes the CRS of its shapes, or `crs`, and converts whatever comes in another. In
/// degrees and Web Mercator, lengths and radii are metres on the ground, unless `planar` is true.
///
/// >>> world = World()
/// >>> crate = world.add_polygon([(3, -4), (7, -4), (7, 4), (3, 4)])
/// >>> world.path((0, 0), (10, 0)).length
/// 14.0
#[pyclass(frozen, extends = Map, module = "taut")]
pub struct World {
    /// Whether a CRS that it takes later is to be measured in its own coordinates.
    pub is_planar: bool,
}

/// A map of square cells. The arrays are indexed `[y, x]`, and every point is `(x, y)`.
///
/// Say what the numbers mean. In `blocked`, anything but 0 is a wall. In `costs`, each cell has a
/// positive cost, and infinity is a wall. Both may be given. A masked cell is a wall.
///
/// With a `cell_size`, an `origin` or an `angle` the grid has a scale: the corner of cell (0, 0)
/// lies at `origin`, and every point and length, given or returned, is in those units.
///
/// >>> grid = Grid(blocked=[[0, 1, 0],
/// ...                      [0, 0, 0]])
/// >>> grid.path((0, 0), (2, 0)).points
/// [(0, 0), (0, 1), (2, 1), (2, 0)]
#[pyclass(frozen, extends = Map, module = "taut")]
pub struct Grid;

impl Map {
    pub fn new(content: taut_map::Map) -> Self {
        Self { state: Mutex::new(Arc::new(content)) }
    }

    /// The content as a `World` or a `Grid`.
    pub fn wrap(py: Python<'_>, content: taut_map::Map) -> PyResult<Bound<'_, Self>> {
        let is_grid = content.grid().is_some();
        let base = PyClassInitializer::from(Self::new(content));
        Ok(if is_grid {
            Bound::new(py, base.add_subclass(Grid))?.into_super()
        } else {
            Bound::new(py, base.add_subclass(World { is_planar: false }))?.into_super()
        })
    }

    /// The lock is only taken with the GIL, and no Python code runs while it is held.
    fn lock(&self) -> MutexGuard<'_, Arc<taut_map::Map>> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn snapshot(&self) -> Arc<taut_map::Map> {
        Arc::clone(&self.lock())
    }

    pub fn edit<T>(&self, edit: impl FnOnce(&mut taut_map::Map) -> Result<T>) -> Result<T> {
        guard(|| edit(Arc::make_mut(&mut self.lock())))
    }

    /// For what takes no time. It keeps the GIL, so that no edit has to copy the map meanwhile.
    pub fn look<T>(&self, look: impl FnOnce(&taut_map::Map) -> Result<T>) -> Result<T> {
        guard(|| look(&self.snapshot()))
    }

    /// Reads the map without the GIL.
    pub fn read<T: Send>(
        &self,
        py: Python<'_>,
        work: impl FnOnce(&taut_map::Map) -> Result<T> + Send,
    ) -> Result<T> {
        let content = self.snapshot();
        detached(py, move || work(&content))
    }
}

#[pymethods]
impl Map {
    /// The smallest rectangle around the map as (min x, min y, max x, max y), or None if empty.
    #[getter]
    fn bounds(&self, py: Python<'_>) -> Result<Option<(f64, f64, f64, f64)>> {
        let bounds = self.read(py, |content| Ok(content.bounds()))?;
        Ok(bounds.map(|taut::Bounds { min, max }| (min.x, min.y, max.x, max.y)))
    }

    /// The coordinate reference system, as a code such as "EPSG:4326" or as text, or None.
    #[getter]
    fn crs(&self) -> Option<String> {
        Some(self.snapshot().crs()?.name().into())
    }

    /// The bytes that the map takes, with its cache.
    #[getter]
    fn memory_usage(&self, py: Python<'_>) -> Result<usize> {
        self.read(py, |content| Ok(content.memory_usage()))
    }

    /// Caps the bytes that queries keep for later ones: 256 MiB at first. It affects speed only.
    fn set_cache_limit(&self, limit: i64) -> Result<()> {
        let limit = at_least(0, "the limit", limit)?;
        self.edit(|content| {
            content.set_cache_limit(limit);
            Ok(())
        })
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
