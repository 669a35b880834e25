use serde_json::{Value, json};

use crate::Folder;

/// A wall at x = 3 for each set of properties. Round one, the way from 0,0 to 6,0 is 10 long.
fn walls(properties: &[Value]) -> String {
    let line = json!({"type": "LineString", "coordinates": [[3, -4], [3, 4]]});
    let wall = |it| json!({"type": "Feature", "properties": it, "geometry": line});
    json!({"type": "FeatureCollection", "features": Vec::from_iter(properties.iter().map(wall))})
        .to_string()
}

const ACROSS: &str = "--from 0,0 --to 6,0 --format json";

#[test]
fn a_tag_that_nothing_has_gets_a_note() {
    let rows = "from_x,from_y,to_x,to_y,Ignore,expected\n0,0,6,0,,10\n0,0,6,0, red + rde,6\n";
    let gate = walls(&[json!({"tag": ["red", "gate"]})]);
    let folder =
        Folder::with(&[("gate.geojson", &gate), ("rows.csv", rows), ("box.wkt", crate::BOX)]);
    let ran = folder.run(&format!("path gate.geojson {ACROSS} --ignore Red"));
    ran.tells(r#"nothing has the tag "Red"; the map has "gate", "red""#).has_length(10.0);
    folder.run("path box.wkt --from 0,0 --to 1,0 --ignore red").exits(0).tells("has no tags");
    for options in ["", "--prepare"] {
        let ran = folder.run(&format!("batch gate.geojson rows.csv --check {options}"));
        ran.exits(0).tells(r#"rows.csv: nothing has the tag "rde""#);
    }
    assert_eq!(folder.run(&format!("path gate.geojson {ACROSS} --ignore red")).err, "");
}

#[test]
fn the_benchmark_keeps_the_tags() {
    let boxed = json!({"type": "Feature", "properties": {"tag": "hut"}, "geometry":
        {"type": "Polygon", "coordinates": [[[-1, -1], [1, -1], [1, 1], [-1, 1], [-1, -1]]]}});
    let rows = "from_x,from_y,to_x,to_y,ignore\n0,0,6,0,\n0,0,6,0,hut\n";
    let folder = Folder::with(&[("hut.geojson", &boxed.to_string()), ("rows.csv", rows)]);
    for options in ["", "--workload rebuild", "--prepare"] {
        let ran = folder.run(&format!("bench hut.geojson rows.csv --format json {options}"));
        assert_eq!(ran.json()["found"], 1);
    }
}

#[test]
fn the_property_gives_tags_as_programs_save_it_and_is_kept_whatever_its_type() {
    let values = [
        json!(" a "),
        json!(["b", 7, null]),
        json!(8.0),
        json!(r#"["c", "d"]"#),
        json!("(2:e,f)"),
        json!("(3:g)"),
        json!({"amenity": "bank"}),
        json!(true),
        json!(""),
    ];
    let folder =
        Folder::with(&[("in.geojson", &walls(&values.clone().map(|it| json!({"tag": it}))))]);
    let tags = json!(["(3:g)", "7", "8", "a", "b", "c", "d", "e", "f"]);
    assert_eq!(folder.run("info in.geojson --format json").json()["tags"], tags);
    folder.run("convert in.geojson out.geojson").exits(0);
    let out: Value = serde_json::from_str(&folder.read("out.geojson")).unwrap();
    assert!(
        out["features"].as_array().unwrap().iter().map(|it| &it["properties"]["tag"]).eq(&values)
    );
}

#[test]
fn a_written_map_gives_the_same_answers_or_is_refused() {
    let gate = walls(&[json!({"tag": "red"}), json!({"taut_off": true})]);
    let off = walls(&[json!({"taut_off": true})]);
    let grid = r#"{"format": "taut-scene", "version": 1,
        "grid": {"rows": [".#."], "tags": [{"tags": ["door"], "runs": [[1, 0, 1]]}]}}"#;
    let folder =
        Folder::with(&[("gate.geojson", &gate), ("off.geojson", &off), ("grid.taut", grid)]);
    folder.run("convert gate.geojson gate.taut").exits(0);
    folder.run("convert gate.taut back.geojson").exits(0);
    for file in ["gate.taut", "back.geojson"] {
        folder.run(&format!("path {file} {ACROSS}")).has_length(10.0);
        folder.run(&format!("path {file} {ACROSS} --ignore red")).has_length(6.0);
    }
    folder.run("convert gate.geojson gate.wkt").refuses("the tags; write .taut or .geojson");
    folder.run("convert off.geojson off.wkt").exits(0).tells("switched off");
    assert!(!folder.read("off.wkt").contains("LINESTRING"));
    for name in ["grid.txt", "grid.png", "grid.geojson"] {
        folder.run(&format!("convert grid.taut {name}")).refuses("the tags; write .taut instead");
        folder
            .run(&format!("convert grid.taut {name} --lossy"))
            .exits(0)
            .tells("left out the tags");
    }
}

#[test]
fn tags_are_drawn_as_text() {
    let gate = walls(&[json!({"tag": "<b>", "name": "gate"}), json!({"taut_off": 1})]);
    let folder = Folder::with(&[("gate.geojson", &gate)]);
    folder.run("info gate.geojson --draw gate.svg").exits(0);
    let svg = folder.read("gate.svg");
    assert!(svg.contains("<title>gate, &lt;b") && svg.contains("<title>switched off"), "{svg}");
}
