//! Outlines that are too fine for the reference, and that the index bounds more tightly.

use std::f64::consts::{PI, TAU};

use taut::{Bounds, Obstacle, Point, Pose, Query, World};
use taut_scenes::Rng;

const VERTICES: usize = 6000;

fn flower(petals: f64, depth: f64) -> Vec<Point> {
    let vertex = |index: usize| {
        let angle = TAU * index as f64 / VERTICES as f64;
        Pose::new([0.0, 0.0], angle).apply([100.0 + depth * (petals * angle).sin(), 0.0])
    };
    (0..VERTICES).chain([0]).map(vertex).collect()
}

#[test]
fn a_fine_ring_is_as_long_a_way_round_as_its_circle() {
    let world = World::from_iter([Obstacle::polygon(flower(0.0, 0.0)).unwrap()]);
    for radius in [0.0, 0.01, 7.0] {
        let rim: f64 = 100.0 + radius;
        let exact =
            2.0 * (150.0 * 150.0 - rim * rim).sqrt() + rim * (PI - 2.0 * (rim / 150.0).acos());
        let path = world.find(Query::new([-150.0, 0.0], [150.0, 0.0]).radius(radius)).unwrap();
        assert!((0.0..1e-4).contains(&(exact - path.length())), "{} at {radius}", path.length());
    }
}

#[test]
fn one_long_wall_is_the_same_as_its_pieces() {
    let (outline, mut rng) = (flower(5.0, 30.0), Rng::new(1));
    let whole = World::from_iter([Obstacle::wall(&outline).unwrap()]);
    let pieces =
        (0..VERTICES).step_by(100).map(|first| Obstacle::wall(&outline[first..=first + 100]));
    let pieces: World = pieces.map(Result::unwrap).collect();
    let area = Bounds::around(&outline).unwrap();
    let mut detours = 0;
    for radius in [0.0, 0.05, 4.0].repeat(20) {
        let query = Query::new(rng.point_in(area), rng.point_in(area)).radius(radius);
        let (found, expected) = (whole.find(query.clone()), pieces.find(query));
        match (found, expected) {
            (Ok(found), Ok(expected)) => {
                assert!((found.length() - expected.length()).abs() <= 1e-9 * expected.length());
                detours += usize::from(found.pieces().len() > 1);
            }
            (found, expected) => assert_eq!(found, expected),
        }
    }
    assert!(detours >= 10, "only {detours} paths had to turn");
}
