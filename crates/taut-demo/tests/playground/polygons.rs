use eframe::egui::{Key, Modifiers, PointerButton};
use taut::Point;

use crate::user::User;

/// From the start to the goal over a corner at (800, 1000) or at (800, 100).
pub const OVER_A_CORNER: f64 = 1500.0;
pub const STRAIGHT: f64 = 1200.0;

pub fn with_wall() -> User {
    let mut user = User::on_empty_plane();
    user.choose("Wall");
    user.click(&[[800.0, 100.0], [800.0, 1000.0], [800.0, 1000.0]]);
    user
}

/// The way round a circle that lies midway between the ends.
fn round_a_circle(radius: f64) -> f64 {
    2.0 * ((600.0f64.powi(2) - radius * radius).sqrt() + radius * (radius / 600.0).asin())
}

#[test]
fn it_opens_on_a_path_and_says_what_the_mouse_does() {
    let mut user = User::new();
    let [start, goal] = user.playground().ends().unwrap();
    assert!(user.length() > 1.3 * start.distance(goal));
    assert!(user.sees("Move tool") && user.sees("Drag the start") && user.sees("Drag to pan"));
    user.press(Modifiers::NONE, Key::Num6);
    assert!(user.sees("Circle tool") && user.sees("from the centre outwards"));
}

#[test]
fn the_path_follows_both_ends_while_they_are_dragged() {
    let mut user = User::on_empty_plane();
    user.drag(&[[200.0, 550.0], [200.0, 50.0]]);
    user.finds_length(1300.0);
    assert_eq!(user.reads("Length"), "1,300.00");

    user.grab([1400.0, 550.0]);
    for (goal, length) in [([500.0, 450.0], 500.0), ([200.0, 850.0], 800.0)] {
        user.hover(goal);
        user.finds_length(length);
    }
}

#[test]
fn a_wall_is_drawn_dragged_and_deleted() {
    let mut user = with_wall();
    user.finds_length(OVER_A_CORNER);
    assert!(user.reads("Edit").ends_with('s') && user.reads("Search").ends_with('s'));

    user.choose("Move");
    user.drag(&[[800.0, 700.0], [800.0, 600.0], [800.0, 500.0]]);
    user.finds_length(2.0 * 650.0);

    user.choose("Delete");
    user.click(&[[803.0, 400.0]]);
    user.finds_length(STRAIGHT);
}

#[test]
fn a_wall_is_rotated_about_its_middle() {
    let mut user = with_wall();
    user.choose("Rotate");
    user.drag(&[[800.0, 950.0], [950.0, 900.0], [1100.0, 950.0]]);
    // Turned to the direction (3, 4), its ends are at (530, 190) and (1070, 910).
    user.finds_length(330f64.hypot(360.0) + 870f64.hypot(360.0));
}

#[test]
fn a_concave_polygon_leaves_its_pocket_free() {
    let mut user = User::on_empty_plane();
    user.choose("Polygon");
    user.click(&[[100.0, 950.0], [1000.0, 550.0], [100.0, 150.0], [500.0, 550.0]]);
    user.finds_length(STRAIGHT);
    user.click(&[[100.0, 950.0]]);
    user.finds_length(100f64.hypot(400.0) + 1300f64.hypot(400.0));
}

#[test]
fn a_draft_is_corrected_cancelled_or_finished_with_the_right_button() {
    let mut user = User::on_empty_plane();
    user.choose("Wall");
    user.click(&[[600.0, 100.0], [600.0, 1000.0]]);
    user.press(Modifiers::NONE, Key::Escape);
    user.click(&[[800.0, 100.0], [800.0, 1000.0], [900.0, 1050.0]]);
    user.press(Modifiers::NONE, Key::Backspace);
    user.finds_length(STRAIGHT);

    user.right_click([1200.0, 900.0]);
    user.finds_length(OVER_A_CORNER);
}

#[test]
fn a_circle_grows_with_the_drag_and_with_the_radius() {
    let mut user = User::on_empty_plane();
    user.choose("Circle");
    user.drag(&[[800.0, 550.0], [800.0, 650.0], [800.0, 850.0]]);
    assert_eq!(user.reads("Obstacles"), "1");
    user.finds_length(round_a_circle(300.0));

    user.slide("Radius", 60.0);
    user.finds_length(round_a_circle(360.0));
}

#[test]
fn a_whole_drag_is_one_step_of_undo() {
    let mut user = with_wall();
    user.choose("Move");
    user.drag(&[[800.0, 700.0], [800.0, 600.0], [800.0, 500.0]]);
    user.click(&[[800.0, 500.0]]);
    user.choose("Undo");
    user.finds_length(OVER_A_CORNER);
    user.press(Modifiers::COMMAND, Key::Z);
    user.finds_length(STRAIGHT);
    user.press(Modifiers::COMMAND | Modifiers::SHIFT, Key::Z);
    user.finds_length(OVER_A_CORNER);
    user.choose("Redo");
    user.finds_length(2.0 * 650.0);
}

