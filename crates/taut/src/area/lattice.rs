//! The whole numbers that polygons are merged in.

use i_overlay::i_float::int::point::IntPoint;

use crate::geometry::{max, tolerance};
use crate::{Bounds, Point};

/// The overlay takes coordinates of up to 30 bits and a sign. Bounds this wide leave ample room.
const BITS: i32 = 29;

/// Multiples of a power of two, from one of them near the middle of some bounds.
#[derive(Clone, Copy)]
pub(super) struct Lattice {
    origin: Point,
    unit: f64,
}

impl Lattice {
    /// Each of its points within the bounds is exactly an `f64`, so what is valid stays so.
    pub fn over(bounds: Bounds) -> Self {
        let extent = max(bounds.width(), bounds.height());
        let least = max(libm::ldexp(extent, -BITS), tolerance(bounds.magnitude()));
        let (unit, center) = (libm::ldexp(1.0, libm::frexp(least).1), bounds.center());
        Self { origin: Point::new((center.x / unit).round(), (center.y / unit).round()), unit }
    }

    pub fn snapped(self, point: Point) -> IntPoint {
        let [x, y] = [point.x, point.y].map(|part| (part / self.unit).round());
        IntPoint::new((x - self.origin.x) as i32, (y - self.origin.y) as i32)
    }

    pub fn point(self, IntPoint { x, y }: IntPoint) -> Point {
        (self.origin + Point::new(x.into(), y.into())) * self.unit
    }
}
