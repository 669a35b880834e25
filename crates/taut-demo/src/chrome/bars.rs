//! The figures above the canvas, and the hints below it.

use std::time::Duration;

use eframe::egui::{FontId, Label, RichText, Sense, Ui, vec2};

use super::icons::Icon;
use super::{numbers, theme};

/// In a strip narrower than this, the figures are smaller.
const ROOMY_STRIP: f32 = 560.0;
/// The most of the strip that a sentence may take.
const SENTENCE_WIDTH: f32 = 360.0;

pub struct Figure {
    name: &'static str,
    value: String,
    /// What shows on hover.
    details: Option<String>,
    is_alert: bool,
}

impl Figure {
    pub fn new(name: &'static str, value: impl Into<String>) -> Self {
        Self { name, value: value.into(), details: None, is_alert: false }
    }

    pub fn time(name: &'static str, time: Option<Duration>) -> Self {
        Self::new(name, time.map_or("–".into(), numbers::duration))
    }

    /// A sentence on what is wrong.
    pub fn alert(name: &'static str, cause: impl Into<String>) -> Self {
        Self { is_alert: true, ..Self::new(name, cause) }
    }

    pub fn explained(self, details: &str) -> Self {
        Self { details: Some(details.into()), ..self }
    }
}

/// The first figure is the main one. Those that do not fit are left out.
pub fn figures(ui: &mut Ui, figures: impl IntoIterator<Item = Figure>) {
    let (size, column) =
        if ui.available_width() < ROOMY_STRIP { (16.0, 66.0) } else { (20.0, 84.0) };
    ui.horizontal(|ui| {
        for (index, figure) in figures.into_iter().enumerate() {
            let (size, color) = match (index, figure.is_alert) {
                (_, true) => (16.0, theme::ALERT),
                (0, _) => (size, theme::ENDPOINT),
                _ => (size, theme::TEXT),
            };
            let width_of = |text: &str, size| {
                ui.painter().layout_no_wrap(text.into(), FontId::proportional(size), color).size().x
            };
            let wanted = width_of(&figure.value, size).max(width_of(figure.name, 12.0)) + 1.0;
            let width =
                wanted.clamp(if index == 0 { 1.3 * column } else { column }, SENTENCE_WIDTH);
            if index > 0 && ui.available_width() < width {
                break;
            }
            let width = width.min(ui.available_width());
            ui.vertical(|ui| {
                ui.set_width(width);
                ui.spacing_mut().item_spacing.y = 0.0;
                let name = ui.add(Label::new(RichText::new(figure.name).small().weak()).truncate());
                let value = Label::new(RichText::new(figure.value).size(size).color(color));
                let value = ui.add(value.truncate()).labelled_by(name.id);
                figure.details.map(|details| value.on_hover_text(details));
            });
            ui.add_space(8.0);
        }
    });
}

/// The current tool, and what the mouse's buttons do with it.
pub struct Hints {
    pub tool: &'static str,
    pub left: &'static str,
    pub right: &'static str,
}

/// The width that the longest hints need to stand in one row.
const ONE_ROW: f32 = 860.0;
const TWO_ROWS: f32 = 440.0;

impl Hints {
    pub fn show(&self, ui: &mut Ui) {
        ui.spacing_mut().interact_size.y = 18.0;
        let tool = RichText::new(format!("{} tool", self.tool)).color(theme::ACCENT);
        let left = |ui: &mut Ui| hint(ui, Icon::LeftButton, self.left);
        let others = |ui: &mut Ui| {
            hint(ui, Icon::RightButton, self.right);
            hint(ui, Icon::Wheel, "Zoom");
        };
        if ui.available_width() >= ONE_ROW {
            ui.horizontal(|ui| {
                ui.label(tool);
                ui.add_space(12.0);
                left(ui);
                others(ui);
            });
        } else if ui.available_width() >= TWO_ROWS {
            ui.horizontal(|ui| {
                ui.label(tool);
                ui.add_space(12.0);
                others(ui);
            });
            ui.horizontal(left);
        } else {
            // A phone has no buttons to tell apart.
            ui.spacing_mut().item_spacing.y = 2.0;
            ui.label(tool);
            ui.add(Label::new(RichText::new(self.left).small()).truncate());
        }
    }
}

fn hint(ui: &mut Ui, icon: Icon, text: &str) {
    let (rect, _) = ui.allocate_exact_size(vec2(14.0, 18.0), Sense::hover());
    icon.paint(ui.painter(), rect.center(), theme::WEAK_TEXT);
    ui.add(Label::new(text).truncate());
    ui.add_space(12.0);
}
