//! Swerves early round the agents that one would meet.
//!
//! Each asks for the least change of velocity that misses it, as in ORCA (van den Berg et al.,
//! 2011). Here those are added up and not solved for, since no guarantee rests on them.

use taut::Point;

use super::neighbours::Neighbour;
use crate::geometry::{ZERO, capped, unit};
use crate::member::Member;

/// In beats: how far ahead a meeting counts.
const HORIZON: f64 = 7.0;

/// Two agents aim to pass at this many times the sum of their radii.
const ROOM: f64 = 1.2;

/// The outer share of its sight over which others fade, so that none comes into view with a jolt.
const FADE: f64 = 0.25;

/// Two that meet head on pass on the right, unless they are this share of the way to the left.
const RIGHT_BIAS: f64 = 0.7;

/// How much less it swerves for one that is going its way, so that a queue does not churn.
const FOLLOWING: f64 = 0.45;

/// In its speeds: how briskly it parts from one at its side. Else a group all makes for one point
/// of each corner.
const SEPARATION: f64 = 0.13;

/// In its speeds: how far it bears right for each agent that comes the other way, near and far.
const KEEP_RIGHT: [f64; 2] = [0.18, 0.1];

/// In its speeds: it slows no more than this for a meeting that is yet to come.
const SLOWEST: f64 = 0.5;

/// In beats. One that gains no ground for this long stops swerving, and so makes others give way.
const POLITENESS: f64 = 1.5;

pub(super) struct Steering {
    /// The velocity along its corridor.
    wish: Point,
    direction: Point,
    speed: f64,
    /// In seconds.
    horizon: f64,
    swerve: Point,
    /// How many of those that it sees are coming the other way.
    oncoming: f64,
}

impl Steering {
    pub fn new(member: &Member, wish: Point) -> Self {
        let horizon = (HORIZON * member.beat()).min(member.heading.remaining / member.speed);
        Self {
            wish,
            direction: unit(wish),
            speed: wish.length(),
            horizon,
            swerve: ZERO,
            oncoming: 0.0,
        }
    }

    /// Takes account of another agent, at an offset and a distance.
    #[inline]
    pub fn see(&mut self, member: &Member, other: &Neighbour, offset: Point, distance: f64) {
        let (radii, left) = (member.radius + other.radius, self.direction.left());
        let (gap, agreement) = (distance - radii, other.direction.dot(self.direction));
        let (alike, opposed) = (agreement.max(0.0), (-agreement).max(0.0));
        if gap < radii {
            let side = left.dot(offset) * (radii - gap) / (radii * distance.max(radii));
            self.swerve -= left * (SEPARATION * self.speed * alike * side);
        }
        let ahead = offset.dot(self.direction);
        if ahead <= 0.0 {
            return;
        }
        let clarity = ((member.sight - gap) / (FADE * member.sight)).min(1.0);
        self.oncoming += opposed * clarity * ahead / distance;
        if let Some(change) = self.dodge(offset, other.velocity, ROOM * radii, opposed) {
            self.swerve += change * (clarity * (1.0 - FOLLOWING * alike));
        }
    }

    /// The change of velocity that passes another with some room, the less the further off that is.
    #[inline]
    fn dodge(&self, offset: Point, velocity: Point, room: f64, opposed: f64) -> Option<Point> {
        let closing = self.wish - velocity;
        let (along, miss, square) =
            (closing.dot(offset), closing.cross(offset), closing.dot(closing));
        if along <= 0.0 || miss * miss >= room * room * square {
            return None;
        }
        let rate = square.sqrt();
        let (along, miss) = (along / rate, miss / rate);
        let time = (along - (room * room - miss * miss).max(0.0).sqrt()).max(0.0) / rate;
        let shift =
            if miss + RIGHT_BIAS * room * opposed >= 0.0 { miss - room } else { miss + room };
        let needed = (shift / along.max(room)).clamp(-self.speed / rate, self.speed / rate);
        (time < self.horizon).then(|| closing.left() * (needed * (1.0 - time / self.horizon)))
    }

    /// The velocity to aim for.
    pub fn finish(self, member: &Member) -> Point {
        // One agent alone is dodged, and needs no lane.
        let [near, far] =
            [self.oncoming - 0.5, member.traffic.oncoming - 1.0].map(|count| count.max(0.0));
        let keep_right = (KEEP_RIGHT[0] * near + KEEP_RIGHT[1] * far).min(member.traffic.leeway);
        if self.swerve == ZERO && keep_right == 0.0 {
            return self.wish;
        }
        let (left, speed) = (self.direction.left(), self.speed);
        let mut sideways = (self.swerve.dot(left) - keep_right * speed).max(-speed).min(speed);
        for wall in &member.scratch.walls.near {
            let towards = (wall.normal.dot(left) * sideways.signum()).max(0.0);
            sideways *= 1.0 - towards * (2.0 - wall.distance / member.radius).clamp(0.0, 1.0);
        }
        let forward = (speed + self.swerve.dot(self.direction)).max(SLOWEST * speed);
        let politeness = (1.0 - member.watch.stalled / (POLITENESS * member.beat())).max(0.0);
        let swerved = capped(self.direction * forward + left * sideways, speed);
        self.wish + (swerved - self.wish) * politeness
    }
}
