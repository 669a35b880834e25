//! One side of a goal's shape, as something to be seen.

use crate::Point;
use crate::geometry::{Carrier, Segment, angle, max, tolerance};

/// An edge, or a circle round an edge of no length. With no thickness that is a point.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Face {
    pub edge: Segment,
    pub thickness: f64,
}

impl Face {
    pub fn tolerance(self) -> f64 {
        tolerance(self.edge.magnitude() + self.thickness)
    }

    /// `None` for a point.
    pub fn carrier(self) -> Option<Carrier> {
        match self.edge.from == self.edge.to {
            true => {
                (self.thickness > 0.0).then_some(Carrier::Circle(self.edge.from, self.thickness))
            }
            false => Some(Carrier::Line(self.edge)),
        }
    }

    pub fn touches(self, point: Point, slack: f64) -> bool {
        self.edge.distance(point) <= self.thickness + slack
    }

    /// Its closest point. An end is given exactly.
    pub fn closest(self, to: Point) -> Point {
        let Segment { from, to: last } = self.edge;
        let share = (to - from).dot(last - from) / (last - from).dot(last - from);
        match share {
            1.0.. => last,
            0.0.. => from + (last - from) * share,
            _ if self.thickness == 0.0 => from,
            _ if to.distance(from) <= self.thickness => to,
            _ => from + (to - from).unit() * self.thickness,
        }
    }

    /// Where it meets another.
    pub fn crossings(self, other: Self) -> impl Iterator<Item = Point> {
        let slack = max(self.tolerance(), other.tolerance());
        let [near, far] = [self, other].map(|it| it.edge.bounds().grown(it.thickness + slack));
        let both = self.carrier().zip(other.carrier()).filter(|_| near.intersects(far));
        let is_on_both =
            move |at: &Point| [self, other].iter().all(|it| it.touches(*at, 4.0 * slack));
        both.into_iter().flat_map(move |(own, other)| own.meet(other, slack)).filter(is_on_both)
    }

    /// The point at which a ray in a unit direction comes to it.
    pub fn hit(self, origin: Point, direction: Point) -> Option<Point> {
        let Segment { from, to } = self.edge;
        let miss = direction.cross(from - origin);
        let at = if from == to {
            let half = ((self.thickness - miss) * (self.thickness + miss)).sqrt();
            from - direction.left() * miss - direction * half
        } else {
            let share =
                Some(miss / direction.cross(from - to)).filter(|it| (0.0..=1.0).contains(it));
            from + (to - from) * share?
        };
        // A ray that misses a circle has left no number here.
        (direction.dot(at - origin) >= -4.0 * self.tolerance()).then_some(at)
    }

    /// The unit normal at one of its points. Of an edge's two, it is the one nearer a direction.
    pub fn normal(self, at: Point, outwards: Point) -> Point {
        let Segment { from, to } = self.edge;
        if from == to {
            return (at - from).unit();
        }
        let normal = (to - from).unit().left();
        if normal.dot(outwards) < 0.0 { -normal } else { normal }
    }

    /// Its point at about a share of the way between two others.
    pub fn between(self, [first, last]: [Point; 2], share: f64) -> Point {
        let (at, center) = (first + (last - first) * share, self.edge.from);
        if self.thickness > 0.0 { center + (at - center).unit() * self.thickness } else { at }
    }

    /// A number that grows along it. On a circle it begins at the side away from an eye.
    pub fn order(self, at: Point, eye: Point) -> f64 {
        let Segment { from, to } = self.edge;
        match from == to {
            true => angle::heading((at - from).along(eye - from)),
            false => (at - from).dot(to - from),
        }
    }
}
