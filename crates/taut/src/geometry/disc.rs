use super::{Point, max, tolerance};

/// The share of a disc's radius by which a point may be inside it and still have a tangent. A start
/// or goal is free by the tolerance of a vertex's edges, which near the origin is far above the disc's.
const JUST_INSIDE: f64 = 1e-6;

/// Where a disc lies as a path passes it, which is also the way the path turns round it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Side {
    Left,
    Right,
}

impl Side {
    pub const BOTH: [Self; 2] = [Self::Left, Self::Right];

    /// The sign of a turn to this side.
    #[inline]
    pub fn sign(self) -> f64 {
        match self {
            Self::Left => 1.0,
            Self::Right => -1.0,
        }
    }

    #[inline]
    pub fn opposite(self) -> Self {
        match self {
            Self::Left => Self::Right,
            Self::Right => Self::Left,
        }
    }
}

/// A circle that an agent's centre travels round in one sense. It may be a single point.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Disc {
    pub center: Point,
    pub radius: f64,
    pub side: Side,
}

/// The straight piece that leaves one disc and arrives at another without a kink.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Tangent {
    pub from: Point,
    pub to: Point,
    /// Of unit length, and meaningful even if the discs touch and the tangent has no length.
    pub direction: Point,
    pub length: f64,
    /// The angle by which rounding of the two discs could turn the direction.
    pub wobble: f64,
}

impl Disc {
    #[inline]
    pub fn point(center: Point) -> Self {
        Self { center, radius: 0.0, side: Side::Left }
    }

    #[inline]
    pub fn tolerance(self) -> f64 {
        tolerance(max(self.center.magnitude(), self.radius))
    }

    /// Where on the rim the path has this direction.
    #[inline]
    pub fn rim(self, direction: Point) -> Point {
        self.center - direction.left() * (self.radius * self.side.sign())
    }

    /// `None` if the discs coincide, or overlap too far for a tangent between these sides.
    #[inline(always)]
    pub fn tangent_to(self, other: Self) -> Option<Tangent> {
        let tolerance = max(self.tolerance(), other.tolerance());
        let step = other.center - self.center;
        let distance = step.length();
        let shift = other.radius * other.side.sign() - self.radius * self.side.sign();
        let gap = distance - shift.abs();
        let is_just_inside = || self.radius * other.radius == 0.0 && gap > -JUST_INSIDE * distance;
        if distance <= tolerance || (gap < -tolerance && !is_just_inside()) {
            return None;
        }
        let (direction, length, lever) = if shift == 0.0 {
            // Dividing by the larger coordinate first gives parallel steps the very same direction.
            let scale = step.magnitude();
            (Point::new(step.x / scale, step.y / scale).unit(), distance, distance)
        } else if gap <= tolerance {
            // Discs that touch do so exactly: the square root below would magnify their rounding.
            (step.left() * (-shift.signum() / distance), 0.0, (distance * tolerance).sqrt())
        } else {
            let length = (gap * (distance + shift.abs())).sqrt();
            ((step * length - step.left() * shift) * (1.0 / (distance * distance)), length, length)
        };
        let (from, to) = (self.rim(direction), other.rim(direction));
        Some(Tangent { from, to, direction, length, wobble: 2.0 * tolerance / lever })
    }
}
