use fearless_simd::prelude::*;

use super::ellipse::EllipseTest;
use super::walk::Children;
use super::wedge::{Swath, Wedge};
use crate::Point;
use crate::geometry::octet::{
    LEAST_DIVISOR, Octet, ROUNDING, Step, Steps, coarse, halves, lanes, swapped,
};
use crate::geometry::{Disc, Extremes, Side, max};
use crate::world::bvh::Node;

/// The tolerances by which a filter stays clear of the exact tests, which use up to four.
pub(super) const TOLERANCES: f32 = 16.0;

/// The least number that single precision tells from zero, with some to spare.
const LEAST_STEP: f64 = 1e-40;

/// The frame in which a scan sees things: x along its wedge's axis, y towards the side it turns to.
pub(super) struct View {
    pub center: Point,
    pub side: Side,
    pub axes: [Step; 2],
    /// The bearing of the wedge's sides.
    pub edge: f32,
    /// How far from the disc's centre the agent's two flanks pass: the one towards it, the other.
    pub flanks: [f64; 2],
    /// The second of those for the widest agent of a band.
    pub widest_flank: f64,
    pub tolerance: f64,
    /// Whether the agent is a point.
    pub is_point: bool,
    /// Whether the centre is a vertex that paths turn round.
    pub is_corner: bool,
    /// A point whose step is no larger than this touches the centre. It is negative where rounding
    /// a step to single precision could hide more than the tolerance.
    pub touching_size: f32,
    /// How far from the centre the widest agent reaches as it sets out: four times on the side away
    /// from the turn, and four times towards it.
    reach: [f32; 8],
    /// How far ahead of its own centre it does.
    lead: f32,
    swath: Swath,
}

impl View {
    #[inline(always)]
    pub fn new(wedge: &Wedge, [radius, widest]: [f64; 2], is_corner: bool) -> Self {
        let (disc, [along, across]) = (wedge.disc, wedge.axes());
        let wide = Disc { radius: disc.radius + (widest - radius), ..disc };
        let (flanks, tolerance) = ([disc.radius - radius, disc.radius + radius], wide.tolerance());
        let padded =
            |length: f64| length as f32 * (1.0 + ROUNDING) + TOLERANCES * coarse(tolerance);
        Self {
            center: disc.center,
            side: disc.side,
            axes: [along.into(), across.into()],
            edge: wedge.edge() as f32 + ROUNDING,
            flanks,
            widest_flank: wide.radius + widest,
            tolerance,
            is_point: radius == 0.0,
            is_corner,
            touching_size: if tolerance > LEAST_STEP { 0.0 } else { -1.0 },
            reach: halves(padded(max(-flanks[0], 0.0)), padded(wide.radius + widest)),
            lead: padded(widest),
            swath: Wedge { disc: wide, ..*wedge }.swath(widest),
        }
    }

    /// The bearings on which the agent could touch each child of a node, and how far it would have
    /// to go. Each vector of eight has the four boxes twice.
    #[inline(always)]
    pub fn children<S: Simd>(&self, simd: S, node: &Node, ellipse: &EllipseTest) -> Children<S> {
        let boxes = node.boxes(simd).from(self.center);
        let ends = Steps::new(boxes.min, boxes.max);
        let others = Steps { x: swapped(ends.x), y: swapped(ends.y) };
        let low = Steps { x: ends.x.lesser(others.x), y: ends.y.lesser(others.y) };
        let high = Steps { x: ends.x.greater(others.x), y: ends.y.greater(others.y) };
        let near =
            Steps { x: low.x.greater(high.x.lesser(0.0)), y: low.y.greater(high.y.lesser(0.0)) };
        let outside = ellipse.misses(low, high);
        // The corners that are furthest clockwise, and then those furthest counter-clockwise.
        let corners = Steps {
            x: near.y.simd_gt(0.0).select(others.x, near.y.simd_lt(0.0).select(ends.x, near.x)),
            y: near.x.simd_gt(0.0).select(ends.y, near.x.simd_lt(0.0).select(others.y, near.y)),
        };
        let bearings = corners.along(&self.axes).bearing();
        let bearings = if self.side == Side::Left { bearings } else { swapped(bearings) };
        // How far each box reaches from the axis: against the turn, and then with it.
        let extents = bearings * Octet::simd_from(simd, halves(-1.0, 1.0));
        // A box behind the centre spans the jump from 2 to -2. The end further off is carried over.
        let is_carried =
            (extents + swapped(extents)).simd_lt(-1.0) & extents.simd_le(swapped(extents));
        let extents = is_carried.select(extents + 4.0, extents);

        let (distances, reach) = (near.length_squared(), Octet::simd_from(simd, self.reach));
        let squares = distances.mul_sub(1.0 - ROUNDING, self.reach[7] * self.reach[7]);
        let lengths = squares.greater(LEAST_DIVISOR).sqrt();
        let extents = extents + ROUNDING + reach / lengths;
        let is_all_round = extents.greater(swapped(extents)).simd_ge(4.0 - self.edge);
        let extents = is_all_round.select(Octet::splat(simd, 2.0), extents);
        let reaches_in = lanes(extents.simd_ge(-self.edge));
        let mut ahead = reaches_in & reaches_in >> 4;
        // Bearings say little of a box that is within the agent's width, or is mostly empty.
        let is_close = || (squares.simd_le(0.0) & distances.simd_gt(0.0)).any_true();
        if node.has_oriented_boxes() || (self.widest_flank > 0.0 && is_close()) {
            ahead &= self.swath.lanes_of(simd, node, self.center);
        }
        let (travel, (back, to)) = ((lengths.split().0 - self.lead).greater(0.0), extents.split());
        let (depths, distances) = (travel * travel, distances.split().0);
        Children { spans: [-back, to], depths, distances, ahead, outside }
    }
}
