//! The curves across which a path gets into an area, and the points at which it may end on them.

use std::f64::consts::TAU;

use super::conchoid::Conchoid;
use super::fan::Fan;
use crate::geometry::{Carrier, Disc, Segment, angle, max, tolerance};
use crate::world::sight::{Part, Track};
use crate::{Arc, Bounds, Piece, Point};

/// The angle at which a circle begins and ends. No map is likely to cut it just there.
const SEAM: f64 = 0.577_215_664_901_532_9;
/// Within this share of its radius from a circle's centre, rounding decides which way is out.
const CENTRAL: f64 = 1e-9;
/// The angle by which an arc goes on past the curves that it joins, so that a cut just there is found.
const OVERLAP: f64 = 1e-3;
/// The arcs of a circle that is cut in parts. A search gets to three or four of so many.
const ARCS: u32 = 16;

/// A curve of one area of a set.
#[derive(Clone, Debug)]
pub(crate) struct Border {
    pub curve: Curve,
    /// The indices of the area, and of its member among all.
    pub area: usize,
    pub member: usize,
    pub seen: Seen,
}

/// Which point of a goal that must be in sight a place on a border is to see.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Seen {
    /// The closest of the member's edge with this index, or of a circle round that.
    Edge(usize),
    Point(Point),
    /// The one behind a conchoid's pivot.
    ByPivot,
}

#[derive(Clone, Debug)]
pub(crate) enum Curve {
    /// With the area on its left. It has corners unless the outline goes on smoothly at its ends.
    Line {
        line: Segment,
        axis: Point,
        length: f64,
        has_corners: bool,
    },
    /// With the area inside it, or else outside. If only an arc counts, it has the unit directions
    /// to the ends of that, counter-clockwise and less than half a turn apart.
    Circle {
        center: Point,
        radius: f64,
        is_entered: bool,
        cone: Option<[Point; 2]>,
    },
    Point(Point),
    Conchoid(Box<Conchoid>),
    /// It stands for curves that are yet to be worked out, and only bounds them.
    Fan(Fan),
}

/// A point at which the free part of a border ends. It is yet to be tested.
#[derive(Clone, Copy, Debug)]
pub(crate) struct BorderEnd {
    pub at: Point,
    /// The unit direction along the free part, or zero if that is only this point.
    pub inwards: Point,
    /// That part, and whether this is its start.
    pub(super) part: Option<(Track, bool)>,
}

impl Curve {
    pub fn line(line: Segment, has_corners: bool) -> Self {
        let (step, length) = (line.to - line.from, line.from.distance(line.to));
        Self::along(line, (Point::new(step.x / length, step.y / length), length), has_corners)
    }

    /// A line whose unit direction and length are known.
    pub fn along(line: Segment, (axis, length): (Point, f64), has_corners: bool) -> Self {
        match length > tolerance(line.magnitude()) {
            true => Self::Line { line, axis, length, has_corners },
            false => Self::Point(line.from),
        }
    }

    pub fn bounds(&self) -> Bounds {
        match *self {
            Self::Line { line, .. } => line.bounds(),
            Self::Circle { .. } | Self::Fan(_) => {
                let extents = |sign: f64| {
                    let [x, y] =
                        [Point::new(sign, 0.0), Point::new(0.0, sign)].map(|it| self.extent(it));
                    Point::new(x, y) * sign
                };
                Bounds { min: extents(-1.0), max: extents(1.0) }
            }
            Self::Point(at) => Bounds::at(at),
            Self::Conchoid(ref it) => it.chord().bounds().grown(it.bulge()),
        }
    }

    #[inline]
    pub fn distance(&self, from: Point) -> f64 {
        match *self {
            Self::Line { line, .. } => line.distance(from),
            Self::Circle { center, radius, cone, .. } => match nearer_end(cone, from - center) {
                Some(end) => from.distance(center + end * radius),
                None => (from.distance(center) - radius).abs(),
            },
            Self::Point(at) => from.distance(at),
            Self::Conchoid(ref it) => max(it.chord().distance(from) - it.bulge(), 0.0),
            Self::Fan(ref fan) => fan.distance(from),
        }
    }

    /// How far it gets from the origin in a unit direction.
    #[inline]
    pub fn extent(&self, direction: Point) -> f64 {
        match *self {
            Self::Line { line, .. } => max(direction.dot(line.from), direction.dot(line.to)),
            Self::Circle { center, radius, cone, .. } => {
                let share = nearer_end(cone, direction).map_or(1.0, |end| end.dot(direction));
                direction.dot(center) + radius * share
            }
            Self::Point(at) => direction.dot(at),
            Self::Conchoid(ref it) => {
                max(direction.dot(it.chord().from), direction.dot(it.chord().to)) + it.bulge()
            }
            Self::Fan(ref fan) => fan.extent(direction),
        }
    }

