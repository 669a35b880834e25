//! The nearest reachable point, against every place that could be it.

use std::f64::consts::{FRAC_PI_2, TAU};

use taut::{Error, Obstacle, Path, Point, Pose, Query, World};
use taut_scenes::Rng;

use crate::cases::{Case, Similarity, Verdict, close, obstacle};
use crate::paths::is_valid;
use crate::reference::{Curve, Graph, Map, direction};

/// Every curve on which an agent touches one of the outline's.
fn margins(map: &Map, radius: f64) -> Vec<Curve> {
    if radius == 0.0 {
        return map.outline.clone();
    }
    let margins = map.outline.iter().flat_map(|curve| match *curve {
        Curve::Arc { center, radius: own, .. } => vec![Curve::circle(center, own + radius)],
        Curve::Line(from, to) => {
            let shift = direction(curve.heading(0.0) + FRAC_PI_2) * radius;
            let sides = [shift, -shift].map(|shift| Curve::Line(from + shift, to + shift));
            [sides, [from, to].map(|end| Curve::circle(end, radius))].concat()
        }
    });
    margins.collect()
}

/// The free places within a distance of a target at which some region can come closest to it: the
/// target, its foot on each margin, and where margins meet.
fn candidates(map: &Map, radius: f64, target: Point, within: f64) -> Vec<Point> {
    let mut margins = margins(map, radius);
    margins.retain(|margin| margin.distance_to(target) <= within);
    let mut places = vec![target];
    for (index, margin) in margins.iter().enumerate() {
        places.extend(margin.ends().into_iter().chain([margin.at(margin.closest(target))]));
        places.extend(margins[..index].iter().flat_map(|other| margin.crossings(other)));
        // All of an arc is equally close to its centre.
        if let Curve::Arc { center, radius, .. } = *margin
            && center == target
        {
            places.extend(
                (0..24).map(|step| center + direction(TAU * f64::from(step) / 24.0) * radius),
            );
        }
    }
    places.retain(|&place| place.distance(target) <= within && map.is_free(place, radius));
    places.sort_by_key(|place| [place.x, place.y].map(|at| (at * 1e9).round() as i64));
    places.dedup_by(|a, b| a.distance(*b) < 1e-12);
    places
}

/// The places at which a walk to where the agent fits might end: more than the engine tries.
fn walk_ends(map: &Map, radius: f64, from: Point, within: f64) -> Vec<Point> {
    let along =
        margins(map, radius).into_iter().flat_map(|margin| [0.3, 0.7].map(|t| margin.at(t)));
    let along = along.filter(|&place| place.distance(from) <= within && map.is_free(place, radius));
    candidates(map, radius, from, within).into_iter().chain(along).collect()
}

/// The length of a point's shortest walk to any of some places.
fn shortest_walk(map: &Map, from: Point, places: &[Point]) -> f64 {
    let lengths = Graph::new(map, 0.0, &[&[from], places].concat()).distances_from(0);
    lengths.into_iter().skip(1).flatten().fold(f64::INFINITY, f64::min)
}

fn starts_where_a_point_gets_soonest(map: &Map, from: Point, path: &Path) -> Verdict {
    let walk = shortest_walk(map, from, &[path.start()]);
    ensure!(walk.is_finite(), "from {from}, no walk leads to the start of {path:?}");
    let least = shortest_walk(map, from, &walk_ends(map, path.radius(), from, walk));
    ensure!(least > walk - 1e-7, "from {from}, a walk of {least} beats {walk} to {path:?}");
    Ok(())
}

