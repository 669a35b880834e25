//! Whether a point agent can get past the things that its straight piece touches.
//!
//! The agent may shift by a hair to either side of the line. So it passes a run of things that
//! touch each other unless they reach out to both sides, and then they are a wall or a pinch.

use std::ops::ControlFlow;

use super::{End, SegmentTest};
use crate::Point;
use crate::geometry::{Segment, Side, has_width, max, min, tolerance};
use crate::world::bvh::Chain;

/// The sides of the line that something reaches out to, a bit each.
type Sides = u8;
const ON_LINE: Sides = 0;
const LEFT: Sides = 1;
const RIGHT: Sides = 2;
const BOTH: Sides = LEFT | RIGHT;

/// A stretch of the piece that touches something.
#[derive(Clone, Copy, Debug, Default)]
struct Contact {
    from: f64,
    to: f64,
    sides: Sides,
}

pub(super) struct Contacts<'a> {
    test: &'a SegmentTest<'a>,
    /// The contacts that join up with the piece's start, and with its end. Most do.
    ends: [Contact; 2],
    between: Vec<Contact>,
    any_added: bool,
}

impl Contact {
    #[inline]
    fn absorb(&mut self, other: Self) -> bool {
        let overlaps = self.from <= other.to && other.from <= self.to;
        if overlaps {
            let (from, to) = (min(self.from, other.from), max(self.to, other.to));
            *self = Self { from, to, sides: self.sides | other.sides };
        }
        overlaps
    }
}

impl<'a> Contacts<'a> {
    #[inline]
    pub fn new(test: &'a SegmentTest<'a>) -> Self {
        let end = |index: usize, at: f64| Contact { from: at, to: at, sides: barred(test, index) };
        Self {
            test,
            ends: [end(0, 0.0), end(1, test.line.length)],
            between: Vec::new(),
            any_added: false,
        }
    }

    /// Whether the piece touches anything, or starts or ends where it cannot leave on every side.
    #[inline]
    pub fn are_any(&self) -> bool {
        let is_hemmed = |index: usize| {
            matches!(self.test.ends[index], End::At(_)) && self.ends[index].sides != ON_LINE
        };
        self.any_added || is_hemmed(0) || is_hemmed(1)
    }

    /// Whether a start or goal that lies on a rim is open along it, the rim lying to this side.
    pub fn may_hug(&self, side: Side) -> bool {
        let at_point = usize::from(matches!(self.test.ends[1], End::At(_)));
        self.ends[at_point].sides & if side == Side::Left { LEFT } else { RIGHT } == 0
    }

