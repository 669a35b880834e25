use eframe::egui::accesskit::Role;
use taut_formats::{Map, MapExt};

use crate::user::User;

const ROOM: &str = "POLYGON ((0 0, 10 0, 10 4, 4 4, 4 10, 0 10, 0 0))";
/// Five by three pixels, with a grey column and a black pixel.
const IMAGE: &str = "P2 5 3 255\n255 255 100 255 255\n255 255 100 255 255\n255 255 100 255 0\n";
const TILES: &str = r#"<?xml version="1.0" encoding="UTF-8"?>
<map version="1.10" orientation="orthogonal" width="3" height="2" tilewidth="16" tileheight="16">
 <tileset firstgid="1" name="t" tilewidth="16" tileheight="16" tilecount="1" columns="1"/>
 <layer id="1" name="ground" width="3" height="2"><data encoding="csv">1,1,1,1,1,1</data></layer>
 <layer id="2" name="rocks" width="3" height="2"><data encoding="csv">0,1,0,0,0,0</data></layer>
</map>"#;

fn dropped(name: &str, content: &str) -> User {
    let mut user = User::new();
    user.drop_files(&[user.write(name, content)]);
    user
}

fn reopen_with(user: &mut User, option: &str) {
    user.choose("Open…");
    user.choose(option);
    user.choose("Open");
}

fn save_as(user: &mut User, name: &str, button: &str) {
    user.choose("Save…");
    user.fill_in(Role::TextInput, "File", user.path_of(name).to_str().unwrap());
    user.choose(button);
}

#[test]
fn polygons_are_obstacles_or_the_walkable_area() {
    let mut user = dropped("room.wkt", ROOM);
    assert!(user.sees("Opened room.wkt"));
    assert_eq!(user.reads("Obstacles"), "1");
    assert!(user.length() > 5.0);

    reopen_with(&mut user, "Walkable: they are the floor, not obstacles");
    user.move_ends([1.0, 8.0], [8.0, 1.0]);
    user.finds_length(10.0);

    // The option was for that file only.
    user.drop_files(&[user.write("other.wkt", ROOM)]);
    assert_eq!(user.reads("Obstacles"), "1");
}

#[test]
fn an_image_is_read_with_a_threshold_inverted_or_as_costs() {
    let mut user = dropped("plan.pgm", IMAGE);
    let free_cells = |user: &User| user.playground().map().grid().unwrap().free_cells();
    assert_eq!(free_cells(&user), 11);

    user.choose("Reading options…");
    user.choose("Threshold: tell free from blocked");
    user.fill_in(Role::SpinButton, "at", "50");
    user.choose("Open");
    assert_eq!(free_cells(&user), 14);

    reopen_with(&mut user, "Invert: swap free and blocked");
    assert!(free_cells(&user) < 11);

    let mut user = dropped("plan.pgm", IMAGE);
    reopen_with(&mut user, "Costs: read grey levels or numbers as terrain");
    assert!(user.playground().map().grid().unwrap().cost([2, 0]).unwrap() > 1.0);
}

#[test]
fn a_turned_ros_map_is_edited_and_measured_in_metres() {
    let mut user = User::new();
    let yaml = "image: floor.pgm\nresolution: 0.5\norigin: [10, 20, 1.5707963267948966]\n\
                negate: 0\noccupied_thresh: 0.65\nfree_thresh: 0.2\n";
    user.drop_files(&[user.write("floor.pgm", IMAGE), user.write("floor.yaml", yaml)]);
    reopen_with(&mut user, "Unknown free: cross what a ROS map has not seen");
    user.move_ends([9.25, 20.25], [9.25, 22.25]);
    user.finds_length(2.0);

    user.click(&[[9.25, 21.25]]);
    user.choose("Four");
    user.finds_length(3.0);
}

#[test]
fn a_tiled_map_asks_for_its_layer() {
    let mut user = dropped("level.tmx", TILES);
    assert!(user.sees("could not be opened") && user.sees("rocks"));
    user.choose("rocks");
    user.choose("Open");
    user.move_ends([8.0, 8.0], [40.0, 8.0]);
    user.finds_length(4.0 * 16.0);

    user.choose("Open…");
    user.fill_in(Role::TextInput, "Layer", "rocks, ground");
    user.choose("Open");
    user.finds_no_path("at the start");
}

#[test]
fn a_bad_file_shows_a_message_and_keeps_the_scene() {
    let mut user = User::new();
    let path = user.playground().path();
    for file in [
        user.write("cut.wkt", "POLYGON ((0 0, 1"),
        user.write("empty.map", ""),
        user.path_of("gone.png"),
    ] {
        user.drop_files(std::slice::from_ref(&file));
        assert!(user.sees(file.to_str().unwrap()), "{file:?}");
        assert_eq!(user.playground().path(), path);
    }
    user.choose("Dismiss");
    assert!(!user.sees("could not be opened"));
}

#[test]
fn opening_can_be_undone() {
    let mut user = User::new();
    let path = user.playground().path();
    user.choose("Open…");
    user.fill_in(Role::TextInput, "File", user.write("room.wkt", ROOM).to_str().unwrap());
    user.choose("Open");
    assert_ne!(user.playground().path(), path);
    user.choose("Undo");
    assert_eq!(user.playground().path(), path);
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
    save_as(&mut user, "well.geojson", "Replace");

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
    save_as(&mut user, "house.geojson", "Save");
    let saved = Map::open(user.path_of("house.geojson")).unwrap();
    assert!(saved.bounds().unwrap().center().distance([9.00031, 0.0003]) < 1e-7);
}

#[test]
fn a_grid_is_saved_as_a_map_or_as_polygons() {
    let mut user = User::on_clear_grid();
    user.choose("Maze");
    save_as(&mut user, "maze.map", "Save");
    assert_eq!(Map::open(user.path_of("maze.map")).unwrap().grid(), user.playground().map().grid());

    save_as(&mut user, "maze.geojson", "Save");
    user.choose("Any angle");
    let [start, goal] = user.playground().ends().unwrap();
    let outlines = Map::open(user.path_of("maze.geojson")).unwrap();
    user.finds_length(outlines.world().unwrap().path(start, goal).unwrap().length());
}

#[test]
fn a_scene_holds_what_another_format_refuses() {
    let mut user = User::on_clear_grid();
    user.choose("Maze");
    save_as(&mut user, "maze.taut", "Save");
    assert_eq!(
        Map::open(user.path_of("maze.taut")).unwrap().grid(),
        user.playground().map().grid()
    );

    save_as(&mut user, "maze.yaml", "Save");
    assert!(user.sees("cannot hold the direction of y"));
    user.choose("Lossy: leave out what the format cannot hold");
    user.choose("Save");
    assert!(user.sees("left out the direction of y"));
}

#[test]
fn a_failed_save_says_why() {
    let mut user = User::new();
    save_as(&mut user, "no such folder/scene.geojson", "Save");
    assert!(user.sees("could not be saved") && user.sees("cannot write"));
}
