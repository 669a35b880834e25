//! How one chain looks in a scan: which of its corners stand out, and what it hides.

use fearless_simd::prelude::*;

use super::flank::Flank;
use super::horizon::Horizon;
use super::occluder::{Occluder, Posts};
use super::view::View;
use crate::geometry::octet::{Octet, ROUNDING, Steps, coarse, lanes};
use crate::geometry::{Extremes, Side, max};
use crate::world::bvh::{Chain, Kind, bits};

/// A vertex within this many tolerances of the disc hides nothing, as its bearing is in doubt.
const KEEP_OUT: f32 = 1e4;

/// A corner of a chain that may be the far end of a clear tangent.
pub(super) struct Candidate {
    pub corner: usize,
    pub side: Side,
    /// The bearings that the tangent may have.
    pub span: [f32; 2],
    /// No more than its squared length.
    pub depth: f32,
}

/// If it is `THIN`, the agent is a point that goes from corner to corner.
pub(super) struct Silhouette<'a, S: Simd, const THIN: bool> {
    simd: S,
    view: &'a View,
    chain: &'a Chain,
    /// How far from the centre the lines pass on which the agent's two flanks touch the chain.
    offsets: [f32; 2],
    tolerance: f32,
    /// The steps from the centre to the corners, and from each of those to the next vertex.
    pub corners: Steps<S>,
    pub edges: Steps<S>,
    flanks: [Flank<S>; 2],
    /// Masks of the edges that start at the centre, and of those that end there.
    at_center: [u32; 2],
}

impl<'a, S: Simd, const THIN: bool> Silhouette<'a, S, THIN> {
    #[inline(always)]
    pub fn new(simd: S, view: &'a View, chain: &'a Chain) -> Self {
        let offsets = [view.flanks[0] - chain.radius, view.flanks[1] + chain.radius];
        let offsets = [offsets[0] as f32, offsets[1] as f32];
        let tolerance = coarse(max(view.tolerance, chain.tolerance));
        let corners = from_center(simd, view, chain, 1);
        let flanks = Self::flanks(view, corners, offsets, tolerance);
        let edges = from_corners(simd, chain, 2);
        let at_center =
            if THIN && view.is_corner { chain.edges_at(simd, view.center) } else { [0; 2] };
        Self { simd, view, chain, offsets, tolerance, corners, edges, flanks, at_center }
    }

    #[inline(always)]
    fn flanks(view: &View, steps: Steps<S>, offsets: [f32; 2], tolerance: f32) -> [Flank<S>; 2] {
        let inner = match THIN || offsets[0] == 0.0 {
            true => Flank::direct(view, steps, tolerance),
            false => Flank::offset(view, steps, offsets[0], tolerance),
        };
        [inner, if THIN { inner } else { Flank::offset(view, steps, offsets[1], tolerance) }]
    }

