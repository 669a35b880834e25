//! What a corner among long, thin spikes can see.
//!
//! A spike hides those behind it, but its root is much further away than their tips, so a horizon
//! of distances cannot tell. One of depths across the spikes can. It serves agents of any size, as
//! the line from a corner to whatever an agent touches next lies within the area that it sweeps.

use std::ops::ControlFlow;

use fearless_simd::f32x4;
use fearless_simd::prelude::*;

use super::horizon::Horizon;
use super::walk::{Children, Walk};
use crate::Point;
use crate::geometry::angle::bearing;
use crate::geometry::quad::{OrientedBoxes, Points, Quad, lanes, vectorized};
use crate::geometry::{Disc, Extremes, max, min};
use crate::world::bvh::{Chain, Kind, Node, ObstacleIndex};
use crate::world::clearance::Cutter;

/// A difference of bearings that is plainly less than a half turn.
const WIDEST_SPAN: f64 = 1.99;
/// The error of an angle, or the relative error of a depth, in double precision with much to spare.
const ROUNDING: f64 = 1e-9;
/// The tolerances by which the horizon stays clear of the exact tests.
const TOLERANCES: f64 = super::view::TOLERANCES as f64;
/// An edge that ends within this many tolerances of the corner hides nothing.
const KEEP_OUT: f64 = 1e4;

/// The spikes on both sides of a corner are within this many times the width of its own.
const NEIGHBOURING_WIDTHS: f64 = 4.0;

/// How the spikes lie at a corner of a comb.
#[derive(Clone, Copy, Debug)]
pub(super) struct Spikes {
    /// A step along them.
    pub grain: Point,
    /// How far the corner's own edges run across them.
    pub width: f64,
}

/// The view from a corner, in a frame with x along the spikes.
///
/// It works in double precision. Rounding for the horizon keeps the order of any two numbers, or
/// makes them equal, and then the horizon hides nothing.
#[derive(Clone, Copy)]
pub(super) struct Comb {
    center: Point,
    axis: Point,
    tolerance: f64,
}

impl Comb {
    /// Starts a horizon to go with it, from the spikes right beside the corner.
    ///
    /// A walk may well come to those late, as the box of a distant bunch of spikes can hold the corner
    /// too. It would then find nothing hidden.
    pub fn new(corner: Disc, spikes: Spikes, group: &ObstacleIndex, horizon: &mut Horizon) -> Self {
        let comb = Self {
            center: corner.center,
            axis: spikes.grain.unit(),
            tolerance: corner.tolerance(),
        };
        let range = NEIGHBOURING_WIDTHS * spikes.width;
        horizon.reset(2.0, f32::INFINITY);
        let _ = vectorized!(simd => group.tree.walk_lanes::<()>(
            group.tree.root(),
            #[inline(always)]
            |node| lanes(comb.boxes(simd, node).distance_squared().simd_le(range * range)),
            #[inline(always)]
            |chain| {
                comb.close_behind(simd, &group.chains[chain], horizon);
                ControlFlow::Continue(())
            },
        ));
        comb
    }

    #[inline(always)]
    fn boxes<S: Simd>(&self, simd: S, node: &Node) -> OrientedBoxes<S> {
        match node.oriented_boxes(simd, self.center) {
            Some(boxes) => boxes,
            None => OrientedBoxes::upright(node.boxes(simd).from(self.center)),
        }
    }

    /// Reports the cuts of the chains in sight. Whatever is hidden blocks no more of the rim.
    #[cold]
    pub fn for_each_cut(
        corner: Disc,
        spikes: Spikes,
        group: &ObstacleIndex,
        cutter: &Cutter,
        mut cut: impl FnMut(Point),
    ) {
        let mut horizon = Horizon::default();
        let comb = Self::new(corner, spikes, group, &mut horizon);
        vectorized!(simd => Walk::default().through(
            simd,
            &group.tree,
            &mut horizon,
            #[inline(always)]
            |node| Children { ahead: cutter.lanes_of(simd, node), ..comb.children(simd, node) },
            #[inline(always)]
            |chain, horizon| {
                let chain = &group.chains[chain.child.index()];
                cutter.cut_by(simd, chain, &mut cut);
                comb.close_behind(simd, chain, horizon);
                true
            },
        ));
    }

    /// The bearings that a node's children span, and their least depths. Across the x axis those
    /// are zero.
    #[inline(always)]
    pub fn children<S: Simd>(&self, simd: S, node: &Node) -> Children<S> {
        let boxes = self.boxes(simd, node);
        let (along, across) = (self.axis, self.axis.left());
        let depths = boxes.center.dot(across).abs() - boxes.extent(across);
        let (mut from, mut to) = (Quad::splat(simd, 2.0), Quad::splat(simd, -2.0));
        for corner in boxes.corners() {
            let bearings = Points { x: corner.dot(along), y: corner.dot(across) }.bearing();
            (from, to) = (from.lesser(bearings), to.greater(bearings));
        }
        let spans: [f32x4<S>; 2] = from.narrow(to).split().into();
        let (depths, distances) = depths.greater(0.0).narrow(boxes.distance_squared()).split();
        Children { spans, depths, distances, ahead: node.used(), outside: 0 }
    }

    /// Whether a corner is behind an edge that a walk has come by. A circle's centre never counts.
    #[inline(always)]
    pub fn hides_corner<S: Simd>(
        &self,
        simd: S,
        chain: &Chain,
        corner: usize,
        horizon: &Horizon,
    ) -> bool {
        let step = self.localize(chain.corner(corner));
        let depth = step.y.abs() - 4.0 * chain.tolerance;
        chain.kind != Kind::Circle
            && depth > 0.0
            && horizon.hides(simd, [bearing(step) as f32; 2], depth as f32)
    }

    #[inline(always)]
    fn localize(&self, point: Point) -> Point {
        (point - self.center).along(self.axis)
    }

    /// Brings the horizon in to the deeper end of each edge that is well clear of the corner.
    #[inline(always)]
    pub fn close_behind<S: Simd>(&self, simd: S, chain: &Chain, horizon: &mut Horizon) {
        if chain.kind == Kind::Circle {
            return;
        }
        let tolerance = max(self.tolerance, chain.tolerance);
        for edge in chain.edges() {
            let (a, b) = (self.localize(edge.from), self.localize(edge.to));
            let lever = min(a.magnitude(), b.magnitude());
            let (from, to) = (min(bearing(a), bearing(b)), max(bearing(a), bearing(b)));
            if lever > KEEP_OUT * tolerance && to - from <= WIDEST_SPAN {
                let doubt = ROUNDING + TOLERANCES * tolerance / lever;
                let depth = max(a.y.abs(), b.y.abs()) * (1.0 + ROUNDING) + TOLERANCES * tolerance;
                // Rounded inwards, so that the gap between two edges cannot close.
                let span = [((from + doubt) as f32).next_up(), ((to - doubt) as f32).next_down()];
                horizon.close(simd, span, depth as f32);
            }
        }
    }
}
