use taut::Point;
use taut::grid::{self, Cell};

use crate::error::{Error, Result};
use crate::frame::Frame;
use crate::map::grid_size;
use crate::route::Route;
use crate::router::{Engine, Router};

/// The distance and the way from anywhere to one goal, as the map was when the field was made.
#[derive(Clone, Debug)]
pub struct Field {
    kind: Kind,
    frame: Frame,
}

#[derive(Clone, Debug)]
enum Kind {
    AnyAngle(Box<taut::Field>),
    /// With the grid's columns and rows.
    Steps(Box<grid::Field>, [usize; 2]),
}

impl Router<'_> {
    /// Searches once from a goal, after which any point can ask for its way there.
    ///
    /// For steps, [`Travel::max_length`](crate::Travel::max_length) keeps the field to the cells
    /// within that budget. `stop` is asked often, and cancels the call by returning true.
    pub fn field(&self, goal: impl Into<Point>, stop: impl FnMut() -> bool) -> Result<Field> {
        self.travel.max_length(f64::INFINITY).refuse_path_options("a field")?;
        let (goal, frame) = (goal.into(), self.frame());
        let kind = match self.engine()? {
            Engine::AnyAngle(..) if self.travel.max_length.is_some() => {
                let query = "a field that is not for steps on a grid";
                return Err(Error::Unsupported { option: "max_length", query });
            }
            Engine::AnyAngle(world, radius) => {
                Kind::AnyAngle(world.field_until(self.end(goal)?, radius, stop)?.into())
            }
            Engine::Steps(grid, agent) => {
                let budget = self.travel.limit(frame.unit());
                let field = grid.field_until(self.cell(goal)?, budget, agent, stop)?;
                Kind::Steps(field.into(), grid_size(grid))
            }
        };
        Ok(Field { kind, frame: frame.clone() })
    }
}

impl Field {
    /// Where every route leads.
    pub fn goal(&self) -> Point {
        match &self.kind {
            Kind::AnyAngle(field) => self.frame.to_map(field.goal()),
            Kind::Steps(field, _) => self.frame.point_of(field.goal()),
        }
    }

    /// The length of the shortest route from a point to the goal, or why there is none.
    pub fn distance(&self, from: impl Into<Point>) -> Result<f64> {
        let local = match &self.kind {
            Kind::AnyAngle(field) => field.distance(self.frame.locate(from.into())?),
            Kind::Steps(field, size) => field.distance(self.frame.cell(*size, from.into())?),
        };
        Ok(local? * self.frame.unit())
    }

    /// The point to head for next, which for steps is a neighbouring cell.
    pub fn next_waypoint(&self, from: impl Into<Point>) -> Result<Point> {
        let (from, frame) = (from.into(), &self.frame);
        Ok(match &self.kind {
            Kind::AnyAngle(field) => frame.to_map(field.next_waypoint(frame.locate(from)?)?),
            Kind::Steps(field, size) => frame.point_of(field.next_cell(frame.cell(*size, from)?)?),
        })
    }

    /// The shortest route from a point to the goal.
    pub fn route(&self, from: impl Into<Point>) -> Result<Route> {
        let (from, frame) = (from.into(), &self.frame);
        Ok(match &self.kind {
            Kind::AnyAngle(field) => {
                Route::from_path(field.path(frame.locate(from)?)?, frame.clone())
            }
            Kind::Steps(field, size) => {
                Route::from_steps(field.path(frame.cell(*size, from)?)?, frame.clone())
            }
        })
    }

    /// For steps, every cell that has a route and its distance, row after row.
    pub fn cells(&self) -> Option<impl Iterator<Item = (Cell, f64)>> {
        let Kind::Steps(field, _) = &self.kind else { return None };
        Some(field.cells().map(|(cell, distance)| (cell, distance * self.frame.unit())))
    }
}
