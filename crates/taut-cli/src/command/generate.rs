use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::ValueEnum;
use taut::grid::Grid;
use taut::{Obstacle, World};
use taut_formats::MapExt;
use taut_map::Map;

use crate::output::{self, Verdict};

/// What is generated must be within the limits of what is read.
const MOST_OBSTACLES: usize = 400_000;
const LONGEST_SIDE: usize = 16_384;

#[derive(clap::Args)]
pub struct Args {
    /// What to make
    kind: Kind,
    /// The number of obstacles [default: 100], or of cells along a maze's side [default: 41]
    #[arg(long, value_name = "N")]
    count: Option<usize>,
    /// The same seed gives the same map
    #[arg(long, value_name = "S", default_value_t = 0)]
    seed: u64,
    /// Write to a file, in the format of its extension, instead of printing GeoJSON or a .map
    #[arg(long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Write the file even if its format cannot hold all that the map's answers depend on
    #[arg(long, requires = "output")]
    lossy: bool,
}

#[derive(Clone, Copy, ValueEnum)]
enum Kind {
    /// Scattered convex polygons
    Polygons,
    /// Scattered circles
    Circles,
    /// Squares in rows and columns
    Squares,
    /// A grid with one route between any two cells
    Maze,
}

pub fn run(args: &Args) -> Result<Verdict> {
    let map = generate(args)?;
    if let Some(file) = &args.output {
        output::note_on(file, &if args.lossy { map.save_lossy(file) } else { map.save(file) }?);
    } else {
        let encoded = map.encode(if map.grid().is_some() { "out.map" } else { "out.geojson" })?;
        output::print(|out| encoded.files.iter().try_for_each(|(_, bytes)| out.write_all(bytes)))?;
    }
    Ok(Verdict::Done)
}

fn generate(&Args { kind, count, seed, .. }: &Args) -> Result<Map> {
    let obstacles = || {
        let count = count.unwrap_or(100);
        ensure!(count <= MOST_OBSTACLES, "--count can be at most {MOST_OBSTACLES}");
        Ok(count)
    };
    let world: Result<World, _> = match kind {
        Kind::Polygons => {
            taut_scenes::convex_polygons(obstacles()?, seed).iter().map(Obstacle::polygon).collect()
        }
        Kind::Squares => taut_scenes::squares(obstacles()?).iter().map(Obstacle::polygon).collect(),
        Kind::Circles => {
            let circles = taut_scenes::circles(obstacles()?, seed);
            circles.into_iter().map(|(center, radius)| Obstacle::circle(center, radius)).collect()
        }
        Kind::Maze => {
            let side = count.unwrap_or(41);
            ensure!(
                (3..=LONGEST_SIDE).contains(&side),
                "a maze's --count is its side, from 3 to {LONGEST_SIDE}"
            );
            return Ok(Grid::from_blocked(
                side,
                side,
                &taut_scenes::maze(side, side, seed).blocked,
            )?
            .into());
        }
    };
    Ok(world?.into())
}
