//! What the dialogs for opening and saving have in common.

use eframe::egui::{
    Align, Button, Color32, Context, Frame, Id, Key, Layout, Modal, RichText, ScrollArea, TextEdit,
    Ui, vec2,
};

use crate::chrome::theme;

pub const HAS_DISK: bool = cfg!(not(target_family = "wasm"));
const WIDTH: f32 = 420.0;

/// Shows a form over the window, and tells whether it is to stay.
pub fn show(context: &Context, name: &str, form: impl FnOnce(&mut Ui)) -> bool {
    let room = context.content_rect().size() - vec2(64.0, 64.0);
    let frame = Frame::window(&context.global_style()).inner_margin(20);
    let modal = Modal::new(Id::unique(("files", name))).frame(frame);
    let modal = modal.backdrop_color(Color32::from_black_alpha(60)).show(context, |ui| {
        ui.set_width(WIDTH.min(room.x.max(0.0)));
        ScrollArea::vertical().min_scrolled_height(room.y).max_height(room.y).show(ui, form);
    });
    !modal.should_close()
}

/// A file's name. Tells whether Browse was clicked, and whether Enter was pressed in the field.
pub fn name_row(
    ui: &mut Ui,
    name: &mut String,
    is_editable: bool,
    can_browse: bool,
) -> (bool, bool) {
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
pub fn confirm(ui: &mut Ui, name: &str, is_enabled: bool) -> bool {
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
