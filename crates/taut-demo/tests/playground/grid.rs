use std::f64::consts::SQRT_2;

use crate::user::User;

const STRAIGHT: f64 = 36.0;

/// Column 20 is blocked from row 10 to row 20.
fn with_wall() -> User {
    let mut user = User::on_clear_grid();
    user.drag(&[[20.5, 10.5], [20.5, 20.5]]);
    user
}

#[test]
fn walls_are_painted_erased_and_undone() {
    let mut user = with_wall();
    assert_eq!(user.playground().map().grid().unwrap().free_cells(), 45 * 31 - 11);
    user.finds_length(24.0 + 12.0 * SQRT_2);
    assert_eq!(user.reads("Length"), "40.97");

    user.choose("Erase");
    user.click(&[[20.5, 15.5]]);
    user.finds_length(STRAIGHT);
    user.choose("Undo");
    user.finds_length(24.0 + 12.0 * SQRT_2);
    user.choose("Undo");
    user.finds_length(STRAIGHT);
}

#[test]
fn hexagons_are_painted_where_they_are_shown() {
    let mut user = with_wall();
    user.choose("Hex");
    user.finds_length(42.0);
    // Row 15 is shifted, so this is its cell 20.
    user.choose("Erase");
    user.click(&[[21.25, 15.5]]);
    user.finds_length(STRAIGHT);
}

#[test]
fn terrain_is_painted_with_a_brush_and_erased() {
    let mut user = User::on_clear_grid();
    user.choose("Terrain");
    user.slide("Cost", 5.0);
    user.slide("Brush", 3.0);
    user.drag(&[[20.5, 0.5], [20.5, 30.5]]);
    user.finds_length(STRAIGHT);
    assert_eq!(user.playground().path().unwrap().cost, STRAIGHT + 3.0 * 4.0);

    user.choose("Any angle");
    user.finds_length(STRAIGHT);
    assert!((user.playground().path().unwrap().cost - (STRAIGHT + 3.0 * 4.0)).abs() < 1e-9);
    user.choose("Erase");
    user.drag(&[[20.5, 0.5], [20.5, 30.5]]);
    user.finds_length(STRAIGHT);
    assert_eq!(user.playground().path().unwrap().cost, STRAIGHT);
}

#[test]
fn both_ends_are_dragged_and_stay_on_the_grid() {
    let mut user = User::on_clear_grid();
    user.move_ends([0.5, -0.4], [10.5, 4.5]);
    user.finds_length(6.0 + 4.0 * SQRT_2);
    assert_eq!(user.playground().map().grid().unwrap().free_cells(), 45 * 31);
}

#[test]
fn each_move_rule_takes_its_own_way() {
    let mut user = User::on_clear_grid();
    user.click(&[[11.5, 10.5], [10.5, 11.5]]);
    user.move_ends([10.5, 10.5], [11.5, 11.5]);
    for (rule, length) in [
        ("Four", 6.0),
        ("Eight", 6.0),
        ("Cut", 3.0 * SQRT_2),
        ("Squeeze", SQRT_2),
        ("Any angle", 2.0 + SQRT_2),
    ] {
        user.choose(rule);
        user.finds_length(length);
    }
    user.slide("Radius", 0.6);
    user.finds_no_path("at the start");
}

#[test]
fn a_wall_from_edge_to_edge_cuts_the_goal_off() {
    let mut user = User::on_clear_grid();
    user.drag(&[[20.5, 0.5], [30.5, 30.5]]);
    user.finds_no_path("cut off");
    user.choose("Undo");
    user.drag(&[[20.5, 0.5], [20.5, 30.5]]);
    user.choose("Nearest reachable point");
    user.finds_length(15.0);
}

#[test]
fn all_searches_agree_in_a_maze_and_among_random_walls() {
    let mut user = User::on_clear_grid();
    for filling in ["Maze", "Random"] {
        user.choose(filling);
        let length = user.length();
        assert!(length > STRAIGHT);
        for algorithm in ["Dijkstra", "Fastest", "A*"] {
            user.choose(algorithm);
            user.finds_length(length);
        }
    }
}

