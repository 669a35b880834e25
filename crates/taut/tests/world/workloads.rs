//! A game's workloads all at once, on maps full of exact contacts: movers, building, many radii,
//! clicks and snapshots. No answer may depend on what was asked before, or on how the world came to
//! be as it is.

use taut::{Obstacle, Point, Query, World};
use taut_scenes::Rng;

use crate::cases::{self, Case, Editor, Verdict, for_all};

/// A world with the same obstacles where they now stand, inserted in another order.
fn built_afresh(world: &World) -> World {
    let mut obstacles: Vec<_> = world.ids().map(|id| world.placed(id).unwrap()).collect();
    obstacles.reverse();
    let mut fresh = World::from_iter(obstacles);
    fresh.set_boundary(world.boundary().to_vec()).unwrap();
    fresh
}

fn random_query(case: &Case, rng: &mut Rng, size: f64) -> Query {
    let [from, to, other] = [(); 3].map(|()| match rng.below(3) {
        0 => Point::from([(); 2].map(|()| (2.0 * rng.between(0.0, size)).round() / 2.0)),
        _ => case.places[rng.below(case.places.len())],
    });
    let radius = match rng.below(8) {
        0..=1 => 0.0,
        2..=3 => case.radius,
        4 => 0.5,
        _ => rng.between(0.42, 0.52),
    };
    let query =
        if rng.chance(0.1) { Query::to_any(from, [to, other]) } else { Query::new(from, to) };
    query.radius(radius).nearest(rng.chance(0.4))
}

pub fn nothing_depends_on_history(case: &Case) -> Verdict {
    let (mut world, mut twin) = (case.world(), case.world());
    twin.set_cache_limit(0);
    let (mut editors, mut rng) = ([Editor::new(case), Editor::new(case)], Rng::new(case.seed));
    let size = case.places.iter().map(|place| place.x.max(place.y)).fold(4.0, f64::max);
    let mut snapshot = (world.clone(), twin.clone());
    for _ in 0..8 {
        for _ in 0..rng.below(5) {
            editors[0].edit(&mut world);
            editors[1].edit(&mut twin);
        }
        let fresh = built_afresh(&world);
        for _ in 0..12 {
            let query = random_query(case, &mut rng, size);
            let answer = |world: &World| world.find(query.clone());
            let (found, expected) = (answer(&world), answer(&twin));
            ensure!(found == expected, "{query:?}: {found:?}, but its twin gives {expected:?}");
            let expected = answer(&fresh);
            let agrees = match (&found, &expected) {
                (Ok(one), Ok(other)) => (one.length() - other.length()).abs() <= 1e-12,
                _ => found == expected,
            };
            ensure!(agrees, "{query:?}: {found:?}, but afresh {expected:?}");
            if rng.chance(0.2) {
                let (found, expected) = (answer(&snapshot.0), answer(&snapshot.1));
                ensure!(found == expected, "{query:?}: {found:?} on a snapshot, not {expected:?}");
            }
        }
        if let (true, Ok(path)) = (rng.chance(0.5), world.find(random_query(case, &mut rng, size)))
        {
            let Point { x, y } = path.point_at(0.5 * path.length());
            let hut =
                Obstacle::rectangle([x.floor(), y.floor()], [x.floor() + 1.0, y.floor() + 1.0]);
            world.insert(hut.clone().unwrap());
            twin.insert(hut.unwrap());
        }
        if rng.chance(0.3) {
            snapshot = (world.clone(), twin.clone());
        }
    }
    Ok(())
}

#[test]
fn on_a_lattice() {
    for_all(150, cases::lattice, nothing_depends_on_history);
}

#[test]
fn in_small_scenes() {
    for_all(80, cases::small, nothing_depends_on_history);
}

#[test]
fn in_towns() {
    for_all(4, cases::town, nothing_depends_on_history);
}

/// Enough queries that bands of radii fill, and learn their dead ends.
fn a_band_answers_as_no_cache_does(case: &Case) -> Verdict {
    let (world, mut cold, mut rng) = (case.world(), case.world(), Rng::new(case.seed));
    cold.set_cache_limit(0);
    let middle = if case.radius > 0.0 { case.radius } else { rng.between(0.05, 0.5) };
    for _ in 0..120 {
        let [from, to] = [(); 2].map(|()| match case.places.get(rng.below(case.places.len())) {
            Some(&place) => place,
            None => rng.point_in(world.bounds().unwrap()),
        });
        let radius = if rng.chance(0.05) { middle } else { middle * rng.between(0.8, 1.2) };
        let query = Query::new(from, to).radius(radius);
        let (found, expected) = (world.find(query.clone()), cold.find(query.clone()));
        ensure!(found == expected, "{query:?}: {found:?}, not {expected:?}");
    }
    Ok(())
}

#[test]
fn bands_in_small_scenes() {
    for_all(200, cases::small, a_band_answers_as_no_cache_does);
}

#[test]
fn bands_in_warrens_and_towns() {
    for_all(4, cases::warren, a_band_answers_as_no_cache_does);
    for_all(4, cases::town, a_band_answers_as_no_cache_does);
}
