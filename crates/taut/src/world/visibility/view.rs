use fearless_simd::prelude::*;

use super::Wedge;
use crate::Point;
use crate::geometry::angle::bearing;
use crate::geometry::quad::{Boxes, Points, Quad};
use crate::geometry::{Disc, Side, max};

/// The frame in which a scan sees things: x along its wedge's axis, y towards the side it turns to.
pub(super) struct View {
    pub center: Point,
    pub side: Side,
    axes: [Point; 2],
    /// The bearing of the wedge's sides.
    pub edge: f64,
    /// How far from the disc's centre the agent's two flanks pass: the one towards it, the other.
    pub flanks: [f64; 2],
    /// The second of those for the widest agent of a band.
    pub widest_flank: f64,
    pub tolerance: f64,
}

impl View {
    #[inline(always)]
    pub fn new(&Wedge { disc, axis, spread, margin }: &Wedge, [radius, widest]: [f64; 2]) -> Self {
        let growth = widest - radius;
        Self {
            center: disc.center,
            side: disc.side,
            axes: [axis, axis.left() * disc.side.sign()],
            edge: bearing(spread) + margin,
            flanks: [disc.radius - radius, disc.radius + radius],
            widest_flank: disc.radius + radius + 2.0 * growth,
            tolerance: Disc { radius: disc.radius + growth, ..disc }.tolerance(),
        }
    }

    /// Brings steps from the centre into the frame.
    #[inline(always)]
    pub fn localize<S: Simd>(&self, steps: Points<S>) -> Points<S> {
        Points { x: steps.dot(self.axes[0]), y: steps.dot(self.axes[1]) }
    }

    /// The least and the greatest bearing on which the agent could touch each box. The boxes are
    /// as seen from the centre, and nothing in them is nearer than `depths`.
    #[inline(always)]
    pub fn spans<S: Simd>(
        &self,
        Boxes { min, max: high }: Boxes<S>,
        depths: Quad<S>,
    ) -> [Quad<S>; 2] {
        let (right, left) = (min.x.simd_gt(0.0), high.x.simd_lt(0.0));
        let (above, below) = (min.y.simd_gt(0.0), high.y.simd_lt(0.0));
        let (near_x, near_y) = (right.select(min.x, high.x), above.select(min.y, high.y));
        // The corners that are furthest clockwise and counter-clockwise.
        let cw = Points {
            x: above.select(high.x, below.select(min.x, near_x)),
            y: right.select(min.y, left.select(high.y, near_y)),
        };
        let ccw = Points {
            x: above.select(min.x, below.select(high.x, near_x)),
            y: right.select(high.y, left.select(min.y, near_y)),
        };
        let (cw, ccw) = (self.localize(cw).bearing(), self.localize(ccw).bearing());
        let (mut from, mut to) = if self.side == Side::Left { (cw, ccw) } else { (ccw, cw) };
        let mut is_everywhere = from.simd_gt(to);
        let (inner, outer) = (self.flanks[0], self.widest_flank);
        if outer > 0.0 {
            let scale = depths.max(f64::MIN_POSITIVE).sqrt().recip();
            (from, to) = (from - scale * max(-inner, 0.0), to + scale * outer);
            is_everywhere |= from.simd_lt(-3.0) | to.simd_gt(3.0);
        }
        let behind = Quad::splat(from.simd, 2.0);
        [is_everywhere.select(-behind, from), is_everywhere.select(behind, to)]
    }
}
