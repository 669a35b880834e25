use taut::{Obstacle, Path, Point, Query, World};
use taut_scenes::Rng;

use crate::{assert_near, assert_sound, maps, patch, seeds};

/// Points along a path, each with its distance from the nearest thing.
fn room_along(world: &World, path: &Path) -> Vec<(Point, f64)> {
    let points = (0..=400).map(|step| path.point_at(path.length() * f64::from(step) / 400.0));
    points.map(|at| (at, world.nearest_obstacle(at).unwrap().unwrap().distance())).collect()
}

/// A hall of 40 by 20 with a wall across it, which has a door of 1 about y = 14.5.
fn hall(thickness: f64, top: f64) -> World {
    let part = |[a, b]: [f64; 2]| match thickness {
        0.0 => Obstacle::wall([[20.0, a], [20.0, b]]).unwrap(),
        _ => Obstacle::rectangle([20.0, a], [20.0 + thickness, b]).unwrap(),
    };
    let mut world = World::from_iter([[0.0, 14.0], [15.0, top]].map(part));
    world.set_boundary([Obstacle::rectangle([0.0, 0.0], [40.0, 20.0]).unwrap()]).unwrap();
    world
}

#[test]
fn a_narrow_door_is_passed_in_its_middle() {
    for (thickness, radius) in [(1.0, 0.2), (0.0, 0.0), (6.0, 0.0), (1.0, 0.5), (0.0, 0.3)] {
        for from in [[3.0, 4.0], [18.0, 2.0], [3.0, 14.1]] {
            let world = hall(thickness, 20.0);
            let path =
                world.find(Query::new(from, [36.0, 4.0]).radius(radius).clearance(1.5)).unwrap();
            assert_sound(&world, &path);
            for (at, room) in room_along(&world, &path) {
                let to_door = at.distance([at.x.clamp(20.0, 20.0 + thickness), 14.5]);
                let wanted = if to_door > 3.0 { 1.35 } else { 0.43 };
                assert!(room >= wanted, "{room} at {at}, for {thickness}, {radius} from {from:?}");
            }
        }
    }
}

#[test]
fn a_gap_is_passed_in_its_middle_though_its_far_side_is_beyond_the_clearance() {
    let container = [[40.15, 6.94], [50.91, 4.66], [52.3, 11.0], [41.0, 11.0]];
    let quay = [[0.0, 0.0], [58.0, 0.0], [58.0, 7.0], [70.0, 7.0], [70.0, 11.0], [0.0, 11.0]];
    let mut world = World::from_iter([Obstacle::polygon(container).unwrap()]);
    world.set_boundary([Obstacle::polygon(quay).unwrap()]).unwrap();
    for clearance in [2.5, 3.0, 3.5, 4.0, 4.5] {
        let query = Query::new([24.0, 0.75], [68.0, 9.0]).radius(0.6).clearance(clearance);
        for (at, room) in room_along(&world, &world.find(query).unwrap()) {
            assert!(room >= 1.9 || !(30.0..55.0).contains(&at.x), "{room} at {at} for {clearance}");
        }
    }
}

#[test]
fn a_wide_way_is_taken_if_it_is_not_much_longer() {
    let (world, query) = (hall(1.0, 16.0), Query::new([3.0, 4.0], [36.0, 4.0]));
    let path = world.find(query.clone().radius(0.2).clearance(1.5)).unwrap();
    assert_near(path.length(), world.find(query.radius(1.5)).unwrap().length(), 1e-12);
    assert_eq!(path.radius(), 0.2);
}

#[test]
fn a_path_between_ends_at_a_wall_moves_away_from_it() {
    let world = hall(1.0, 20.0);
    let path = world.find(Query::new([2.0, 0.0], [17.0, 0.0]).clearance(1.0)).unwrap();
    let rooms = room_along(&world, &path);
    assert!(
        rooms.iter().all(|(at, room)| *room >= 0.9 || !(4.0..15.0).contains(&at.x)),
        "{path:?}"
    );
}

#[test]
fn the_wider_path_is_still_the_cheapest() {
    let mut world = World::from_iter([Obstacle::circle([10.0, 0.5], 2.0).unwrap()]);
    world.insert_terrain(patch([5.0, -20.0], [15.0, 0.0], 9.0));
    let path = world.find(Query::new([0.0, 0.0], [20.0, 0.0]).clearance(1.0)).unwrap();
    assert!(path.point_at(0.5 * path.length()).distance([10.0, 3.5]) < 1e-6, "{path:?}");
}

#[test]
fn a_path_is_found_whenever_one_is_without_it_and_has_more_room() {
    let (mut count, mut widened) = (0, 0);
    for seed in seeds(60) {
        let rng = &mut Rng::new(seed);
        let mut world = maps::countryside(rng, 20, true);
        world.terrain_ids().for_each(|id| drop(world.remove_terrain(id)));
        let (radius, clearance) = ([0.0, 0.4][seed as usize % 2], rng.between(1.0, 6.0));
        let query =
            Query::new(maps::point(rng), maps::point(rng)).radius(radius).nearest(seed % 3 > 0);
        let (shortest, wider) =
            match (world.find(query.clone()), world.find(query.clearance(clearance))) {
                (Ok(shortest), Ok(wider)) => (shortest, wider),
                (shortest, wider) => {
                    assert_eq!(shortest, wider);
                    continue;
                }
            };
        assert_sound(&world, &wider);
        assert_eq!((wider.start(), wider.end()), (shortest.start(), shortest.end()));
        // A path that has to bend touches something, which the wider one must not.
        if shortest.pieces().len() > 1 && shortest.length() > 20.0 {
            let rooms = room_along(&world, &wider);
            count += 1;
            widened += usize::from(
                wider.length() > shortest.length()
                    && rooms[40..360].iter().all(|it| it.1 > radius + 1e-3),
            );
        }
    }
    println!("{widened} of {count}");
    assert!(widened * 100 >= count * 95, "{widened} of {count}");
}
