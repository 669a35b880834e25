//! The dialog for saving.

use std::path::{Path, PathBuf};

use eframe::egui::{Context, RichText, Ui};
use taut_formats::MapExt;
use taut_map::Map;

use super::dialog::{self, HAS_DISK};
use super::platform;
use super::reading::respelled;
use crate::chrome::notice::Notice;
use crate::chrome::widgets;
use crate::setup::Setup;

const SCENE: &str = "taut";
const WORLD_FORMATS: &[(&str, &str)] = &[(SCENE, "Scene"), ("geojson", "GeoJSON"), ("wkt", "WKT")];
const GRID_FORMATS: &[(&str, &str)] = &[
    (SCENE, "Scene"),
    ("geojson", "GeoJSON"),
    ("yaml", "ROS"),
    ("map", "Moving AI"),
    ("csv", "CSV"),
    ("png", "PNG"),
];
/// Those that have no button, but can be typed.
const OTHER_EXTENSIONS: [&str; 6] = ["json", "wkt", "yml", "txt", "pgm", "bmp"];

pub struct Saver {
    map: Map,
    setup: Setup,
    name: String,
    /// The extension of a name that has none.
    format: &'static str,
    /// What the last format that was looked at would leave out, or why it cannot be written.
    preview: Option<(&'static str, Option<Notice>)>,
    failure: Option<Notice>,
}

impl Saver {
    pub fn new(map: Map, setup: Setup) -> Self {
        Self { map, setup, name: "scene.taut".into(), format: SCENE, preview: None, failure: None }
    }

    /// `Some` once it has closed, with the message if it has saved.
    pub fn show(&mut self, context: &Context) -> Option<Option<Notice>> {
        let mut saved = None;
        let is_open = dialog::show(context, "save", |ui| saved = self.show_form(ui));
        (!is_open || saved.is_some()).then_some(saved)
    }

    /// The name's extension, if it is that of a format.
    fn extension(&self) -> Option<&'static str> {
        let typed = Path::new(self.name.trim()).extension()?;
        let mut all = GRID_FORMATS.iter().map(|format| format.0).chain(OTHER_EXTENSIONS);
        all.find(|known| typed.eq_ignore_ascii_case(known))
    }

    fn path(&self) -> PathBuf {
        let path = Path::new(self.name.trim());
        if self.extension().is_some() {
            path.into()
        } else {
            path.with_added_extension(self.format)
        }
    }

    fn show_form(&mut self, ui: &mut Ui) -> Option<Notice> {
        ui.label(RichText::new("Save the scene").size(20.0));
        ui.add_space(4.0);
        let formats = if self.map.grid().is_some() { GRID_FORMATS } else { WORLD_FORMATS };
        for row in formats.chunks(3) {
            if let Some(extension) = widgets::buttons(ui, Some(self.format), row) {
                self.name = self.path().with_extension(extension).display().to_string();
            }
        }
        let (is_browsing, is_entered) = dialog::name_row(ui, &mut self.name, true, HAS_DISK);
        let chosen = is_browsing.then(|| platform::choose_target(&self.path())).flatten();
        let was_chosen = chosen.map(|path| self.name = path.display().to_string()).is_some();
        // What a format leaves out has been on show before it can be written.
        let was_shown = self.extension().is_none_or(|extension| extension == self.format);
        self.format = self.extension().unwrap_or(self.format);

        let is_refused = self.show_preview(ui);
        let is_taken = self.path().exists();
        if is_taken {
            widgets::remark(ui, "There is a file of this name already.");
        }
        self.failure.iter().for_each(|notice| notice.show_inline(ui));
        let can_save = !self.name.trim().is_empty() && !is_refused;
        let is_clicked = dialog::confirm(ui, if is_taken { "Replace" } else { "Save" }, can_save);
        // The system's dialog has asked before replacing, but only about the name as it was typed.
        let is_agreed = (was_chosen && self.extension().is_some()) || (is_entered && !is_taken);
        if !(can_save && was_shown && (is_clicked || is_agreed)) {
            return None;
        }
        let saved = self.save();
        self.failure = saved.clone().err().map(|it| Notice::failure("It could not be saved", it));
        saved.ok().map(|names| Notice::new(format!("Saved {names}"), [""; 0]))
    }

    /// Tells whether the format is refused.
    fn show_preview(&mut self, ui: &mut Ui) -> bool {
        if self.preview.as_ref().is_none_or(|(format, _)| *format != self.format) {
            self.preview = Some((self.format, (self.format != SCENE).then(|| self.losses())));
            self.failure = None;
        }
        let losses = self.preview.as_ref().and_then(|(_, losses)| losses.as_ref());
        match losses {
            Some(losses) => losses.show_inline(ui),
            None => {
                widgets::remark(ui, &format!("It holds all of the map, and {}.", self.setup.name()))
            }
        }
        losses.is_some_and(|losses| losses.is_failure)
    }

    fn losses(&self) -> Notice {
        let encoded = match self.map.encode_standalone(self.path()) {
            Ok(encoded) => encoded,
            Err(error) => {
                let cause = error.reworded(respelled).to_string();
                return Notice::failure("This format cannot hold the map", cause);
            }
        };
        let is_traced =
            self.map.grid().is_some() && ["geojson", "json", "wkt"].contains(&self.format);
        let cells = is_traced.then_some("the cells, but for their outlines");
        let omitted = encoded.omitted().iter().copied().chain(cells).chain([self.setup.name()]);
        // The first note lists the same.
        let notes = encoded.notes.iter().skip(usize::from(!encoded.omitted().is_empty()));
        let notes = notes.map(|note| format!("Note: {}", respelled(note)));
        Notice::new("This format leaves out", omitted.map(|it| format!("• {it}")).chain(notes))
    }

    /// Gives the names of the files.
    fn save(&self) -> Result<String, String> {
        let with_setup = (self.format == SCENE).then(|| self.setup.attached_to(&self.map));
        let map = with_setup.as_ref().unwrap_or(&self.map);
        let saved = map.encode_standalone(self.path()).and_then(|encoded| {
            let names =
                Vec::from_iter(encoded.files.iter().rev().map(|it| it.0.display().to_string()));
            platform::save(map, encoded).map(|()| names.join(" and "))
        });
        saved.map_err(|error| error.reworded(respelled).to_string())
    }
}
