//! One search from a goal, for a crowd to share.

use numpy::{PyArray1, PyArray2, PyArrayMethods};
use pyo3::prelude::*;
use pyo3::types::{IntoPyDict, PyDict};
use taut::{Point, grid};

use crate::error::{Result, detached, fail, guard, if_found};
use crate::frame::{Pair, Place};
use crate::input::{Position, Positions};
use crate::map::Map;
use crate::path::{Origin, Path, Way};
use crate::pool;
use crate::router::{Engine, Travel};

/// The distance and the way from anywhere to one goal, as the map was when the field was made.
#[pyclass(frozen, module = "taut")]
pub struct Field {
    kind: Kind,
    origin: Origin,
}

enum Kind {
    Free(Box<taut::Field>),
    Steps(Box<grid::Field>),
}

#[pymethods]
impl Map {
    /// Searches once from a goal, after which any point can ask the `Field` for its way there.
    ///
    /// For steps on a grid, `max_length` keeps the field to the cells within a movement budget.
    #[pyo3(signature = (goal, *, radius=0.0, moves=None, size=1, max_length=None))]
    fn field(
        slf: &Bound<'_, Self>,
        goal: Position,
        radius: f64,
        moves: Option<&str>,
        size: i64,
        max_length: Option<f64>,
    ) -> Result<Field> {
        let kind = slf.get().route(slf.py(), Travel { radius, moves, size }, |router| {
            let frame = router.frame;
            Ok(match router.engine {
                Engine::Free(..) if max_length.is_some() => {
                    fail!("a field takes max_length only for steps on a grid")
                }
                Engine::Free(world, radius) => {
                    Kind::Free(world.field(frame.inner(goal.0), radius)?.into())
                }
                Engine::Steps(grid, agent) => {
                    let budget = max_length.map_or(f64::INFINITY, |limit| limit / frame.unit());
                    Kind::Steps(grid.field_within(frame.cell(goal.0)?, budget, agent)?.into())
                }
            })
        })?;
        Ok(Field { kind, origin: Origin::of(slf) })
    }
}

impl Field {
    fn distance_from(&self, start: Point) -> Result<f64> {
        let frame = &self.origin.frame;
        let distance = match &self.kind {
            Kind::Free(field) => field.distance(frame.inner(start)),
            Kind::Steps(field) => field.distance(frame.cell(start)?),
        };
        Ok(distance? * frame.unit())
    }

    fn waypoint_from(&self, start: Point) -> Result<Place> {
        let frame = &self.origin.frame;
        Ok(match &self.kind {
            Kind::Free(field) => {
                Place::Point(frame.outer(field.next_waypoint(frame.inner(start))?))
            }
            Kind::Steps(field) => frame.place(field.next_cell(frame.cell(start)?)?),
        })
    }
}

#[pymethods]
impl Field {
    /// Where every path leads.
    #[getter]
    fn goal(&self) -> Place {
        match &self.kind {
            Kind::Free(field) => Place::Point(self.origin.frame.outer(field.goal())),
            Kind::Steps(field) => self.origin.frame.place(field.goal()),
        }
    }

    /// The length of the shortest path to the goal. Raises a `NoPathError` if there is none.
    fn distance(&self, start: Position) -> Result<f64> {
        guard(|| self.distance_from(start.0))
    }

    /// The point to head for next, which for steps is a neighbouring cell.
    fn next_waypoint(&self, start: Position) -> Result<Place> {
        guard(|| self.waypoint_from(start.0))
    }

    /// The shortest path to the goal.
    fn path(&self, py: Python<'_>, start: Position) -> Result<Path> {
        let frame = &self.origin.frame;
        let way = detached(py, || match &self.kind {
            Kind::Free(field) => Ok(Way::Free(field.path(frame.inner(start.0))?)),
            Kind::Steps(field) => Ok(Way::Steps(field.path(frame.cell(start.0)?)?)),
        })?;
        Ok(self.origin.path(py, way))
    }

    /// The `distance` of many points as an array, with infinity where there is no path.
    #[pyo3(signature = (starts, *, threads=None))]
    fn distances<'py>(
        &self,
        py: Python<'py>,
        starts: Positions,
        threads: Option<i64>,
    ) -> Result<Bound<'py, PyArray1<f64>>> {
        let distances = pool::rows(py, threads, starts.0.len(), |row| {
            Ok(if_found(self.distance_from(starts.0[row]))?.unwrap_or(f64::INFINITY))
        })?;
        Ok(PyArray1::from_vec(py, distances))
    }

    /// The `next_waypoint` of many points as an (n, 2) array, with NaN where there is no path.
    #[pyo3(signature = (starts, *, threads=None))]
    fn next_waypoints<'py>(
        &self,
        py: Python<'py>,
        starts: Positions,
        threads: Option<i64>,
    ) -> Result<Bound<'py, PyArray2<f64>>> {
        let waypoints = pool::rows(py, threads, starts.0.len(), |row| {
            let waypoint = if_found(self.waypoint_from(starts.0[row]))?;
            Ok(waypoint.map_or([f64::NAN; 2], |place| Pair::from(place).into()))
        })?;
        Ok(PyArray1::from_vec(py, waypoints.into_flattened()).reshape([starts.0.len(), 2])?)
    }

    /// For steps, every (column, row) that has a path, and its distance. Other fields have None.
    #[getter]
    fn cells<'py>(&self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyDict>>> {
        let Kind::Steps(field) = &self.kind else { return Ok(None) };
        let unit = self.origin.frame.unit();
        field
            .cells()
            .map(|(cell, distance)| ((cell.x, cell.y), distance * unit))
            .into_py_dict(py)
            .map(Some)
    }
}
