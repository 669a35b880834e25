use super::{Bounds, Point, max, min, tolerance};

/// The straight line between two points, which may coincide.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Segment {
    pub from: Point,
    pub to: Point,
}

impl Segment {
    #[inline]
    pub fn new(from: Point, to: Point) -> Self {
        Self { from, to }
    }

    #[inline]
    pub fn bounds(self) -> Bounds {
        Bounds::at(self.from).union(Bounds::at(self.to))
    }

    #[inline]
    pub fn magnitude(self) -> f64 {
        max(self.from.magnitude(), self.to.magnitude())
    }

    /// The step from `point` to the closest point of the segment.
    #[inline]
    pub fn offset_from(self, point: Point) -> Point {
        let (along, start) = (self.to - self.from, self.from - point);
        let share = -start.dot(along) / along.dot(along);
        if share >= 1.0 {
            return self.to - point;
        }
        start + along * min(max(share, 0.0), 1.0)
    }

    #[inline]
    pub fn distance(self, point: Point) -> f64 {
        self.offset_from(point).length()
    }

    /// The tolerance for comparing the segment with `point`.
    #[inline]
    pub fn tolerance_at(self, point: Point) -> f64 {
        tolerance(max(self.magnitude(), point.magnitude()))
    }

    #[inline]
    pub fn touches(self, point: Point) -> bool {
        self.distance(point) <= self.tolerance_at(point)
    }

    /// Whether the segment crosses the ray from a point to the right. An end at the ray's height
    /// counts as below it, so a closed outline's crossings tell whether the point is inside.
    #[inline]
    pub fn passes_right_of(self, point: Point) -> bool {
        let (Self { from, to }, rises) = (self, self.to.y > point.y);
        (from.y > point.y) != rises && ((to - from).cross(point - from) > 0.0) == rises
    }

    /// A point of this segment and one of the other that are as close as any.
    pub fn closest_pair(self, other: Self) -> [Point; 2] {
        let (own_ends, other_ends) = ([self.from, self.to], [other.from, other.to]);
        if let Some(shared) = own_ends.into_iter().find(|end| other_ends.contains(end)) {
            return [shared; 2];
        }
        let from_own = |point: Point| [point, point + other.offset_from(point)];
        let from_other = |point: Point| [point + self.offset_from(point), point];
        let pairs = own_ends.into_iter().chain(self.crossing(other)).map(from_own);
        let closer = |a: [Point; 2], b: [Point; 2]| {
            if b[0].distance(b[1]) < a[0].distance(a[1]) { b } else { a }
        };
        pairs.chain([from_other(other.to)]).fold(from_other(other.from), closer)
    }

    /// The point where each segment passes from one side of the other to its other side.
    pub fn crossing(self, other: Self) -> Option<Point> {
        let offsets = |line: Self, ends: Self| {
            [ends.from, ends.to].map(|end| (line.to - line.from).cross(end - line.from))
        };
        let straddles = |[a, b]: [f64; 2]| (a < 0.0 && b > 0.0) || (a > 0.0 && b < 0.0);
        let [from, to] = offsets(other, self);
        (straddles([from, to]) && straddles(offsets(self, other)))
            .then(|| self.from + (self.to - self.from) * (from / (from - to)))
    }
}
