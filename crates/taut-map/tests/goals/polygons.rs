use taut::{Bounds, Link, Obstacle, Point, Progress, Terrain};
use taut_map::{Map, Query, Route, Travel};

use crate::cases::{Draw, Goal, Kind, SIZE, check_seeds};

const SLACK: f64 = 1e-6;

#[derive(Clone, Copy, PartialEq)]
enum Extra {
    None,
    Terrain,
    Links,
}

#[test]
fn no_sampled_place_in_the_goal_is_nearer() {
    check_seeds(0..48, |seed| check(seed, Extra::None, 400));
}

#[test]
fn no_sampled_place_is_cheaper_by_links() {
    check_seeds(0..12, |seed| check(seed, Extra::Links, 200));
}

#[test]
#[ignore = "slow"]
fn no_sampled_place_is_nearer_on_many_maps() {
    check_seeds(48..1000, |seed| check(seed, Extra::None, 400));
    check_seeds(12..150, |seed| check(seed, Extra::Links, 300));
}

#[test]
#[ignore = "slow"]
fn no_sampled_place_is_cheaper_across_terrain() {
    check_seeds(0..60, |seed| check(seed, Extra::Terrain, 300));
}

/// Whether there was a route.
fn check(seed: u64, extra: Extra, samples: usize) -> Result<bool, String> {
    let mut draw = Draw::new(seed);
    let mut map = draw.map();
    for _ in 0..3 {
        if extra == Extra::Terrain {
            let region = Obstacle::polygon([draw.point(), draw.point(), draw.point()]).unwrap();
            map.insert_terrain(Terrain::new(region, draw.rng.between(0.5, 4.0)).unwrap()).unwrap();
        } else if extra == Extra::Links {
            map.add_link(Link::new(draw.point(), draw.point()).with_cost(draw.number(0.0, 2.0)))
                .unwrap();
        }
    }
    let radius = if draw.rng.chance(0.5) { 0.0 } else { draw.number(0.3, 2.0) / 2.0 };
    let travel = Travel::new().radius(radius);
    let router = map.router(travel.clone()).unwrap();
    let start =
        std::iter::repeat_with(|| draw.point()).find(|at| router.is_free(*at).unwrap()).unwrap();
    let goal = draw.goal(&map, start);
    let query = Query::to_area(start, goal.area.clone()).travel(travel);
    let fault =
        |text: String| Err(format!("{text}, from {start} with {radius} to {:?}", goal.area));

    let found = map.find(&query);
    if let Err(error) = &found
        && error.status().is_none()
    {
        let is_blind = goal.kind == Kind::Hidden && error.to_string().contains("sees nothing");
        return if is_blind { Ok(false) } else { fault(error.to_string()) };
    }
    let error = if extra == Extra::Terrain { 0.01 } else { 0.0 };
    let least = found.as_ref().map_or(f64::INFINITY, |it| it.cost() / (1.0 + error) - SLACK);
    if let Ok(route) = &found
        && (!ends_in(&map, route, &goal) || map.obstruction(route).unwrap().is_some())
    {
        return fault(format!("it is blocked, or its end {} is not in the goal", route.end()));
    }

    // Half of the samples close in on the route's end, or on the best of the others.
    let field = (extra != Extra::Links).then(|| router.field(start, || false).unwrap());
    let (mut best, end) = ((f64::INFINITY, start), found.as_ref().map_or(start, Route::end));
    for index in 0..samples {
        let width = SIZE * 0.5f64.powf(draw.rng.between(2.0, 12.0));
        let around = match index % 4 {
            0 => Bounds::around([end]).unwrap().grown(width),
            1 => Bounds::around([best.1]).unwrap().grown(width),
            _ => Bounds::around([[0.0; 2], [SIZE; 2]]).unwrap().grown(4.0),
        };
        let at = draw.rng.point_in(around);
        if !router.is_free(at).unwrap() || !goal.holds(&map, (at, radius), -SLACK) {
            continue;
        }
        let cost = field.as_ref().map_or_else(|| router.distance(start, at), |it| it.distance(at));
        let cost = cost.unwrap_or(f64::INFINITY);
        if cost < least || found == Err(taut::Error::GoalBlocked.into()) {
            return fault(format!(
                "{at} costs {cost}, but got {:?} to {end}",
                found.map(|it| it.cost())
            ));
        }
        best = if cost < best.0 { (cost, at) } else { best };
    }

    // By now the cache is warm.
    let mut search = map.search(&query).unwrap();
    let sliced = std::iter::repeat_with(|| search.advance(&map, 3).unwrap()).find_map(|progress| {
        if let Progress::Done(outcome) = progress {
            Some(outcome.map_err(Into::into))
        } else {
            None
        }
    });
    if sliced.as_ref() != Some(&found) || map.find(&query) != found {
        return fault(format!("{found:?} became {sliced:?}"));
    }
    Ok(found.is_ok())
}

/// A route may end on the very edge of the light, which rounding puts on either side.
pub fn ends_in(map: &Map, route: &Route, goal: &Goal) -> bool {
    let shifts = [[0.0, 0.0], [1e-9, 0.0], [-1e-9, 0.0], [0.0, 1e-9], [0.0, -1e-9]];
    shifts
        .into_iter()
        .any(|by| goal.holds(map, (route.end() + Point::from(by), route.radius()), SLACK))
}