/// `closest` is the distance from the start to where the agent fits.
fn has_the_least_moves(map: &Map, [from, goal]: [Point; 2], closest: f64, path: &Path) -> Verdict {
    let (radius, start_move) = (path.radius(), path.start().distance(from));
    let moves = start_move + path.end().distance(goal);
    ensure!(start_move <= 10.0 * closest + 1e-9, "from {from}, {path:?} starts too far away");
    let starts = candidates(map, radius, from, (10.0 * closest).min(moves) - 1e-9);
    let ends = candidates(map, radius, goal, moves - closest + 1e-9);
    let graph = Graph::new(map, radius, &[&starts[..], &ends].concat());
    for (index, start) in starts.iter().enumerate() {
        // A start that is closer wins a tie.
        let margin = if start.distance(from) < start_move - 1e-7 { 1e-13 } else { -1e-7 };
        for (end, length) in ends.iter().zip(&graph.distances_from(index)[starts.len()..]) {
            let is_better = start.distance(from) + end.distance(goal) < moves + margin;
            ensure!(length.is_err() || !is_better, "{from} to {goal}: {start} beats {path:?}");
        }
    }
    Ok(())
}

/// Takes each goal's own path from the engine, as single goals are checked against the reference.
fn takes_the_least_path_plus_move(world: &World, goals: &[Point], path: &Path) -> Verdict {
    let totals = goals.iter().map(|&goal| {
        let query = Query::new(path.start(), goal).radius(path.radius());
        let own = world.find(query.clone().nearest(true)).unwrap();
        (world.find(query) == Err(Error::Unreachable), own.length() + own.end().distance(goal))
    });
    let totals: Vec<_> = totals.collect();
    let least = totals.iter().min_by(|a, b| a.partial_cmp(b).unwrap()).unwrap();
    let chosen = totals[path.goal_index()];
    ensure!(chosen.0 == least.0 && close(chosen.1, least.1), "{goals:?}, {totals:?}: {path:?}");
    Ok(())
}

fn ends_at_the_closest_reachable_place(map: &Map, goal: Point, path: &Path) -> Verdict {
    let (radius, miss) = (path.radius(), path.end().distance(goal));
    ensure!(path.goal_moved() == (path.end() != goal), "to {goal}: {path:?}");
    let mut places = vec![path.start(), path.end()];
    places.extend(candidates(map, radius, goal, miss + 1e-12));
    let lengths = Graph::new(map, radius, &places).distances_from(0);
    let is_shortest = lengths[1].iter().any(|&length| close(length, path.length()));
    ensure!(is_shortest, "to {goal}: {:?} is the length for {path:?}", lengths[1]);
    for (place, length) in places.iter().zip(lengths).skip(2) {
        let Ok(length) = length else { continue };
        let is_closer = goal.distance(place) < miss - 1e-9;
        let is_better = is_closer || length < path.length() - 1e-7;
        ensure!(!is_better, "to {goal}: {place}, at {length}, is better than {path:?}");
    }
    Ok(())
}

/// The case's own places are mostly free, and so mostly need no moving. These come first.
pub fn awkward_places(case: &Case) -> Vec<Point> {
    let solids = case.scene.solids.iter().flat_map(|solid| solid.curves());
    let inner = solids.step_by(3).take(4).enumerate().map(|(index, curve)| match curve {
        Curve::Arc { center, .. } => center,
        Curve::Line(..) => curve.at(0.0) + Point::new(0.25, 0.125) * (index % 2) as f64,
    });
    inner.chain(case.places.clone()).collect()
}

