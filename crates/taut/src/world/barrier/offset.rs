//! The curves that a tracer follows: a line on each side of an edge, and a circle round a vertex.

use crate::Point;
use crate::geometry::angle::bearing;
use crate::geometry::{Segment, max, tolerance};

/// The progress of a whole turn round a circle.
pub(super) const FULL_TURN: f64 = 4.0;

/// The unit of the distances by which offsets differ, in tolerances. It is large enough for
/// rounding to decide next to nothing, and small enough to miss next to no gap.
const SPREAD: f64 = 1024.0;

/// A directed curve that has the blocked side on its left.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Curve {
    Line {
        start: Point,
        direction: Point,
        length: f64,
    },
    /// Counter-clockwise.
    Circle {
        center: Point,
        radius: f64,
    },
}

impl Curve {
    pub fn line(Segment { from, to }: Segment) -> Self {
        let length = from.distance(to);
        Self::Line { start: from, direction: (to - from) * (1.0 / length), length }
    }

    /// The point at which this curve crosses another from its right to its left. There is at most
    /// one. It may lie beyond the ends of this one.
    #[inline]
    pub fn entry_into(self, other: Self) -> Option<Point> {
        let half_chord = |radius: f64, height: f64| {
            (height.abs() < radius).then(|| ((radius - height) * (radius + height)).sqrt())
        };
        match (self, other) {
            (_, Self::Line { start: origin, direction: axis, length }) => {
                let along = match self {
                    Self::Line { start, direction, .. } => {
                        let slant = Some(axis.cross(direction)).filter(|&slant| slant > 0.0)?;
                        (start - origin).cross(direction) / slant
                    }
                    Self::Circle { center, radius } => {
                        let center = (center - origin).along(axis);
                        center.x + half_chord(radius, center.y)?
                    }
                };
                (0.0..=length).contains(&along).then(|| origin + axis * along)
            }
            (Self::Line { start, direction, .. }, Self::Circle { center, radius }) => {
                let center = (center - start).along(direction);
                Some(start + direction * (center.x - half_chord(radius, center.y)?))
            }
            (Self::Circle { center: own, radius: a }, Self::Circle { center, radius: b }) => {
                let (apart, right) = (own.distance(center), -(center - own).left());
                // The smaller circle knows the chord better.
                let (small, large) = if a <= b { (a, b) } else { (b, a) };
                let (from, to) = if a <= b { (own, center) } else { (center, own) };
                let height = ((apart - large) * (apart + large) + small * small) / (2.0 * apart);
                let half = half_chord(small, height)?;
                Some(from + ((to - from) * height + right * half) * (1.0 / apart))
            }
        }
    }

    /// A measure that grows with the way along the curve from one of its points to another.
    /// A point that is no more than `slack` behind counts as here.
    #[inline]
    pub fn progress(self, from: Point, to: Point, slack: f64) -> Option<f64> {
        match self {
            Self::Line { direction, .. } => {
                let along = direction.dot(to - from);
                (along >= -slack).then(|| max(along, 0.0))
            }
            Self::Circle { center, .. } => {
                Some(match bearing((to - center).along(from - center)) {
                    turn if turn >= 0.0 => turn,
                    _ if (to - from).magnitude() <= slack => 0.0,
                    turn => turn + FULL_TURN,
                })
            }
        }
    }
}

/// An edge, a vertex or a circle.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Feature {
    /// A vertex's or a circle's has no length.
    pub skeleton: Segment,
    /// Above zero only for a circle.
    pub radius: f64,
    pub owner: u32,
}

/// The shortest line between the skeletons of two features.
pub(super) struct Bridge {
    pub ends: [Point; 2],
    /// The room between the features, which is 0 if they touch.
    pub gap: f64,
}

impl Feature {
    pub fn tolerance(self) -> f64 {
        tolerance(max(self.skeleton.magnitude(), self.radius))
    }

    pub fn bridge_to(self, other: Self) -> Bridge {
        let ends = self.skeleton.closest_pair(other.skeleton);
        let gap = ends[0].distance(ends[1]) - self.radius - other.radius;
        // Half the tolerance, so that every other test agrees that they touch.
        let touch = gap <= 0.5 * max(self.tolerance(), other.tolerance());
        Bridge { ends, gap: if touch { 0.0 } else { gap } }
    }
}

/// How far the curves are from their features.
///
/// That is a little less than the agent's radius, so that a gap which it just fits stays open, but
/// never nothing. Each feature has a distance of its own, so that no two curves coincide or are
/// tangent, and no three meet in a point. Those of vertices are larger, so each line ends in a circle.
#[derive(Clone, Copy, Debug)]
pub(super) struct Offsets {
    least: f64,
    spread: f64,
}

impl Offsets {
    pub fn new(radius: f64, magnitude: f64) -> Self {
        let spread = SPREAD * tolerance(max(magnitude, radius));
        Self { least: max(radius - 4.0 * spread, spread), spread }
    }

    /// No curve is further than this from its feature.
    pub fn reach(self) -> f64 {
        self.least + 3.0 * self.spread
    }

    /// The distance that rounding can move a crossing by.
    pub fn slack(self) -> f64 {
        self.spread / SPREAD
    }

    #[inline]
    pub fn circle(self, center: Point, own_radius: f64) -> Curve {
        let share = 2.0 + scatter(key(center) ^ own_radius.to_bits());
        Curve::Circle { center, radius: own_radius + self.least + share * self.spread }
    }

    /// The line to the right of an edge, and the one to its left, which runs the other way.
    #[inline]
    pub fn sides(self, Segment { from, to }: Segment) -> [Curve; 2] {
        let length = from.distance(to);
        let direction = (to - from) * (1.0 / length);
        let share = scatter(key(from).wrapping_add(key(to)));
        let shift = direction.left() * (self.least + share * self.spread);
        [
            Curve::Line { start: from - shift, direction, length },
            Curve::Line { start: to + shift, direction: -direction, length },
        ]
    }
}

/// The golden ratio's multiplier of Fibonacci hashing.
const MIXER: u64 = 0x9E37_79B9_7F4A_7C15;

fn mix(bits: u64) -> u64 {
    (bits ^ bits >> 32).wrapping_mul(MIXER)
}

fn key(point: Point) -> u64 {
    mix(mix((point.x + 0.0).to_bits()).rotate_left(29) ^ (point.y + 0.0).to_bits())
}

/// A number from 0 to 1 that looks random.
fn scatter(bits: u64) -> f64 {
    f64::from((mix(bits) >> 32) as u32) / f64::from(u32::MAX)
}
