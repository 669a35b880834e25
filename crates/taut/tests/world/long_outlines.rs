//! Outlines that are too fine for the reference, and that the index bounds more tightly.

use std::f64::consts::{PI, TAU};

use taut::{Bounds, Obstacle, Point, Pose, Query, World};
use taut_scenes::Rng;

const VERTICES: usize = 6000;
const SPIKY_VERTICES: usize = 2400;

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

/// A ring whose vertices lie at the given depths inside a circle.
fn spiky_ring(mut depth: impl FnMut(usize) -> f64) -> Vec<Point> {
    let mut ring: Vec<Point> = (0..SPIKY_VERTICES)
        .map(|index| {
            let angle = TAU * index as f64 / SPIKY_VERTICES as f64;
            Pose::new([0.0, 0.0], angle).apply([100.0 - depth(index), 0.0])
        })
        .collect();
    ring.push(ring[0]);
    ring
}

/// A row of teeth on whole numbers, so that many of their corners line up exactly.
fn rake(rng: &mut Rng) -> Vec<Point> {
    let tooth = |index: usize| {
        let (x, top) = (2.0 * index as f64, 20.0 * rng.between(3.0, 7.0).floor());
        [[x, 0.0], [x, top], [x + 1.0, top], [x + 1.0, 0.0]].map(Point::from)
    };
    (0..SPIKY_VERTICES / 4).flat_map(tooth).collect()
}

/// Compares a wall with its pieces, which are too short for anything but boxes. Small obstacles lie
/// round it, and queries also end on its vertices.
fn assert_same_as_pieces(outline: &[Point], radii: [f64; 3], rng: &mut Rng) {
    let area = Bounds::around(outline).unwrap().grown(20.0);
    let vertex = |rng: &mut Rng| outline[rng.between(0.0, outline.len() as f64) as usize];
    let clutter: Vec<Obstacle> = (0..12)
        .map(|index| match (vertex(rng), index % 2) {
            (at, 0) => Obstacle::circle(at, rng.between(0.1, 6.0)).unwrap(),
            (at, _) => Obstacle::rectangle(at, at + Point::new(5.0, 3.0)).unwrap(),
        })
        .collect();
    let world = |edges: usize| -> World {
        let piece = |first: usize| &outline[first..outline.len().min(first + edges + 1)];
        let pieces = (0..outline.len() - 1).step_by(edges).map(|at| Obstacle::wall(piece(at)));
        pieces.map(Result::unwrap).chain(clutter.clone()).collect()
    };
    let (whole, pieces, mut detours) = (world(outline.len()), world(100), 0);
    for (index, radius) in radii.repeat(20).into_iter().enumerate() {
        let goal = if radius == 0.0 && index % 2 == 0 { vertex(rng) } else { rng.point_in(area) };
        let query = Query::new(rng.point_in(area), goal).radius(radius);
        match (whole.find(query.clone()), pieces.find(query)) {
            (Ok(found), Ok(expected)) => {
                assert!((found.length() - expected.length()).abs() <= 1e-9 * expected.length());
                assert_eq!(whole.obstruction(&found), None);
                detours += usize::from(found.pieces().len() > 1);
            }
            (found, expected) => assert_eq!(found, expected),
        }
    }
    assert!(detours >= 10, "only {detours} paths had to turn");
}

#[test]
fn one_long_wall_is_the_same_as_its_pieces() {
    assert_same_as_pieces(&flower(5.0, 30.0), [0.0, 0.05, 4.0], &mut Rng::new(1));
}

#[test]
fn a_star_is_the_same_as_its_pieces() {
    let star = spiky_ring(|index| 15.0 * (index % 2) as f64);
    assert_same_as_pieces(&star, [0.0, 0.05, 2.0], &mut Rng::new(2));
}

#[test]
fn a_jagged_ring_is_the_same_as_its_pieces() {
    let rng = &mut Rng::new(3);
    assert_same_as_pieces(&spiky_ring(|_| rng.between(0.0, 20.0)), [0.0, 0.05, 2.0], rng);
}

#[test]
fn a_rake_is_the_same_as_its_pieces_in_any_pose() {
    let rng = &mut Rng::new(4);
    for pose in [Pose::IDENTITY, Pose::new([3e5, -1e5], 0.7)] {
        let outline: Vec<Point> = rake(rng).iter().map(|vertex| pose.apply(vertex)).collect();
        assert_same_as_pieces(&outline, [0.0, 0.5, 3.0], rng);
    }
}
