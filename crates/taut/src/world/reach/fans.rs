//! The area that the last straight pieces from one start or one corner cover, as a ring.

use std::f64::consts::{FRAC_PI_8, PI, TAU};

use crate::geometry::{Disc, Side, angle, has_width, max, min};
use crate::world::clearance::FreePoint;
use crate::world::scene::Scene;
use crate::world::search::RimArrival;
use crate::world::sight::{Cone, for_each_part_at, horizon};
use crate::{Path, Piece, Point};

/// The angle by which a corner's fan reaches back into the fan that it continues. Where the two only
/// met, rounding would leave a crack.
const OVERLAP: f64 = 0.1;
/// An edge at a smaller angle to a path's way in runs along it.
const ALONG: f64 = 1e-6;
/// The angle by which a fan keeps off its corner's own outline, so that rounding cannot put it inside.
const GRAZE: f64 = 1e-11;
/// The halvings that find where a rim is blocked, to a billionth of a turn.
const HALVINGS: usize = 32;

/// Makes the fans of an agent in a scene.
#[derive(Clone, Copy)]
pub(super) struct Fans<'a> {
    pub scene: &'a Scene,
    pub radius: f64,
    pub tolerance: Option<f64>,
}

impl Fans<'_> {
    /// The ends of the straight pieces in a cone, counter-clockwise.
    pub fn horizon(&self, cone: Cone, range: f64) -> Vec<Point> {
        if range <= 0.0 {
            return vec![cone.apex];
        }
        let mut ring = Vec::new();
        for piece in horizon(self.scene, cone, range, self.radius) {
            ring.push(piece.start());
            if let Piece::Arc(arc) = piece {
                // At whole multiples of the step, so that all fans agree on an obstacle's vertices.
                let step = self.step(arc.radius).copysign(arc.sweep);
                let [first, last] = [0.0, arc.sweep].map(|turn| (arc.start_angle + turn) / step);
                let at =
                    |count| arc.center + angle::direction(f64::from(count) * step) * arc.radius;
                ring.extend((first.floor() as i32 + 1..last.ceil() as i32).map(at));
            }
            ring.push(piece.end());
        }
        ring.dedup();
        ring
    }

    /// The angle of a chord that stays within the tolerance of its arc.
    fn step(&self, radius: f64) -> f64 {
        let share = self.tolerance.map_or(Path::EXCESS, |tolerance| 0.5 * tolerance / radius);
        // Only an obstacle far larger than the budget has a smaller share.
        TAU / (TAU / (8.0 * share).sqrt().clamp(1e-8, FRAC_PI_8)).ceil()
    }

    /// The fan of the paths that go on round a corner or a circle, with some of the budget left.
    pub fn round(&self, arrival: &RimArrival, left: f64) -> Vec<Point> {
        let disc = arrival.corner.disc;
        let sign = disc.side.sign();
        // The directions between two turns from the way in.
        let cone = |apex: Point, from: f64, to: f64| {
            let first = arrival.heading + min(sign * from, sign * to);
            Cone { apex, first, width: to - from }
        };
        if !has_width(disc.radius, 16.0 * disc.tolerance()) {
            let turn = self.widest_turn(arrival) - GRAZE;
            if turn <= 0.0 {
                return Vec::new();
            }
            let mut ring = self.horizon(cone(disc.center, -OVERLAP, turn), left);
            ring.push(disc.center);
            return ring;
        }

        // Each of some points of the rim stands for the tangents since the one before. Theirs lie
        // beside its own by four times as much as a chord is off, so the step is halved.
        let turn = self.free_turn(arrival, left);
        let step = self.step(disc.radius) * if self.tolerance.is_some() { 0.5 } else { 1.0 };
        let count = (turn / step).ceil() as u32;
        let graze = min(ALONG + 16.0 * disc.tolerance() / disc.radius, 0.25 * step);
        // In the order of the turn.
        let front = |eye: Point, from: f64, to: f64| {
            let mut front =
                self.horizon(cone(eye, from - 2.0 * graze, to - graze), left - disc.radius * to);
            if disc.side == Side::Right {
                front.reverse();
            }
            front
        };
        let mut eyes = vec![on_rim(arrival, 0.0)];
        let mut ring = front(eyes[0], -OVERLAP, 0.0);
        for index in 1..=count {
            let [from, to] = [index - 1, index].map(|at| turn * f64::from(at) / f64::from(count));
            let (before, eye) = (eyes[eyes.len() - 1], on_rim(arrival, to));
            let next = front(eye, from, to);
            // Out of a gap that the agent just fits, the fan of the other side cannot overlap this
            // one. So this one goes right up to the tangent that the two share.
            if let Some((&last, &first)) = ring.last().zip(next.first())
                && let near = 2.0 * disc.radius * step
                && (last.distance(before) < near && first.distance(eye) > 2.0 * near)
            {
                let outward = (before - disc.center).unit();
                ring.push(first + outward * outward.dot(before - eye));
            }
            ring.extend(next);
            eyes.push(eye);
        }
        ring.extend(eyes.into_iter().rev());
        ring
    }

    /// How far a point agent can turn at a corner, before the first outline that meets there.
    fn widest_turn(&self, arrival: &RimArrival) -> f64 {
        let Disc { center, side, .. } = arrival.corner.disc;
        let (back, mut widest) = (-angle::direction(arrival.heading), PI);
        let mut stop_at = |ray: Point| {
            let from_back = angle::wrapped(side.sign() * angle::heading(ray.along(back)), -ALONG);
            widest = min(widest, from_back - PI);
        };
        for_each_part_at(self.scene, center, |part| {
            let tips = [part.edge.from, part.edge.to].map(|tip| tip - center);
            if part.radius > 0.0 {
                [tips[0].left(), -tips[0].left()].into_iter().for_each(&mut stop_at);
            } else {
                let is_apart = |tip: &Point| tip.length() > 2.0 * part.tolerance();
                tips.into_iter().filter(is_apart).for_each(&mut stop_at);
            }
        });
        widest
    }

    /// How far the agent can go round a rim.
    fn free_turn(&self, arrival: &RimArrival, left: f64) -> f64 {
        let RimArrival { corner, heading, ahead, .. } = *arrival;
        let to_exit = corner.edges.map_or(TAU, |[_, exit]| {
            let turn = angle::heading(exit.along(angle::direction(heading)));
            angle::wrapped(corner.disc.side.sign() * turn, 0.5 * PI)
        });
        // A cut may lie just beyond a wall that crosses the rim.
        let ahead = ahead - ALONG - 8.0 * (corner.disc.tolerance() / corner.disc.radius).sqrt();
        let most = max(min(min(ahead, to_exit), left / corner.disc.radius), 0.0);
        let is_free =
            |turn| FreePoint::locate(self.scene, on_rim(arrival, turn), self.radius).is_some();
        if is_free(most) {
            return most;
        }
        // No cut lies before it, so the rim is free up to one place and blocked from there on.
        let (mut free, mut blocked) = (0.0, most);
        for _ in 0..HALVINGS {
            let middle = 0.5 * (free + blocked);
            *(if is_free(middle) { &mut free } else { &mut blocked }) = middle;
        }
        free
    }
}

/// Where a path is once it has turned so far round the rim.
fn on_rim(arrival: &RimArrival, turn: f64) -> Point {
    let disc = arrival.corner.disc;
    disc.rim(angle::direction(arrival.heading + disc.side.sign() * turn))
}
