//! Bad input gets an error that names it, and odd but valid input gets an answer.

use std::fmt::Debug;

use taut::{Error, MAX_COORDINATE, Obstacle, Piece, Point, Pose, Query, View, World};

use crate::cases::{self, for_all};

const BAD: [f64; 5] = [f64::NAN, f64::INFINITY, f64::NEG_INFINITY, 2e12, -1e300];

#[track_caller]
fn assert_invalid<T: Debug>(result: Result<T, Error>, words: &[&str]) {
    let Err(Error::InvalidInput(input)) = result else { panic!("accepted: {result:?}") };
    let message = input.to_string();
    assert!(words.iter().all(|word| message.contains(word)), "{message:?} lacks one of {words:?}");
}

fn square() -> Obstacle {
    Obstacle::rectangle([1.0, -1.0], [3.0, 1.0]).unwrap()
}

#[test]
fn a_bad_vertex_is_named() {
    for bad in BAD {
        let good = [[0.0, 0.0], [1.0, 0.0], [0.0, 1.0]];
        let ring = [[0.0, 0.0], [1.0, 0.0], [0.0, bad]];
        assert_invalid(Obstacle::polygon(ring), &["vertex 2"]);
        assert_invalid(Obstacle::from_rings([good, ring]), &["ring 1", "vertex 2"]);
        assert_invalid(Obstacle::wall(ring), &["vertex 2"]);
        assert_invalid(Obstacle::convex_hull(ring), &["2"]);
        assert_invalid(Obstacle::rectangle([0.0, 0.0], [bad, 1.0]), &["corner"]);
        assert_invalid(Obstacle::circle([bad, 0.0], 1.0), &["cent"]);
    }
}

#[test]
fn a_shape_needs_a_vertex() {
    let none: [Point; 0] = [];
    assert_invalid(Obstacle::polygon(none), &[]);
    assert_invalid(Obstacle::wall(none), &[]);
    assert_invalid(Obstacle::convex_hull(none), &[]);
    assert_invalid(Obstacle::from_rings([none; 0]), &[]);
}

#[test]
fn bad_radii_and_endpoints_are_named() {
    let world = World::from_iter([square()]);
    let query = || Query::new([0.0, 0.0], [4.0, 0.0]);
    for bad in BAD.into_iter().chain([-1.0]) {
        assert_invalid(Obstacle::circle([0.0, 0.0], bad), &["radius"]);
        assert_invalid(world.find(query().radius(bad)), &["radius"]);
    }
    for bad in BAD {
        assert_invalid(world.path([bad, 0.0], [4.0, 0.0]), &["start"]);
        assert_invalid(world.path([0.0, 0.0], [4.0, bad]), &["goal"]);
    }
    for bad in [f64::NAN, -1.0] {
        assert_invalid(world.find(query().max_length(bad)), &["length"]);
    }
    let path = world.find(query().radius(0.5)).unwrap();
    for bad in [f64::NAN, -1.0, 0.0] {
        assert_invalid(path.polyline(bad), &["tolerance"]);
    }
}

#[test]
fn every_other_question_checks_its_numbers() {
    let (world, good) = (World::from_iter([square()]), [0.0, 0.0]);
    for bad in BAD.into_iter().chain([-1.0]) {
        assert_invalid(world.is_free(good, bad), &["radius"]);
        assert_invalid(world.nearest_free(good, bad), &["radius"]);
        assert_invalid(world.cast(good, good, bad), &["radius"]);
        assert_invalid(world.inflated_outlines(bad), &["radius"]);
        assert_invalid(world.tangent_graph(bad), &["radius"]);
        assert_invalid(world.paths(good, [good], bad), &["radius"]);
        assert_invalid(world.matrix([good], bad), &["radius"]);
        assert_invalid(world.field(good, bad), &["radius"]);
        assert_invalid(world.search(Query::new(good, good).radius(bad)), &["radius"]);
        assert_invalid(world.visibility(View::new(good).cone(0.0, bad)), &["width"]);
    }
    for bad in BAD.map(|bad| [0.0, bad]) {
        assert_invalid(world.is_free(bad, 0.0), &["point"]);
        assert_invalid(world.nearest_free(bad, 0.0), &["point"]);
        assert_invalid(world.nearest_obstacle(bad), &["point"]);
        assert_invalid(world.obstacles_at(bad), &["point"]);
        assert_invalid(world.cast(bad, good, 0.0), &["start"]);
        assert_invalid(world.cast(good, bad, 0.0), &["end"]);
        assert_invalid(world.visibility(View::new(bad)), &["eye"]);
        assert_invalid(world.find(Query::to_any(good, [good, bad])), &["goal 1"]);
        assert_invalid(world.paths(good, [good, bad], 0.0), &["goal 1"]);
        assert_invalid(world.matrix([good, bad], 0.0), &["point 1"]);
        assert_invalid(world.field(bad, 0.0), &["goal"]);
        assert_invalid(world.field(good, 0.0).unwrap().distance(bad), &["start"]);
    }
    assert_invalid(world.visibility(View::new(good).range(-1.0)), &["range"]);
    assert_invalid(world.visibility(View::new(good).cone(f64::NAN, 1.0)), &["heading"]);
}

