//! Data as each version of the format was written. These files must never change.

use std::fmt::Debug;

use serde::de::DeserializeOwned;
use taut::{Obstacle, ObstacleId, Path, Precision, World};

use crate::{contents, grid, grid_path, path_in, tagged_grid, world};

/// JSON pins the names, and postcard the order of fields and variants.
pub fn files(name: &str) -> [Vec<u8>; 2] {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/stored/samples");
    ["json", "postcard"].map(|format| std::fs::read(format!("{folder}/{name}.{format}")).unwrap())
}

fn open<T: DeserializeOwned + Debug>(name: &str) -> [T; 2] {
    let [json, postcard] = files(name);
    [serde_json::from_slice(&json).unwrap(), postcard::from_bytes(&postcard).unwrap()]
}

#[test]
fn a_world_of_version_1_opens() {
    let (expected, _) = world();
    let id = |text| serde_json::from_str::<ObstacleId>(text).unwrap();
    for mut world in open::<World>("world-1") {
        assert_eq!(contents(&world), contents(&expected));
        assert!(world.ids().eq(["[0, 1]", "[2, 3]", "[3, 4]"].map(id)));
        world.insert(Obstacle::circle([0.0, 0.0], 1.0).unwrap());
        assert!(!world.contains(id("[1, 2]")));
    }
}

#[test]
fn a_world_of_version_2_opens() {
    let (expected, _) = world();
    for world in open::<World>("world-2") {
        assert_eq!(contents(&world), contents(&expected));
        assert_eq!(world.precision(), Precision::Step(0.01));
        assert!(world.ids().map(ObstacleId::to_bits).eq([1 << 32, 3 << 32 | 2, 4 << 32 | 3]));
    }
}

#[test]
fn this_version_writes_the_sample_of_version_2() {
    let [world, _] = open::<World>("world-2");
    let [json, postcard] = files("world-2");
    assert_eq!(serde_json::to_vec(&world).unwrap(), json);
    assert_eq!(postcard::to_allocvec(&world).unwrap(), postcard);
}

#[test]
fn a_path_of_version_1_opens() {
    let expected = path_in(&world().0).unwrap();
    for path in open::<Path>("path-1") {
        assert_eq!((path.radius(), path.goal_index()), (0.25, 1));
        assert_eq!((path.start_moved(), path.goal_moved()), (false, false));
        assert!((path.length() - expected.length()).abs() < 1e-12);
        for distance in (0..200).map(|step| f64::from(step) * 0.1) {
            assert!(path.point_at(distance).distance(expected.point_at(distance)) < 1e-12);
        }
    }
}

#[test]
fn a_grid_of_version_1_opens() {
    assert_eq!(open::<taut::grid::Grid>("grid-1"), [grid(), grid()]);
}

#[test]
fn a_grid_of_version_2_opens() {
    assert_eq!(open::<taut::grid::Grid>("grid-2"), [tagged_grid(), tagged_grid()]);
}

#[test]
fn a_grid_path_of_version_1_opens() {
    for path in open::<taut::grid::Path>("grid-path-1") {
        assert_eq!((path.agent(), path.goal_index()), (grid_path().agent(), 1));
        assert_eq!((path.start(), path.end()), ([0, 0].into(), [4, 0].into()));
        assert!((path.cost() - grid_path().cost()).abs() < 1e-12);
        assert_eq!(grid().obstruction(&path), None);
    }
}
