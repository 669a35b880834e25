use taut::grid::Grid;
use taut::{Obstacle, Point, Pose, Query, World};
use taut_scenes::Rng;

use crate::{assert_near, assert_sound, patch, seeds, world_of};

#[test]
fn a_path_across_one_edge_obeys_snells_law() {
    for seed in seeds(40) {
        let rng = &mut Rng::new(seed);
        let cost = rng.between(0.3, 6.0);
        // The ends are made from the bend at the origin, and then all is moved.
        let sine = rng.between(0.05, 0.95) * cost.min(1.0);
        let (near, far) = (rng.between(0.1, 20.0), rng.between(0.1, 20.0));
        let leg = |sine: f64, length: f64| Point::new((1.0 - sine * sine).sqrt(), sine) * length;
        let origin = [0.0, 5e6][seed as usize % 2];
        let pose = Pose::new([origin, rng.between(-9.0, 9.0)], rng.between(0.0, 6.0));
        let world = world_of([patch([0.0, -900.0], [900.0, 900.0], cost).posed(pose).unwrap()]);
        let path =
            world.path(pose.apply(-leg(sine, near)), pose.apply(leg(sine / cost, far))).unwrap();
        assert_near(path.cost(), near + cost * far, 1e-8);
        assert_eq!(path.pieces().len(), 2, "seed {seed}");
        assert!(path.pieces()[0].end().distance(pose.apply([0.0, 0.0])) < 1e-4, "seed {seed}");
    }
}

#[test]
fn a_road_is_joined_and_left_at_the_critical_angle() {
    for (cost, width) in [(0.5, 2.0), (0.2, 0.001), (0.9, 50.0)] {
        let world = world_of([patch([-500.0, -width], [500.0, 0.0], cost)]);
        let path = world.path([0.0, 3.0], [100.0, 5.0]).unwrap();
        assert_near(path.cost(), 100.0 * cost + 8.0 * (1.0 - cost * cost).sqrt(), 1e-12);
        assert_eq!(path.pieces().len(), 3);
    }
}

#[test]
fn even_terrain_gives_the_shortest_path() {
    let mut world = World::from_iter([Obstacle::circle([5.0, 0.5], 2.0).unwrap()]);
    let query = Query::new([0.0, 0.0], [10.0, 0.0]).radius(0.3);
    let shortest = world.find(query.clone()).unwrap();
    for cost in [0.25, 7.0] {
        world.insert_terrain(patch([-99.0, -99.0], [99.0, 99.0], cost));
        let path = world.find(query.clone()).unwrap();
        assert_eq!(path.pieces(), shortest.pieces());
        assert_near(path.cost(), cost * shortest.length(), 1e-12);
    }
}

#[test]
fn a_path_goes_round_dear_terrain_along_its_edge() {
    let path =
        world_of([patch([3.0, -4.0], [7.0, 5.0], 100.0)]).path([0.0, 0.0], [10.0, 0.0]).unwrap();
    assert_eq!(path.points(), [[0.0, 0.0], [3.0, -4.0], [7.0, -4.0], [10.0, 0.0]].map(Point::from));
    assert_eq!(path.cost(), 14.0);
}

#[test]
fn later_terrain_lies_on_top() {
    let (mud, road) =
        (patch([0.0, -50.0], [10.0, 50.0], 4.0), patch([0.0, -1.0], [10.0, 1.0], 0.5));
    let cost = |world: World| world.path([0.0, 0.0], [10.0, 0.0]).unwrap().cost();
    assert_eq!(cost(world_of([mud.clone(), road.clone()])), 5.0);
    assert_eq!(cost(world_of([road, mud])), 40.0);
}

#[test]
fn the_far_side_of_an_outline_is_not_the_cheaper_side() {
    let mut grid = Grid::from_text(".....\n.###.\n.....").unwrap();
    grid.set_rect_cost([0, 0], [4, 0], 5.0).unwrap();
    grid.set_rect_cost([0, 1], [0, 2], 5.0).unwrap();
    grid.set_rect_cost([4, 1], [4, 2], 5.0).unwrap();
    let mut world = World::from_iter([Obstacle::rectangle([1.0, 1.0], [4.0, 2.0]).unwrap()]);
    world.set_boundary([Obstacle::rectangle([0.0, 0.0], [5.0, 2.0]).unwrap()]).unwrap();
    world.insert_terrain(patch([0.0, 0.0], [5.0, 1.0], 5.0));
    for world in [grid.any_angle().unwrap(), &world] {
        assert_eq!(world.path([1.0, 0.0], [4.0, 0.0]).unwrap().cost(), 15.0);
        assert_eq!(world.path([1.0, 1.0], [3.0, 1.0]).unwrap().cost(), 10.0);
    }
}

#[test]
fn a_gap_of_exactly_the_agents_width_is_taken_if_it_is_cheaper() {
    let walls = [[-30.0, -2.0], [2.0, 8.0], [9.0, 30.0]];
    let mut world =
        World::from_iter(walls.map(|[a, b]| Obstacle::rectangle([4.0, a], [6.0, b]).unwrap()));
    let query = Query::new([0.0, 0.0], [10.0, 0.0]).radius(0.5);
    let door = world.insert(Obstacle::rectangle([4.0, -2.0], [6.0, 2.0]).unwrap());
    let by_gap = world.find(query.clone()).unwrap();
    world.remove(door).unwrap();
    world.insert_terrain(patch([4.5, -2.0], [5.5, 2.0], 50.0));
    let path = world.find(query).unwrap();
    assert_sound(&world, &path);
    assert_near(path.cost(), by_gap.length(), 1e-9);
    assert_eq!(path.pieces().len(), by_gap.pieces().len());
}
