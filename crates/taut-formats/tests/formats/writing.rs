//! What a written file keeps, and what is refused.

use std::fs;
use std::path::PathBuf;

use serde_json::{Value, json};
use taut::Obstacle;
use taut_formats::{Loader, Map, MapExt, Picture};

use crate::{assert_length, assert_refused, encoded, read, rows};

const ROS: &str = "image: lab.pgm\nresolution: 0.5\norigin: [0, 0, 0]\nnegate: 0\n\
    occupied_thresh: 0.65\nfree_thresh: 0.196\n";
const LAB: &str = "P2 3 2 255 254 205 254 254 254 0";

fn site() -> Value {
    let feature = |id: &str, properties: Value, geometry: Value| json!({"type": "Feature", "id": id, "properties": properties, "geometry": geometry});
    let triangle = |x: i32| json!([[[x, 0, 5], [x + 4, 0, 6], [x + 4, 4, 7], [x, 0, 5]]]);
    let mut titled = feature("later", json!({}), Value::Null);
    titled["title"] = "not placed".into();
    json!([
        feature("door", json!({"floor": 2}), json!({"type": "Point", "coordinates": [9, 9, 1]})),
        feature(
            "sheds",
            json!({"people": 3}),
            json!({"type": "MultiPolygon", "coordinates": [triangle(0), triangle(10)]})
        ),
        titled,
        feature(
            "yard",
            json!({"Role": "Walkable"}),
            json!({"type": "Polygon", "coordinates": [[[-9, -9], [50, -9], [0, 50], [-9, -9]]]})
        ),
        feature(
            "trees",
            json!({"radius": "0.5"}),
            json!({"type": "MultiPoint", "coordinates": [[0, 9], [2, 9]]})
        ),
        feature(
            "mixed",
            json!({}),
            json!({"type": "GeometryCollection", "geometries": [
                {"type": "MultiLineString", "coordinates": [[[0, 12], [1, 12]]]},
                {"type": "Point", "coordinates": [3, 3]},
                {"type": "Polygon", "coordinates": []}]})
        ),
    ])
}

fn features(map: &Map) -> Value {
    serde_json::from_slice::<Value>(&encoded(map, "a.geojson")).unwrap()["features"].take()
}

fn wkt(map: &Map) -> String {
    let text = String::from_utf8(encoded(map, "a.wkt")).unwrap();
    Vec::from_iter(text.lines().skip(1).filter(|line| *line != ")")).concat()
}

#[track_caller]
fn assert_says<T: std::fmt::Debug>(result: Result<T, taut_formats::Error>, words: &str) {
    let message = result.unwrap_err().to_string();
    assert!(message.contains(words), "no {words:?} in: {message}");
}

struct Folder(tempfile::TempDir);

impl Folder {
    fn with(files: &[(&str, &str)]) -> Self {
        let folder = Self(tempfile::tempdir().unwrap());
        files.iter().for_each(|(name, text)| fs::write(folder.file(name), text).unwrap());
        folder
    }

    fn file(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn text(&self, name: &str) -> String {
        fs::read_to_string(self.file(name)).unwrap()
    }
}

#[test]
fn geojson_and_scenes_keep_every_feature_in_its_place() {
    let map = read("a.geojson", site().to_string());
    assert_eq!(features(&map), site());
    assert_eq!(features(&read("a.taut", encoded(&map, "a.taut"))), site());
}

#[test]
fn an_edited_feature_keeps_its_form_and_its_heights() {
    let mut map = read("a.geojson", site().to_string());
    let world = map.world_mut().unwrap();
    let ids = Vec::from_iter(world.ids());
    world.translate(ids[1], [0.0, 1.0]).unwrap();
    world.replace(ids[3], Obstacle::circle([2.0, 9.0], 0.75).unwrap()).unwrap();
    map.remove(ids[0]).unwrap();
    map.remove(ids[4]).unwrap();

    let written = features(&map);
    let moved = json!([[[[10, 1, 5], [14, 1, 6], [14, 5, 7], [10, 1, 5]]]]);
    assert_eq!(written[1]["geometry"], json!({"type": "MultiPolygon", "coordinates": moved}));
    let radii = [4, 5].map(|index| &written[index]["properties"]["radius"]);
    assert_eq!(radii, [&json!("0.5"), &json!(0.75)]);
    assert_eq!(written.as_array().unwrap().len(), 6);
}

#[test]
fn the_shapes_of_a_scene_count_and_not_its_features_old_geometry() {
    for end in ["4", "1e308"] {
        let scene = r#"{"format": "taut-scene", "version": 1, "world": {
            "obstacles": [{"shape": {"wall": [[0, 0], [0, 2]]}, "feature": 0}],
            "features": [{"geometry": {"line": {"points": [[0, 0], [0, END]]}}}]}}"#;
        assert_eq!(wkt(&read("a.taut", scene.replace("END", end))), "LINESTRING (0 0, 0 2)");
    }
}

