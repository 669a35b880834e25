//! Paths on grids, beside pathfinding, grid_pathfinding and polyanya.

mod fields;
pub mod peers;
mod sizes;

use std::fmt::Display;

use anyhow::{Context, Result, ensure};
use taut::grid::{Algorithm, Grid, Moves, Query};
use taut_cli::answers::Outcome;
use taut_cli::workload::Workload;
use taut_formats::{QueryRow, Travel};
use taut_scenes::Rng;

use crate::bench::{Bench, ROUNDS, best, best_of, check, geometric_mean, open, timed};
use crate::peer::Baked;
use crate::table::Target::{AtLeast, AtMost};
use crate::table::{Table, figure, times};
use peers::{AStar, Jumping, ends};

pub const MAPS: [&str; 6] =
    ["arena2", "brc202d", "Aurora", "room-400-40", "maze-400-4", "random-400-33"];

/// How many of a map's queries the slower searches answer.
const SAMPLE: usize = 60;
/// The queries and the rounds of the tables that time three slow searches.
const SMALL_SAMPLE: usize = 30;
const FEW_ROUNDS: usize = 3;
/// The side of the squares that share a cost, and the highest cost.
const PATCH: usize = 8;
const DEAREST: usize = 4;

pub fn run(bench: &Bench) -> Result<()> {
    default_search(bench)?;
    plain_astar(bench)?;
    costs(bench)?;
    noise(bench)?;
    fewest_turns(bench)?;
    hexagons(bench)?;
    fields::run(bench)?;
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
fn ask(grid: &Grid, rows: &[QueryRow], options: impl Fn(Query) -> Query) -> (f64, Vec<Outcome>) {
    let find = |row: &QueryRow| {
        let [from, to] = ends(row);
        let path = std::hint::black_box(grid.find(options(Query::new(from, to))));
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
            let (ours, outcomes) = ask(&grid, &rows, |query| query);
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

fn named_astar(query: Query) -> Query {
    query.algorithm(Algorithm::AStar)
}

fn costs_of(outcomes: Vec<Outcome>) -> Vec<Option<f64>> {
    outcomes.into_iter().map(Result::ok).collect()
}

/// Fails unless two of taut's searches found the same costs.
fn check_same(first: &[Outcome], second: &[Outcome]) -> Result<()> {
    let agree = |(a, b): (&Outcome, &Outcome)| match (a, b) {
        (Ok(a), Ok(b)) => (a - b).abs() <= 1e-9 * b,
        _ => a == b,
    };
    ensure!(first.iter().zip(second).all(agree), "two searches found different costs");
    Ok(())
}

fn plain_astar(bench: &Bench) -> Result<()> {
    let mut table = Table::new(
        "Plain A* (`astar`)",
        format!("Mean of the same {SAMPLE} evenly spread queries, best of {ROUNDS}."),
        &["Map", "taut µs", "pathfinding µs", "Speed"],
    );
    for name in MAPS.into_iter().filter(|name| bench.wants(&format!("astar {name}"))) {
        let (grid, rows) = open_grid(name)?;
        let (astar, rows) = (AStar::new(&grid), sample(&rows, SAMPLE));
        let [ours, theirs] = best(|| {
            let (ours, outcomes) = ask(&grid, &rows, named_astar);
            check(&rows, &outcomes).context(name)?;
            Ok([ours, astar.run(&rows, &costs_of(outcomes)).context(name)?])
        })?;
        let ratio = theirs / ours;
        table.row(&[&name, &figure(ours), &figure(theirs), &times(ratio)], ratio, AtLeast(3.0));
    }
    Ok(())
}

fn costs(bench: &Bench) -> Result<()> {
    let mut table = Table::new(
        &format!("Costs from 1 to {DEAREST} in random {PATCH} × {PATCH} squares (`costs`)"),
        format!(
            "Mean of the same {SMALL_SAMPLE} evenly spread queries, best of {FEW_ROUNDS}. The target \
             is on pathfinding's time without the costs. These squares line up with taut's blocks, \
             so it is also timed on squares of {}, which do not.",
            PATCH - 1
        ),
        &[
            "Map",
            "taut µs",
            "Not lined up µs",
            "pathfinding µs",
            "Speed",
            "pathfinding without costs µs",
            "Speed over that",
        ],
    );
    let mut ratios = Vec::new();
    for name in MAPS.into_iter().filter(|name| bench.wants(&format!("costs {name}"))) {
        let (plain, rows) = open_grid(name)?;
        let (grid, shifted) = (painted(&plain, PATCH)?, painted(&plain, PATCH - 1)?);
        let (with, without) = (AStar::new(&grid), AStar::new(&plain));
        let rows = sample(&rows, SMALL_SAMPLE);
        let micros = best_of(FEW_ROUNDS, || {
            let (ours, outcomes) = ask(&grid, &rows, |query| query);
            let theirs = with.run(&rows, &costs_of(outcomes)).context(name)?;
            let unweighted = without.run(&rows, &expected_lengths(&rows)).context(name)?;
            Ok([ours, ask(&shifted, &rows, |query| query).0, theirs, unweighted])
        })?;
        let ([ours, shifted, with, without], ratio) = (micros.map(figure), micros[3] / micros[0]);
        let speeds = [times(micros[2] / micros[0]), times(ratio)];
        let cells: [&dyn Display; 7] =
            [&name, &ours, &shifted, &with, &speeds[0], &without, &speeds[1]];
        table.row(&cells, ratio, AtLeast(1.5));
        ratios.push(ratio);
    }
    if ratios.len() == MAPS.len() {
        let ratio = geometric_mean(&ratios);
        table.row(
            &[&"Geometric mean", &"", &"", &"", &"", &"", &times(ratio)],
            ratio,
            AtLeast(4.0),
        );
    }
    Ok(())
}

fn noise(bench: &Bench) -> Result<()> {
    let mut table = Table::new(
        &format!("A random cost from 1 to {DEAREST} in every cell (`noise`)"),
        format!("Mean of the same {SMALL_SAMPLE} evenly spread queries, best of {FEW_ROUNDS}."),
        &["Map", "taut µs", "pathfinding µs", "Speed"],
    );
    for name in MAPS.into_iter().filter(|name| bench.wants(&format!("noise {name}"))) {
        let (plain, rows) = open_grid(name)?;
        let (grid, rows) = (painted(&plain, 1)?, sample(&rows, SMALL_SAMPLE));
        let astar = AStar::new(&grid);
        let [ours, theirs] = best_of(FEW_ROUNDS, || {
            let (ours, outcomes) = ask(&grid, &rows, |query| query);
            Ok([ours, astar.run(&rows, &costs_of(outcomes)).context(name)?])
        })?;
        let ratio = theirs / ours;
        table.row(&[&name, &figure(ours), &figure(theirs), &times(ratio)], ratio, AtLeast(3.0));
    }
    Ok(())
}

fn fewest_turns(bench: &Bench) -> Result<()> {
    let mut table = Table::new(
        "The fewest turns (`turns`)",
        format!(
            "Mean of the same {SAMPLE} evenly spread queries, best of {ROUNDS}, beside taut's own \
             plain A*."
        ),
        &["Map", "Moves", "Fewest turns µs", "Plain A* µs", "Time"],
    );
    for name in MAPS.into_iter().filter(|name| bench.wants(&format!("turns {name}"))) {
        let (grid, rows) = open_grid(name)?;
        let rows = sample(&rows, SAMPLE);
        for moves in [Moves::Eight, Moves::Four] {
            let [fewest, plain] = best(|| {
                let fewest = ask(&grid, &rows, |query| query.moves(moves).fewest_turns(true));
                let plain = ask(&grid, &rows, |query| named_astar(query).moves(moves));
                check_same(&fewest.1, &plain.1).context(name).map(|()| [fewest.0, plain.0])
            })?;
            let ratio = fewest / plain;
            let cells: [&dyn Display; 5] =
                [&name, &moves, &figure(fewest), &figure(plain), &times(ratio)];
            table.row(&cells, ratio, AtMost(3.0));
        }
    }
    Ok(())
}

fn hexagons(bench: &Bench) -> Result<()> {
    let mut table = Table::new(
        "The same cells as hexagons (`hexagons`)",
        format!(
            "Mean of the same {SAMPLE} evenly spread queries, best of {FEW_ROUNDS}. pathfinding's \
             heuristic is the number of steps on open ground."
        ),
        &["Map", "taut µs", "pathfinding µs", "Speed"],
    );
    for name in MAPS.into_iter().filter(|name| bench.wants(&format!("hexagons {name}"))) {
        let (grid, rows) = open_grid(name)?;
        let (astar, rows) = (AStar::on_hexagons(&grid), sample(&rows, SAMPLE));
        let [ours, theirs] = best_of(FEW_ROUNDS, || {
            let (ours, outcomes) = ask(&grid, &rows, |query| query.moves(Moves::Hex));
            Ok([ours, astar.run(&rows, &costs_of(outcomes)).context(name)?])
        })?;
        let ratio = theirs / ours;
        table.row(&[&name, &figure(ours), &figure(theirs), &times(ratio)], ratio, AtLeast(3.0));
    }
    Ok(())
}

pub fn paint_costs(grid: &mut Grid) -> Result<()> {
    *grid = painted(grid, PATCH)?;
    Ok(())
}

/// A grid with a random cost in each square of some side.
fn painted(plain: &Grid, side: usize) -> Result<Grid> {
    let (mut grid, mut rng, width, height) =
        (plain.clone(), Rng::new(1), plain.width(), plain.height());
    for y in (0..height).step_by(side) {
        for x in (0..width).step_by(side) {
            let opposite = [width.min(x + side) - 1, height.min(y + side) - 1];
            grid.set_rect_cost([x, y], opposite, (1 + rng.below(DEAREST)) as f64)?;
        }
    }
    Ok(grid)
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
