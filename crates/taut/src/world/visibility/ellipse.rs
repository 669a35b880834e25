use fearless_simd::f32x4;
use fearless_simd::prelude::*;

use crate::Point;
use crate::geometry::octet::{Octet, ROUNDING, Step, Steps, halves};
use crate::geometry::{Extremes, max, tolerance};

/// The share by which an ellipse is longer than was asked, for rounding. It also gives one that is
/// as long as its foci are apart a width.
const SPARE_LENGTH: f64 = 1e-9;
/// No ellipse is shorter, so that the reciprocal of its width is far from overflow as an `f32`.
const LEAST_LENGTH: f64 = 1e-12;

/// The points by way of which a path between two foci is no longer than some length.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Ellipse {
    center: Point,
    /// The two axes, each divided by twice its half length.
    axes: [Point; 2],
    length: f64,
}

impl Ellipse {
    pub const EVERYWHERE: Self =
        Self { center: Point::new(0.0, 0.0), axes: [Point::new(0.0, 0.0); 2], length: 0.0 };

    #[inline]
    pub fn new(focus: Point, other: Point, length: f64) -> Self {
        let distance = focus.distance(other);
        let center = (focus + other) * 0.5;
        let length = max(length, distance) * (1.0 + SPARE_LENGTH)
            + (LEAST_LENGTH + 2.0 * tolerance(center.magnitude()));
        let major =
            if distance > 0.0 { (other - focus) * (1.0 / distance) } else { Point::new(1.0, 0.0) };
        let width = ((length - distance) * (length + distance)).sqrt();
        Self { center, axes: [major * (1.0 / length), major.left() * (1.0 / width)], length }
    }

    #[inline(always)]
    pub(super) fn contains(&self, point: Point) -> bool {
        let step = point - self.center;
        let (x, y) = (self.axes[0].dot(step), self.axes[1].dot(step));
        x * x + y * y <= 0.25
    }

    /// A test of boxes as they are seen from `origin`, which passes those that come within `margin`.
    #[inline(always)]
    pub(super) fn test_from(&self, origin: Point, margin: f64) -> EllipseTest {
        let center = self.center - origin;
        let margin = margin + f64::from(ROUNDING) * (center.magnitude() + self.length);
        let [major, minor] = [Step::from(self.axes[0]), Step::from(self.axes[1])];
        let axes = [halves(major.x, minor.x), halves(major.y, minor.y)];
        EllipseTest {
            double_center: (center * 2.0).into(),
            axes,
            double_margin: 2.0 * margin as f32,
        }
    }
}

/// An [`Ellipse`] as seen from a scan's centre.
pub(super) struct EllipseTest {
    double_center: Step,
    /// The x and the y of the major axis four times, and then of the minor one.
    axes: [[f32; 8]; 2],
    double_margin: f32,
}

impl EllipseTest {
    /// A mask of boxes that are outside. Their lowest and highest corners are each given twice.
    #[inline(always)]
    pub fn misses<S: Simd>(&self, low: Steps<S>, high: Steps<S>) -> u32 {
        let simd = low.x.simd;
        let (x, y) = (Octet::simd_from(simd, self.axes[0]), Octet::simd_from(simd, self.axes[1]));
        let (sum, center) = (low.plus(high), self.double_center);
        let offsets = (sum.x - center.x).mul_add(x, (sum.y - center.y) * y).abs();
        let width = (high.x - low.x).mul_add(1.0 + ROUNDING, self.double_margin);
        let height = (high.y - low.y).mul_add(1.0 + ROUNDING, self.double_margin);
        let gaps = (offsets - width.mul_add(x.abs(), height * y.abs())).greater(0.0);
        let (along, across): (f32x4<S>, _) = (gaps * gaps).split();
        (along + across).simd_gt(1.0 + ROUNDING).to_bitmask() as u32
    }
}
