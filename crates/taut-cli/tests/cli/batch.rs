use std::process::Stdio;

use crate::{BOX, Folder, HALL, command};

const HEADER: &str = "from_x,from_y,to_x,to_y";

#[test]
fn answers_in_order_and_a_row_overrides_the_radius() {
    let queries = format!("id,{HEADER},radius\n\"a,b\",0,0,10,0,0\n=1+1,0,0,2.5,0,\n");
    let folder = Folder::with(&[("box.wkt", BOX), ("q.csv", &queries)]);
    let expected = format!(
        "id,{HEADER},status,length\n\"a,b\",0,0,10,0,found,14\n'=1+1,0,0,2.5,0,goal_blocked,\n"
    );
    for threads in [1, 3] {
        assert_eq!(
            folder.run(&format!("batch box.wkt q.csv --radius 1 --threads {threads}")).exits(0).out,
            expected
        );
    }
    assert_eq!(folder.run("batch box.wkt q.csv --format json").json()[1]["id"], "=1+1");
}

#[test]
fn check_allows_for_the_rounding_of_the_file_and_no_more() {
    for (rows, code) in [
        ("0,0,1,1,1.414", 0),
        ("0,0,1,1,1.415", 1),
        ("0,0,1,1,1.41400", 1),
        ("0,0,1,1,1", 1),
        // The second row shows that the first has had its zeros dropped.
        ("0,0,1,1,1.4\n0,0,2,2,2.82843", 1),
        ("0,0,1,1,1.41421\n0,0,-100,100,141.421", 0),
        ("0,0,5,0,5.0", 1),
    ] {
        let folder =
            Folder::with(&[("box.wkt", BOX), ("q.csv", &format!("{HEADER},expected\n{rows}\n"))]);
        let ran = folder.run("batch box.wkt q.csv --check").exits(code);
        assert_eq!(ran.err.contains("q.csv: line 2: expected"), code == 1, "{rows}");
    }
}

#[test]
fn check_leaves_room_for_the_error_of_another_program() {
    let queries = format!("{HEADER},expected\n0,0,1,0,1.000000050000\n");
    let folder = Folder::with(&[("box.wkt", BOX), ("q.csv", &queries)]);
    folder.run("batch box.wkt q.csv --check").exits(0);
    folder.run("batch box.wkt q.csv --check --check-tolerance 1e-9").exits(1);
    folder.run("batch box.wkt q.csv --check --check-tolerance 5").refuses("a fraction");
}

#[test]
fn bad_rows_are_refused_before_any_answer() {
    let folder = Folder::with(&[
        ("hall.txt", HALL),
        ("q.csv", &format!("{HEADER}\n0,0,2,2\n\n0,0,0.5,1\n")),
    ]);
    folder.run("batch hall.txt q.csv").exits(2).tells("q.csv: line 4: ").tells("whole");
    folder.run("batch hall.txt q.csv --check").refuses("--check needs values");
}

#[test]
fn a_closed_pipe_ends_the_command_quietly() {
    let queries = format!("{HEADER}\n{}", "0,0,1,1\n".repeat(20_000));
    let folder = Folder::with(&[("box.wkt", BOX), ("q.csv", &queries)]);
    for line in ["batch box.wkt q.csv", "generate polygons --count 1000"] {
        let mut command = command(folder.0.path(), line);
        let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        drop(child.stdout.take());
        let output = child.wait_with_output().unwrap();
        assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()));
    }
}

#[test]
fn matrix_lists_every_ordered_pair() {
    let folder = Folder::with(&[
        ("box.wkt", BOX),
        ("hall.txt", HALL),
        ("three.csv", "x,y\n0,0\n10,0\n5,0\n"),
        ("named.csv", "id,x,y\nwest,0,0\neast,4,2\n"),
    ]);
    assert_eq!(
        folder.run("matrix box.wkt three.csv").exits(0).out,
        "from,to,status,length\n0,1,found,14\n0,2,goal_blocked,\n1,0,found,14\n\
         1,2,goal_blocked,\n2,0,start_blocked,\n2,1,start_blocked,\n"
    );
    assert_eq!(
        folder.run("matrix hall.txt named.csv").exits(0).out,
        "from,to,status,length\nwest,east,found,10\neast,west,found,10\n"
    );
}

