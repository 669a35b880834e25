//! Where each orientation of map puts its cells and its objects, in the pixels of the screen.

use taut::grid::Cell;
use taut::{Point, Pose};
use taut_map::{Hexagons, Scale};

use super::element::Element;
use crate::error::{Result, fail, quoted};

#[derive(Clone, Copy)]
pub(super) struct Layout {
    /// The size of the box round a cell.
    pub cell: Point,
    pub kind: Orientation,
}

#[derive(Clone, Copy)]
pub(super) enum Orientation {
    Orthogonal,
    /// With the x of the first cell's top corner.
    Isometric(f64),
    Staggered(Stagger),
}

/// Rows of hexagons, every other one shifted by half a cell. Diamonds are hexagons with no side.
#[derive(Clone, Copy)]
pub(super) struct Stagger {
    pub is_hexagonal: bool,
    /// Whether it is columns that are shifted. The other fields are then for x and y swapped.
    pub is_transposed: bool,
    /// The parity of the rows that are shifted.
    pub shifted: i32,
    pub half_width: f64,
    /// The length of a hexagon's upright sides, and the height of the tip above them.
    side: f64,
    tip: f64,
}

pub(super) fn rectangle(size: Point) -> Vec<Point> {
    vec![Point::default(), Point::new(size.x, 0.0), size, Point::new(0.0, size.y)]
}

pub(super) fn scaled(point: Point, by: Point) -> Point {
    Point::new(point.x * by.x, point.y * by.y)
}

pub(super) fn swapped(point: Point, is_swapped: bool) -> Point {
    if is_swapped { Point::new(point.y, point.x) } else { point }
}

impl Layout {
    pub fn of(map: &Element) -> Result<Self> {
        let cell = map.pair(["tilewidth", "tileheight"], Point::default())?;
        if cell.x < 1.0 || cell.y < 1.0 {
            fail!("tilewidth and tileheight must be 1 or more");
        }
        Ok(match map.get("orientation").unwrap_or("orthogonal") {
            "orthogonal" => Self { cell, kind: Orientation::Orthogonal },
            "isometric" => Self::isometric(cell, map.number("height")?.unwrap_or(0.0)),
            name @ ("staggered" | "hexagonal") => {
                let stagger = Stagger::of(map, cell, name == "hexagonal")?;
                let cell = Point::new(2.0 * stagger.half_width, stagger.row_height() + stagger.tip);
                let cell = swapped(cell, stagger.is_transposed);
                Self { cell, kind: Orientation::Staggered(stagger) }
            }
            other => fail!(
                "the orientation is {}, and not orthogonal, isometric, staggered or hexagonal",
                quoted(other)
            ),
        })
    }

    /// Tiled puts the first cell at a whole pixel.
    pub fn isometric(cell: Point, rows: f64) -> Self {
        Self { cell, kind: Orientation::Isometric((rows * cell.x / 2.0).floor()) }
    }

    pub fn is_orthogonal(&self) -> bool {
        matches!(self.kind, Orientation::Orthogonal)
    }

    pub fn hexagons(&self) -> Option<Stagger> {
        let Orientation::Staggered(stagger) = self.kind else { return None };
        stagger.is_hexagonal.then_some(stagger)
    }

    /// An offset in the coordinates of objects, which on an isometric map run along the cells'
    /// sides and count a cell as its height.
    pub fn projected(&self, offset: Point) -> Point {
        let Orientation::Isometric(_) = self.kind else { return offset };
        Point::new((offset.x - offset.y) * self.cell.x / self.cell.y, offset.x + offset.y) * 0.5
    }

    /// A position in the coordinates of objects.
    pub fn position(&self, point: Point) -> Point {
        let Orientation::Isometric(left) = self.kind else { return point };
        self.projected(point) + Point::new(left, 0.0)
    }

    /// The upper left corner of the box round a cell.
    pub fn corner(&self, cell: Cell) -> Point {
        let at = Point::new(cell.x.into(), cell.y.into());
        match self.kind {
            Orientation::Orthogonal => scaled(at, self.cell),
            Orientation::Isometric(_) => {
                self.position(at * self.cell.y) - Point::new(self.cell.x / 2.0, 0.0)
            }
            Orientation::Staggered(it) => swapped(it.corner(it.in_rows(cell)), it.is_transposed),
        }
    }

    /// The outline of the cells from `first` on, in some columns and rows.
    pub fn outline(&self, first: Cell, size: [usize; 2]) -> Result<Vec<Point>> {
        let Orientation::Staggered(stagger) = self.kind else {
            let side = if self.is_orthogonal() { self.cell } else { [self.cell.y; 2].into() };
            let start = Point::new(first.x.into(), first.y.into());
            let corners = rectangle(size.map(|count| count as f64).into()).into_iter();
            return Ok(corners.map(|corner| self.position(scaled(start + corner, side))).collect());
        };
        let last = Cell::new(first.x + size[0] as i32 - 1, first.y + size[1] as i32 - 1);
        let extra = stagger.shift(0);
        let origin = Pose::new(self.corner(stagger.in_rows(Cell::new(0, -extra))), 0.0);
        let [first, last] =
            [first, last].map(|cell| stagger.in_rows(cell)).map(|at| Cell::new(at.x, at.y + extra));
        Ok(stagger.scale(origin)?.outline(first, last))
    }
}

impl Stagger {
    /// Tiled halves these sizes in whole pixels.
    fn of(map: &Element, cell: Point, is_hexagonal: bool) -> Result<Self> {
        let is_transposed = map.get("staggeraxis") == Some("x");
        let side = map.number("hexsidelength")?.filter(|_| is_hexagonal).unwrap_or(0.0);
        let cell = swapped(cell, is_transposed);
        let (half_width, tip) = ((cell.x / 2.0).floor(), ((cell.y - side) / 2.0).floor());
        if side < 0.0 || tip < 0.0 || half_width == 0.0 || side + tip < 1.0 {
            fail!("tilewidth, tileheight and hexsidelength do not make a cell");
        }
        let shifted = i32::from(map.get("staggerindex") != Some("even"));
        Ok(Self { is_hexagonal, is_transposed, shifted, half_width, side, tip })
    }

    pub fn row_height(&self) -> f64 {
        self.side + self.tip
    }

    /// A cell of the map as one of the rows that are shifted, or the other way round.
    pub fn in_rows(&self, cell: Cell) -> Cell {
        if self.is_transposed { Cell::new(cell.y, cell.x) } else { cell }
    }

    /// 1 if a row is shifted, and otherwise 0.
    pub fn shift(&self, row: i32) -> i32 {
        i32::from(row & 1 == self.shifted)
    }

    fn corner(&self, cell: Cell) -> Point {
        let halves = 2 * cell.x + self.shift(cell.y);
        Point::new(f64::from(halves) * self.half_width, f64::from(cell.y) * self.row_height())
    }

    /// Its cells as those of a grid, whose first row is not shifted.
    pub fn scale(&self, pose: Pose) -> Result<Scale> {
        let Self { side, tip, is_transposed, .. } = *self;
        let hexagons = Hexagons { side, tip, is_transposed };
        Ok(Scale::new(2.0 * self.half_width, pose)?.with_hexagons(hexagons)?)
    }
}