#[test]
fn outlines_are_written_as_valid_polygons() {
    for (given, written) in [
        (
            "POLYGON ((0 0, 0 9, 9 9, 9 0), (3 3, 6 3, 6 6))",
            "POLYGON ((0 0, 9 0, 9 9, 0 9, 0 0), (3 3, 6 6, 6 3, 3 3))",
        ),
        (
            "POLYGON ((0 0, 2 2, 2 0, 0 2))",
            "MULTIPOLYGON (((0 2, 0 0, 1 1, 0 2)), ((1 1, 2 0, 2 2, 1 1)))",
        ),
        (
            "POLYGON ((0 0, 1 0, 0 1), (5 0, 6 0, 5 1))",
            "MULTIPOLYGON (((0 1, 0 0, 1 0, 0 1)), ((5 1, 5 0, 6 0, 5 1)))",
        ),
        (
            "POLYGON ((2 1, 3 1, 3 2), (0 0, 9 0, 9 9))",
            "POLYGON ((0 0, 9 0, 9 9, 0 0), (3 1, 2 1, 3 2, 3 1))",
        ),
        ("POLYGON ((0 0, 5 0, 2 0, 0 2))", "POLYGON ((0 2, 0 0, 2 0, 0 2)),LINESTRING (2 0, 5 0)"),
        (
            "MULTIPOLYGON (((0 0, 1 0, 0 1)), ((1 0, 1 1, 0 1)))",
            "GEOMETRYCOLLECTION (POLYGON ((0 0, 1 0, 0 1, 0 0)), POLYGON ((1 0, 1 1, 0 1, 1 0)))",
        ),
    ] {
        assert_eq!(wkt(&read("a.wkt", given)), written);
    }
}

#[test]
fn wkt_keeps_heights_that_every_vertex_has() {
    let line = "LINESTRING Z (0 0 1, 1 0 2)";
    assert_eq!(wkt(&read("a.wkt", line)), line);
    assert_eq!(wkt(&read("a.wkt", "LINESTRINGM(0 0 1, 1 0 2)")), line.replace('Z', "M"));
    let mixed = read("a.wkt", format!("{line}\nLINESTRING (5 5, 6 6)"));
    assert!(mixed.encode("a.wkt").unwrap().notes[0].contains("heights"));
}

#[test]
fn a_refusal_names_the_loss_and_a_format_that_holds_it() {
    let mud = Loader::new().costs(true).read("a.csv", b"1,9\n1,1").unwrap();
    let lab = Loader::new().companion("lab.pgm", LAB).read("a.yaml", ROS.as_bytes()).unwrap();
    let (hall, site) = (read("a.txt", ".#\n.."), read("a.geojson", site().to_string()));
    for (map, name, words) in [
        (&mud, "b.png", "the costs; write .taut or .csv instead, or give --lossy"),
        (&lab, "b.map", "the scale and the direction of y; write .taut or .yaml"),
        (&hall, "b.yaml", "the direction of y;"),
        (&hall, "b.wkt", "the boundary;"),
        (&site, "b.wkt", "the boundary; write .taut or .geojson"),
    ] {
        assert_says(map.encode(name), words);
        assert!(map.encode_lossy(name).unwrap().notes[0].starts_with("left out the"));
    }
}

#[test]
fn unknown_cells_stay_unknown() {
    let lab = Loader::new().companion("lab.pgm", LAB).read("a.yaml", ROS.as_bytes()).unwrap();
    for name in ["b.yaml", "b.taut"] {
        let files = lab.encode(name).unwrap().files;
        let loader = Loader::new().companion(&files[0].0, &files[0].1[..]);
        let read = |loader: Loader| loader.read(name, &files.last().unwrap().1).unwrap();
        assert_eq!(rows(&read(loader.clone())), "..#/.#.");
        assert_eq!(rows(&read(loader.unknown_free(true))), "..#/...");
    }
}

