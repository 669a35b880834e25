use std::path::PathBuf;

use anyhow::{Context, Result};
use serde_json::Value;
use taut::Location;

use crate::options::{Agent, Floors, MapFile, Prepare, Threads};
use crate::output::{self, Figures, TableFormat, Verdict};
use crate::pipe;

/// Rows are found and printed in blocks, so that memory does not grow with the square of the points.
const BLOCK_CELLS: usize = 1 << 18;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    map: MapFile,
    /// CSV with x,y and optionally id and floor, or a GIS file of points
    points: PathBuf,
    /// Move an end that is blocked or cut off to the nearest point that is not, and print how far
    #[arg(long)]
    nearest: bool,
    #[command(flatten)]
    threads: Threads,
    /// How to print the distances
    #[arg(long, value_enum, default_value_t)]
    format: TableFormat,
    #[command(flatten)]
    floors: Floors,
    #[command(flatten)]
    prepare: Prepare,
    #[command(flatten)]
    agent: Agent,
}

pub fn run(args: &Args) -> Result<Verdict> {
    args.threads.start()?;
    let map = args.map.open_for(args.floors)?;
    let router = map.router(args.agent.travel(&map)?.nearest(args.nearest))?;
    let rows = args.map.points(&map, &args.points)?;
    let (mut starts, mut goals) = (Vec::new(), Vec::new());
    for row in &rows {
        let place = || format!("{}: {}", args.points.display(), row.place());
        let floor = if map.has_floors() { row.floor().with_context(place)? } else { None };
        let own = floor.map(|floor| Location::new(row.point, floor));
        let [start, goal] =
            [Floors::start, Floors::goal].map(|end| own.unwrap_or(end(args.floors, row.point)));
        router.check(start).and(router.check(goal)).with_context(place)?;
        starts.push(start);
        goals.push(goal);
    }
    pipe::watch();
    let router = args.prepare.apply(router)?;
    let ids = rows.into_iter().enumerate();
    let ids: Vec<Value> =
        ids.map(|(index, row)| row.id.unwrap_or_else(|| index.to_string()).into()).collect();

    let (ids, count) = (&ids, starts.len());
    let height = (BLOCK_CELLS / count.max(1)).max(rayon::current_num_threads());
    let bar = output::progress_beside_table(count as u64);
    let figures = &Figures::new(map.may_cost_other_than_length(), args.nearest);
    let blocks = output::blocks(count, height).map(|rows| {
        let trips = router.trips(&starts[rows.clone()], &goals, pipe::is_closed)?;
        bar.inc(rows.len() as u64);
        let pairs = rows.flat_map(move |from| (0..count).map(move |to| (from, to))).zip(trips);
        Ok(pairs.filter(|((from, to), _)| from != to).map(move |((from, to), trip)| {
            let answer = trip.map_err(|error| error.status().unwrap_or("error"));
            [ids[from].clone(), ids[to].clone()].into_iter().chain(figures.cells(answer)).collect()
        }))
    });
    let names = Vec::from_iter(["from", "to"].into_iter().chain(figures.names()));
    output::table(args.format, &names, blocks)?;
    Ok(Verdict::Done)
}
