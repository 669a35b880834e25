use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;

use eframe::egui::accesskit::Role;
use egui_kittest::kittest::{NodeT, Queryable};
use taut_demo::Playground;
use taut_formats::{Map, MapExt};

use crate::opening::{IMAGE, dropped};
use crate::user::User;

/// Someone who starts the playground anew, and drops a file that another has saved.
fn reopened(saver: &User, name: &str) -> User {
    let mut user = User::new();
    user.drop_files(&[saver.path_of(name)]);
    assert!(user.sees(&format!("Opened {name}")));
    user
}

fn scene_of(user: &User) -> String {
    user.playground().map().to_scene().unwrap()
}

/// A wall, and mud that is far too dear for an image's default threshold.
fn on_muddy_grid() -> User {
    let mut user = User::on_clear_grid();
    user.drag(&[[20.5, 10.5], [20.5, 20.5]]);
    user.choose("Terrain");
    user.drag(&[[30.5, 0.5], [30.5, 30.5]]);
    user
}

#[test]
fn a_scene_comes_back_with_its_ends_and_options() {
    let mut user = User::new();
    user.drag(&[[250.0, 620.0], [230.0, 640.0]]);
    user.move_ends([100.0, 700.0], [1400.0, 1000.0]);
    user.slide("Radius", 12.5);
    user.save_as("level", "Save");
    let mut other = reopened(&user, "level.taut");
    assert_eq!(other.playground().path(), user.playground().path());
    assert_eq!(other.slider("Radius"), 12.5);

    // What was moved is drawn, and picked, where it is.
    for user in [&mut user, &mut other] {
        user.drag(&[[205.0, 645.0], [180.0, 645.0]]);
    }
    other.finds_length(user.length());
}

#[test]
fn every_example_of_one_agent_comes_back_whole() {
    for name in [
        "Keys and doors",
        "Stairs and a lift",
        "A walk in town",
        "A turn on hexagons",
        "A wide cart",
    ] {
        let mut user = User::new();
        user.example(name);
        user.save_as("example.taut", "Save");
        let other = reopened(&user, "example.taut");
        assert_eq!(scene_of(&other), scene_of(&user), "{name}");
        other.finds_cost(user.playground().path().unwrap().cost);
    }
}

#[test]
fn a_crowd_comes_back_where_it_stood() {
    let mut user = User::new();
    user.start("Crowd");
    user.choose("Pause");
    user.save_as("crowd.taut", "Save");
    let mut other = User::new();
    other.start("Crowd");
    other.choose("Pause");
    other.choose("Doorway");
    other.drop_files(&[user.path_of("crowd.taut")]);
    assert_eq!(other.playground().agents(), user.playground().agents());
}