#[test]
fn a_source_is_replaced_only_by_a_copy_that_holds_as_much() {
    let site = site().to_string();
    let commented = format!("{ROS}# measured in May\n");
    for (name, text, loss) in [
        ("a.geojson", &*site, None),
        ("a.wkt", "POLYGON ((0 0, 1 0, 0 1))\nPOINT (5 5)", None),
        ("a.txt", ".#\r\n..\r\n", None),
        ("a.csv", "0,1\n0,0\n", None),
        ("a.pgm", "P2 2 1 255 255 0", None),
        ("a.yaml", ROS, None),
        (
            "a.json",
            r#"{"type": "LineString", "coordinates": [[0,0,1,2,3], [1,1]]}"#,
            Some("values"),
        ),
        ("a.wkt", "# the shed\nPOLYGON ((0 0, 1 0, 0 1))", Some("comments")),
        ("a.map", "type octile\nheight 1\nwidth 2\nmap\n.T\n", Some("symbols")),
        ("a.pgm", "P2 2 1 255 200 0", Some("grey levels")),
        ("a.yaml", &commented, Some("comments")),
    ] {
        let folder = Folder::with(&[(name, text), ("lab.pgm", LAB)]);
        let saved = Map::open(folder.file(name)).unwrap().save_lossy(folder.file(name));
        match loss {
            None => drop(saved.unwrap()),
            Some(loss) => {
                assert_says(saved, loss);
                assert_eq!(folder.text(name), text);
            }
        }
    }
}

#[test]
fn the_image_of_a_ros_map_is_not_replaced() {
    let folder = Folder::with(&[("a.yaml", &ROS.replace("pgm", "png")), ("lab.png", LAB)]);
    let map = Map::open(folder.file("a.yaml")).unwrap();
    let roundabout = folder.file(".").join("lab.png");
    assert_says(Picture::new(&map).save(&roundabout), "read from this file");
    assert_says(Picture::new(&map.to_world().unwrap()).save(&roundabout), "read from this file");
    assert_says(map.save_lossy(&roundabout), "would lack the scale");
    assert_eq!(folder.text("lab.png"), LAB);
}

#[test]
fn a_save_of_two_files_is_whole_or_not_at_all() {
    let map = Loader::new().companion("lab.pgm", LAB).read("a.yaml", ROS.as_bytes()).unwrap();
    let folder = Folder::with(&[("b.yaml.pgm", "old")]);
    fs::create_dir(folder.file("b.yaml")).unwrap();
    assert_says(map.save(folder.file("b.yaml")), "cannot write");

    // This name fails only when the first two files are in place.
    let mut files = map.encode(folder.file("c.taut")).unwrap();
    files.push(folder.file("b.yaml.pgm"), "new");
    files.push(folder.file(&"x".repeat(300)), "new");
    assert_says(files.save(), "cannot write");
    assert_eq!(folder.text("b.yaml.pgm"), "old");
    assert_eq!(folder.0.path().read_dir().unwrap().count(), 2);
}

/// Version 1 opens for good.
#[test]
fn stored_scenes_open() {
    let world = r#"{"format": "taut-scene", "version": 1, "crs": "EPSG:32633", "units": "planar",
        "y_down": false, "properties": {"name": "yard"}, "world": {"precision": "0.01",
        "boundary": [{"shape": {"polygon": [[[-9, -9], [20, -9], [20, 9], [-9, 9]]]}}],
        "obstacles": [
            {"shape": {"wall": [[0, -4], [0, 4]]}, "pose": {"translation": [3, 0], "angle": 0}},
            {"shape": {"circle": {"center": [15, 0], "radius": 1}}, "feature": 0}],
        "features": [{"id": 7, "properties": {"radius": 1}, "members": {"title": "well"}, "index": 0,
            "geometry": {"multi_point": [{"point": {"points": [[15, 0]], "heights": [2]}}]}}]}}"#;
    let map = read("a.json", world);
    assert_length(&map, [0.0, 0.0], [6.0, 0.0], 10.0);
    assert_eq!(map.crs().unwrap().epsg(), Some(32633));
    assert_eq!(map.precision(), taut::Precision::Step(0.01));
    assert_eq!(features(&map)[2]["geometry"]["coordinates"], json!([[15, 0, 2]]));

    let grid = r#"{"format": "taut-scene", "version": 1, "grid": {"rows": [".?.", "..."],
        "scale": {"cell_size": 2, "pose": {"translation": [10, 0], "angle": 0}},
        "costs": [[1, 1, 1], [1, 1, 1]]}}"#;
    assert_length(&read("a.taut", grid), [11.0, 1.0], [15.0, 1.0], 8.0);

    for (text, cause) in [
        (world.replace("\"version\": 1", "\"version\": 2, \"more\": 1"), "version 2"),
        (world.replace("\"boundary\"", "\"links\""), "unknown field `links`"),
        (world.replace("\"feature\": 0", "\"feature\": 1"), "no feature 1"),
        (world[..300].into(), "EOF"),
        (grid.replace(".?.", ".?"), "row 1"),
        (grid.replace("[1, 1, 1]]", "[1, 0, 1]]"), "cost"),
        ("{}".into(), "taut-scene"),
    ] {
        assert_refused(&Loader::new(), "a.taut", text, cause);
    }
}
