//! The figures above the canvas, and the hints below it.

use std::time::Duration;

use eframe::egui::{Label, RichText, Sense, Ui, vec2};

use super::icons::Icon;
use super::{numbers, theme};

pub struct Figure {
    pub name: &'static str,
    pub value: String,
    pub is_alert: bool,
}

impl Figure {
    pub fn new(name: &'static str, value: impl Into<String>) -> Self {
        Self { name, value: value.into(), is_alert: false }
    }

    pub fn time(name: &'static str, time: Option<Duration>) -> Self {
        Self::new(name, time.map_or("–".into(), numbers::duration))
    }
}

/// The first figure is the main one. Those that do not fit are left out.
pub fn figures(ui: &mut Ui, figures: impl IntoIterator<Item = Figure>) {
    ui.horizontal(|ui| {
        for (index, figure) in figures.into_iter().enumerate() {
            let (width, color) = match (index, figure.is_alert) {
                (_, true) => (150.0, theme::ALERT),
                (0, _) => (150.0, theme::ENDPOINT),
                _ => (104.0, theme::TEXT),
            };
            if ui.available_width() < width {
                break;
            }
            ui.vertical(|ui| {
                ui.set_min_width(width);
                ui.spacing_mut().item_spacing.y = 0.0;
                let name = ui.label(RichText::new(figure.name).small().weak());
                ui.label(RichText::new(figure.value).size(20.0).color(color)).labelled_by(name.id);
            });
            ui.add_space(10.0);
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
const ONE_ROW: f32 = 800.0;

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
        } else {
            ui.label(tool);
            ui.horizontal(left);
            ui.horizontal(others);
        }
    }
}

fn hint(ui: &mut Ui, icon: Icon, text: &str) {
    let (rect, _) = ui.allocate_exact_size(vec2(14.0, 18.0), Sense::hover());
    icon.paint(ui.painter(), rect.center(), theme::WEAK_TEXT);
    ui.add(Label::new(text).truncate());
    ui.add_space(12.0);
}
