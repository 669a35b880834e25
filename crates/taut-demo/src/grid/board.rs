//! A grid with its ends, and the ways to fill one.

use taut::grid::{Cell, Grid};
use taut::{Bounds, Point};
use taut_map::{Map, Scale, Travel};
use taut_scenes::Cells;

use crate::canvas::Ends;

/// All that undo brings back.
#[derive(Clone)]
pub struct Board {
    pub map: Map,
    /// The centres of two cells, in grid coordinates.
    pub ends: Ends,
    /// Where the cells are shown, if they are shown as hexagons.
    pub hexagons: Option<Scale>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Filling {
    Clear,
    Random,
    Maze,
}

pub const DEFAULT_COLUMNS: usize = 45;

impl Board {
    pub fn generated(filling: Filling, columns: usize, seed: u64) -> Self {
        // A maze needs odd sides to have a wall all round.
        let (width, height) = (columns | 1, (columns * 2 / 3) | 1);
        let (start, goal) = match filling {
            Filling::Maze => ([1, 1], [width - 2, height - 2]),
            _ => ([width / 10, height / 2], [width - 1 - width / 10, height / 2]),
        };
        let Cells { blocked, .. } = match filling {
            Filling::Clear => taut_scenes::random_walls(width, height, 0.0, seed),
            Filling::Random => taut_scenes::random_walls(width, height, 0.27, seed),
            Filling::Maze => taut_scenes::maze(width, height, seed),
        };
        let is_by =
            |[x, y]: [usize; 2], end: [usize; 2]| x.abs_diff(end[0]).max(y.abs_diff(end[1])) <= 1;
        let is_kept_free =
            |cell| filling == Filling::Random && (is_by(cell, start) || is_by(cell, goal));
        let grid =
            Grid::from_fn(width, height, |x, y| blocked[y * width + x] && !is_kept_free([x, y]));
        let center = |[x, y]: [usize; 2]| Point::new(x as f64 + 0.5, y as f64 + 0.5);
        let grid = grid.expect("the slider keeps the size in range");
        Self { map: grid.into(), ends: Ends::new(center(start), center(goal)), hexagons: None }
    }

    /// A trap that a search runs into, and some walls to find a way round.
    pub fn showcase() -> Self {
        let mut board = Self::generated(Filling::Clear, DEFAULT_COLUMNS, 0);
        #[rustfmt::skip]
        let walls = [
            [[10, 8], [17, 8]], [[17, 8], [17, 21]], [[10, 21], [17, 21]],
            [[24, 0], [24, 11]], [[24, 17], [24, 26]], [[30, 10], [32, 19]], [[33, 19], [38, 19]],
            [[36, 4], [39, 6]], [[5, 25], [7, 27]], [[31, 25], [40, 25]],
        ];
        for [corner, opposite] in walls {
            board
                .grid_mut()
                .set_rect_blocked(corner, opposite, true)
                .expect("the walls are inside");
        }
        board
    }

    /// `map` must hold a grid.
    pub fn opened(map: Map) -> Self {
        let hexagons = map.frame().hexagons(None);
        let mut board = Self { map, ends: Ends::new([0.5; 2], [0.5; 2]), hexagons };
        let (grid, router) = (board.grid(), board.map.router(Travel::new()));
        let place = |end| board.map.frame().point_of(Cell::containing(end));
        let ends = Ends::far_apart(
            board.area(),
            |point| grid.is_free(Cell::containing(point)),
            |ends| {
                router.as_ref().is_ok_and(|it| it.find(place(ends.start), place(ends.goal)).is_ok())
            },
        );
        board.ends = ends.map(|end| board.nearest_cell(end).center());
        board
    }

    pub fn grid(&self) -> &Grid {
        self.map.grid().expect("a board holds a grid")
    }

    pub fn grid_mut(&mut self) -> &mut Grid {
        self.map.grid_mut().expect("a board holds a grid")
    }

    /// In grid coordinates.
    pub fn area(&self) -> Bounds {
        let max = Point::new(self.grid().width() as f64, self.grid().height() as f64);
        Bounds { min: Point::default(), max }
    }

    pub fn nearest_cell(&self, point: Point) -> Cell {
        let max = self.area().max;
        Cell::containing(Point::new(
            point.x.clamp(0.0, max.x - 1.0),
            point.y.clamp(0.0, max.y - 1.0),
        ))
    }

    /// The side of a cell in the map's units.
    pub fn unit(&self) -> f64 {
        self.map.frame().unit()
    }

    /// Among hexagons, this and `to_grid` give the centre of the point's cell.
    pub fn to_map(&self, point: Point) -> Point {
        match self.hexagons {
            Some(scale) => scale.center(Cell::containing(point)),
            None => self.map.frame().to_map(point),
        }
    }

    pub fn to_grid(&self, point: Point) -> Point {
        match self.hexagons {
            Some(scale) => scale.cell_at(point).center(),
            None => self.map.frame().to_local(point),
        }
    }

    /// The outline of the columns and rows from one cell to another, in the map's units.
    pub fn outline(&self, [first, last]: [Cell; 2]) -> Vec<Point> {
        self.hexagons.or(self.map.scale()).unwrap_or_default().outline(first, last)
    }

    /// The part of the grid that an area of the map covers, in grid coordinates.
    pub fn part_in(&self, area: Bounds) -> Bounds {
        let (around, max) =
            (Bounds::around(corners(area).map(|p| self.to_grid(p))), self.area().max);
        let around = around.map(|area| area.grown(if self.hexagons.is_some() { 1.5 } else { 0.0 }));
        let clamp = |point: Point| Point::new(point.x.clamp(0.0, max.x), point.y.clamp(0.0, max.y));
        around
            .map_or(self.area(), |around| Bounds { min: clamp(around.min), max: clamp(around.max) })
    }
}

/// The cells that an area in grid coordinates reaches into.
pub fn cells_in(Bounds { min, max }: Bounds) -> impl Iterator<Item = Cell> {
    let span = |low: f64, high: f64| low as i32..high.ceil() as i32;
    span(min.y, max.y).flat_map(move |y| span(min.x, max.x).map(move |x| Cell::new(x, y)))
}

pub fn corners(Bounds { min, max }: Bounds) -> [Point; 4] {
    [min, Point::new(max.x, min.y), max, Point::new(min.x, max.y)]
}