#[test]
fn each_step_closes_a_cell_whose_figures_show_on_hover() {
    let mut user = User::on_clear_grid();
    user.choose("Step");
    assert_eq!(user.playground().path(), None);
    assert_eq!(user.reads("Length"), "Paused");
    user.hover([5.5, 15.5]);
    assert!(user.sees("Cell 5, 15 · open") && user.sees("g 1.000  +  h 35.00  =  f 36.00"));
    user.hover([6.5, 15.5]);
    assert!(user.sees("Cell 6, 15") && !user.sees("· open"));

    user.choose("Step");
    user.hover([5.5, 15.5]);
    assert!(user.sees("Cell 5, 15 · closed"));

    user.choose("Dijkstra");
    user.choose("Step");
    user.hover([5.5, 16.5]);
    assert!(user.sees("g 1.414  +  h 0.00  =  f 1.414"));
    user.choose("Finish");
    user.finds_length(STRAIGHT);
}

#[test]
fn playing_goes_at_the_chosen_speed_and_can_be_paused() {
    let mut user = User::on_clear_grid();
    user.slide("Speed", 30.0);
    user.start("Play");
    user.window.run_steps(20);
    user.choose("Pause");
    user.window.run_steps(100);
    // About 25 frames of a sixtieth of a second have closed about 12 cells of the row.
    user.hover([12.5, 15.5]);
    assert!(user.sees("· closed"));
    user.hover([22.5, 15.5]);
    assert!(user.sees("Cell 22, 15") && !user.sees("· closed"));

    user.choose("Play");
    user.finds_length(STRAIGHT);
    assert!(user.sees("Play"));
}

#[test]
fn an_any_angle_search_can_be_played_too() {
    let mut user = with_wall();
    user.choose("Any angle");
    user.choose("Step");
    assert_eq!(user.playground().path(), None);
    user.choose("Play");
    user.finds_length(15.5f64.hypot(5.5) + 1.0 + 19.5f64.hypot(5.5));
}

#[test]
fn a_wide_agent_goes_round_a_gap_that_a_narrow_one_takes() {
    let mut user = with_wall();
    user.choose("Erase");
    user.click(&[[20.5, 15.5]]);
    user.choose("Four");
    user.finds_length(STRAIGHT);
    user.slide("Size", 2.0);
    user.finds_length(STRAIGHT + 12.0);
    user.choose("Hex");
    user.finds_length(STRAIGHT);
}

#[test]
fn fewest_turns_straightens_a_path_of_the_same_length() {
    let mut user = User::on_clear_grid();
    user.choose("Random");
    let turns = |user: &User| {
        let points = user.playground().path().unwrap().points;
        points.windows(3).filter(|it| (it[1] - it[0]).cross(it[2] - it[1]) != 0.0).count()
    };
    let (length, before) = (user.length(), turns(&user));
    user.choose("Fewest turns");
    user.finds_length(length);
    assert!(turns(&user) < before);
}

#[test]
fn reach_is_the_cells_within_a_cost() {
    let mut user = User::on_clear_grid();
    user.choose("Four");
    let plain = user.ink();
    user.slide("Reach", 3.0);
    assert_eq!(user.reads("Area in reach"), "25.00");
    assert!(user.ink() > plain);
}

#[test]
fn a_new_grid_keeps_the_moves_but_not_the_radius() {
    let mut user = User::on_clear_grid();
    user.choose("Any angle");
    user.slide("Radius", 2.0);
    user.choose("Maze");
    assert_eq!(user.slider("Radius"), 0.0);
    assert!(user.length() > STRAIGHT);
}

#[test]
fn the_counter_tells_the_searches_apart() {
    let mut user = User::on_clear_grid();
    let expansions =
        |user: &User| user.reads("Expansions").replace(',', "").parse::<u32>().unwrap();
    assert!((36..=37).contains(&expansions(&user)));
    user.choose("Dijkstra");
    assert!(expansions(&user) > 1000);
}
