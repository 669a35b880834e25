use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use taut_cli::answers::Routers;
use taut_cli::workload::{DEFAULT_MOVERS, Fixture, Timings, Workload};

use crate::options::{Agent, Floors, MapFile, Prepare};
use crate::output::{self, ReportFormat, Verdict};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    map: MapFile,
    /// A Moving AI .scen, or CSV with from_x,from_y,to_x,to_y and optionally radius, ignore, from_floor and to_floor
    queries: PathBuf,
    /// What happens between queries, and counts towards their time
    #[arg(long, value_enum, default_value_t = Workload::Static)]
    workload: Workload,
    /// How many boxes move in --workload movers [default: 100]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(..=1_000_000))]
    movers: Option<u32>,
    /// How to print the times
    #[arg(long, value_enum, default_value_t)]
    format: ReportFormat,
    #[command(flatten)]
    floors: Floors,
    #[command(flatten)]
    prepare: Prepare,
    #[command(flatten)]
    agent: Agent,
}

pub fn run(args: &Args) -> Result<Verdict> {
    ensure!(
        !args.prepare.is_wanted || args.workload == Workload::Static,
        "--prepare is for a map that stands still; use --workload static"
    );
    ensure!(
        args.movers.is_none() || args.workload == Workload::Movers,
        "--movers is for --workload movers"
    );

    let start = Instant::now();
    let (map, rows) = args.map.open_with_queries(&args.queries, args.floors)?;
    let mut setup = start.elapsed();
    let file = || args.queries.display().to_string();
    ensure!(!rows.is_empty(), "{}: there are no queries to time", file());
    args.map.check_scenario(&map, &args.queries, &rows)?;
    let start = Instant::now() - setup;
    let travel = args.agent.travel(&map)?;
    let mut timings = Timings::default();
    if args.prepare.is_wanted {
        for (_, rows) in args.agent.by_radius(&rows) {
            let routers = Routers::new(&map, travel.clone(), &rows).with_context(file)?;
            let routers = routers.prepared(|router| args.prepare.apply(router))?;
            // All but the queries is setup, the tracing of a grid's outlines too.
            setup = start.elapsed() - timings.times.iter().sum::<Duration>();
            for row in &rows {
                let _ = timings.record(Instant::now(), || routers.find(row))?;
            }
        }
    } else {
        let mut fixture = Fixture::new(&map, travel, &rows)?;
        fixture.movers = args.movers.map_or(DEFAULT_MOVERS, |count| count as usize);
        if args.agent.radius > 0.0 {
            fixture.radius = args.agent.radius;
        }
        timings = fixture.run(args.workload).with_context(file)?;
    }

    let to_nanos = |micros: f64| (micros * 1e3).round() / 1e3;
    let (queries, counters) = (timings.times.len(), timings.counters);
    let mean = |total: u64| (total as f64 / queries as f64 * 10.0).round() / 10.0;
    let mut fields = vec![
        ("mean_micros", to_nanos(timings.mean_micros()).into()),
        ("p99_micros", to_nanos(timings.p99_micros()).into()),
        ("queries", queries.into()),
        ("found", timings.outcomes.iter().flatten().count().into()),
        ("setup_seconds", (setup.as_micros() as f64 / 1e6).into()),
        ("mean_expansions", mean(counters.expansions()).into()),
        ("mean_edges_tested", mean(counters.edges_tested()).into()),
        ("mean_bvh_nodes_visited", mean(counters.bvh_nodes_visited()).into()),
        ("mean_cache_hits", mean(counters.cache_hits()).into()),
        ("mean_cache_misses", mean(counters.cache_misses()).into()),
    ];
    fields.extend(timings.memory.iter().map(|&(name, bytes)| (name, bytes.into())));
    output::report(args.format, &fields)?;
    Ok(Verdict::Done)
}