pub fn no_place_is_better(case: &Case) -> Verdict {
    let (world, map, mut rng) = (case.world(), Map::new(&case.scene), Rng::new(case.seed));
    let (places, radius) = (awkward_places(case), case.radius);
    for &from in &places {
        let free = world.nearest_free(from, radius).unwrap();
        let closest = free.map_or(f64::INFINITY, |free| free.distance(from));
        let closer = candidates(&map, radius, from, closest - 1e-9);
        let is_right = closer.is_empty() && free.is_none_or(|free| map.is_free(free, radius));
        ensure!(is_right, "{free:?} is nearest to {from}, and not {closer:?}");

        let count = [1, 1, 1, 3][rng.below(4)];
        let goals: Vec<_> = (0..count).map(|_| places[rng.below(places.len())]).collect();
        let is_outside = map.is_free(from, 0.0);
        let path = match world.find(Query::to_any(from, &goals).radius(radius).nearest(true)) {
            Ok(path) => path,
            Err(error) => {
                let ends = walk_ends(&map, radius, from, f64::INFINITY);
                let is_shut_in = is_outside && shortest_walk(&map, from, &ends).is_infinite();
                let is_hopeless = error == Error::StartBlocked && (free.is_none() || is_shut_in);
                ensure!(is_hopeless, "from {from}: {error:?}, but {ends:?} are free");
                continue;
            }
        };
        is_valid(&map, &path, path.start(), path.end())?;
        let (is_free, goal) = (map.is_free(from, radius), goals[path.goal_index()]);
        ensure!(path.start_moved() != is_free, "from {from}: {path:?}");
        match (is_free, is_outside) {
            (true, _) => ensure!(path.start() == from, "from {from}: {path:?}"),
            (_, true) => starts_where_a_point_gets_soonest(&map, from, &path)?,
            _ if count == 1 => has_the_least_moves(&map, [from, goal], closest, &path)?,
            _ => ensure!(path.start().distance(from) <= 10.0 * closest + 1e-9, "{path:?}"),
        }
        ends_at_the_closest_reachable_place(&map, goal, &path)?;
        takes_the_least_path_plus_move(&world, &goals, &path)?;
    }
    Ok(())
}

/// The twin has its chains in another order, half of them in the overlay, and learns nothing.
pub fn the_bits_depend_on_geometry_alone(case: &Case) -> Verdict {
    let (world, mut twin, mut rng) = (case.world(), World::new(), Rng::new(case.seed));
    twin.set_cache_limit(0);
    twin.set_boundary(world.boundary().to_vec()).unwrap();
    let ids: Vec<_> = case.scene.solids.iter().map(|solid| twin.insert(obstacle(solid))).collect();
    for &id in ids.iter().rev().filter(|_| rng.chance(0.5)) {
        twin.set_pose(id, Pose::new([1.0, 0.0], 0.0)).unwrap();
        twin.set_pose(id, Pose::IDENTITY).unwrap();
    }
    let places = awkward_places(case);
    for &from in &places {
        let free = [&world, &twin].map(|world| world.nearest_free(from, case.radius));
        ensure!(free[0] == free[1], "nearest to {from}: {free:?}");
        let near = [&world, &twin].map(|world| {
            let hit = world.cast(from, places[0], case.radius).unwrap();
            let closest = world.nearest_obstacle(from).unwrap();
            (hit.map(|hit| [hit.point(), hit.normal()]), closest.map(|closest| closest.point()))
        });
        ensure!(near[0] == near[1], "from {from}: {near:?}");
        for _ in 0..3 {
            let query = case.query(from, places[rng.below(places.len())]).nearest(true);
            let paths = [&world, &twin].map(|world| world.find(query.clone()));
            ensure!(paths[0] == paths[1], "{query:?}: {paths:?}");
        }
    }
    Ok(())
}

pub fn the_miss_survives_a_similarity(plain: &Case) -> Verdict {
    let similarity = Similarity::of(plain);
    let misses = |case: &Case, scale: f64| {
        let world = case.world();
        // What the rules make least does not depend on how a tie was broken.
        let miss = |(from, to)| match world.find(case.query(from, to).nearest(true)) {
            Ok(path) => match world.path(from, path.start()) {
                Ok(walk) if path.start_moved() => walk.length() / scale,
                _ => (path.start().distance(from) + path.end().distance(to)) / scale,
            },
            Err(_) => -1.0,
        };
        case.pairs().map(miss).collect::<Vec<_>>()
    };
    let moved = misses(&similarity.case(plain), similarity.scale);
    for (((from, to), expected), found) in plain.pairs().zip(misses(plain, 1.0)).zip(moved) {
        let agree = (found - expected).abs() < 1e-4;
        ensure!(agree, "{from} to {to}: {found}, not {expected}, after {similarity:?}");
    }
    Ok(())
}

