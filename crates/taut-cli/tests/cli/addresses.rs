//! Origins and destinations as two files, ends that snap, and routes as GeoJSON.

use serde_json::json;

use crate::{BOX, Folder};

const HOMES: &str = "id,x,y\nwest,0,0\nlost,,\ninside,6,0\n";
const SHOPS: &str = "id,x,y\nbehind,10,0\nopen,-12,0\n";

fn folder() -> Folder {
    Folder::with(&[("box.wkt", BOX), ("homes.csv", HOMES), ("shops.csv", SHOPS)])
}

#[test]
fn an_origin_without_a_point_is_invalid_and_the_others_are_answered() {
    let ran =
        folder().run("matrix box.wkt homes.csv shops.csv").exits(0).tells("line 3 has no point");
    let rows = "from,to,status,length\nwest,behind,found,14\nwest,open,found,12\nlost,behind,invalid,\n\
        lost,open,invalid,\ninside,behind,start_blocked,\ninside,open,start_blocked,\n";
    assert_eq!(ran.out, rows);
}

#[test]
fn each_origin_gets_one_row_for_its_closest_destination() {
    let ran = folder().run("matrix box.wkt homes.csv shops.csv --closest --snap 2").exits(0);
    let rows = "from,to,status,length,start_move,goal_move\nwest,open,found,12,0,0\nlost,,invalid,,,\n\
        inside,behind,found,3,1,0\n";
    assert_eq!(ran.out, rows);
}

#[test]
fn with_one_file_the_closest_is_another_point() {
    let folder = Folder::with(&[("box.wkt", BOX), ("posts.csv", "x,y\n0,0\n5,0\n10,0\n-12,0\n")]);
    let rows =
        "from,to,status,length\n0,3,found,12\n1,,start_blocked,\n2,0,found,14\n3,0,found,12\n";
    assert_eq!(folder.run("matrix box.wkt posts.csv --closest").exits(0).out, rows);
}

#[test]
fn a_destination_is_never_dropped_in_silence() {
    let files = [
        ("box.wkt", BOX),
        ("homes.csv", HOMES),
        ("in.csv", "x,y\n0,1\n5,0\n"),
        ("none.csv", "x,y\n"),
    ];
    let folder = Folder::with(&files);
    folder
        .run("matrix box.wkt in.csv homes.csv --closest")
        .refuses("homes.csv: line 3 has no point");
    folder.run("matrix box.wkt in.csv none.csv --closest").refuses("none.csv");
    let ran = folder.run("matrix box.wkt homes.csv in.csv --closest");
    ran.exits(0).tells("in.csv: blocked destinations: 1; the first is line 3");
}

#[test]
fn a_feature_without_a_geometry_is_an_invalid_origin() {
    let feature = |geometry| json!({"type": "Feature", "properties": {}, "geometry": geometry});
    let features = [feature(json!(null)), feature(json!({"type": "Point", "coordinates": [0, 0]}))];
    let homes = json!({"type": "FeatureCollection", "features": features}).to_string();
    let folder = Folder::with(&[("box.wkt", BOX), ("homes.geojson", &homes), ("shops.csv", SHOPS)]);
    let ran = folder.run("matrix box.wkt homes.geojson shops.csv --closest").exits(0);
    assert_eq!(ran.out, "from,to,status,length\n0,,invalid,\n1,open,found,12\n");
}

#[test]
fn routes_are_printed_as_geojson() {
    let folder = folder();
    let all =
        folder.run("matrix box.wkt homes.csv shops.csv --closest --snap 2 --format geojson").json();
    assert_eq!(all["features"][1]["geometry"], json!(null));
    assert_eq!(all["features"][2]["properties"]["to"], "behind");
    let line = |feature: &serde_json::Value| -> Vec<[f64; 2]> {
        serde_json::from_value(feature["geometry"]["coordinates"].clone()).unwrap()
    };
    assert_eq!(line(&all["features"][2]), [[7.0, 0.0], [10.0, 0.0]]);

    std::fs::write(folder.file("trips.csv"), "from_x,from_y,to_x,to_y\n0,0,,\n0,1,4,1\n").unwrap();
    let ran = folder.run("batch box.wkt trips.csv --snap 1 --format geojson --output same.geojson");
    assert_eq!(ran.out, folder.read("same.geojson"));
    let all = ran.json();
    assert_eq!(all["features"][0]["properties"]["status"], "invalid");
    assert_eq!(line(&all["features"][1]), [[0.0, 1.0], [3.0, 1.0]]);
}

#[test]
fn a_matrix_writes_its_routes_to_a_file_but_never_over_an_input() {
    let (folder, line) = (folder(), "matrix box.wkt homes.csv shops.csv --closest --snap 2");
    let ran = folder.run(&format!("{line} --output walks.geojson")).exits(0);
    assert_eq!(ran.out, folder.run(line).out);
    assert_eq!(folder.read("walks.geojson"), folder.run(&format!("{line} --format geojson")).out);
    folder.run(&format!("{line} --output walks.csv")).refuses(".geojson");

    let stop = r#"{"type": "Point", "coordinates": [0, 0]}"#;
    std::fs::write(folder.file("stop.geojson"), stop).unwrap();
    for files in ["stop.geojson shops.csv", "shops.csv stop.geojson"] {
        folder
            .run(&format!("matrix box.wkt {files} --output stop.geojson"))
            .refuses("another name");
    }
    assert_eq!(folder.read("stop.geojson"), stop);
}

#[test]
fn snap_and_nearest_exclude_each_other() {
    folder().run("path box.wkt --from 0,0 --to 4,0 --snap 1 --nearest").refuses("--nearest");
}