#[test]
fn points_as_geometries_must_be_in_the_maps_crs() {
    let points = |srid| format!("SRID={srid};POINT (0 0)\nSRID={srid};POINT (10 0)\n");
    let folder = Folder::with(&[
        ("box.wkt", &format!("SRID=32633;{BOX}")),
        ("same.wkt", &points(32633)),
        ("other.wkt", &points(32632)),
        ("degrees.wkt", &points(4326)),
    ]);
    assert!(folder.run("matrix box.wkt same.wkt").exits(0).out.ends_with("1,0,found,14\n"));
    assert!(folder.run("matrix box.wkt other.wkt").exits(2).err.contains("EPSG:32632"));
    assert!(folder.run("matrix box.wkt degrees.wkt").exits(2).err.contains("longitudes"));
}

#[test]
fn a_matrix_of_several_blocks_keeps_its_order() {
    let points: String = (0..100).map(|x| format!("{x},0\n")).collect();
    let folder =
        Folder::with(&[("row.txt", &".".repeat(100)), ("p.csv", &format!("x,y\n{points}"))]);
    let table = folder.run("matrix row.txt p.csv").exits(0).out;
    let pairs = (0..100i32).flat_map(|from| (0..100).map(move |to| (from, to)));
    let expected = pairs.filter(|(from, to)| from != to);
    let expected = expected.map(|(from, to)| format!("{from},{to},found,{}", (to - from).abs()));
    assert!(table.lines().skip(1).eq(expected));
}

#[test]
fn preparing_changes_no_answer() {
    let queries = format!("{HEADER},radius\n0,0,4,2,0.25\n0,0,2,0,\n0,2,4,0,0\n2,2,0,0,0.25\n");
    let folder = Folder::with(&[
        ("wall.wkt", "LINESTRING (1 -9, 1 1)"),
        ("hall.txt", HALL),
        ("q.csv", &queries),
        ("p.csv", "x,y\n0,0\n2,0\n4,2\n"),
    ]);
    for map in ["wall.wkt", "hall.txt", "hall.txt --moves any"] {
        for line in [format!("batch {map} q.csv"), format!("matrix {map} p.csv")] {
            let [plain, prepared] = ["", "--prepare"].map(|option| {
                let rows = folder.run(&format!("{line} --format json {option}")).json();
                let rows = rows.as_array().unwrap().iter();
                rows.map(|row| format!("{} {:.9?}", row["status"], row["length"].as_f64()))
                    .collect::<Vec<_>>()
            });
            assert_eq!(plain, prepared, "{line}");
        }
    }
    folder.run("path hall.txt --from 0,0 --to 4,2 --prepare --format json").has_length(10.0);
    assert_eq!(folder.run("bench wall.wkt q.csv --prepare --format json").json()["found"], 4);
    folder.run("bench wall.wkt q.csv --prepare --workload move").refuses("stands still");
    folder.run("batch wall.wkt q.csv --prepare --memory-limit 0").refuses("--memory-limit");
}

#[test]
fn bench_runs_each_workload_and_the_square_gets_in_the_way() {
    // The first path's middle is the second query's goal.
    let queries = format!("{HEADER}\n0,0,0,2\n0,0,0,1\n");
    let folder =
        Folder::with(&[("box.wkt", BOX), ("hall.txt", "...\n...\n...\n"), ("q.csv", &queries)]);
    for map in ["box.wkt", "hall.txt"] {
        for (workload, found) in [("static", 2), ("rebuild", 2), ("move", 1)] {
            let report = folder
                .run(&format!("bench {map} q.csv --workload {workload} --format json"))
                .json();
            assert_eq!([&report["queries"], &report["found"]], [2, found], "{map} {workload}");
            assert!(
                ["mean_micros", "p99_micros", "setup_seconds"]
                    .iter()
                    .all(|key| report[key].is_f64())
            );
        }
    }
}

#[test]
fn a_scenario_runs_only_on_its_own_map() {
    let scenario = |size: &str| format!("version 1\n0 maps/hall.txt {size} 0 0 0 2 2\n");
    let folder = Folder::with(&[
        ("hall.txt", HALL),
        ("copy.txt", HALL),
        ("other.txt", &HALL.replace('#', ".")),
        ("hall.scen", &scenario("5 3")),
        ("large.scen", &scenario("64 48")),
    ]);
    folder.run("batch copy.txt hall.scen --check").exits(0);
    folder.run("batch other.txt hall.scen").refuses("\"hall.txt\", which differs");
    folder.run("bench hall.txt large.scen").refuses("of 64 × 48, and this map is 5 × 3");
}

