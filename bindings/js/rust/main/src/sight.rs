//! Contact and sight, which need no search.

use std::borrow::Cow;

use taut::{Bounds, Location, Point, Position};
use taut_js_wire::{Arguments, Failure, Output, Result, object};
use taut_map::{Error, Map, Obstruction, Piece, Router};

use crate::held::SharedMap;
use crate::path::{Encoded, pieces};
use crate::queries::{never, router};
use crate::travel::filter;

pub fn call(method: &str, args: &mut Arguments) -> Result<Output> {
    let shared: SharedMap = args.next("map")?;
    let map = &*shared.read()?;
    Ok(match method {
        "isFree" => {
            let point: Location = args.next("point")?;
            on_floor(router(args, map)?, &[point], |it| it.is_free(point.position()))?.into()
        }
        "nearestFree" => {
            let point: Location = args.next("point")?;
            on_floor(router(args, map)?, &[point], |it| it.nearest_free(point.position().point()))?
                .into()
        }
        "lineOfSight" => {
            let ends: [Location; 2] = [args.next("from")?, args.next("to")?];
            let [from, to] = ends.map(Location::position);
            on_floor(router(args, map)?, &ends, |it| it.line_of_sight(from, to))?.into()
        }
        "cast" => {
            let ends: [Location; 2] = [args.next("from")?, args.next("to")?];
            let [from, to] = ends.map(Location::position);
            on_floor(router(args, map)?, &ends, |it| it.cast(from, to))?.map(obstruction).into()
        }
        "obstruction" => {
            let Encoded(route) = args.next("path")?;
            view(args, map)?.obstruction(&route)?.map(obstruction).into()
        }
        "changedNear" => {
            let (Encoded(route), since) = (args.next("path")?, args.next::<String>("since")?);
            let since =
                since.parse().map_err(|_| Failure::invalid("since: expected a revision"))?;
            view(args, map)?.changed_near(&route, since)?.into()
        }
        "poses" => {
            let (Encoded(route), spacing) = (args.next("path")?, args.next("spacing")?);
            Output::list(view(args, map)?.poses_along(&route, spacing)?.into_iter().map(|it| {
                object! { "point": it.point, "heading": it.heading, "floor": it.floor, "leg": it.leg }
            }))
        }
        "visibility" => visibility(args, map)?,
        "nearestObstacle" => {
            let point: Point = args.next("point")?;
            let nearest = view(args, map)?.nearest_obstacle(point)?;
            nearest
                .map(|it| object! { "obstacle": it.obstacle, "point": it.point, "distance": it.distance })
                .into()
        }
        "obstaclesAt" => {
            let point: Point = args.next("point")?;
            Output::list(view(args, map)?.obstacles_at(point)?)
        }
        "inflatedOutlines" => drawing(args, map, Map::inflated_outlines_in)?,
        "tangentGraph" => drawing(args, map, Map::tangent_graph_in)?,
        _ => return crate::unknown(method),
    })
}

/// Asks on the floor that some points are all on.
fn on_floor<T>(
    router: Router,
    points: &[Location],
    ask: impl FnOnce(&Router) -> Result<T, Error>,
) -> Result<T> {
    let own = router.map().floor_number();
    let floor = points[0].floor().unwrap_or(own);
    if points.iter().any(|point| point.floor().unwrap_or(own) != floor) {
        return Err(Failure::invalid("a straight line needs both its ends on one floor"));
    }
    Ok(if floor == own { ask(&router)? } else { ask(&router.on_floor(floor)?)? })
}

/// The map through the filter in the next argument.
fn view<'a>(args: &mut Arguments, map: &'a Map) -> Result<Cow<'a, Map>> {
    Ok(map.filtered(&args.options(filter)?)?)
}

/// The pieces that `draw` gives for a radius, and for the filter and the viewport in the options.
fn drawing(
    args: &mut Arguments,
    map: &Map,
    draw: impl FnOnce(&Map, f64, Bounds, fn() -> bool) -> Result<Vec<Piece>, Error>,
) -> Result<Output> {
    let radius = args.next("radius")?;
    let (filter, viewport) = args.options(|it| Ok((filter(it)?, it.get("viewport")?)))?;
    let viewport = Option::unwrap_or(viewport, Bounds::EVERYWHERE);
    Ok(pieces(draw(&*map.filtered(&filter)?, radius, viewport, never)?))
}

fn visibility(args: &mut Arguments, map: &Map) -> Result<Output> {
    let eye: Position = args.next("eye")?;
    let (filter, range, heading, field_of_view) = args.options(|it| {
        Ok((filter(it)?, it.get("range")?, it.get("heading")?, it.get("fieldOfView")?))
    })?;
    let heading = Option::unwrap_or(heading, 0.0);
    let seen = map.filtered(&filter)?.visibility(eye, range, heading, field_of_view)?;
    Ok(object! { "points": seen.points(), "pieces": pieces(seen.pieces()) })
}

fn obstruction(it: Obstruction) -> Output {
    object! {
        "obstacle": it.obstacle,
        "distance": it.distance,
        "position": it.position,
        "point": it.point,
        "normal": it.normal,
        "floor": it.floor,
        "link": it.link,
    }
}
