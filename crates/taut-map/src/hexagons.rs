//! Where the cells of a grid lie if they are hexagons.

use serde::{Deserialize, Serialize};
use taut::Point;
use taut::grid::Cell;

/// The shape of a grid's hexagons, in the map's units. Their width is the size of a cell.
///
/// Odd rows are shifted by half a cell, and each row reaches into the next by a tip.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Hexagons {
    /// The length of the side that two hexagons of a row share.
    pub side: f64,
    /// How far each tip reaches past that side.
    pub tip: f64,
    /// Whether the grid's rows run along y, so that the hexagons have flat tops.
    #[serde(default, rename = "transposed")]
    pub is_transposed: bool,
}

/// Points are in the map's units, from the corner of the box round the first hexagon.
impl Hexagons {
    pub(crate) fn row_height(self) -> f64 {
        self.side + self.tip
    }

    /// The length of a step to another row, where one along a row is 1.
    pub(crate) fn row_step(self, width: f64) -> f64 {
        let height = self.row_height() / width;
        (0.25 + height * height).sqrt()
    }

    /// Swaps x and y if the rows run along y.
    pub(crate) fn oriented(self, point: Point) -> Point {
        if self.is_transposed { Point::new(point.y, point.x) } else { point }
    }

    /// A point some half widths into a cell, and `down` from the start of a row that is `rows` on.
    /// Hexagons that share a corner get the same bits for it.
    fn point(self, width: f64, cell: Cell, (halves, rows, down): (u8, u8, f64)) -> Point {
        let halves = 2.0 * f64::from(cell.x) + f64::from(cell.y & 1) + f64::from(halves);
        let rows = f64::from(cell.y) + f64::from(rows);
        self.oriented(Point::new(halves * width / 2.0, rows * self.row_height() + down))
    }

    pub(crate) fn center(self, width: f64, cell: Cell) -> Point {
        self.point(width, cell, (1, 0, self.tip + self.side / 2.0))
    }

    pub(crate) fn cell_at(self, width: f64, point: Point) -> Cell {
        let Point { x, y } = self.oriented(point);
        let row = (y / self.row_height()).floor();
        let along = |row: f64| x / width - row.rem_euclid(2.0) / 2.0;
        // Between its own tips, a row's band holds those of the row before.
        let slope = self.tip * (2.0 * along(row).rem_euclid(1.0) - 1.0).abs();
        let row = if y - row * self.row_height() < slope { row - 1.0 } else { row };
        Cell::new(along(row).floor() as i32, row as i32)
    }

    /// The far corner of the box round a grid.
    pub(crate) fn extent(self, width: f64, [columns, rows]: [usize; 2]) -> Point {
        let across = columns as f64 + if rows > 1 { 0.5 } else { 0.0 };
        self.oriented(Point::new(across * width, rows as f64 * self.row_height() + self.tip))
    }

    pub(crate) fn outline(self, width: f64, first: Cell, last: Cell) -> Vec<Point> {
        let (columns, rows, tip) = (first.x..=last.x, first.y..=last.y, self.tip);
        let mut outline = Vec::new();
        let mut add = |x, y, corners: [(u8, u8, f64); 2]| {
            outline.extend(corners.map(|corner| self.point(width, Cell::new(x, y), corner)));
        };
        columns.clone().for_each(|x| add(x, first.y, [(0, 0, tip), (1, 0, 0.0)]));
        rows.clone().for_each(|y| add(last.x, y, [(2, 0, tip), (2, 1, 0.0)]));
        columns.rev().for_each(|x| add(x, last.y, [(2, 1, 0.0), (1, 1, tip)]));
        rows.rev().for_each(|y| add(first.x, y, [(0, 1, 0.0), (0, 0, tip)]));
        outline.dedup();
        outline.pop();
        outline
    }
}
