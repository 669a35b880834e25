//! The controls that the side panels are made of.

use eframe::egui::accesskit::Role;
use eframe::egui::{
    Align, Align2, Button, Color32, FontId, Key, Layout, Modifiers, Response, RichText, Sense,
    Slider, Stroke, Ui, Vec2, WidgetInfo, vec2,
};

use super::icons::Icon;
use super::theme;

const COLUMNS: usize = 3;

pub fn heading(ui: &mut Ui, text: &str) {
    ui.add_space(10.0);
    let text = RichText::new(text.to_uppercase()).size(11.0).extra_letter_spacing(1.0);
    ui.label(text.color(theme::WEAK_TEXT));
}

pub fn remark(ui: &mut Ui, text: &str) {
    ui.label(RichText::new(text).small().weak());
}

/// Whether a key was pressed, and not for a field of text.
pub fn shortcut(ui: &Ui, modifiers: Modifiers, key: Key) -> bool {
    !ui.ctx().text_edit_focused() && ui.input_mut(|input| input.consume_key(modifiers, key))
}

fn column_width(ui: &Ui, columns: usize) -> f32 {
    let gap = ui.spacing().item_spacing.x;
    ((ui.available_width() + gap) / columns as f32 - gap).floor()
}

/// A tile for each tool, which the keys from 1 on choose too. Tells whether one was chosen.
pub fn tools<T: Copy + PartialEq>(ui: &mut Ui, current: &mut T, all: &[(T, Icon, &str)]) -> bool {
    let keys = [Key::Num1, Key::Num2, Key::Num3, Key::Num4, Key::Num5, Key::Num6];
    let columns = if all.len().is_multiple_of(COLUMNS) { COLUMNS } else { all.len() };
    let size = vec2(column_width(ui, columns), 50.0);
    let mut chosen = None;
    for (row, keys) in all.chunks(columns).zip(keys.chunks(columns)) {
        ui.horizontal(|ui| {
            for (&(tool, icon, name), &key) in row.iter().zip(keys) {
                let tile = tile(ui, size, icon, name, tool == *current);
                let tile = tile.on_hover_text(format!("Key {}", key.name()));
                if tile.clicked() || shortcut(ui, Modifiers::NONE, key) {
                    chosen = Some(tool);
                }
            }
        });
    }
    chosen.map(|tool| *current = tool).is_some()
}

fn tile(ui: &mut Ui, size: Vec2, icon: Icon, name: &str, is_current: bool) -> Response {
    let (rect, response) = ui.allocate_exact_size(size, Sense::click());
    response.widget_info(|| WidgetInfo::selected(Role::RadioButton, true, is_current, name));
    let (fill, ink) = match is_current {
        true => (theme::ENDPOINT, Color32::WHITE),
        false => (ui.style().interact(&response).weak_bg_fill, theme::TEXT),
    };
    let painter = ui.painter();
    painter.rect_filled(rect, 7, fill);
    icon.paint(painter, rect.center() - vec2(0.0, 8.0), ink);
    let font = FontId::proportional(12.5);
    painter.text(rect.center() + vec2(0.0, 13.0), Align2::CENTER_CENTER, name, font, ink);
    response
}

/// Buttons that share a row evenly, with `current` lit. Returns the one that was clicked.
pub fn buttons<T: Copy + PartialEq>(
    ui: &mut Ui,
    current: Option<T>,
    all: &[(T, &str)],
) -> Option<T> {
    let size = vec2(column_width(ui, all.len()), 26.0);
    let mut clicked = None;
    ui.horizontal(|ui| {
        ui.spacing_mut().button_padding.x = 0.0;
        for &(value, name) in all {
            let button = Button::new(name).selected(current == Some(value));
            if ui.add_sized(size, button).clicked() {
                clicked = Some(value);
            }
        }
    });
    clicked
}

pub fn choice<T: Copy + PartialEq>(ui: &mut Ui, current: &mut T, all: &[(T, &str)]) {
    *current = buttons(ui, Some(*current), all).unwrap_or(*current);
}

pub fn wide_button(ui: &mut Ui, name: &str) -> bool {
    buttons(ui, None, &[((), name)]).is_some()
}

/// A name, a rail and the value, in columns that line up from one slider to the next.
pub fn slider(ui: &mut Ui, name: &str, slider: Slider) -> Response {
    let row = ui.horizontal(|ui| {
        let label = ui.label(name);
        ui.add_space((48.0 - label.rect.width()).max(0.0));
        let spacing = ui.spacing_mut();
        spacing.button_padding.x = 2.0;
        ui.spacing_mut().slider_width = ui.available_width() - 60.0;
        ui.add(slider).labelled_by(label.id)
    });
    row.inner
}

/// A checkbox, with the colour in which its subject is drawn.
pub fn toggle(ui: &mut Ui, is_on: &mut bool, name: &str, color: Color32) {
    ui.horizontal(|ui| {
        ui.checkbox(is_on, name);
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| swatch(ui, color));
    });
}

pub fn legend(ui: &mut Ui, entries: &[(Color32, &str)]) {
    ui.horizontal(|ui| {
        for &(color, name) in entries {
            swatch(ui, color);
            remark(ui, name);
            ui.add_space(4.0);
        }
    });
}

fn swatch(ui: &mut Ui, color: Color32) {
    let (rect, _) = ui.allocate_exact_size(Vec2::splat(10.0), Sense::hover());
    ui.painter().circle(rect.center(), 5.0, color, Stroke::NONE);
}
