//! The two passes of a step, for one agent.

use taut::Point;

use super::half_planes::HalfPlanes;
use super::scene::Scene;
use super::steering::Steering;
use super::{escape, progress, safety, traffic, yielding};
use crate::body::{Contact, Intent};
use crate::corridor::Heading;
use crate::error::Result;
use crate::geometry::{ZERO, capped, unit};
use crate::member::{Footing, Member, Order};
use crate::request::Request;
use crate::status::{NoPath, Status};

/// In its radii: the least and the most that an agent sees. Between them its sight changes, by this
/// share in a beat, until it sees about so many others. So a step takes no longer in a throng.
const SIGHT: [f64; 2] = [3.0, 12.0];
const SIGHT_CHANGE: f64 = 0.2;
const USUALLY_SEEN: f64 = 11.0;

/// In beats: how long one that has arrived goes on towards the very point.
const FINISHING: f64 = 4.0;

/// In beats: the least time between two searches for a detour, and how long one that gains no ground
/// keeps its berth.
const PAUSE: f64 = 2.0;

/// A wall is in an agent's way within this many of its radii, if their directions have this cosine.
const WALL_GAP: f64 = 0.3;
const WALL_COSINE: f64 = 0.6;

/// The first pass: works out an agent's intent.
pub(crate) fn intend(
    member: &mut Member,
    index: usize,
    scene: &Scene<'_>,
    planes: &mut HalfPlanes,
) {
    if find_walls(member, scene).is_err() {
        // It cannot know what is safe, so it stands.
        member.footing = Footing::Trapped;
    }
    member.heading = match &mut member.corridor {
        Some(corridor) => corridor.follow(member.position, member.radius),
        None => Heading::default(),
    };
    let is_travelling = member.is_travelling() && member.footing == Footing::Clear;
    if is_travelling {
        traffic::survey(member, scene);
    }
    let wish = wish(member, scene.seconds);
    let steering = is_travelling.then(|| Steering::new(member, wish));
    let target = look_round(member, index, scene, steering).unwrap_or(wish);
    member.drive += capped(target - member.drive, member.acceleration * scene.seconds);
    if is_travelling && is_walled_off(member) {
        member.request = member.request.max(Request::Detour);
    }
    (member.intent, member.scratch.is_yielding) = match member.footing {
        Footing::Trapped => (Intent { velocity: ZERO, rank: member.own_rank() }, false),
        _ => yielding::intent(member, scene.bodies, scene.seconds, planes),
    };
}

/// The second pass: moves an agent, given the intents of all.
pub(crate) fn walk(
    member: &mut Member,
    scene: &Scene<'_>,
    intents: &[Intent],
    planes: &mut HalfPlanes,
) {
    member.velocity = match member.intent.velocity {
        ZERO => ZERO,
        _ => safety::safe_velocity(member, (scene.bodies, intents), scene.seconds, planes),
    };
    member.position += member.velocity * scene.seconds;
    progress::take_stock(member, scene);
}

fn find_walls(member: &mut Member, scene: &Scene<'_>) -> Result<()> {
    let (at, radius, was) = (member.position, member.radius, member.footing);
    let mut burial = Vec::new();
    if matches!(was, Footing::Unknown | Footing::Escaping(_)) {
        (member.footing, burial) =
            member.ask(scene.map, |it| escape::footing(it, at, radius, was))?;
        match member.footing {
            Footing::Trapped if member.goal().is_some() => {
                member.corridor = None;
                member.set_status(Status::NoPath(NoPath::StartBlocked));
            }
            Footing::Clear if member.goal().is_some() && member.corridor.is_none() => {
                member.request = member.request.max(Request::Review);
            }
            _ => {}
        }
        member.scratch.walls.outdate();
    }
    let mut walls = std::mem::take(&mut member.scratch.walls);
    walls.look(at, radius, |range| {
        member
            .ask(scene.map, |world| Ok((world.edges_near(at, range)?, world.least_radius(radius))))
    })?;
    if !burial.is_empty() {
        walls.near.retain(|wall| !burial.contains(&wall.edge.obstacle));
    }
    member.scratch.walls = walls;
    Ok(())
}

/// The velocity that it would like, if it were alone.
fn wish(member: &Member, seconds: f64) -> Point {
    // The speed from which it can stop within a distance, at half of its acceleration.
    let pace = |distance: f64| {
        (member.acceleration * distance).sqrt().min(distance / seconds).min(member.speed)
    };
    let heading = &member.heading;
    let is_finishing =
        member.status == Status::Arrived && member.watch.elapsed < FINISHING * member.beat();
    match (member.footing, member.order) {
        (Footing::Escaping(exit), _) => {
            unit(exit - member.position) * pace(exit.distance(member.position))
        }
        (_, Order::Steer(velocity)) => velocity,
        _ if member.is_travelling() => {
            let berth = if member.watch.stalled < PAUSE * member.beat() {
                member.traffic.berth
            } else {
                0.0
            };
            let wide =
                member.corridor.as_ref().and_then(|it| it.wide_direction(member.position, berth));
            wide.unwrap_or(heading.direction) * pace(heading.remaining)
        }
        _ if is_finishing && heading.remaining > 1e-6 * member.radius => {
            heading.direction * pace(heading.remaining)
        }
        _ => ZERO,
    }
}

/// Lists an agent's contacts, and steers round those that it sees.
fn look_round(
    member: &mut Member,
    index: usize,
    scene: &Scene<'_>,
    mut steering: Option<Steering>,
) -> Option<Point> {
    let mut contacts = std::mem::take(&mut member.scratch.contacts);
    contacts.clear();
    let (at, radius, mut seen) = (member.position, member.radius, 0.0);
    let sight = if steering.is_some() { member.sight } else { 0.0 };
    // No stride is longer than its agent's radius, so only those within two radii each can touch.
    scene.grid.for_each((at, member.floor), radius + sight.max(1.01 * radius), 2.01, |body| {
        let other = body.index as usize;
        if other == index {
            return;
        }
        let offset = body.position - at;
        let (distance, radii) = (offset.length(), radius + body.radius);
        if distance < 2.005 * radii {
            let apart = Point::new(if other > index { 1.0 } else { -1.0 }, 0.0);
            let normal = if distance > 1e-150 { offset * distance.recip() } else { apart };
            contacts.push(Contact { index: other, normal, gap: distance - radii });
        }
        if let Some(steering) = steering.as_mut().filter(|_| distance - radii < sight) {
            steering.see(member, body, offset, distance);
            seen += 1.0;
        }
    });
    member.overlaps = contacts.iter().any(|contact| contact.gap < -1e-9 * radius);
    member.scratch.contacts = contacts;
    let target = steering?.finish(member);
    let rate = (scene.seconds / member.beat()).min(1.0) * SIGHT_CHANGE;
    let wanted = sight * (1.0 + rate * (1.0 - seen / USUALLY_SEEN).max(-1.0));
    member.sight = wanted.clamp(SIGHT[0] * radius, SIGHT[1] * radius);
    Some(target)
}

/// Whether its way leads into a wall, too steeply to slide along it.
fn is_walled_off(member: &Member) -> bool {
    let heading = &member.heading;
    member.watch.elapsed > PAUSE * member.beat()
        && member.scratch.walls.near.iter().any(|wall| {
            let gap = wall.distance - member.radius;
            gap < WALL_GAP * member.radius
                && wall.normal.dot(heading.direction) > WALL_COSINE
                && heading.straight > 2.0 * gap + 0.1 * member.radius
        })
}
