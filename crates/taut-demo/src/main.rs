//! Starts the playground in a window, or on a page's canvas.

#[cfg(target_family = "wasm")]
mod web;

/// A page starts the playground itself, once it has a canvas.
#[cfg(target_family = "wasm")]
fn main() {}

#[cfg(not(target_family = "wasm"))]
fn main() -> std::process::ExitCode {
    use clap::Parser;
    use taut_demo::{Playground, Reading};

    /// A playground for exact shortest paths
    #[derive(Parser)]
    #[command(version)]
    struct Arguments {
        /// A map in any format that the taut command reads
        map: Option<std::path::PathBuf>,
        #[command(flatten, next_help_heading = "Reading the map")]
        reading: Reading,
    }

    let Arguments { map, reading } = Arguments::parse();
    let viewport = eframe::egui::ViewportBuilder::default()
        .with_title("taut playground")
        .with_icon(eframe::egui::IconData::default())
        .with_inner_size([1280.0, 800.0])
        .with_min_inner_size([480.0, 360.0]);
    let options = eframe::NativeOptions { viewport, ..Default::default() };
    let create: eframe::AppCreator = Box::new(|_| {
        let mut playground = Playground::default();
        if let Some(map) = map {
            playground.open(map, reading);
        }
        Ok(Box::new(playground))
    });
    if let Err(error) = eframe::run_native("taut-demo", options, create) {
        eprintln!("error: cannot open a window: {error}");
        return 2.into();
    }
    0.into()
}
