use std::path::Path;

use serde_json::json;

use crate::{BOX, Folder, HALL, run_in};

#[test]
fn what_is_generated_can_be_read_and_depends_on_the_seed() {
    let folder = Folder::with(&[]);
    for kind in ["polygons", "circles", "squares"] {
        folder.run(&format!("generate {kind} --count 7 --output scene.geojson")).exits(0);
        assert_eq!(folder.run("info scene.geojson --format json").json()["obstacles"], 7);
        assert_eq!(
            folder.run(&format!("generate {kind} --count 7")).out,
            folder.read("scene.geojson")
        );
    }
    let maze =
        |seed: u32| folder.run(&format!("generate maze --count 21 --seed {seed}")).exits(0).out;
    assert!(maze(1).starts_with("type octile\nheight 21\nwidth 21\nmap\n"));
    assert_ne!(maze(1), maze(2));
}

#[test]
fn info_counts_what_is_read_and_notes_what_is_not() {
    let folder =
        Folder::with(&[("yard.wkt", &format!("{BOX}\nPOINT (1 1)\nLINESTRING (0 0, 1 9)"))]);
    let info = folder.run("info yard.wkt --format json").tells("skipped 1 × point").json();
    assert_eq!([&info["polygons"], &info["walls"], &info["vertices"]], [1, 1, 6]);
    assert_eq!(info["bounds"], json!([[0.0, -4.0], [7.0, 9.0]]));
}

#[test]
fn a_seam_of_a_files_last_decimal_is_closed_unless_the_precision_is_given() {
    let houses = "POLYGON ((0 6, 3 6, 3 10, 0 10))\nPOLYGON ((0 10.01, 3 10.01, 3 15, 0 15))";
    let folder = Folder::with(&[("houses.wkt", houses), ("hall.txt", HALL)]);
    let length = |map: &str| {
        let line = format!("path {map} --from -3,10 --to 6,10 --format json");
        folder.run(&line).exits(0).json()["length"].as_f64().unwrap()
    };
    assert_eq!([length("houses.wkt"), length("houses.wkt --precision exact")], [13.0, 9.0]);
    assert_eq!(folder.run("info houses.wkt --format json").json()["precision"], "0.01");
    for copy in ["copy.geojson", "copy.taut"] {
        for (option, expected) in [("", 13.0), ("--precision exact", 9.0)] {
            folder.run(&format!("convert houses.wkt {copy} {option}")).exits(0);
            assert_eq!(length(copy), expected, "{copy} {option}");
        }
    }
    folder.run("convert houses.wkt copy.wkt --precision auto").refuses("precision");
    std::fs::write(folder.file("apart.wkt"), houses.replace("10.01", "10.25")).unwrap();
    folder.run("convert apart.wkt copy.wkt --precision auto").exits(0);
    folder.run("info houses.wkt --precision -1").refuses("above 0");
    folder.run("info hall.txt --precision f32").tells("no meaning for a grid");
}

#[test]
fn a_grid_comes_back_from_every_format() {
    let folder = Folder::with(&[("hall.txt", HALL)]);
    for extension in ["map", "csv", "png", "pgm", "bmp", "taut"] {
        folder.run(&format!("convert hall.txt out.{extension}")).exits(0);
        folder.run(&format!("convert out.{extension} back.txt")).exits(0);
        assert_eq!(folder.read("back.txt"), HALL, "{extension}");
    }
    folder.run("convert hall.txt out.yaml").refuses("the direction of y");
    folder.run("convert hall.txt out.yaml --lossy").tells("left out the direction of y");
    folder.run("convert out.yaml back.txt --lossy").exits(0);
    assert_eq!(folder.read("back.txt"), HALL);
}

#[test]
fn a_picture_and_a_path_are_written_together_or_not_at_all() {
    let folder = Folder::with(&[("box.wkt", BOX)]);
    let ask = "path box.wkt --from 0,0 --to 10,0 --draw way.svg --output";
    folder.run(&format!("{ask} nowhere/way.csv")).refuses("cannot write");
    folder.run(&format!("{ask} ./box.wkt")).refuses("read from this file");
    assert!(!folder.file("way.svg").exists());
}

#[test]
fn a_failed_conversion_keeps_the_old_file() {
    let folder = Folder::with(&[
        ("box.wkt", BOX),
        ("bad.wkt", "POLYGON (("),
        ("old.map", "old"),
        ("old.wkt", "old"),
    ]);
    folder.run("convert box.wkt old.map").refuses(".geojson or .wkt");
    folder.run("convert bad.wkt old.wkt").refuses("bad.wkt: line 1");
    folder.run("convert box.wkt nowhere/new.wkt").refuses("cannot write");
    assert_eq!([folder.read("old.map"), folder.read("old.wkt")], ["old", "old"]);
}

#[test]
fn wider_agents_take_longer_ways_round_the_example_harbour() {
    let examples = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../examples/maps");
    let answers =
        run_in(&examples, "batch harbour.geojson harbour.queries.csv --format json").json();
    let length = |row: usize| answers[row]["length"].as_f64().unwrap();
    assert!(length(0) < length(1) && length(1) < length(2));
    assert_eq!(answers[3]["status"], "unreachable");
}
