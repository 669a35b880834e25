use std::path::PathBuf;
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use taut_cli::workload::Workload;

use crate::options::{Agent, MapFile, ReportFormat};
use crate::{Verdict, output};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    map: MapFile,
    /// A Moving AI .scen, or CSV with from_x,from_y,to_x,to_y and optionally radius
    queries: PathBuf,
    /// What happens between queries, and counts towards their time
    #[arg(long, value_enum, default_value_t = Workload::Static)]
    workload: Workload,
    /// How to print the times
    #[arg(long, value_enum, default_value_t)]
    format: ReportFormat,
    #[command(flatten)]
    agent: Agent,
}

pub fn run(args: &Args) -> Result<Verdict> {
    let rows = taut_formats::open_queries(&args.queries)?;
    let file = || args.queries.display().to_string();
    ensure!(!rows.is_empty(), "{}: there are no queries to time", file());

    let start = Instant::now();
    let map = args.map.open()?;
    let setup = start.elapsed();
    let timings = args.workload.run(&map, args.agent.travel(&map)?, &rows).with_context(file)?;

    let to_nanos = |micros: f64| (micros * 1e3).round() / 1e3;
    let fields = [
        ("mean_micros", to_nanos(timings.mean_micros()).into()),
        ("p99_micros", to_nanos(timings.p99_micros()).into()),
        ("queries", rows.len().into()),
        ("found", timings.outcomes.iter().flatten().count().into()),
        ("setup_seconds", (setup.as_micros() as f64 / 1e6).into()),
    ];
    output::report(args.format, &fields)?;
    Ok(Verdict::Done)
}
