use taut::grid::Grid;
use taut::{Link, Location, Obstacle, Point, Progress, World};
use taut_map::{Map, Query, Router, Travel};

use crate::towns::{KINDS, Town};

const SNAP: f64 = 2.5;
/// The spacing of the samples round a blocked end.
const STEP: f64 = 0.25;

/// The end if it is free, or else every free sample near it, each with its move.
fn samples(plain: &Router<'_>, end: Point, step: f64) -> Vec<(Point, f64)> {
    if plain.is_free(end).unwrap() {
        return vec![(end, 0.0)];
    }
    let count = (SNAP / step) as i32;
    let lattice = (-count..=count).flat_map(|x| (-count..=count).map(move |y| [x, y]));
    let near = lattice.map(|at| end + Point::new(at[0].into(), at[1].into()) * step);
    let near = near.map(|point| (point, point.distance(end)));
    near.filter(|(point, distance)| *distance <= SNAP && plain.is_free(*point).unwrap()).collect()
}

/// Returns how many routes passed over a closer pair of places.
fn check_against_samples(seed: u64, pairs: usize) -> usize {
    let (mut town, mut passed_over) = (Town::new(seed), 0);
    let (ends, step) = (town.points(2 * pairs), if town.has_cells { 1.0 } else { STEP });
    let plain = town.map.router(town.travel.clone()).unwrap();
    let snapping = town.map.router(town.travel.clone().snap(SNAP)).unwrap();
    for pair in ends.chunks(2) {
        let [starts, goals] = [0, 1].map(|side| samples(&plain, pair[side], step));
        let [from, to] = [&starts, &goals].map(|all| Vec::from_iter(all.iter().map(|it| it.0)));
        let costs = plain.matrix_between(&from, &to, || false).unwrap();
        let moves = starts.iter().flat_map(|start| goals.iter().map(|goal| start.1 + goal.1));
        let joined = moves.clone().zip(costs.iter()).filter(|(_, cost)| cost.is_finite());
        let least = joined.map(|(total, _)| total).fold(f64::INFINITY, f64::min);
        let context = format!("seed {seed}, {pair:?}");

        let route = match snapping.find(pair[0], pair[1]) {
            Ok(route) => route,
            Err(error) => {
                assert!(error.status().is_some() && least.is_infinite(), "{context}: {error}");
                continue;
            }
        };
        let trip = route.trip();
        let total = trip.start_move + trip.goal_move;
        assert!(total <= least + 1e-9, "{context}: {total} against {least}");
        let moved = [(route.start(), trip.start_move), (route.end(), trip.goal_move)];
        for (asked, (place, distance)) in pair.iter().zip(moved) {
            assert!((asked.distance(place) - distance).abs() < 1e-9 && distance <= SNAP + 1e-9);
            assert_eq!(plain.is_free(*asked).unwrap(), distance == 0.0, "{context}");
        }
        if town.map.scale().is_none() {
            assert_eq!(plain.distance(route.start(), route.end()), Ok(trip.cost), "{context}");
        }
        passed_over += usize::from(moves.fold(f64::INFINITY, f64::min) < total - 1e-9);
    }
    passed_over
}

#[test]
fn no_sampled_pair_of_places_has_a_lesser_move() {
    let passed_over: usize = (0..KINDS).map(|seed| check_against_samples(seed, 8)).sum();
    assert!(passed_over >= 5, "{passed_over}");
}

#[test]
#[ignore = "slow"]
fn no_sampled_pair_of_places_has_a_lesser_move_in_many_towns() {
    let passed_over: usize = (KINDS..9 * KINDS).map(|seed| check_against_samples(seed, 25)).sum();
    assert!(passed_over >= 100, "{passed_over}");
}

#[test]
fn slices_give_the_route_of_one_call() {
    for seed in 0..KINDS {
        let mut town = Town::new(seed);
        for ends in town.points(18).chunks(3) {
            let query = Query::to_any(ends[0], ends[1..].iter().copied());
            let query = query.travel(town.travel.clone().snap(SNAP));
            let mut search = town.map.search(&query).unwrap();
            let sliced = loop {
                if let Progress::Done(outcome) = search.advance(&town.map, 20).unwrap() {
                    break outcome.map_err(Into::into);
                }
            };
            assert_eq!(sliced, town.map.find(&query));
            assert_eq!(sliced, town.map.find_until(&query, || false));
        }
    }
}