#[test]
fn a_corner_that_is_hidden_from_a_circles_centre_still_leads_to_its_rim() {
    let world = World::from_iter(
        [
            Obstacle::circle([0.0, 0.0], 2.0),
            Obstacle::rectangle([-1.0, -1.0], [1.0, 1.0]),
            Obstacle::wall([[3.0, 4.0], [-9.0, 4.0]]),
        ]
        .map(Result::unwrap),
    );
    let path = world.find(Query::new([0.0, 8.0], [0.0, 0.0]).nearest(true)).unwrap();
    assert!(close(path.length(), 8.0) && path.end().distance([1.2, 1.6]) < 1e-12, "{path:?}");
}

#[test]
fn a_closing_door_leaves_the_agent_on_its_own_side() {
    let mut world = World::new();
    world.set_boundary([Obstacle::rectangle([-10.0, -1.0], [3.0, 1.0]).unwrap()]).unwrap();
    let door = world.insert(Obstacle::wall([[0.0, -1.0], [0.0, 1.0]]).unwrap());
    let query = Query::new([2.6, 0.0], [-9.0, 0.0]).radius(0.5).nearest(true);
    world.translate(door, [2.0, 0.0]).unwrap();
    assert_eq!(world.find(query.clone()).unwrap().points(), [Point::new(2.5, 0.0)]);
    world.translate(door, [0.5, 0.0]).unwrap();
    assert_eq!(world.find(query), Err(Error::StartBlocked));
}

#[test]
fn a_wedged_agent_leaves_along_the_gap() {
    let walls = [[[0.0, -20.0], [0.0, 20.0]], [[-0.6, -3.0], [-0.6, 3.0]]];
    let world = World::from_iter(walls.map(|wall| Obstacle::wall(wall).unwrap()));
    let path = world.find(Query::new([-0.1, 0.5], [-5.0, 9.0]).radius(0.5).nearest(true)).unwrap();
    assert!(path.start().distance([-0.5, 3.0 + 0.24f64.sqrt()]) < 1e-12, "{path:?}");
}

#[test]
fn an_address_moves_to_the_street_unless_its_courtyard_is_far_closer() {
    let square = |low, high| [[low, low], [high, low], [high, high], [low, high]];
    let building = Obstacle::from_rings([square(0.0, 10.0), square(3.0, 7.0)]).unwrap();
    let world = World::from_iter([building]);
    let ends = |x: f64, goal: [f64; 2]| {
        let path = world.find(Query::new([x, 5.0], goal).nearest(true)).unwrap();
        [path.start(), path.end()].map(<[f64; 2]>::from)
    };
    assert_eq!(ends(2.0, [100.0, 5.0]), [[0.0, 5.0], [100.0, 5.0]]);
    assert_eq!(ends(2.0, [8.0, 5.0]), [[3.0, 5.0], [7.0, 5.0]]);
    assert_eq!(ends(2.75, [100.0, 5.0]), [[3.0, 5.0], [7.0, 5.0]]);
}

#[test]
fn a_goal_just_inside_a_wall_beats_a_far_one_but_a_fenced_one_does_not() {
    let fence = [[-1.0, 1.0], [1.0, 1.0], [0.0, 3.0], [-1.0, 1.0]];
    let obstacles = [Obstacle::rectangle([4.0, -1.0], [6.0, 1.0]), Obstacle::wall(fence)];
    let world = World::from_iter(obstacles.map(Result::unwrap));
    let query = Query::to_any([0.0, 0.0], [[100.0, 50.0], [0.0, 2.0], [4.1, 0.0]]).nearest(true);
    let prepared = world.prepare(0.0).unwrap();
    for path in [world.find(query.clone()).unwrap(), prepared.find(query).unwrap()] {
        assert_eq!((path.goal_index(), path.length(), path.goal_moved()), (2, 4.0, true));
    }
}

for_small_scenes_and_towns! {
    the_bits_depend_on_geometry_alone: 150, 3;
    no_place_is_better: 150, 1;
    the_miss_survives_a_similarity: 150, 3;
}
