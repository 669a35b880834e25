//! Ids notice misuse, and moving an obstacle never changes its shape.

use std::f64::consts::FRAC_PI_2;

use taut::{Error, Obstacle, ObstacleId, Point, Pose, World};
use taut_scenes::Rng;

use crate::cases::solid;
use crate::reference::Curve;

fn triangle() -> Obstacle {
    Obstacle::polygon([[0.0, 0.0], [4.0, 0.0], [0.0, 3.0]]).unwrap()
}

fn edges(world: &World, id: ObstacleId) -> Vec<Curve> {
    solid(&world.placed(id).unwrap()).curves()
}

fn assert_refused(world: &mut World, id: ObstacleId) {
    let contents = |world: &World| world.ids().map(|id| world.placed(id)).collect::<Vec<_>>();
    let before = contents(world);
    assert!(!world.contains(id));
    let errors = [
        world.obstacle(id).err(),
        world.placed(id).err(),
        world.pose(id).err(),
        world.translate(id, [1.0, 0.0]).err(),
        world.rotate(id, 1.0, [0.0, 0.0]).err(),
        world.set_pose(id, Pose::IDENTITY).err(),
        world.replace(id, triangle()).err(),
        world.remove(id).err(),
    ];
    assert_eq!(errors, [const { Some(Error::StaleId) }; 8]);
    assert_eq!(contents(world), before);
}

#[test]
fn a_removed_id_stays_stale_when_its_place_is_reused() {
    let mut world = World::new();
    let mut stale = Vec::new();
    for _ in 0..20 {
        let id = world.insert(triangle());
        stale.iter().for_each(|&old| assert_refused(&mut world, old));
        assert_eq!(world.remove(id), Ok(triangle()));
        stale.push(id);
    }
    assert!(world.is_empty());
}

#[test]
fn an_id_of_another_world_is_refused() {
    let (mut ours, mut theirs) = (World::new(), World::new());
    ours.insert(triangle());
    assert_refused(&mut ours, theirs.insert(triangle()));
}

#[test]
fn a_clone_shares_old_ids_but_not_new_ones() {
    let mut original = World::new();
    let old = original.insert(triangle());
    let mut clone = original.clone();
    assert!(clone.contains(old));
    clone.insert(triangle());
    assert_refused(&mut clone, original.insert(triangle()));
}

#[test]
fn ids_survive_as_bits_and_made_up_bits_are_refused() {
    let mut world = World::new();
    let id = world.insert(triangle());
    assert_eq!(ObstacleId::from_bits(id.to_bits()), id);
    for bits in [u64::MAX, id.to_bits() ^ 1, id.to_bits() ^ (1 << 40)] {
        assert_refused(&mut world, ObstacleId::from_bits(bits));
    }
}

#[test]
fn ids_fit_a_float_after_millions_of_inserts() {
    let (mut world, post) = (World::new(), Obstacle::circle([0.0, 0.0], 1.0).unwrap());
    for _ in 0..2_200_000 {
        let id = world.insert(post.clone());
        assert!(id.to_bits() < 1 << 53);
        world.remove(id).unwrap();
    }
}

/// The test runs itself twice, and each run prints its first id.
#[test]
fn an_id_of_another_run_is_refused() {
    let mut world = World::new();
    let id = world.insert(triangle());
    if std::env::var_os("TAUT_PRINT_ID").is_some() {
        return println!("id={}=", id.to_bits());
    }
    let [one, other] = [(); 2].map(|()| {
        let mut run = std::process::Command::new(std::env::current_exe().unwrap());
        run.args(["an_id_of_another_run", "--nocapture"]).env("TAUT_PRINT_ID", "1");
        let printed = String::from_utf8(run.output().unwrap().stdout).unwrap();
        ObstacleId::from_bits(printed.split('=').nth(1).unwrap().parse().unwrap())
    });
    assert_ne!(one, other);
    assert_refused(&mut world, one);
}

#[test]
fn moves_compose_in_the_order_made() {
    let mut world = World::new();
    let id = world.insert(triangle());
    world.translate(id, [10.0, 0.0]).unwrap();
    world.rotate(id, FRAC_PI_2, [10.0, 1.0]).unwrap();
    world.translate(id, [0.0, 5.0]).unwrap();
    for (edge, expected) in edges(&world, id).iter().zip([[11.0, 6.0], [11.0, 10.0], [8.0, 6.0]]) {
        assert!(edge.at(0.0).distance(expected) < 1e-13, "{edge:?}");
    }
    assert_eq!(world.replace(id, triangle()), Ok(triangle()));
    assert_eq!(world.placed(id), Ok(triangle()));
}

#[test]
fn a_million_moves_do_not_deform_an_obstacle() {
    let (mut world, mut rng) = (World::new(), Rng::new(1));
    let id = world.insert(triangle());
    for _ in 0..500_000 {
        let step = Point::new(rng.between(-0.1, 0.1), rng.between(-0.1, 0.1));
        world.translate(id, step).unwrap();
        world.rotate(id, rng.between(0.0, 3.0), step).unwrap();
    }
    assert_eq!(world.obstacle(id), Ok(&triangle()));
    for (edge, expected) in edges(&world, id).iter().zip([4.0, 5.0, 3.0]) {
        assert!((edge.length() - expected).abs() < 1e-13, "{edge:?}");
    }
}
