//! Asks a world or a grid in the same way, in the map's own units.

use std::ops::ControlFlow;

use taut::grid::{self, Agent, Cell, Grid, Moves};
use taut::{Matrix, Point, Preparation, PreparedGrid, PreparedWorld, Query, World};

use crate::error::{Result, fail};
use crate::map::Content;
use crate::route::{Route, Way};
use crate::{Map, Scale, Travel};

/// Finds routes on a map for one way of travelling. Threads can share it.
///
/// ```
/// use taut_formats::{Loader, Travel};
///
/// let map = Loader::new().read("hall.txt", b".#.\n...")?;
/// let route = map.router(Travel::new())?.find([0.0, 0.0], [2.0, 0.0])?;
/// assert_eq!(route.length(), 4.0);
/// # Ok::<(), taut_formats::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Router<'a> {
    engine: Engine<'a>,
    scale: Option<Scale>,
    /// In the units of the world or the grid.
    radius: f64,
    nearest: bool,
}

#[derive(Clone, Debug)]
enum Engine<'a> {
    Free(&'a World),
    Steps(&'a Grid, Agent),
    PreparedFree(PreparedWorld),
    PreparedSteps(PreparedGrid),
}

impl Map {
    /// A router. Fails if the options do not suit the map.
    ///
    /// It costs nothing to make, except that the first for any-angle paths traces a grid's outlines.
    pub fn router(&self, travel: Travel) -> Result<Router<'_>> {
        let Travel { radius, moves, any_angle, size, nearest } = travel;
        if !(0.0..=taut::MAX_COORDINATE).contains(&radius) {
            fail!("the radius is {radius}, but it must be from 0 to {:e}", taut::MAX_COORDINATE);
        }
        let is_stepping = self.grid().is_some() && !any_angle && radius == 0.0;
        if size == Some(0) {
            fail!("--size must be at least 1");
        }
        if !is_stepping && size.is_some_and(|size| size > 1) {
            fail!("--size is for steps on a grid; give an agent that moves freely a --radius");
        }
        let engine = match (&self.content, moves) {
            (Content::World(_), Some(moves)) => {
                fail!("--moves {moves} needs a grid, and this map has polygons")
            }
            (Content::World(world), None) => Engine::Free(world),
            (Content::Grid(grid, _), _) if is_stepping => Engine::Steps(
                grid,
                Agent::new(moves.unwrap_or(Moves::Eight)).size(size.unwrap_or(1)),
            ),
            (Content::Grid(grid, _), _) if grid.has_costs() => {
                fail!(
                    "--moves any and --radius cannot be used with terrain costs; leave out --costs"
                )
            }
            (Content::Grid(grid, _), _) => Engine::Free(grid.any_angle()?),
        };
        let scale = self.scale();
        Ok(Router { engine, scale, radius: radius / unit(scale), nearest })
    }
}

/// The length in the map of 1 in its world or grid.
pub(crate) fn unit(scale: Option<Scale>) -> f64 {
    scale.map_or(1.0, |scale| scale.cell_size())
}

