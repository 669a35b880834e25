//! Files on a disk.

use std::path::{Path, PathBuf};
use std::sync::mpsc::Sender;

use eframe::egui::{Context, DroppedFileHandle};
use taut_formats::{Encoded, Error, MapExt};
use taut_map::Map;

use super::source::{Arrival, Source, file_name};

pub fn fetch(dropped: Vec<DroppedFileHandle>, arrivals: Sender<Arrival>, _: &Context) {
    deliver(dropped.iter().map(|file| file.path().to_owned()), &arrivals);
}

pub fn choose_files(arrivals: Sender<Arrival>, _: &Context) {
    if let Some(path) = rfd::FileDialog::new().pick_file() {
        deliver([path], &arrivals);
    }
}

fn deliver(paths: impl IntoIterator<Item = PathBuf>, arrivals: &Sender<Arrival>) {
    arrivals.send(Ok(paths.into_iter().map(Source::on_disk).collect())).ok();
}

pub fn choose_target(suggestion: &Path) -> Option<PathBuf> {
    rfd::FileDialog::new().set_file_name(file_name(suggestion)).save_file()
}

pub fn save(map: &Map, encoded: Encoded) -> Result<(), Error> {
    map.save_encoded(encoded).map(drop)
}
