use fearless_simd::prelude::*;

use crate::Point;
use crate::geometry::max;
use crate::geometry::quad::{Boxes, Points, lanes};

/// The points by way of which a path between two foci is no longer than some length.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Ellipse {
    center: Point,
    /// The two axes, each divided by twice its half length.
    axes: [Point; 2],
}

impl Ellipse {
    pub const EVERYWHERE: Self =
        Self { center: Point::new(0.0, 0.0), axes: [Point::new(0.0, 0.0); 2] };

    #[inline]
    pub fn new(focus: Point, other: Point, length: f64) -> Self {
        let distance = focus.distance(other);
        let length = max(length, distance) * (1.0 + 1e-9) + f64::MIN_POSITIVE.sqrt();
        let major =
            if distance > 0.0 { (other - focus) * (1.0 / distance) } else { Point::new(1.0, 0.0) };
        let width = ((length - distance) * (length + distance)).sqrt();
        Self {
            center: (focus + other) * 0.5,
            axes: [major * (1.0 / length), major.left() * (1.0 / width)],
        }
    }

    /// A mask with every box that comes within `margin`.
    #[inline(always)]
    pub(super) fn may_meet<S: Simd>(&self, boxes: Boxes<S>, margin: f64) -> u32 {
        let center = boxes.from(self.center).double_center();
        let size = boxes.size().from(Point::new(margin, margin) * -2.0);
        let [major, minor] = self.axes;
        let x = size.dot_onto(-major.abs(), center.dot(major).abs()).max(0.0);
        let y = size.dot_onto(-minor.abs(), center.dot(minor).abs()).max(0.0);
        lanes(Points { x, y }.length_squared().simd_le(1.0))
    }
}
