//! Where endless lines and whole circles meet. Within the tolerance of a tangent they meet once.

use super::{Point, Segment, max};

type Meetings = [Option<Point>; 2];

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Carrier {
    /// The line through a segment that has a length.
    Line(Segment),
    Circle(Point, f64),
}

impl Carrier {
    pub fn meet(self, other: Self, tolerance: f64) -> impl Iterator<Item = Point> {
        let meetings = match (self, other) {
            (Self::Line(a), Self::Line(b)) => lines(a, b),
            (Self::Line(line), Self::Circle(center, radius))
            | (Self::Circle(center, radius), Self::Line(line)) => {
                let along = (line.to - line.from).unit();
                let [from, to] = [line.from - center, line.to - center];
                let nearer = if from.magnitude() <= to.magnitude() { from } else { to };
                let height = along.cross(nearer);
                chord((center, radius), along.left(), height, radius - height.abs(), tolerance)
            }
            (Self::Circle(a, a_radius), Self::Circle(b, b_radius)) if a_radius <= b_radius => {
                circles((a, a_radius), (b, b_radius), tolerance)
            }
            (Self::Circle(a, a_radius), Self::Circle(b, b_radius)) => {
                circles((b, b_radius), (a, a_radius), tolerance)
            }
        };
        meetings.into_iter().flatten()
    }
}

fn lines(a: Segment, b: Segment) -> Meetings {
    let (along, other) = (a.to - a.from, b.to - b.from);
    let point = a.from + along * ((b.from - a.from).cross(other) / along.cross(other));
    [(point.x + point.y).is_finite().then_some(point), None]
}

fn circles(small: (Point, f64), (center, radius): (Point, f64), tolerance: f64) -> Meetings {
    let apart = small.0.distance(center);
    if apart <= tolerance {
        return [None; 2];
    }
    let overlap = small.1 - (apart - radius).abs();
    let height = ((apart - radius) * (apart + radius) + small.1 * small.1) / (2.0 * apart);
    chord(small, (center - small.0) * (1.0 / apart), height, overlap, tolerance)
}

/// The ends of a circle's chord at a height along a unit normal. `overlap` is how far the shapes
/// would have to move to be tangent, and is negative if they miss.
fn chord(
    circle: (Point, f64),
    normal: Point,
    height: f64,
    overlap: f64,
    tolerance: f64,
) -> Meetings {
    let (center, radius) = circle;
    if overlap <= tolerance {
        return [(overlap >= -tolerance).then(|| center + normal * radius.copysign(height)), None];
    }
    let half = normal.left() * max((radius - height) * (radius + height), 0.0).sqrt();
    [normal * height - half, normal * height + half].map(|offset| Some(center + offset))
}
