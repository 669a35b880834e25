//! Links and floors in files, options and output.

use serde_json::{Value, json};

use crate::Folder;

fn feature(properties: Value, kind: &str, coordinates: Value) -> Value {
    json!({"type": "Feature", "properties": properties, "geometry": {"type": kind, "coordinates": coordinates}})
}

fn line(properties: Value, [a, b]: [[i32; 2]; 2]) -> Value {
    feature(properties, "LineString", json!([a, b]))
}

fn collection(features: &[Value]) -> String {
    json!({"type": "FeatureCollection", "features": features}).to_string()
}

/// A wall on floor 0, another on floor 1, and stairs at the origin.
fn house(stairs: Value) -> Folder {
    let features = [
        line(json!({"floor": 0}), [[3, -9], [3, 4]]),
        line(json!({"floor": "1"}), [[-3, -9], [-3, 4]]),
        line(stairs, [[0, 0], [0, 0]]),
    ];
    Folder::with(&[("house.geojson", &collection(&features))])
}

fn stairs() -> Value {
    json!({"role": "link", "to_floor": 1, "cost": 5, "name": "stairs", "tag": "steep"})
}

#[test]
fn a_path_lists_its_legs_and_its_links() {
    let (folder, line) = (house(stairs()), "path house.geojson --from 6,0 --to -6,0 --to-floor 1");
    let path = folder.run(&format!("{line} --format json")).json();
    assert_eq!((&path["length"], &path["cost"]), (&json!(20.0), &json!(25.0)));
    assert_eq!(
        path["legs"][1],
        json!({"floor": 1, "length": 10.0, "cost": 10.0, "points": [[0.0, 0.0], [-3.0, 4.0], [-6.0, 0.0]]})
    );
    assert_eq!(
        (&path["links"][0]["name"], &path["links"][0]["to_floor"]),
        (&json!("stairs"), &json!(1))
    );
    let out = |format: &str| folder.run(&format!("{line} --format {format}")).exits(0).out;
    assert_eq!(out("wkt"), "MULTILINESTRING ((6 0, 3 4, 0 0), (0 0, -3 4, -6 0))\n");
    assert!(out("csv").ends_with("0,0,0,0\n0,0,1,1\n-3,4,1,1\n-6,0,1,1\n"));
    assert!(out("geojson").contains(r#""floors":[0,1]"#));
    assert_eq!(folder.run(&format!("{line} --ignore steep")).exits(1).err, "");
    folder.run(&format!("{line} --from-floor -2")).refuses("--from-floor: there is no floor -2");
}

#[test]
fn tables_name_floors_and_get_costs() {
    let folder = house(stairs());
    let queries =
        "from_x,from_y,to_x,to_y,Start Floor,to_floor\n6,0,0,0,1,\n6,0,0,0,,1\n0,0,0,0,7,0\n";
    std::fs::write(folder.file("queries.csv"), queries).unwrap();
    assert_eq!(
        folder.run("batch house.geojson queries.csv").exits(0).tells("no floor 7").out,
        "id,from_x,from_y,to_x,to_y,from_floor,to_floor,status,length,cost\n\
         0,6,0,0,0,1,0,found,6,11\n1,6,0,0,0,0,1,found,10,15\n2,0,0,0,0,7,0,invalid,,\n"
    );
    std::fs::write(folder.file("good.csv"), queries.replace(",7,", ",1,")).unwrap();
    assert_eq!(
        folder.run("bench house.geojson good.csv --workload rebuild --format json").json()["found"],
        3
    );
    std::fs::write(folder.file("points.csv"), "x,y,floor\n6,0,0\n6,0,1\n").unwrap();
    let matrix = folder.run("matrix house.geojson points.csv").exits(0).out;
    assert_eq!(matrix, "from,to,status,length,cost\n0,1,found,16,21\n1,0,found,16,21\n");
    std::fs::write(folder.file("half.csv"), queries.replace(",7,", ",0.5,")).unwrap();
    folder.run("batch house.geojson half.csv").refuses("line 4: from_floor: 0.5 is not a whole");
}

#[test]
fn the_property_floor_counts_only_if_a_link_or_a_query_names_one() {
    let folder = house(json!({"role": "link"}));
    let line = "path house.geojson --from 0,0 --to -6,0 --format json";
    folder.run(line).has_length(10.0);
    folder.run(&format!("{line} --from-floor 0")).has_length(6.0);
    folder.run("convert house.geojson copy.geojson").exits(0);
    folder.run(&line.replace("house", "copy")).has_length(10.0);
}

#[test]
fn bad_links_are_named_by_their_features() {
    let with = |name: &str, value: Value| {
        let mut link = stairs();
        link[name] = value;
        house(link).run("info house.geojson")
    };
    with("cost", json!(-1)).refuses("feature 3: the link's cost is -1.0");
    with("cost", json!("inf")).refuses("feature 3: the link's cost is inf");
    with("cost", json!("dear")).refuses("feature 3: the cost");
    with("to_floor", json!(4)).refuses("feature 3: there is no floor 4; the map has floor 0, 1");
    with("floor", json!("ground")).refuses("feature 3: floor is");
    with("oneway", json!(-1)).refuses("feature 3: one_way is");
    with("role", json!("stairs")).refuses("feature 3: the line has a floor to lead to");

    let block =
        |properties| feature(properties, "Polygon", json!([[[0, 0], [4, 0], [4, 4], [0, 4]]]));
    let info = |properties| {
        let features = [block(properties), line(json!({"role": "link"}), [[9, 9], [2, 2]])];
        Folder::with(&[("a.geojson", &collection(&features))]).run("info a.geojson")
    };
    info(json!({})).exits(0).tells("feature 2: the link's end (2, 2) is blocked for every agent");
    assert_eq!(info(json!({"tag": "door"})).exits(0).err, "");
    info(json!({"role": "link"})).refuses("feature 1: a polygon cannot be a link");
}

#[test]
fn one_way_cells_are_drawn_and_never_dropped_unasked() {
    let scene = r#"{"format": "taut-scene", "version": 1, "grid": {"rows": ["..."], "one_way": [[1, 0, 1, 0]]}}"#;
    let folder = Folder::with(&[("a.taut", scene)]);
    folder.run("path a.taut --from 2,0 --to 0,0").exits(1);
    assert_eq!(folder.run("info a.taut --format json --draw a.svg").json()["one_way_cells"], 1);
    assert!(folder.read("a.svg").contains("M86.4 51.2L105.6 32L86.4 12.8"));
    for name in ["a.geojson", "a.txt"] {
        folder.run(&format!("convert a.taut {name}")).refuses("the one-way cells");
        folder.run(&format!("convert a.taut {name} --lossy")).exits(0).tells("the one-way cells");
    }
}

#[test]
fn a_written_building_gives_the_same_answers() {
    let ramp = json!({"role": "Link", "floor": 2, "toFloor": -1, "OneWay": "yes", "name": "ramp"});
    let features = [
        line(json!({"floor": 2}), [[3, -9], [3, 4]]),
        feature(ramp, "LineString", json!([[0, 0], [50, 50], [0, 3]])),
        line(json!({"floor": -1}), [[9, 9], [9, 8]]),
    ];
    let folder = Folder::with(&[("a.geojson", &collection(&features))]);
    for line in
        ["convert a.geojson b.taut", "convert b.taut c.geojson", "convert a.geojson d.geojson"]
    {
        assert_eq!(folder.run(line).exits(0).err, "");
    }
    assert_eq!(folder.read("c.geojson"), folder.read("d.geojson"));
    let written: Value = serde_json::from_str(&folder.read("c.geojson")).unwrap();
    assert_eq!(written["features"], json!(features));
    for name in ["a.geojson", "b.taut", "c.geojson"] {
        let down =
            folder.run(&format!("path {name} --from 6,0 --from-floor 2 --to 0,4 --format json"));
        assert_eq!(down.json()["cost"], 14.0);
        folder.run(&format!("path {name} --from 0,4 --to 6,0 --to-floor 2")).exits(1);
        let info = folder.run(&format!("info {name} --format json --draw a.svg")).json();
        assert_eq!(
            json!([info["floors"], info["walls"], info["one_way_links"]]),
            json!([[-1, 2], 2, 1])
        );
        assert!(folder.read("a.svg").contains("<title>ramp, to floor -1</title>"));
    }
    folder
        .run("convert a.geojson a.wkt")
        .refuses("the links and the floors; write .taut or .geojson");
    folder.run("convert a.geojson a.wkt --lossy").exits(0);
    assert_eq!(folder.read("a.wkt").trim(), "GEOMETRYCOLLECTION (\nLINESTRING (9 9, 9 8)\n)");
}
