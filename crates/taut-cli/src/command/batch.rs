use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use indicatif::ProgressBar;
use serde_json::Value;
use taut::Filter;
use taut_cli::answers::{Answer, Routers};
use taut_formats::{Expected, Picture, QueryRow};
use taut_map::{Map, Route, Travel, Units};

use crate::options::{Agent, Ends, Floors, MapFile, Prepare, Threads};
use crate::output::{self, Figures, TableFormat, Verdict};
use crate::{pipe, routes_file};

const DIFFERENCES_SHOWN: usize = 20;
/// The most rows that are answered before they are printed: a few megabytes of cells.
const BLOCK_ROWS: usize = 1 << 14;
/// How exact lengths on the ground are stated to be.
const GROUND_TOLERANCE: f64 = 1e-4;
const PATHS_DRAWN: usize = 1000;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    map: MapFile,
    /// A Moving AI .scen, or CSV with from_x,from_y,to_x,to_y and optionally id, radius, ignore, from_floor, to_floor, expected_status, expected
    queries: PathBuf,
    /// Compare each answer with the file's expected values
    #[arg(long)]
    check: bool,
    /// The fraction by which a length may differ, beyond the file's rounding [default: 1e-7, on the ground 1e-4, at any angle across terrain the accuracy]
    #[arg(long, value_name = "F", requires = "check", value_parser = fraction)]
    check_tolerance: Option<f64>,
    /// Write the paths to a .geojson file, with a feature for each query
    #[arg(long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Draw the map and the paths of the first 1,000 queries to a .svg or .png file
    #[arg(long, value_name = "FILE")]
    draw: Option<PathBuf>,
    #[command(flatten)]
    ends: Ends,
    #[command(flatten)]
    threads: Threads,
    /// How to print the answers; geojson has the paths too
    #[arg(long, value_enum, default_value_t)]
    format: TableFormat,
    #[command(flatten)]
    floors: Floors,
    #[command(flatten)]
    prepare: Prepare,
    #[command(flatten)]
    agent: Agent,
}

fn fraction(text: &str) -> Result<f64, &'static str> {
    text.parse()
        .ok()
        .filter(|number| (0.0..1.0).contains(number))
        .ok_or("expected a fraction such as 1e-9")
}

pub fn run(args: &Args) -> Result<Verdict> {
    args.threads.start()?;
    let (map, rows) = args.map.open_with_queries(&args.queries, args.floors)?;
    let travel = args.ends.travel(&args.agent, &map)?;
    args.map.check_scenario(&map, &args.queries, &rows)?;
    let file = || args.queries.display().to_string();
    ensure!(
        !args.check || rows.iter().any(|row| row.expected.is_some()),
        "{}: --check needs values under the column expected or expected_status",
        file()
    );
    let routers = Routers::for_batch(&map, travel.clone(), &rows).with_context(file)?;
    let mut off_map = rows.iter().filter_map(|row| Some((row.line, routers.check(row).err()?)));
    if let Some((line, cause)) = off_map.next() {
        let count = 1 + off_map.count();
        let note = format!("invalid rows: {count}; the first is line {line}: {cause}");
        output::note_on(&args.queries, &[note]);
    }
    if let Some(target) = &args.draw {
        let mut picture = Picture::new(&map);
        for row in rows.iter().take(PATHS_DRAWN) {
            picture = routers.find(row)?.iter().fold(picture, Picture::route);
        }
        picture.save(target)?;
    }
    if let Some(target) = &args.output {
        routes_file::check(&map, target, &[("queries", &args.queries)])?;
    }
    // The exit status of --check and the file are results too, so a closed pipe does not end those.
    if !args.check && args.output.is_none() {
        pipe::watch();
    }
    let is_geojson = args.format == TableFormat::Geojson;
    let (mut outcomes, keeps_routes) = (Vec::new(), is_geojson || args.output.is_some());
    let routers = match (args.prepare.is_wanted, routers.count()) {
        (false, _) => routers,
        (true, ..=1) => routers.prepared(|router| args.prepare.apply(router))?,
        (true, _) if keeps_routes => routers,
        (true, _) => {
            outcomes = answer_by_radius(args, &map, travel, &rows).with_context(file)?;
            routers
        }
    };
    let figures = Figures::new(map.may_cost_other_than_length(), args.ends.may_move());
    if keeps_routes {
        outcomes = write_routes(args, &map, &routers, &rows, &figures)?;
    }
    let bar = output::progress_beside_table((rows.len() - outcomes.len()) as u64);
    let mut blocks = output::blocks(rows.len(), BLOCK_ROWS).map(|block| {
        if outcomes.len() < block.end {
            outcomes.extend(answer(&routers, &rows[block.clone()], &bar).with_context(file)?);
        }
        Ok(Vec::from_iter(
            block.map(|index| cells(&map, index, &rows[index], figures.cells(outcomes[index]))),
        ))
    });
    let names = ["id", "from_x", "from_y", "to_x", "to_y"].into_iter();
    let floors = ["from_floor", "to_floor"].into_iter().filter(|_| map.has_floors());
    let names = names.chain(floors).chain(figures.names());
    if !is_geojson {
        output::table(args.format, &Vec::from_iter(names), blocks.by_ref())?;
    }
    if args.check {
        blocks.try_for_each(|block| block.map(drop))?;
    }
    bar.finish_and_clear();
    Ok(if args.check {
        let on_ground = (map.frame().units() != Units::Planar).then_some(GROUND_TOLERANCE);
        let accuracy = args.agent.accuracy.unwrap_or(Filter::DEFAULT_ACCURACY);
        let tolerance = |row: &QueryRow| {
            let is_approximate =
                routers.is_approximate(row).then_some(accuracy + on_ground.unwrap_or(0.0));
            args.check_tolerance.or(is_approximate).or(on_ground)
        };
        check(&file(), tolerance, &rows, &outcomes)
    } else {
        Verdict::Done
    })
}

