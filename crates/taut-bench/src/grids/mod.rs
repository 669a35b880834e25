//! Paths on grids, beside pathfinding, grid_pathfinding and polyanya.

pub mod peers;
mod sizes;

use anyhow::{Context, Result};
use taut::grid::{Algorithm, Grid, Query};
use taut_cli::answers::Outcome;
use taut_cli::workload::Workload;
use taut_formats::{QueryRow, Travel};
use taut_scenes::Rng;

use crate::bench::{Bench, ROUNDS, best, check, geometric_mean, open, timed};
use crate::peer::Baked;
use crate::table::Target::AtLeast;
use crate::table::{Table, figure, times};
use peers::{AStar, Jumping, ends};

pub const MAPS: [&str; 6] =
    ["arena2", "brc202d", "Aurora", "room-400-40", "maze-400-4", "random-400-33"];

/// How many of a map's queries the slower searches answer.
const SAMPLE: usize = 60;
/// The side of the squares that share a cost, and the highest cost.
const PATCH: usize = 8;
const DEAREST: usize = 4;

pub fn run(bench: &Bench) -> Result<()> {
    default_search(bench)?;
    for with_costs in [false, true] {
        cell_by_cell(bench, with_costs)?;
    }
    any_angle(bench)?;
    sizes::run(bench)
}

/// One of [`MAPS`], and its queries.
pub fn open_grid(name: &str) -> Result<(Grid, Vec<QueryRow>)> {
    let (map, rows) = open(&format!("grids/{name}.map"), &format!("grids/{name}.map.scen"))?;
    Ok((map.into_grid().context("not a grid")?, rows))
}

/// Evenly spread rows. A `.scen` file is sorted by length, so their mean stands for the file's.
pub fn sample(rows: &[QueryRow], count: usize) -> Vec<QueryRow> {
    (0..count).map(|index| rows[(2 * index + 1) * rows.len() / (2 * count)].clone()).collect()
}

pub fn expected_lengths(rows: &[QueryRow]) -> Vec<Option<f64>> {
    rows.iter().map(|row| row.expected?.length()).collect()
}

/// taut's mean microseconds, and its outcomes.
fn ask(grid: &Grid, rows: &[QueryRow], algorithm: Algorithm) -> (f64, Vec<Outcome>) {
    let find = |row: &QueryRow| {
        let [from, to] = ends(row);
        let path = std::hint::black_box(grid.find(Query::new(from, to).algorithm(algorithm)));
        path.map(|path| path.cost()).map_err(|error| error.status().unwrap_or("invalid"))
    };
    let (micros, outcomes) = timed(|| rows.iter().map(find).collect());
    (micros / rows.len() as f64, outcomes)
}

fn default_search(bench: &Bench) -> Result<()> {
    let mut table = Table::new(
        "Grids, eight moves, nothing prepared (`default`)",
        format!(
            "Mean a query, best of {ROUNDS}. taut answers them all, and the others {SAMPLE} evenly \
             spread ones. grid_pathfinding cuts corners, and its tables are filled beforehand."
        ),
        &["Map", "taut µs", "grid_pathfinding µs", "pathfinding µs", "Speed over pathfinding"],
    );
    let mut ratios = Vec::new();
    for name in MAPS.into_iter().filter(|name| bench.wants(&format!("default {name}"))) {
        let (grid, rows) = open_grid(name)?;
        let (jumping, astar) = (Jumping::new(&grid), AStar::new(&grid));
        let some = sample(&rows, SAMPLE);
        let lengths = expected_lengths(&some);
        let micros = best(|| {
            let (ours, outcomes) = ask(&grid, &rows, Algorithm::Fastest);
            check(&rows, &outcomes).context(name)?;
            Ok([ours, jumping.run(&some, &lengths)?, astar.run(&some, &lengths)?])
        })?;
        let ([ours, jumping, astar], ratio) = (micros.map(figure), micros[2] / micros[0]);
        table.row(&[&name, &ours, &jumping, &astar, &times(ratio)], ratio, AtLeast(10.0));
        ratios.push(ratio);
    }
    if ratios.len() == MAPS.len() {
        let ratio = geometric_mean(&ratios);
        table.row(&[&"Geometric mean", &"", &"", &"", &times(ratio)], ratio, AtLeast(60.0));
    }
    Ok(())
}

fn cell_by_cell(bench: &Bench, with_costs: bool) -> Result<()> {
    let (word, title, algorithm) = match with_costs {
        false => ("astar", "Plain A*".to_owned(), Algorithm::AStar),
        true => {
            let title = format!("Costs from 1 to {DEAREST} in random {PATCH} × {PATCH} squares");
            ("costs", title, Algorithm::Fastest)
        }
    };
    let mut table = Table::new(
        &format!("{title} (`{word}`)"),
        format!("Mean of the same {SAMPLE} evenly spread queries, best of {ROUNDS}."),
        &["Map", "taut µs", "pathfinding µs", "Speed"],
    );
    for name in MAPS.into_iter().filter(|name| bench.wants(&format!("{word} {name}"))) {
        let (mut grid, rows) = open_grid(name)?;
        if with_costs {
            paint_costs(&mut grid)?;
        }
        let (astar, rows) = (AStar::new(&grid), sample(&rows, SAMPLE));
        let [ours, theirs] = best(|| {
            let (ours, outcomes) = ask(&grid, &rows, algorithm);
            if !with_costs {
                check(&rows, &outcomes).context(name)?;
            }
            let lengths: Vec<_> = outcomes.into_iter().map(Result::ok).collect();
            Ok([ours, astar.run(&rows, &lengths).context(name)?])
        })?;
        let ratio = theirs / ours;
        table.row(&[&name, &figure(ours), &figure(theirs), &times(ratio)], ratio, AtLeast(3.0));
    }
    Ok(())
}

pub fn paint_costs(grid: &mut Grid) -> Result<()> {
    let (mut rng, width, height) = (Rng::new(1), grid.width(), grid.height());
    for y in (0..height).step_by(PATCH) {
        for x in (0..width).step_by(PATCH) {
            let opposite = [width.min(x + PATCH) - 1, height.min(y + PATCH) - 1];
            grid.set_rect_cost([x, y], opposite, (1 + rng.below(DEAREST)) as f64)?;
        }
    }
    Ok(())
}

fn any_angle(bench: &Bench) -> Result<()> {
    const STEP: usize = 5;
    if !bench.wants("any-angle Aurora") {
        return Ok(());
    }
    let (map, rows) = open("grids/Aurora.map", "grids/Aurora.any.csv")?;
    let (_, on_mesh) = open("meshes/aurora-merged.mesh", "meshes/aurora-merged.csv")?;
    let (baked, some) =
        (Baked::open("meshes/aurora-merged.mesh")?, sample(&on_mesh, on_mesh.len() / STEP));
    let [ours, theirs] = best(|| {
        let timings = Workload::Static.run(&map, Travel::new().any_angle(true), &rows)?;
        check(&rows, &timings.outcomes)?;
        Ok([timings.mean_micros(), baked.run(&some).mean_micros])
    })?;
    let ratio = theirs / ours;
    Table::new(
        "Any-angle paths on a grid (`any-angle`)",
        format!(
            "Mean a query, best of {ROUNDS}. taut's time includes building the grid, tracing it and \
             filling its cache. polyanya has `aurora-merged` baked, and answers one query in {STEP}."
        ),
        &["Map", "taut µs", "polyanya µs", "Speed"],
    )
    .row(&[&"Aurora", &figure(ours), &figure(theirs), &times(ratio)], ratio, AtLeast(2.0));
    Ok(())
}
