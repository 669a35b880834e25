//! The area that an agent sweeps along a path: a filter for what could matter to the path.

use super::bvh::Chain;
use crate::geometry::{Segment, min, tolerance};
use crate::{Bounds, Piece, Point};

/// The points within some distance of one piece of a path. It errs by holding too much.
#[derive(Clone, Copy, Debug)]
pub(super) struct Corridor {
    /// The piece, or an arc's chord.
    axis: Segment,
    /// How far from the axis the corridor reaches, with room for rounding.
    reach: f64,
    pub bounds: Bounds,
}

impl Corridor {
    pub fn new(piece: &Piece, distance: f64) -> Self {
        let axis = Segment::new(piece.start(), piece.end());
        let (bulge, magnitude) = match piece {
            Piece::Line { .. } => (0.0, axis.magnitude()),
            // No point of an arc is further from its chord than 1 - cos(sweep / 2) radii.
            Piece::Arc(arc) => (
                arc.radius * min(arc.sweep * arc.sweep / 8.0, 2.0),
                arc.center.magnitude() + arc.radius,
            ),
        };
        let reach = distance + bulge + ROUNDINGS * tolerance(magnitude + distance);
        Self { axis, reach, bounds: axis.bounds().grown(reach) }
    }

    /// The points within some distance of one point.
    pub fn around(point: Point, distance: f64) -> Self {
        Self::new(&Piece::Line { from: point, to: point }, distance)
    }

    #[inline]
    pub fn meets(&self, bounds: Bounds) -> bool {
        self.bounds.intersects(bounds) && {
            let along = self.axis.to - self.axis.from;
            let half = (bounds.max - bounds.min) * 0.5 + Point::new(self.reach, self.reach);
            along.cross(bounds.center() - self.axis.from).abs() <= along.left().abs().dot(half)
        }
    }

    pub fn touches(&self, chain: &Chain) -> bool {
        let (axis, reach) = (self.axis, self.reach + chain.radius + ROUNDINGS * chain.tolerance);
        let gap = |a: Segment, b: Segment| min(a.distance(b.from), a.distance(b.to));
        chain.edges().any(|edge| {
            min(gap(axis, edge), gap(edge, axis)) <= reach || axis.crossing(edge).is_some()
        })
    }
}

/// A margin in tolerances, well above any that the tests of contact allow.
const ROUNDINGS: f64 = 16.0;
