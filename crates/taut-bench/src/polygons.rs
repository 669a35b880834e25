//! Paths among polygons, beside polyanya.

use anyhow::{Context, Result};
use taut_cli::answers::Routers;
use taut_cli::workload::Workload;
use taut_formats::{Map, QueryRow, Travel};

use crate::bench::{Bench, ROUNDS, best, check, geometric_mean, open, timed};
use crate::peer::{self, Baked};
use crate::table::Target::{AtLeast, AtMost};
use crate::table::{Table, figure, times};

const SCENES: [&str; 3] = ["convex-100", "circles-100", "squares-100"];

/// Each mesh's name, file and queries.
pub const MESHES: [[&str; 3]; 2] = [
    ["scene_mp_2p_01", "meshes/scene_mp_2p_01.mesh", "meshes/scene_mp_2p_01.mesh.scen"],
    ["aurora-merged", "meshes/aurora-merged.mesh", "meshes/aurora-merged.csv"],
];

/// How many times faster than polyanya the workload `static` should be on each.
pub const STATIC_TARGETS: [f64; 2] = [10.0, 5.0];

const COLUMNS: [&str; 5] = ["Map", "taut µs", "polyanya µs", "polyanya's lengths right", "Speed"];

pub fn run(bench: &Bench) -> Result<()> {
    rebuild(bench, "rebuild", "csv", 4, [8.0, 15.0])?;
    rebuild(bench, "radius", "radius.csv", 20, [20.0, 40.0])?;
    meshes(bench)?;
    moving(bench)?;
    threads(bench)
}

/// taut's mean microseconds, if all its answers are right.
fn checked(workload: Workload, map: &Map, rows: &[QueryRow]) -> Result<f64> {
    let timings = workload.run(map, Travel::new(), rows)?;
    check(rows, &timings.outcomes)?;
    Ok(timings.mean_micros())
}

fn every(step: usize, rows: &[QueryRow]) -> Vec<QueryRow> {
    rows.iter().step_by(step).cloned().collect()
}

fn rebuild(
    bench: &Bench,
    name: &str,
    queries: &str,
    step: usize,
    [each, mean]: [f64; 2],
) -> Result<()> {
    let mut table = Table::new(
        &format!("Build the world and answer one query (`{name}`)"),
        format!(
            "Mean over the `.{queries}` queries, best of {ROUNDS}. \
             polyanya, whose time is nearly all building, answers one query in {step}."
        ),
        &COLUMNS,
    );
    let mut ratios = Vec::new();
    for scene in SCENES.into_iter().filter(|scene| bench.wants(&format!("{name} {scene}"))) {
        let (map, rows) =
            open(&format!("polygons/{scene}.geojson"), &format!("polygons/{scene}.{queries}"))?;
        let (sample, mut right) = (every(step, &rows), String::new());
        let [ours, theirs] = best(|| {
            let run = peer::rebuilding(map.world().context("not polygons")?, &sample)?;
            right = run.agreement(&sample);
            Ok([checked(Workload::Rebuild, &map, &rows).context(scene)?, run.mean_micros])
        })?;
        let ratio = theirs / ours;
        table.row(
            &[&scene, &figure(ours), &figure(theirs), &right, &times(ratio)],
            ratio,
            AtLeast(each),
        );
        ratios.push(ratio);
    }
    if ratios.len() == SCENES.len() {
        let ratio = geometric_mean(&ratios);
        table.row(&[&"Geometric mean", &"", &"", &"", &times(ratio)], ratio, AtLeast(mean));
    }
    Ok(())
}

fn meshes(bench: &Bench) -> Result<()> {
    let (step, share) =
        if bench.is_complete() { (1, "") } else { (5, ", and it answers one query in 5") };
    let mut table = Table::new(
        "All queries once, from a fresh load (`static`)",
        format!(
            "Mean a query, best of {ROUNDS}. taut's time includes building its index and cache. \
             polyanya's mesh is merged and baked beforehand{share}."
        ),
        &COLUMNS,
    );
    for ([name, file, queries], target) in MESHES.into_iter().zip(STATIC_TARGETS) {
        if !bench.wants(&format!("static {name}")) {
            continue;
        }
        let (map, rows) = open(file, queries)?;
        let (baked, sample, mut right) = (Baked::open(file)?, every(step, &rows), String::new());
        let [ours, theirs] = best(|| {
            let run = baked.run(&sample);
            right = run.agreement(&sample);
            Ok([checked(Workload::Static, &map, &rows).context(name)?, run.mean_micros])
        })?;
        let ratio = theirs / ours;
        table.row(
            &[&name, &figure(ours), &figure(theirs), &right, &times(ratio)],
            ratio,
            AtLeast(target),
        );
    }
    Ok(())
}

fn moving(bench: &Bench) -> Result<()> {
    let [name, file, queries] = MESHES[0];
    if !bench.wants(&format!("move {name}")) {
        return Ok(());
    }
    let (map, rows) = open(file, queries)?;
    let mut found = 0;
    let [still, moving] = best(|| {
        let timings = Workload::Move.run(&map, Travel::new(), &rows)?;
        for (row, outcome) in rows.iter().zip(&timings.outcomes) {
            if let (Some(before), Ok(after)) = (row.expected.and_then(|e| e.length()), outcome) {
                anyhow::ensure!(
                    *after >= before * (1.0 - 1e-9),
                    "line {}: an obstacle shortened the path",
                    row.line
                );
            }
        }
        found = timings.outcomes.iter().flatten().count();
        Ok([checked(Workload::Static, &map, &rows)?, timings.mean_micros()])
    })?;
    let (ratio, found) = (moving / still, format!("{found} of {}", rows.len()));
    Table::new(
        "Moving an obstacle before every query (`move`)",
        format!("Mean a query from a fresh load, best of {ROUNDS}. A square goes to the middle of the last path."),
        &["Map", "Still µs", "Moving µs", "Paths found", "Time"],
    )
    .row(&[&name, &figure(still), &figure(moving), &found, &times(ratio)], ratio, AtMost(2.0));
    Ok(())
}

fn threads(bench: &Bench) -> Result<()> {
    let mut table = Table::new(
        "`batch` on two threads (`threads`)",
        format!(
            "All queries on a freshly loaded map, without reading or printing, best of {ROUNDS}."
        ),
        &["Map", "One thread ms", "Two threads ms", "Speed"],
    );
    for [name, file, queries] in
        MESHES.into_iter().filter(|mesh| bench.wants(&format!("threads {}", mesh[0])))
    {
        let millis = |threads: usize| -> Result<f64> {
            let (map, rows) = open(file, queries)?;
            let routers = Routers::new(&map, Travel::new(), &rows)?;
            let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build()?;
            let (micros, outcomes) = timed(|| pool.install(|| routers.answer_all(&rows, || false)));
            check(&rows, &Vec::from_iter(outcomes?.into_iter().map(|trip| Ok(trip?.cost))))?;
            Ok(micros / 1e3)
        };
        let [one, two] = best(|| Ok([millis(1)?, millis(2)?]))?;
        table.row(&[&name, &figure(one), &figure(two), &times(one / two)], one / two, AtLeast(1.8));
    }
    Ok(())
}
