//! What is on the screen is so.

use eframe::egui::accesskit::Role;
use eframe::egui::{Event, PointerButton, Rect, vec2};
use egui_kittest::kittest::Queryable;

use crate::polygons::{OVER_A_CORNER, STRAIGHT, with_wall};
use crate::user::User;

#[test]
fn a_slow_search_says_so_and_gives_way_to_the_next() {
    let mut user = User::new();
    user.slide("Count", 3000.0);
    user.choose("Random");
    user.choose("Nearest reachable point");
    let [start, goal] = user.playground().ends().unwrap();
    let near = start + (goal - start) * 0.04;
    user.drag(&[goal.into(), near.into()]);
    user.slide("Radius", 200.0);
    let path = user.playground().path();

    user.start_drag(&[near.into(), ((start + goal) * 0.5).into()]);
    assert_eq!((user.reads("Length").as_str(), user.playground().path()), ("Searching…", None));
    user.choose("Undo");
    assert!(path.is_some() && user.playground().path() == path);
}

#[test]
fn undo_takes_back_one_thing_at_a_time() {
    let mut user = User::on_empty_plane();
    user.slide("Radius", 10.0);
    user.drag(&[[1400.0, 550.0], [1000.0, 550.0]]);
    let rail = user.window.get_by_role_and_label(Role::Slider, "Radius").rect();
    user.window.hover_at(rail.center());
    user.button(PointerButton::Primary, rail.center(), true);
    for x in [5.0, 10.0, 20.0] {
        user.window.hover_at(rail.center() + vec2(x, 0.0));
        user.window.step();
    }
    user.button(PointerButton::Primary, rail.center() + vec2(20.0, 0.0), false);
    assert!(user.slider("Radius") > 40.0);

    for (radius, length) in [(10.0, 800.0), (10.0, STRAIGHT), (0.0, STRAIGHT)] {
        user.choose("Undo");
        assert_eq!(user.slider("Radius"), radius);
        user.finds_length(length);
    }
}

#[test]
fn corners_are_undone_and_redone_and_no_redo_wipes_them() {
    let mut user = with_wall();
    user.choose("Undo");
    user.click(&[[100.0, 100.0], [800.0, 100.0], [800.0, 550.0], [800.0, 1000.0]]);
    user.choose("Redo");
    for step in [["Undo"; 5], ["Redo"; 5]].concat() {
        user.choose(step);
    }
    user.right_click([1000.0, 900.0]);
    user.finds_length(OVER_A_CORNER);
    let world = user.playground().map().world().unwrap();
    assert_eq!(
        Vec::from_iter(world.ids().map(|id| world.obstacle(id).unwrap().vertex_count())),
        [4]
    );
}

#[test]
fn a_benchmark_runs_behind_the_controls_and_keeps_its_figures_when_stopped() {
    let mut user = User::new();
    user.window.set_size(vec2(390.0, 900.0));
    user.window.run();
    user.choose("Controls");
    user.choose("Speed");
    user.slide("Count", 1000.0);
    user.choose("Circles");
    user.start("Benchmark");
    (0..1000).find(|_| {
        user.window.step();
        user.sees("1 path in 1 scene of")
    });
    user.choose("Stop");
    assert!(user.sees("of 1,000 circles, for a radius of 20.00"));
    assert!(user.reads("Mean of both").ends_with('s'));
}

#[test]
fn fit_shows_what_was_drawn_outside_the_first_view() {
    let mut user = User::on_empty_plane();
    user.hover([800.0, 550.0]);
    user.window.event(Event::Zoom(0.2));
    user.choose("Circle");
    user.drag(&[[4000.0, 2000.0], [4000.0, 2400.0]]);
    user.choose("Fit");
    let canvas = Rect::from_min_max([272.0, 100.0].into(), [1280.0, 870.0].into());
    for point in [[4400.0, 2400.0], [200.0, 550.0]] {
        assert!(canvas.contains(user.playground().to_screen(point)));
    }
}

#[test]
fn a_double_click_deletes_one_obstacle() {
    let mut user = User::on_empty_plane();
    user.choose("Circle");
    user.drag(&[[800.0, 550.0], [800.0, 850.0]]);
    user.drag(&[[800.0, 500.0], [800.0, 600.0]]);
    user.choose("Delete");
    user.click(&[[800.0, 550.0]; 2]);
    assert_eq!(user.reads("Obstacles"), "1");
    user.wait();
    user.click(&[[800.0, 550.0]]);
    assert_eq!(user.reads("Obstacles"), "0");
}

#[test]
fn a_first_corner_may_lie_in_an_ends_circle_or_on_its_marker() {
    for first in [[250.0, 550.0], [205.0, 550.0]] {
        let mut user = User::on_empty_plane();
        user.slide("Radius", 80.0);
        user.choose("Wall");
        user.click(&[first, [600.0, 900.0], [600.0, 900.0]]);
        user.finds_no_path("at the start");
    }
}

#[test]
fn a_long_message_stays_in_the_strip() {
    let scene = r#"{"format": "taut-scene", "version": 1,
                    "grid": {"rows": ["....."], "one_way": [[2, 0, 1, 0]]}}"#;
    let mut user = crate::opening::dropped("lane.taut", scene);
    user.choose("Any angle");
    let message = user.reads("No path");
    assert!(message.len() > 60, "{message}");
    for width in [1024.0, 390.0] {
        user.window.set_size(vec2(width, 800.0));
        user.window.run();
        let rect = user.window.get_all_by_value(&message).next().unwrap().rect();
        assert!(rect.right() <= width && rect.height() < 30.0, "{rect:?}");
    }
}

#[test]
fn an_overlay_of_many_obstacles_is_spread_over_frames() {
    let mut user = User::new();
    user.slide("Radius", 0.0);
    user.slide("Count", 150.0);
    user.choose("Random");
    let plain = user.ink();
    user.start("The graph's edges");
    let at_first = user.ink();
    user.window.run();
    assert!(plain <= at_first && at_first < user.ink());
}
