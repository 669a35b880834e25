//! Positions, radii and gaps that were `f32`s.

use std::f64::consts::TAU;

use taut::{Bounds, Error, Field, Obstacle, Point, Pose, Precision, Progress, Query, View, World};
use taut_scenes::Rng;

pub fn single(point: Point) -> Point {
    Point::new(f64::from(point.x as f32), f64::from(point.y as f32))
}

pub fn random_pose(rng: &mut Rng) -> Pose {
    Pose::new([rng.between(-900.0, 900.0), rng.between(-900.0, 900.0)], rng.between(0.0, TAU))
}

/// Crates, fences and posts in a yard of 40 by 40, somewhere and at some angle.
fn yard(rng: &mut Rng, round: fn(Point) -> Point) -> (World, Pose) {
    let (pose, mut world) = (random_pose(rng), World::new());
    for index in 0..36 {
        let center = [index % 6, index / 6].map(|step| 5.0 + 6.0 * f64::from(step));
        let turn = Pose::new(center, rng.between(0.0, TAU));
        let place = |point: [f64; 2]| round(pose.apply(turn.apply(point)));
        let shape = match index % 3 {
            0 => Obstacle::polygon([[-2.0, -1.0], [2.0, -1.0], [2.0, 1.0], [-2.0, 1.0]].map(place)),
            1 => Obstacle::wall([[-2.3, 0.0], [0.0, 0.0], [1.0, 2.0]].map(place)),
            _ => Obstacle::circle(place([0.0, 0.0]), 1.7),
        };
        world.insert(shape.unwrap());
    }
    (world, pose)
}

/// Walks as a game does, all in `f32`, and returns the frames that it took.
fn walk(field: &Field, from: Point, step: f32) -> usize {
    let mut at = [from.x as f32, from.y as f32];
    for frame in 0..20_000 {
        let here = at.map(f64::from);
        if field.goal().distance(here) < 1e-3 {
            return frame;
        }
        let next = field.next_waypoint(here).unwrap_or_else(|error| panic!("{here:?}: {error}"));
        let way = [next.x as f32 - at[0], next.y as f32 - at[1]];
        let share = (step / way[0].hypot(way[1])).min(1.0);
        at = [at[0] + way[0] * share, at[1] + way[1] * share];
    }
    panic!("the agent from {from} is stuck at {at:?}");
}

fn assert_all_arrive(radius: f64, round: fn(Point) -> Point) {
    let (mut rng, step) = (Rng::new(1), 0.05);
    let area = Bounds { min: Point::new(0.0, 0.0), max: Point::new(40.0, 40.0) };
    for _ in 0..10 {
        let (world, pose) = yard(&mut rng, round);
        let field = world.field(pose.apply([20.0, 20.0]), radius).unwrap();
        let starts = std::iter::repeat_with(|| single(pose.apply(rng.point_in(area))));
        for start in starts.filter(|&start| world.is_free(start, radius).unwrap()).take(20) {
            let (frames, path) = (walk(&field, start, step), field.path(start).unwrap());
            let least = path.length() / f64::from(step);
            let most = 1.5 * least + 3.0 * path.points().len() as f64;
            assert!((0.99 * least..most).contains(&(frames as f64)), "{frames} for {least}");
        }
    }
}

#[test]
fn two_hundred_agents_with_f32_positions_all_arrive() {
    assert_all_arrive(0.4, |point| point);
}

#[test]
fn they_arrive_among_f32_obstacles_too() {
    assert_all_arrive(0.4_f32.into(), single);
}

#[test]
fn point_agents_with_f32_positions_arrive() {
    assert_all_arrive(0.0, |point| point);
    assert_all_arrive(0.0, single);
}

#[test]
fn waypoints_lead_through_an_exact_fit_beside_a_post() {
    let post = Obstacle::circle([0.0, 0.0], 1.0).unwrap();
    let wall = |from: [f64; 2], to: [f64; 2]| Obstacle::wall([from, to]).unwrap();
    let world =
        World::from_iter([post, wall([-99.0, 1.8], [99.0, 1.8]), wall([0.0, 0.0], [0.0, -99.0])]);
    let field = world.field([2.0, -3.0], 0.4).unwrap();
    for start in 0..20 {
        walk(&field, Point::new(-2.0, -1.0 - 0.37 * f64::from(start)), 0.05);
    }
}

