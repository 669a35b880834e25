//! Opening maps.

use std::sync::mpsc::{Receiver, Sender, channel};

use eframe::egui::{Context, RichText, Ui};
use taut_map::Map;

use super::bundle::Bundle;
use super::dialog::{self, HAS_DISK};
use super::platform;
use super::reading::{Reading, respelled};
use super::source::{Arrival, Role, Source};
use crate::chrome::notice::Notice;

pub struct Opener {
    /// A browser reads files in its own time, so all of them come through here.
    arrivals: (Sender<Arrival>, Receiver<Arrival>),
    /// The options in the dialog, for the next file that arrives.
    reading: Reading,
    last: Option<Attempt>,
    dialog: Option<Dialog>,
    /// The path in the dialog.
    name: String,
}

/// The last file that was tried.
struct Attempt {
    bundle: Bundle,
    reading: Reading,
    failure: Option<String>,
    /// The layers that a Tiled map has to choose from.
    layers: Vec<String>,
}

#[derive(Clone, Copy, PartialEq)]
enum Dialog {
    /// For any file.
    New,
    /// For the last file again, with its own options.
    Again,
}

impl Default for Opener {
    fn default() -> Self {
        let (reading, name) = Default::default();
        Self { arrivals: channel(), reading, last: None, dialog: None, name }
    }
}

impl Opener {
    pub fn request(&mut self, source: Source, reading: Reading) {
        self.reading = reading;
        self.arrivals.0.send(Ok(vec![source])).ok();
    }

    /// Shows the dialog with every option at its default.
    pub fn begin(&mut self) {
        (self.dialog, self.reading) = (Some(Dialog::New), Reading::default());
    }

    pub fn begin_again(&mut self) {
        self.reading = self.last.as_ref().map(|last| last.reading.clone()).unwrap_or_default();
        self.dialog = Some(Dialog::Again);
    }

    pub fn is_open(&self) -> bool {
        self.dialog.is_some()
    }

    /// What came of files that have been dropped or chosen.
    pub fn receive(&mut self, context: &Context) -> Option<(Option<Map>, Notice)> {
        let dropped = context.input(|input| input.raw.dropped_files.clone());
        if !dropped.is_empty() {
            // The options of that dialog are for another file.
            if self.dialog.take_if(|dialog| *dialog == Dialog::Again).is_some() {
                self.reading = Reading::default();
            }
            platform::fetch(dropped, self.arrivals.0.clone(), context);
        }
        let opened = self.arrivals.1.try_recv().ok()?.and_then(|sources| self.open(sources));
        let (map, mut notice) = match opened {
            Ok((map, notice)) => (Some(map), notice),
            Err(cause) => (None, Notice::failure("The file could not be opened", cause)),
        };
        notice.offers_options = self.last.is_some();
        if map.is_some() || self.dialog.is_none() {
            (self.dialog, self.reading) = (None, Reading::default());
        }
        Some((map, notice))
    }

    fn open(&mut self, sources: Vec<Source>) -> Result<(Map, Notice), String> {
        let (bundle, reading) = self.bundle(sources).ok_or("no file was chosen")?;
        let (map, name) = (bundle.read(reading.loader()), bundle.main.name());
        let mut notice = Notice::new(format!("Opened {name}"), bundle.notes());
        let map = map.map_err(|error| error.reworded(respelled));
        let layers = map.as_ref().err().map_or(Vec::new(), |error| error.layers().to_vec());
        let (map, needs_layer) = (map.map_err(|error| error.to_string()), !layers.is_empty());
        self.name = bundle.main.path.display().to_string();
        self.last = Some(Attempt { bundle, reading, failure: map.as_ref().err().cloned(), layers });
        if needs_layer {
            self.begin_again();
        }
        notice.lines.extend(map.iter().flat_map(Map::notes).map(|note| respelled(note)));
        Ok((map?, notice))
    }

    /// A file that the last map lacked joins that map. One that came just before a map may be its
    /// image, unless it was already another's.
    fn bundle(&mut self, mut sources: Vec<Source>) -> Option<(Bundle, Reading)> {
        let mut reading = self.reading.clone();
        let mut spare = Vec::new();
        if let Some(last) = self.last.take() {
            let is_lacked = |source: &Source| {
                last.failure.as_ref().is_some_and(|failure| source.is_named_in(failure))
                    && last.bundle.may_need(source)
            };
            if sources.iter().any(is_lacked) && sources.iter().all(|it| it.role() != Role::Lead) {
                reading = last.reading;
                sources.splice(..0, last.bundle.into_sources());
            } else if last.bundle.main.role() != Role::Lead {
                spare = last.bundle.into_sources();
            }
        }
        Some((Bundle::of(sources, spare)?, reading))
    }

    /// `failure` is the message on what was last tried.
    pub fn show(&mut self, context: &Context, failure: Option<&Notice>) {
        let Some(kind) = self.dialog else { return };
        if !dialog::show(context, "open", |ui| self.show_form(ui, kind, failure)) {
            (self.dialog, self.reading) = (None, Reading::default());
        }
    }

    fn show_form(&mut self, ui: &mut Ui, kind: Dialog, failure: Option<&Notice>) {
        let is_new = kind == Dialog::New;
        ui.label(RichText::new(if is_new { "Open a map" } else { "Read it again" }).size(20.0));
        if is_new {
            ui.weak(
                "A scene, GeoJSON, WKT, a mesh, a Moving AI map, CSV, an image, ROS or Tiled. \
                 You can also drop a file on the window at any time.",
            );
        }
        let (is_browsing, is_entered) =
            dialog::name_row(ui, &mut self.name, is_new && HAS_DISK, is_new);
        if is_browsing {
            platform::choose_files(self.arrivals.0.clone(), ui.ctx());
        }
        failure.into_iter().for_each(|notice| notice.show_inline(ui));
        let last = self.last.as_ref().filter(|it| it.bundle.main.path == *self.name.trim());
        self.reading.show(ui, last.map_or(&[], |last| &last.layers));
        if dialog::confirm(ui, "Open", !self.name.is_empty()) || is_entered {
            let sources = match last {
                Some(last) => last.bundle.clone().into_sources(),
                None => vec![Source::on_disk(self.name.trim())],
            };
            self.arrivals.0.send(Ok(sources)).ok();
            ui.ctx().request_repaint();
        }
    }
}
