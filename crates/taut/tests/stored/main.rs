//! What serde writes comes back the same, what it once wrote still opens, and damage is an error.

mod damage;
mod samples;

use serde::Serialize;
use serde::de::DeserializeOwned;
use taut::grid::{self, Agent, Grid, Moves};
use taut::{Error, Obstacle, ObstacleId, Path, Query, World};

/// Every kind of shape, a pose, and a gap among the ids. Also returns the id that was removed.
fn world() -> (World, ObstacleId) {
    let mut world = World::new();
    let shell = [[2.0, 2.0], [6.0, 2.0], [6.0, 6.0], [2.0, 6.0]];
    let hole = [[3.0, 3.0], [5.0, 3.0], [5.0, 5.0], [3.0, 5.0]];
    world.insert(Obstacle::from_rings([shell, hole]).unwrap());
    let removed = world.insert(Obstacle::circle([1.0, 8.0], 0.5).unwrap());
    let gate = world.insert(Obstacle::wall([[0.0, 0.0], [2.0, 0.0]]).unwrap());
    world.insert(Obstacle::circle([7.5, 6.5], 0.7).unwrap());
    world.remove(removed).unwrap();
    world.translate(gate, [6.0, 2.0]).unwrap();
    world.rotate(gate, 0.3, [6.0, 2.0]).unwrap();
    world.set_boundary([Obstacle::rectangle([0.0, 0.0], [10.0, 10.0]).unwrap()]).unwrap();
    (world, removed)
}

fn path_in(world: &World) -> Result<Path, Error> {
    world.find(Query::to_any([3.0, 1.0], [[4.0, 4.0], [7.0, 8.0]]).radius(0.25))
}

/// One of the blocked cells has a cost.
fn grid() -> Grid {
    let mut grid = Grid::from_text("...#...\n...#...\n.......\n.......").unwrap();
    grid.set_rect_cost([3, 1], [3, 2], 2.5).unwrap();
    grid
}

fn tagged_grid() -> Grid {
    let mut grid = grid();
    grid.set_rect_tags([2, 0], [4, 1], ["door", "red"]).unwrap();
    grid.set_tags([3, 1], "door").unwrap();
    grid
}

fn grid_path() -> grid::Path {
    let agent = Agent::new(Moves::EightCut).size(2);
    grid().find(grid::Query::to_any([0, 0], [[3, 0], [4, 0]]).agent(agent)).unwrap()
}

/// By way of a format that describes itself, and of one that does not.
fn copies<T: Serialize + DeserializeOwned>(value: &T) -> [T; 2] {
    [
        serde_json::from_str(&serde_json::to_string(value).unwrap()).unwrap(),
        postcard::from_bytes(&postcard::to_allocvec(value).unwrap()).unwrap(),
    ]
}

fn contents(world: &World) -> impl PartialEq + std::fmt::Debug {
    let obstacles = world.ids().map(|id| (world.obstacle(id), world.pose(id)));
    (obstacles.collect::<Vec<_>>(), world.boundary())
}

/// A restored world has its movers among the other obstacles, and its chains in another order.
#[test]
fn a_restored_world_gives_the_same_bits() {
    let mut rng = taut_scenes::Rng::new(1);
    let mut on_lattice = |size: f64| [(); 2].map(|()| (2.0 * rng.between(0.0, size)).round() / 2.0);
    let mut world = World::new();
    let block = Obstacle::rectangle([0.0, 0.0], [2.0, 1.0]).unwrap();
    let ids = world.insert_all(vec![block; 60]);
    for round in 0..10 {
        for (index, &id) in ids.iter().enumerate().take(if round == 0 { 60 } else { 20 }) {
            let angle = (index + round) as f64 * std::f64::consts::FRAC_PI_2;
            world.set_pose(id, taut::Pose::new(on_lattice(14.0), angle)).unwrap();
        }
        let [_, copy] = copies(&world);
        for radius in [0.0, 0.25, 0.5].repeat(20) {
            let query = Query::new(on_lattice(14.0), on_lattice(14.0)).radius(radius).nearest(true);
            assert_eq!(copy.find(query.clone()), world.find(query.clone()), "{query:?}");
        }
    }
}

