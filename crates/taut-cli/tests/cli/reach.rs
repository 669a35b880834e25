use serde_json::{Value, json};

use crate::Folder;

const FLOORS: &str = r#"{"type": "FeatureCollection", "features": [
{"type": "Feature", "properties": {"radius": 1}, "geometry": {"type": "Point", "coordinates": [9, 9]}},
{"type": "Feature", "properties": {"floor": 1}, "geometry":
 {"type": "Polygon", "coordinates": [[[4, 0], [6, 0], [6, 2], [4, 2], [4, 0]]]}},
{"type": "Feature", "properties": {"role": "link", "floor": 0, "to_floor": 1, "cost": 2}, "geometry":
 {"type": "LineString", "coordinates": [[1, 0], [1, 0]]}}]}"#;

#[test]
fn cells_are_written_as_closed_rings_and_a_blocked_start_gets_a_note() {
    let folder = Folder::with(&[("map.txt", ".#\n..\n")]);
    let line = "reach map.txt --from 0,0 --from 1,0 --within 1 --format geojson --output cells.csv";
    let ran = folder.run(line).exits(0);
    assert!(ran.err.contains("does not fit at (1, 0)"), "{}", ran.err);
    let collection: Value = serde_json::from_str(&ran.out).unwrap();
    let ring = collection["features"][0]["geometry"]["coordinates"][0].as_array().unwrap();
    assert!(ring.len() == 5 && ring[0] == ring[4] && ring.contains(&json!([1, 2])), "{ring:?}");
    assert_eq!(folder.read("cells.csv"), "x,y,cost\n0,0,0\n0,1,1\n");
    assert!(
        folder.run("reach map.txt --from 1,0 --within 1").exits(1).out.contains("start_blocked")
    );
}

#[test]
fn each_floor_has_its_polygons_and_its_shading() {
    let folder = Folder::with(&[("map.geojson", FLOORS)]);
    let line =
        "reach map.geojson --from 0,0 --from-floor 1 --within 4 --format geojson --draw a.svg";
    let collection: Value = serde_json::from_str(&folder.run(line).exits(0).out).unwrap();
    let floors =
        collection["features"].as_array().unwrap().iter().map(|it| &it["properties"]["floor"]);
    assert_eq!(Vec::from_iter(floors), [0, 1]);
    assert_eq!(folder.read("a.svg").matches("fill=\"#e84a27\"").count(), 2);
}

#[test]
fn what_cannot_be_served_is_refused_by_name_and_nothing_is_written() {
    let folder = Folder::with(&[("map.geojson", FLOORS)]);
    for (options, word) in [
        ("--within -1", "budget"),
        ("--within 5 --tolerance 1e-12", "tolerance"),
        ("--within 5 --clearance 1", "--clearance"),
        ("--within 5 --fewest-turns", "--fewest-turns"),
        ("--within 5 --from-floor 7", "floor 7"),
        ("--within 5 --format csv", "steps on a grid"),
    ] {
        let ran =
            folder.run(&format!("reach map.geojson --from 0,0 --draw a.svg {options}")).exits(2);
        assert!(ran.err.contains(word) && !folder.file("a.svg").exists(), "{options}: {}", ran.err);
    }
}
