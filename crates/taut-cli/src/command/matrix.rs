use std::path::PathBuf;

use anyhow::{Context, Result};
use serde_json::Value;
use taut::Point;

use crate::options::{Agent, MapFile, TableFormat, Threads};
use crate::{Verdict, output};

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
    let points: Vec<Point> = rows.iter().map(|row| row.point).collect();
    let distances = router.matrix(&points)?;

    let id =
        |index: usize| Value::from(rows[index].id.clone().unwrap_or_else(|| index.to_string()));
    let pairs = (0..rows.len()).flat_map(|from| (0..rows.len()).map(move |to| (from, to)));
    let table = pairs.filter(|(from, to)| from != to).map(|(from, to)| {
        let outcome =
            distances.distance(from, to).map_err(|error| error.status().unwrap_or("error"));
        let [status, length] = output::outcome_cells(outcome);
        [id(from), id(to), status, length]
    });
    output::table(args.format, ["from", "to", "status", "length"], table)?;
    Ok(Verdict::Done)
}
