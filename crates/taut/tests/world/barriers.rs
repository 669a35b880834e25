//! A goal that is cut off costs little, and what shows it lasts as long as it is true.

use taut::{Counters, Error, Obstacle, ObstacleId, Point, Query, World};

use crate::cases::{for_all, lattice, rounded, warren};
use crate::nearest;

const START: Point = Point::new(0.5, 0.5);
const GOAL: Point = Point::new(50.5, 50.5);

/// Pillars in rows, and a pen around the goal, whose gate leaves a gap of this width.
fn pen_among_pillars(gap: f64) -> (World, ObstacleId) {
    let pillars = (0..10_000).map(|index| {
        let corner = Point::new(f64::from(index % 100), f64::from(index / 100));
        Obstacle::rectangle(corner, corner + Point::new(0.2, 0.1)).unwrap()
    });
    let mut world = World::from_iter(pillars);
    let fence = [[48.6, 48.6], [52.6, 48.6], [52.6, 52.6], [48.6, 52.6]];
    world.insert(Obstacle::wall(fence).unwrap());
    let gate = world.insert(Obstacle::wall([[48.6, 48.6], [48.6, 52.6 - gap]]).unwrap());
    (world, gate)
}

/// The expansions that it takes to find that there is no path.
fn failure(world: &World, radius: f64) -> u64 {
    let (path, work) = Counters::measure(|| world.find(Query::new(START, GOAL).radius(radius)));
    assert_eq!(path, Err(Error::Unreachable));
    work.expansions()
}

#[test]
fn a_pen_is_found_shut_without_exploring_the_map() {
    for (gap, radius) in [(0.0, 0.0), (0.0, 0.1), (0.19, 0.1)] {
        assert!(failure(&pen_among_pillars(gap).0, radius) < 1500);
        let query = Query::new(START, GOAL).radius(radius).nearest(true);
        let (path, work) = Counters::measure(|| pen_among_pillars(gap).0.find(query).unwrap());
        assert!((path.end().distance(GOAL) - (1.9 + radius)).abs() < 1e-9, "{path:?}");
        assert!(work.expansions() < 4000, "{work:?}");
    }
}

#[test]
fn a_barrier_outlives_other_edits_and_serves_clones_and_wider_agents() {
    let (mut world, _) = pen_among_pillars(0.1);
    failure(&world, 0.1);
    let cart = world.insert(Obstacle::circle([20.5, 70.5], 0.1).unwrap());
    (0..3).for_each(|_| world.translate(cart, [1.0, 0.0]).unwrap());
    for radius in [0.06, 0.1, 0.15] {
        assert!(failure(&world.clone(), radius) <= 32);
    }
    assert!(world.find(Query::new(START, GOAL).radius(0.05)).is_ok());
}

#[test]
fn a_barrier_goes_with_any_part_of_it() {
    let openings: [fn(&mut World, ObstacleId); 3] = [
        |world, gate| drop(world.remove(gate).unwrap()),
        |world, gate| world.translate(gate, [0.0, -0.5]).unwrap(),
        |world, gate| drop(world.replace(gate, Obstacle::circle([-5.0, 0.0], 1.0).unwrap())),
    ];
    let (shut, gate) = pen_among_pillars(0.0);
    failure(&shut, 0.0);
    for open in openings {
        let mut world = shut.clone();
        open(&mut world, gate);
        assert!(world.path(START, GOAL).is_ok());
    }

    let mut world = shut;
    world.remove(gate).unwrap();
    let area = |low: f64, high: f64| Obstacle::rectangle([low, low], [high, high]).unwrap();
    world.set_boundary([area(0.0, 40.0), area(41.0, 60.0)]).unwrap();
    failure(&world, 0.0);
    world.set_boundary([]).unwrap();
    assert!(world.path(START, GOAL).is_ok());
}

/// The gap is too nearly wide enough for wall following to see it as closed.
#[test]
fn a_gap_that_is_a_hair_too_narrow_is_closed_all_the_same() {
    let pen = [[0.0, 1.0 - 1e-12], [0.0, 4.0], [4.0, 4.0], [4.0, -4.0], [0.0, -4.0], [0.0, 0.0]];
    let mut world = World::from_iter([Obstacle::wall(pen).unwrap()]);
    world
        .extend((0..40).map(|at| Obstacle::circle([2.0, 0.1 * f64::from(at) - 2.0], 0.2).unwrap()));
    let path = world.find(Query::new([-9.0, 0.0], [2.0, 0.5]).radius(0.5).nearest(true)).unwrap();
    assert!(path.end().distance([0.0, 0.5]) < 1e-5 && path.end().x < 0.0, "{path:?}");
}

#[test]
fn barriers_change_no_answer() {
    for_all(100, lattice, nearest::the_bits_depend_on_geometry_alone);
    for_all(100, rounded, nearest::the_bits_depend_on_geometry_alone);
    for_all(3, warren, nearest::the_bits_depend_on_geometry_alone);
}
