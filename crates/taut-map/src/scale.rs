use taut::{MAX_COORDINATE, Point, Pose};

use crate::error::{Result, ensure_range};

/// Where a grid lies in a map that has units of its own, such as metres or pixels.
///
/// In grid coordinates the cell in column `x` and row `y` spans `(x, y)` to `(x + 1, y + 1)`.
/// Rows run the way the map's y does, so row 0 of a ROS map is the bottom of its image.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Scale {
    cell_size: f64,
    pose: Pose,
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
        Ok(Self { cell_size, pose })
    }

    /// The side of a cell, in the map's units.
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

    /// A point in the map's units, in grid coordinates. Rounded down, they are its cell.
    ///
    /// A point that is within its rounding error of a cell's side lands exactly on that side.
    pub fn to_grid(&self, point: impl Into<Point>) -> Point {
        let (point, origin) = (point.into(), self.pose.translation());
        let turned = Pose::new(Point::default(), -self.pose.angle()).apply(point - origin);
        let magnitude = point.x.abs() + point.y.abs() + origin.x.abs() + origin.y.abs();
        let rounding = 2.0 * f64::EPSILON * magnitude / self.cell_size;
        let [x, y] = [turned.x, turned.y].map(|length| {
            let cells = length / self.cell_size;
            if (cells - cells.round()).abs() <= rounding { cells.round() } else { cells }
        });
        Point::new(x, y)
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
