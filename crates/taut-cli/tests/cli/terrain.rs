//! Terrain and clearance, from files.

use serde_json::{Value, json};

use crate::Folder;

fn band(left: f64, right: f64, properties: Value) -> Value {
    let ring = [[left, -90.0], [right, -90.0], [right, 90.0], [left, 90.0], [left, -90.0]];
    let geometry = json!({"type": "Polygon", "coordinates": [ring]});
    json!({"type": "Feature", "properties": properties, "geometry": geometry})
}

fn collection(features: impl IntoIterator<Item = Value>) -> String {
    json!({"type": "FeatureCollection", "features": Vec::from_iter(features)}).to_string()
}

/// From 0,0 to 10,0 it is 6 of plain ground, 3 of mud and 1 of sand: 17.
fn marsh() -> Folder {
    let mud = json!({"role": "terrain", "cost": 3, "tag": "mud", "name": "<Fen>"});
    let sand = json!({"Role": "Terrain", "COST": "2"});
    Folder::with(&[
        ("marsh.geojson", &collection([band(2.0, 6.0, mud), band(5.0, 6.0, sand)])),
        ("trips.csv", "from_x,from_y,to_x,to_y,expected\n0,0,10,0,17.1\n"),
        ("points.csv", "x,y\n0,0\n10,0\n"),
    ])
}

fn cost(folder: &Folder, map: &str, options: &str) -> f64 {
    let line = format!("path {map} --from 0,0 --to 10,0 --format json {options}");
    folder.run(&line).json()["cost"].as_f64().unwrap()
}

#[test]
fn costs_are_read_changed_for_a_query_and_printed() {
    let folder = marsh();
    for (options, expected) in [("", 17.0), ("--cost mud=0.5", 9.5), ("--ignore mud", 11.0)] {
        assert_eq!(cost(&folder, "marsh.geojson", options), expected);
    }
    for line in ["batch marsh.geojson trips.csv", "matrix marsh.geojson points.csv"] {
        let rows = folder.run(&format!("{line} --format json")).json();
        assert_eq!(
            [&rows[0]["length"], &rows[0]["cost"]].map(Value::as_f64),
            [Some(10.0), Some(17.0)]
        );
    }
    assert_eq!(folder.run("info marsh.geojson --format json").json()["terrain"], 2);
    folder.run("path marsh.geojson --from 0,0 --to 1,0 --cost mod=2").exits(0).tells("\"mud\"");
}

#[test]
fn a_check_allows_for_the_accuracy() {
    marsh().run("batch marsh.geojson trips.csv --check").exits(0);
    marsh().run("batch marsh.geojson trips.csv --check --accuracy 0.001").exits(1);
}

#[test]
fn terrain_is_written_in_its_order_or_refused() {
    let folder = marsh();
    for (from, to) in [("marsh.geojson", "copy.taut"), ("copy.taut", "copy.geojson")] {
        folder.run(&format!("convert {from} {to}")).exits(0);
        assert_eq!([cost(&folder, to, ""), cost(&folder, to, "--cost mud=1")], [17.0, 11.0]);
    }
    assert!(folder.read("copy.geojson").contains("<Fen>"));
    folder.run("convert marsh.geojson copy.wkt").refuses("the terrain");
    folder.run("convert marsh.geojson copy.wkt --lossy").exits(0);
    assert_eq!(cost(&folder, "copy.wkt", ""), 10.0);
    folder.run("path marsh.geojson --from 0,0 --to 10,0 --draw marsh.svg").exits(0);
    assert!(folder.read("marsh.svg").contains("&lt;Fen&gt;, mud, cost 3"));
}

#[test]
fn a_grids_costs_are_written_as_terrain() {
    let folder = Folder::with(&[("mud.csv", &"1,1,3,3,3,2,1,1,1,1\n".repeat(2))]);
    assert_eq!(cost(&folder, "mud.csv", "--costs --moves any"), 17.0);
    folder.run("convert mud.csv mud.geojson --costs").exits(0);
    assert_eq!(cost(&folder, "mud.geojson", ""), 17.0);
}

