//! What searches learn from each other never changes an answer.
//!
//! Much of it is learnt only from many searches in scenes with short lines of sight, and is put to
//! the test by edits that open or close a way. These scenes are too large for the reference.

use std::f64::consts::PI;

use taut::{Obstacle, Point, Pose, Query, World};
use taut_scenes::Rng;

use crate::cases::{self, Case, Verdict, for_all};

fn random_query(rng: &mut Rng, size: f64, radius: f64) -> Query {
    let [from, to, other] = [(); 3].map(|()| [(); 2].map(|()| rng.between(0.0, size)));
    let query = match rng.below(8) {
        0 => Query::to_any(from, [to, other]),
        1 => Query::new(from, to).max_length(size),
        2..=3 => Query::new(from, to).nearest(true),
        _ => Query::new(from, to),
    };
    query.radius(radius)
}

fn answers_as_a_cold_one(case: &Case) -> Verdict {
    let (mut world, mut rng) = (case.world(), Rng::new(case.seed));
    let size = world.bounds().map_or(1.0, |bounds| bounds.max.x.max(1.0));
    let mut still: Vec<_> = world.ids().collect();
    let cart = world.insert(Obstacle::polygon([[0.0, 0.0], [0.9, 0.2], [0.3, 0.7]]).unwrap());
    let mut last = Query::new([0.5, 0.5], [0.5, 0.5]);
    for round in 0..100 {
        // Edits go where the last path went, and that query is asked again.
        let path = world.find(last.clone());
        let place =
            path.map_or(Point::default(), |path| path.point_at(rng.between(0.0, path.length())));
        let beside = place + Point::new(rng.between(-0.9, 0.1), rng.between(-0.9, 0.1));
        match rng.below(40) {
            _ if round < 30 => {}
            0..=1 if !still.is_empty() => {
                let distance = |id| world.placed(id).unwrap().bounds().center().distance(beside);
                still.sort_by_cached_key(|&id| distance(id).to_bits());
                world.remove(still.remove(0)).unwrap();
            }
            2 => still.push(world.insert(Obstacle::circle(beside, 0.3).unwrap())),
            3..=20 => world.set_pose(cart, Pose::new(beside, 0.0)).unwrap(),
            _ => {}
        }
        let next = random_query(&mut rng, size, case.radius);
        for query in [std::mem::replace(&mut last, next.clone()), next] {
            is_as_if_cold(&world, query)?;
        }
    }
    Ok(())
}

fn is_as_if_cold(world: &World, query: Query) -> Verdict {
    let mut cold = world.clone();
    cold.set_cache_limit(0);
    let (found, expected) = (world.find(query.clone()), cold.find(query.clone()));
    ensure!(found == expected, "{query:?}: {found:?}, not {expected:?}");
    Ok(())
}

/// Asks one query until its dead ends are known, which takes a search for each of their turns.
fn learn(world: &World, query: &Query) {
    (0..12).for_each(|_| drop(world.find(query.clone())));
}

fn a_breach_reopens_dead_ends(case: &Case) -> Verdict {
    let (mut world, mut rng) = (case.world(), Rng::new(case.seed));
    let query = case.query(case.places[0], case.places[case.places.len() - 1]);
    for _ in 0..20 {
        learn(&world, &query);
        let id = world.ids().nth(rng.below(world.len()));
        let Some(block) = id.and_then(|id| world.remove(id).ok()) else { break };
        is_as_if_cold(&world, query.clone())?;
        world.insert(block);
    }
    Ok(())
}

fn a_moving_obstacle_reopens_dead_ends(case: &Case) -> Verdict {
    let (mut world, mut rng) = (case.world(), Rng::new(case.seed));
    let query = case.query(case.places[0], case.places[case.places.len() - 1]);
    let Ok(usual) = world.find(query.clone()) else { return Ok(()) };
    let barrier = world.insert(Obstacle::wall([[-1.3, 0.0], [1.3, 0.0]]).unwrap());
    (0..2).for_each(|_| world.translate(barrier, [-1e3, 0.0]).unwrap());
    learn(&world, &query);
    for _ in 0..60 {
        let place = usual.point_at(rng.between(0.0, usual.length()));
        world.set_pose(barrier, Pose::new(place, rng.between(0.0, PI))).unwrap();
        is_as_if_cold(&world, query.clone())?;
    }
    Ok(())
}

/// The door is out of sight of the corners at which the tunnel is known to lead nowhere.
#[test]
fn a_tunnel_is_taken_once_its_far_door_is_open() {
    let side = |lift: f64, far: f64| {
        let zigzag = (0..=40).map(|x| [f64::from(x), f64::from(x % 2 * 2) + lift]);
        [Obstacle::wall(zigzag), Obstacle::wall([[0.0, lift], [0.0, far]])].map(Result::unwrap)
    };
    for radius in [0.0, 0.1] {
        let mut world = World::from_iter([side(0.0, -5e3), side(1.0, 5e3)].concat());
        let door = world.insert(Obstacle::wall([[38.5, 0.0], [38.5, 3.0]]).unwrap());
        let query = Query::new([-1.0, 0.5], [1000.0, 0.5]).radius(radius);
        (0..5).for_each(|_| learn(&world, &query));
        assert!(world.find(query.clone()).unwrap().length() > 10_000.0);
        world.remove(door).unwrap();
        assert!(world.find(query).unwrap().length() < 1100.0);
    }
}

#[test]
fn in_mazes_with_a_breach() {
    for_all(10, cases::maze, a_breach_reopens_dead_ends);
}

#[test]
fn in_mazes_with_a_moving_obstacle() {
    for_all(10, cases::maze, a_moving_obstacle_reopens_dead_ends);
}

#[test]
fn in_warrens() {
    for_all(7, cases::warren, answers_as_a_cold_one);
}
