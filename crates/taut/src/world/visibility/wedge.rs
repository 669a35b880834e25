use fearless_simd::mask64x4;
use fearless_simd::prelude::*;

use crate::Point;
use crate::geometry::angle::bearing;
use crate::geometry::quad::{Boxes, OrientedBoxes, lanes};
use crate::geometry::{Disc, max, min};
use crate::world::bvh::Node;

/// The angle by which rounding alone can make two directions differ.
pub(super) const ANGLE_ROUNDING: f64 = 1e-11;
/// The most that a path may turn the wrong way, however small the disc is against its tolerance.
const WIDEST_SLACK: f64 = 1e-3;
/// An angle that covers the rounding of a wedge's own sides, with much to spare.
const SIDE_ROUNDING: f64 = 1e-9;

/// How far a path may turn the wrong way on a disc and still count as going straight on.
#[inline]
pub(crate) fn turn_slack(disc: Disc) -> f64 {
    if disc.radius == 0.0 {
        return ANGLE_ROUNDING;
    }
    ANGLE_ROUNDING + min(8.0 * disc.tolerance() / disc.radius, WIDEST_SLACK)
}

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
        Self { disc, axis, spread, margin: SIDE_ROUNDING + turn_slack(disc) + 2.0 * overshoot }
    }

    /// The two half turns that make up the full one.
    pub fn halves(disc: Disc) -> [Self; 2] {
        let east = Point::new(1.0, 0.0);
        [Self::between(disc, east, -east), Self::between(disc, -east, east)]
    }

    /// The frame of its bearings: x along the axis, and y towards the side it turns to.
    #[inline(always)]
    pub fn axes(&self) -> [Point; 2] {
        [self.axis, self.axis.left() * self.disc.side.sign()]
    }

    /// The bearing of its sides, with the margin.
    #[inline(always)]
    pub fn edge(&self) -> f64 {
        bearing(self.spread) + self.margin
    }

    /// The area that an agent of this radius can touch if it leaves in the wedge.
    #[inline(always)]
    pub fn swath(&self, radius: f64) -> Swath {
        let Self { disc, axis, spread: Point { x: cos, y: sin }, margin } = *self;
        let inward = axis.left() * disc.side.sign();
        let pad = radius + 4.0 * disc.tolerance() + disc.radius * min(2.0 * margin, 2.0);
        let side = |normal: Point, behind: f64| HalfPlane {
            normal,
            extent: normal.abs(),
            double_offset: -2.0 * (behind + pad),
        };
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
    sides: [HalfPlane; 3],
    margin: f64,
}

#[derive(Clone, Copy, Debug)]
struct HalfPlane {
    /// It points inwards.
    normal: Point,
    /// The sizes of the normal's coordinates.
    extent: Point,
    double_offset: f64,
}

impl Swath {
    /// A mask with every box, as seen from the centre, that reaches into the swath.
    #[inline(always)]
    pub fn may_meet<S: Simd>(&self, boxes: Boxes<S>) -> u32 {
        let (center, size) = (boxes.double_center(), boxes.size());
        let slack = (center.size() + size.x + size.y) * self.margin;
        let mut meets = mask64x4::splat(slack.simd, true);
        for HalfPlane { normal, extent, double_offset } in self.sides {
            meets &= center.dot_onto(normal, size.dot_onto(extent, slack)).simd_ge(double_offset);
        }
        lanes(meets)
    }

    /// The same for oriented boxes.
    #[inline(always)]
    fn may_meet_oriented<S: Simd>(&self, boxes: OrientedBoxes<S>) -> u32 {
        let slack = (boxes.center.size() + boxes.half.size() * 1.5) * self.margin;
        let mut meets = mask64x4::splat(slack.simd, true);
        for HalfPlane { normal, double_offset, .. } in self.sides {
            meets &= boxes
                .center
                .dot_onto(normal, boxes.extent(normal) + slack)
                .simd_ge(0.5 * double_offset);
        }
        lanes(meets)
    }

    /// A mask with every child of a node that reaches into the swath.
    #[inline(always)]
    pub fn lanes_of<S: Simd>(&self, simd: S, node: &Node, center: Point) -> u32 {
        let ahead = self.may_meet(node.boxes(simd).from(center)) & node.used();
        match node.oriented_boxes(simd, center) {
            Some(boxes) => ahead & self.may_meet_oriented(boxes),
            None => ahead,
        }
    }
}