#[test]
fn terrain_in_degrees_costs_metres() {
    let ring = [[9.0002, -0.01], [9.0005, -0.01], [9.0005, 0.01], [9.0002, 0.01], [9.0002, -0.01]];
    let mut mud = band(0.0, 0.0, json!({"role": "terrain", "cost": 3}));
    mud["geometry"]["coordinates"] = json!([ring]);
    let folder = Folder::with(&[("mud.geojson", &collection([mud]))]);
    folder.run("convert mud.geojson copy.taut").exits(0);
    folder.run("convert copy.taut copy.geojson").exits(0);
    for map in ["mud.geojson", "copy.taut", "copy.geojson"] {
        let path = folder.run(&format!("path {map} --from 9,0 --to 9.001,0 --format json")).json();
        assert!((path["cost"].as_f64().unwrap() - 1.6 * 111.3195).abs() < 0.01, "{path}");
    }
    assert!(folder.read("copy.geojson").contains("9.0005"));
}

#[test]
fn a_link_is_taken_from_where_a_road_makes_it_cheap() {
    let line = json!({"type": "LineString", "coordinates": [[-20, 0], [10, 0]]});
    let link =
        json!({"type": "Feature", "properties": {"role": "link", "cost": 1}, "geometry": line});
    let road = band(-20.0, 0.0, json!({"role": "terrain", "cost": 0.25, "tag": "road"}));
    let folder = Folder::with(&[("map.geojson", &collection([road, link]))]);
    assert_eq!(cost(&folder, "map.geojson", ""), 6.0);
    assert_eq!(cost(&folder, "map.geojson", "--cost road=1"), 10.0);
}

#[test]
fn each_leg_between_links_keeps_the_clearance() {
    let line = json!({"type": "LineString", "coordinates": [[10, 0], [50, 0]]});
    let link =
        json!({"type": "Feature", "properties": {"role": "link", "cost": 1}, "geometry": line});
    let point = json!({"type": "Point", "coordinates": [5, 0]});
    let post = json!({"type": "Feature", "properties": {"radius": 1}, "geometry": point});
    let folder = Folder::with(&[("map.geojson", &collection([link, post]))]);
    let length = |options: &str| {
        let line = format!("path map.geojson --from 0,0 --to 55,0 --format json {options}");
        folder.run(&line).json()["length"].as_f64().unwrap()
    };
    assert!((length("--clearance 2") - length("--radius 2")).abs() < 1e-9);
}

#[test]
fn bad_input_is_refused_by_name() {
    let good = || band(0.0, 1.0, json!({"role": "terrain", "cost": 2}));
    for cost in [json!(0), json!(-1), json!("inf"), json!("NaN"), json!("high"), Value::Null] {
        let bad = band(2.0, 3.0, json!({"role": "terrain", "cost": cost}));
        let folder = Folder::with(&[("map.geojson", &collection([good(), bad]))]);
        folder.run("info map.geojson").tells("feature 2").refuses("cost");
    }
    let misspelt = collection([band(0.0, 1.0, json!({"role": "terain", "cost": 2}))]);
    Folder::with(&[("map.geojson", &misspelt)]).run("info map.geojson").refuses("\"terrain\"");
    for (options, cause) in [
        ("--cost mud=0", "\"mud\""),
        ("--cost mud", "mud=2.5"),
        ("--accuracy 1e-9", "memory"),
        ("--clearance -1", "clearance"),
        ("--prepare", "terrain"),
    ] {
        marsh().run(&format!("path marsh.geojson --from 0,0 --to 9,0 {options}")).refuses(cause);
    }
    marsh().run("matrix marsh.geojson points.csv --clearance 1").refuses("clearance");
}
