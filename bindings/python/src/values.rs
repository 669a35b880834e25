//! The facade's results as the package's plain values.

use pyo3::prelude::*;
use taut::{LinkId, Obstacle, ObstacleId, Point, Shape};
use taut_map::{Crossing, Obstruction, Piece};

use crate::error::{Result, fail};

pub type Pair = (f64, f64);
pub type Value<'py> = Bound<'py, PyAny>;

/// A point for Python. A cell of a grid without a scale keeps its whole numbers.
#[derive(Clone, Copy, IntoPyObject)]
pub enum Place {
    #[pyo3(transparent)]
    Point(Pair),
    #[pyo3(transparent)]
    Cell((i32, i32)),
}

impl Place {
    pub fn new(point: Point, is_cell: bool) -> Self {
        if is_cell {
            Self::Cell((point.x as i32, point.y as i32))
        } else {
            Self::Point(point.into())
        }
    }
}

/// One of the plain value classes, or a function of their module.
pub fn class<'py>(py: Python<'py>, name: &str) -> PyResult<Value<'py>> {
    py.import("taut._values")?.getattr(name)
}

pub fn pairs(points: &[Point]) -> Vec<Pair> {
    points.iter().map(|&point| point.into()).collect()
}

/// Pieces as `Line`, `Arc` and `Crossing` values.
pub fn pieces(py: Python<'_>, pieces: Vec<Piece>) -> Result<Vec<Value<'_>>> {
    let (line, curve) = (class(py, "Line")?, class(py, "Arc")?);
    let values =
        pieces.into_iter().map(|Piece { start, end, length, arc, floor, link, .. }| {
            let (start, end) = (Pair::from(start), Pair::from(end));
            if let Some(Crossing { id, cost, to_floor, .. }) = link {
                let fields = (start, end, length, id.to_bits(), cost, floor, to_floor);
                return class(py, "Crossing")?.call1(fields);
            }
            let Some(arc) = arc else { return line.call1((start, end, length, floor)) };
            let center = Pair::from(arc.center);
            curve.call1((start, end, length, center, arc.radius, arc.start_angle, arc.sweep, floor))
        });
    Ok(values.collect::<PyResult<_>>()?)
}

/// An `Obstruction` value. A grid's outlines have ids, but they mean nothing to the caller.
pub fn obstruction<'py>(
    py: Python<'py>,
    map: &taut_map::Map,
    hit: Obstruction,
) -> Result<Value<'py>> {
    let id = hit.obstacle.filter(|_| map.world().is_some()).map(ObstacleId::to_bits);
    let is_cell = hit.step.is_some() && map.scale().is_none();
    let [position, point] = [hit.position, hit.point].map(|at| Place::new(at, is_cell));
    Ok(class(py, "Obstruction")?.call1((
        id,
        hit.distance,
        position,
        point,
        Pair::from(hit.normal),
        hit.floor,
        hit.leg,
        hit.link.map(LinkId::to_bits),
    ))?)
}

/// An obstacle as a `Polygon`, `Wall` or `Circle` value.
pub fn shape<'py>(py: Python<'py>, obstacle: &Obstacle) -> Result<Value<'py>> {
    Ok(match obstacle.shape() {
        Shape::Polygon(rings) => class(py, "Polygon")?.call1((Vec::from_iter(rings.map(pairs)),)),
        Shape::Wall(points) => class(py, "Wall")?.call1((pairs(points),)),
        Shape::Circle { center, radius } => {
            class(py, "Circle")?.call1((Pair::from(center), radius))
        }
        other => fail!("{other:?} has no form in Python"),
    }?)
}

/// Runs `call`, and returns its result with the `Counters` of the queries that it made.
///
/// Only this thread's work counts, so not that of `batch`, `matrix` or `prepare`.
#[pyfunction]
pub fn measure<'py>(call: &Value<'py>) -> PyResult<(Value<'py>, Value<'py>)> {
    let (result, work) = taut::Counters::measure(|| call.call0());
    let (tested, nodes) = (work.edges_tested(), work.bvh_nodes_visited());
    let counts = (work.expansions(), tested, nodes, work.cache_hits(), work.cache_misses());
    Ok((result?, class(call.py(), "Counters")?.call1(counts)?))
}
