//! The lines and arcs that hold the outline of one member.

use super::border::{Curve, Seen, overlapping};
use super::fan::Fan;
use super::member::{Kind, Member};
use crate::geometry::{Segment, tolerance};
use crate::world::bvh::bits;
use crate::world::scene::Scene;
use crate::world::sight::windows;
use crate::{Bounds, Point};

/// The sine of a turn so slight that rounding may have chosen its side.
const STRAIGHT: f64 = 1e-6;
/// The cosine of a turn so sharp that its arc would be about half a circle.
const ABOUT_TURN: f64 = -0.99;
/// To compare more edges with the map's would take longer than to cut their curves.
const MOST_COMPARED: usize = 64;

impl Member {
    /// Gives curves that hold all of the outline that an agent of a radius can cross, each with what
    /// is seen from it.
    pub fn for_each_curve(&self, scene: &Scene, agent: f64, mut visit: impl FnMut(Curve, Seen)) {
        self.for_each_offset(&mut visit);
        let (Kind::InSight(_), Some(first)) = (&self.kind, self.edges.first()) else { return };
        if self.has_limited_range() {
            for &center in self.crossings() {
                let circle =
                    Curve::Circle { center, radius: self.range(), is_entered: true, cone: None };
                visit(circle, Seen::Point(center));
            }
        } else if self.edges.len() == 1 && self.thickness == 0.0 {
            // With no limit on range, most corners are hidden by others.
            let edges = windows(scene, first.from, self.reach).into_iter().flatten();
            return edges.for_each(|edge| visit(Curve::line(edge, true), Seen::Point(first.from)));
        }
        Fan::for_each(scene, self, agent, |fan| visit(Curve::Fan(fan), Seen::ByPivot));
    }

    /// Gives the lines and arcs that are at its reach from the edges.
    fn for_each_offset(&self, visit: &mut impl FnMut(Curve, Seen)) {
        let (reach, is_hidden) = (self.reach, matches!(self.kind, Kind::Hidden(..)));
        let is_entered = matches!(self.kind, Kind::Near | Kind::InSight(_));
        let has_corners = reach == 0.0 || is_hidden;
        let [has_right, has_left] = match self.turns_left {
            Some(turns_left) => [turns_left, !turns_left],
            None => [true, !is_hidden],
        };
        let direction =
            |edge: &Segment| (edge.from != edge.to).then(|| (edge.to - edge.from).unit());
        let is_one_ring = self.edges.last().map(|it| it.to) == self.edges.first().map(|it| it.from);
        let mut before = self.edges.last().filter(|_| is_one_ring).map(|it| (it.to, direction(it)));
        for (index, edge @ &Segment { from, to }) in self.edges.iter().enumerate() {
            let ahead = direction(edge);
            if let Some(axis) = ahead {
                let (shift, length) = (axis.left() * reach, axis.dot(to - from));
                let sides = [
                    (has_right, [to - shift, from - shift], -axis),
                    (has_left, [from + shift, to + shift], axis),
                ];
                for (_, [first, last], axis) in sides.into_iter().filter(|side| side.0) {
                    let (line, axis) = match is_entered {
                        true => (Segment::new(last, first), -axis),
                        false => (Segment::new(first, last), axis),
                    };
                    visit(Curve::along(line, (axis, length), has_corners), Seen::Edge(index));
                }
            }
            let behind = before.replace((to, ahead)).filter(|it| it.0 == from).and_then(|it| it.1);
            if !has_corners {
                let cone = behind.zip(ahead).and_then(normal_cone);
                let seen = if self.thickness > 0.0 { Seen::Edge(index) } else { Seen::Point(from) };
                visit(Curve::Circle { center: from, radius: reach, is_entered, cone }, seen);
            } else if from == to {
                visit(Curve::Point(from), Seen::Point(from));
            }
        }
    }

    /// Whether nothing can cut its curves for an agent of a radius: it is convex, and no edge but its
    /// own is near.
    pub fn stands_alone(&self, scene: &Scene, agent: f64) -> bool {
        let is_own = |edge: Segment| {
            self.edges.iter().any(|own| *own == edge || *own == Segment::new(edge.to, edge.from))
        };
        *self.stands_alone.get_or_init(|| {
            let mut is_alone = matches!(self.kind, Kind::Near)
                && self.turns_left.is_some()
                && self.edges.len() <= MOST_COMPARED;
            let area = self.bounds.grown(self.reach + agent);
            let area = area.grown(16.0 * tolerance(area.magnitude()));
            scene.for_each_in(if is_alone { area } else { Bounds::EMPTY }, |chain| {
                is_alone = is_alone && bits(chain.edges_in(area)).all(|it| is_own(chain.edge(it)));
            });
            is_alone
        })
    }

    /// If it is a convex polygon, whether its ring turns left.
    pub fn convex_turn(&self) -> Option<bool> {
        let last = self.edges.last().filter(|_| self.is_polygon)?;
        let (mut before, mut turns, mut swings) = (*last, [0; 2], 0);
        for edge in &self.edges {
            let (behind, ahead) = (before.to - before.from, edge.to - edge.from);
            let turn = behind.cross(ahead);
            if before.to != edge.from || turn.abs() <= STRAIGHT * behind.dot(ahead).abs() {
                return None;
            }
            turns[usize::from(turn > 0.0)] += 1;
            swings += usize::from((behind.x > 0.0) != (ahead.x > 0.0));
            before = *edge;
        }
        // A star turns one way too, but goes round more than once.
        (turns.contains(&0) && swings == 2).then_some(turns[0] == 0)
    }
}

/// The directions, counter-clockwise, between which a vertex is closer than its two edges.
fn normal_cone((behind, ahead): (Point, Point)) -> Option<[Point; 2]> {
    let turn = behind.cross(ahead);
    let [first, last] =
        if turn > 0.0 { [-behind.left(), -ahead.left()] } else { [ahead.left(), behind.left()] };
    (turn.abs() > STRAIGHT && behind.dot(ahead) > ABOUT_TURN).then(|| overlapping([first, last]))
}