#[test]
fn a_refused_edit_leaves_the_world_as_it_was() {
    let mut world = World::new();
    let id = world.insert(square());
    let room = Obstacle::rectangle([-5.0, -5.0], [5.0, 5.0]).unwrap();
    world.set_boundary([room.clone()]).unwrap();
    let before = format!("{:?}", world.path([0.0, 0.0], [4.0, 0.0]));

    for bad in BAD.into_iter().chain([MAX_COORDINATE]) {
        assert_invalid(world.translate(id, [bad, 0.0]), &[]);
        assert_invalid(world.rotate(id, 3.0, [bad, 0.0]), &[]);
        assert_invalid(world.set_pose(id, Pose::new([bad, 0.0], 0.0)), &[]);
    }
    for bad in [f64::NAN, f64::INFINITY] {
        assert_invalid(world.rotate(id, bad, [0.0, 0.0]), &[]);
        assert_invalid(world.set_pose(id, Pose::new([0.0, 0.0], bad)), &[]);
    }
    let circle = Obstacle::circle([0.0, 0.0], 9.0).unwrap();
    assert_invalid(world.set_boundary([square(), circle]), &["polygon"]);

    assert_eq!((world.placed(id), world.boundary()), (Ok(square()), &[room][..]));
    assert_eq!(format!("{:?}", world.path([0.0, 0.0], [4.0, 0.0])), before);
}

#[test]
fn the_whole_documented_range_works() {
    for scale in [1e-12, 1.0, MAX_COORDINATE] {
        let wall = Obstacle::wall([[0.0, -scale], [0.0, scale]]).unwrap();
        let path = World::from_iter([wall]).path([-scale, 0.0], [scale, 0.0]).unwrap();
        assert!((path.length() / scale - 8f64.sqrt()).abs() < 1e-12, "{path:?}");
    }
}

/// No answer is known for these, but there has to be one, and it has to make sense.
#[test]
fn wildly_mixed_magnitudes_neither_panic_nor_loop() {
    for_all(3000, cases::wild, |case| {
        let world = case.world();
        for (from, to) in case.pairs() {
            match world.find(case.query(from, to)) {
                Ok(path) => {
                    // A circle of radius 5e11 is only known to within 2e-3.
                    let sane = from.distance(to) * 0.999 - 1e-2..f64::INFINITY;
                    ensure!(sane.contains(&path.length()), "{path:?}");
                    ensure!(path.points().iter().all(|p| (p.x + p.y).is_finite()), "{path:?}");
                }
                Err(error) => ensure!(error.status().is_some(), "{error}"),
            }
        }
        Ok(())
    });
}

#[test]
fn wildly_mixed_magnitudes_get_finite_answers_to_every_question() {
    for_all(2000, cases::wild, |case| {
        let (world, radius) = (case.world(), case.radius);
        let ends = |pieces: &[Piece]| pieces.iter().map(Piece::end).collect::<Vec<_>>();
        let mut points = ends(&world.inflated_outlines(radius).unwrap());
        points.extend(ends(&world.tangent_graph(radius).unwrap()));
        for (from, to) in case.pairs() {
            points.extend(world.nearest_obstacle(from).unwrap().map(|nearest| nearest.point()));
            let hit = world.cast(from, to, radius).unwrap();
            points.extend(hit.iter().flat_map(|hit| [hit.position(), hit.point(), hit.normal()]));
            points.extend(world.visibility(View::new(from)).iter().flat_map(|seen| seen.points()));
            points.extend(world.field(to, radius).and_then(|field| field.next_waypoint(from)));
            for path in world.find(case.query(from, to).nearest(true)).iter() {
                points.extend(path.points());
                points.extend(world.obstruction(path).map(|hit| hit.normal()));
            }
        }
        ensure!(points.iter().all(|point| (point.x + point.y).is_finite()), "{points:?}");
        Ok(())
    });
}
