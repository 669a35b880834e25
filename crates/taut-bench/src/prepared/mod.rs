//! Prepared maps, beside polyanya and pathfinding, and beside taut's ordinary search.

mod growth;

use std::hint::black_box;

use anyhow::{Context, Result, ensure};
use taut::grid::{Agent, Grid};
use taut::{Error, PreparedGrid, PreparedWorld, Query, World};
use taut_cli::answers::Outcome;
use taut_formats::QueryRow;

use crate::bench::{Bench, ROUNDS, best, check, geometric_mean, open, timed};
use crate::grids::peers::{AStar, ends};
use crate::grids::{MAPS, expected_lengths, open_grid, paint_costs, sample};
use crate::peer::Baked;
use crate::polygons::MESHES;
use crate::table::Target::{AtLeast, AtMost};
use crate::table::{Table, figure, times};

/// How many of a map's queries polyanya answers, and how many pathfinding.
const POLYANYA_SAMPLE: usize = 400;
const PATHFINDING_SAMPLE: usize = 60;

/// For each of [`MAPS`], the seconds that SGCH-JPD takes to prepare it, or 1 if that is more.
const GRID_SECONDS: [f64; 6] = [1.0, 1.0, 3.7, 7.0, 1.0, 15.0];
const MESH_SECONDS: f64 = 15.0;
const MESH_MEGABYTES: f64 = 100.0;

pub fn run(bench: &Bench) -> Result<()> {
    meshes(bench)?;
    grids(bench)?;
    preparing(bench)?;
    matrix(bench)?;
    growth::run(bench)
}

/// A map that can be asked as it is, and prepared.
enum Plain {
    World(Box<World>, f64),
    Grid(Grid),
}

enum Prepared {
    World(PreparedWorld),
    Grid(PreparedGrid),
}

impl Plain {
    fn mesh(file: &str, queries: &str, radius: f64) -> Result<(Self, Vec<QueryRow>)> {
        let (map, rows) = open(file, queries)?;
        Ok((Self::World(map.into_world()?.into(), radius), rows))
    }

    fn prepare(&self) -> Result<Prepared, Error> {
        match self {
            Self::World(world, radius) => world.prepare(*radius).map(Prepared::World),
            Self::Grid(grid) => grid.prepare(Agent::default()).map(Prepared::Grid),
        }
    }

    fn ask(&self, rows: &[QueryRow]) -> (f64, Vec<Outcome>) {
        ask(rows, |row, [from, to]| match self {
            Self::World(world, radius) => {
                let query = Query::new(row.from, row.to).radius(*radius);
                Ok(black_box(world.find(query))?.length())
            }
            Self::Grid(grid) => Ok(black_box(grid.path(from, to))?.cost()),
        })
    }
}

impl Prepared {
    fn ask(&self, rows: &[QueryRow]) -> (f64, Vec<Outcome>) {
        ask(rows, |row, [from, to]| match self {
            Self::World(world) => Ok(black_box(world.path(row.from, row.to))?.length()),
            Self::Grid(grid) => Ok(black_box(grid.path(from, to))?.cost()),
        })
    }

    /// The mean microseconds, if all answers are the expected ones.
    fn checked(&self, rows: &[QueryRow]) -> Result<f64> {
        let (micros, outcomes) = self.ask(rows);
        check(rows, &outcomes).map(|()| micros)
    }

    fn megabytes(&self) -> f64 {
        1e-6 * match self {
            Self::World(world) => world.memory_usage() as f64,
            Self::Grid(grid) => grid.memory_usage() as f64,
        }
    }
}

/// The mean microseconds, and the outcomes.
fn ask(
    rows: &[QueryRow],
    length: impl Fn(&QueryRow, [taut::grid::Cell; 2]) -> Result<f64, Error>,
) -> (f64, Vec<Outcome>) {
    let status = |error: Error| error.status().unwrap_or("invalid");
    let (micros, outcomes) =
        timed(|| rows.iter().map(|row| length(row, ends(row)).map_err(status)).collect());
    (micros / rows.len() as f64, outcomes)
}

fn agree(found: Outcome, expected: Outcome) -> bool {
    match (found, expected) {
        (Ok(found), Ok(expected)) => (found - expected).abs() <= 1e-9 * expected,
        _ => found == expected,
    }
}

