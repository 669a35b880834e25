//! The nearest reachable point, against every place that could be it.

use std::f64::consts::{FRAC_PI_2, TAU};

use taut::{Error, Obstacle, Path, Point, Query, World};
use taut_scenes::Rng;

use crate::cases::{Case, Similarity, Verdict, close};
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

fn starts_at_the_closest_free_place(map: &Map, from: Point, path: &Path) -> Verdict {
    let is_blocked = !map.is_free(from, path.radius());
    ensure!(path.start_moved() == is_blocked, "from {from}: {path:?}");
    ensure!(is_blocked || path.start() == from, "from {from}: {path:?}");
    let closer = candidates(map, path.radius(), from, path.start().distance(from) - 1e-9);
    ensure!(closer.is_empty(), "from {from}, {closer:?} are closer than the start of {path:?}");
    Ok(())
}

fn ends_at_the_closest_reachable_place(map: &Map, goals: &[Point], path: &Path) -> Verdict {
    let (goal, radius) = (goals[path.goal_index()], path.radius());
    let miss = path.end().distance(goal);
    ensure!(path.goal_moved() == (path.end() != goal), "to {goals:?}: {path:?}");
    let mut places = vec![path.start(), path.end()];
    places.extend(goals.iter().flat_map(|&goal| candidates(map, radius, goal, miss + 1e-12)));
    let lengths = Graph::new(map, radius, &places).distances_from(0);
    let is_shortest = lengths[1].iter().any(|&length| close(length, path.length()));
    ensure!(is_shortest, "to {goals:?}: {:?} is the length for {path:?}", lengths[1]);
    for (place, length) in places.iter().zip(lengths).skip(2) {
        let Ok(length) = length else { continue };
        let is_closer = goals.iter().any(|goal| goal.distance(place) < miss - 1e-9);
        let is_better = is_closer || length < path.length() - 1e-7;
        ensure!(!is_better, "to {goals:?}: {place}, at {length}, is better than {path:?}");
    }
    Ok(())
}

pub fn no_place_is_better(case: &Case) -> Verdict {
    let (world, map, mut rng) = (case.world(), Map::new(&case.scene), Rng::new(case.seed));
    // The case's own places are mostly free, and so mostly need no moving.
    let solids = case.scene.solids.iter().flat_map(|solid| solid.curves());
    let inner = solids.map(|curve| match curve {
        Curve::Arc { center, .. } => center,
        Curve::Line(..) => curve.at(0.0),
    });
    let targets: Vec<_> = inner.step_by(3).take(4).chain(case.places.clone()).collect();
    for &from in &case.places {
        let free = world.nearest_free(from, case.radius).unwrap();
        let goals: Vec<_> =
            (0..1 + rng.below(4) / 3).map(|_| targets[rng.below(targets.len())]).collect();
        match world.find(Query::to_any(from, &goals).radius(case.radius).nearest(true)) {
            Ok(path) => {
                is_valid(&map, &path, path.start(), path.end())?;
                let is_as_close =
                    |free: Point| close(free.distance(from), path.start().distance(from));
                let is_right = |free| is_as_close(free) && map.is_free(free, case.radius);
                ensure!(free.is_some_and(is_right), "{free:?} is nearest to {from}, for {path:?}");
                starts_at_the_closest_free_place(&map, from, &path)?;
                ends_at_the_closest_reachable_place(&map, &goals, &path)?;
            }
            Err(error) => {
                ensure!(free.is_none(), "from {from}: {error:?}, but {free:?} is nearest");
                let free = candidates(&map, case.radius, from, f64::INFINITY);
                let is_hopeless = error == Error::StartBlocked && free.is_empty();
                ensure!(is_hopeless, "from {from}: {error:?}, but {free:?} are free");
            }
        }
    }
    Ok(())
}

pub fn the_miss_survives_a_similarity(plain: &Case) -> Verdict {
    let similarity = Similarity::of(plain);
    let misses = |case: &Case, scale: f64| {
        let world = case.world();
        // From a moved start the goal's miss depends on how a tie was broken.
        let miss = |(from, to)| match world.find(case.query(from, to).nearest(true)) {
            Ok(path) if path.start_moved() => path.start().distance(from) / scale,
            Ok(path) => path.end().distance(to) / scale,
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

for_small_scenes_and_towns! {
    no_place_is_better: 150, 1;
    the_miss_survives_a_similarity: 150, 3;
}
