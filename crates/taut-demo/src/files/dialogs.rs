//! The windows for opening and saving, and the message that follows.

use std::path::Path;

use eframe::egui::{
    Align, Align2, Area, Button, Color32, Context, FontId, Frame, Id, Key, LayerId, Layout, Modal,
    Order, Rect, RichText, ScrollArea, TextEdit, Ui, vec2,
};
use taut_map::Map;

use super::source::Source;
use super::{Dialog, Files, Notice, platform};
use crate::chrome::{theme, widgets};

const HAS_DISK: bool = cfg!(not(target_family = "wasm"));
const WIDTH: f32 = 420.0;
const WORLD_FORMATS: &[(&str, &str)] = &[("taut", "Scene"), ("geojson", "GeoJSON"), ("wkt", "WKT")];
const GRID_FORMATS: &[(&str, &str)] = &[
    ("taut", "Scene"),
    ("map", ".map"),
    ("geojson", "GeoJSON"),
    ("csv", "CSV"),
    ("png", "PNG"),
    ("yaml", "ROS"),
];

impl Files {
    pub fn show_dialog(&mut self, context: &Context, map: &Map) {
        let Some(dialog) = self.dialog else { return };
        let room = context.content_rect().size() - vec2(64.0, 64.0);
        let frame = Frame::window(&context.global_style()).inner_margin(20);
        let modal = Modal::new(Id::unique(("files", dialog as u8))).frame(frame);
        let modal = modal.backdrop_color(Color32::from_black_alpha(60)).show(context, |ui| {
            ui.set_width(WIDTH.min(room.x.max(0.0)));
            ScrollArea::vertical().min_scrolled_height(room.y).max_height(room.y).show(ui, |ui| {
                match dialog {
                    Dialog::Open => self.show_open(ui),
                    Dialog::Save => self.show_save(ui, map),
                }
            });
        });
        if modal.should_close() {
            (self.dialog, self.notice) = (None, None);
        }
    }

    fn show_open(&mut self, ui: &mut Ui) {
        ui.label(RichText::new("Open a map").size(20.0));
        ui.weak(
            "A scene, GeoJSON, WKT, .mesh, OBJ, .map, text, CSV, PNG, PGM, BMP, ROS or Tiled. \
             You can also drop a file on the window at any time.",
        );
        let (is_browsing, is_entered) = name_row(ui, &mut self.open_name, HAS_DISK, true);
        if is_browsing {
            platform::choose_files(self.arrivals.0.clone(), ui.ctx());
        }
        self.show_failure(ui);
        self.reading.show(ui, &self.layers);
        if confirm(ui, "Open", !self.open_name.is_empty()) || is_entered {
            let typed = || vec![Source { path: self.open_name.trim().into(), bytes: None }];
            self.arrivals.0.send(Ok(if HAS_DISK { typed() } else { self.sources.clone() })).ok();
            ui.ctx().request_repaint();
        }
    }

    fn show_save(&mut self, ui: &mut Ui, map: &Map) {
        ui.label(RichText::new("Save the map").size(20.0));
        ui.add_space(4.0);
        let formats = if map.grid().is_some() { GRID_FORMATS } else { WORLD_FORMATS };
        let path = Path::new(&self.save_name);
        let current =
            formats.iter().map(|format| format.0).find(|&e| path.extension() == Some(e.as_ref()));
        if let Some(extension) = widgets::buttons(ui, current, formats) {
            self.save_name = path.with_extension(extension).display().to_string();
        }
        let (is_browsing, is_entered) = name_row(ui, &mut self.save_name, true, HAS_DISK);
        let chosen =
            is_browsing.then(|| platform::choose_target(self.save_name.as_ref())).flatten();
        if let Some(path) = &chosen {
            self.save_name = path.display().to_string();
        }
        let is_taken = Path::new(&self.save_name).exists();
        if is_taken {
            widgets::remark(ui, "There is a file of this name already.");
        }
        ui.checkbox(&mut self.is_lossy, "Lossy: leave out what the format cannot hold");
        self.show_failure(ui);
        let is_confirmed =
            confirm(ui, if is_taken { "Replace" } else { "Save" }, !self.save_name.is_empty());
        if is_confirmed || chosen.is_some() || (is_entered && !is_taken) {
            self.save(map);
        }
    }