#[test]
fn a_world_keeps_its_ids_poses_and_answers() {
    let (world, removed) = world();
    for mut copy in copies(&world) {
        assert!(copy.ids().eq(world.ids()));
        assert_eq!(contents(&copy), contents(&world));
        assert_eq!(path_in(&copy).unwrap(), path_in(&world).unwrap());

        copy.insert(Obstacle::wall([[0.0, 1.5], [10.0, 1.5]]).unwrap());
        assert_eq!(path_in(&copy), Err(Error::Unreachable));
        assert_eq!(copy.remove(removed), Err(Error::StaleId));
        for id in world.ids() {
            assert_eq!(copy.remove(copies(&id)[0]), world.obstacle(id).cloned());
        }
        assert_eq!(copy.len(), 1);
    }
    assert!(copies(&World::new()).iter().all(World::is_empty));
}

#[test]
fn tags_and_switches_come_back() {
    let (mut world, _) = world();
    let ids = Vec::from_iter(world.ids());
    world.set_tags(ids[1], ["gate", "red"]).unwrap();
    world.set_enabled(ids[2], false).unwrap();
    for copy in copies(&world) {
        assert!(ids.iter().all(|&id| copy.tags(id) == world.tags(id)));
        assert_eq!(
            Vec::from_iter(ids.iter().flat_map(|&id| copy.is_enabled(id))),
            [true, true, false]
        );
        assert_eq!(path_in(&copy), path_in(&world));
    }
    assert_eq!(copies(&tagged_grid()), [tagged_grid(), tagged_grid()]);
}

#[test]
fn grids_and_their_paths_come_back_equal() {
    for grid in [grid(), Grid::new(1, 1).unwrap()] {
        assert_eq!(copies(&grid), [grid.clone(), grid]);
    }
    assert_eq!(copies(&grid_path()), [grid_path(), grid_path()]);
}

#[test]
fn paths_come_back_equal() {
    let polygons = taut_scenes::convex_polygons(100, 1).into_iter().map(Obstacle::polygon);
    let world: World = polygons.map(Result::unwrap).collect();
    let bounds = world.bounds().unwrap().grown(100.0);
    for radius in [0.0, 1e-9, 1.0, 60.0] {
        for goal in [bounds.min, bounds.max] {
            let path = world.find(Query::new(bounds.min, goal).radius(radius)).unwrap();
            assert_eq!(copies(&path), [path.clone(), path]);
        }
    }
}

#[test]
fn terrain_comes_back_in_its_order_and_a_path_with_its_costs() {
    let mut world = World::new();
    let terrain = |cost| taut::Terrain::new(Obstacle::rectangle([2.0, -9.0], [5.0, 9.0])?, cost);
    let [gone, mud] = [9.0, 3.0].map(|cost| world.insert_terrain(terrain(cost).unwrap()));
    world.remove_terrain(gone).unwrap();
    let road = world.insert_terrain(terrain(0.5).unwrap().tagged("road"));
    world.translate_terrain(road, [2.0, 0.0]).unwrap();
    let path = world.path([0.0, 0.0], [9.0, 2.0]).unwrap();

    let bytes = postcard::to_allocvec(&(&world, &path)).unwrap();
    let text = serde_json::to_string(&(&world, &path)).unwrap();
    for copy in [postcard::from_bytes(&bytes).unwrap(), serde_json::from_str(&text).unwrap()] {
        let (copy, stored): (World, Path) = copy;
        assert!(copy.terrain_ids().eq([mud, road]));
        assert_eq!(copy.placed_terrain(road), world.placed_terrain(road));
        assert_eq!((&stored, &copy.path([0.0, 0.0], [9.0, 2.0]).unwrap()), (&path, &path));
    }
}
