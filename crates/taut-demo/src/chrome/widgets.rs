//! The controls that the side panels are made of.

use eframe::egui::accesskit::Role;
use eframe::egui::{
    Align, Align2, Area, Button, Checkbox, Color32, FontId, Frame, Id, Key, Layout, Modifiers,
    Order, Pos2, Response, RichText, Sense, Shape, Slider, SliderClamping, Stroke, TextEdit,
    TextWrapMode, Ui, Vec2, WidgetInfo, vec2,
};

use super::icons::Icon;
use super::theme;

const COLUMNS: usize = 3;

pub fn heading(ui: &mut Ui, text: &str) {
    ui.add_space(10.0);
    let text = RichText::new(text.to_uppercase()).size(11.0).extra_letter_spacing(1.0);
    ui.label(text.color(theme::WEAK_TEXT));
}

/// A section of a panel, which shows its controls only while it is `open`. Opening it folds the others.
pub fn fold(
    ui: &mut Ui,
    open: &mut &'static str,
    name: &'static str,
    controls: impl FnOnce(&mut Ui),
) {
    ui.add_space(2.0);
    let (rect, header) = ui.allocate_exact_size(vec2(ui.available_width(), 28.0), Sense::click());
    if header.clicked() {
        *open = if *open == name { "" } else { name };
        ui.ctx().request_repaint();
    }
    let is_open = *open == name;
    header.widget_info(|| WidgetInfo::selected(Role::Button, true, is_open, name));
    let (painter, middle) = (ui.painter(), rect.left_center() + vec2(0.0, 3.0));
    let ink = if header.hovered() || header.has_focus() { theme::ACCENT } else { theme::TEXT };
    painter.hline(rect.x_range(), rect.top(), (1.0, theme::RULE));
    painter.text(middle, Align2::LEFT_CENTER, name, FontId::proportional(14.0), ink);
    let (tip, way) =
        (middle + vec2(rect.width() - 6.0, 0.0), if is_open { Vec2::Y } else { Vec2::X });
    let arrow = [way.rot90() * 2.0 - way, way, -way.rot90() * 2.0 - way].map(|it| tip + it * 2.2);
    painter.add(Shape::line(arrow.into(), Stroke::new(1.4, ink)));
    if is_open {
        controls(ui);
        ui.add_space(4.0);
    }
}

/// A few lines beside the pointer.
pub fn card(ui: &Ui, pointer: Pos2, lines: impl FnOnce(&mut Ui)) {
    let area = Area::new(Id::unique("card")).order(Order::Tooltip).interactable(false);
    area.fade_in(false).fixed_pos(pointer + vec2(18.0, 18.0)).show(ui.ctx(), |ui| {
        Frame::popup(ui.style()).show(ui, |ui| {
            ui.style_mut().wrap_mode = Some(TextWrapMode::Extend);
            ui.spacing_mut().item_spacing.y = 2.0;
            lines(ui);
        });
    });
}

/// A field of text after its name.
pub fn text_field(ui: &mut Ui, name: &str, text: &mut String, hint: &str) -> Response {
    let row = ui.horizontal(|ui| {
        let name = ui.label(name);
        let field = TextEdit::singleline(text).hint_text(hint).margin(5);
        ui.add(field.desired_width(f32::INFINITY)).labelled_by(name.id)
    });
    row.inner
}

/// The slider for what terrain costs.
pub fn cost_slider(ui: &mut Ui, cost: &mut f64) {
    slider(ui, "Cost", Slider::new(cost, 0.2..=20.0).logarithmic(true).fixed_decimals(1));
    remark(ui, "Plain ground costs 1 for each unit walked.");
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
    let keys = ["1", "2", "3", "4", "5", "6", "7", "8", "9"].map(Key::from_name);
    let keys = Vec::from_iter(keys.into_iter().flatten());
    let size = vec2(column_width(ui, COLUMNS), 46.0);
    let mut chosen = None;
    for (row, keys) in all.chunks(COLUMNS).zip(keys.chunks(COLUMNS)) {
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
        ui.add_space((64.0 - label.rect.width()).max(0.0));
        let spacing = ui.spacing_mut();
        spacing.button_padding.x = 2.0;
        ui.spacing_mut().slider_width = ui.available_width() - 60.0;
        // A value from a file may lie off the rail, and must not change by being shown.
        ui.add(slider.clamping(SliderClamping::Edits)).labelled_by(label.id)
    });
    row.inner
}

/// A checkbox, with the colour in which its subject is drawn.
pub fn toggle(ui: &mut Ui, is_on: &mut bool, name: &str, color: Color32) {
    ui.horizontal(|ui| {
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            swatch(ui, color);
            ui.style_mut().wrap_mode = Some(TextWrapMode::Truncate);
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                ui.add(Checkbox::new(is_on, name))
            });
        });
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
