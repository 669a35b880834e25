use std::path::PathBuf;

use anyhow::Result;
use taut_formats::MapExt;

use crate::options::MapFile;
use crate::output::{self, Verdict};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    map: MapFile,
    /// A .taut, .geojson or .wkt file; for a grid also .map, .txt, .csv, .png, .pgm, .bmp or ROS .yaml
    output: PathBuf,
    /// Write the map even if the format cannot hold all that its answers depend on
    #[arg(long)]
    lossy: bool,
}

pub fn run(args: &Args) -> Result<Verdict> {
    let map = args.map.open()?;
    let notes = if args.lossy { map.save_lossy(&args.output) } else { map.save(&args.output) }?;
    output::note_on(&args.output, &notes);
    Ok(Verdict::Done)
}
