//! What a corner among long, thin spikes can see.
//!
//! A spike hides those behind it, but its root is much further away than their tips, so a horizon
//! of distances cannot tell. One of depths across the spikes can. It serves agents of any size, as
//! the line from a corner to whatever an agent touches next lies within the area that it sweeps.

use fearless_simd::prelude::*;

use super::horizon::Horizon;
use crate::Point;
use crate::geometry::angle::bearing;
use crate::geometry::quad::{Points, Quad, Slabs, vectorized};
use crate::geometry::{Disc, max, min};
use crate::world::bvh::{Chain, ChildRef, Kind, Node, ObstacleIndex, bits};
use crate::world::clearance::Cutter;

/// A difference of bearings that is plainly less than a half turn.
const WIDEST_SPAN: f64 = 1.99;

/// The view from a corner, in a frame with x along the spikes.
pub(super) struct Comb {
    center: Point,
    axis: Point,
    tolerance: f64,
    horizon: Horizon,
}

/// A box of the index that waits for its turn.
struct Waiting {
    link: ChildRef,
    span: [f64; 2],
    depth: f64,
    /// The squared distance from the corner.
    distance: f64,
}

impl Comb {
    /// `grain` is a step along the spikes.
    pub fn new(corner: Disc, grain: Point) -> Self {
        let (axis, mut horizon) = (grain.unit(), Horizon::default());
        horizon.reset(2.0, f64::INFINITY);
        let tolerance = corner.tolerance();
        Self { center: corner.center, axis, tolerance, horizon }
    }

    /// Visits the chains that may be in sight, among the lanes that pass a test, for as long as
    /// `visit` returns true. Returns `None` if it was stopped.
    #[inline(always)]
    pub fn walk<S: Simd>(
        &mut self,
        simd: S,
        group: &ObstacleIndex,
        mut test: impl FnMut(&Node, u32) -> u32,
        mut visit: impl FnMut(usize, f64) -> bool,
    ) -> Option<()> {
        let mut stack = Vec::with_capacity(64);
        let root = Waiting { link: group.tree.root(), span: [0.0; 2], depth: 0.0, distance: 0.0 };
        stack.extend((!group.is_empty()).then_some(root));
        while let Some(Waiting { link, span, depth, distance }) = stack.pop() {
            if self.horizon.hides(simd, span, depth) {
                continue;
            }
            if link.is_item() {
                visit(link.index(), distance).then_some(())?;
                self.close_behind(simd, &group.chains[link.index()]);
                continue;
            }
            let node = group.tree.node(link);
            let slabs = match node.slabs(simd, self.center) {
                Some(slabs) => slabs,
                None => Slabs::upright(node.boxes(simd).from(self.center)),
            };
            let ([from, to], depths) = self.outline(slabs);
            let (distances, first, mut seen) = (slabs.distance_squared(), stack.len(), 0);
            for lane in bits(node.used()) {
                let is_hidden = self.horizon.hides(simd, [from[lane], to[lane]], depths[lane]);
                seen |= u32::from(!is_hidden) << lane;
            }
            for lane in bits(test(node, seen)) {
                let (span, depth) = ([from[lane], to[lane]], depths[lane]);
                stack.push(Waiting {
                    link: node.links[lane],
                    span,
                    depth,
                    distance: distances[lane],
                });
            }
            stack[first..].sort_unstable_by(|a, b| b.distance.total_cmp(&a.distance));
        }
        Some(())
    }

    /// Reports the cuts of the chains in sight. Whatever is hidden blocks no more of the rim.
    #[cold]
    pub fn for_each_cut(
        mut self,
        group: &ObstacleIndex,
        cutter: &Cutter,
        mut cut: impl FnMut(Point),
    ) {
        vectorized!(simd => self.walk(
            simd,
            group,
            #[inline(always)]
            |node, seen| seen & cutter.lanes_of(simd, node),
            #[inline(always)]
            |chain, _| {
                cutter.cut_by(simd, &group.chains[chain], &mut cut);
                true
            },
        ));
    }

    /// Whether a corner is behind an edge that a walk has come by. A circle's centre never counts.
    #[inline(always)]
    pub fn hides_corner<S: Simd>(&self, simd: S, chain: &Chain, corner: usize) -> bool {
        let step = self.localize(chain.corner(corner));
        let depth = step.y.abs() - 4.0 * chain.tolerance;
        chain.kind != Kind::Circle && self.horizon.hides(simd, [bearing(step); 2], depth)
    }

    #[inline(always)]
    fn localize(&self, point: Point) -> Point {
        (point - self.center).along(self.axis)
    }

    /// The bearings that slabs span, and their least depths. Across the x axis those are negative.
    #[inline(always)]
    fn outline<S: Simd>(&self, slabs: Slabs<S>) -> ([Quad<S>; 2], Quad<S>) {
        let (along, across) = (self.axis, self.axis.left());
        let depths = slabs.center.dot(across).abs() - slabs.extent(across);
        let mut span = [Quad::splat(depths.simd, 2.0), Quad::splat(depths.simd, -2.0)];
        for corner in slabs.corners() {
            let bearings = Points { x: corner.dot(along), y: corner.dot(across) }.bearing();
            span = [span[0].min(bearings), span[1].max(bearings)];
        }
        (span, depths)
    }

    /// Brings the horizon in to the deeper end of each edge that is well clear of the corner.
    #[inline(always)]
    fn close_behind<S: Simd>(&mut self, simd: S, chain: &Chain) {
        if chain.kind == Kind::Circle {
            return;
        }
        let tolerance = max(self.tolerance, chain.tolerance);
        for edge in chain.edges() {
            let (a, b) = (self.localize(edge.from), self.localize(edge.to));
            let lever = min(a.magnitude(), b.magnitude());
            let (from, to) = (min(bearing(a), bearing(b)), max(bearing(a), bearing(b)));
            if lever > 1e4 * tolerance && to - from <= WIDEST_SPAN {
                let doubt = 1e-9 + 16.0 * tolerance / lever;
                let depth = max(a.y.abs(), b.y.abs()) * (1.0 + 1e-9) + 16.0 * tolerance;
                self.horizon.close(simd, [from + doubt, to - doubt], depth);
            }
        }
    }
}