impl Router<'_> {
    /// Prepares the map for this way of travelling, which makes many queries much faster.
    pub fn prepare(self) -> Result<Self> {
        self.prepare_with(None, |_| ControlFlow::Continue(()))
    }

    /// Prepares the map within a [memory limit](Preparation::memory_limit) in bytes, or the default
    /// one. `report` gets the fraction that is done, and can cancel.
    pub fn prepare_with(
        self,
        memory_limit: Option<usize>,
        report: impl FnMut(f64) -> ControlFlow<()>,
    ) -> Result<Self> {
        let limit = memory_limit.into_iter();
        let engine = match self.engine {
            Engine::Free(world) => {
                let work = limit.fold(world.preparation(self.radius)?, Preparation::memory_limit);
                Engine::PreparedFree(work.finish_with(report)?)
            }
            Engine::Steps(grid, agent) => {
                let work = limit.fold(grid.preparation(agent)?, Preparation::memory_limit);
                Engine::PreparedSteps(work.finish_with(report)?)
            }
            prepared => prepared,
        };
        Ok(Self { engine, ..self })
    }

    /// The shortest route. If there is none, the error has a [`status`](crate::Error::status).
    pub fn find(&self, from: impl Into<Point>, to: impl Into<Point>) -> Result<Route> {
        self.find_any(from, &[to.into()])
    }

    /// The route to whichever goal has the shortest, from one search.
    pub fn find_any(&self, from: impl Into<Point>, goals: &[Point]) -> Result<Route> {
        let from = from.into();
        let way = match &self.engine {
            Engine::Free(world) => Way::Free(world.find(self.query(from, goals))?),
            Engine::Steps(grid, agent) => {
                Way::Steps(grid.find(self.grid_query(grid, from, goals)?.agent(*agent))?)
            }
            Engine::PreparedFree(map) => Way::Free(map.find(self.query(from, goals))?),
            Engine::PreparedSteps(map) => {
                Way::Steps(map.find(self.grid_query(map.grid(), from, goals)?.agent(map.agent()))?)
            }
        };
        Ok(Route { way, scale: self.scale, polyline: None })
    }

    /// The distance between every two of some points. [`Travel::nearest`] does not apply.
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
        let matrix = match &self.engine {
            Engine::Free(world) => {
                world.matrix_between(self.points(starts), self.points(goals), self.radius, stop)
            }
            Engine::Steps(grid, agent) => grid.matrix_between(
                self.cells(grid, starts)?,
                self.cells(grid, goals)?,
                *agent,
                stop,
            ),
            Engine::PreparedFree(map) => {
                map.matrix_between(self.points(starts), self.points(goals), stop)
            }
            Engine::PreparedSteps(map) => {
                let grid = map.grid();
                map.matrix_between(self.cells(grid, starts)?, self.cells(grid, goals)?, stop)
            }
        };
        Ok(Distances { matrix: matrix?, unit: unit(self.scale) })
    }

    /// Fails if a point is bad input as an end, such as a cell outside the grid. It may be blocked.
    pub fn check(&self, point: impl Into<Point>) -> Result<()> {
        let point = point.into();
        match &self.engine {
            Engine::Steps(grid, _) => self.cell(grid, point).map(drop),
            Engine::PreparedSteps(map) => self.cell(map.grid(), point).map(drop),
            _ if [point.x, point.y].iter().all(|part| part.abs() <= taut::MAX_COORDINATE) => Ok(()),
            _ => fail!("{point} is not within ±{:e}", taut::MAX_COORDINATE),
        }
    }

    fn query(&self, from: Point, goals: &[Point]) -> Query {
        let query = match goals {
            [to] => Query::new(self.point(from), self.point(*to)),
            _ => Query::to_any(self.point(from), self.points(goals)),
        };
        query.radius(self.radius).nearest(self.nearest)
    }

    fn grid_query(&self, grid: &Grid, from: Point, goals: &[Point]) -> Result<grid::Query> {
        let from = self.cell(grid, from)?;
        let query = match goals {
            [to] => grid::Query::new(from, self.cell(grid, *to)?),
            _ => grid::Query::to_any(from, self.cells(grid, goals)?),
        };
        Ok(query.nearest(self.nearest))
    }

    fn points(&self, points: &[Point]) -> impl Iterator<Item = Point> {
        points.iter().map(|point| self.point(*point))
    }

    fn point(&self, point: Point) -> Point {
        self.scale.map_or(point, |scale| scale.to_grid(point))
    }

    fn cell(&self, grid: &Grid, point: Point) -> Result<Cell> {
        let Point { x, y } = self.point(point);
        let (width, height) = (grid.width() as f64, grid.height() as f64);
        if !((0.0..width).contains(&x) && (0.0..height).contains(&y)) {
            let Some(scale) = self.scale else {
                fail!(
                    "the cell {point} is outside the grid of {width} × {height}, which starts at (0, 0)"
                );
            };
            let [first, last] = [[0.0, 0.0], [width, height]].map(|corner| scale.to_map(corner));
            fail!(
                "{point} is outside the map, from ({:.3}, {:.3}) to ({:.3}, {:.3})",
                first.x,
                first.y,
                last.x,
                last.y
            );
        }
        let cell = Cell::new(x as i32, y as i32);
        if self.scale.is_none() && (f64::from(cell.x) != x || f64::from(cell.y) != y) {
            fail!("{point} is not a cell; give whole numbers, or use --moves any");
        }
        Ok(cell)
    }

    fn cells(&self, grid: &Grid, points: &[Point]) -> Result<Vec<Cell>> {
        points.iter().map(|point| self.cell(grid, *point)).collect()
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
}
