//! Every answer of the corpus, which `TAUT_CORPUS` points to.

use std::path::PathBuf;

use crate::run_in;

const MAPS: [&str; 4] = ["geojson", "mesh", "map", "yaml"];
const MOVES: [&str; 5] = ["four", "eight", "eight-cut", "eight-squeeze", "any"];

fn files_in(folder: &str) -> (PathBuf, Vec<String>) {
    let folder =
        PathBuf::from(std::env::var_os("TAUT_CORPUS").expect("set TAUT_CORPUS")).join(folder);
    let names =
        folder.read_dir().unwrap().map(|file| file.unwrap().file_name().into_string().unwrap());
    (folder, names.collect())
}

/// Checks each `NAME.csv`, `NAME.MOVES.csv` and `NAME.*.scen` against the map `NAME`.
fn check_all(folder: &str, options: &str) {
    let (folder, files) = files_in(folder);
    let mut failures = String::new();
    let answers: Vec<_> =
        files.iter().filter(|file| file.ends_with(".csv") || file.ends_with(".scen")).collect();
    assert!(!answers.is_empty());
    for queries in answers {
        let parts: Vec<&str> = queries.split('.').collect();
        let mut maps = MAPS.iter().map(|extension| format!("{}.{extension}", parts[0]));
        let map = maps.find(|map| files.contains(map)).expect(queries);
        let moves =
            if MOVES.contains(&parts[1]) { format!("--moves {}", parts[1]) } else { String::new() };
        // Eight of this file's lengths round circles are up to 1.9e-9 above their closed form.
        let tolerance = if queries == "mixed-400.csv" { 2e-9 } else { 1e-9 };
        let check = format!("--check --check-tolerance {tolerance}");
        let line = format!("batch {map} {queries} {check} {moves} {options}");
        let ran = run_in(&folder, &line);
        if ran.code != Some(0) {
            failures += &format!("taut {line}\n{}\n", ran.err);
        }
    }
    assert!(failures.is_empty(), "{failures}");
}

macro_rules! corpus_tests {
    ($($test:ident: $folder:literal, $options:literal;)*) => {$(
        #[test]
        #[ignore = "needs TAUT_CORPUS"]
        fn $test() {
            check_all($folder, $options);
        }
    )*};
}

corpus_tests! {
    polygons: "polygons", "";
    edge_cases: "edge-cases", "";
    meshes: "meshes", "";
    grids: "grids", "";
    ros: "ros", "";
    prepared_polygons: "polygons", "--prepare";
    prepared_edge_cases: "edge-cases", "--prepare";
    prepared_meshes: "meshes", "--prepare";
    prepared_grids: "grids", "--prepare";
    prepared_ros: "ros", "--prepare";
}

#[test]
#[ignore = "needs TAUT_CORPUS"]
fn gates() {
    for options in ["", "--prepare"] {
        let line =
            format!("batch gates.geojson gates.csv --check --check-tolerance 1e-9 {options}");
        let ran = run_in(&files_in("options").0, &line);
        assert_eq!(ran.code, Some(0), "{}", ran.err);
    }
}

#[test]
#[ignore = "needs TAUT_CORPUS"]
fn links_and_floors() {
    for (name, options) in ["links", "floors"].iter().flat_map(|it| [(it, ""), (it, "--prepare")]) {
        let line =
            format!("batch {name}.geojson {name}.csv --check --check-tolerance 1e-9 {options}");
        let ran = run_in(&files_in("options").0, &line);
        assert_eq!(ran.code, Some(0), "{}", ran.err);
    }
}

#[test]
#[ignore = "needs TAUT_CORPUS"]
fn terrain() {
    let line = "batch terrain.geojson terrain.csv --check";
    let ran = run_in(&files_in("options").0, line);
    assert_eq!(ran.code, Some(0), "{}", ran.err);
}

#[test]
#[ignore = "needs TAUT_CORPUS"]
fn every_encoding_of_a_tiled_layer_gives_the_same_grid() {
    let (folder, files) = files_in("tiled");
    let free_cells = |file: &str| {
        run_in(&folder, &format!("info {file} --layer #1 --format json")).json()["free_cells"]
            .clone()
    };
    let text = std::fs::read_to_string(folder.join("tiled_csv.tmx")).unwrap();
    let data = text.split("\"csv\">").nth(1).unwrap().split('<').next().unwrap();
    let empty = data.split(',').filter(|tile| tile.trim() == "0").count();
    assert_eq!(free_cells("tiled_csv.tmx"), empty);
    for file in files.iter().filter(|file| file.contains("base64") && !file.contains("infinite")) {
        assert_eq!(free_cells(file), empty, "{file}");
    }
    for file in files.iter().filter(|file| file.ends_with(".tmx")) {
        let ran = run_in(&folder, &format!("info {file}"));
        assert!(ran.code == Some(0) || ran.err.contains("choose a layer"), "{}", ran.err);
    }
}
