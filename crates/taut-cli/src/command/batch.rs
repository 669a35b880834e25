use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use taut_cli::answers::{Outcome, Routers};
use taut_formats::{Expected, Picture, QueryRow};

use crate::options::{Agent, MapFile, Prepare, TableFormat, Threads};
use crate::{Verdict, output};

const DIFFERENCES_SHOWN: usize = 20;
const PATHS_DRAWN: usize = 1000;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    map: MapFile,
    /// A Moving AI .scen, or CSV with from_x,from_y,to_x,to_y and optionally id, radius, expected_status, expected
    queries: PathBuf,
    /// Compare each answer with the file's expected values
    #[arg(long)]
    check: bool,
    /// The fraction by which a length may differ, beyond the file's rounding [default: 1e-7]
    #[arg(long, value_name = "F", requires = "check", value_parser = fraction)]
    check_tolerance: Option<f64>,
    /// Draw the map and the paths of the first 1,000 queries to a .svg or .png file
    #[arg(long, value_name = "FILE")]
    draw: Option<PathBuf>,
    #[command(flatten)]
    threads: Threads,
    /// How to print the answers
    #[arg(long, value_enum, default_value_t)]
    format: TableFormat,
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
    let map = args.map.open()?;
    let travel = args.agent.travel(&map)?;
    let rows = taut_formats::open_queries(&args.queries)?;
    let file = || args.queries.display().to_string();
    ensure!(
        !args.check || rows.iter().any(|row| row.expected.is_some()),
        "{}: --check needs values under the column expected or expected_status",
        file()
    );
    let routers = Routers::new(&map, travel, &rows).with_context(file)?;
    if let Some(target) = &args.draw {
        args.map.protect_from(target)?;
        let mut picture = Picture::new(&map);
        for row in rows.iter().take(PATHS_DRAWN) {
            picture = routers.find(row)?.iter().fold(picture, Picture::route);
        }
        picture.save(target)?;
    }
    let outcomes = if args.prepare.is_wanted {
        // One radius at a time, so that only one prepared map is in memory.
        let mut outcomes = vec![Ok(0.0); rows.len()];
        for (places, rows) in args.agent.by_radius(&rows) {
            let routers = Routers::new(&map, travel, &rows)?;
            let routers = routers.prepared(|router| args.prepare.apply(router))?;
            let answers = answer(&routers, &rows).with_context(file)?;
            places.into_iter().zip(answers).for_each(|(place, answer)| outcomes[place] = answer);
        }
        outcomes
    } else {
        answer(&routers, &rows).with_context(file)?
    };

    let answers = rows.iter().zip(&outcomes).enumerate().map(|(index, (row, outcome))| {
        let id = row.id.clone().unwrap_or_else(|| index.to_string());
        let [status, length] = output::outcome_cells(*outcome);
        let (from, to) = (row.from, row.to);
        [id.into(), from.x.into(), from.y.into(), to.x.into(), to.y.into(), status, length]
    });
    output::table(
        args.format,
        ["id", "from_x", "from_y", "to_x", "to_y", "status", "length"],
        answers,
    )?;
    Ok(if args.check {
        check(&file(), args.check_tolerance, &rows, &outcomes)
    } else {
        Verdict::Done
    })
}

fn answer(routers: &Routers, rows: &[QueryRow]) -> Result<Vec<Outcome>> {
    let bar = output::progress("searching", rows.len() as u64);
    routers.answer_all(rows, || bar.inc(1))
}

fn check(file: &str, tolerance: Option<f64>, rows: &[QueryRow], outcomes: &[Outcome]) -> Verdict {
    let (mut checked, mut differences) = (0, 0);
    for (row, outcome) in rows.iter().zip(outcomes) {
        let Some(expected) = row.expected else { continue };
        checked += 1;
        if !tolerance.into_iter().fold(expected, Expected::with_tolerance).accepts(*outcome) {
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
