//! Where an agent can get to within a cost.

use std::sync::Arc;

use pyo3::prelude::*;
use pyo3::types::{IntoPyDict, PyDict};
use taut_map::FloorReach;

use crate::error::{Result, detached, fail};
use crate::input::{Position, Positions};
use crate::interrupt::interruptible;
use crate::locations::{Floors, location};
use crate::map::Map;
use crate::options::{self, Options};
use crate::values::{Value, class, pairs};

/// The places that an agent can get to within a cost, as the map was when it was asked.
///
/// >>> reach = Grid.from_text("..#.").reach((0, 0), 5)
/// >>> reach.cells, (3, 0) in reach
/// ({(0, 0): 0.0, (1, 0): 1.0}, False)
#[pyclass(frozen, module = "taut")]
pub struct Reach {
    pub reach: Arc<taut_map::Reach>,
    pub map: Py<Map>,
    has_floors: bool,
}

#[pymethods]
impl Map {
    /// The `Reach` from one start, or from any of many, at a cost of at most `within`.
    ///
    /// Its polygons are within `tolerance` of the true outline, by default a thousandth of each
    /// arc's radius. A blocked start is passed over. If all are, that is a `StartBlockedError`.
    #[pyo3(signature = (starts, within, *, tolerance=None, from_floor=None, **options))]
    fn reach(
        slf: &Bound<'_, Self>,
        starts: Positions,
        within: f64,
        tolerance: Option<f64>,
        from_floor: Option<Floors>,
        options: Option<&Options>,
    ) -> Result<Reach> {
        let content = slf.get().snapshot()?;
        let travel = options::travel(&content, options)?;
        let starts = from_floor.unwrap_or_default().all(starts.ends_in(content.crs())?)?;
        let reach = interruptible(slf.py(), |stop| {
            Ok(content.router_until(travel, &mut *stop)?.reach(&starts, within, tolerance, stop)?)
        })?;
        let (map, has_floors) = (slf.clone().unbind(), content.has_floors());
        Ok(Reach { reach: reach.into(), map, has_floors })
    }
}

fn polygons<'py>(py: Python<'py>, floor: &FloorReach) -> Result<Vec<Value<'py>>> {
    let (all, polygon) = (detached(py, || Ok(floor.polygons()))?, class(py, "Polygon")?);
    let rings = all.iter().map(|rings| Vec::from_iter(rings.iter().map(|ring| pairs(ring))));
    Ok(rings.map(|rings| polygon.call1((rings,))).collect::<PyResult<_>>()?)
}

fn cells<'py>(py: Python<'py>, floor: &FloorReach) -> Result<Option<Bound<'py, PyDict>>> {
    let cells = floor.cells().map(|all| all.iter().map(|(cell, cost)| ((cell.x, cell.y), *cost)));
    Ok(cells.map(|cells| cells.into_py_dict(py)).transpose()?)
}

fn floor_value<'py>(py: Python<'py>, floor: &FloorReach) -> Result<Value<'py>> {
    let fields = (floor.floor(), floor.area(), polygons(py, floor)?, cells(py, floor)?);
    Ok(class(py, "FloorReach")?.call1(fields)?)
}

impl Reach {
    fn only_floor(&self) -> Result<&FloorReach> {
        match self.reach.floors().next() {
            Some(floor) if !self.has_floors => Ok(floor),
            _ => fail!("the map has floors; take what is reached on each from `floors`"),
        }
    }
}

#[pymethods]
impl Reach {
    /// The area of all floors together, in the square of the map's unit of length.
    #[getter]
    fn area(&self) -> f64 {
        self.reach.area()
    }

    /// The area as valid `Polygon` values, which for steps are the cells' outlines.
    ///
    /// On a map with floors, see `floors`.
    #[getter]
    fn polygons<'py>(&self, py: Python<'py>) -> Result<Vec<Value<'py>>> {
        polygons(py, self.only_floor()?)
    }

    /// For steps, each (column, row) with the least cost of getting there. Otherwise None.
    ///
    /// On a map with floors, see `floors`.
    #[getter]
    fn cells<'py>(&self, py: Python<'py>) -> Result<Option<Bound<'py, PyDict>>> {
        cells(py, self.only_floor()?)
    }

    /// The number of each floor that is reached, and its `FloorReach`.
    #[getter]
    fn floors<'py>(&self, py: Python<'py>) -> Result<Bound<'py, PyDict>> {
        let floors = self.reach.floors().map(|floor| Ok((floor.floor(), floor_value(py, floor)?)));
        Ok(floors.collect::<Result<Vec<_>>>()?.into_py_dict(py)?)
    }

    /// The indices of the starts that were passed over, as the agent does not fit there.
    #[getter]
    fn blocked_starts(&self) -> Vec<usize> {
        self.reach.blocked_starts().to_vec()
    }

    /// The `crs` of its map.
    #[getter]
    fn crs(&self) -> Option<&str> {
        Some(self.reach.floors().next()?.frame().crs()?.name())
    }

    /// Whether a point is in the area, or for steps in one of the cells. `in` asks this too.
    #[pyo3(signature = (point, *, floor=None))]
    fn contains(&self, point: Position, floor: Option<i32>) -> Result<bool> {
        let crs = self.reach.floors().next().and_then(|floor| floor.frame().crs());
        Ok(self.reach.contains(location(point.end_in(crs)?, floor)))
    }

    fn __contains__(&self, point: Position) -> Result<bool> {
        self.contains(point, None)
    }

    /// A GeoJSON MultiPolygon. On a map with floors it is a collection with a feature for each.
    #[getter]
    fn __geo_interface__<'py>(&self, py: Python<'py>) -> Result<Value<'py>> {
        if self.has_floors {
            return Ok(class(py, "floors_as_features")?.call1((self.floors(py)?,))?);
        }
        Ok(class(py, "multi_polygon")?.call1((self.polygons(py)?,))?)
    }

    fn __repr__(&self) -> String {
        format!("<taut.Reach with area {:?}>", self.area())
    }
}
