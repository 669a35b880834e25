//! Every kind of query against the reference, on seeded buildings.

use std::ops::ControlFlow;

use taut::{Location, Obstacle, Point, Progress, Terrain};
use taut_map::{Error, Map, Query, Route};

use crate::reference::{Case, SIDE, agree, seeds};

fn cost(outcome: &Result<Route, Error>) -> Result<f64, &'static str> {
    outcome.as_ref().map(Route::cost).map_err(|error| error.status().expect("a sound question"))
}

fn in_slices(map: &Map, query: &Query, steps: usize) -> Result<Route, Error> {
    let mut search = map.search(query)?;
    loop {
        match search.advance(map, steps)? {
            Progress::Pending => {}
            Progress::Done(outcome) => return Ok(outcome?),
            Progress::Outdated(_) => panic!("the map was not edited"),
        }
    }
}

/// Checks that a route is what it says: clear legs, joined by links that the agent may take.
fn check_route(case: &Case, route: &Route) {
    assert_eq!(case.map.obstruction(route), Ok(None));
    let pieces = route.pieces();
    assert!(pieces.windows(2).all(|pair| pair[0].end.distance(pair[1].start) < 1e-9));
    let walked: f64 = pieces.iter().map(|piece| piece.length).sum();
    assert!(agree(Ok(walked), Ok(route.length())));
    for piece in route.links() {
        let crossing = piece.link.unwrap();
        let link = case.map.link(crossing.id).unwrap();
        assert!(!case.filter.ignores(crossing.id, link.tags()));
        let is_from = |side: usize| {
            [piece.floor, crossing.to_floor] == [link.floors()[side], link.floors()[1 - side]]
                && piece.start.distance(link.ends()[side]) < 0.9
                && piece.end.distance(link.ends()[1 - side]) < 0.9
        };
        assert!(is_from(0) || (is_from(1) && !link.is_one_way()));
    }
}

#[test]
fn a_route_has_the_least_cost_over_all_ends_of_links() {
    let mut taken = 0;
    for seed in seeds(60) {
        let mut case = Case::new(seed, 1 + seed as usize % 11);
        for round in 0..2 {
            let (from, goals) = (case.location(), [(); 4].map(|()| case.location()));
            let (exits, router) = (case.exits(from), case.map.router(case.travel.clone()).unwrap());
            let expected = goals.map(|goal| case.least(&exits, goal));
            let routes = router.routes(from, &goals, || false).unwrap();
            for (index, route) in routes.into_iter().enumerate() {
                let route = route.map_err(Error::from);
                assert!(
                    agree(cost(&route), expected[index]),
                    "seed {seed}: {route:?} {expected:?}"
                );
                let Ok(route) = route else { continue };
                check_route(&case, &route);
                assert_eq!(
                    (route.goal_index(), Some(route.end_floor())),
                    (index, goals[index].floor())
                );
                taken += route.links().len();

                let within = |limit| {
                    Query::new(from, goals[index]).travel(case.travel.clone().max_length(limit))
                };
                assert_eq!(
                    cost(&case.map.find(&within(route.cost()))),
                    Ok(route.cost()),
                    "seed {seed}"
                );
                if route.cost() > 0.0 {
                    assert_eq!(
                        cost(&case.map.find(&within(0.999 * route.cost()))),
                        Err("too_long")
                    );
                }
            }
            if let Some(least) = expected.iter().flatten().copied().reduce(f64::min) {
                let route = router.find_any(from, &goals).unwrap();
                assert!(agree(Ok(route.cost()), Ok(least)), "seed {seed}");
                assert!(agree(expected[route.goal_index()], Ok(least)), "seed {seed}");
            }
            if round == 0 {
                let (link, first) = (case.link(), case.map.links().next().unwrap().0);
                case.map.add_link(link).unwrap();
                case.map.remove_link(first).unwrap();
            }
        }
    }
    assert!(taken > 100, "{taken}");
}

#[test]
fn a_matrix_has_the_answers_of_single_queries() {
    for seed in seeds(18) {
        let mut case = Case::new(seed, seed as usize % 4);
        let points = [(); 8].map(|()| case.location());
        let router = case.map.router(case.travel.clone().nearest(seed % 2 == 0)).unwrap();
        let (matrix, trips) =
            (router.matrix(&points).unwrap(), router.trips(&points, &points, || false));
        for (pair, trip) in trips.unwrap().into_iter().enumerate() {
            let (row, column) = (pair / 8, pair % 8);
            let expected = cost(&router.find(points[row], points[column]));
            let status = |error: taut::Error| error.status().unwrap();
            assert!(agree(trip.map(|trip| trip.cost).map_err(status), expected), "seed {seed}");
            assert!(agree(matrix.distance(row, column).map_err(status), expected), "seed {seed}");
        }
    }
}

