//! Paths of both kinds, as one class.

use pyo3::prelude::*;
use pyo3::types::PyDict;
use taut::Point;
use taut_map::Route;

use crate::error::{Result, guard};
use crate::map::Map;
use crate::values::{self, Pair, Place, Value};

/// A shortest path, in its map's units. It never changes.
#[pyclass(frozen, eq, module = "taut")]
pub struct Path {
    pub route: Route,
    /// The map to draw it on, unless it came from a pickle.
    pub map: Option<Py<Map>>,
}

impl PartialEq for Path {
    fn eq(&self, other: &Self) -> bool {
        self.route == other.route
    }
}

impl Path {
    pub fn on(map: &Bound<'_, Map>, route: Route) -> Self {
        Self { route, map: Some(map.clone().unbind()) }
    }

    fn place(&self, point: Point) -> Place {
        Place::new(point, self.route.steps().is_some() && self.route.frame().scale().is_none())
    }

    fn places(&self, points: Vec<Point>) -> Vec<Place> {
        points.into_iter().map(|point| self.place(point)).collect()
    }
}

#[pymethods]
impl Path {
    /// The exact distance walked, arcs included.
    #[getter]
    fn length(&self) -> f64 {
        self.route.length()
    }

    /// What the search minimises: the length, weighted by a grid's costs.
    #[getter]
    fn cost(&self) -> f64 {
        self.route.cost()
    }

    /// The `crs` of its map.
    #[getter]
    fn crs(&self) -> Option<&str> {
        Some(self.route.frame().crs()?.name())
    }

    /// The start, the turns and the end, as a list of (x, y).
    ///
    /// An arc becomes points round its outside, within a thousandth of its radius.
    #[getter]
    fn points(&self) -> Result<Vec<Place>> {
        guard(|| Ok(self.places(self.route.points())))
    }

    /// Like `points`, but no further than `tolerance` from each arc.
    fn polyline(&self, tolerance: f64) -> Result<Vec<Place>> {
        guard(|| Ok(self.places(self.route.polyline(tolerance)?)))
    }

    /// The exact `Line` and `Arc` pieces. There are none if the path starts at its goal.
    #[getter]
    fn pieces<'py>(&self, py: Python<'py>) -> Result<Vec<Value<'py>>> {
        values::pieces(py, self.route.pieces())
    }

    /// Every cell of a path of steps, as (column, row). Other paths have None.
    #[getter]
    fn cells(&self) -> Option<Vec<(i32, i32)>> {
        Some(self.route.steps()?.cells().map(Into::into).collect())
    }

    /// Where the path starts.
    #[getter]
    fn start(&self) -> Place {
        self.place(self.route.start())
    }

    /// Where the path ends.
    #[getter]
    fn end(&self) -> Place {
        self.place(self.route.end())
    }

    /// The radius that the path was found for. It is 0 for steps.
    #[getter]
    fn radius(&self) -> f64 {
        self.route.radius()
    }

    /// Which of the query's goals the path leads to.
    #[getter]
    fn goal_index(&self) -> usize {
        self.route.goal_index()
    }

    /// Whether `nearest=True` moved a blocked start. The path begins where it was moved to.
    #[getter]
    fn start_moved(&self) -> bool {
        self.route.start_moved()
    }

    /// Whether `nearest=True` ended the path short of its goal.
    #[getter]
    fn goal_moved(&self) -> bool {
        self.route.goal_moved()
    }

    /// How far `nearest=True` moved the start, in a straight line.
    #[getter]
    fn start_move(&self) -> f64 {
        self.route.trip().start_move
    }

    /// How far `nearest=True` moved the goal, in a straight line.
    #[getter]
    fn goal_move(&self) -> f64 {
        self.route.trip().goal_move
    }

    /// The point at a distance along the path, or the nearer end.
    fn point_at(&self, distance: f64) -> Result<Pair> {
        Ok(self.route.point_at(distance)?.into())
    }

    /// The direction of travel at a distance along the path, in radians from x towards y.
    fn heading_at(&self, distance: f64) -> Result<f64> {
        Ok(self.route.heading_at(distance)?)
    }

    /// What is left of a path of lines and arcs after walking some distance along it.
    fn after(&self, py: Python<'_>, distance: f64) -> Result<Self> {
        let map = self.map.as_ref().map(|map| map.clone_ref(py));
        guard(|| Ok(Self { route: self.route.after(distance)?, map }))
    }

    /// The `points` as a GeoJSON LineString, which `shapely.geometry.shape` reads.
    #[getter]
    fn __geo_interface__<'py>(&self, py: Python<'py>) -> Result<Bound<'py, PyDict>> {
        let mut points = self.points()?;
        // A line needs two points to be valid.
        if let [only] = points[..] {
            points.push(only);
        }
        let line = PyDict::new(py);
        line.set_item("type", "LineString")?;
        line.set_item("coordinates", points)?;
        Ok(line)
    }

    fn __repr__(&self, py: Python<'_>) -> PyResult<String> {
        let (start, end) = (self.start().into_pyobject(py)?, self.end().into_pyobject(py)?);
        Ok(format!("<taut.Path from {start} to {end}, length {:?}>", self.length()))
    }
}
