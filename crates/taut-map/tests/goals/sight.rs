//! A shape is in sight where any of its points that is in range is.

use taut::{Obstacle, Point, World};
use taut_map::{GoalArea, Map, Query, Travel};

use crate::cases::{Draw, Goal, Kind, check_seeds};
use crate::outlines::point_on;
use crate::polygons::ends_in;

/// The points that are spread round the outline, and those that then close in on the best.
const SPREAD: u32 = 96;
const CLOSING: i32 = 24;
/// Keeps the points off the numbers that count as rounded `f32`s.
const PHASE: f64 = 0.001_234_567_890_123;
/// Within the tolerance of contact, a line of sight gets about this far round a circle.
const GRAZE: f64 = 1e-6;

fn route_end(walls: &[[[f64; 2]; 2]], start: [f64; 2], range: f64) -> Point {
    let map = Map::from(World::from_iter(walls.iter().map(|it| Obstacle::wall(*it).unwrap())));
    let front = Obstacle::wall([[-50.0, 0.0], [50.0, 0.0]]).unwrap();
    let area = GoalArea::shape(front).range(range).in_sight(true);
    map.find(&Query::to_area(start, area)).unwrap().end()
}

#[test]
fn a_side_may_be_seen_aslant() {
    let screen = [[[0.0, 4.0], [40.0, 4.0]]];
    assert_eq!(route_end(&screen, [3.0, 8.0], 10.0), Point::new(3.0, 8.0));

    // From (3, 8) the line past (0, 4) is 10 long. It would turn about (-3, 6.25), where the
    // normals at the side and at the corner meet. So the area's normal there is (6, 1.75).
    let end = route_end(&screen, [3.0 + 6.0, 8.0 + 1.75], 10.0);
    assert!(end.distance([3.0, 8.0]) < 1e-12, "{end}");
}

#[test]
fn two_slits_let_a_beam_through() {
    let slits = [2.0, 4.0].map(|y| [[[-60.0, y], [0.0, y]], [[1.0, y], [60.0, y]]]);
    // The beam's edge runs through (0, 2) and (1, 4).
    let end = route_end(slits.as_flattened(), [7.0, 6.0], f64::INFINITY);
    assert!(end.distance([3.0, 8.0]) < 1e-12, "{end}");
}

#[test]
fn no_point_of_the_shape_comes_into_sight_sooner() {
    check_seeds(0..30, check);
}

#[test]
#[ignore = "slow"]
fn no_point_comes_into_sight_sooner_on_many_maps() {
    check_seeds(30..600, check);
}

/// A search this long gives up its fans for their borders.
#[test]
#[ignore = "slow"]
fn a_yard_comes_into_sight_across_a_forest() {
    check_seeds(0..4, |seed| {
        let mut draw = Draw::new(2 * seed);
        let trees = (0..400).map(|_| draw.point()).map(|at| [at, at + Point::new(0.3, 0.3)]);
        let mut world = World::from_iter(trees.map(|[a, b]| Obstacle::rectangle(a, b).unwrap()));
        world.insert(Obstacle::wall([[24.0, 19.0], [19.0, 19.0], [19.0, 24.0]]).unwrap());
        let shape = Obstacle::rectangle([20.0, 20.0], [21.0, 21.0]).unwrap();
        let area = GoalArea::shape(shape.clone()).range(f64::INFINITY).in_sight(true);
        let goal = Goal { area, kind: Kind::InSight, shape, range: f64::INFINITY };
        check_against_points(&world.into(), &goal, Point::new(-1.0, -1.0), 0.0)
    });
}

/// Whether there was a route.
fn check(seed: u64) -> Result<bool, String> {
    let mut draw = Draw::new(seed);
    let (mut map, shape) = (draw.map(), draw.shape());
    if draw.rng.chance(0.5) {
        map.insert(shape.clone()).unwrap();
    }
    let radius = if draw.rng.chance(0.5) { 0.0 } else { draw.number(0.3, 2.0) / 2.0 };
    let range = if draw.rng.chance(0.2) { f64::INFINITY } else { draw.number(1.0, 12.0) };
    let router = map.router(Travel::new().radius(radius)).unwrap();
    let area = GoalArea::shape(shape.clone()).range(range).in_sight(true);
    let goal = Goal { area, kind: Kind::InSight, shape, range };

    // Sight matters most where the nearest place in range has none.
    let near = [GoalArea::shape(goal.shape.clone()).range(range.min(1e3))];
    let is_hidden =
        |at: &Point| router.find_area(*at, &near).is_ok_and(|route| !ends_in(&map, &route, &goal));
    let starts = std::iter::repeat_with(|| draw.point()).filter(|at| router.is_free(*at).unwrap());
    let starts = Vec::from_iter(starts.take(12));
    let start = starts.iter().copied().find(is_hidden).unwrap_or(starts[0]);
    check_against_points(&map, &goal, start, radius)
}

fn check_against_points(map: &Map, goal: &Goal, start: Point, radius: f64) -> Result<bool, String> {
    let router = map.router(Travel::new().radius(radius)).unwrap();
    let in_sight = |area: GoalArea| area.range(goal.range).in_sight(true);
    let fault = |text: String| Err(format!("{text}, from {start} with {radius} to {goal:?}"));

    let found = router.find_area(start, std::slice::from_ref(&goal.area));
    if let Ok(route) = &found
        && (!ends_in(map, route, goal) || map.obstruction(route).unwrap().is_some())
    {
        return fault(format!("it is blocked, or its end {} is not in the goal", route.end()));
    }
    let to_point = |share: f64| {
        let point = [in_sight(GoalArea::point(point_on(&goal.shape, share)))];
        (router.find_area(start, &point).map_or(f64::INFINITY, |it| it.length()), share)
    };
    let shorter = |one: (f64, f64), other: (f64, f64)| if other.0 < one.0 { other } else { one };
    let spread = (0..SPREAD).map(|index| to_point(PHASE + f64::from(index) / f64::from(SPREAD)));
    let mut best = spread.reduce(shorter).unwrap();
    for halvings in 1..=CLOSING {
        let step = 0.5f64.powi(halvings) / f64::from(SPREAD);
        best = [best.1 - step, best.1 + step].map(to_point).into_iter().fold(best, shorter);
    }
    let length = found.as_ref().map_or(f64::INFINITY, |route| route.length());
    if best.0 < length - GRAZE {
        let (point, end) = (point_on(&goal.shape, best.1), found.map(|route| route.end()));
        return fault(format!("{point} is seen after {}, but got {length} to {end:?}", best.0));
    }
    Ok(found.is_ok())
}
