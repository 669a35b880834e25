//! Routes and distances to many points.

use taut::{Matrix, Point};

use crate::error::Result;
use crate::index::IndexKind;
use crate::map::grid_size;
use crate::route::Route;
use crate::router::{Engine, Router};

/// A route, or the reason why there is none.
type Outcome = Result<Route, taut::Error>;

impl Router<'_> {
    /// The shortest route to each of many goals, from one search. Each goal has its own outcome.
    ///
    /// `stop` is asked often, and cancels the call by returning true.
    pub fn routes(
        &self,
        from: impl Into<Point>,
        goals: &[Point],
        stop: impl FnMut() -> bool,
    ) -> Result<Vec<Outcome>> {
        self.travel.refuse_path_options("a search for a path to each goal")?;
        let (from, frame) = (from.into(), self.frame());
        Ok(match self.engine()? {
            Engine::AnyAngle(world, radius) => {
                let (from, goals) = (self.end(from)?, self.ends(goals, "goal")?);
                let paths = match self.index() {
                    Some(IndexKind::AnyAngle(index)) => index.paths(from, goals),
                    _ => world.paths_until(from, goals, radius, stop),
                };
                paths?.into_iter().map(|path| Ok(Route::from_path(path?, frame.clone()))).collect()
            }
            Engine::Steps(grid, agent) => {
                let (from, goals) =
                    (self.cell(from)?, frame.cells(grid_size(grid), goals, "goal")?);
                let paths = match self.index() {
                    Some(IndexKind::Steps(index)) => index.paths(from, goals),
                    _ => grid.paths_until(from, goals, agent, stop),
                };
                paths?.into_iter().map(|path| Ok(Route::from_steps(path?, frame.clone()))).collect()
            }
        })
    }

    /// The distance between every two of some points.
    pub fn matrix(&self, points: &[Point]) -> Result<Distances> {
        self.matrix_between(points, points, || false)
    }

    /// The distance from each of some starts to each of some goals. `stop` is asked before each
    /// row, from any thread, and cancels the call by returning true.
    pub fn matrix_between(
        &self,
        starts: &[Point],
        goals: &[Point],
        stop: impl Fn() -> bool + Sync,
    ) -> Result<Distances> {
        self.travel.refuse_path_options("a matrix")?;
        let frame = self.frame();
        let matrix = match self.engine()? {
            Engine::AnyAngle(world, radius) => {
                let (starts, goals) = (self.ends(starts, "start")?, self.ends(goals, "goal")?);
                match self.index() {
                    Some(IndexKind::AnyAngle(index)) => index.matrix_between(starts, goals, stop),
                    _ => world.matrix_between(starts, goals, radius, stop),
                }
            }
            Engine::Steps(grid, agent) => {
                let starts = frame.cells(grid_size(grid), starts, "start")?;
                let goals = frame.cells(grid_size(grid), goals, "goal")?;
                match self.index() {
                    Some(IndexKind::Steps(index)) => index.matrix_between(starts, goals, stop),
                    _ => grid.matrix_between(starts, goals, agent, stop),
                }
            }
        };
        Ok(Distances { matrix: matrix?, unit: frame.unit() })
    }
}

/// The distance from each of some starts to each of some goals, in a map's units.
#[derive(Clone, Debug, PartialEq)]
pub struct Distances {
    matrix: Matrix,
    unit: f64,
}

impl Distances {
    /// The distance from a start to a goal, by their indices, or the reason why there is no path.
    pub fn distance(&self, from: usize, to: usize) -> Result<f64, taut::Error> {
        Ok(self.matrix.distance(from, to)? * self.unit)
    }

    /// Every distance, row after row, with infinity where there is no path.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = f64> {
        self.matrix.as_slice().iter().map(|distance| distance * self.unit)
    }
}
