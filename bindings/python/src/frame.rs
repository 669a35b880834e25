//! Converts between the caller's units and those of the world or grid underneath.

use std::f64::consts::{PI, TAU};

use pyo3::prelude::*;
use taut::grid::Cell;
use taut::{Obstacle, ObstacleId, Piece, Point, Shape};
use taut_formats::Scale;

use crate::error::{Result, fail};

pub type Pair = (f64, f64);

/// A point for Python. A cell of a grid without a scale keeps its whole numbers.
#[derive(Clone, Copy, IntoPyObject)]
pub enum Place {
    #[pyo3(transparent)]
    Point(Pair),
    #[pyo3(transparent)]
    Cell((i32, i32)),
}

impl From<Place> for Pair {
    fn from(place: Place) -> Self {
        match place {
            Place::Point(point) => point,
            Place::Cell((x, y)) => (x.into(), y.into()),
        }
    }
}

/// A map's units. Only a grid with a scale has any of its own.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Frame {
    pub scale: Option<Scale>,
    /// A grid's columns and rows.
    extent: [usize; 2],
}

impl Frame {
    pub fn of(map: &taut_formats::Map) -> Self {
        let extent = map.grid().map_or([0, 0], |grid| [grid.width(), grid.height()]);
        Self { scale: map.scale(), extent }
    }

    /// For a path that has no map.
    pub fn with_scale(scale: Option<Scale>) -> Self {
        Self { scale, ..Self::default() }
    }

    /// The caller's length for 1 underneath.
    pub fn unit(&self) -> f64 {
        self.scale.map_or(1.0, |scale| scale.cell_size())
    }

    /// The caller's angle for 0 underneath.
    pub fn angle(&self) -> f64 {
        self.scale.map_or(0.0, |scale| scale.pose().angle())
    }

    pub fn inner(&self, point: Point) -> Point {
        self.scale.map_or(point, |scale| scale.to_grid(point))
    }

    pub fn inner_all(&self, points: &[Point]) -> Vec<Point> {
        points.iter().map(|&point| self.inner(point)).collect()
    }

    pub fn outer(&self, point: Point) -> Pair {
        self.scale.map_or(point, |scale| scale.to_map(point)).into()
    }

    pub fn outer_all(&self, points: &[Point]) -> Vec<Pair> {
        points.iter().map(|&point| self.outer(point)).collect()
    }

    pub fn direction(&self, direction: Point) -> Pair {
        taut::Pose::new(Point::default(), self.angle()).apply(direction).into()
    }

    /// An angle from -π to π underneath, as one in the same range for the caller.
    pub fn heading(&self, angle: f64) -> f64 {
        let turned = angle + self.angle();
        if turned.abs() <= PI { turned } else { (turned + PI).rem_euclid(TAU) - PI }
    }

    /// The cell that a point names, or `None` outside the grid.
    pub fn cell_if_inside(&self, point: Point) -> Result<Option<Cell>> {
        let Point { x, y } = self.inner(point);
        if !(x.is_finite() && y.is_finite()) {
            fail!("{point} is not a place: its coordinates must be finite");
        }
        if self.scale.is_none() && (x.floor() != x || y.floor() != y) {
            fail!("{point} is not a cell: give whole numbers, or ask for moves=\"any\"");
        }
        let [columns, rows] = self.extent.map(|side| 0.0..side as f64);
        Ok((columns.contains(&x) && rows.contains(&y)).then(|| Cell::new(x as i32, y as i32)))
    }

    pub fn cell(&self, point: Point) -> Result<Cell> {
        let [width, height] = self.extent;
        match (self.cell_if_inside(point)?, self.scale) {
            (Some(cell), _) => Ok(cell),
            (None, None) => {
                fail!("the cell (x, y) = {point} is outside a grid {width} wide and {height} high")
            }
            (None, Some(scale)) => {
                let corners = [[0.0, 0.0], [width as f64, height as f64]];
                let [first, last] = corners.map(|corner| scale.to_map(corner));
                fail!("{point} is outside the grid, which runs from {first} to {last}")
            }
        }
    }

    pub fn cells(&self, points: &[Point]) -> Result<Vec<Cell>> {
        let cell = |(index, &point)| self.cell(point).map_err(|error| error.at("point", index));
        points.iter().enumerate().map(cell).collect()
    }

    pub fn place(&self, cell: Cell) -> Place {
        match self.scale {
            Some(_) => Place::Point(self.outer(cell.center())),
            None => Place::Cell(cell.into()),
        }
    }

    /// Pieces as `Line` and `Arc` values.
    pub fn pieces<'py>(
        &self,
        py: Python<'py>,
        pieces: &[Piece],
    ) -> PyResult<Vec<Bound<'py, PyAny>>> {
        let (line, curve) = (class(py, "Line")?, class(py, "Arc")?);
        let values = pieces.iter().map(|piece| {
            let (start, end) = (self.outer(piece.start()), self.outer(piece.end()));
            let length = piece.length() * self.unit();
            let Piece::Arc(arc) = piece else { return line.call1((start, end, length)) };
            let (center, radius) = (self.outer(arc.center()), arc.radius() * self.unit());
            let start_angle = self.heading(arc.start_angle());
            curve.call1((start, end, length, center, radius, start_angle, arc.sweep()))
        });
        values.collect()
    }

    /// An `Obstruction` value. A grid's outlines have ids, but they mean nothing to the caller.
    pub fn obstruction<'py>(
        &self,
        py: Python<'py>,
        hit: taut::Obstruction,
    ) -> PyResult<Bound<'py, PyAny>> {
        let id = hit.obstacle().filter(|_| self.extent == [0, 0]).map(ObstacleId::to_bits);
        let (position, point) = (self.outer(hit.position()), self.outer(hit.point()));
        let (distance, normal) = (hit.distance() * self.unit(), self.direction(hit.normal()));
        class(py, "Obstruction")?.call1((id, distance, position, point, normal))
    }
}

/// One of the plain value classes.
pub fn class<'py>(py: Python<'py>, name: &str) -> PyResult<Bound<'py, PyAny>> {
    py.import("taut._values")?.getattr(name)
}

/// An obstacle as a `Polygon`, `Wall` or `Circle` value.
pub fn shape<'py>(py: Python<'py>, obstacle: &Obstacle) -> Result<Bound<'py, PyAny>> {
    let pairs = |points: &[Point]| Frame::default().outer_all(points);
    Ok(match obstacle.shape() {
        Shape::Polygon(rings) => class(py, "Polygon")?.call1((Vec::from_iter(rings.map(pairs)),)),
        Shape::Wall(points) => class(py, "Wall")?.call1((pairs(points),)),
        Shape::Circle { center, radius } => {
            class(py, "Circle")?.call1((Pair::from(center), radius))
        }
        other => fail!("{other:?} has no form in Python"),
    }?)
}
