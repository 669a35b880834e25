//! The `taut` command.

mod command;
mod goals;
mod links;
mod options;
mod output;
mod pipe;
mod recording;
mod routes_file;
mod via;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

use crate::command::{batch, bench, convert, crowd, generate, info, matrix, path, reach};
use crate::output::Verdict;

/// Exact shortest paths in 2D, on grids and among polygons.
#[derive(Parser)]
#[command(name = "taut", version)]
#[command(
    after_help = "Exit status: 0 done; 1 no path, or --check found a difference; 2 bad usage or input."
)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Find the shortest path between two points
    Path(path::Args),
    /// Answer a file of queries
    Batch(batch::Args),
    /// Find the distance between the points of a file or of two, or to the closest
    Matrix(matrix::Args),
    /// Find where an agent can get to within a cost
    Reach(reach::Args),
    /// Walk many agents to their goals, with no overlap
    Crowd(crowd::Args),
    /// Time a file of queries on one thread
    Bench(bench::Args),
    /// Describe a map
    Info(info::Args),
    /// Write a map in another format
    Convert(convert::Args),
    /// Make a random map
    Generate(generate::Args),
}

fn main() -> ExitCode {
    let verdict = match Cli::parse().command {
        Command::Path(args) => path::run(&args),
        Command::Batch(args) => batch::run(&args),
        Command::Matrix(args) => matrix::run(&args),
        Command::Reach(args) => reach::run(&args),
        Command::Crowd(args) => crowd::run(&args),
        Command::Bench(args) => bench::run(&args),
        Command::Info(args) => info::run(&args),
        Command::Convert(args) => convert::run(&args),
        Command::Generate(args) => generate::run(&args),
    };
    match verdict {
        Ok(Verdict::Done) => ExitCode::SUCCESS,
        Ok(Verdict::Negative) => ExitCode::from(1),
        Err(error) if pipe::has_cancelled(&error) => ExitCode::SUCCESS,
        Err(error) => {
            output::tell(format_args!("error: {error:#}"));
            ExitCode::from(2)
        }
    }
}
