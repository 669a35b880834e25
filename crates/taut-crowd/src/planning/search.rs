//! One agent's search, and what it does with the answer.

use taut::{Location, Point, World};
use taut_map::{Field, Map, Route};

use crate::corridor::Corridor;
use crate::error::{Error, Result};
use crate::member::{Footing, Goal, Jump, Member};
use crate::request::Request;
use crate::status::{NoPath, Status};

/// The work that a search with no path counts as.
const FAILURE_WORK: usize = 16;

/// In its radii. An agent keeps a path that is still clear unless another is shorter by this, so
/// that it does not flip between the two sides of something that sways.
const MARGIN: f64 = 2.0;

/// Serves an agent's request, and gives the work that this counts as.
///
/// That is judged by the answer. What a search really does depends on the map's cache, which a
/// crowd that was restored does not find as it left it.
pub(super) fn serve(member: &mut Member, map: &Map, field: Option<&Field>) -> usize {
    let request = std::mem::replace(&mut member.request, Request::None);
    let Some(goal) = member.goal() else { return 0 };
    let fits = |world: &World| Ok(world.is_free(member.position, member.radius * (1.0 - 1e-6))?);
    if member.footing != Footing::Clear && member.ask(map, fits) != Ok(true) {
        // It asks again once it is out.
        member.corridor = None;
        return 0;
    }
    let route = route(member, goal, map, field).map_err(|error| reason(&error));
    let work = route.as_ref().map_or(FAILURE_WORK, |route| {
        route.legs().iter().filter_map(Route::path).map(|path| 1 + path.pieces().len() / 2).sum()
    });
    match route.and_then(|route| first_leg(&route).ok_or(NoPath::Unreachable)) {
        Ok((mut new, link)) => {
            let remaining = new.follow(member.position, member.radius).remaining;
            if std::mem::replace(&mut member.link, link) != link && member.status == Status::AtLink
            {
                member.set_status(Status::Planning);
            }
            if request != Request::Review
                || member.status == Status::Planning
                || !keeps_its_path(member, map, &new, remaining)
            {
                adopt(member, new, remaining);
            }
        }
        Err(reason) => {
            (member.corridor, member.link) = (None, None);
            member.set_status(Status::NoPath(reason));
        }
    }
    if field.is_some() { 1 } else { work }
}

fn first_leg(route: &Route) -> Option<(Corridor, Option<Jump>)> {
    let link = route.links().first().and_then(|piece| {
        let (link, end) = (piece.link?, route.legs()[1].path()?.start());
        Some(Jump { id: link.id.to_bits(), end, floor: link.to_floor })
    });
    Some((Corridor::new(route.legs()[0].path()?), link))
}

fn route(member: &Member, goal: Goal, map: &Map, field: Option<&Field>) -> Result<Route> {
    let (at, radius) = (member.position, member.radius);
    // It may be in a wall by a rounding error.
    let start = member.ask(map, |world| match world.is_free(at, radius * (1.0 + 1e-6))? {
        true => Ok(at),
        false => Ok(loosened(world, at, radius)?),
    })?;
    let start = map.frame().to_map(start);
    Ok(match field {
        Some(field) => field.route(start)?,
        None => map
            .router(member.profile.travel().nearest(member.profile.nearest))?
            .find(Location::new(start, member.floor), Location::new(goal.asked, goal.floor))?,
    })
}

/// A point beside one that touches a wall, which is still free after a conversion of its units.
fn loosened(world: &World, at: Point, radius: f64) -> Result<Point> {
    let roomy = world.nearest_free(at, radius * (1.0 + 1e-6))?;
    match roomy.filter(|free| free.distance(at) < 1e-2 * radius) {
        Some(free) => Ok(free),
        None => Ok(world.nearest_free(at, radius)?.unwrap_or(at)),
    }
}

fn reason(error: &Error) -> NoPath {
    match error {
        Error::Map(taut_map::Error::Library(taut::Error::StartBlocked)) => NoPath::StartBlocked,
        Error::Map(taut_map::Error::Library(taut::Error::GoalBlocked)) => NoPath::GoalBlocked,
        _ => NoPath::Unreachable,
    }
}

fn keeps_its_path(member: &mut Member, map: &Map, new: &Corridor, remaining: f64) -> bool {
    let (at, radius) = (member.position, member.radius);
    let Some(old) = member.corridor.as_mut().filter(|old| old.end() == new.end()) else {
        return false;
    };
    let saving = old.follow(at, radius).remaining - remaining;
    let lines = Vec::from_iter(old.lines(at));
    let is_clear = |world: &World| {
        let is_clear = |[from, to]: &[Point; 2]| world.cast(from, to, 0.99 * radius) == Ok(None);
        Ok(lines.iter().all(is_clear))
    };
    map.floor(member.floor).is_ok_and(|floor| !floor.has_costs())
        && (0.0..MARGIN * radius).contains(&saving)
        && member.ask(map, is_clear) == Ok(true)
}

fn adopt(member: &mut Member, corridor: Corridor, remaining: f64) {
    let has_other_end = member.corridor.as_ref().is_some_and(|old| old.end() != corridor.end());
    let watch = &mut member.watch;
    // Progress is measured along the new path from here on.
    let change = member
        .corridor
        .as_mut()
        .map(|old| remaining - old.follow(member.position, member.radius).remaining);
    watch.best = watch.best.zip(change).map(|(best, change)| best + change);
    watch.mark += change.unwrap_or(0.0);
    member.corridor = Some(corridor);
    let is_waiting = matches!(member.status, Status::Planning | Status::NoPath(_));
    if is_waiting || has_other_end {
        (watch.has_arrived, watch.has_rested, watch.deferred, watch.evictions) =
            (false, false, 0, 0);
        member.set_status(Status::Moving);
    }
    if member.is_travelling() {
        member.watch.elapsed = 0.0;
    }
}
