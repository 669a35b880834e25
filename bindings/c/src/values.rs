//! The plain structs.

use taut::grid::Cell;
use taut::{ObstacleId, Point};
use taut_map::{Obstruction, Piece, Trip};

use crate::status::{Failure, taut_status};

/// Names an obstacle of a world, and of its clones. It is never 0, and a double holds it.
pub type taut_id = u64;

/// A point of the plane.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct taut_point {
    pub x: f64,
    pub y: f64,
}

/// A grid's cell by column and row. It spans (x, y) to (x + 1, y + 1).
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct taut_cell {
    pub x: i32,
    pub y: i32,
}

/// A straight line or an arc. The members after `is_arc` are 0 for a line.
#[repr(C)]
#[derive(Default)]
pub struct taut_piece {
    pub start: taut_point,
    pub end: taut_point,
    pub length: f64,
    pub is_arc: bool,
    pub center: taut_point,
    pub radius: f64,
    pub start_angle: f64,
    /// The angle that the arc turns through, with its sign.
    pub sweep: f64,
}

/// The first thing that stops an agent.
#[repr(C)]
#[derive(Default)]
pub struct taut_obstruction {
    /// Whether anything does. If not, the rest is 0.
    pub found: bool,
    /// The obstacle, or 0 for the boundary.
    pub obstacle: taut_id,
    /// How far the agent gets.
    pub distance: f64,
    /// Where its centre stops.
    pub position: taut_point,
    /// Where it touches the obstacle.
    pub point: taut_point,
    /// The unit direction out of the obstacle.
    pub normal: taut_point,
}

/// Where a path starts or ends. Its type tells a call for any angle from one for steps.
pub(crate) trait Place: Copy + From<Point> + Into<Point> {
    const IS_CELL: bool;
}

impl Place for taut_point {
    const IS_CELL: bool = false;
}

impl Place for taut_cell {
    const IS_CELL: bool = true;
}

/// A grid without a scale has its columns and rows for coordinates.
impl From<taut_cell> for Point {
    fn from(cell: taut_cell) -> Self {
        Self::new(cell.x.into(), cell.y.into())
    }
}

impl From<Point> for taut_cell {
    fn from(Point { x, y }: Point) -> Self {
        Self { x: x as i32, y: y as i32 }
    }
}

impl From<taut_point> for Point {
    fn from(point: taut_point) -> Self {
        Self::new(point.x, point.y)
    }
}

impl From<Point> for taut_point {
    fn from(Point { x, y }: Point) -> Self {
        Self { x, y }
    }
}

impl From<taut_cell> for Cell {
    fn from(cell: taut_cell) -> Self {
        Self::new(cell.x, cell.y)
    }
}

impl From<Cell> for taut_cell {
    fn from(Cell { x, y }: Cell) -> Self {
        Self { x, y }
    }
}

impl From<Piece> for taut_piece {
    fn from(piece: Piece) -> Self {
        let arc = piece.arc.unwrap_or_default();
        Self {
            start: piece.start.into(),
            end: piece.end.into(),
            length: piece.length,
            is_arc: piece.arc.is_some(),
            center: arc.center.into(),
            radius: arc.radius,
            start_angle: arc.start_angle,
            sweep: arc.sweep,
        }
    }
}

impl From<Option<Obstruction>> for taut_obstruction {
    fn from(hit: Option<Obstruction>) -> Self {
        hit.map_or_else(Self::default, |hit| Self {
            found: true,
            obstacle: hit.obstacle.map_or(0, ObstacleId::to_bits),
            distance: hit.distance,
            position: hit.position.into(),
            point: hit.point.into(),
            normal: hit.normal.into(),
        })
    }
}

/// The figures of the path between a pair of a matrix.
#[repr(C)]
pub struct taut_trip {
    /// TAUT_OK, or why there is no path. The length and the cost are then infinite.
    pub status: taut_status,
    /// The distance walked.
    pub length: f64,
    /// The length, weighted by terrain costs.
    pub cost: f64,
    /// How far the option `nearest` moved that end.
    pub start_move: f64,
    pub goal_move: f64,
}

impl taut_trip {
    pub(crate) fn of(outcome: Result<Trip, taut::Error>) -> Self {
        let Trip { start_move, goal_move, .. } = outcome.clone().unwrap_or_default();
        let (status, length, cost) = match outcome {
            Ok(trip) => (taut_status::TAUT_OK, trip.length, trip.cost),
            Err(error) => (Failure::from(error).0, f64::INFINITY, f64::INFINITY),
        };
        Self { status, length, cost, start_move, goal_move }
    }
}
