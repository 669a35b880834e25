//! Sums with points. They use only operations that IEEE 754 rounds alike on every platform.

use taut::Point;

pub(crate) const ZERO: Point = Point::new(0.0, 0.0);

/// The same direction with a length of 1, or [`ZERO`].
pub(crate) fn unit(vector: Point) -> Point {
    let length = vector.length();
    if length > 1e-150 { vector * length.recip() } else { ZERO }
}

/// The same vector, shortened if it is longer than `most`.
pub(crate) fn capped(vector: Point, most: f64) -> Point {
    if vector.dot(vector) > most * most { vector * (most / vector.length()) } else { vector }
}

/// The step from a point to the closest point of a segment.
pub(crate) fn offset_to([from, to]: [Point; 2], point: Point) -> Point {
    let (along, start) = (to - from, from - point);
    let (share, whole) = (-start.dot(along), along.dot(along));
    match share {
        ..=0.0 => start,
        _ if share >= whole => to - point,
        _ => start + along * (share / whole),
    }
}

/// The least distance between two segments.
pub(crate) fn distance_between(one: [Point; 2], other: [Point; 2]) -> f64 {
    let parts = |[from, to]: [Point; 2], [a, b]: [Point; 2]| {
        (to - from).cross(a - from) * (to - from).cross(b - from) < 0.0
    };
    if parts(one, other) && parts(other, one) {
        return 0.0;
    }
    let offsets = [(one, other[0]), (one, other[1]), (other, one[0]), (other, one[1])]
        .map(|(segment, point)| offset_to(segment, point));
    offsets.iter().fold(f64::INFINITY, |least, offset| least.min(offset.dot(*offset))).sqrt()
}

/// A few units in the last place of a point's coordinates.
pub(crate) fn rounding(point: Point) -> f64 {
    (point.x.abs() + point.y.abs()) * (4.0 * f64::EPSILON)
}

/// Sixteen directions, evenly spaced.
pub(crate) fn compass() -> impl Iterator<Item = Point> {
    const COSINE: f64 = 0.923_879_532_511_286_7;
    const SINE: f64 = 0.382_683_432_365_089_8;
    let turn = |direction: &Point| Some(*direction * COSINE + direction.left() * SINE);
    std::iter::successors(Some(Point::new(1.0, 0.0)), turn).take(16)
}