#[test]
fn every_kind_of_query_goes_on_from_a_rounded_point_of_a_path() {
    let mut rng = Rng::new(2);
    for radius in [0.0, 0.4] {
        let (world, pose) = yard(&mut rng, |point| point);
        let (from, to) = (pose.apply([0.0, 1.0]), pose.apply([40.0, 38.0]));
        let (prepared, field) = (world.prepare(radius).unwrap(), world.field(to, radius).unwrap());
        let path = field.path(from).unwrap();
        let middles = path.pieces().iter().map(|piece| piece.point_at(0.5 * piece.length()));
        for exact in middles.chain(path.points().into_iter().filter(|_| radius == 0.0)) {
            let (here, rest) = (single(exact), field.distance(exact).unwrap());
            let query = Query::new(here, to).radius(radius);
            let found = world.find(query.clone()).unwrap();
            assert_eq!(world.obstruction(&found), None);
            let sliced = world.search(query.clone()).unwrap().advance(&world, usize::MAX);
            assert_eq!(sliced, Progress::Done(Ok(found.clone())));
            assert!(!world.find(query.clone().nearest(true)).unwrap().start_moved());
            let lengths = [
                found.length(),
                field.distance(here).unwrap(),
                prepared.find(query).unwrap().length(),
                prepared.distance(to, here).unwrap(),
                world.matrix([here, to], radius).unwrap().distance(1, 0).unwrap(),
                world.paths(to, [here; 5], radius).unwrap()[4].as_ref().unwrap().length(),
            ];
            assert!(lengths.iter().all(|length| (length - rest).abs() < 1e-3), "{lengths:?}");
        }
    }
}

#[test]
fn a_cast_from_a_rounded_contact_hits_only_what_it_goes_into() {
    let mut rng = Rng::new(3);
    for radius in [0.0, 0.4].repeat(100) {
        let pose = random_pose(&mut rng);
        let block = Obstacle::rectangle([-5.0, -3.0], [5.0, 0.0]).unwrap().posed(pose).unwrap();
        let mut world = World::from_iter([block]);
        let at = |x: f64, y: f64| single(pose.apply([x, radius + y]));
        assert_eq!(world.cast(at(0.0, 0.0), at(1.0, 2.0), radius), Ok(None));
        assert_eq!(world.cast(at(0.0, 0.0), at(3.0, 0.0), radius), Ok(None));
        let hit = world.cast(at(0.0, 0.0), at(0.0, -1.0), radius).unwrap().unwrap();
        assert!(hit.distance() < 1e-3 && hit.normal().distance(at(0.0, 1.0) - at(0.0, 0.0)) < 1e-3);
        assert!(world.visibility(View::new(at(0.0, 0.0))).is_ok());
        assert_eq!(world.is_free(at(0.0, -2e-3), radius), Ok(false));

        world.set_precision(Precision::Exact).unwrap();
        assert_eq!(world.is_free(single(pose.apply([0.0, radius - 6e-5])), radius), Ok(false));
    }
}

#[test]
fn a_gap_as_wide_as_the_agent_stays_passable_in_f32() {
    let mut rng = Rng::new(4);
    for _ in 0..100 {
        let pose = random_pose(&mut rng);
        let place = |point: [f64; 2]| single(pose.apply(point));
        let mut world = World::new();
        let corridor = [[0.0, 0.0], [9.0, 0.0], [9.0, 0.8], [0.0, 0.8]].map(place);
        world.set_boundary([Obstacle::polygon(corridor).unwrap()]).unwrap();
        let query = Query::new(place([0.4, 0.4]), place([8.6, 0.4]));
        let path = world.find(query.clone().radius(0.4)).unwrap();
        assert!((path.length() - 8.2).abs() < 1e-3);
        assert_eq!((path.radius(), world.obstruction(&path)), (0.4, None));
        assert_eq!(
            world.prepare(0.4).unwrap().find(query.clone().radius(0.4)).unwrap().radius(),
            0.4
        );
        assert_eq!(world.find(query.radius(0.401)), Err(Error::StartBlocked));
    }
}

#[test]
fn an_f32_radius_fits_the_gap_that_was_typed_for_it() {
    let mut world = World::new();
    world.set_boundary([Obstacle::rectangle([0.0, 0.0], [9.0, 0.8]).unwrap()]).unwrap();
    let query = Query::new([1.0, 0.4], [8.0, 0.4]).radius(0.4_f32.into());
    assert_eq!(world.find(query.clone()).unwrap().length(), 7.0);
    world.set_precision(Precision::Exact).unwrap();
    assert_eq!(world.find(query), Err(Error::StartBlocked));
}

#[test]
fn a_removed_f32_obstacle_leaves_the_world_exact() {
    let mut world = World::from_iter([Obstacle::rectangle([2.5, -1.5], [4.25, 3.0]).unwrap()]);
    let query = Query::new([0.0, 0.0], [6.0, 0.0]).radius(0.5);
    let before = world.find(query.clone());
    let post = world.insert(Obstacle::circle(single(Point::new(700.1, 0.3)), 1.0).unwrap());
    world.remove(post).unwrap();
    assert_eq!(world.find(query.clone()), before);
    world.set_precision(Precision::Exact).unwrap();
    assert_eq!(world.find(query), before);
}

#[test]
fn a_field_of_view_of_two_pi_as_an_f32_is_a_full_circle() {
    let (world, view) = (World::new(), View::new([0.0, 0.0]).range(2.0));
    let tau = std::f32::consts::TAU;
    for width in [tau, tau.next_down(), 360_f32.to_radians()] {
        assert_eq!(world.visibility(view.cone(1.0, width.into())), world.visibility(view));
    }
    assert!(world.visibility(view.cone(1.0, TAU + 1e-5)).is_err());
}
