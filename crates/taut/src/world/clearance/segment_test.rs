//! A straight piece that is to be tested, with its ends and the frame that things are measured in.

use super::FreePoint;
use crate::Point;
use crate::geometry::{Disc, Side, Tangent, max, min, tolerance};

/// However short a piece to a corner is, an edge at a wider angle does not run along it.
const WIDEST_WOBBLE: f64 = 1e-3;

/// What a straight piece starts or ends at.
#[derive(Clone, Copy, Debug)]
pub(crate) enum End<'a> {
    /// A corner or circle that lies to this side, with the tolerance of its disc.
    Beside(Side, f64),
    /// The path's own start or goal.
    At(&'a FreePoint),
}

impl End<'_> {
    /// The same end of a piece that runs the other way.
    fn reversed(self) -> Self {
        match self {
            Self::Beside(side, tolerance) => Self::Beside(side.opposite(), tolerance),
            at => at,
        }
    }
}

impl From<Disc> for End<'_> {
    #[inline]
    fn from(disc: Disc) -> Self {
        Self::Beside(disc.side, disc.tolerance())
    }
}

/// A straight piece of a path, to be tested against the obstacles.
#[derive(Clone, Copy, Debug)]
pub(crate) struct SegmentTest<'a> {
    pub(super) line: Tangent,
    pub(super) ends: [End<'a>; 2],
    pub(super) tolerances: [f64; 2],
    pub(super) radius: f64,
    /// How far from the line anything matters.
    pub(super) reach: f64,
}

impl<'a> SegmentTest<'a> {
    #[inline]
    pub fn new(mut line: Tangent, ends: [End<'a>; 2], radius: f64) -> Self {
        let tolerances = ends.map(|end| match end {
            End::Beside(_, tolerance) => tolerance,
            End::At(point) => point.tolerance,
        });
        let by_ends = || (tolerances[0] + tolerances[1]) / line.length;
        line.wobble = match ends {
            [End::Beside(..), End::Beside(..)] => min(line.wobble, WIDEST_WOBBLE),
            // Two free points on one edge must see that it runs along them, however close they are.
            [End::At(_), End::At(_)] => max(line.wobble, by_ends()),
            _ => min(max(line.wobble, by_ends()), WIDEST_WOBBLE),
        };
        let reach = radius + 2.0 * max(tolerances[0], tolerances[1]);
        Self { line, ends, tolerances, radius, reach }
    }

    #[cold]
    pub(super) fn reversed(&self) -> Self {
        let (Tangent { from, to, direction, .. }, [start, end]) = (self.line, self.ends);
        Self {
            line: Tangent { from: to, to: from, direction: -direction, ..self.line },
            ends: [end.reversed(), start.reversed()],
            tolerances: [self.tolerances[1], self.tolerances[0]],
            ..*self
        }
    }

    /// A point's distance along the piece, and to the left of it.
    #[inline]
    pub(super) fn localize(&self, point: Point) -> Point {
        let Tangent { from, to, direction, length, .. } = self.line;
        let along = direction.dot(point - from);
        // Measuring from the nearer end keeps a far end's rounding out of the result.
        let nearer = if along > 0.5 * length { to } else { from };
        Point::new(along, direction.cross(point - nearer))
    }

    /// How far rounding of its ends could shift the line, at a distance along it.
    #[inline]
    pub(super) fn tolerance_at(&self, along: f64) -> f64 {
        let [from, to] = self.tolerances;
        from + (to - from) * min(max(along / self.line.length, 0.0), 1.0)
    }

    #[inline]
    pub(super) fn tolerance_along(&self, a: f64, b: f64, magnitude: f64) -> f64 {
        let [from, to] = self.tolerances;
        let worst = if from > to { min(a, b) } else { max(a, b) };
        max(self.tolerance_at(worst), tolerance(magnitude))
    }
}
