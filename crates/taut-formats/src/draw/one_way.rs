//! How one-way cells look: a chevron in each.

use taut::Point;
use taut::grid::{Cell, Grid};

use super::figure::{Color, Figure, Outline};

const CHEVRON: Color = [0x7a, 0x4f, 0x14, 0xff];
/// Cells of fewer pixels have no room for one.
const LEAST_CELL: f64 = 4.0;

/// `pixel` gives the place of a cell's centre, shifted by some share of a cell.
pub(super) fn chevrons(
    grid: &Grid,
    zoom: f64,
    pixel: impl Fn(Cell, Point) -> Point,
) -> Option<Figure> {
    let chevron = |(cell, [x, y]): (Cell, [i32; 2])| {
        let way = Point::new(x.into(), y.into());
        let (ahead, aside) =
            (way * (0.15 / way.length()), Point::new(-way.y, way.x) * (0.3 / way.length()));
        [aside - ahead, ahead, (aside + ahead) * -1.0].map(|shift| pixel(cell, shift)).to_vec()
    };
    let lines = || Outline::Lines(grid.one_way_cells().map(chevron).collect());
    (grid.has_one_way_cells() && zoom >= LEAST_CELL)
        .then(|| lines().stroked(CHEVRON, (zoom / 12.0).max(1.0)))
}
