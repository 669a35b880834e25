//! Where a goal comes into sight from behind an obstacle.
//!
//! The line of sight from such a place grazes a corner or a circle, its pivot. A fan is a cheap bound
//! on the lines that one pivot may have. Its borders are worked out only if a search gets to it.

use super::border::{Curve, Seen};
use super::conchoid::Conchoid;
use super::face::Face;
use super::member::Member;
use super::sight_lines::SightLines;
use crate::Point;
use crate::geometry::{Disc, Segment, Side, Tangent, max, min, tolerance};
use crate::world::bvh::{Chain, Kind};
use crate::world::scene::Scene;

/// An angle well above any by which rounding turns a line of sight.
const MARGIN: f64 = 1e-6;
/// A goal whose half fills an angle with a greater sine may lie in any direction.
const ALL_ROUND: f64 = 0.99;

/// Unit directions, counter-clockwise and at most half a turn apart.
type Cone = [Point; 2];

#[derive(Clone, Copy, Debug)]
pub(crate) struct Fan {
    /// The pivot, with the side of the lines that it is on as they lead out from the goal.
    center: Point,
    radius: f64,
    side: Side,
    cone: Cone,
    /// How far they may go on from it.
    length: f64,
}

impl Fan {
    /// Gives the fans of a member for an agent of a radius.
    pub(super) fn for_each(
        scene: &Scene,
        member: &Member,
        agent: f64,
        mut visit: impl FnMut(Self),
    ) {
        let (range, middle) = (member.range(), member.bounds.center());
        let offsets = member.edges.iter().map(|edge| edge.from - middle);
        let size = offsets.map(|it| it.dot(it)).fold(0.0, max).sqrt() + member.thickness;
        let size = size + MARGIN * range + 1024.0 * tolerance(middle.magnitude() + size);
        scene.for_each_in(member.bounds.grown(member.reach), |chain| {
            let (radius, width) = (chain.radius, size + chain.radius);
            for corner in 0..usize::from(chain.len) {
                let (center, farthest) = (chain.corner(corner), range + width - agent);
                let out = center - middle;
                if out.dot(out) > farthest * farthest
                    || is_never_grazed(chain, corner, out, width)
                    || member.owns(chain, corner)
                {
                    continue;
                }
                let distance = out.length();
                let length = range - max(distance - width, 0.0);
                let away = (width < ALL_ROUND * distance).then(|| {
                    let (axis, sine) = (out * distance.recip(), width / distance);
                    let ahead = axis * (1.0 - sine * sine).sqrt();
                    [ahead - axis.left() * sine, ahead + axis.left() * sine]
                });
                for_each_cone(chain, corner, away, |side, cone| {
                    visit(Self { center, radius, side, cone, length });
                });
            }
        });
    }

    /// No point of its lines is closer.
    pub fn distance(&self, from: Point) -> f64 {
        let offset = from - self.center;
        let to_side =
            |side: Point| offset.distance(side * offset.dot(side).clamp(0.0, self.length));
        let distance = match holds(self.cone, offset, 0.0) {
            true => offset.length() - self.length,
            false => min(to_side(self.cone[0]), to_side(self.cone[1])),
        };
        max(distance - self.radius, 0.0)
    }

    /// None gets further from the origin in a unit direction.
    pub fn extent(&self, direction: Point) -> f64 {
        let share = match holds(self.cone, direction, 0.0) {
            true => 1.0,
            false => max(max(self.cone[0].dot(direction), self.cone[1].dot(direction)), 0.0),
        };
        direction.dot(self.center) + self.radius + self.length * share
    }

