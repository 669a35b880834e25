//! What a game loop asks besides one path: many goals, time slices, and a goal that is sealed off.

use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail, ensure};
use taut::{Error, Obstacle, Path, Point, Progress, Query, World};
use taut_cli::answers::Outcome;
use taut_formats::QueryRow;
use taut_scenes::Rng;

use crate::bench::{Bench, ROUNDS, best, check, open, timed};
use crate::polygons::MESHES;
use crate::table::Target::{AtLeast, AtMost};
use crate::table::{Table, figure, times};

const SLICE: Duration = Duration::from_micros(100);
/// What a world starts with. Setting it again empties the cache.
const CACHE_LIMIT: usize = 256 << 20;

pub fn run(bench: &Bench) -> Result<()> {
    many_goals(bench)?;
    slices(bench)?;
    sealed(bench)
}

fn load([_, file, queries]: [&str; 3]) -> Result<(World, Vec<QueryRow>)> {
    let (map, rows) = open(file, queries)?;
    Ok((map.into_world()?, rows))
}

fn outcome(found: Result<Path, Error>) -> Outcome {
    found.map(|path| path.length()).map_err(|error| error.status().unwrap_or("error"))
}

fn many_goals(bench: &Bench) -> Result<()> {
    const GOALS: usize = 1000;
    const SOURCES: usize = 3;
    let name = MESHES[0][0];
    if !bench.wants(&format!("goals {name}")) {
        return Ok(());
    }
    let (mut world, rows) = load(MESHES[0])?;
    let spread = |count: usize| rows.iter().step_by(rows.len() / count).take(count);
    let goals: Vec<Point> = spread(GOALS).map(|row| row.to).collect();
    let [together, singly] = best(|| {
        let mut millis = [0.0; 2];
        for from in spread(SOURCES).map(|row| row.from) {
            world.set_cache_limit(CACHE_LIMIT);
            let (together, paths) = timed(|| world.paths(from, &goals, 0.0));
            world.set_cache_limit(CACHE_LIMIT);
            let (singly, singles) =
                timed(|| goals.iter().map(|to| world.path(from, to)).collect::<Vec<_>>());
            for pair in paths?.into_iter().map(outcome).zip(singles.into_iter().map(outcome)) {
                let is_close = matches!(pair, (Ok(a), Ok(b)) if (a - b).abs() <= 1e-9 * b);
                ensure!(is_close || pair.0 == pair.1, "one search and many differ: {pair:?}");
            }
            millis = [millis[0] + together / 1e3, millis[1] + singly / 1e3];
        }
        Ok(millis.map(|total| total / SOURCES as f64))
    })?;
    let ratio = singly / together;
    Table::new(
        "One source to 1,000 points (`goals`)",
        format!("Whole paths, from an empty cache. Mean of {SOURCES} sources, best of {ROUNDS}."),
        &["Map", "One search ms", "1,000 queries ms", "Speed"],
    )
    .row(&[&name, &figure(together), &figure(singly), &times(ratio)], ratio, AtLeast(10.0));
    Ok(())
}

fn slices(bench: &Bench) -> Result<()> {
    let name = MESHES[1][0];
    let mut table = Table::new(
        "Slices of 100 µs (`slices`)",
        format!(
            "On `{name}`, best of {ROUNDS}. A query's first slice includes starting its search. \
             Where the cache is emptied before each query, one query in 10 is asked."
        ),
        &["Cache", "Figure", "Value"],
    );
    for (cache, is_kept) in [("empty at first", true), ("emptied before each query", false)] {
        if !bench.wants(&format!("slices {name} {}", if is_kept { "first" } else { "each" })) {
            continue;
        }
        let (mut world, rows) = load(MESHES[1])?;
        let rows: Vec<_> = rows.into_iter().step_by(if is_kept { 1 } else { 10 }).collect();
        let mut durations = |ask: fn(&World, Query, &mut Vec<f64>) -> Result<Outcome>| {
            let (mut micros, mut outcomes) = (Vec::new(), Vec::new());
            for (index, row) in rows.iter().enumerate() {
                if index == 0 || !is_kept {
                    world.set_cache_limit(CACHE_LIMIT);
                }
                outcomes.push(ask(&world, Query::new(row.from, row.to), &mut micros)?);
            }
            check(&rows, &outcomes).map(|()| micros)
        };
        let [whole, sliced, p99] = best(|| {
            let (whole, mut sliced) = (durations(in_one_call)?, durations(in_slices)?);
            sliced.sort_by(f64::total_cmp);
            Ok([whole.iter().sum(), sliced.iter().sum(), sliced[sliced.len() * 99 / 100]])
        })?;
        table.row(&[&cache, &"99 in 100 slices end within, µs", &figure(p99)], p99, AtMost(200.0));
        let ratio = sliced / whole;
        table.row(&[&cache, &"All slices against one call", &times(ratio)], ratio, AtMost(1.2));
    }
    Ok(())
}

