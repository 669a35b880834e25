//! Opening and saving maps.

mod dialogs;
#[cfg_attr(target_family = "wasm", path = "browser.rs")]
#[cfg_attr(not(target_family = "wasm"), path = "desktop.rs")]
mod platform;
mod reading;
mod source;

use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, Sender, channel};

use eframe::egui::Context;
use taut_map::Map;

pub use self::reading::Reading;
use self::source::{Arrival, Source, file_name};

pub struct Files {
    reading: Reading,
    /// The files that were last tried.
    sources: Vec<Source>,
    /// A browser reads files in its own time, so all of them come through here.
    arrivals: (Sender<Arrival>, Receiver<Arrival>),
    /// The layers that the last Tiled map had to choose from.
    layers: Vec<String>,
    dialog: Option<Dialog>,
    open_name: String,
    save_name: String,
    is_lossy: bool,
    notice: Option<Notice>,
}

#[derive(Clone, Copy, PartialEq)]
enum Dialog {
    Open,
    Save,
}

struct Notice {
    title: String,
    lines: Vec<String>,
    is_failure: bool,
    is_about_opening: bool,
}

impl Default for Files {
    fn default() -> Self {
        Self {
            reading: Reading::default(),
            sources: Vec::new(),
            arrivals: channel(),
            layers: Vec::new(),
            dialog: None,
            open_name: String::new(),
            save_name: String::new(),
            is_lossy: false,
            notice: None,
        }
    }
}

impl Files {
    pub fn request(&mut self, path: PathBuf, reading: Reading) {
        self.reading = reading;
        self.arrivals.0.send(Ok(vec![Source { path, bytes: None }])).ok();
    }

    pub fn begin_open(&mut self) {
        self.dialog = Some(Dialog::Open);
        self.notice.take_if(|notice| !(notice.is_failure && notice.is_about_opening));
    }

    pub fn begin_save(&mut self) {
        (self.dialog, self.notice) = (Some(Dialog::Save), None);
        (self.save_name, self.is_lossy) = ("scene.taut".into(), false);
    }

    /// The map from files that have been dropped or chosen, if they hold one.
    pub fn receive(&mut self, context: &Context) -> Option<Map> {
        let dropped = context.input(|input| input.raw.dropped_files.clone());
        if !dropped.is_empty() {
            // Options that are out of sight were meant for another file.
            if self.dialog.is_none() && !dropped.iter().any(|file| self.is_missing(file.path())) {
                self.reading = Reading::default();
            }
            platform::fetch(dropped, self.arrivals.0.clone(), context);
        }
        let opened = self.arrivals.1.try_recv().ok()?.and_then(|sources| self.open(sources));
        let (title, lines) = match &opened {
            Ok(map) => {
                (format!("Opened {}", file_name(self.open_name.as_ref())), map.notes().to_vec())
            }
            Err(message) => ("The file could not be opened".into(), vec![message.clone()]),
        };
        self.notice =
            Some(Notice { title, lines, is_failure: opened.is_err(), is_about_opening: true });
        self.dialog.take_if(|dialog| opened.is_ok() || *dialog == Dialog::Save);
        opened.ok()
    }

    /// Whether the last map failed for want of this file.
    fn is_missing(&self, path: &Path) -> bool {
        let failure =
            self.notice.as_ref().filter(|notice| notice.is_failure && notice.is_about_opening);
        let is_new = self.sources.iter().all(|source| source.path.file_name() != path.file_name());
        is_new && failure.is_some_and(|failure| failure.lines.concat().contains(&file_name(path)))
    }

    fn open(&mut self, mut sources: Vec<Source>) -> Result<Map, String> {
        if sources.iter().any(|source| source.bytes.is_some() && self.is_missing(&source.path)) {
            sources.append(&mut self.sources);
        }
        sources.sort_by_key(|source| rank(&source.path));
        self.sources = sources;
        let (main, others) = self.sources.split_first().ok_or("no file was chosen")?;
        let name = main.path.display().to_string();
        if std::mem::replace(&mut self.open_name, name) != self.open_name {
            self.layers.clear();
        }
        let companions =
            others.iter().filter_map(|other| Some((&other.path, other.bytes.clone()?)));
        let loader = companions
            .fold(self.reading.loader(), |loader, (path, bytes)| loader.companion(path, bytes));
        let map = match &main.bytes {
            Some(bytes) => loader.read(&main.path, bytes),
            None => loader.open(&main.path),
        };
        let map = map.map_err(|error| {
            if !error.layers().is_empty() {
                (self.layers, self.dialog) = (error.layers().to_vec(), Some(Dialog::Open));
            }
            error.to_string()
        })?;
        if map.has_links() || map.has_floors() || map.has_one_way_cells() {
            let remedy = "draw the map with `taut info --draw`";
            return Err(format!(
                "the playground cannot show links, floors or one-way cells; {remedy}"
            ));
        }
        Ok(map)
    }

    fn save(&mut self, map: &Map) {
        let saved = platform::save(map, self.save_name.as_ref(), self.is_lossy);
        let is_failure = saved.is_err();
        let (title, lines) = match saved {
            Ok(notes) => (format!("Saved {}", self.save_name), notes),
            Err(error) => ("The map could not be saved".into(), vec![error.to_string()]),
        };
        self.notice = Some(Notice { title, lines, is_failure, is_about_opening: false });
        self.dialog.take_if(|_| !is_failure);
    }
}

/// Of several files, the map is the one that refers to the others.
fn rank(path: &Path) -> u8 {
    match path.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
        Some("shp" | "yaml" | "yml" | "tmx" | "tmj") => 0,
        Some("tsx" | "tsj" | "tx" | "tj" | "prj" | "scen") => 2,
        _ => 1,
    }
}
