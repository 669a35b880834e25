//! Closed polylines, which do not repeat their first vertex.

use crate::Point;
use crate::geometry::Segment;

/// The sides of a ring.
pub(crate) fn sides(ring: &[Point]) -> impl Iterator<Item = Segment> {
    let next = ring.iter().skip(1).chain(ring.first());
    ring.iter().zip(next).map(|(&from, &to)| Segment::new(from, to))
}

/// Positive for a counter-clockwise ring.
pub(super) fn signed_area(ring: &[Point]) -> f64 {
    0.5 * sides(ring).map(|side| (side.from - ring[0]).cross(side.to - ring[0])).sum::<f64>()
}
