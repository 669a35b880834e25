//! Asks a world or a grid in the same way, in the map's own units.

use taut::grid::{self, Agent, Cell, Grid, Moves};
use taut::{Matrix, Point, Query, World};

use crate::error::{Result, fail};
use crate::map::Content;
use crate::route::{Route, Way};
use crate::{Map, Scale};

/// Who travels on a [`Map`], and how. The default is a point, or one cell with [`Moves::Eight`].
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[must_use]
pub struct Travel {
    radius: f64,
    moves: Option<Moves>,
    any_angle: bool,
    size: Option<usize>,
    nearest: bool,
}

impl Travel {
    /// The defaults.
    pub fn new() -> Self {
        Self::default()
    }

    /// The agent's radius in the map's units. On a grid, one above 0 implies any-angle paths.
    pub fn radius(self, radius: f64) -> Self {
        Self { radius, ..self }
    }

    /// The rule for steps on a grid.
    pub fn moves(self, moves: Moves) -> Self {
        Self { moves: Some(moves), ..self }
    }

    /// Crosses a grid in straight lines at any angle, between points of the plane.
    pub fn any_angle(self, any_angle: bool) -> Self {
        Self { any_angle, ..self }
    }

    /// Makes an agent that steps on a grid cover `size` × `size` cells.
    pub fn size(self, size: usize) -> Self {
        Self { size: Some(size), ..self }
    }

    /// Moves an end that is blocked or cut off to the nearest point that is not.
    pub fn nearest(self, nearest: bool) -> Self {
        Self { nearest, ..self }
    }
}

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
pub struct Router<'a> {
    engine: Engine<'a>,
    scale: Option<Scale>,
    /// In the units of the world or the grid.
    radius: f64,
    size: usize,
    nearest: bool,
}

enum Engine<'a> {
    Polygons(&'a World),
    AnyAngle(&'a Grid),
    Steps(&'a Grid, Agent),
}

impl Map {
    /// A router, which costs nothing to make. Fails if the options do not suit the map.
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
            (Content::World(world), None) => Engine::Polygons(world),
            (Content::Grid(grid, _), _) if is_stepping => Engine::Steps(
                grid,
                Agent::new(moves.unwrap_or(Moves::Eight)).size(size.unwrap_or(1)),
            ),
            (Content::Grid(grid, _), _) if grid.has_costs() => {
                fail!("any-angle paths and radii cannot be used with terrain costs")
            }
            (Content::Grid(grid, _), _) => Engine::AnyAngle(grid),
        };
        let scale = self.scale();
        Ok(Router { engine, scale, radius: radius / unit(scale), size: size.unwrap_or(1), nearest })
    }
}

/// The length in the map of 1 in its world or grid.
pub(crate) fn unit(scale: Option<Scale>) -> f64 {
    scale.map_or(1.0, |scale| scale.cell_size())
}

impl Router<'_> {
    /// The shortest route. If there is none, the error has a [`status`](crate::Error::status).
    pub fn find(&self, from: impl Into<Point>, to: impl Into<Point>) -> Result<Route> {
        let (from, to) = (from.into(), to.into());
        match self.engine {
            Engine::Steps(grid, agent) => self.step(
                grid,
                agent,
                grid::Query::new(self.cell(grid, from)?, self.cell(grid, to)?),
            ),
            _ => self.glide(Query::new(self.point(from), self.point(to))),
        }
    }

    /// The route to whichever goal has the shortest.
    pub fn find_any(&self, from: impl Into<Point>, goals: &[Point]) -> Result<Route> {
        let from = from.into();
        match (&self.engine, goals) {
            (_, [to]) => self.find(from, to),
            (&Engine::Steps(grid, agent), _) => self.step(
                grid,
                agent,
                grid::Query::to_any(self.cell(grid, from)?, self.cells(grid, goals)?),
            ),
            _ => {
                self.glide(Query::to_any(self.point(from), goals.iter().map(|to| self.point(*to))))
            }
        }
    }

    /// The distance between every two of some points.
    pub fn matrix(&self, points: &[Point]) -> Result<Distances> {
        let matrix = match self.engine {
            Engine::Polygons(_) | Engine::AnyAngle(_) => fail!("a matrix needs steps on a grid"),
            Engine::Steps(grid, agent) => grid.matrix(self.cells(grid, points)?, agent),
        };
        Ok(Distances { matrix: matrix?, unit: unit(self.scale) })
    }

    /// Fails if a point is bad input as an end, such as a cell outside the grid. It may be blocked.
    pub fn check(&self, point: impl Into<Point>) -> Result<()> {
        let point = point.into();
        match self.engine {
            Engine::Steps(grid, _) => self.cell(grid, point).map(drop),
            _ if [point.x, point.y].iter().all(|part| part.abs() <= taut::MAX_COORDINATE) => Ok(()),
            _ => fail!("{point} is not within ±{:e}", taut::MAX_COORDINATE),
        }
    }

    fn glide(&self, query: Query) -> Result<Route> {
        if self.nearest {
            fail!("--nearest needs steps on a grid");
        }
        let query = query.radius(self.radius);
        let path = match self.engine {
            Engine::Polygons(world) => world.find(query),
            Engine::AnyAngle(grid) | Engine::Steps(grid, _) => {
                crate::cells::traced(grid)?.find(query)
            }
        };
        Ok(Route { way: Way::Free(path?), scale: self.scale })
    }

    fn step(&self, grid: &Grid, agent: Agent, query: grid::Query) -> Result<Route> {
        let path = grid.find(query.agent(agent).nearest(self.nearest))?;
        Ok(Route { way: Way::Steps(path, self.size), scale: self.scale })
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

/// The distance between every two of some points, in a map's units.
#[derive(Clone, Debug, PartialEq)]
pub struct Distances {
    matrix: Matrix,
    unit: f64,
}

impl Distances {
    /// The distance between two points, by their indices, or the reason why there is no path.
    pub fn distance(&self, from: usize, to: usize) -> Result<f64, taut::Error> {
        Ok(self.matrix.distance(from, to)? * self.unit)
    }
}
