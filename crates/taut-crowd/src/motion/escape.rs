//! Gets an agent out of an obstacle that it was put in, or that was moved onto it.

use taut::{Edge, ObstacleId, Point, Query, World};

use crate::error::Result;
use crate::geometry::{compass, distance_between, unit};
use crate::member::Footing;

/// The share of its radius by which an agent may be in something and still count as clear.
const TOLERANCE: f64 = 1e-6;

/// An agent whose closest way out is through a wall looks up to ten times as far, in these stages.
const STAGES: u32 = 36;

/// The obstacles that an agent's centre is in. `None` stands for the outside of the boundary.
pub(super) type Burial = Vec<Option<ObstacleId>>;

pub(super) fn footing(
    world: &World,
    at: Point,
    radius: f64,
    was: Footing,
) -> Result<(Footing, Burial)> {
    if world.is_free(at, radius * (1.0 - TOLERANCE))? {
        return Ok((Footing::Clear, Vec::new()));
    }
    let mut burial = Burial::new();
    if !world.is_free(at, 0.0)? {
        burial.extend(world.obstacles_at(at)?.into_iter().map(Some));
        burial.extend(burial.is_empty().then_some(None));
    }
    let footing = match was {
        Footing::Escaping(exit) if exit != at => was,
        _ => exit(world, at, radius, &burial)?.map_or(Footing::Trapped, Footing::Escaping),
    };
    Ok((footing, burial))
}

fn exit(world: &World, at: Point, radius: f64, burial: &Burial) -> Result<Option<Point>> {
    let closest = match burial.is_empty() {
        true => {
            world.find(Query::new(at, at).radius(radius).nearest(true)).ok().map(|it| it.start())
        }
        false => world.nearest_free(at, radius)?,
    };
    let Some(closest) = closest else { return Ok(None) };
    let distance = closest.distance(at);
    let is_open = |to: Point| -> Result<bool> {
        let is_crossed = |edge: &Edge| {
            !burial.contains(&edge.obstacle) && distance_between([at, to], edge.ends) <= edge.radius
        };
        Ok(world.is_free(to, radius)?
            && !world.edges_near(at, to.distance(at))?.iter().any(is_crossed))
    };
    // A little beyond it, so that it gets there at speed.
    let beyond = closest + unit(closest - at) * (0.05 * radius);
    let rings = (1..=STAGES).map(|stage| distance * (1.0 + 0.25 * f64::from(stage)));
    let others = rings.flat_map(|ring| compass().map(move |direction| at + direction * ring));
    for place in [beyond, closest].into_iter().chain(others) {
        if is_open(place)? {
            return Ok(Some(place));
        }
    }
    // With its centre in the open, it may get there by sliding round a corner.
    Ok(burial.is_empty().then_some(closest))
}
