//! Paths of both kinds, as one class.

use pyo3::prelude::*;
use pyo3::types::PyDict;
use taut::grid::{self, Cell};
use taut::{Piece, Point};

use crate::error::{Result, fail, guard, if_found};
use crate::frame::{Frame, Pair, Place};
use crate::map::Map;

#[derive(Clone, PartialEq)]
pub enum Way {
    Free(taut::Path),
    Steps(grid::Path),
}

/// Evaluates an expression on whichever kind of path a way is.
macro_rules! either {
    ($way:expr, $path:ident => $value:expr) => {
        match $way {
            Way::Free($path) => $value,
            Way::Steps($path) => $value,
        }
    };
}

impl Way {
    pub fn length(&self) -> f64 {
        either!(self, path => path.length())
    }

    /// The outcomes for many goals, with `None` where there is no path.
    pub fn each<P>(
        paths: Vec<Result<P, taut::Error>>,
        way: fn(P) -> Self,
    ) -> Result<Vec<Option<Self>>> {
        paths.into_iter().map(|path| if_found(path.map(way))).collect()
    }
}

/// The map that a path is from: its units, and the map itself for drawing.
pub struct Origin {
    pub frame: Frame,
    pub map: Option<Py<Map>>,
}

impl Origin {
    pub fn of(map: &Bound<'_, Map>) -> Self {
        Self { frame: map.get().frame, map: Some(map.clone().unbind()) }
    }

    pub fn clone_ref(&self, py: Python<'_>) -> Self {
        Self { frame: self.frame, map: self.map.as_ref().map(|map| map.clone_ref(py)) }
    }

    pub fn into_path(self, way: Way) -> Path {
        Path { way, origin: self }
    }

    pub fn path(&self, py: Python<'_>, way: Way) -> Path {
        self.clone_ref(py).into_path(way)
    }
}

/// A shortest path, in its map's units. It never changes.
#[pyclass(frozen, eq, module = "taut")]
pub struct Path {
    pub way: Way,
    pub origin: Origin,
}

impl PartialEq for Path {
    fn eq(&self, other: &Self) -> bool {
        self.way == other.way && self.origin.frame.scale == other.origin.frame.scale
    }
}

impl Path {
    /// The straight legs of a path of steps, in the caller's units.
    fn legs(&self, path: &grid::Path) -> Vec<Piece> {
        let point = |cell: Cell| Pair::from(self.origin.frame.place(cell)).into();
        let leg = |ends: &[Cell]| Piece::Line { from: point(ends[0]), to: point(ends[1]) };
        path.points().windows(2).map(leg).collect()
    }

    /// The leg that holds a distance, and the rest of the distance.
    fn leg_at(&self, path: &grid::Path, mut distance: f64) -> Option<(Piece, f64)> {
        let legs = self.legs(path);
        let (last, others) = legs.split_last()?;
        for leg in others {
            if distance < leg.length() {
                return Some((*leg, distance));
            }
            distance -= leg.length();
        }
        Some((*last, distance))
    }

    fn places(&self, points: &[Point]) -> Vec<Place> {
        points.iter().map(|&point| Place::Point(self.origin.frame.outer(point))).collect()
    }
}

fn checked(distance: f64) -> Result<f64> {
    if distance.is_nan() {
        fail!("the distance is not a number");
    }
    Ok(distance)
}

#[pymethods]
impl Path {
    /// The exact length, arcs included. On a grid with costs it is the total cost.
    #[getter]
    fn length(&self) -> f64 {
        self.way.length() * self.origin.frame.unit()
    }

    /// The start, the turns and the end, as a list of (x, y).
    ///
    /// An arc becomes points round its outside, within a thousandth of its radius.
    #[getter]
    fn points(&self) -> Result<Vec<Place>> {
        guard(|| {
            Ok(match &self.way {
                Way::Free(path) => self.places(&path.points()),
                Way::Steps(path) => {
                    path.points().iter().map(|&cell| self.origin.frame.place(cell)).collect()
                }
            })
        })
    }

    /// Like `points`, but no further than `tolerance` from each arc.
    fn polyline(&self, tolerance: f64) -> Result<Vec<Place>> {
        let Way::Free(path) = &self.way else { return self.points() };
        guard(|| Ok(self.places(&path.polyline(tolerance / self.origin.frame.unit())?)))
    }

    /// The exact `Line` and `Arc` pieces. There are none if the path starts at its goal.
    #[getter]
    fn pieces<'py>(&self, py: Python<'py>) -> PyResult<Vec<Bound<'py, PyAny>>> {
        match &self.way {
            Way::Free(path) => self.origin.frame.pieces(py, path.pieces()),
            Way::Steps(path) => Frame::default().pieces(py, &self.legs(path)),
        }
    }

    /// Every cell of a path of steps, as (column, row). Other paths have None.
    #[getter]
    fn cells(&self) -> Option<Vec<(i32, i32)>> {
        let Way::Steps(path) = &self.way else { return None };
        Some(path.cells().map(Into::into).collect())
    }

    /// Where the path starts.
    #[getter]
    fn start(&self) -> Place {
        match &self.way {
            Way::Free(path) => Place::Point(self.origin.frame.outer(path.start())),
            Way::Steps(path) => self.origin.frame.place(path.start()),
        }
    }

    /// Where the path ends.
    #[getter]
    fn end(&self) -> Place {
        match &self.way {
            Way::Free(path) => Place::Point(self.origin.frame.outer(path.end())),
            Way::Steps(path) => self.origin.frame.place(path.end()),
        }
    }

    /// The radius that the path was found for. It is 0 for steps.
    #[getter]
    pub fn radius(&self) -> f64 {
        if let Way::Free(path) = &self.way { path.radius() * self.origin.frame.unit() } else { 0.0 }
    }

    /// Which of the query's goals the path leads to.
    #[getter]
    fn goal_index(&self) -> usize {
        either!(&self.way, path => path.goal_index())
    }

    /// Whether `nearest=True` moved a blocked start. The path begins where it was moved to.
    #[getter]
    fn start_moved(&self) -> bool {
        either!(&self.way, path => path.start_moved())
    }

    /// Whether `nearest=True` ended the path short of its goal.
    #[getter]
    fn goal_moved(&self) -> bool {
        either!(&self.way, path => path.goal_moved())
    }

    /// The point at a distance along the path, or the nearer end. Costs do not count here.
    fn point_at(&self, distance: f64) -> Result<Pair> {
        let (frame, distance) = (&self.origin.frame, checked(distance)?);
        Ok(match &self.way {
            Way::Free(path) => frame.outer(path.point_at(distance / frame.unit())),
            Way::Steps(path) => match self.leg_at(path, distance) {
                Some((leg, rest)) => leg.point_at(rest).into(),
                None => self.start().into(),
            },
        })
    }

    /// The direction of travel at a distance along the path, in radians from x towards y.
    fn heading_at(&self, distance: f64) -> Result<f64> {
        let (frame, distance) = (&self.origin.frame, checked(distance)?);
        Ok(match &self.way {
            Way::Free(path) => frame.heading(path.heading_at(distance / frame.unit())),
            Way::Steps(path) => {
                self.leg_at(path, distance).map_or(0.0, |(leg, rest)| leg.heading_at(rest))
            }
        })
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