/// Prints a row for each of some maps, from taut's microseconds and a peer's, and their mean.
fn race<'a>(
    (title, peer, peer_sample): (&str, &str, usize),
    (maps, all): (impl Iterator<Item = (usize, &'a str)>, usize),
    [each, mean]: [f64; 2],
    micros: impl Fn(usize) -> Result<[f64; 2]>,
) -> Result<()> {
    let method = format!(
        "Mean a query on one thread, whole paths built, best of {ROUNDS}. \
         taut answers them all, and {peer} {peer_sample} evenly spread ones."
    );
    let mut table = Table::new(title, method, &["Map", "taut µs", &format!("{peer} µs"), "Speed"]);
    let mut ratios = Vec::new();
    for (index, name) in maps {
        let [ours, theirs] = micros(index).context(name.to_owned())?;
        let ratio = theirs / ours;
        table.row(&[&name, &figure(ours), &figure(theirs), &times(ratio)], ratio, AtLeast(each));
        ratios.push(ratio);
    }
    if ratios.len() == all {
        let ratio = geometric_mean(&ratios);
        table.row(&[&"Geometric mean", &"", &"", &times(ratio)], ratio, AtLeast(mean));
    }
    Ok(())
}

fn meshes(bench: &Bench) -> Result<()> {
    let names = MESHES.iter().map(|mesh| mesh[0]).enumerate();
    let wanted = names.filter(|(_, name)| bench.wants(&format!("any-angle {name}")));
    let head = ("Prepared worlds (`any-angle`)", "polyanya", POLYANYA_SAMPLE);
    race(head, (wanted, MESHES.len()), [25.0, 30.0], |index| {
        let [_, file, queries] = MESHES[index];
        let (plain, rows) = Plain::mesh(file, queries, 0.0)?;
        let (prepared, baked) = (plain.prepare()?, Baked::open(file)?);
        let some = sample(&rows, POLYANYA_SAMPLE);
        best(|| Ok([prepared.checked(&rows)?, baked.run(&some).mean_micros]))
    })
}

fn grids(bench: &Bench) -> Result<()> {
    let wanted =
        MAPS.into_iter().enumerate().filter(|(_, name)| bench.wants(&format!("eight {name}")));
    let head = ("Prepared grids, eight moves (`eight`)", "pathfinding", PATHFINDING_SAMPLE);
    race(head, (wanted, MAPS.len()), [50.0, 300.0], |index| {
        let (grid, rows) = open_grid(MAPS[index])?;
        let (astar, some) = (AStar::new(&grid), sample(&rows, PATHFINDING_SAMPLE));
        let (prepared, lengths) = (Plain::Grid(grid).prepare()?, expected_lengths(&some));
        best(|| Ok([prepared.checked(&rows)?, astar.run(&some, &lengths)?]))
    })
}

fn preparing(bench: &Bench) -> Result<()> {
    const SAMPLE: usize = 900;
    let mut table = Table::new(
        "Preparing, and when it pays (`preparing`)",
        format!(
            "One run, on {} threads. Then {SAMPLE} evenly spread queries on one thread, without and \
             with the index. The last figure is the number of queries that saves the time spent. \
             The target is for the seconds.",
            rayon::current_num_threads()
        ),
        &["Map", "Seconds", "MB", "Unprepared µs", "Prepared µs", "Pays after"],
    );
    let mut row = |name: &str, seconds: f64, open: &dyn Fn() -> Result<(Plain, Vec<QueryRow>)>| {
        if !bench.wants(&format!("preparing {name}")) {
            return Ok(None);
        }
        let (plain, rows) = open()?;
        let (micros, prepared) = timed(|| plain.prepare());
        let (prepared, rows) = (prepared?, sample(&rows, SAMPLE));
        let ((before, expected), (after, found)) = (plain.ask(&rows), prepared.ask(&rows));
        ensure!(
            found.into_iter().zip(expected).all(|(a, b)| agree(a, b)),
            "{name}: a length differs"
        );
        let figures =
            [1e-6 * micros, prepared.megabytes(), before, after, micros / (before - after)];
        let [a, b, c, d, e] = figures.map(figure);
        table.row(&[&name, &a, &b, &c, &d, &e], figures[0], AtMost(seconds));
        Ok(Some(figures[1]))
    };
    let mut largest = None;
    for [name, file, queries] in MESHES {
        largest = row(name, MESH_SECONDS, &|| Plain::mesh(file, queries, 0.0))?;
        row(&format!("{name}, radius 0.4"), MESH_SECONDS, &|| Plain::mesh(file, queries, 0.4))?;
    }
    for (name, seconds) in MAPS.into_iter().zip(GRID_SECONDS) {
        row(&format!("{name}, grid"), seconds, &|| {
            open_grid(name).map(|(grid, rows)| (Plain::Grid(grid), rows))
        })?;
    }
    row(&format!("{}, grid with costs", MAPS[1]), GRID_SECONDS[1], &|| {
        let (mut grid, rows) = open_grid(MAPS[1])?;
        paint_costs(&mut grid).map(|()| (Plain::Grid(grid), rows))
    })?;
    if let Some(megabytes) = largest {
        Table::new("The size of a prepared world", "With its copy of the world.", &["Map", "MB"])
            .row(&[&MESHES[1][0], &figure(megabytes)], megabytes, AtMost(MESH_MEGABYTES));
    }
    Ok(())
}

fn matrix(bench: &Bench) -> Result<()> {
    const SIDE: usize = 1000;
    let [name, file, queries] = MESHES[1];
    if !bench.wants(&format!("matrix {name}")) {
        return Ok(());
    }
    let (map, all) = open(file, queries)?;
    let (prepared, baked) = (map.into_world()?.prepare(0.0)?, Baked::open(file)?);
    let (rows, some) = (sample(&all, SIDE), sample(&all, POLYANYA_SAMPLE));
    let (starts, goals): (Vec<_>, Vec<_>) = rows.iter().map(|row| (row.from, row.to)).unzip();
    let one_thread = rayon::ThreadPoolBuilder::new().num_threads(1).build()?;
    let [ours, theirs] = best(|| {
        let (micros, matrix) =
            one_thread.install(|| timed(|| prepared.matrix_between(&starts, &goals, || false)));
        let matrix = matrix?;
        let diagonal = (0..SIDE).map(|at| matrix.distance(at, at).map_err(|_| "no path"));
        check(&rows, &diagonal.collect::<Vec<_>>())?;
        Ok([1e-6 * micros, 1e-6 * baked.run(&some).mean_micros * (SIDE * SIDE) as f64])
    })?;
    let ratio = theirs / ours;
    Table::new(
        &format!("A {SIDE} × {SIDE} distance matrix, once prepared (`matrix`)"),
        format!(
            "From the starts to the goals of {SIDE} queries, on one thread, best of {ROUNDS}. \
             polyanya's time is its mean over {POLYANYA_SAMPLE} queries, times the number of entries."
        ),
        &["Map", "taut s", "polyanya s", "Speed"],
    )
    .row(&[&name, &figure(ours), &figure(theirs), &times(ratio)], ratio, AtLeast(1000.0));
    Ok(())
}