#[test]
fn a_limit_far_beyond_the_map_costs_nothing() {
    let houses = (0..2000).map(|at| [f64::from(at % 50) * 10.0, f64::from(at / 50) * 10.0]);
    let house = |[x, y]: [f64; 2]| Obstacle::rectangle([x, y], [x + 6.0, y + 6.0]).unwrap();
    let map = Map::from(World::from_iter(houses.map(house)));
    let router = map.router(Travel::new().snap(1e9)).unwrap();
    let (route, work) = taut::Counters::measure(|| router.find([5.0, 3.0], [11.0, 3.0]));
    assert_eq!(route.map(|route| route.length()), Ok(4.0));
    assert!(work.bvh_nodes_visited() < 2000, "{work:?}");
}

#[test]
fn a_via_point_passes_over_a_courtyard_that_the_goal_is_not_on() {
    let ring = |low: f64, high: f64| [[low, low], [high, low], [high, high], [low, high]];
    let block = Obstacle::from_rings([ring(0.0, 10.0), ring(3.0, 7.0)]).unwrap();
    let map = Map::from(World::from_iter([block]));
    let query = Query::new([2.0, 5.0], [-4.0, 4.0]).via([[2.5, 4.0]]);
    let query = query.travel(Travel::new().snap(3.0));
    let route = map.find(&query).unwrap();
    assert_eq!((route.length(), route.trip().start_move), (5.0, 2.0));
    let sliced = map.search(&query).unwrap().advance(&map, usize::MAX);
    assert_eq!(sliced, Ok(Progress::Done(Ok(route))));
}

#[test]
fn a_goal_moves_to_the_water_or_the_land_that_the_start_is_on() {
    let mut map = Map::from(Grid::from_text("....####").unwrap());
    map.mark_water(|_, _| true).unwrap();
    let router = map.router(Travel::new().snap(2.0)).unwrap();
    // The start, the goal, and where the route ends.
    let cases = [(0, 5, Some(3)), (0, 6, None), (7, 2, Some(4)), (7, 1, None), (7, 5, Some(5))];
    let cell = |x: i32| Point::new(x.into(), 0.0);
    for (from, to, end) in cases {
        let route = router.find(cell(from), cell(to)).ok();
        let ends = route.as_ref().map(|route| [route.start(), route.end()]);
        assert_eq!(ends, end.map(|end| [cell(from), cell(end)]), "{from} to {to}");
    }
    let [starts, goals] = [cases.map(|it| cell(it.0)), cases.map(|it| cell(it.1))];
    let costs = router.matrix_between(&starts, &goals, || false).unwrap();
    let each = starts.iter().flat_map(|from| goals.map(|to| router.distance(*from, to)));
    assert!(costs.iter().eq(each.map(|cost| cost.unwrap_or(f64::INFINITY))));
}

#[test]
fn an_end_on_another_floor_moves_to_the_room_that_the_stairs_lead_to() {
    let mut upstairs = World::from_iter([Obstacle::rectangle([4.0, -1.0], [7.0, 9.0]).unwrap()]);
    upstairs.set_boundary([Obstacle::rectangle([0.0, 0.0], [12.0, 8.0]).unwrap()]).unwrap();
    let mut map = Map::from(World::new());
    map.add_floor(1, upstairs).unwrap();
    let stairs = |x| Link::new([x, 4.0], [x, 4.0]).between_floors(0, 1);
    map.add_link(stairs(10.0)).unwrap();
    let (below, in_wall) = (Location::new([5.0, 4.0], 0), Location::new([5.0, 4.0], 1));
    let find = |map: &Map, from, to, snap: f64| {
        map.find(&Query::new(from, to).travel(Travel::new().snap(snap)))
    };

    let up = find(&map, below, in_wall, 3.0).unwrap();
    assert_eq!((up.end(), up.end_floor(), up.length()), (Point::new(7.0, 4.0), 1, 8.0));
    assert_eq!((up.trip().start_move, up.trip().goal_move), (0.0, 2.0));
    let down = find(&map, in_wall, below, 3.0).unwrap();
    assert_eq!((down.start(), down.trip().start_move), (Point::new(7.0, 4.0), 2.0));
    assert!(find(&map, below, in_wall, 1.5).unwrap_err().status().is_some());

    map.add_link(stairs(1.0)).unwrap();
    assert_eq!(find(&map, below, in_wall, 3.0).unwrap().end(), Point::new(4.0, 4.0));
}
