//! Sorts out the obvious, four at a time, so that few edges need the full rules of contact.

use fearless_simd::mask64x4;
use fearless_simd::prelude::*;

use super::{End, SegmentTest};
use crate::geometry::quad::{Boxes, Points, lanes};
use crate::geometry::{Extremes, Segment, Tangent, has_width, max, min};
use crate::world::bvh::{Chain, Node};
use crate::{Bounds, Point};

/// The least angle between a piece and an edge at which they plainly part.
pub(super) const PLAIN_ANGLE: f64 = 1e-6;

/// The edges of a chain that may matter to a straight piece, as masks.
#[derive(Default)]
pub(super) struct Sifted {
    /// Those that plainly cross it.
    pub crossing: u32,
    /// Those of the corners that it runs between. They can only close a gap with something else.
    pub own: u32,
    pub doubtful: u32,
    /// Those of any kind that reach as far as its end.
    pub at_end: u32,
}

impl SegmentTest<'_> {
    #[inline(always)]
    pub(super) fn box_test<S: Simd>(&self, simd: S) -> impl Fn(&Node) -> u32 {
        let Tangent { from, to, direction, .. } = self.line;
        let area = Segment::new(from, to).bounds().grown(self.reach);
        let (across, reach) = (direction.left(), 2.0 * self.reach);
        #[inline(always)]
        move |node| {
            let boxes = node.boxes(simd);
            let offset = boxes.from(from).double_center().dot(across).abs();
            let mut near =
                boxes.meet(area) & offset.simd_le(boxes.size().dot(across.abs()) + reach);
            if let Some(oriented) = node.oriented_boxes(simd, from) {
                near &=
                    oriented.center.dot(across).abs().simd_le(oriented.extent(across) + self.reach)
                        & oriented
                            .gap_squared(Point::default(), to - from)
                            .simd_le(self.reach.powi(2));
            }
            lanes(near)
        }
    }

    #[inline(always)]
    pub(super) fn sift<S: Simd>(&self, simd: S, chain: &Chain) -> Sifted {
        let Tangent { from, direction, length, .. } = self.line;
        let [one, other] = self.tolerances;
        let rounding = 2.0 * (max(one, other) + chain.tolerance);
        let reach = self.radius + rounding;
        // A disc may touch what it passes, as it does the edges of its own corners.
        let beside = match has_width(self.radius, rounding) {
            true => self.radius - 0.5 * min(one, other) + 0.25 * (one - other).abs(),
            false => reach,
        };
        let area =
            Bounds { min: Point::new(-reach, -beside), max: Point::new(length + reach, beside) };

        let mut sifted = Sifted::default();
        for first in [0, 4] {
            let ends = [chain.points(simd, first + 1), chain.points(simd, first + 2)];
            let [a, b] = localize(simd, chain, first, from, direction);
            let near = lanes(Boxes::around(a, b).meet(area)) << first & chain.used();
            let crossing = crosses([a, b], length, 2.0 * rounding);
            let own = match self.radius == 0.0 && length * PLAIN_ANGLE > rounding {
                true => self.own_edges(ends, [a, b], rounding) << first,
                false => 0,
            };
            sifted.crossing |= near & lanes(crossing) << first;
            sifted.own |= near & own;
            sifted.at_end |= near & lanes(a.x.greater(b.x).simd_ge(length - reach)) << first;
            sifted.doubtful |= near & !own;
            if chain.len <= 4 {
                break;
            }
        }
        sifted
    }

    /// The edges that leave an end's corner to the side on which the corner is passed, or join
    /// two such corners. They are given as in the world, and along and across the piece.
    #[inline(always)]
    fn own_edges<S: Simd>(
        &self,
        ends: [Points<S>; 2],
        [a, b]: [Points<S>; 2],
        rounding: f64,
    ) -> u32 {
        let aside = (b.x - a.x).abs() * PLAIN_ANGLE + rounding;
        let (mut own, mut signs, mut touching) = (0, [f64::NAN; 2], 0b1111);
        for (index, corner) in [(0, self.line.from), (1, self.line.to)] {
            let End::Beside(side, _) = self.ends[index] else { continue };
            let (at_a, at_b) = (ends[0].equal(corner), ends[1].equal(corner));
            let (a_aside, b_aside) =
                ((a.y * side.sign()).simd_gt(aside), (b.y * side.sign()).simd_gt(aside));
            own |= lanes(at_a & b_aside | at_b & a_aside);
            (signs[index], touching) = (side.sign(), touching & lanes(at_a | at_b));
        }
        if signs[0] == signs[1] { own | touching } else { own }
    }
}

/// The ends of four edges, along and across a line.
#[inline(always)]
fn localize<S: Simd>(
    simd: S,
    chain: &Chain,
    first: usize,
    from: Point,
    direction: Point,
) -> [Points<S>; 2] {
    let (a, b) =
        (chain.points(simd, first + 1).from(from), chain.points(simd, first + 2).from(from));
    [
        Points { x: a.dot(direction), y: a.dot(direction.left()) },
        Points { x: b.dot(direction), y: b.dot(direction.left()) },
    ]
}

/// Which edges have an end on each side of the x axis, and on each of their sides an end of its
/// stretch from 0 to `length`, all by a margin.
#[inline(always)]
fn crosses<S: Simd>([a, b]: [Points<S>; 2], length: f64, margin: f64) -> mask64x4<S> {
    let start = a.cross(b);
    let end = start - (b.y - a.y) * length;
    let lever = b.minus(a).size() * margin;
    a.y.lesser(b.y).simd_lt(-margin)
        & a.y.greater(b.y).simd_gt(margin)
        & start.lesser(end).simd_lt(-lever)
        & start.greater(end).simd_gt(lever)
}
