use std::f64::consts::{PI, TAU};

use taut::grid::Cell;
use taut::{Point, Pose};

use crate::error::{Error, Result, ensure_range};
use crate::piece::{Arc, Piece};
use crate::scale::Scale;

/// Converts between a map's units and the local ones of its world or grid.
///
/// Every point and length passes through it on its way into the library and out. The default
/// changes nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Frame {
    scale: Option<Scale>,
}

impl From<Option<Scale>> for Frame {
    fn from(scale: Option<Scale>) -> Self {
        Self { scale }
    }
}

impl Frame {
    /// Where a grid lies, if the map has units of its own.
    pub fn scale(&self) -> Option<Scale> {
        self.scale
    }

    /// The length in the map of a local length of 1.
    pub fn unit(&self) -> f64 {
        self.scale.map_or(1.0, |scale| scale.cell_size())
    }

    /// A point of the map, in local coordinates.
    pub fn to_local(&self, point: Point) -> Point {
        self.scale.map_or(point, |scale| scale.to_grid(point))
    }

    /// A local point, in the map's units.
    pub fn to_map(&self, point: Point) -> Point {
        self.scale.map_or(point, |scale| scale.to_map(point))
    }

    /// The point that stands for a cell: its centre, or without a scale its column and row.
    pub fn point_of(&self, cell: Cell) -> Point {
        match self.scale {
            Some(scale) => scale.to_map(cell.center()),
            None => Point::new(cell.x.into(), cell.y.into()),
        }
    }

    pub(crate) fn all_to_local(&self, points: &[Point]) -> impl Iterator<Item = Point> {
        points.iter().map(|&point| self.to_local(point))
    }

    pub(crate) fn all_to_map(&self, mut points: Vec<Point>) -> Vec<Point> {
        points.iter_mut().for_each(|point| *point = self.to_map(*point));
        points
    }

    /// The angle in the map of a local angle of 0.
    pub(crate) fn angle(&self) -> f64 {
        self.scale.map_or(0.0, |scale| scale.pose().angle())
    }

    pub(crate) fn direction_to_map(&self, direction: Point) -> Point {
        let turned = |_| Pose::new(Point::default(), self.angle()).apply(direction);
        self.scale.map_or(direction, turned)
    }

    /// A local angle from -π to π, as one in the same range in the map.
    pub(crate) fn heading_to_map(&self, angle: f64) -> f64 {
        let turned = angle + self.angle();
        if turned.abs() <= PI { turned } else { (turned + PI).rem_euclid(TAU) - PI }
    }

    pub(crate) fn pieces_to_map(&self, pieces: &[taut::Piece]) -> Vec<Piece> {
        let convert = |piece: &taut::Piece| Piece {
            start: self.to_map(piece.start()),
            end: self.to_map(piece.end()),
            length: piece.length() * self.unit(),
            arc: match piece {
                taut::Piece::Line { .. } => None,
                taut::Piece::Arc(arc) => Some(Arc {
                    center: self.to_map(arc.center()),
                    radius: arc.radius() * self.unit(),
                    start_angle: self.heading_to_map(arc.start_angle()),
                    sweep: arc.sweep(),
                }),
            },
        };
        pieces.iter().map(convert).collect()
    }

    /// The cell that a point names, in a grid of `size` columns and rows.
    pub(crate) fn cell(&self, size: [usize; 2], point: Point) -> Result<Cell> {
        for part in [point.x, point.y] {
            ensure_range(part.is_finite(), "a coordinate", part, "finite")?;
        }
        let (Point { x, y }, [width, height]) = (self.to_local(point), size.map(|n| n as f64));
        if !((0.0..width).contains(&x) && (0.0..height).contains(&y)) {
            let corners = [[0.0, 0.0], [width, height]];
            let corners = self.scale.map(|scale| corners.map(|corner| scale.to_map(corner)));
            return Err(Error::OutsideGrid { point, size, corners });
        }
        let cell = Cell::new(x as i32, y as i32);
        if self.scale.is_none() && self.point_of(cell) != point {
            return Err(Error::NotACell(point));
        }
        Ok(cell)
    }

    /// The cells that some points name. An error calls each point `noun`.
    pub(crate) fn cells(
        &self,
        size: [usize; 2],
        points: &[Point],
        noun: &'static str,
    ) -> Result<Vec<Cell>> {
        let cell = |(index, &point)| {
            self.cell(size, point).map_err(|cause| Error::InList {
                noun,
                index,
                cause: cause.into(),
            })
        };
        points.iter().enumerate().map(cell).collect()
    }
}
