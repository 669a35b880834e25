use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};
use rayon::prelude::*;
use serde_json::Value;
use taut::Location;
use taut_cli::answers::Answer;
use taut_map::{Map, Router};

use crate::options::{Agent, Ends, Floors, MapFile, Prepare, Threads};
use crate::output::{self, Figures, TableFormat, Verdict};
use crate::{pipe, routes_file};

/// Rows are found and printed in blocks, so that memory does not grow with the square of the points.
const BLOCK_CELLS: usize = 1 << 18;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    map: MapFile,
    /// CSV with x,y and optionally id and floor, or a GIS file of points
    points: PathBuf,
    /// A file of the same kind, with the points to go to [default: the other points]
    destinations: Option<PathBuf>,
    /// Print for each point only the destination that is closest by path
    #[arg(long)]
    closest: bool,
    /// Write the paths to a .geojson file, with a feature for each row
    #[arg(long, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    ends: Ends,
    #[command(flatten)]
    threads: Threads,
    /// How to print the distances; geojson has the paths too
    #[arg(long, value_enum, default_value_t)]
    format: TableFormat,
    #[command(flatten)]
    floors: Floors,
    #[command(flatten)]
    prepare: Prepare,
    #[command(flatten)]
    agent: Agent,
}

/// The origins or the destinations.
#[derive(Default)]
struct Side {
    ids: Vec<Value>,
    ends: Vec<Location>,
    /// Where each is in its file.
    places: Vec<String>,
}

/// An origin and a destination by their indices, with the answer. One without any path has no closest.
type Row = (usize, Option<usize>, Answer);

pub fn run(args: &Args) -> Result<Verdict> {
    args.threads.start()?;
    let map = args.map.open_for(args.floors)?;
    let router = map.router(args.ends.travel(&args.agent, &map)?)?;
    let goal_file = args.destinations.as_ref().unwrap_or(&args.points);
    let goals = Side::read(args, &map, goal_file, Floors::goal)?;
    goals
        .faults(&router)
        .next()
        .map_or(Ok(()), |(_, fault)| Err(fault))
        .with_context(|| shown(goal_file))?;
    let starts = Side::read(args, &map, &args.points, Floors::start)?;
    note_invalid_starts(args, &router, &starts)?;
    if args.closest && args.destinations.is_some() {
        ensure!(!goals.ends.is_empty(), "{}: there is no point to go to", shown(goal_file));
        note_blocked_goals(goal_file, &router, &goals);
    }
    match &args.output {
        Some(target) => {
            routes_file::check(&map, target, &[("points", &args.points), ("points", goal_file)])?;
        }
        // A file is a result too, so a closed pipe ends only a run without one.
        None => pipe::watch(),
    }
    let router = args.prepare.apply(router)?;

    let count = starts.ends.len();
    let bar = output::progress_beside_table(count as u64);
    let blocks: Box<dyn Iterator<Item = Result<Vec<Row>>>> =
        match (args.closest, &args.destinations) {
            (true, Some(_)) => Box::new(std::iter::once(closest_rows(&router, &starts, &goals))),
            _ => {
                let height =
                    (BLOCK_CELLS / goals.ends.len().max(1)).max(rayon::current_num_threads());
                Box::new(output::blocks(count, height).map(|block| {
                    let rows = pair_rows(
                        args,
                        &router,
                        (block.start, &starts.ends[block.clone()]),
                        &goals,
                    );
                    bar.inc(block.len() as u64);
                    rows
                }))
            }
        };
    let figures = Figures::new(map.may_cost_other_than_length(), args.ends.may_move());
    let names = Vec::from_iter(["from", "to"].into_iter().chain(figures.names()));
    let cells = |(from, to, answer): Row| {
        let ids = [starts.ids[from].clone(), to.map(|to| goals.ids[to].clone()).into()];
        Vec::from_iter(ids.into_iter().chain(figures.cells(answer)))
    };
    if args.format != TableFormat::Geojson && args.output.is_none() {
        output::table(args.format, &names, blocks.map(|rows| Ok(rows?.into_iter().map(&cells))))?;
        return Ok(Verdict::Done);
    }
    let feature = |row @ (from, to, answer): Row| {
        ensure!(!pipe::is_closed(), taut_map::Error::from(taut::Error::Cancelled));
        let route = answer.ok().and(to).map(|to| router.find(starts.ends[from], goals.ends[to]));
        Ok(output::feature(&names, cells(row), route.transpose()?))
    };
    let rows = blocks.collect::<Result<Vec<_>>>()?.concat();
    let features = rows.par_iter().copied().map(feature).collect::<Result<Vec<_>>>()?;
    bar.finish_and_clear();
    routes_file::write(&map, features, args.output.as_deref(), args.format)?;
    if args.format != TableFormat::Geojson {
        output::table(args.format, &names, std::iter::once(Ok(rows.into_iter().map(&cells))))?;
    }
    Ok(Verdict::Done)
}

