//! The workloads of `taut bench` that stand for a game.

use serde_json::Value;

use crate::{Folder, HALL};

/// A yard with a box, and a courtyard that no path enters.
const YARD: &str = "POLYGON ((0 0, 40 0, 40 40, 0 40, 0 0), (18 10, 22 10, 22 30, 18 30, 18 10))
POLYGON ((50 0, 60 0, 60 10, 50 10, 50 0))";

/// Twelve queries round the box, one to the courtyard, and one from too near the wall.
fn folder() -> Folder {
    let rows: String = (14..26).map(|y| format!("5,{y},35,{y}\n")).collect();
    let queries = format!("from_x,from_y,to_x,to_y\n{rows}5,5,55,5\n0.1,5,5,5\n");
    let cells = "from_x,from_y,to_x,to_y\n0.5,0.5,4.5,2.5\n";
    Folder::with(&[
        ("yard.wkt", YARD),
        ("q.csv", &queries),
        ("hall.txt", HALL),
        ("cells.csv", cells),
    ])
}

fn on_yard(options: &str) -> Value {
    folder().run(&format!("bench yard.wkt q.csv --walkable --format json {options}")).json()
}

#[test]
fn each_workload_asks_its_own_queries_and_repeats_its_work() {
    for (workload, queries, found) in [
        ("static", 14, 13),
        ("cold", 2, 2),
        ("play", 12, 12),
        ("radii", 12, 12),
        ("movers --movers 10", 12, 12),
        ("building", 12, 12),
        ("cut-off", 14, 14),
        ("clicks", 12, 12),
    ] {
        let [first, second] = [(); 2].map(|()| on_yard(&format!("--workload {workload}")));
        assert_eq!([&first["queries"], &first["found"]], [queries, found], "{workload}");
        for name in ["mean_expansions", "mean_edges_tested", "memory_bytes"] {
            assert!(first[name].as_f64().unwrap() > 0.0, "{workload}: {name}");
            assert_eq!(first[name], second[name], "{workload}: {name}");
        }
    }
}

#[test]
fn boxes_get_in_the_way_and_a_cold_cache_never_hits() {
    let expansions = |options: &str| on_yard(options)["mean_expansions"].as_f64().unwrap();
    let play = expansions("--workload play");
    assert!(expansions("--workload building") > play);
    assert!(expansions("--workload movers") > play);
    assert_eq!(expansions("--workload movers --movers 0"), play);
    assert_eq!(on_yard("--workload cold")["mean_cache_hits"], 0.0);
}

#[test]
fn a_radius_scales_the_workload() {
    assert_eq!(on_yard("--workload play --radius 0.04")["queries"], 13);
    let run = |options: &str| folder().run(&format!("bench yard.wkt q.csv --walkable {options}"));
    run("--workload play --radius 8").refuses("--workload play: no query has a path at radius 9");
    run("--workload movers --radius 4").refuses("no place for a mover");
    run("--movers 5").refuses("--workload movers");
}

#[test]
fn a_grid_takes_the_workloads_without_boxes() {
    let run = |name: &str| {
        folder().run(&format!("bench hall.txt cells.csv --format json --workload {name}"))
    };
    for workload in ["play", "radii", "cut-off", "cold --moves any"] {
        assert_eq!(run(workload).json()["found"], 1, "{workload}");
    }
    for workload in ["movers", "building", "clicks"] {
        run(&format!("{workload} --moves any")).refuses(&format!("--workload {workload}: "));
    }
}