    /// Whether all of a disc is on the area's side, so that no path from it gets in this way.
    #[inline]
    pub fn faces_away_from(&self, disc: Disc, slack: f64) -> bool {
        let depth = match *self {
            Self::Line { line, axis, .. } => axis.cross(disc.center - line.from),
            Self::Circle { center, radius, is_entered, .. } => {
                (radius - center.distance(disc.center)) * if is_entered { 1.0 } else { -1.0 }
            }
            Self::Point(_) | Self::Conchoid(_) | Self::Fan(_) => return false,
        };
        depth > disc.radius + slack
    }

    /// Where the tangent from a disc that meets it at right angles does so.
    #[inline]
    pub fn foot(&self, disc: Disc) -> Option<Point> {
        match *self {
            Self::Line { line, axis, length, .. } => {
                let start = disc.rim(axis.left());
                let (first, last) = (axis.dot(start - line.from), axis.dot(start - line.to));
                let foot = match first <= 0.5 * length {
                    true => line.from + axis * first,
                    false => line.to + axis * last,
                };
                (first >= 0.0 && last <= 0.0).then_some(foot)
            }
            Self::Circle { center, radius, is_entered: true, .. } => {
                Some(center - disc.tangent_to(Disc::point(center))?.direction * radius)
            }
            Self::Circle { center, radius, .. } => {
                let line = Disc::point(center).tangent_to(disc);
                Some(center + line.map_or(Point::new(1.0, 0.0), |line| line.direction) * radius)
            }
            Self::Conchoid(ref it) => it.foot(disc),
            Self::Point(_) | Self::Fan(_) => None,
        }
    }

    /// Whether every straight line from a point meets it at right angles.
    pub fn is_centred_on(&self, point: Point) -> bool {
        matches!(*self, Self::Circle { center, radius, .. }
            if center.distance(point) <= CENTRAL * radius)
    }

    /// Adds the points at which it meets a segment.
    pub fn add_crossings(&self, edge: Segment, crossings: &mut Vec<Point>) {
        let carrier = match *self {
            Self::Line { line, .. } => Carrier::Line(line),
            Self::Circle { center, radius, .. } => Carrier::Circle(center, radius),
            Self::Conchoid(ref it) => {
                let mut add = |chord| Self::line(chord, true).add_crossings(edge, crossings);
                return it.for_each_chord_by(
                    &mut [Part { edge, radius: 0.0, owner: 0 }],
                    0.0,
                    &mut add,
                );
            }
            Self::Point(_) | Self::Fan(_) => return,
        };
        let slack = 4.0 * tolerance(self.bounds().union(edge.bounds()).magnitude());
        let meetings = carrier.meet(Carrier::Line(edge), slack);
        crossings
            .extend(meetings.filter(|at| max(self.distance(*at), edge.distance(*at)) <= slack));
    }

    /// `None` unless it is a line or a circle that has a length.
    pub fn track(&self) -> Option<Track> {
        Track::new(match *self {
            Self::Line { line: Segment { from, to }, .. } => Piece::Line { from, to },
            Self::Circle { center, radius, cone: Some([first, last]), .. } => {
                let [start, sweep] = [first, last.along(first)].map(angle::heading);
                Piece::Arc(Arc::new(center, radius, start, sweep))
            }
            Self::Circle { center, radius, .. } => Piece::Arc(Arc::new(center, radius, SEAM, TAU)),
            Self::Point(_) | Self::Conchoid(_) | Self::Fan(_) => return None,
        })
    }

    /// Arcs that cover it, if it is a whole circle.
    pub fn arcs(&self) -> Option<impl Iterator<Item = Self> + use<>> {
        let Self::Circle { center, radius, is_entered, cone: None } = *self else { return None };
        let (mut next, turn) = (angle::direction(SEAM), angle::direction(TAU / f64::from(ARCS)));
        Some((0..ARCS).map(move |_| {
            let first = next;
            next = first * turn.x + first.left() * turn.y;
            Self::Circle { center, radius, is_entered, cone: Some(overlapping([first, next])) }
        }))
    }

    /// Whether a shortest path may end at the ends of its track though nothing cuts it there.
    pub fn has_corners(&self) -> bool {
        matches!(self, Self::Line { has_corners: true, .. })
    }
}

/// The cone of an arc between two unit directions, with a little more at each end.
#[inline]
pub(super) fn overlapping([first, last]: [Point; 2]) -> [Point; 2] {
    let cosine = (1.0 - OVERLAP * OVERLAP).sqrt();
    [first * cosine - first.left() * OVERLAP, last * cosine + last.left() * OVERLAP]
}

/// The direction to the end of an arc that is closer to another direction, unless the arc holds that.
#[inline]
fn nearer_end(cone: Option<[Point; 2]>, direction: Point) -> Option<Point> {
    let [first, last] =
        cone.filter(|[first, last]| first.cross(direction) < 0.0 || direction.cross(*last) < 0.0)?;
    Some(if first.dot(direction) > last.dot(direction) { first } else { last })
}