fn in_one_call(world: &World, query: Query, micros: &mut Vec<f64>) -> Result<Outcome> {
    let (time, found) = timed(|| world.find(query));
    micros.push(time);
    Ok(outcome(found))
}

fn in_slices(world: &World, query: Query, micros: &mut Vec<f64>) -> Result<Outcome> {
    let mut start = Instant::now();
    let mut search = world.search(query)?;
    loop {
        let progress = search.advance_until(world, || start.elapsed() >= SLICE);
        micros.push(start.elapsed().as_secs_f64() * 1e6);
        match progress {
            Progress::Pending => start = Instant::now(),
            Progress::Done(found) => return Ok(outcome(found)),
            _ => bail!("a search is outdated although nothing was edited"),
        }
    }
}

fn sealed(bench: &Bench) -> Result<()> {
    type Seal = fn(&mut World, &QueryRow) -> Result<Point>;
    let name = MESHES[1][0];
    let mut table = Table::new(
        "A sealed-off goal, asked again from other starts (`sealed`)",
        format!(
            "On `{name}`, best of {ROUNDS}. The starts are those of the queries, \
             which are timed for comparison once the cache is full."
        ),
        &["Goal", "First time µs", "Again µs", "A query that succeeds µs", "Time"],
    );
    for (kind, seal) in [("on an island", island as Seal), ("fenced in", fence)] {
        if !bench.wants(&format!("sealed {name} {kind}")) {
            continue;
        }
        let (mut world, rows) = load(MESHES[1])?;
        let ask_all = |world: &World| {
            let ask = |row: &QueryRow| outcome(world.path(row.from, row.to));
            let (micros, outcomes) = timed(|| rows.iter().map(ask).collect::<Vec<_>>());
            check(&rows, &outcomes).map(|()| [micros / rows.len() as f64])
        };
        let [succeeding] = best(|| ask_all(&world))?;
        let longest = rows.last().context("there are no queries")?;
        let goal = seal(&mut world, longest)?;
        let [first, again] = best(|| {
            world.set_cache_limit(CACHE_LIMIT);
            let (first, _) = timed(|| world.path(longest.from, goal));
            let asked = rows.iter().map(|row| timed(|| world.path(row.from, goal)));
            let failed = asked.filter(|(_, found)| *found == Err(Error::Unreachable));
            let micros: Vec<f64> = failed.map(|(micros, _)| micros).collect();
            ensure!(2 * micros.len() > rows.len(), "most starts reach the sealed goal");
            Ok([first, micros.iter().sum::<f64>() / micros.len() as f64])
        })?;
        let ratio = again / succeeding;
        let cells = [figure(first), figure(again), figure(succeeding), times(ratio)];
        table.row(&[&kind, &cells[0], &cells[1], &cells[2], &cells[3]], ratio, AtMost(1.0));
    }
    Ok(())
}

/// A random free point that a query's start cannot reach.
fn island(world: &mut World, row: &QueryRow) -> Result<Point> {
    let (bounds, mut rng) = (world.bounds().context("the map is empty")?, Rng::new(1));
    let mut points = (0..10_000).map(|_| rng.point_in(bounds));
    let is_cut_off = |point: &Point| world.path(row.from, point) == Err(Error::Unreachable);
    points.find(is_cut_off).context("the map has no island")
}

/// Puts a square fence, a fifth of the map across, around a query's goal.
fn fence(world: &mut World, row: &QueryRow) -> Result<Point> {
    let half = world.bounds().context("the map is empty")?.width() / 10.0;
    let corners = [[-1.0, -1.0], [1.0, -1.0], [1.0, 1.0], [-1.0, 1.0], [-1.0, -1.0]];
    world.insert(Obstacle::wall(corners.map(|corner| row.to + Point::from(corner) * half))?);
    Ok(row.to)
}
