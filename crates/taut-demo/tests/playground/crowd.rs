use eframe::egui::{Key, Modifiers, PointerButton};
use taut::{Point, World};

use crate::user::User;

fn world(user: &User) -> &World {
    user.playground().map().world().unwrap()
}

fn centers(user: &User) -> Vec<Point> {
    world(user).ids().map(|id| world(user).placed(id).unwrap().bounds().center()).collect()
}

fn with_crowd(layout: &str, count: f64) -> User {
    let mut user = User::new();
    user.start("Crowd");
    user.choose("Pause");
    user.slide("Time", 6.0);
    user.slide("Count", count);
    user.choose(layout);
    user
}

#[track_caller]
fn assert_none_is_in_an_obstacle(user: &User) {
    for agent in user.playground().agents() {
        assert_eq!(world(user).is_free(agent.position, 0.94 * agent.radius), Ok(true), "{agent:?}");
    }
}

#[track_caller]
fn assert_none_overlap(user: &User) {
    let agents = user.playground().agents();
    for (index, one) in agents.iter().enumerate() {
        for other in &agents[..index] {
            assert!(one.position.distance(other.position) > 0.999 * (one.radius + other.radius));
        }
    }
}

fn play_until(user: &mut User, arrived: &str) {
    user.start("Play");
    let is_over = |_: &_| {
        user.window.run_steps(10);
        assert_none_overlap(user);
        user.reads("Arrived") == arrived
    };
    assert!((0..100).find(is_over).is_some(), "{} have arrived", user.reads("Arrived"));
    user.choose("Pause");
}

#[test]
fn all_arrive_in_each_scenario_with_no_overlap() {
    for layout in ["Doorway", "Circle", "Counterflow", "Streets", "One lane"] {
        let mut user = with_crowd(layout, 8.0);
        play_until(&mut user, "8");
        assert_eq!(user.reads("Agents"), if layout == "Doorway" { "0" } else { "8" });
    }
}

#[test]
fn a_box_selects_agents_and_a_click_sends_them() {
    let mut user = with_crowd("Circle", 12.0);
    user.drag(&[[-4.3, -4.3], [-0.5, 4.3]]);
    assert_eq!(user.reads("Selected"), "5");
    let is_chosen =
        Vec::from_iter(user.playground().agents().iter().map(|it| it.position.x < -0.5));
    user.click(&[[4.0, 4.0]]);
    play_until(&mut user, "12");
    for (agent, is_chosen) in user.playground().agents().into_iter().zip(is_chosen) {
        assert_eq!(agent.position.distance([4.0, 4.0]) < 2.0, is_chosen);
    }
    user.press(Modifiers::NONE, Key::Escape);
    assert_eq!(user.reads("Selected"), "0");
}

#[test]
fn no_agent_is_ever_inside_an_obstacle_that_is_dragged_through_them() {
    for count in [300.0, 2000.0] {
        let mut user = with_crowd("Plaza", count);
        user.start("Play");
        let (from, to) = (centers(&user)[0], world(&user).bounds().unwrap().center());
        user.grab(from);
        let mut last = Default::default();
        for frame in 1..=12 {
            last = user.playground().to_screen(from + (to - from) * (f64::from(frame) / 12.0));
            user.window.hover_at(last);
            user.window.step();
            assert_none_is_in_an_obstacle(&user);
        }
        user.button(PointerButton::Primary, last, false);
        assert!(centers(&user)[0].distance(to) < 0.01);
        assert_none_overlap(&user);
    }
}

#[test]
fn obstacles_drift_until_it_is_paused() {
    let mut user = with_crowd("Plaza", 50.0);
    user.slide("Drift", 1.0);
    let before = centers(&user);
    user.start("Play");
    for _ in 0..20 {
        user.window.step();
        assert_none_is_in_an_obstacle(&user);
    }
    assert!(centers(&user).iter().zip(before).all(|(now, before)| *now != before));

    user.choose("Pause");
    let paused = (centers(&user), user.playground().agents());
    user.window.run_steps(3);
    assert_eq!((centers(&user), user.playground().agents()), paused);
}

#[test]
fn a_block_is_put_down_deleted_and_brought_back() {
    let mut user = with_crowd("Circle", 12.0);
    user.choose("Block");
    user.click(&[[4.0, 0.0]]);
    assert_eq!(world(&user).len(), 1);
    assert_none_is_in_an_obstacle(&user);
    user.wait();
    user.choose("Delete");
    user.click(&[[4.0, 0.0]]);
    assert_eq!(world(&user).len(), 0);
    user.choose("Undo");
    assert_eq!(world(&user).len(), 1);
}