#[test]
fn a_file_cannot_send_control_characters_to_the_terminal() {
    let yaml = "image: \"\\e[2J.pgm\"\nresolution: 1\norigin: [0, 0, 0]\n\
                occupied_thresh: 0.6\nfree_thresh: 0.1\n";
    let ran = Folder::with(&[("a.yaml", yaml)]).run("info a.yaml").tells(r"\u{1b}[2J.pgm");
    assert!(!ran.err.contains('\x1b'));
}

#[test]
fn a_row_without_a_place_is_invalid_and_costs_have_their_own_column() {
    let trips = "from_x,from_y,to_x,to_y\n0,0,2,0\n0,0,,\n0,0,5,0\n";
    let folder = Folder::with(&[("mud.csv", "1,9,1\n"), ("trips.csv", trips)]);
    let ran = folder.run("batch mud.csv trips.csv --costs");
    let rows = "0,0,0,2,0,found,2,10\n1,0,0,,,invalid,,\n2,0,0,5,0,invalid,,\n";
    assert_eq!(ran.out, format!("id,from_x,from_y,to_x,to_y,status,length,cost\n{rows}"));
    assert!(ran.err.contains("invalid rows: 2") && ran.err.contains("line 3"), "{}", ran.err);
    let moved = folder.run("batch mud.csv trips.csv --costs --nearest").out;
    assert!(moved.ends_with("2,0,0,5,0,found,2,10,0,3\n"), "{moved}");
}

#[test]
fn columns_of_longitude_and_latitude_are_placed_on_the_map_or_refused() {
    let folder = Folder::with(&[
        ("degrees.wkt", "LINESTRING (9.0002 0.0002, 9.0004 0.0004)"),
        ("mercator.wkt", "SRID=3857;LINESTRING (1001900 20, 1001920 40)"),
        ("utm.wkt", "SRID=32632;LINESTRING (500020 20, 500040 40)"),
        ("trips.csv", "start_lat,start_lng,end_lat,end_lng,expected\n0,9,0,9.001,111.3195\n"),
    ]);
    for map in ["degrees.wkt", "mercator.wkt"] {
        assert_eq!(folder.run(&format!("batch {map} trips.csv --check")).code, Some(0));
    }
    assert!(folder.run("batch utm.wkt trips.csv").err.contains("EPSG:32632"));
    assert!(folder.run("batch degrees.wkt trips.csv --planar").out.contains("found,0.000999"));
}

#[test]
fn routes_are_written_as_a_layer_in_the_maps_crs() {
    let folder = Folder::with(&[
        ("site.wkt", &format!("SRID=32633;{BOX}")),
        ("trips.csv", "id,from_x,from_y,to_x,to_y\nout,0,0,0,3\nin,0,0,5,0\n"),
    ]);
    let printed = folder.run("batch site.wkt trips.csv --output routes.geojson").exits(0).out;
    assert_eq!(printed, folder.run("batch site.wkt trips.csv").out);
    let layer: serde_json::Value = serde_json::from_str(&folder.read("routes.geojson")).unwrap();
    assert_eq!(layer["crs"]["properties"]["name"], "urn:ogc:def:crs:EPSG::32633");
    let [found, blocked] = [0, 1].map(|row| &layer["features"][row]);
    assert_eq!(found["properties"].to_string(), r#"{"id":"out","length":3.0,"status":"found"}"#);
    assert_eq!(found["geometry"]["coordinates"].to_string(), "[[0,0],[0,3]]");
    assert!(blocked["properties"]["status"] == "goal_blocked" && blocked["geometry"].is_null());

    folder.run("batch routes.geojson trips.csv --output routes.geojson").refuses("was read from");
    folder.run("batch site.wkt trips.csv --output routes.shp").refuses(".geojson");
    let line = folder.run("path site.wkt --from 0,0 --to 0,3 --format wkt").out;
    assert_eq!(line, "SRID=32633;LINESTRING (0 0, 0 3)\n");
}

#[test]
fn points_in_the_place_of_the_map_are_refused() {
    let folder = Folder::with(&[("doors.wkt", "MULTIPOINT (1 1, 2 2)")]);
    folder.run("path doors.wkt --from 0,0 --to 3,3").refuses("nothing but points");
}
