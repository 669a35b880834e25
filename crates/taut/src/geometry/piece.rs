use super::{Point, angle};

/// A straight line or an arc of a circle: what paths and outlines are made of.
///
/// There will never be more cases.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Piece {
    /// A straight line.
    Line {
        /// Where it starts.
        from: Point,
        /// Where it ends.
        to: Point,
    },
    /// An arc of a circle.
    Arc(Arc),
}

/// An arc of a circle, with a direction.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Arc {
    pub(crate) center: Point,
    pub(crate) radius: f64,
    pub(crate) from: Point,
    pub(crate) to: Point,
    pub(crate) start_angle: f64,
    pub(crate) sweep: f64,
}

impl Piece {
    /// Where the piece starts.
    pub fn start(&self) -> Point {
        match *self {
            Self::Line { from, .. } | Self::Arc(Arc { from, .. }) => from,
        }
    }

    /// Where the piece ends.
    pub fn end(&self) -> Point {
        match *self {
            Self::Line { to, .. } | Self::Arc(Arc { to, .. }) => to,
        }
    }

    /// The distance along the piece from its start to its end.
    pub fn length(&self) -> f64 {
        match self {
            Self::Line { from, to } => from.distance(*to),
            Self::Arc(arc) => arc.radius * arc.sweep.abs(),
        }
    }

    /// The point at a distance along the piece, or the nearer end for a distance outside it.
    pub fn point_at(&self, distance: f64) -> Point {
        match (self, self.share(distance)) {
            (_, 0.0) => self.start(),
            (_, 1.0) => self.end(),
            (Self::Line { from, to }, share @ ..=0.5) => *from + (*to - *from) * share,
            (Self::Line { from, to }, share) => *to + (*from - *to) * (1.0 - share),
            (Self::Arc(arc), share) => arc.center + arc.outward(share) * arc.radius,
        }
    }

    /// The direction of travel at a distance along the piece, in radians from -π to π.
    pub fn heading_at(&self, distance: f64) -> f64 {
        angle::heading(match self {
            Self::Line { from, to } => *to - *from,
            Self::Arc(arc) => arc.outward(self.share(distance)).left() * arc.sweep.signum(),
        })
    }

    fn share(&self, distance: f64) -> f64 {
        if distance > 0.0 { (distance / self.length()).min(1.0) } else { 0.0 }
    }

    /// What is left of the piece after a distance along it.
    pub(crate) fn after(self, distance: f64) -> Self {
        let (from, share) = (self.point_at(distance), self.share(distance));
        match self {
            Self::Line { to, .. } => Self::Line { from, to },
            Self::Arc(arc) => Self::Arc(Arc {
                from,
                start_angle: angle::wrapped(
                    arc.start_angle + arc.sweep * share,
                    std::f64::consts::PI,
                ),
                sweep: arc.sweep * (1.0 - share),
                ..arc
            }),
        }
    }

    pub(crate) fn reversed(self) -> Self {
        match self {
            Self::Line { from, to } => Self::Line { from: to, to: from },
            Self::Arc(arc) => Self::Arc(Arc {
                from: arc.to,
                to: arc.from,
                start_angle: angle::wrapped(arc.start_angle + arc.sweep, std::f64::consts::PI),
                sweep: -arc.sweep,
                ..arc
            }),
        }
    }
}

impl Arc {
    pub(crate) fn new(center: Point, radius: f64, start_angle: f64, sweep: f64) -> Self {
        let at = |angle| center + angle::direction(angle) * radius;
        let (from, to) = (at(start_angle), at(start_angle + sweep));
        Self { center, radius, from, to, start_angle, sweep }
    }

    /// The circle's centre.
    pub fn center(&self) -> Point {
        self.center
    }

    /// The circle's radius.
    pub fn radius(&self) -> f64 {
        self.radius
    }

    /// Where the arc starts.
    pub fn from(&self) -> Point {
        self.from
    }

    /// Where the arc ends.
    pub fn to(&self) -> Point {
        self.to
    }

    /// The angle at which the centre sees the start, in radians from the x axis.
    pub fn start_angle(&self) -> f64 {
        self.start_angle
    }

    /// The angle that the arc turns through: positive from the x axis towards the y axis.
    pub fn sweep(&self) -> f64 {
        self.sweep
    }

    fn outward(&self, share: f64) -> Point {
        angle::direction(self.start_angle + self.sweep * share)
    }

    /// How many corners a polyline round the outside needs to stay within `excess` radii.
    pub(crate) fn corner_count(&self, excess: f64) -> f64 {
        let widest_step = 2.0 * libm::atan((excess * (2.0 + excess)).sqrt());
        (self.sweep.abs() / widest_step.min(std::f64::consts::FRAC_PI_2)).ceil().max(1.0)
    }

    /// The corners of a polyline from the arc's start to its end whose sides all touch the arc.
    pub(crate) fn outer_corners(&self, count: usize) -> impl Iterator<Item = Point> {
        let step = 1.0 / count as f64;
        let radius = self.radius / libm::cos(0.5 * step * self.sweep);
        (0..count).map(move |i| self.center + self.outward((i as f64 + 0.5) * step) * radius)
    }
}
