//! The things that end a line of sight, and the directions in which they do.

use crate::Point;
use crate::geometry::angle::bearing;
use crate::geometry::{Carrier, Segment, max, min, tolerance};

/// The order of a full turn.
pub(super) const FULL_TURN: f64 = 4.0;

/// However near the eye a vertex is, its direction is trusted to this angle.
const WIDEST_WOBBLE: f64 = 1e-5;

/// The rounding of a unit direction.
const LEAST_WOBBLE: f64 = 1e-15;

/// Where sight starts, and the unit direction from which it turns counter-clockwise.
#[derive(Clone, Copy, Debug)]
pub(super) struct Eye {
    pub at: Point,
    pub axis: Point,
}

/// A direction from the eye.
#[derive(Clone, Copy, Debug)]
pub(super) struct Mark {
    /// Grows with the angle from the axis, from 0 to [`FULL_TURN`].
    pub order: f64,
    /// Of unit length.
    pub direction: Point,
    /// The point that gave the direction, which is exact where a computed one would not be.
    pub source: Option<Point>,
    /// The angle by which rounding could turn it.
    pub wobble: f64,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Surface {
    Edge(Segment),
    /// The near side of a circle, by its centre and radius.
    Circle(Point, f64),
    /// The circle round the eye at which sight ends.
    Range(f64),
    /// A solid that the eye is right against.
    Blind,
}

impl Eye {
    pub fn order(&self, offset: Point) -> f64 {
        let local = offset.along(self.axis);
        let bearing = bearing(local).abs();
        if local.y >= 0.0 { bearing } else { FULL_TURN - bearing }
    }

    pub fn toward(&self, offset: Point) -> Mark {
        Mark {
            order: self.order(offset),
            direction: offset.unit(),
            source: None,
            wobble: LEAST_WOBBLE,
        }
    }

    pub fn mark(&self, point: Point) -> Mark {
        let offset = point - self.at;
        let tolerance = tolerance(max(point.magnitude(), self.at.magnitude()));
        let wobble = min(tolerance / offset.length(), WIDEST_WOBBLE);
        Mark { source: Some(point), wobble, ..self.toward(offset) }
    }

    /// The unit direction of an order.
    pub fn direction(&self, order: f64) -> Point {
        let x = (order - 2.0).abs() - 1.0;
        let y = (1.0 - x.abs()).copysign(2.0 - order);
        (self.axis * x + self.axis.left() * y).unit()
    }
}

impl Surface {
    pub fn carrier(self, eye: Point) -> Option<Carrier> {
        match self {
            Self::Edge(edge) => Some(Carrier::Line(edge)),
            Self::Circle(center, radius) => Some(Carrier::Circle(center, radius)),
            Self::Range(range) => Some(Carrier::Circle(eye, range)),
            Self::Blind => None,
        }
    }

    /// Leaves out the range, which says nothing of how exact the things within it are.
    pub fn tolerance(self, eye: Point) -> f64 {
        let magnitude = match self {
            Self::Edge(edge) => edge.magnitude(),
            Self::Circle(center, radius) => max(center.magnitude(), radius),
            Self::Range(_) | Self::Blind => 0.0,
        };
        tolerance(max(magnitude, eye.magnitude()))
    }

    /// How far away the surface is in a unit direction that meets it.
    pub fn depth(self, eye: Point, direction: Point) -> f64 {
        match self {
            Self::Edge(Segment { from, to }) => {
                // Found along the edge, so that even a grazing ray ends on it.
                let (start, end) = (direction.cross(from - eye), direction.cross(to - eye));
                let share = min(max(start / (start - end), 0.0), 1.0);
                direction.dot((from - eye) + (to - from) * share)
            }
            Self::Circle(center, radius) => {
                let miss = direction.cross(center - eye);
                direction.dot(center - eye) - max((radius - miss) * (radius + miss), 0.0).sqrt()
            }
            Self::Range(range) => range,
            Self::Blind => 0.0,
        }
    }

    /// The point of the surface in a mark's direction.
    pub fn point(self, eye: Point, mark: Mark) -> Point {
        let tolerance = self.tolerance(eye);
        let is_on_it = |&point: &Point| match self {
            Self::Edge(edge) => edge.distance(point) <= tolerance,
            Self::Circle(center, radius) => {
                let facing = mark.direction.dot(center - point) >= -4.0 * tolerance;
                facing && (center.distance(point) - radius).abs() <= tolerance
            }
            Self::Range(range) => (eye.distance(point) - range).abs() <= tolerance,
            Self::Blind => false,
        };
        mark.source
            .filter(is_on_it)
            .unwrap_or_else(|| eye + mark.direction * self.depth(eye, mark.direction))
    }
}
