use taut::Obstacle;
use taut_formats::{Loader, Map, MapExt, Travel};

use crate::{as_saved, assert_length, assert_refused, encoded, has_note, read};

const YARD: &str = r#"{"type": "FeatureCollection", "crs": {"name": "local"}, "features": [
{"type": "Feature", "properties": {"Role": "Boundary"},
 "geometry": {"type": "Polygon", "coordinates": [[[-9, -9], [20, -9], [20, 9], [-9, 9]]]}},
{"type": "Feature", "id": 7, "properties": {"name": "shed"},
 "geometry": {"type": "MultiPolygon", "coordinates": [[[[3, -4, 1], [7, -4, 1], [7, 4, 1], [3, 4, 1]]]]}},
{"type": "Feature", "properties": {"radius": "0.5"}, "geometry": {"type": "GeometryCollection", "geometries": [
 {"type": "Point", "coordinates": [15, 0.30000000000000004]},
 {"type": "LineString", "coordinates": [[-5, 0], [-5, 3]]}]}},
{"type": "Feature", "geometry": {"type": "Point", "coordinates": [0, 0]}},
{"type": "Feature", "geometry": null}]}"#;

/// Two unit squares side by side, and a third that is not walkable.
const MESH_3: &str = "mesh\n3\n8 3\n0 0\n1 0\n2 0\n3 0\n0 1\n1 1\n2 1\n3 1\n\
    1 4 1 2 6 5 0 0 2 0\n1 4 2 3 7 6 1 0 -3 0\n0 4 3 4 8 7 -2 0 0 0\n";

fn shapes(map: &Map) -> Vec<Obstacle> {
    let obstacles = map.world().unwrap().ids().map(|id| map.placed(id).unwrap());
    map.boundary().into_iter().map(|part| part.shape).chain(obstacles).collect()
}

#[test]
fn geojson_has_every_kind_of_shape() {
    for saved in as_saved(YARD) {
        let map = read("YARD.GeoJSON", saved);
        let world = map.world().unwrap();
        assert_eq!((world.len(), world.boundary().len()), (3, 1));
        assert_length(&map, [0.0, 0.0], [10.0, 0.0], 14.0);
        assert_eq!(map.notes().len(), 3, "{:?}", map.notes());
    }
}

