//! Questions that need no search.

use std::f64::consts::TAU;

use pyo3::prelude::*;
use taut::grid::{self, Cell};
use taut::{Point, View};

use crate::error::{Result, fail, guard};
use crate::frame::{Frame, Pair, class};
use crate::input::{Position, at_least};
use crate::map::Map;
use crate::path::{Path, Way};
use crate::router::{Engine, Router, Travel, plane};

type Value<'py> = Bound<'py, PyAny>;

#[pymethods]
impl Map {
    /// Whether an agent fits at a point, so that a path could start or end there.
    #[pyo3(signature = (point, *, radius=0.0, moves=None, size=1))]
    fn is_free(
        &self,
        point: Position,
        radius: f64,
        moves: Option<&str>,
        size: i64,
    ) -> Result<bool> {
        guard(|| match Router::new(&self.snapshot(), Travel { radius, moves, size })?.engine {
            Engine::Free(world, radius) => Ok(world.is_free(self.frame.inner(point.0), radius)?),
            Engine::Steps(grid, _) => {
                let size = at_least(1, "size", size)?;
                Ok(self.frame.cell_if_inside(point.0)?.is_some_and(|cell| grid.fits(cell, size)))
            }
        })
    }

    /// Whether nothing lies on the straight line between two points.
    ///
    /// On a grid the line joins two cells' centres, unless `moves` is "any" or there is a radius.
    #[pyo3(signature = (start, end, *, radius=0.0, moves=None))]
    fn line_of_sight(
        &self,
        py: Python<'_>,
        start: Position,
        end: Position,
        radius: f64,
        moves: Option<&str>,
    ) -> Result<bool> {
        let frame = &self.frame;
        self.route(py, Travel { radius, moves, size: 1 }, |router| match router.engine {
            Engine::Free(world, radius) => {
                Ok(world.cast(frame.inner(start.0), frame.inner(end.0), radius)?.is_none())
            }
            Engine::Steps(grid, _) => {
                Ok(grid.line_of_sight(frame.cell(start.0)?, frame.cell(end.0)?)?)
            }
        })
    }

    /// Sends a ray, or a disc of `radius`, along a straight line between two points of the plane.
    ///
    /// Returns the `Obstruction` that stops it, or None if the line is a valid path.
    #[pyo3(signature = (start, end, *, radius=0.0))]
    fn cast<'py>(
        &self,
        py: Python<'py>,
        start: Position,
        end: Position,
        radius: f64,
    ) -> Result<Option<Value<'py>>> {
        let frame = &self.frame;
        let (start, end, radius) =
            (frame.inner(start.0), frame.inner(end.0), radius / frame.unit());
        let hit = self.read(py, |map| Ok(plane(map)?.cast(start, end, radius)?))?;
        Ok(hit.map(|hit| frame.obstruction(py, hit)).transpose()?)
    }

    /// The first `Obstruction` on a held path as the map now stands, or None if it is still valid.
    ///
    /// A path that is still valid may no longer be the shortest.
    fn obstruction<'py>(&self, py: Python<'py>, path: &Path) -> Result<Option<Value<'py>>> {
        let (content, frame) = (self.snapshot(), &self.frame);
        if path.origin.frame.scale != frame.scale {
            fail!("the path was found on a map with another scale");
        }
        let value = match (&path.way, content.grid()) {
            (Way::Free(path), _) => guard(|| Ok(plane(&content)?.obstruction(path)))?
                .map(|hit| frame.obstruction(py, hit)),
            (Way::Steps(path), Some(grid)) => {
                guard(|| Ok(grid.obstruction(path)))?.map(|hit| blocked_step(py, frame, path, hit))
            }
            (Way::Steps(_), None) => fail!("a path of steps can only be checked on a grid"),
        };
        Ok(value.transpose()?)
    }

    /// The exact area that can be seen from a point of the plane, as a `Visibility`.
    ///
    /// `range` limits the distance. `field_of_view` limits sight to a cone of that whole angle
    /// around `heading`, both in radians. Without a range, sight that meets nothing ends well
    /// beyond every obstacle.
    #[pyo3(signature = (eye, *, range=None, heading=0.0, field_of_view=None))]
    fn visibility<'py>(
        &self,
        py: Python<'py>,
        eye: Position,
        range: Option<f64>,
        heading: f64,
        field_of_view: Option<f64>,
    ) -> Result<Value<'py>> {
        let frame = &self.frame;
        let view = View::new(frame.inner(eye.0))
            .range(range.map_or(f64::INFINITY, |range| range / frame.unit()))
            .cone(heading - frame.angle(), field_of_view.unwrap_or(TAU));
        let seen = self.read(py, |map| Ok(plane(map)?.visibility(view)?))?;
        let (pieces, points) = (frame.pieces(py, seen.pieces())?, frame.outer_all(&seen.points()));
        Ok(class(py, "Visibility")?.call1((pieces, points))?)
    }
}

/// An illegal step, described as an obstruction in the plane would be.
fn blocked_step<'py>(
    py: Python<'py>,
    frame: &Frame,
    path: &grid::Path,
    hit: grid::Obstruction,
) -> PyResult<Value<'py>> {
    let (mut last, mut distance): (Cell, f64) = (path.start(), 0.0);
    for cell in path.cells().take(hit.index()) {
        (last, distance) = (cell, distance + cell.center().distance(last.center()));
    }
    let back = last.center() - hit.cell().center();
    let normal: Pair = frame.direction(back * back.distance(Point::default()).max(1.0).recip());
    let (position, point) = (frame.place(last), frame.place(hit.cell()));
    class(py, "Obstruction")?.call1((None::<u64>, distance * frame.unit(), position, point, normal))
}