    #[inline]
    pub fn add_edge(&mut self, edge: Segment, tolerance: f64) -> ControlFlow<()> {
        let length = self.test.line.length;
        let ((a, a_sides), (b, b_sides)) =
            (classify(self.test, edge.from), classify(self.test, edge.to));
        let sides = a_sides | b_sides;
        let (first, last) = if a.y == b.y {
            if a.y.abs() > tolerance {
                return ControlFlow::Continue(());
            }
            (a.x, b.x)
        } else {
            let scale = 1.0 / (b.y - a.y);
            let (one, other) = ((-tolerance - a.y) * scale, (tolerance - a.y) * scale);
            let (enter, leave) = (max(min(one, other), 0.0), min(max(one, other), 1.0));
            if enter > leave {
                return ControlFlow::Continue(());
            }
            (a.x + (b.x - a.x) * enter, a.x + (b.x - a.x) * leave)
        };
        let (from, to) = (min(first, last) - tolerance, max(first, last) + tolerance);
        if from > length || to < 0.0 {
            return ControlFlow::Continue(());
        }
        if sides != ON_LINE && (from <= 0.0 || to >= length) {
            // At a start or goal its openings judge the edges that touch it, and no others count
            // that only meet the line beyond it.
            let meets = a.x + (b.x - a.x) * (a.y / (a.y - b.y));
            let excused = |end: End<'_>, beyond: bool| match end {
                End::At(point) => point.site().touches(edge) || (beyond && a_sides != b_sides),
                End::Beside(..) => false,
            };
            if excused(self.test.ends[0], meets < 0.0) || excused(self.test.ends[1], meets > length)
            {
                return ControlFlow::Continue(());
            }
        }
        if sides == BOTH {
            return ControlFlow::Break(());
        }
        let sides = match sides {
            ON_LINE => {
                self.side_missed(edge, 0, from <= 0.0) | self.side_missed(edge, 1, to >= length)
            }
            _ => sides,
        };
        self.add(Contact { from, to, sides });
        ControlFlow::Continue(())
    }

    /// An edge can be close enough to run along the line, and yet not touch the end that it
    /// passes. Nothing at that end then tells which side of it the agent is on, so this does.
    fn side_missed(&self, edge: Segment, end: usize, passes: bool) -> Sides {
        let at = [self.test.line.from, self.test.line.to][end];
        let slack = match self.test.ends[end] {
            _ if !passes => return ON_LINE,
            End::At(_) => edge.tolerance_at(at),
            End::Beside(_, tolerance) => max(tolerance, edge.tolerance_at(at)),
        };
        let offset = edge.offset_from(at);
        let across = self.test.line.direction.cross(offset);
        if offset.length() <= slack || across.abs() <= 0.5 * slack {
            ON_LINE
        } else if across > 0.0 {
            LEFT
        } else {
            RIGHT
        }
    }

    /// `center` is by the line, and `along` is where the piece comes closest to it.
    pub fn add_circle(&mut self, circle: &Chain, center: Point, along: f64, tolerance: f64) {
        let starts_on_it = |end: &End<'_>| match end {
            End::At(point) => circle.corner(0).distance(point.at) <= circle.radius + tolerance,
            End::Beside(..) => false,
        };
        if !self.test.ends.iter().any(starts_on_it) {
            let left = Sides::from(center.y + circle.radius > tolerance) * LEFT;
            let right = Sides::from(center.y - circle.radius < -tolerance) * RIGHT;
            // A circle stays within the tolerance of its tangent for far longer than the tolerance.
            let hug = (circle.radius * tolerance).sqrt();
            let half =
                if (center.x - along).abs() <= hug { max(hug, tolerance) } else { tolerance };
            self.add(Contact { from: along - half, to: along + half, sides: left | right });
        }
    }

    #[inline]
    fn add(&mut self, contact: Contact) {
        self.any_added = true;
        let [start, end] = &mut self.ends;
        let absorbed = start.absorb(contact)
            || end.absorb(contact)
            || self.between.last_mut().is_some_and(|last| last.absorb(contact));
        if !absorbed {
            self.between.push(contact);
        }
    }

    #[inline]
    pub fn leave_a_way(mut self) -> bool {
        let [mut current, end] = self.ends;
        self.between.sort_unstable_by(|a, b| a.from.total_cmp(&b.from));
        let (before, after) =
            self.between.split_at(self.between.partition_point(|c| c.from < end.from));
        for &next in before.iter().chain([&end]).chain(after) {
            if current.sides == BOTH {
                return false;
            }
            if !current.absorb(next) {
                current = next;
            }
        }
        current.sides != BOTH
    }
}

/// The sides of the line on which the agent cannot be at one of the piece's ends.
#[inline]
fn barred(test: &SegmentTest<'_>, end: usize) -> Sides {
    match test.ends[end] {
        End::Beside(_, tolerance) if has_width(test.radius, tolerance) => ON_LINE,
        End::Beside(Side::Left, _) => LEFT,
        End::Beside(Side::Right, _) => RIGHT,
        End::At(point) => {
            let outward = if end == 0 { test.line.direction } else { -test.line.direction };
            let mut exits = point.exits(outward, |tip| classify(test, tip).1 == ON_LINE);
            exits.rotate_left(end);
            (Sides::from(!exits[0]) * LEFT) | (Sides::from(!exits[1]) * RIGHT)
        }
    }
}

/// A vertex's place by the line, and its side. This depends on no edge, so that two edges agree
/// about the vertex they share and the line cannot slip between them.
#[inline]
fn classify(test: &SegmentTest<'_>, vertex: Point) -> (Point, Sides) {
    let place = test.localize(vertex);
    let overshoot = max(max(-place.x, place.x - test.line.length), 0.0);
    let slack = test.tolerance_at(place.x) + overshoot * test.line.wobble;
    if place.y.abs() <= max(slack, tolerance(vertex.magnitude())) {
        (Point::new(place.x, 0.0), ON_LINE)
    } else {
        (place, if place.y > 0.0 { LEFT } else { RIGHT })
    }
}
