use taut::{Point, World};

use crate::user::User;

fn world(user: &User) -> &World {
    user.playground().map().world().unwrap()
}

fn centers(user: &User) -> Vec<Point> {
    world(user).ids().map(|id| world(user).placed(id).unwrap().bounds().center()).collect()
}

#[test]
fn obstacles_drift_and_agents_replan_until_it_is_paused() {
    let mut user = User::new();
    user.start("Crowd");
    let before = centers(&user);
    user.window.run_steps(3);
    assert!(centers(&user).iter().zip(before).all(|(now, before)| *now != before));
    let replanned = user.reads("Replanned in this frame");
    assert!(replanned.ends_with(" of 300") && !replanned.starts_with('0'), "{replanned}");

    user.choose("Pause");
    let paused = centers(&user);
    user.window.run_steps(3);
    assert_eq!(centers(&user), paused);
}

#[test]
fn an_obstacle_is_dragged_through_the_crowd() {
    let mut user = User::new();
    user.start("Crowd");
    user.choose("Pause");
    let from = centers(&user)[0];
    let to = from + Point::new(300.0, 200.0);
    user.drag(&[from.into(), to.into()]);
    assert!(centers(&user)[0].distance(to) < 0.01);
}
