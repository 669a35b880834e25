use super::corner::turn_slack;
use crate::geometry::{Disc, max, min};
use crate::{Bounds, Point};

/// The directions in which paths leave a disc: at most a half turn, in the disc's own sense.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Wedge {
    pub disc: Disc,
    /// The direction in the middle.
    pub axis: Point,
    /// The cosine and sine of the angle from the axis to either side.
    pub spread: Point,
    /// An angle to add on both sides for rounding.
    pub margin: f64,
}

impl Wedge {
    /// From one unit direction round to another.
    #[inline]
    pub fn between(disc: Disc, first: Point, last: Point) -> Self {
        let sign = disc.side.sign();
        let middle =
            if first.dot(last) > 0.0 { first + last } else { (first - last).left() * sign };
        let axis = middle.unit();
        let sine = axis.cross(last) * sign;
        let spread = Point::new(max(axis.dot(last), 0.0), max(sine, 0.0));
        let overshoot = max(-sine, 0.0) + max(-axis.dot(last), 0.0);
        Self { disc, axis, spread, margin: 1e-9 + turn_slack(disc) + 2.0 * overshoot }
    }

    /// The two half turns that make up the full one.
    pub fn halves(disc: Disc) -> [Self; 2] {
        let east = Point::new(1.0, 0.0);
        [Self::between(disc, east, -east), Self::between(disc, -east, east)]
    }

    /// A point in the wedge's frame: x along the axis, and y towards the side it turns to.
    #[inline(always)]
    pub fn localize(&self, offset: Point) -> Point {
        Point::new(self.axis.dot(offset), self.axis.cross(offset) * self.disc.side.sign())
    }

    /// A test that passes every box which an agent of this radius, leaving in the wedge, can touch.
    #[inline(always)]
    pub fn box_test(&self, radius: f64) -> impl Fn(Bounds) -> bool + use<> {
        let Self { disc, axis, spread: Point { x: cos, y: sin }, margin } = *self;
        let inward = axis.left() * disc.side.sign();
        let pad = radius + 4.0 * disc.tolerance() + disc.radius * min(2.0 * margin, 2.0);
        let half_planes = [
            (axis * sin + inward * cos, disc.radius),
            (axis * sin - inward * cos, disc.radius * (2.0 * sin * sin - 1.0)),
            (axis, disc.radius * sin),
        ];
        let half_planes = half_planes.map(|(normal, behind)| {
            (normal, Point::new(normal.x.abs(), normal.y.abs()), -2.0 * (behind + pad))
        });
        move |bounds| {
            // Both are doubled, as are the half planes' offsets.
            let center = (bounds.min - disc.center) + (bounds.max - disc.center);
            let size = bounds.max - bounds.min;
            let slack = margin * (center.x.abs() + center.y.abs() + size.x + size.y);
            let reaches = |(normal, extent, offset): (Point, Point, f64)| {
                normal.dot(center) + extent.dot(size) + slack >= offset
            };
            reaches(half_planes[0]) & reaches(half_planes[1]) & reaches(half_planes[2])
        }
    }
}
