//! What an agent touches on its way, and which of that stops it.
//!
//! A disc is stopped by any overlap. A point may shift by a hair to either side of its path. So it
//! passes a run of things that touch each other, unless they reach out to both sides of the path.

use super::nearby::Part;
use super::track::Track;
use crate::geometry::{Carrier, Segment, has_width, max, min, tolerance};
use crate::{Piece, Point};

/// The sides of the path that something reaches out to, a bit each.
pub(super) type Sides = u8;
pub(super) const LEFT: Sides = 1;
pub(super) const RIGHT: Sides = 2;
pub(super) const BOTH: Sides = LEFT | RIGHT;

pub(super) fn sides_where(left: bool, right: bool) -> Sides {
    (Sides::from(left) * LEFT) | (Sides::from(right) * RIGHT)
}

/// However short a piece is, an edge at a wider angle to it does not count as running along it.
const WIDEST_WOBBLE: f64 = 1e-3;

/// A stretch of the path, by distances from its start, that touches a part.
#[derive(Clone, Copy, Debug)]
pub(super) struct Touch {
    pub from: f64,
    pub to: f64,
    pub sides: Sides,
    /// How far apart two touches may be and still join.
    pub tolerance: f64,
    pub part: Part,
}

/// The first touch that leaves no way past. The touches are in order.
pub(super) fn first_stop(touches: &[Touch]) -> Option<&Touch> {
    let (mut reached, mut sides) = (f64::NEG_INFINITY, 0);
    touches.iter().find(|touch| {
        sides = touch.sides | if touch.from - touch.tolerance <= reached { sides } else { 0 };
        reached = max(reached, touch.to);
        sides == BOTH
    })
}

/// One piece of a path, with the joint at its end.
pub(super) struct Leg<'a> {
    pub track: &'a Track,
    pub next: Option<&'a Track>,
    /// The distance from the path's start to the piece's.
    pub start: f64,
    pub radius: f64,
}

