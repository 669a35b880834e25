use eframe::egui::accesskit::Role;
use eframe::egui::vec2;
use egui_kittest::kittest::Queryable;

use crate::user::User;

const ROOM: &str = "POLYGON ((0 0, 10 0, 10 4, 4 4, 4 10, 0 10, 0 0))";
/// Five by three pixels, with a grey column and a black pixel.
pub const IMAGE: &str = "P2 5 3 255\n255 255 100 255 255\n255 255 100 255 255\n255 255 100 255 0\n";
const TILES: &str = r#"<?xml version="1.0" encoding="UTF-8"?>
<map version="1.10" orientation="orthogonal" width="3" height="2" tilewidth="16" tileheight="16">
 <tileset firstgid="1" name="t" tilewidth="16" tileheight="16" tilecount="1" columns="1"/>
 <layer id="1" name="ground" width="3" height="2"><data encoding="csv">1,1,1,1,1,1</data></layer>
 <layer id="2" name="rocks" width="3" height="2"><data encoding="csv">0,1,0,0,0,0</data></layer>
</map>"#;

pub fn dropped(name: &str, content: &str) -> User {
    let mut user = User::new();
    user.drop_files(&[user.write(name, content)]);
    user
}

fn reopen_with(user: &mut User, option: &str) {
    user.choose("Reading options…");
    user.choose(option);
    user.choose("Open");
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
fn options_belong_to_one_file() {
    let mut user = User::new();
    let [mud, walls] = [("mud.csv", "1,9,1\n1,1,1\n"), ("walls.csv", "0,1,0\n0,0,0\n")];
    let [mud, walls] = [mud, walls].map(|(name, text)| user.write(name, text));
    user.drop_files(std::slice::from_ref(&mud));
    assert!(user.sees("use “Costs” if") && !user.sees("--costs"));
    let free_cells = |user: &User| user.playground().map().grid().unwrap().free_cells();
    for is_dropped in [true, false] {
        user.drop_files(std::slice::from_ref(&mud));
        reopen_with(&mut user, "Costs: read grey levels or numbers as terrain");
        assert_eq!(free_cells(&user), 6);
        if is_dropped {
            user.choose("Reading options…");
            user.drop_files(std::slice::from_ref(&walls));
        } else {
            user.choose("Open…");
            user.fill_in(Role::TextInput, "File", walls.to_str().unwrap());
            user.choose("Open");
        }
        assert_eq!(free_cells(&user), 5);
    }
}

#[test]
fn a_ros_map_finds_the_image_that_a_browser_renamed_with_it() {
    let yaml = "image: scene.yaml.pgm\nresolution: 0.5\norigin: [0, 0, 0]\nnegate: 0\n\
                occupied_thresh: 0.65\nfree_thresh: 0.2\n";
    for [settings, image] in
        [["scene (1).yaml", "scene.yaml (1).pgm"], ["scene(1).yaml", "scene.yaml(1).pgm"]]
    {
        for order in [&[&[0, 1][..]][..], &[&[1], &[0]], &[&[2, 1, 0]]] {
            let mut user = User::new();
            let files = [
                user.write(settings, yaml),
                user.write(image, "P2 3 1 255\n255 255 255\n"),
                user.write("scene.yaml.pgm", IMAGE),
            ];
            for drop in order {
                user.drop_files(&Vec::from_iter(drop.iter().map(|&it| files[it].clone())));
            }
            user.finds_length(1.0);
            assert_eq!(user.reads("Cells"), "3 × 1");
        }
    }
}

#[test]
fn a_second_map_in_one_drop_is_named() {
    let mut user = User::new();
    user.drop_files(&[user.write("room.wkt", ROOM), user.write("plan.pgm", IMAGE)]);
    assert!(user.sees("Opened room.wkt") && user.sees("plan.pgm is another map"));
}

#[test]
fn a_message_covers_nothing_and_goes_with_the_next_edit() {
    for width in [1280.0, 390.0] {
        let mut user = User::new();
        user.window.set_size(vec2(width, 800.0));
        user.drop_files(&[user.write("room.wkt", ROOM)]);
        let message = user.window.get_by_label("Opened room.wkt").rect().expand(10.0);
        let ends = user.playground().ends().unwrap();
        for end in ends.map(|end| user.playground().to_screen(end)) {
            assert!(end.x > message.right() || end.y < message.top());
        }
        user.drag(&[ends[1].into(), [8.0, 8.0]]);
        assert!(!user.sees("Opened"));
    }
}

#[test]
fn a_mended_copy_is_not_taken_for_a_part_of_the_file_that_failed() {
    let mut user = dropped("room.wkt", "POLYGON ((0 0, 1");
    user.drop_files(&[user.write("room (1).wkt", ROOM)]);
    assert!(user.sees("Opened room (1).wkt"));
}
