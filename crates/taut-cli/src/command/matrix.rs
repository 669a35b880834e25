use std::path::PathBuf;

use anyhow::{Context, Result};
use serde_json::Value;
use taut::Point;

use crate::options::{Agent, MapFile, Prepare, Threads};
use crate::output::{self, TableFormat, Verdict};
use crate::pipe;

/// Rows are found and printed in blocks, so that memory does not grow with the square of the points.
const BLOCK_CELLS: usize = 1 << 20;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    map: MapFile,
    /// CSV with x,y and optionally id
    points: PathBuf,
    #[command(flatten)]
    threads: Threads,
    /// How to print the distances
    #[arg(long, value_enum, default_value_t)]
    format: TableFormat,
    #[command(flatten)]
    prepare: Prepare,
    #[command(flatten)]
    agent: Agent,
}

pub fn run(args: &Args) -> Result<Verdict> {
    args.threads.start()?;
    let map = args.map.open()?;
    let router = map.router(args.agent.travel(&map)?)?;
    let rows = taut_formats::open_points(&args.points)?;
    for row in &rows {
        let place = || format!("{}: line {}", args.points.display(), row.line);
        router.check(row.point).with_context(place)?;
    }
    pipe::watch();
    let router = args.prepare.apply(router)?;
    let points: Vec<Point> = rows.iter().map(|row| row.point).collect();
    let ids = rows.into_iter().enumerate();
    let ids: Vec<Value> =
        ids.map(|(index, row)| row.id.unwrap_or_else(|| index.to_string()).into()).collect();

    let (ids, count) = (&ids, points.len());
    let height = (BLOCK_CELLS / count.max(1)).max(rayon::current_num_threads());
    let bar = output::progress_beside_table(count as u64);
    let on_row = || {
        bar.inc(1);
        pipe::is_closed()
    };
    let blocks = output::blocks(count, height).map(|rows| {
        let distances = router.matrix_between(&points[rows.clone()], &points, on_row)?;
        let first = rows.start;
        let pairs = rows.flat_map(move |from| (0..count).map(move |to| (from, to)));
        Ok(pairs.filter(|(from, to)| from != to).map(move |(from, to)| {
            let distance = distances.distance(from - first, to);
            let outcome = distance.map_err(|error| error.status().unwrap_or("error"));
            let [status, length] = output::outcome_cells(outcome);
            [ids[from].clone(), ids[to].clone(), status, length]
        }))
    });
    output::table(args.format, ["from", "to", "status", "length"], blocks)?;
    Ok(Verdict::Done)
}