fn shown(file: &Path) -> String {
    file.display().to_string()
}

impl Side {
    fn read(
        args: &Args,
        map: &Map,
        file: &Path,
        end: fn(Floors, taut::Point) -> Location,
    ) -> Result<Self> {
        let mut side = Self::default();
        for (index, row) in args.map.points(map, file)?.into_iter().enumerate() {
            let place = || format!("{}: {}", shown(file), row.place());
            let floor = if map.has_floors() { row.floor().with_context(place)? } else { None };
            side.ends
                .push(floor.map_or(end(args.floors, row.point), |it| Location::new(row.point, it)));
            side.places.push(row.place());
            side.ids.push(row.id.unwrap_or_else(|| index.to_string()).into());
        }
        Ok(side)
    }

    /// Each point that is bad input, and why.
    fn faults(&self, router: &Router<'_>) -> impl Iterator<Item = (Location, anyhow::Error)> {
        self.ends.iter().zip(&self.places).filter_map(|(&end, place)| {
            let (cause, point) = (router.check(end).err()?, end.position().point());
            Some(match point.x.is_nan() || point.y.is_nan() {
                true => (end, anyhow!("{place} has no point")),
                false => (end, anyhow::Error::from(cause).context(place.clone())),
            })
        })
    }
}

/// An origin with no place on the map gets the status `invalid`. Any other fault is an error.
fn note_invalid_starts(args: &Args, router: &Router<'_>, starts: &Side) -> Result<()> {
    let (mut count, mut first) = (0, None);
    for (start, fault) in starts.faults(router) {
        if !router.is_off_map(start) {
            return Err(fault.context(shown(&args.points)));
        }
        count += 1;
        first.get_or_insert(fault);
    }
    let note = first.map(|fault| format!("invalid rows: {count}; the first: {fault:#}"));
    output::note_on(&args.points, note.as_slice());
    Ok(())
}

/// No row would show that a destination was passed over.
fn note_blocked_goals(file: &Path, router: &Router<'_>, goals: &Side) {
    let all = goals.ends.iter().zip(&goals.places);
    let mut blocked = all.filter(|(goal, _)| router.find(**goal, **goal).is_err());
    if let Some((_, first)) = blocked.next() {
        let count = 1 + blocked.count();
        let note =
            format!("blocked destinations: {count}; the first is {first}; --snap can move them");
        output::note_on(file, &[note]);
    }
}

fn closest_rows(router: &Router<'_>, starts: &Side, goals: &Side) -> Result<Vec<Row>> {
    let found = router.closest(&starts.ends, &goals.ends, pipe::is_closed)?.into_iter().enumerate();
    Ok(found
        .map(|(from, it)| (from, it.ok().map(|it| it.goal_index), it.map(|it| it.trip)))
        .collect())
}

/// The rows of some origins, of which the first has an index.
fn pair_rows(
    args: &Args,
    router: &Router<'_>,
    (first, starts): (usize, &[Location]),
    goals: &Side,
) -> Result<Vec<Row>> {
    let valid = Vec::from_iter(starts.iter().copied().filter(|start| !router.is_off_map(*start)));
    let (mut trips, mut rows) =
        (router.trips(&valid, &goals.ends, pipe::is_closed)?.into_iter(), Vec::new());
    for (from, start) in (first..).zip(starts) {
        let is_valid = !router.is_off_map(*start);
        let row = |to| match is_valid.then(|| trips.next()).flatten() {
            Some(trip) => (from, Some(to), trip.map_err(|error| error.status().unwrap_or("error"))),
            None => (from, Some(to), Err("invalid")),
        };
        let own = (0..goals.ends.len()).map(row);
        let own = own.filter(|(_, to, _)| args.destinations.is_some() || *to != Some(from));
        if !args.closest {
            rows.extend(own);
            continue;
        }
        let rank = |(_, _, answer): &Row| match answer {
            Ok(trip) => (0, trip.cost.to_bits()),
            Err(status) => (1 + u8::from(*status == "goal_blocked"), 0),
        };
        rows.extend(
            own.min_by_key(rank).map(|(from, to, answer)| (from, answer.ok().and(to), answer)),
        );
    }
    Ok(rows)
}
