//! A grid with its ends, and the ways to fill one.

use taut::grid::{Cell, Grid, Moves};
use taut::{Bounds, Point};
use taut_map::{Map, Scale, Travel};
use taut_scenes::Cells;

use crate::agent::Options;
use crate::building::LinkView;
use crate::canvas::Ends;

const HAS_GRID: &str = "a board holds a grid on the floor that it shows";

/// All that undo brings back.
#[derive(Clone)]
pub struct Board {
    pub map: Map,
    /// The one that is shown and edited.
    pub floor: i32,
    pub options: Options,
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
        let ends = Ends::new(center(start), center(goal));
        Self::opened(grid.into(), Some(ends), None)
    }

    /// `map` must hold a grid. The ends are in its coordinates, and without any some are chosen.
    pub fn opened(map: Map, ends: Option<Ends>, options: Option<Options>) -> Self {
        let (floor, origin) = (map.floor_number(), Ends::new([0.5; 2], [0.5; 2]));
        let options = options.unwrap_or(Options::with_moves(Moves::Eight));
        let mut board = Self { map, floor, options, ends: origin, hexagons: None };
        board.update_layout();
        board.ends = match ends {
            Some(ends) => {
                ends.map_on_floors(|end, floor| board.on_floor(floor).cell_under(end).center())
            }
            None => board.far_apart(),
        };
        board.on_floor(board.ends.floors[0])
    }

    fn on_floor(&self, floor: i32) -> Self {
        Self { floor, ..self.clone() }
    }

    fn far_apart(&self) -> Ends {
        let (grid, router) = (self.grid(), self.map.router(Travel::new()));
        let place = |end| self.map.frame().point_of(Cell::containing(end));
        let ends = Ends::far_apart(
            self.area(),
            |point| grid.is_free(Cell::containing(point)),
            |ends| {
                router.as_ref().is_ok_and(|it| it.find(place(ends.start), place(ends.goal)).is_ok())
            },
        );
        ends.map(|end| self.nearest_cell(end).center()).on_floors([self.floor; 2])
    }

    /// Shows hexagons if the map or the moves have them.
    pub fn update_layout(&mut self) {
        if self.plane().frame().hexagons(None).is_some() {
            self.options.moves = self.options.moves.and(Some(Moves::Hex));
        }
        self.hexagons = self.plane().frame().hexagons(self.options.moves);
    }

    /// The floor that is shown.
    pub fn plane(&self) -> &Map {
        self.map.floor(self.floor).expect(HAS_GRID)
    }

    pub fn plane_mut(&mut self) -> &mut Map {
        self.map.floor_mut(self.floor).expect(HAS_GRID)
    }

    pub fn grid(&self) -> &Grid {
        self.plane().grid().expect(HAS_GRID)
    }

    /// The centre of a cell in the map's coordinates, however the cells are shown.
    pub fn place_of(&self, cell: Cell) -> Point {
        self.plane().scale().unwrap_or_default().center(cell)
    }

    /// The inverse of [`place_of`](Self::place_of).
    fn cell_under(&self, point: Point) -> Cell {
        self.nearest_cell(self.plane().scale().unwrap_or_default().cell_at(point).center())
    }

    /// The centres of the ends' cells, in the map's coordinates.
    pub fn centers_on_map(&self) -> Ends {
        self.ends.map_on_floors(|end, floor| {
            let scale = self.map.floor(floor).ok().and_then(Map::scale);
            scale.unwrap_or_default().center(Cell::containing(end))
        })
    }

    /// The ends for a query. Steps on a grid with no scale run between columns and rows.
    pub fn ends_on_map(&self) -> Ends {
        match (self.options.moves, self.map.scale()) {
            (Some(_), None) => self.ends.map(|end| Point::new(end.x.floor(), end.y.floor())),
            _ => self.centers_on_map(),
        }
    }

    pub fn has_end_in(&self, cell: Cell) -> bool {
        let mut ends = [self.ends.start, self.ends.goal].into_iter().zip(self.ends.floors);
        ends.any(|end| end == (cell.center(), self.floor))
    }

    pub fn links(&self) -> LinkView<'_, impl Fn(Point) -> Point> {
        let to_drawn = |end| match self.options.moves {
            Some(_) => self.to_map(self.cell_under(end).center()),
            None => end,
        };
        LinkView { map: &self.map, floor: self.floor, to_drawn }
    }

    /// What the view shows at first, in the map's units.
    pub fn home(&self) -> Bounds {
        self.plane().bounds().unwrap_or(self.area())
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
        self.plane().frame().unit()
    }

    /// Among hexagons, this and `to_grid` give the centre of the point's cell.
    pub fn to_map(&self, point: Point) -> Point {
        match self.hexagons {
            Some(scale) => scale.center(Cell::containing(point)),
            None => self.plane().frame().to_map(point),
        }
    }

    pub fn to_grid(&self, point: Point) -> Point {
        match self.hexagons {
            Some(scale) => scale.cell_at(point).center(),
            None => self.plane().frame().to_local(point),
        }
    }

    /// The outline of the columns and rows from one cell to another, in the map's units.
    pub fn outline(&self, [first, last]: [Cell; 2]) -> Vec<Point> {
        self.hexagons.or(self.plane().scale()).unwrap_or_default().outline(first, last)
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
