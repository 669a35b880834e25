use std::path::PathBuf;

use anyhow::Result;
use taut_formats::MapExt;

use crate::options::MapFile;
use crate::output::{self, Verdict};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    map: MapFile,
    /// A .geojson or .wkt file; for a grid also .map, .txt, .csv, .png, .pgm, .bmp or ROS .yaml
    output: PathBuf,
}

pub fn run(args: &Args) -> Result<Verdict> {
    let notes = args.map.open()?.save(&args.output)?;
    output::note_on(&args.output, &notes);
    Ok(Verdict::Done)
}
