//! A query's ends in local coordinates, or as cells.

use taut::grid::{Cell, FARTHEST_END, Grid};
use taut::{Point, Position};

use super::{Engine, Router};
use crate::error::{Error, Result};
use crate::frame::each;
use crate::map::Map;
use crate::projection::EDGE_TOLERANCE;
use crate::units::Units;

/// In metres or feet. A map whose shapes are all this far from its CRS's origin has no ends there.
const FARTHEST_FROM_SHAPES: f64 = 1e4;

/// Where an end stands once it has moved, if it had to.
#[derive(Clone, Copy)]
pub(crate) struct Place {
    pub position: Position,
    /// How far it moved.
    pub distance: f64,
}

impl Map {
    /// A point in local coordinates. In a projected CRS, one that can only be in degrees is refused.
    pub(super) fn locate(&self, end: Position) -> Result<Position> {
        let (point, is_projected) = (end.point(), self.frame().units() == Units::Planar);
        if let Some(crs) = self.crs().filter(|_| is_projected)
            && let Some(world) = self.world()
            && point.x.abs() <= 180.0
            && point.y.abs() <= 90.0
            && point.x.fract() != 0.0
            && world.nearest_obstacle(point)?.is_some_and(|it| it.distance() > FARTHEST_FROM_SHAPES)
        {
            return Err(Error::LooksLikeDegrees(point, crs.clone()));
        }
        self.frame().locate_position(end)
    }

    /// An end of a line or a path in local coordinates, for an agent of a radius.
    pub(crate) fn local_end(&self, end: Position, radius: f64) -> Result<Position> {
        let local = self.locate(end)?;
        if self.frame().projection().is_none() || self.plane()?.is_free(local, radius)? {
            return Ok(local);
        }
        // A point on an edge in degrees may lie just behind the straight edge that stands for it.
        let free = self.plane()?.nearest_free(local.point(), radius)?;
        let free = free.filter(|free| free.distance(local.point()) <= 2.0 * EDGE_TOLERANCE);
        Ok(free.map_or(local, Position::from))
    }
}

impl Router<'_> {
    /// An end of a path of steps. One that may move may be off the grid.
    pub(crate) fn cell(&self, point: impl Into<Position>) -> Result<Cell> {
        let point = point.into().point();
        let is_near =
            |cell: &Cell| cell.x.unsigned_abs().max(cell.y.unsigned_abs()) <= FARTHEST_END;
        match self.map.cell_at(point) {
            Err(outside @ Error::OutsideGrid { .. }) if self.may_enter_from(point) => {
                Some(self.frame().any_cell(point)?).filter(is_near).ok_or(outside)
            }
            cell => cell,
        }
    }

    /// Whether an end that is off the grid may move onto it.
    fn may_enter_from(&self, point: Point) -> bool {
        let Some((snap, grid)) = self.travel.snap.zip(self.map.grid()) else {
            return self.travel.nearest;
        };
        let frame = self.frame();
        let edge = frame.point_of(clamped(frame.cell_under(point), grid));
        frame.distance(point, edge) <= snap + frame.unit()
    }

    pub(crate) fn cells(&self, points: &[Position], noun: &'static str) -> Result<Vec<Cell>> {
        each(points, noun, |point| self.cell(point))
    }

    /// Where an end stands for every other end that it is joined to. `None` if that depends on the
    /// other end.
    pub(crate) fn place(&self, point: Position) -> Result<Option<Place>> {
        self.check(point)?;
        let (stays, frame) = (Place { position: point, distance: 0.0 }, self.frame());
        if !self.travel.nearest {
            return Ok(Some(stays));
        }
        let moved =
            |to: Point| Place { position: to.into(), distance: frame.distance(point.point(), to) };
        Ok(match self.engine()? {
            Engine::AnyAngle(world, radius) => {
                let local = self.end(point)?;
                let place = world.sole_nearest_free(local, radius)?;
                place.map(
                    |place| if place == local.point() { stays } else { moved(frame.to_map(place)) },
                )
            }
            Engine::Steps(grid, agent) => {
                let cell = self.cell(point)?;
                let place = grid.sole_nearest_free(cell, agent);
                place.map(|place| if place == cell { stays } else { moved(frame.point_of(place)) })
            }
        })
    }

    /// An end of a path of lines and arcs, in local coordinates.
    pub(crate) fn end(&self, point: Position) -> Result<Position> {
        self.map.local_end(point, self.travel.radius)
    }

    pub(crate) fn ends(&self, points: &[Position], noun: &'static str) -> Result<Vec<Position>> {
        each(points, noun, |point| self.end(point))
    }
}

/// The cell of a grid that is closest to a cell on it or off it.
pub(crate) fn clamped(cell: Cell, grid: &Grid) -> Cell {
    let within = |at: i32, count: usize| at.min(count as i32 - 1).max(0);
    Cell::new(within(cell.x, grid.width()), within(cell.y, grid.height()))
}