    fn show_failure(&self, ui: &mut Ui) {
        if let Some(notice) = self.notice.as_ref().filter(|notice| notice.is_failure) {
            Frame::new().fill(theme::ALERT_TINT).corner_radius(6).inner_margin(10).show(ui, |ui| {
                ui.set_width(ui.available_width());
                notice.show(ui);
            });
        }
    }

    /// The last message, in a corner of the canvas, and an invitation while a file hovers.
    pub fn show_notice(&mut self, context: &Context, canvas: Rect) {
        if context.input(|input| !input.raw.hovered_files.is_empty()) {
            let painter =
                context.layer_painter(LayerId::new(Order::Foreground, Id::unique("drop")));
            painter.rect_filled(canvas, 0, theme::ENDPOINT.gamma_multiply(0.75));
            let font = FontId::proportional(28.0);
            painter.text(
                canvas.center(),
                Align2::CENTER_CENTER,
                "Drop to open",
                font,
                Color32::WHITE,
            );
        }
        let Some(notice) = self.notice.as_ref().filter(|_| self.dialog.is_none()) else { return };
        let (mut is_dismissed, mut wants_options) = (false, false);
        let area = Area::new(Id::unique("notice")).pivot(Align2::RIGHT_BOTTOM);
        area.fixed_pos(canvas.right_bottom() - vec2(12.0, 12.0)).show(context, |ui| {
            let fill = if notice.is_failure { theme::ALERT_TINT } else { theme::PANEL };
            Frame::window(ui.style()).fill(fill).inner_margin(12).show(ui, |ui| {
                ui.set_max_width(WIDTH.min(canvas.width() - 50.0).max(0.0));
                notice.show(ui);
                ui.horizontal(|ui| {
                    is_dismissed = ui.button("Dismiss").clicked();
                    wants_options =
                        notice.is_about_opening && ui.button("Reading options…").clicked();
                });
            });
        });
        // Good news goes by itself, once the user gets back to work.
        let is_working =
            context.input(|input| input.pointer.any_pressed()) && context.dragged_id().is_some();
        if wants_options {
            self.begin_open();
        } else if is_dismissed || (is_working && !notice.is_failure) {
            self.notice = None;
        }
    }
}

impl Notice {
    fn show(&self, ui: &mut Ui) {
        ui.colored_label(if self.is_failure { theme::ALERT } else { theme::TEXT }, &self.title);
        for line in &self.lines {
            ui.weak(line);
        }
    }
}

/// A file's name. Tells whether Browse was clicked, and whether Enter was pressed in the field.
fn name_row(ui: &mut Ui, name: &mut String, is_editable: bool, can_browse: bool) -> (bool, bool) {
    ui.add_space(4.0);
    let row = ui.horizontal(|ui| {
        let label = ui.label("File");
        let width = ui.available_width() - if can_browse { 96.0 } else { 10.0 };
        let field =
            TextEdit::singleline(name).interactive(is_editable).margin(5).desired_width(width);
        let field = ui.add(field).labelled_by(label.id);
        let is_entered = field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
        if is_editable && ui.memory(|memory| memory.focused().is_none()) {
            field.request_focus();
        }
        (can_browse && ui.button("Browse…").clicked(), is_entered && !name.is_empty())
    });
    row.inner
}

/// The dialog's last row. Tells whether its main button was clicked.
fn confirm(ui: &mut Ui, name: &str, is_enabled: bool) -> bool {
    ui.add_space(8.0);
    let size = vec2(ui.available_width(), 28.0);
    let row = ui.allocate_ui_with_layout(size, Layout::right_to_left(Align::Center), |ui| {
        let button = Button::new(RichText::new(name).color(Color32::WHITE)).fill(theme::ENDPOINT);
        let is_confirmed = ui.add_enabled(is_enabled, button.min_size(vec2(0.0, 24.0))).clicked();
        if ui.button("Cancel").clicked() {
            ui.close();
        }
        is_confirmed
    });
    row.inner
}
