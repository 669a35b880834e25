//! Queries on a level with links, and in a building of which they need only a part.

use anyhow::{Context, Result, ensure};
use taut::{Link, Location, Point, Pose};
use taut_cli::answers::Outcome;
use taut_formats::{Map, QueryRow, Travel};
use taut_scenes::Rng;

use crate::bench::{Bench, best_of, check, open, timed};
use crate::polygons::MESHES;
use crate::table::Target::AtMost;
use crate::table::{Table, figure, times};

const LINKS: usize = 200;
const ROUNDS: usize = 3;
/// The least and the greatest length of a jump. The level is about 230 across.
const JUMP: [f64; 2] = [2.0, 8.0];
/// So many answers are checked against a matrix, which is Dijkstra's algorithm over all ends.
const CHECKED: usize = 60;

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    /// Between any two free points, at a cost of 1.
    Teleporters,
    /// Between free points that are close, at the cost of their distance.
    Jumps,
    /// The same, but always over something, so that each saves a walk.
    Vaults,
}

pub fn run(bench: &Bench) -> Result<()> {
    links(bench)?;
    floors(bench)
}

fn links(bench: &Bench) -> Result<()> {
    let [name, file, queries] = MESHES[0];
    let mut table = Table::new(
        "200 links (`links`)",
        format_args!(
            "Mean a query on `{name}` from a fresh load, best of {ROUNDS}. Teleporters join any two \
             points at a cost of 1. Jumps are {} to {} long, and cost their length.",
            JUMP[0], JUMP[1]
        ),
        &["Links", "Without µs", "With µs", "Routes that take one", "Time"],
    );
    let kinds = [
        ("teleporters", Kind::Teleporters),
        ("jumps", Kind::Jumps),
        ("jumps, all over obstacles", Kind::Vaults),
    ];
    for (label, kind) in kinds.into_iter().filter(|it| bench.wants(&format!("{} {name}", it.0))) {
        let (links, mut taken) = (draw(&open(file, queries)?.0, kind)?, 0);
        let [without, with] = best_of(ROUNDS, || {
            let ((plain, rows), (mut linked, _)) = (open(file, queries)?, open(file, queries)?);
            links.iter().try_for_each(|link| linked.add_link(link.clone()).map(drop))?;
            let ((without, before), (with, after)) =
                (ask(&plain, &rows, 0)?, ask(&linked, &rows, 0)?);
            check(&rows, &before)?;
            check_by_matrix(&linked, &rows, &after)?;
            taken = before.iter().zip(&after).filter(|(before, after)| before != after).count();
            Ok([without, with])
        })?;
        let cells = [figure(without), figure(with), taken.to_string(), times(with / without)];
        table.row(
            &[&label, &cells[0], &cells[1], &cells[2], &cells[3]],
            with / without,
            AtMost(3.0),
        );
    }
    Ok(())
}

/// A building with the level on each floor, and four stairs from each floor to the next.
fn floors(bench: &Bench) -> Result<()> {
    const STAIRS: usize = 4;
    const STAIRS_COST: f64 = 100.0;
    let [name, file, queries] = MESHES[0];
    if !bench.wants(&format!("floors {name}")) {
        return Ok(());
    }
    let rows = open(file, queries)?.1;
    let building = |floors: i32| -> Result<Map> {
        let mut map = open(file, queries)?.0;
        for floor in 1..floors {
            map.add_floor(floor, open(file, queries)?.0)?;
            for stairs in rows.iter().rev().step_by(100).take(STAIRS) {
                let link = Link::new(stairs.from, stairs.from).between_floors(floor - 1, floor);
                map.add_link(link.with_cost(STAIRS_COST))?;
            }
        }
        Ok(map)
    };
    let asked = Vec::from_iter(rows.iter().step_by(4).cloned());
    let [few, many] = best_of(ROUNDS, || {
        let ((few, first), (many, second)) =
            (ask(&building(2)?, &asked, 1)?, ask(&building(10)?, &asked, 1)?);
        ensure!(first == second, "the upper floors changed an answer");
        Ok([few, many])
    })?;
    let mut table = Table::new(
        "Ten floors (`links`)",
        format_args!(
            "Mean a query from floor 0 to floor 1, from a fresh load, best of {ROUNDS}. Each floor is \
             `{name}`, with {STAIRS} stairs to the next. The target allows for noise."
        ),
        &["Map", "Two floors µs", "Ten floors µs", "Time"],
    );
    table.row(&[&name, &figure(few), &figure(many), &times(many / few)], many / few, AtMost(1.1));
    Ok(())
}

fn draw(map: &Map, kind: Kind) -> Result<Vec<Link>> {
    let (router, bounds) = (map.router(Travel::new())?, map.bounds().context("the map is empty")?);
    let (mut rng, mut links) = (Rng::new(1), Vec::new());
    while links.len() < LINKS {
        let start = rng.point_in(bounds);
        let way = Pose::new(start, rng.between(0.0, std::f64::consts::TAU));
        let link = match kind {
            Kind::Teleporters => Link::new(start, rng.point_in(bounds)).with_cost(1.0),
            _ => Link::new(start, way.apply([rng.between(JUMP[0], JUMP[1]), 0.0])),
        };
        let end = link.ends()[1];
        let is_wanted = kind != Kind::Vaults || !router.line_of_sight(start, end)?;
        if router.is_free(start)? && router.is_free(end)? && is_wanted {
            links.push(link);
        }
    }
    Ok(links)
}

/// The mean microseconds of some queries whose goals are on a floor, and their outcomes.
fn ask(map: &Map, rows: &[QueryRow], floor: i32) -> Result<(f64, Vec<Outcome>)> {
    let router = map.router(Travel::new())?;
    let answer = |row: &QueryRow| {
        Ok(router.find_row(row.from, Location::new(row.to, floor))?.map(|route| route.cost()))
    };
    let (micros, outcomes) = timed(|| rows.iter().map(answer).collect::<Result<_>>());
    Ok((micros / rows.len() as f64, outcomes?))
}

fn check_by_matrix(map: &Map, rows: &[QueryRow], outcomes: &[Outcome]) -> Result<()> {
    let sample = rows.iter().zip(outcomes).step_by(rows.len() / CHECKED);
    let (starts, goals): (Vec<Point>, Vec<Point>) =
        sample.clone().map(|(it, _)| (it.from, it.to)).unzip();
    let matrix = map.router(Travel::new())?.matrix_between(&starts, &goals, || false)?;
    for (index, (row, outcome)) in sample.enumerate() {
        let pair = (matrix.distance(index, index).ok(), outcome.ok());
        let is_close = matches!(pair, (Some(a), Some(b)) if (a - b).abs() <= 1e-9 * b);
        ensure!(is_close || pair == (None, None), "line {}: the costs differ: {pair:?}", row.line);
    }
    Ok(())
}