/// Prepares one radius at a time, so that only one prepared map is in memory.
fn answer_by_radius(
    args: &Args,
    map: &Map,
    travel: Travel,
    rows: &[QueryRow],
) -> Result<Vec<Answer>> {
    let mut outcomes = vec![Ok(Default::default()); rows.len()];
    for (places, rows) in args.agent.by_radius(rows) {
        let routers = Routers::for_batch(map, travel.clone(), &rows)?;
        let routers = routers.prepared(|router| args.prepare.apply(router))?;
        let answers = answer(&routers, &rows, &output::progress("searching", rows.len() as u64))?;
        places.into_iter().zip(answers).for_each(|(place, answer)| outcomes[place] = answer);
    }
    Ok(outcomes)
}

/// Writes a feature for each row, with its id and its figures, to the file or the output or both.
fn write_routes(
    args: &Args,
    map: &Map,
    routers: &Routers,
    rows: &[QueryRow],
    figures: &Figures,
) -> Result<Vec<Answer>> {
    let bar = output::progress("searching", rows.len() as u64);
    let count = || {
        bar.inc(1);
        pipe::is_closed()
    };
    let routes = routers.find_all(rows, count, |route| route)?;
    let trips = routes.iter().map(|route| route.as_ref().map(Route::trip).map_err(|it| *it));
    let answers = Vec::from_iter(trips);
    let names = Vec::from_iter(["id"].into_iter().chain(figures.names()));
    let features = routes.into_iter().enumerate().map(|(index, route)| {
        let values = [id(index, &rows[index])].into_iter().chain(figures.cells(answers[index]));
        output::feature(&names, values, route.ok())
    });
    bar.finish_and_clear();
    routes_file::write(map, features, args.output.as_deref(), args.format)?;
    Ok(answers)
}

fn id(index: usize, row: &QueryRow) -> Value {
    row.id.clone().unwrap_or_else(|| index.to_string()).into()
}

fn answer(routers: &Routers, rows: &[QueryRow], bar: &ProgressBar) -> Result<Vec<Answer>> {
    routers.answer_all(rows, || {
        bar.inc(1);
        pipe::is_closed()
    })
}

fn cells(
    map: &Map,
    index: usize,
    row: &QueryRow,
    figures: impl Iterator<Item = Value>,
) -> Vec<Value> {
    let ends = [row.from.x, row.from.y, row.to.x, row.to.y].map(Value::from);
    let floors = [row.from_floor, row.to_floor].into_iter().filter(|_| map.has_floors());
    let floors = floors.map(|floor| floor.unwrap_or(map.floor_number()).into());
    [id(index, row)].into_iter().chain(ends).chain(floors).chain(figures).collect()
}

fn check(
    file: &str,
    tolerance: impl Fn(&QueryRow) -> Option<f64>,
    rows: &[QueryRow],
    outcomes: &[Answer],
) -> Verdict {
    let (mut checked, mut differences) = (0, 0);
    for (row, outcome) in rows.iter().zip(outcomes) {
        let Some(expected) = row.expected else { continue };
        let outcome = outcome.map(|trip| trip.cost);
        checked += 1;
        if !tolerance(row).into_iter().fold(expected, Expected::with_tolerance).accepts(outcome) {
            differences += 1;
            if differences <= DIFFERENCES_SHOWN {
                let answer = outcome.map_or_else(str::to_owned, |length| length.to_string());
                output::tell(format_args!(
                    "{file}: line {}: expected {expected}, got {answer}",
                    row.line
                ));
            }
        }
    }
    output::tell(format_args!("{} of {checked} answers are as expected", checked - differences));
    if checked < rows.len() {
        output::tell(format_args!("note: rows with nothing to check: {}", rows.len() - checked));
    }
    if differences == 0 { Verdict::Done } else { Verdict::Negative }
}
