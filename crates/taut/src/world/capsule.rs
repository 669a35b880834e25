//! A filter for walks of the BVH: what may lie within some distance of a segment.

use fearless_simd::prelude::*;

use super::bvh::{CORNERS, Chain, Node, mask};
use crate::geometry::quad::{lanes, vectorized};
use crate::geometry::{Segment, max, min, tolerance};
use crate::{Bounds, Piece, Point};

/// A margin in tolerances, well above any that the tests of contact allow.
const ROUNDINGS: f64 = 16.0;

/// The points within a distance of a segment. Its tests let too much through, never too little.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Capsule {
    axis: Segment,
    /// Of unit length, at right angles to the axis.
    across: Point,
    reach: f64,
    pub bounds: Bounds,
}

impl Capsule {
    pub fn new(axis: Segment, reach: f64) -> Self {
        let step = axis.to - axis.from;
        let has_direction = step.magnitude() > tolerance(0.0);
        let across = if has_direction { step.unit().left() } else { Point::new(0.0, 1.0) };
        let reach = reach + 8.0 * tolerance(axis.magnitude() + reach);
        Self { axis, across, reach, bounds: axis.bounds().grown(reach) }
    }

    /// A capsule around an arc of at most a half turn, given by its chord and its radius.
    pub fn around_arc(chord: Segment, radius: f64, reach: f64) -> Self {
        let step = chord.to - chord.from;
        // No less than the arc's height above its chord.
        Self::new(chord, reach + 0.25 * step.dot(step) / radius)
    }

    /// A capsule around what an agent sweeps along a piece of a path.
    pub fn along(piece: &Piece, radius: f64) -> Self {
        let axis = Segment::new(piece.start(), piece.end());
        let (bulge, magnitude) = match piece {
            Piece::Line { .. } => (0.0, axis.magnitude()),
            // No point of an arc is further from its chord than 1 - cos(sweep / 2) radii.
            Piece::Arc(arc) => (
                arc.radius * min(arc.sweep * arc.sweep / 8.0, 2.0),
                arc.center.magnitude() + arc.radius,
            ),
        };
        Self::new(axis, radius + bulge + ROUNDINGS * tolerance(magnitude + radius))
    }

    /// The same for an agent that stands still.
    pub fn around(point: Point, radius: f64) -> Self {
        Self::along(&Piece::Line { from: point, to: point }, radius)
    }

    #[inline]
    pub fn meets(&self, bounds: Bounds) -> bool {
        self.bounds.intersects(bounds) && {
            let extent = self.across.abs().dot(bounds.max - bounds.min) * 0.5;
            self.across.dot(bounds.center() - self.axis.from).abs() <= extent + self.reach
        }
    }

    pub fn touches(&self, chain: &Chain) -> bool {
        let (axis, reach) = (self.axis, self.reach + chain.radius + ROUNDINGS * chain.tolerance);
        let gap = |a: Segment, b: Segment| min(a.distance(b.from), a.distance(b.to));
        chain.edges().any(|edge| {
            min(gap(axis, edge), gap(edge, axis)) <= reach || axis.crossing(edge).is_some()
        })
    }

    /// A mask of the children of a node that may meet it, by their boxes and their oriented boxes.
    #[inline]
    pub fn lanes(&self, node: &Node) -> u32 {
        let Self { axis: Segment { from, to }, across, reach, bounds } = *self;
        vectorized!(simd => {
            let boxes = node.boxes(simd);
            let offset = boxes.from(from).double_center().dot(across).abs();
            let mut near =
                boxes.meet(bounds) & offset.simd_le(boxes.size().dot(across.abs()) + 2.0 * reach);
            if let Some(oriented) = node.oriented_boxes(simd, from) {
                near &= oriented.center.dot(across).abs().simd_le(oriented.extent(across) + reach)
                    & oriented.gap_squared(Point::default(), to - from).simd_le(reach * reach);
            }
            lanes(near)
        })
    }

    /// A mask of the edges of a chain that may meet it.
    #[inline]
    pub fn edges(&self, chain: &Chain) -> u32 {
        let margin = 8.0 * chain.tolerance;
        let reach = self.reach + chain.radius + margin;
        let offset = |point: Point| self.across.dot(point - self.axis.from);
        let is_near = |corner| {
            let Segment { from, to } = chain.edge(corner);
            let (a, b) = (offset(from), offset(to));
            (min(a, b) <= reach) & (max(a, b) >= -reach)
        };
        chain.edges_in(self.bounds.grown(margin)) & mask::<CORNERS>(is_near)
    }
}