#[test]
fn a_route_has_the_same_bits_however_and_whenever_it_is_asked() {
    for seed in seeds(9) {
        let mut case = Case::new(seed, 40);
        let mut query = |at: usize| {
            Query::new(case.location(), case.location())
                .travel(case.travel.clone().nearest(at % 8 == 7))
        };
        let queries = Vec::from_iter((0..24).map(&mut query));
        let first = Vec::from_iter(queries.iter().map(|query| case.map.find(query)));
        let mut forgetful = case.map.clone();
        for (at, (query, route)) in queries.iter().zip(&first).enumerate().rev() {
            assert_eq!(case.map.find_until(query, || false), *route, "seed {seed}");
            forgetful.set_cache_limit([0, 1 << 20][at % 2]);
            assert_eq!(in_slices(&forgetful, query, 1 + at % 5), *route, "seed {seed}");
        }
    }
}

#[test]
fn legs_cross_terrain_and_keep_a_clearance() {
    for seed in seeds(6).filter(|seed| seed % 3 != 2) {
        let mut case = Case::new(seed, 5);
        for cost in [0.25, 3.0] {
            let at = case.location();
            let (floor, corner) = (at.floor().unwrap(), at.position().point());
            let patch = Obstacle::rectangle(corner, corner + Point::new(6.0, -4.0)).unwrap();
            case.map
                .floor_mut(floor)
                .unwrap()
                .insert_terrain(Terrain::new(patch, cost).unwrap())
                .unwrap();
        }
        let (from, mut forgetful) = (case.location(), case.map.clone());
        let exits = case.exits(from);
        for _ in 0..3 {
            let to = case.location();
            let query = Query::new(from, to).travel(case.travel.clone());
            let (found, least) = (case.map.find(&query), case.least(&exits, to));
            let is_close =
                matches!((cost(&found), least), (Ok(a), Ok(b)) if (a - b).abs() <= 0.01 * b);
            assert!(is_close || cost(&found) == least, "seed {seed}: {found:?} {least:?}");
            forgetful.set_cache_limit(0);
            assert_eq!(in_slices(&forgetful, &query, 50), found, "seed {seed}");
            let wary = case.map.find(&query.travel(case.travel.clone().clearance(0.75)));
            assert_eq!(cost(&wary).err(), least.err(), "seed {seed}");
        }
    }
}

#[test]
fn a_prepared_map_gives_the_same_costs() {
    for seed in seeds(9) {
        let mut case = Case::new(seed, 8);
        let router = case.map.router(case.travel.clone()).unwrap();
        let prepared =
            router.preparation(None).unwrap().finish_with(|_| ControlFlow::Continue(())).unwrap();
        assert!(prepared.is_prepared_from(&case.map));
        assert!(prepared.floors().all(|(_, floor)| floor.prepared_for().is_some()));
        for _ in 0..8 {
            let (from, to) = (case.location(), case.location());
            let [found, expected] = [&prepared, &case.map].map(|map| {
                let distance = map.router(case.travel.clone()).unwrap().distance(from, to);
                distance.map_err(|error| error.status().unwrap())
            });
            assert!(agree(found, expected), "seed {seed}");
        }
        let link = case.link();
        case.map.add_link(link).unwrap();
        assert!(!prepared.is_prepared_from(&case.map));
    }
}

#[test]
fn a_goal_moves_to_the_closest_place_that_can_be_reached() {
    let mut moved = 0;
    for seed in seeds(90) {
        let mut case = Case::new(seed, 4);
        let (from, to) = (case.location(), case.location());
        let router = case.map.router(case.travel.clone().nearest(true)).unwrap();
        let found = router.find(from, to);
        let start = match &found {
            Ok(route) => Location::new(route.start(), route.start_floor()),
            Err(_) if case.walk(from, from).is_err() => continue,
            Err(_) => from,
        };
        assert_eq!(start.floor(), from.floor());
        let (exits, floor) = (case.exits(start), router.on_floor(to.floor().unwrap()).unwrap());
        let sources =
            exits.iter().filter(|(at, _)| at.floor() == to.floor() && case.walk(*at, *at).is_ok());
        let gap = |route: &Route| match route.legs().last().unwrap().steps() {
            Some(steps) => steps
                .agent()
                .distance(steps.end(), case.map.cell_at(to.position().point()).unwrap()),
            None => route.trip().goal_move,
        };
        let moves = sources.map(|(at, _)| gap(&floor.find(*at, to).unwrap()));
        let least = moves.reduce(f64::min).ok_or("unreachable");
        let Ok(route) = found else {
            assert_eq!(cost(&found), least, "seed {seed}");
            continue;
        };
        assert!(agree(Ok(gap(&route)), least), "seed {seed}: {route:?} {least:?}");
        let end = Location::new(route.end(), route.end_floor());
        assert!(agree(Ok(route.cost()), case.least(&exits, end)), "seed {seed}");
        assert!(route.trip().start_move <= SIDE as f64);
        check_route(&case, &route);
        moved += usize::from(route.goal_moved());
    }
    assert!(moved > 10, "{moved}");
}
