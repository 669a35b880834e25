use taut::grid::Cell;
use taut::{MAX_COORDINATE, Point, Pose};

use crate::error::{Result, ensure_range};
use crate::hexagons::Hexagons;

/// Where a grid lies in a map that has units of its own, such as metres or pixels.
///
/// In grid coordinates the cell in column `x` and row `y` spans `(x, y)` to `(x + 1, y + 1)`.
/// Rows run the way the map's y does, so row 0 of a ROS map is the bottom of its image.
/// With [`Hexagons`], grid coordinates are only lengths in cell sizes from the same corner.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Scale {
    cell_size: f64,
    pose: Pose,
    hexagons: Option<Hexagons>,
}

impl Scale {
    /// Cells with sides of `cell_size`, the grid's corner `(0, 0)` and its rows placed by `pose`.
    pub fn new(cell_size: f64, pose: Pose) -> Result<Self> {
        let is_in_range = (1.0 / MAX_COORDINATE..=MAX_COORDINATE).contains(&cell_size);
        ensure_range(is_in_range, "the size of a cell", cell_size, "from 1e-12 to 1e12")?;
        let (Point { x, y }, angle) = (pose.translation(), pose.angle());
        for (name, part) in [("the origin's x", x), ("the origin's y", y), ("the angle", angle)] {
            ensure_range(part.abs() <= MAX_COORDINATE, name, part, "within ±1e12")?;
        }
        Ok(Self { cell_size, pose, hexagons: None })
    }

    /// Makes the cells hexagons. The grid's corner is that of the box round the first.
    pub fn with_hexagons(self, hexagons: Hexagons) -> Result<Self> {
        for (name, part) in [("a hexagon's side", hexagons.side), ("its tip", hexagons.tip)] {
            ensure_range((0.0..=MAX_COORDINATE).contains(&part), name, part, "from 0 to 1e12")?;
        }
        let height = hexagons.row_height() / self.cell_size;
        let name = "the height of a row of hexagons over their width";
        ensure_range((1e-6..=1e6).contains(&height), name, height, "from 1e-6 to 1e6")?;
        Ok(Self { hexagons: Some(hexagons), ..self })
    }

    /// The shape of the cells, unless they are squares.
    pub fn hexagons(&self) -> Option<Hexagons> {
        self.hexagons
    }

    /// Hexagons with the centres of these squares, but for the shift of odd rows.
    pub(crate) fn squares_as_hexagons(self) -> Self {
        let tip = self.cell_size / 3.0;
        let pose = Pose::new(self.pose.apply([0.0, -tip / 2.0]), self.pose.angle());
        let hexagons = Hexagons { side: 2.0 * tip, tip, is_transposed: false };
        Self { pose, hexagons: Some(hexagons), ..self }
    }

    /// A cell's centre, in the map's units.
    pub fn center(&self, cell: Cell) -> Point {
        match self.hexagons {
            Some(hexagons) => self.pose.apply(hexagons.center(self.cell_size, cell)),
            None => self.to_map(cell.center()),
        }
    }

    /// The cell that holds a point of the map, be it on the grid or off it.
    pub fn cell_at(&self, point: impl Into<Point>) -> Cell {
        match self.hexagons {
            Some(hexagons) => hexagons.cell_at(self.cell_size, self.unplaced(point.into())),
            None => Cell::containing(self.to_grid(point)),
        }
    }

    /// The outline of the columns and rows from one cell to another, in the map's units.
    pub fn outline(&self, first: Cell, last: Cell) -> Vec<Point> {
        let Some(hexagons) = self.hexagons else {
            let half = Point::new(0.5, 0.5);
            let (low, high) = (first.center() - half, last.center() + half);
            let corners = [low, Point::new(high.x, low.y), high, Point::new(low.x, high.y)];
            return corners.map(|corner| self.to_map(corner)).into();
        };
        let outline = hexagons.outline(self.cell_size, first, last);
        outline.into_iter().map(|corner| self.pose.apply(corner)).collect()
    }

    /// The corners of the box round a grid of some columns and rows, in the map's units.
    pub fn corners(&self, size: [usize; 2]) -> [Point; 4] {
        let far = match self.hexagons {
            Some(hexagons) => hexagons.extent(self.cell_size, size),
            None => Point::new(size[0] as f64, size[1] as f64) * self.cell_size,
        };
        [[0.0, 0.0], [far.x, 0.0], [far.x, far.y], [0.0, far.y]].map(|at| self.pose.apply(at))
    }

    fn unplaced(&self, point: Point) -> Point {
        Pose::new(Point::default(), -self.pose.angle()).apply(point - self.pose.translation())
    }

    /// The side of a square cell or the width of a hexagon, in the map's units.
    pub fn cell_size(&self) -> f64 {
        self.cell_size
    }

    /// Where the grid's corner `(0, 0)` is, and the angle of its rows.
    pub fn pose(&self) -> Pose {
        self.pose
    }

    /// A point in grid coordinates, in the map's units.
    pub fn to_map(&self, point: impl Into<Point>) -> Point {
        self.pose.apply(point.into() * self.cell_size)
    }

    /// A point in the map's units, in grid coordinates. Rounded down, they are its square.
    ///
    /// A point that is within its rounding error of a cell's side lands exactly on that side.
    pub fn to_grid(&self, point: impl Into<Point>) -> Point {
        let (point, origin) = (point.into(), self.pose.translation());
        let turned = self.unplaced(point);
        let magnitude = point.x.abs() + point.y.abs() + origin.x.abs() + origin.y.abs();
        let rounding = 2.0 * f64::EPSILON * magnitude / self.cell_size;
        let [x, y] = [turned.x, turned.y].map(|length| {
            let cells = length / self.cell_size;
            if (cells - cells.round()).abs() <= rounding { cells.round() } else { cells }
        });
        Point::new(x, y)
    }
}

/// Squares of side 1, from the origin.
impl Default for Scale {
    fn default() -> Self {
        Self { cell_size: 1.0, pose: Pose::IDENTITY, hexagons: None }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_point_on_a_side_stays_on_it() {
        // 0.15 / 0.05 is just under 3.
        assert_eq!(
            Scale::new(0.05, Pose::IDENTITY).unwrap().to_grid([0.15, 0.35]),
            Point::new(3.0, 7.0)
        );
    }

    #[test]
    fn yaw_turns_the_grid_about_its_corner() {
        let scale = Scale::new(0.5, Pose::new([10.0, 20.0], std::f64::consts::FRAC_PI_2)).unwrap();
        assert!(scale.to_map([2.0, 0.0]).distance([10.0, 21.0]) < 1e-12);
        assert_eq!(scale.to_grid([8.0, 21.0]), Point::new(2.0, 4.0));
    }
}
