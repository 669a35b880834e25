use fearless_simd::mask64x4;
use fearless_simd::prelude::*;

use super::corner::turn_slack;
use crate::Point;
use crate::geometry::quad::{Boxes, Slabs, lanes};
use crate::geometry::{Disc, max, min};
use crate::world::bvh::Node;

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

    /// The area that an agent of this radius can touch if it leaves in the wedge.
    #[inline(always)]
    pub fn swath(&self, radius: f64) -> Swath {
        let Self { disc, axis, spread: Point { x: cos, y: sin }, margin } = *self;
        let inward = axis.left() * disc.side.sign();
        let pad = radius + 4.0 * disc.tolerance() + disc.radius * min(2.0 * margin, 2.0);
        let side = |normal: Point, behind: f64| (normal, normal.abs(), -2.0 * (behind + pad));
        let sides = [
            side(axis * sin + inward * cos, disc.radius),
            side(axis * sin - inward * cos, disc.radius * (2.0 * sin * sin - 1.0)),
            side(axis, disc.radius * sin),
        ];
        Swath { sides, margin }
    }
}

/// What three half planes have in common, as seen from a disc's centre.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Swath {
    /// Each one's normal, the sizes of the normal's coordinates, and twice the offset.
    sides: [(Point, Point, f64); 3],
    margin: f64,
}

impl Swath {
    /// A mask with every box, as seen from the centre, that reaches into the swath.
    #[inline(always)]
    pub fn may_meet<S: Simd>(&self, boxes: Boxes<S>) -> u32 {
        let (center, size) = (boxes.double_center(), boxes.size());
        let slack = (center.size() + size.x + size.y) * self.margin;
        let mut meets = mask64x4::splat(slack.simd, true);
        for (normal, extent, offset) in self.sides {
            meets &= center.dot_onto(normal, size.dot_onto(extent, slack)).simd_ge(offset);
        }
        lanes(meets)
    }

    /// The same for slabs.
    #[inline(always)]
    fn may_meet_slabs<S: Simd>(&self, slabs: Slabs<S>) -> u32 {
        let slack = (slabs.center.size() + slabs.half.size() * 1.5) * self.margin;
        let mut meets = mask64x4::splat(slack.simd, true);
        for (normal, _, offset) in self.sides {
            meets &=
                slabs.center.dot_onto(normal, slabs.extent(normal) + slack).simd_ge(0.5 * offset);
        }
        lanes(meets)
    }

    /// A mask with every child of a node that reaches into the swath.
    #[inline(always)]
    pub fn lanes_of<S: Simd>(&self, simd: S, node: &Node, center: Point) -> u32 {
        let ahead = self.may_meet(node.boxes(simd).from(center)) & node.used();
        match node.slabs(simd, center) {
            Some(slabs) => ahead & self.may_meet_slabs(slabs),
            None => ahead,
        }
    }
}