    /// Gives its borders, each with what is seen from it.
    pub(super) fn for_each_curve(
        &self,
        scene: &Scene,
        member: &Member,
        agent: f64,
        mut visit: impl FnMut(Curve, Seen),
    ) {
        let pivot = Disc { center: self.center, radius: self.radius, side: self.side };
        let (range, mut stops) = (member.range(), Vec::new());
        let slack = 16.0 * tolerance(self.center.magnitude() + self.radius + range);
        // The agent does not fit within its radius of the pivot.
        let longest = range - agent + slack;
        let line_from = |seen: Point, margin: f64| {
            let line = Disc::point(seen).tangent_to(pivot);
            line.filter(|it| it.length <= longest && holds(self.cone, it.direction, margin))
        };
        let mut lines = None;
        for face in member.faces_towards(pivot, longest).filter(|it| self.may_see(*it, slack)) {
            let lines = lines.get_or_insert_with(|| SightLines::new(scene, member, pivot));
            if !lines.may_pass() {
                return;
            }
            lines.list_stops(face, longest, &self.cone, &mut stops);
            let has_range = member.has_limited_range() && face.carrier().is_some();
            for (index, &seen) in stops.iter().enumerate() {
                if let Some(line) = line_from(seen, MARGIN).filter(|it| lines.is_clear(it.to, seen))
                {
                    let end = seen + line.direction * range;
                    visit(self.shadow_edge(&line, end), Seen::Point(seen));
                    // A path may come to the end from either side of the line.
                    has_range.then(|| visit(Curve::Point(end), Seen::Point(seen)));
                }
                if let Some(&next) = stops.get(index + 1).filter(|it| it.distance(seen) > slack)
                    && let middle = face.between([seen, next], 0.5)
                    && let Some(line) = line_from(middle, 0.0).filter(|_| has_range)
                    && Conchoid::leans_into_shadow(face, &line, self.side)
                    && lines.is_clear(line.to, middle)
                {
                    let mut add = |piece| visit(Curve::Conchoid(Box::new(piece)), Seen::ByPivot);
                    Conchoid::for_each_piece((face, [seen, next]), pivot, range, &mut add);
                }
            }
        }
    }

    /// The rest of a line of sight from the pivot on, with the light on its left.
    fn shadow_edge(&self, line: &Tangent, end: Point) -> Curve {
        let [from, to] = if self.side == Side::Right { [line.to, end] } else { [end, line.to] };
        Curve::line(Segment::new(from, to), true)
    }

    /// False if a face is wholly to one side of where its lines come from.
    fn may_see(&self, face: Face, slack: f64) -> bool {
        let offsets = [face.edge.from, face.edge.to].map(|end| self.center - end);
        let margin = self.radius + face.thickness + slack;
        let is_beyond = |normal: Point| {
            offsets.iter().all(|it| normal.dot(*it) < -margin - 2.0 * MARGIN * it.magnitude())
        };
        !is_beyond(self.cone[0].left()) && !is_beyond(-self.cone[1].left())
    }
}

/// Whether each line from a disc through a corner passes between the corner's edges.
#[inline]
fn is_never_grazed(chain: &Chain, corner: usize, out: Point, width: f64) -> bool {
    let edges = [corner, corner + 2].map(|neighbour| chain.point(neighbour) - chain.corner(corner));
    let [first, last] = edges.map(|edge| out.cross(edge));
    let misses = |offset: f64, edge: Point| offset * offset > width * width * edge.dot(edge);
    (first * last < 0.0) & misses(first, edges[0]) & misses(last, edges[1])
}

/// Gives the cones of the lines that graze a corner, within `away` if there is that.
fn for_each_cone(
    chain: &Chain,
    corner: usize,
    away: Option<Cone>,
    mut visit: impl FnMut(Side, Cone),
) {
    if chain.kind == Kind::Circle {
        let axis = Point::new(1.0, 0.0);
        let halves = [[axis, -axis], [-axis, axis]];
        for &cone in away.as_ref().map_or(&halves[..], std::slice::from_ref) {
            Side::BOTH.into_iter().for_each(|side| visit(side, cone));
        }
        return;
    }
    let edges = [corner, corner + 2].map(|neighbour| chain.point(neighbour) - chain.corner(corner));
    if edges.contains(&Point::default()) {
        return;
    }
    let [one, other] = edges.map(Point::unit);
    let [first, last] = if one.cross(other) >= 0.0 { [one, other] } else { [other, one] };
    for (side, cone) in [(Side::Left, [-last, first]), (Side::Right, [last, -first])] {
        let end = |end: usize| match away {
            Some(away) if !holds(away, cone[end], MARGIN) => {
                holds(cone, away[end], MARGIN).then_some(away[end])
            }
            _ => Some(cone[end]),
        };
        if let (Some(first), Some(last)) = (end(0), end(1)) {
            visit(side, [first, last]);
        }
    }
}

/// Whether a direction is in a cone, or has no more than a margin to go.
#[inline]
fn holds([first, last]: Cone, direction: Point, margin: f64) -> bool {
    let is_ahead = direction.dot(first + last + (first - last).left()) >= 0.0;
    is_ahead && first.cross(direction) >= -margin && direction.cross(last) >= -margin
}
