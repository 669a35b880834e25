//! Times a file of queries on one thread, under each of three kinds of use.

use std::hint::black_box;
use std::time::{Duration, Instant};

use anyhow::{Result, bail};
use taut::grid::{Cell, Grid};
use taut::{Obstacle, ObstacleId, Point, Pose, Shape, World};
use taut_formats::{Map, QueryRow, Route, Travel};

use crate::answers::{Outcome, Routers, settle, travel_of};

/// What happens to the map between queries. It all counts towards their time.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Workload {
    /// The map is built once
    Static,
    /// The map is built again from plain lists before each query
    Rebuild,
    /// A square of 1% of the map's width moves to the middle of the previous path
    Move,
}

/// The time and outcome of each query.
#[derive(Debug, Default)]
pub struct Timings {
    /// In the order of the rows.
    pub times: Vec<Duration>,
    /// In the order of the rows.
    pub outcomes: Vec<Outcome>,
}

impl Timings {
    /// The mean time in microseconds.
    pub fn mean_micros(&self) -> f64 {
        self.times.iter().sum::<Duration>().as_secs_f64() * 1e6 / self.times.len() as f64
    }

    /// The time in microseconds within which 99 in 100 queries end.
    pub fn p99_micros(&self) -> f64 {
        let mut times = self.times.clone();
        times.sort_unstable();
        times[..(times.len() * 99).div_ceil(100)]
            .last()
            .map_or(0.0, |time| time.as_secs_f64() * 1e6)
    }

    /// Times `find` on each row. The first also pays for what was done since `start`.
    pub fn of(
        rows: &[QueryRow],
        mut start: Instant,
        mut find: impl FnMut(&QueryRow) -> Result<Result<Route, &'static str>>,
    ) -> Result<Self> {
        let mut timings = Self::default();
        for row in rows {
            timings.outcomes.push(black_box(find(row)?).map(|route| route.length()));
            let now = Instant::now();
            timings.times.push(now - std::mem::replace(&mut start, now));
        }
        Ok(timings)
    }
}

impl Workload {
    /// Asks each row once, on a copy of the map that is built within the timing.
    pub fn run(self, map: &Map, travel: Travel, rows: &[QueryRow]) -> Result<Timings> {
        Routers::new(map, travel, rows)?;
        let find = |map: &Map, row: &QueryRow| {
            settle(map.router(travel_of(row, travel))?.find(row.from, row.to))
        };
        let plain = Plain::of(map)?;
        let start = Instant::now();
        match self {
            Self::Rebuild => Timings::of(rows, start, |row| find(&plain.build(map)?, row)),
            Self::Static => {
                let map = plain.build(map)?;
                Timings::of(rows, start, |row| find(&map, row))
            }
            Self::Move => {
                let mut map = plain.build(map)?;
                let mut square = Square::add_to(&mut map)?;
                Timings::of(rows, start, |row| {
                    square.move_on(&mut map)?;
                    let found = find(&map, row)?;
                    square.target = found.as_ref().map_or(square.target, middle);
                    Ok(found)
                })
            }
        }
    }
}

/// A map's content with no index.
enum Plain {
    Shapes { obstacles: Vec<Obstacle>, boundary: Vec<Obstacle> },
    Blocked([usize; 2], Vec<bool>),
    Costs([usize; 2], Vec<f64>),
}

impl Plain {
    fn of(map: &Map) -> Result<Self> {
        let Some(grid) = map.grid() else {
            let worlds = || map.world().into_iter();
            let obstacles = worlds().flat_map(|world| world.ids().map(|id| world.placed(id)));
            let boundary = worlds().flat_map(World::boundary).cloned().collect();
            return Ok(Self::Shapes { obstacles: obstacles.collect::<Result<_, _>>()?, boundary });
        };
        let size = [grid.width(), grid.height()];
        let cells = (0..size[0] * size[1]).map(|at| (at % size[0], at / size[0]));
        let cost =
            |cell| grid.cost(cell).ok().filter(|_| grid.is_free(cell)).unwrap_or(f64::INFINITY);
        Ok(match grid.has_costs() {
            true => Self::Costs(size, cells.map(cost).collect()),
            false => Self::Blocked(size, cells.map(|cell| !grid.is_free(cell)).collect()),
        })
    }

    fn build(&self, like: &Map) -> Result<Map> {
        let grid = match self {
            Self::Shapes { obstacles, boundary } => {
                let anew = |shapes: &[Obstacle]| {
                    shapes.iter().map(from_vertices).collect::<Result<Vec<_>>>()
                };
                let mut world = World::new();
                world.set_boundary(anew(boundary)?)?;
                world.insert_all(anew(obstacles)?);
                return Ok(world.into());
            }
            Self::Blocked([width, height], blocked) => {
                Grid::from_blocked(*width, *height, blocked)?
            }
            Self::Costs([width, height], costs) => Grid::from_costs(*width, *height, costs)?,
        };
        Ok(match like.scale() {
            Some(scale) => Map::scaled(grid, scale),
            None => grid.into(),
        })
    }
}

/// A copy that owes nothing to the original but its vertex lists.
fn from_vertices(obstacle: &Obstacle) -> Result<Obstacle> {
    Ok(match obstacle.shape() {
        Shape::Polygon(rings) => Obstacle::from_rings(rings)?,
        Shape::Wall(points) => Obstacle::wall(points)?,
        Shape::Circle { center, radius } => Obstacle::circle(center, radius)?,
        _ => bail!("this kind of obstacle cannot be rebuilt"),
    })
}

/// The extra obstacle of [`Workload::Move`].
struct Square {
    /// Where it goes next, in the coordinates of the world or the grid.
    target: Point,
    id: Option<ObstacleId>,
    /// The cells that are blocked by it alone.
    covered: Vec<Cell>,
}

impl Square {
    fn add_to(map: &mut Map) -> Result<Self> {
        // Until there is a path, it waits off the map.
        let off_grid = -(taut::grid::MAX_SIDE as f64);
        let (mut target, mut id) = (Point::new(off_grid, off_grid), None);
        if let Some(world) = map.world_mut() {
            let Some(bounds) = world.bounds() else {
                bail!("an empty map has no width to size a square by")
            };
            let half = bounds.width() / 200.0;
            id = Some(world.insert(Obstacle::rectangle([-half, -half], [half, half])?));
            target = bounds.grown(2.0 * half).min;
        }
        Ok(Self { target, id, covered: Vec::new() })
    }

    fn move_on(&mut self, map: &mut Map) -> Result<()> {
        if let (Some(world), Some(id)) = (map.world_mut(), self.id) {
            world.set_pose(id, Pose::new(self.target, 0.0))?;
        }
        if let Some(grid) = map.grid_mut() {
            self.covered.drain(..).try_for_each(|cell| grid.set_blocked(cell, false))?;
            let side = (grid.width() as f64 / 100.0).round().max(1.0) as i32;
            let [x, y] = [self.target.x, self.target.y].map(|middle| middle as i32 - side / 2);
            let cells = (0..side * side).map(|at| Cell::new(x + at % side, y + at / side));
            self.covered.extend(cells.filter(|cell| grid.is_free(cell)));
            self.covered.iter().try_for_each(|cell| grid.set_blocked(cell, true))?;
        }
        Ok(())
    }
}

fn middle(route: &Route) -> Point {
    let on_path = route.path().map(|path| path.point_at(path.length() / 2.0));
    let on_steps = || route.steps().and_then(|walk| walk.cells().nth(walk.cells().count() / 2));
    on_path.or_else(|| on_steps().map(Cell::center)).unwrap_or_default()
}