#[test]
fn without_a_path_it_says_why_or_goes_to_the_nearest_point() {
    let mut user = User::on_empty_plane();
    user.choose("Wall");
    let pen = [[1200.0, 200.0], [1200.0, 900.0], [1600.0, 900.0], [1600.0, 250.0], [1100.0, 250.0]];
    user.click(&pen);
    user.press(Modifiers::NONE, Key::Enter);
    user.finds_no_path("cut off");

    user.choose("Undo");
    user.choose("Circle");
    user.drag(&[[1450.0, 550.0], [1450.0, 700.0]]);
    user.finds_no_path("at the goal");
    user.choose("Nearest reachable point");
    user.finds_length(1100.0);

    user.choose("Nearest reachable point");
    user.drag(&[[200.0, 550.0], [1450.0, 620.0]]);
    user.finds_no_path("at the start");
}

#[test]
fn each_generator_makes_as_many_obstacles_as_asked() {
    let mut user = User::new();
    for (kind, count, shown) in
        [("Circles", 100.0, "100"), ("Random", 100.0, "100"), ("Squares", 10_000.0, "10,000")]
    {
        user.slide("Count", count);
        user.choose(kind);
        assert_eq!(user.reads("Obstacles"), shown);
        let [start, goal] = user.playground().ends().unwrap();
        let query = taut::Query::new(start, goal).radius(20.0);
        assert_eq!(
            user.length(),
            user.playground().map().world().unwrap().find(query).unwrap().length()
        );
        assert!(user.length() > start.distance(goal));
    }
}

#[test]
fn each_toggle_draws_more_and_leaves_the_path_alone() {
    let mut user = User::new();
    let (path, plain) = (user.playground().path(), user.ink());
    for toggle in ["The graph's edges", "What the search explored", "Cone of vision"] {
        user.choose(toggle);
        assert!(user.ink() > plain, "{toggle}");
        assert_eq!(user.playground().path(), path);
        user.choose(toggle);
        assert_eq!(user.ink(), plain, "{toggle}");
    }
}

#[test]
fn the_scene_can_be_edited_while_the_benchmark_runs() {
    let mut user = User::on_empty_plane();
    user.slide("Count", 2000.0);
    user.start("Benchmark");
    user.grab([1400.0, 550.0]);
    let position = user.hover([700.0, 550.0]);
    user.button(PointerButton::Primary, position, false);
    assert!(user.playground().ends().unwrap()[1].distance(Point::new(700.0, 550.0)) < 0.01);
    user.choose("Stop");

    user.slide("Count", 10.0);
    user.choose("Benchmark");
    assert!(user.sees("200 paths in 200 scenes of 10 random polygons"));
    assert!(user.reads("Mean of both").ends_with('s'));
}

#[test]
fn terrain_is_drawn_moved_and_deleted() {
    let mut user = User::on_empty_plane();
    user.choose("Terrain");
    user.slide("Cost", 2.0);
    user.click(&[[700.0, 50.0], [800.0, 50.0], [800.0, 1050.0], [700.0, 1050.0], [700.0, 50.0]]);
    user.finds_length(STRAIGHT);
    user.finds_cost(STRAIGHT + 100.0);
    assert_eq!(user.reads("Its cost"), "1,300.00");

    user.choose("Move");
    user.hover([750.0, 200.0]);
    assert!(user.sees("Cost 2.000"));
    user.drag(&[[750.0, 200.0], [1400.0, 200.0]]);
    user.finds_cost(STRAIGHT + 50.0);
    user.choose("Delete");
    user.click(&[[1400.0, 900.0]]);
    user.finds_cost(STRAIGHT);
}

#[test]
fn terrain_is_painted_freehand() {
    let mut user = User::on_empty_plane();
    user.choose("Terrain");
    user.drag(&[[700.0, 50.0], [800.0, 50.0], [800.0, 1050.0], [700.0, 1050.0]]);
    user.finds_cost(STRAIGHT + 200.0);
}

#[test]
fn clearance_keeps_away_where_there_is_room_and_closes_no_gap() {
    let mut user = User::on_empty_plane();
    user.choose("Circle");
    user.drag(&[[800.0, 550.0], [800.0, 850.0]]);
    user.slide("Clearance", 60.0);
    assert!((user.length() / round_a_circle(360.0) - 1.0).abs() < 0.01);

    let mut user = User::new();
    user.slide("Clearance", 160.0);
    assert!(user.playground().path().is_some());
}

#[test]
fn reach_is_shaded_and_measured() {
    let mut user = with_wall();
    let plain = user.ink();
    user.slide("Reach", 100.0);
    let area: f64 = user.reads("Area in reach").replace(',', "").parse().unwrap();
    assert!((area / (std::f64::consts::PI * 1e4) - 1.0).abs() < 0.005, "{area}");
    assert!(user.ink() > plain);
}

#[test]
fn the_counters_stand_beside_the_time() {
    let mut user = User::on_empty_plane();
    assert_eq!(user.reads("Expansions"), "0");
    user.choose("Circle");
    user.drag(&[[800.0, 600.0], [800.0, 850.0]]);
    assert_eq!(user.reads("Expansions"), "1");
    assert_ne!(user.reads("Edges tested"), "0");
}

#[test]
fn only_the_current_tool_and_one_section_show_their_controls() {
    let mut user = User::new();
    assert!(user.sees("Clearance") && !user.sees("Cost") && !user.sees("Cone of vision"));
    user.choose("Terrain");
    user.choose("Show");
    assert!(!user.sees("Clearance") && user.sees("Cost") && user.sees("Cone of vision"));
}
