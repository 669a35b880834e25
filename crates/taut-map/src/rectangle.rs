//! The cells under a rectangle in a map's units.

use taut::Position;
use taut::grid::Cell;

use crate::error::{Error, Result};
use crate::map::{Map, grid_size};

impl Map {
    /// The first and the last cell of a rectangle whose sides run along the grid's, as
    /// [`Grid::set_rect_blocked`](taut::grid::Grid::set_rect_blocked) takes them.
    ///
    /// Without a scale the corners are cells. With one they are points, on the grid or on its edge,
    /// and the cells are those of which the rectangle covers a part: touching is not enough. One of
    /// no width or height lies in the cells that hold it.
    pub fn cells_under(
        &self,
        corner: impl Into<Position>,
        opposite: impl Into<Position>,
    ) -> Result<[Cell; 2]> {
        let (corner, opposite) = (corner.into(), opposite.into());
        if self.frame().hexagons(None).is_some() {
            return Err(Error::WrongKind(
                "a rectangle needs square cells, and the grid has hexagons",
            ));
        }
        let Some(size) = self.scale().and(self.grid()).map(grid_size) else {
            return Ok([self.cell_at(corner.point())?, self.cell_at(opposite.point())?]);
        };
        let (one, other) = (self.in_cells(corner, size)?, self.in_cells(opposite, size)?);
        let [(left, right), (top, bottom)] = [0, 1].map(|axis| {
            let first = one[axis].min(other[axis]).floor().min(size[axis] as f64 - 1.0);
            let last = (one[axis].max(other[axis]).ceil() - 1.0).max(first);
            (first as i32, last as i32)
        });
        Ok([Cell::new(left, top), Cell::new(right, bottom)])
    }

    /// A corner in grid coordinates. Within its rounding of a cell's side, it is on that side.
    fn in_cells(&self, corner: Position, size: [usize; 2]) -> Result<[f64; 2]> {
        let local = self.frame().locate_position(corner)?;
        let [x, y] = <[f64; 2]>::from(local.point()).map(|part| {
            if (part - part.round()).abs() <= local.rounding() { part.round() } else { part }
        });
        if (0.0..=size[0] as f64).contains(&x) && (0.0..=size[1] as f64).contains(&y) {
            return Ok([x, y]);
        }
        let far = size.map(|side| side as f64);
        let corners = [[0.0, 0.0], far].map(|corner| self.frame().to_map(corner.into()));
        Err(Error::OutsideGrid { point: corner.point(), size, corners: Some(corners) })
    }
}