#[test]
fn a_stored_setup_opens() {
    let scene = |setup: &str| {
        format!(
            r#"{{"format": "taut-scene", "version": 1, "grid": {{"rows": ["....", ".#..", "...."]}},
                "properties": {{"taut_playground": {{"path": {setup}}}}}}}"#
        )
    };
    let ends = r#""ends": {"start": [0.5, 0.5], "goal": [3.5, 2.5], "floors": [0, 0]}"#;
    let options = r#"{"radius": 0, "clearance": 0, "nearest": false, "ignore": ["door"], "reach": 0,
                      "moves": "four", "size": 1, "fewest_turns": true, "search": "a-star"}"#;
    dropped("a.taut", &scene(&format!(r#"{{{ends}, "options": {options}}}"#))).finds_length(5.0);

    let user = dropped("a.taut", &scene(&format!(r#"{{{ends}, "options": {{"wings": 2}}}}"#)));
    assert!(user.sees("unknown field `wings`") && user.reads("Cells") == "4 × 3");
}

#[test]
fn each_format_of_a_grid_says_what_it_leaves_out_and_then_opens() {
    let mut user = on_muddy_grid();
    let grid = user.playground().map().grid().unwrap().clone();
    for (name, loss) in [
        ("a.csv", "the ends and options"),
        ("a.map", "the costs"),
        ("a.txt", "the costs"),
        ("a.yaml", "the direction of y"),
        ("a.geojson", "the cells"),
    ] {
        user.begin_saving(name);
        assert!(user.sees(&format!("• {loss}")) && !user.path_of(name).exists(), "{name}");
        user.choose("Save");
        let other = reopened(&user, name);
        let map = other.playground().map();
        assert_eq!(map.grid().map_or(grid.free_cells(), |it| it.free_cells()), grid.free_cells());
        assert_eq!(map.has_costs(), name == "a.csv" || name == "a.geojson");
    }
    assert_eq!(reopened(&user, "a.csv").playground().map().grid(), Some(&grid));
}

#[test]
fn an_image_is_refused_for_costs_and_holds_walls() {
    for name in ["a.png", "a.pgm", "a.bmp"] {
        let mut user = on_muddy_grid();
        user.begin_saving(name);
        assert!(user.sees("the costs would become walls"));
        assert!(
            user.window.get_by_role_and_label(Role::Button, "Save").accesskit_node().is_disabled()
        );
        user.choose("Cancel");
        user.choose("Undo");
        user.save_as(name, "Save");
        assert_eq!(reopened(&user, name).playground().map().grid(), user.playground().map().grid());
    }
}

#[test]
fn an_edited_ros_map_keeps_its_scale() {
    let mut user = User::new();
    let yaml = "image: floor.pgm\nresolution: 0.5\norigin: [10, 20, 0]\nnegate: 0\n\
                occupied_thresh: 0.65\nfree_thresh: 0.2\n";
    user.drop_files(&[user.write("floor.pgm", IMAGE), user.write("floor.yaml", yaml)]);
    user.choose("Erase");
    user.click(&[[11.25, 20.75]]);
    for name in ["copy.taut", "copy.yaml"] {
        user.save_as(name, "Save");
        assert_eq!(scene_of(&reopened(&user, name)), scene_of(&user));
    }
}

#[test]
fn each_format_of_polygons_gives_the_same_path() {
    let mut user = User::new();
    user.slide("Radius", 0.0);
    let [start, goal] = user.playground().ends().unwrap();
    for (name, loss) in [("a.geojson", "the ends and options"), ("a.wkt", "the boundary")] {
        user.begin_saving(name);
        assert!(user.sees(&format!("• {loss}")));
        user.choose("Save");
        let other = reopened(&user, name);
        user.finds_length(
            other.playground().map().world().unwrap().path(start, goal).unwrap().length(),
        );
    }
}

#[test]
fn a_store_brings_back_each_tab_and_shows_the_last() {
    let store = Rc::new(RefCell::new(BTreeMap::<String, String>::new()));
    let start = || {
        let (mut playground, kept) =
            (Playground::default(), Vec::from_iter(store.borrow().clone()));
        let store = store.clone();
        playground.keep_scenes(&kept, move |key, text| {
            drop(store.borrow_mut().insert(key.into(), text.into()))
        });
        User::at(playground)
    };
    let mut user = start();
    assert!(store.borrow().is_empty());
    user.slide("Radius", 5.0);
    let among_polygons = user.playground().path();
    user.choose("Grid");
    user.drag(&[[20.5, 3.5], [20.5, 28.5]]);
    user.window.state_mut().flush_scenes();

    let mut other = start();
    assert!(other.sees("Your last scene"));
    assert_eq!(other.playground().path(), user.playground().path());
    other.choose("Polygons");
    assert_eq!(other.playground().path(), among_polygons);
}

#[test]
fn a_saved_world_has_the_edits_and_the_names_from_its_file() {
    let well = r#"{"type": "Feature", "properties": {"name": "well", "radius": 2},
                   "geometry": {"type": "Point", "coordinates": [300, 0]}}"#;
    let mut user = dropped("well.geojson", well);
    user.choose("Delete");
    user.click(&[[300.0, 0.0]]);
    user.choose("Undo");
    user.choose("Move");
    user.drag(&[[300.0, 0.0], [300.5, 0.0]]);
    user.save_as("well.geojson", "Replace");

    let saved = user.path_of("well.geojson");
    assert!(Map::open(&saved).unwrap().bounds().unwrap().center().distance([300.5, 0.0]) < 1e-4);
    assert!(std::fs::read_to_string(saved).unwrap().contains("well"));
}

#[test]
fn a_map_in_degrees_is_measured_in_metres_and_saved_in_degrees() {
    let house = "POLYGON ((9.0002 0.0002, 9.0004 0.0002, 9.0004 0.0004, 9.0002 0.0004))";
    let mut user = dropped("house.wkt", house);
    let [start, goal] = user.playground().ends().unwrap();
    assert!(user.playground().path().unwrap().length > 110_000.0 * start.distance(goal));
    user.choose("Move");
    user.drag(&[[9.0003, 0.0003], [9.00031, 0.0003]]);
    user.save_as("house.geojson", "Save");
    let saved = Map::open(user.path_of("house.geojson")).unwrap();
    assert!(saved.bounds().unwrap().center().distance([9.00031, 0.0003]) < 1e-7);
}

#[test]
fn a_grid_is_saved_as_a_map_or_as_polygons() {
    let mut user = User::on_clear_grid();
    user.choose("Maze");
    user.save_as("maze.map", "Save");
    assert_eq!(Map::open(user.path_of("maze.map")).unwrap().grid(), user.playground().map().grid());

    user.save_as("maze.geojson", "Save");
    user.choose("Any angle");
    let [start, goal] = user.playground().ends().unwrap();
    let outlines = Map::open(user.path_of("maze.geojson")).unwrap();
    user.finds_length(outlines.world().unwrap().path(start, goal).unwrap().length());
}

#[test]
fn a_failed_save_says_why() {
    let mut user = User::new();
    user.save_as("no such folder/scene.geojson", "Save");
    assert!(user.sees("could not be saved") && user.sees("cannot write"));
}
