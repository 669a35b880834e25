//! The same bits on any number of threads, with any cache, and after storing.

use taut::{Obstacle, Point, Pose};
use taut_crowd::{Crowd, Error};
use taut_map::Map;
use taut_scenes::CrowdLayout;

use crate::run::Run;

fn bits(crowd: &Crowd) -> Vec<u64> {
    let points = crowd.positions().iter().chain(crowd.velocities());
    points.flat_map(|at| [at.x, at.y]).map(f64::to_bits).collect()
}

#[test]
fn any_number_of_threads_gives_the_same_bits() {
    let [one, three] = [1, 3].map(|threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        let mut run = Run::of(CrowdLayout::Streets.scenario(400, 1).unwrap());
        pool.install(|| (0..60).for_each(|_| drop(run.strides())));
        bits(&run.crowd)
    });
    assert!(one.len() > 4 * 300 && one == three);
}

#[test]
fn a_restored_crowd_goes_on_with_the_same_bits() {
    for layout in [CrowdLayout::Doorway, CrowdLayout::TwoWayDoor, CrowdLayout::MixedSizes] {
        let mut run = Run::of(layout.scenario(20, 5).unwrap());
        run.crowd.set_budget(Some(4)).unwrap();
        let cart = run.map.insert(Obstacle::circle([-4.0, 2.0], 0.7).unwrap()).unwrap();
        let mut copy = run.clone();
        for step in 0..200 {
            for run in [&mut run, &mut copy].into_iter().filter(|_| step % 3 == 2 && step < 90) {
                let pose = Pose::new(Point::new(0.02, -0.03) * f64::from(step), 0.0);
                run.map.world_mut().unwrap().set_pose(cart, pose).unwrap();
            }
            // Some snapshots fall between an edit and the step that notices it.
            if step % 7 == 1 {
                let text = serde_json::to_string(&copy.crowd.snapshot(&copy.map)).unwrap();
                let world = serde_json::to_string(copy.map.world().unwrap()).unwrap();
                copy.map = Map::from(serde_json::from_str::<taut::World>(&world).unwrap());
                copy.crowd =
                    Crowd::restore(serde_json::from_str(&text).unwrap(), &copy.map).unwrap();
            }
            run.strides();
            copy.strides();
            assert!(bits(&run.crowd) == bits(&copy.crowd), "{layout:?} {step}");
        }
        assert_eq!(run.events, copy.events);
    }
}

#[test]
fn a_damaged_snapshot_is_refused() {
    let run = Run::of(CrowdLayout::Circle.scenario(3, 0).unwrap());
    let text = serde_json::to_string(&run.crowd.snapshot(&run.map)).unwrap();
    for (good, bad) in [
        ("\"version\":1", "\"version\":9"),
        ("\"radius\":0.4", "\"radius\":-1"),
        ("\"id\":1", "\"id\":0"),
    ] {
        let snapshot = serde_json::from_str(&text.replacen(good, bad, 1)).unwrap();
        assert!(matches!(Crowd::restore(snapshot, &run.map), Err(Error::InvalidSnapshot(_))));
    }
}
