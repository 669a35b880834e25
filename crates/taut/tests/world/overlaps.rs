//! Work grows with the input, and not with its square, where much overlaps or lies close together.

use std::f64::consts::TAU;

use taut::{Counters, Obstacle, Point, Query, World};
use taut_scenes::Rng;

use crate::reference::direction;

/// Checks that ten times the input takes no more than so many times the visits to the BVH.
fn assert_growth(size: usize, most: u64, work: impl Fn(usize) -> Counters) {
    let [small, large] = [size / 10, size].map(|size| work(size).bvh_nodes_visited());
    assert!(large <= most * small, "{small} visits, and then {large}");
}

fn ring(count: usize, mut radius: impl FnMut() -> f64) -> impl Iterator<Item = Point> {
    (0..count).map(move |index| direction(TAU * index as f64 / count as f64) * radius())
}

#[test]
fn nearest_from_deep_inside_overlapping_polygons() {
    for radius in [0.0, 0.5] {
        assert_growth(300, 20, |count| {
            let mut rng = Rng::new(1);
            let polygons = (0..count).map(|_| {
                let center = Point::new(rng.between(-1.0, 1.0), rng.between(-1.0, 1.0));
                Obstacle::polygon(ring(64, || 5.0).map(|vertex| vertex + center)).unwrap()
            });
            let world = World::from_iter(polygons);
            let query = Query::new([0.0, 0.0], [20.0, 0.0]).radius(radius).nearest(true);
            let (path, work) = Counters::measure(|| world.find(query).unwrap());
            assert!(path.start().length() > 5.0 + radius && !path.goal_moved());
            work
        });
    }
}

#[test]
fn nearest_to_a_goal_outside_a_round_room() {
    for is_boundary in [true, false] {
        assert_growth(30_000, 20, |count| {
            let (mut world, wall) = (World::new(), ring(count, || 1.0).collect::<Vec<_>>());
            match is_boundary {
                true => world.set_boundary([Obstacle::polygon(wall).unwrap()]).unwrap(),
                false => world.extend(Obstacle::wall(wall.iter().chain(&wall[..1]))),
            }
            let query = Query::new([0.0, 0.1], [3.0, 4.0]).radius(0.5).nearest(true);
            let (path, work) = Counters::measure(|| world.find(query).unwrap());
            assert!(path.end().distance([0.3, 0.4]) < 1e-2, "{path:?}");
            work
        });
    }
}

#[test]
fn a_boundary_of_overlapping_squares() {
    assert_growth(1000, 25, |count| {
        let (mut world, mut rng) = (World::new(), Rng::new(1));
        let squares = (0..count).map(|_| {
            let corner = Point::new(rng.between(0.0, 1.0), rng.between(0.0, 1.0));
            Obstacle::rectangle(corner, corner + Point::new(5.0, 5.0)).unwrap()
        });
        let ((), building) = Counters::measure(|| world.set_boundary(squares).unwrap());
        let (is_free, locating) = Counters::measure(|| world.is_free([3.0, 3.0], 0.0));
        assert!(is_free.unwrap() && locating.bvh_nodes_visited() < 30, "{locating:?}");
        assert_eq!(world.path([1.0, 1.0], [4.0, 5.0]).unwrap().length(), 5.0);
        assert!(!world.is_free([0.0, 0.0], 0.0).unwrap());
        building
    });
}

#[test]
fn obstruction_of_a_path_round_a_spiky_ring() {
    assert_growth(30_000, 10, |count| {
        let mut rng = Rng::new(1);
        let spikes = ring(count, || 1e3 * rng.between(0.7, 1.0));
        let world = World::from_iter(Obstacle::polygon(spikes));
        let path = world.find(Query::new([-1.5e3, 1.0], [1.5e3, 0.0]).radius(10.0)).unwrap();
        let (stop, work) = Counters::measure(|| world.obstruction(&path));
        assert_eq!(stop, None);
        work
    });
}
