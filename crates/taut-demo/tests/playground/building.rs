//! Doors, links and floors.

use eframe::egui::accesskit::Role;
use eframe::egui::{Key, Modifiers};

use crate::opening::dropped;
use crate::polygons::{OVER_A_CORNER, STRAIGHT, with_wall};
use crate::user::User;

#[test]
fn an_obstacle_is_tagged_ignored_opened_closed_and_untagged() {
    let mut user = with_wall();
    user.choose("Door");
    user.fill_in(Role::TextInput, "Tag", "red");
    user.click(&[[800.0, 300.0]]);
    user.finds_length(OVER_A_CORNER);
    user.choose("Ignores red");
    user.finds_length(STRAIGHT);
    user.choose("Ignores red");

    user.click(&[[800.0, 300.0]]);
    user.finds_length(STRAIGHT);
    assert!(user.sees("Open · red"));
    user.click(&[[800.0, 300.0]]);
    user.finds_length(OVER_A_CORNER);
    user.right_click([800.0, 300.0]);
    assert!(!user.sees("Ignores red"));
}

#[test]
fn a_door_of_cells_opens_as_one() {
    let mut user = User::on_clear_grid();
    user.choose("Door");
    user.drag(&[[20.5, 0.5], [20.5, 30.5]]);
    user.finds_no_path("cut off");
    user.choose("Ignores door");
    user.finds_length(36.0);
    user.choose("Ignores door");
    user.click(&[[20.5, 2.5]]);
    user.finds_length(36.0);
    user.click(&[[20.5, 28.5]]);
    user.finds_no_path("cut off");
}

#[test]
fn a_link_leads_through_a_wall_until_it_is_deleted() {
    let mut user = with_wall();
    user.choose("Link");
    user.click(&[[700.0, 550.0], [900.0, 550.0]]);
    user.finds_length(1000.0);
    user.finds_cost(STRAIGHT);
    user.choose("Delete");
    user.click(&[[700.0, 550.0]]);
    user.finds_length(OVER_A_CORNER);

    user.choose("Link");
    user.choose("One way");
    user.choose("Costs nothing");
    user.click(&[[900.0, 550.0], [700.0, 550.0]]);
    user.finds_cost(OVER_A_CORNER);
    user.click(&[[300.0, 100.0]]);
    user.press(Modifiers::NONE, Key::Escape);
    user.click(&[[600.0, 550.0], [1000.0, 550.0]]);
    user.finds_cost(800.0);
}

#[test]
fn a_link_joins_a_new_floor_of_polygons() {
    let mut user = with_wall();
    user.choose("Link");
    user.click(&[[500.0, 550.0]]);
    user.choose("Add a floor");
    assert_eq!(user.reads("Obstacles"), "0");
    user.click(&[[500.0, 550.0]]);
    user.drag(&[[1400.0, 550.0], [1300.0, 550.0]]);
    user.finds_length(1100.0);

    user.choose("Circle");
    user.drag(&[[1300.0, 400.0], [1300.0, 600.0]]);
    user.finds_no_path("at the goal");
    user.press(Modifiers::NONE, Key::PageDown);
    user.drag(&[[1300.0, 550.0], [1400.0, 550.0]]);
    user.finds_length(OVER_A_CORNER);
}

#[test]
fn a_link_joins_a_new_floor_of_cells_until_it_is_erased() {
    let mut user = User::on_clear_grid();
    user.choose("Link");
    user.click(&[[10.5, 15.5]]);
    user.choose("Add a floor");
    user.click(&[[30.5, 15.5]]);
    user.drag(&[[40.5, 15.5], [39.5, 15.5]]);
    for moves in ["Eight", "Hex", "Any angle"] {
        user.choose(moves);
        user.finds_length(15.0);
    }
    user.choose("Floor 0");
    user.choose("Erase");
    user.click(&[[10.5, 15.5]]);
    user.finds_no_path("cut off");
}

#[test]
fn one_way_cells_open_and_are_erased() {
    let scene = r#"{"format": "taut-scene", "version": 1,
                    "grid": {"rows": ["....."], "one_way": [[2, 0, -1, 0]]}}"#;
    let mut user = dropped("lane.taut", scene);
    user.drag(&[user.playground().ends().unwrap()[1].into(), [4.5, 0.5]]);
    user.finds_no_path("cut off");
    user.choose("Erase");
    user.click(&[[2.5, 0.5]]);
    user.finds_length(4.0);
}
