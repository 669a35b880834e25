//! Keeps to the right of traffic that is still far off, which makes lanes in a corridor and a
//! roundabout at a crossing.

use taut::World;

use super::scene::Scene;
use crate::geometry::unit;
use crate::member::{Member, Traffic};

/// In beats. An agent looks this far ahead only so often, as it is dear and changes slowly.
const PERIOD: f64 = 1.5;

/// In its radii: the radius of the circle that it looks at, and how far to its sides others count.
const RANGE: f64 = 20.0;
const WIDTH: f64 = 16.0;

/// In its radii: the berth that it gives a corner, for the square root of the agents that come.
const BERTH: f64 = 1.5;

/// The most of the room at a corner that a berth takes.
const SHARE_OF_ROOM: f64 = 0.7;

/// The most that it bears right, as the tangent of the angle.
const MOST_LEEWAY: f64 = 0.8;

/// A wall stands across an agent's way if their directions have this cosine.
const ACROSS: f64 = 0.7;

/// Renews what an agent knows of the traffic, if its turn has come.
pub(super) fn survey(member: &mut Member, scene: &Scene<'_>) {
    let period = (PERIOD * member.beat() / scene.seconds).ceil() as u64;
    if (scene.clock + member.id.0).is_multiple_of(period) {
        let oncoming = oncoming(member, scene);
        let leeway = if oncoming > 0.5 { leeway(member, scene) } else { MOST_LEEWAY };
        let berth = berth(member, scene).unwrap_or(0.0);
        member.traffic = Traffic { oncoming, leeway, berth };
    }
}

/// How many agents are coming the other way, along the straight ahead.
fn oncoming(member: &Member, scene: &Scene<'_>) -> f64 {
    let (direction, width) = (member.heading.direction, WIDTH * member.radius);
    let range = (RANGE * member.radius).min(0.5 * member.heading.straight);
    let mut count = 0.0;
    scene.grid.for_each((member.position + direction * range, member.floor), range, 0.0, |other| {
        let aside = direction.cross(other.position - member.position).abs();
        count += (-other.direction.dot(direction)).max(0.0) * (1.0 - aside / width).max(0.0);
    });
    count
}

/// How far it can bear right without heading for a wall across its way, as that beside a door is.
fn leeway(member: &Member, scene: &Scene<'_>) -> f64 {
    let (at, direction) = (member.position, member.heading.direction);
    let range = (member.heading.straight + 2.0 * member.radius).min(RANGE * member.radius);
    let widest = |world: &World| {
        for leeway in [1.0, 0.5, 0.25, 0.125].map(|share| share * MOST_LEEWAY) {
            let to =
                at + unit(direction - direction.left() * leeway) * (range * (1.0 + 0.5 * leeway));
            let hit = world.cast(at, to, 0.5 * member.radius)?;
            if hit.is_none_or(|hit| hit.normal().dot(direction) > -ACROSS) {
                return Ok(leeway);
            }
        }
        Ok(0.0)
    };
    member.ask(scene.map, widest).unwrap_or(0.0)
}

/// A shortest path cuts a left turn, across the lane of those who come the other way. This is the
/// room to leave them.
fn berth(member: &Member, scene: &Scene<'_>) -> Option<f64> {
    let (direction, range) = (member.heading.direction, RANGE * member.radius);
    let corridor = member.corridor.as_ref().filter(|_| member.heading.straight <= 2.0 * range)?;
    let (center, radius, onward) = corridor.left_turn()?;
    let mut count = 0.0_f64;
    scene.grid.for_each((center, member.floor), range, 0.0, |other| {
        count += (-other.direction.dot(direction)).max(-other.direction.dot(onward)).max(0.0);
    });
    let wanted = (count > 0.5).then(|| BERTH * member.radius * (count - 0.5).sqrt())?;
    let room = |world: &World| {
        let mut room = wanted / SHARE_OF_ROOM;
        for outward in [-direction.left(), -onward.left()] {
            let [from, to] = [radius, radius + room].map(|distance| center + outward * distance);
            room = world.cast(from, to, 0.99 * member.radius)?.map_or(room, |hit| hit.distance());
        }
        Ok(room)
    };
    Some(SHARE_OF_ROOM * member.ask(scene.map, room).ok()?)
}
