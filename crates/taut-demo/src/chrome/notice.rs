//! A message to the user. It has a place of its own, so that it covers nothing of the scene.

use eframe::egui::{Frame, ScrollArea, Ui};

use super::theme;

/// Longer text scrolls.
const MAX_HEIGHT: f32 = 150.0;

pub struct Notice {
    pub title: String,
    pub lines: Vec<String>,
    pub is_failure: bool,
    /// Whether the file can be read again with other options.
    pub offers_options: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Reply {
    Dismiss,
    Options,
}

impl Notice {
    pub fn new(title: impl Into<String>, lines: impl IntoIterator<Item: Into<String>>) -> Self {
        let lines = lines.into_iter().map(Into::into).collect();
        Self { title: title.into(), lines, is_failure: false, offers_options: false }
    }

    pub fn failure(title: &str, cause: String) -> Self {
        Self { is_failure: true, ..Self::new(title, [cause]) }
    }

    pub fn frame(&self) -> Frame {
        Frame::new().fill(if self.is_failure { theme::ALERT_TINT } else { theme::CONTROL })
    }

    fn show_text(&self, ui: &mut Ui) {
        ui.set_width(ui.available_width());
        ui.spacing_mut().item_spacing.y = 3.0;
        ui.colored_label(if self.is_failure { theme::ALERT } else { theme::ENDPOINT }, &self.title);
        for line in &self.lines {
            ui.weak(line);
        }
    }

    /// As a box within a dialog.
    pub fn show_inline(&self, ui: &mut Ui) {
        self.frame().corner_radius(6).inner_margin(10).show(ui, |ui| self.show_text(ui));
    }

    pub fn show(&self, ui: &mut Ui) -> Option<Reply> {
        let text = ScrollArea::vertical().max_height(MAX_HEIGHT).min_scrolled_height(MAX_HEIGHT);
        text.show(ui, |ui| self.show_text(ui));
        let buttons = ui.horizontal(|ui| {
            ui.visuals_mut().widgets.inactive.weak_bg_fill = theme::PANEL;
            let dismiss = ui.button("Dismiss").clicked().then_some(Reply::Dismiss);
            let wants_options = self.offers_options && ui.button("Reading options…").clicked();
            dismiss.or(wants_options.then_some(Reply::Options))
        });
        buttons.inner
    }
}
