use eframe::egui::{Event, PointerButton, vec2};

use crate::user::User;

#[test]
fn every_button_pans_and_the_path_stays() {
    for button in [PointerButton::Primary, PointerButton::Secondary, PointerButton::Middle] {
        let mut user = User::on_empty_plane();
        let from = user.hover([800.0, 200.0]);
        let to = from + vec2(70.0, -40.0);
        user.button(button, from, true);
        user.window.hover_at(to);
        user.button(button, to, false);
        assert!(user.playground().to_screen([800.0, 200.0]).distance(to) < 0.01, "{button:?}");
        user.finds_length(1200.0);
    }
}

#[test]
fn zooming_keeps_the_point_under_the_pointer_and_fit_goes_back() {
    let mut user = User::on_empty_plane();
    let goal = user.playground().to_screen([1400.0, 550.0]);
    let anchor = user.hover([1200.0, 550.0]);
    user.window.event(Event::Zoom(2.0));
    user.window.run();
    assert!(user.playground().to_screen([1200.0, 550.0]).distance(anchor) < 0.01);
    assert!(user.playground().to_screen([1400.0, 550.0]).distance(goal + (goal - anchor)) < 0.01);
    user.drag(&[[1400.0, 550.0], [1000.0, 550.0]]);
    user.finds_length(800.0);

    user.choose("Fit");
    assert_eq!(user.playground().to_screen([1400.0, 550.0]), goal);
}

#[test]
fn a_narrow_window_shows_the_controls_on_request() {
    let mut user = User::new();
    user.window.set_size(vec2(400.0, 900.0));
    user.window.run();
    assert!(!user.sees("Radius"));
    user.choose("Controls");
    user.choose("Empty");
    user.choose("Controls");
    user.drag(&[[1400.0, 550.0], [1000.0, 550.0]]);
    user.finds_length(800.0);
}