#[test]
fn a_role_is_taken_at_its_word_or_refused() {
    let with = |role: &str| YARD.replace("Boundary", role);
    assert_eq!(read("a.geojson", with("walkable")).boundary().len(), 1);
    assert!(has_note(&read("a.geojson", with("outer")), "1 × role"));
    for role in ["Boundry", "bounds", "walkeable", "terrain", "link"] {
        assert_refused(&Loader::new(), "a.geojson", with(role), role);
    }
    let round = YARD.replace(r#"{"radius""#, r#"{"role": "boundary", "radius""#);
    assert_refused(&Loader::new(), "a.geojson", round, "a circle cannot be the boundary");
}

#[test]
fn a_property_may_be_nan() {
    let text = YARD.replace(r#""shed""#, r#""NaN", "area": NaN, "depth": -Infinity"#);
    let written = String::from_utf8(encoded(&read("a.geojson", text), "a.json")).unwrap();
    assert!(written.contains(r#"{"area":null,"depth":"-Infinity","name":"NaN"}"#), "{written}");
}

#[test]
fn geojson_is_written_without_loss() {
    let written = String::from_utf8(encoded(&read("a.geojson", YARD), "b.geojson")).unwrap();
    for kept in
        [r#""id":7"#, r#""name":"shed""#, r#""crs""#, "0.30000000000000004", r#""Role":"Boundary""#]
    {
        assert!(written.contains(kept), "no {kept} in {written}");
    }
    assert_eq!(encoded(&read("b.geojson", &written), "c.geojson"), written.as_bytes());
}

#[test]
fn geojson_is_read_in_any_letter_case_and_as_a_sequence() {
    let shapes = |text: &str| shapes(&read("a.geojson", text));
    let features = &YARD[YARD.find('\n').unwrap()..YARD.len() - 2];
    assert_eq!(shapes(&YARD.to_uppercase().replace("NULL", "null")), shapes(YARD));
    assert_eq!(shapes(&features.replace(",\n{", "\n{")), shapes(YARD));
    assert_eq!(shapes(&format!("[{features}]")), shapes(YARD));
    assert_eq!(shapes(&format!("\x1e{}", features.replace(",\n{", "\n\x1e{"))), shapes(YARD));
}

#[test]
fn a_table_of_wkt_has_properties_in_its_other_columns() {
    for text in [
        "name,WKT,role,radius\nyard,\"POLYGON ((0 0, 9 0, 0 9))\",boundary,\ntree,POINT (1 2),,0.5\n",
        "Site 2\nname;Geometry;role;radius\nyard;POLYGON ((0 0, 9 0, 0 9));boundary\ntree;POINT (1 2);;0,5\n",
    ] {
        for saved in as_saved(text) {
            let written = String::from_utf8(encoded(&read("a.csv", saved), "a.json")).unwrap();
            assert!(written.contains(r#"{"name":"yard","role":"boundary"}"#), "{written}");
            assert!(written.contains(r#"{"name":"tree","radius":0.5}"#), "{written}");
        }
    }
}

#[test]
fn wkt_is_read_as_databases_print_it() {
    let clean = "POLYGON ((3 -4, 7 -4, 7 4, 3 4))\nLINESTRING (0 5, 1 5)\n";
    let expected = shapes(&read("a.wkt", clean));
    let untidy = [
        "Polygon export (site 2)\n\npolygon((3 -4 9,7 -4 9,7 4 9,3 4 9));\nLineStringZM(0 5 1 1,1 5 1 1)",
        "WKT\n\"SRID=3857;MULTIPOLYGON Z (((3 -4 0, 7 -4 0, 7 4 0, 3 4 0)))\"\n# wall\nMULTILINESTRING ((0 5, 1 5), EMPTY)",
        "GEOMETRYCOLLECTION (\nPOLYGON ((3 -4, 7 -4, 7 4, 3 4, 3 -4)), MULTIPOINT (1 1, (2 2)),\nLINESTRING (0 5, 1e0 5))",
    ];
    for saved in untidy.into_iter().chain([clean]).flat_map(as_saved) {
        assert_eq!(shapes(&read("a.txt", saved)), expected);
    }
}

#[test]
fn wkt_keeps_circles_and_says_what_it_cannot_hold() {
    let circle = "GEOMETRYCOLLECTION (\nCURVEPOLYGON (CIRCULARSTRING (3 2, -1 2, 3 2))\n)\n";
    let map = read(
        "a.json",
        r#"{"type":"Feature","properties":{"radius":2},"geometry":{"type":"Point","coordinates":[1,2]}}"#,
    );
    assert_eq!(encoded(&map, "a.wkt"), circle.as_bytes());
    assert_eq!(shapes(&read("a.wkt", circle)), shapes(&map));
    assert!(
        read("a.json", YARD)
            .encode_lossy("a.wkt")
            .unwrap()
            .notes
            .iter()
            .any(|note| note.contains("boundary"))
    );
}

#[test]
fn polygons_can_be_the_walkable_area() {
    let map = Loader::new()
        .walkable(true)
        .read("l.wkt", b"POLYGON ((0 0, 9 0, 9 4, 4 4, 4 9, 0 9))")
        .unwrap();
    assert_length(&map, [8.0, 1.0], [1.0, 8.0], 10.0);
    assert_refused(
        &Loader::new().walkable(true),
        "a.wkt",
        "LINESTRING (0 0, 1 1)",
        "needs polygons",
    );
}

#[test]
fn what_could_be_degrees_gets_a_note() {
    assert!(has_note(&read("a.wkt", "LINESTRING (14.42 50.08, 14.43 50.09)"), "degrees"));
    assert!(has_note(&read("a.wkt", "LINESTRING (-70.123456 10.5, 20.654321 60.25)"), "degrees"));
    assert!(!has_note(&read("a.wkt", "LINESTRING (14 50, 20.5 60)"), "degrees"));
}

#[test]
fn a_mesh_is_open_only_between_passable_faces() {
    let status = |text: &str, x: f64| {
        read("a.mesh", text)
            .router(Travel::new())
            .unwrap()
            .find([0.5, 0.5], [x, 0.5])
            .err()?
            .status()
    };
    let walled = MESH_3.replace("0 0 2 0", "0 0 -2 0").replace("6 1 0", "6 -1 0");
    assert_eq!(status(MESH_3, 1.5), None);
    assert_eq!(status(MESH_3, 2.5), Some("goal_blocked"));
    assert_eq!(status(&walled, 1.5), Some("unreachable"));

    // The second face has vertices of its own.
    let unwelded = MESH_3.replace("8 3", "10 3").replace("3 1\n", "3 1\n1 0\n1 1\n");
    assert_eq!(status(&unwelded.replace("2 3 7 6", "9 3 7 10"), 1.5), None);

    let version_2 =
        "mesh\n2\n4 2\n0 0 1 0\n4 0 1 0\n4 3 1 0\n0 3 1 1\n3 0 1 2 1 -1 -1\n3 0 2 3 -1 0 -1\n";
    for saved in as_saved(version_2) {
        assert_length(&read("a.mesh", saved), [4.0, 0.0], [0.0, 3.0], 5.0);
    }
}

#[test]
fn broken_files_are_refused_with_their_place() {
    let deep = "GEOMETRYCOLLECTION (".repeat(100_000);
    let deep_json = r#"{"type":"GeometryCollection","geometries":["#.repeat(100_000);
    for (name, text, cause) in [
        ("a.geojson", " ", "empty"),
        ("a.geojson", &YARD[..300], "line 5"),
        ("a.geojson", &YARD.replace("[20, 9]", "[20]"), "feature 1: line 3: a position needs"),
        ("a.geojson", &YARD.replace("[7, 4,", "[7e30, 4,"), "feature 2"),
        ("a.geojson", &YARD.replace("\"0.5\"", "\"wide\""), "feature 3: the radius"),
        ("a.geojson", &deep_json, "nesting"),
        ("a.geojson", &YARD.replace("MultiPolygon", "Polygon"), "feature 2: line 5"),
        ("a.geojson", &YARD.replace("LineString", "Line"), "feature 3: \"Line\" is not"),
        ("a.geojson", &YARD.replace("\"radius\"", "\"Radius (m)\""), "\"Radius (m)\""),
        ("a.geojson", &YARD.replace("\"id\": 7", "\"role\": \"boundary\""), "belongs in"),
        ("a.geojson", &YARD.replace("[[-5, 0], [-5, 3]]", "[[-5, 0, -5, 3]]"), "own brackets"),
        ("a.geojson", &YARD.replace("[15, 0.30000000000000004]", "[15, NaN]"), "NaN"),
        ("a.geojson", &YARD.replacen("\"geometry\"", "\"geom\"", 1), "no \"geometry\""),
        ("a.geojson", &YARD.replace("\"crs\"", "\"taut\""), "unknown field `name`"),
        ("a.mesh", &MESH_3.replace("6 1 0", "6 -1 0"), "line 12: the edge from 1,0 to 1,1"),
        ("a.mesh", "mesh 3 4 2  0 0 4 0 0 4 4 4  1 3 1 2 3 0 0 0  1 3 1 2 4 0 0 0", "overlap"),
        ("a.json", r#"{"layers": []}"#, "not GeoJSON"),
        ("a.csv", "id,wkt\n1,POINT (1 1)\n2,POINT (1)\n", "line 3: expected a number"),
        ("a.wkt", "POLYGON ((0 0, 1 0, 0 1))\nand more", "line 2: expected POLYGON"),
        ("a.wkt", "POLIGON ((0 0, 1 0, 0 1))\nPOINT (1 1)", "line 1: expected POLYGON"),
        ("a.wkt", "LINESTRING (0,5 1,5, 2 2)", "expected a number"),
        ("a.wkt", "LINESTRING (0 0, nan 1)", "NaN"),
        ("a.wkt", &deep, "nesting"),
        ("a.mesh", "mesh 3 900000 900000 0 0", "too short"),
        ("a.mesh", "mesh 4", "version 4"),
        ("a.mesh", &MESH_3.replace("1 2 6 5", "1 2 6 9"), "line 12: there is no vertex 9"),
        ("a.mesh", &MESH_3.replace("8 3", "8 2"), "line 14"),
        ("a.doc", "Dear reader", "format is not known"),
    ] {
        assert_refused(&Loader::new(), name, text, cause);
    }
}

#[test]
fn crates_that_touch_in_f32_poses_still_do_when_they_are_written() {
    use taut::{Obstacle, Pose, World};

    let mut world = World::new();
    let (angle, corner) = (0.3_f32, [100.3_f32, 50.7]);
    let turn = Pose::new(corner.map(f64::from), angle.into());
    for y in [-3.0, 0.000_004] {
        let id = world.insert(Obstacle::rectangle([0.0, 0.0], [4.0, 3.0]).unwrap());
        let at = <[f64; 2]>::from(turn.apply([0.0, y])).map(|part| f64::from(part as f32));
        world.set_pose(id, Pose::new(at, angle.into())).unwrap();
    }
    assert!(world.has_seams());
    let map = taut_formats::Map::from(world);
    for name in ["a.geojson", "a.taut"] {
        let copy = read(name, encoded(&map, name));
        let length = copy.world().unwrap().path(turn.apply([-4.0, 0.0]), turn.apply([8.0, 0.0]));
        assert!((length.unwrap().length() - 14.0).abs() < 1e-3, "{name}");
    }
    assert!(map.encode("a.wkt").unwrap_err().to_string().contains("precision"));
}