impl Leg<'_> {
    pub fn add_touches(&self, part: Part, touches: &mut Vec<Touch>) {
        let track = self.track;
        let own = max(part.tolerance(), tolerance(part.radius + self.radius));
        let at_ends =
            [part.edge.from, part.edge.to].map(|end| track.tolerance_at(track.along(end)));
        let tolerance = max(own, max(at_ends[0], at_ends[1]));
        let mut add = |[from, to]: [f64; 2], sides: Sides| {
            let (from, to) = (self.start + from, self.start + to);
            touches.push(Touch { from, to, sides, tolerance, part });
        };
        let is_wide = has_width(self.radius, tolerance);
        if is_wide || part.radius > 2.0 * tolerance {
            // The search allows one tolerance, and the pieces were rounded after that.
            if let Some(overlap) = track.overlaps(part, self.radius, 2.0 * tolerance).next() {
                add(overlap, BOTH);
            }
            if !is_wide {
                self.touch_circle(part, tolerance, add);
            }
        } else if part.edge.from != part.edge.to {
            self.touch_edge(part.edge, tolerance, add);
        }
    }

    /// A circle that the path does not enter blocks what a wall to its centre would.
    fn touch_circle(&self, circle: Part, tolerance: f64, mut add: impl FnMut([f64; 2], Sides)) {
        let (track, center) = (self.track, circle.edge.from);
        let touches = |point: Point| circle.distance(point).abs() <= tolerance;
        let side = if track.offset(center) > 0.0 { LEFT } else { RIGHT };
        let [start, end] = [track.piece.start(), track.piece.end()];
        let is_own = |arc: crate::Arc| arc.center.distance(center) <= tolerance && touches(start);
        if matches!(track.piece, Piece::Arc(arc) if is_own(arc)) {
            return add([0.0, track.length], side);
        }
        if let Some(next) = self.next.filter(|_| touches(end)) {
            add([track.length; 2], side_at(end, [track, next], center));
        }
        if !touches(start) && !touches(end) {
            let meetings = track.carrier().meet(Carrier::Circle(center, circle.radius), tolerance);
            meetings.filter_map(|point| track.within(point)).for_each(|at| add([at; 2], side));
        }
    }

    fn touch_edge(&self, edge: Segment, tolerance: f64, mut add: impl FnMut([f64; 2], Sides)) {
        let (track, vertices) = (self.track, [edge.from, edge.to]);
        let sides_at = |place: Point, tracks: [&Track; 2]| {
            let tips = vertices.into_iter().filter(|tip| tip.distance(place) > tolerance);
            tips.fold(0, |sides, tip| sides | side_at(place, tracks, tip))
        };
        let ends = [(0.0, track.piece.start()), (track.length, track.piece.end())];
        let touched = ends.map(|end| (edge.distance(end.1) <= tolerance).then_some(end.0));
        if let (Some(next), Some(at)) = (self.next, touched[1]) {
            add([at; 2], sides_at(ends[1].1, [track, next]));
        }

        let is_line = matches!(track.piece, Piece::Line { .. });
        let on_track = vertices.map(|vertex| is_on(track, vertex));
        if is_line && on_track == [true; 2] {
            let [a, b] = vertices.map(|vertex| track.along(vertex));
            let (from, to) = (max(min(a, b), 0.0), min(max(a, b), track.length));
            if from <= to {
                add([from, to], 0);
            }
            return;
        }
        // Whatever happens at a touched end is the joint's affair, or the start's or the goal's.
        let mut add_place = |place: Point| {
            let Some(at) = track.within(place) else { return };
            let hugs =
                |end: f64| edge.distance(track.piece.point_at(0.5 * (at + end))) <= 2.0 * tolerance;
            if !touched.into_iter().flatten().any(hugs) {
                add([at; 2], sides_at(place, [track; 2]));
            }
        };
        (0..2).filter(|&end| on_track[end]).for_each(|end| add_place(vertices[end]));
        if is_line {
            let [from, to] = vertices.map(|vertex| track.offset(vertex));
            if on_track == [false; 2] && (from > 0.0) != (to > 0.0) {
                add_place(edge.from + (edge.to - edge.from) * (from / (from - to)));
            }
        } else {
            let meetings = track.carrier().meet(Carrier::Line(edge), tolerance);
            meetings.filter(|&place| edge.distance(place) <= 2.0 * tolerance).for_each(add_place);
        }
    }
}

/// Whether a vertex is on a track's carrier. This depends on no edge, so that two edges agree
/// about the vertex they share and the path cannot slip between them.
pub(super) fn is_on(track: &Track, vertex: Point) -> bool {
    let along = track.along(vertex);
    let overshoot = max(max(-along, along - track.length), 0.0);
    let wobble = match track.piece {
        Piece::Line { .. } => min(2.0 * track.tolerance() / track.length, WIDEST_WOBBLE),
        Piece::Arc(_) => 0.0,
    };
    let slack = track.tolerance_at(along) + overshoot * wobble;
    track.offset(vertex).abs() <= max(slack, tolerance(vertex.magnitude()))
}

/// The side of the path on which a tip lies, as seen from a place between two tracks.
fn side_at(place: Point, [before, after]: [&Track; 2], tip: Point) -> Sides {
    let (ray, arriving, leaving) =
        (tip - place, before.direction_at(place), after.direction_at(place));
    for (track, away) in [(before, -arriving), (after, leaving)] {
        let is_in_line = match track.piece {
            Piece::Line { .. } => is_on(track, tip),
            Piece::Arc(arc) => {
                let slack = max(track.tolerance(), tolerance(tip.magnitude()));
                away.cross(ray).abs() <= slack * (1.0 + ray.length() / arc.radius)
            }
        };
        if is_in_line && away.dot(ray) > 0.0 {
            // An arc bends away from its tangent.
            return sides_where(track.bend() < 0.0, track.bend() > 0.0);
        }
    }
    let (first, second) = (arriving.cross(ray) > 0.0, leaving.cross(ray) > 0.0);
    let is_left = if arriving.cross(leaving) >= 0.0 { first && second } else { first || second };
    if is_left { LEFT } else { RIGHT }
}