    /// Reports each corner in the wedge that a tangent may graze.
    #[inline(always)]
    pub fn find_candidates(&self, mut report: impl FnMut(Candidate)) {
        let Self { simd, view, chain, tolerance, corners, edges, .. } = *self;
        let (back, distances) = (from_corners(simd, chain, 0), corners.length_squared());
        let others = lanes(corners.size().simd_gt(view.touching_size)) & chain.used();
        for (index, side) in [(0, view.side), (1, view.side.opposite())] {
            let (mut flank, mut earliest) = (self.flanks[index], self.flanks[index].bearings);
            let mut grazes =
                [flank.has_beside(back, side, tolerance), flank.has_beside(edges, side, tolerance)];
            if !THIN && index == 1 && view.widest_flank > view.flanks[1] {
                // A tangent between opposite sides turns and shortens as the agent grows.
                let offset = (view.widest_flank + chain.radius) as f32;
                let mut widest = Flank::offset(view, corners, offset, tolerance);
                widest.doubts = widest.doubts.greater(flank.doubts);
                grazes[0] |= widest.has_beside(back, side, tolerance);
                grazes[1] |= widest.has_beside(edges, side, tolerance);
                let wraps = widest.bearings.simd_lt(earliest - 1.0);
                (flank, earliest) = (widest, wraps.select(Octet::splat(simd, -2.0), earliest));
            }
            let (from, to) = (earliest - flank.doubts, flank.bearings + flank.doubts);
            let mut seen =
                grazes[0] & grazes[1] & others & lanes(from.greater(-to).simd_le(view.edge));
            if THIN && index == 1 && view.is_corner {
                // No point gets from one side of an edge to the other by running along it.
                seen &= !(self.after_center() | self.at_center[1]);
            }
            if !THIN {
                // Discs that overlap too far have no tangent between these sides.
                let least = self.offsets[index].abs() * (1.0 - ROUNDING) - 4.0 * tolerance;
                // `f32::max` is a call in WebAssembly.
                let least = if least > 0.0 { least } else { 0.0 };
                seen &= lanes(distances.simd_ge(least * least));
            }
            let errors = flank.squares.abs().mul_add(flank.doubts, distances * ROUNDING);
            let (from, to, depths) =
                (from.to_array(), to.to_array(), (flank.squares - errors).to_array());
            for corner in bits(seen).map(|corner| corner % 8) {
                report(Candidate {
                    corner,
                    side,
                    span: [from[corner], to[corner]],
                    depth: depths[corner],
                });
            }
        }
    }

    /// A mask of the corners to which an edge leads from the centre.
    #[inline(always)]
    fn after_center(&self) -> u32 {
        self.at_center[0] << 1 | u32::from(self.chain.point(0) == self.view.center)
    }

    /// Closes the horizon behind the chain.
    #[inline(always)]
    pub fn close_behind(&self, horizon: &mut Horizon) {
        let Self { simd, view, chain, offsets, tolerance, corners, edges, .. } = *self;
        let keep_out = offsets[0].abs() * (1.0 + 8.0 * ROUNDING) + KEEP_OUT * tolerance;
        // An edge that reaches into a circle is in no tangent's way there, although its ends are outside.
        let may_cut_in = !THIN && offsets[0] > 0.0 && chain.kind != Kind::Circle;
        let mut usable = chain.used();
        if may_cut_in {
            let least = (corners.size() + edges.size()).mul_add(ROUNDING, keep_out);
            usable &= lanes(corners.distance_squared_along(edges).simd_gt(least * least));
        }
        let (starts, next) =
            (Posts::new(corners, self.flanks, THIN), from_center(simd, view, chain, 2));
        let ends = Posts::new(next, Self::flanks(view, next, offsets, tolerance), THIN);
        let mut occluder = Occluder::new(view, [starts, ends], keep_out, usable);

        if view.is_point && !may_cut_in && occluder.starts_in_wedge() {
            let before = from_center(simd, view, chain, 0);
            let posts = Posts::new(before, Self::flanks(view, before, offsets, tolerance), THIN);
            occluder.extend_back(posts);
        }
        if THIN && view.is_corner {
            occluder.join_to_center(self.after_center(), self.at_center[1] >> 1);
        }
        occluder.close(simd, horizon);
    }
}

/// The steps from the centre to eight points of a chain.
#[inline(always)]
fn from_center<S: Simd>(simd: S, view: &View, chain: &Chain, first: usize) -> Steps<S> {
    let (low, high) = (chain.points(simd, first), chain.points(simd, first + 4));
    Steps::new(low.from(view.center), high.from(view.center))
}

/// The steps from the corners of a chain to eight of its points.
#[inline(always)]
fn from_corners<S: Simd>(simd: S, chain: &Chain, first: usize) -> Steps<S> {
    let (low, high) = (chain.points(simd, first), chain.points(simd, first + 4));
    Steps::new(low.minus(chain.points(simd, 1)), high.minus(chain.points(simd, 5)))
}
