//! The tabs, the examples and the commands.

use eframe::egui::containers::menu::MenuButton;
use eframe::egui::text::LayoutJob;
use eframe::egui::{
    Align, Button, FontId, Key, KeyboardShortcut, Layout, Modifiers, RichText, ScrollArea, Sense,
    TextFormat, TextWrapMode, Ui, vec2,
};

use super::tabs::Tab;
use super::{PANEL_WIDTH, Playground};
use crate::chrome::icons::Icon;
use crate::chrome::{theme, widgets};
use crate::examples::{self, Example};
use crate::files::Saver;
use crate::history::Step;

/// The width that the bar needs to have the commands beside the tabs.
const ONE_ROW: f32 = 960.0;
const MENU_WIDTH: f32 = 440.0;

#[derive(Clone, Copy)]
enum Command {
    Take(Step),
    Fit,
    Open,
    Save,
}

impl Command {
    const ALL: [(Self, &str, Modifiers, Key); 5] = [
        (Self::Take(Step::Undo), "Undo", Modifiers::COMMAND, Key::Z),
        (Self::Take(Step::Redo), "Redo", Modifiers::COMMAND, Key::Y),
        (Self::Fit, "Fit", Modifiers::NONE, Key::F),
        (Self::Open, "Open…", Modifiers::COMMAND, Key::O),
        (Self::Save, "Save…", Modifiers::COMMAND, Key::S),
    ];
}

impl Playground {
    pub(super) fn show_top_bar(&mut self, ui: &mut Ui, is_narrow: bool) {
        ui.spacing_mut().interact_size = vec2(36.0, 28.0);
        if is_narrow {
            ui.spacing_mut().button_padding.x = 6.0;
            ui.spacing_mut().item_spacing.x = 4.0;
        }
        let is_one_row = ui.available_width() > ONE_ROW;
        ui.horizontal(|ui| {
            let (logo, _) = ui.allocate_exact_size(vec2(34.0, 28.0), Sense::hover());
            Icon::Logo.paint(ui.painter(), logo.center() + vec2(0.0, 1.0), theme::ENDPOINT);
            ui.label(RichText::new("taut").size(24.0).color(theme::ENDPOINT));
            if !is_narrow {
                ui.weak("exact shortest paths");
                ui.add_space((PANEL_WIDTH + 20.0 - ui.cursor().left()).max(0.0));
            }
            for tab in Tab::ALL {
                ui.selectable_value(
                    &mut self.tabs.shown,
                    tab,
                    RichText::new(tab.name()).size(15.0),
                );
            }
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                if is_one_row {
                    self.show_commands(ui);
                    self.show_examples(ui);
                } else if is_narrow {
                    let button = Button::new("Controls").selected(self.shows_controls);
                    self.shows_controls ^= ui.add(button).clicked();
                }
            });
        });
        if !is_one_row {
            ui.horizontal_wrapped(|ui| {
                self.show_examples(ui);
                self.show_commands(ui);
            });
        }
    }

    fn show_examples(&mut self, ui: &mut Ui) {
        let name = RichText::new("Examples").color(theme::PANEL);
        MenuButton::from_button(Button::new(name).fill(theme::ENDPOINT)).ui(ui, |ui| {
            let room = ui.ctx().content_rect().size() - vec2(32.0, 110.0);
            ui.set_width(MENU_WIDTH.min(room.x));
            ui.style_mut().wrap_mode = Some(TextWrapMode::Wrap);
            ui.spacing_mut().button_padding = vec2(8.0, 4.0);
            ui.spacing_mut().item_spacing.y = 0.0;
            ScrollArea::vertical().min_scrolled_height(room.y).max_height(room.y).show(ui, |ui| {
                for example in examples::ALL {
                    if ui.button(entry(example)).clicked() {
                        self.show_example(example);
                    }
                }
            });
        });
    }

    fn show_commands(&mut self, ui: &mut Ui) {
        let mut commands = Command::ALL;
        if ui.layout().prefer_right_to_left() {
            commands.reverse();
        }
        // Redo goes first, since the shortcut of Undo matches with Shift held too.
        let is_redo = widgets::shortcut(ui, Modifiers::COMMAND | Modifiers::SHIFT, Key::Z);
        for (command, name, modifiers, key) in commands {
            let mode = self.tabs.current_mut();
            let is_enabled =
                if let Command::Take(step) = command { mode.can_take(step) } else { true };
            let keys = ui.ctx().format_shortcut(&KeyboardShortcut::new(modifiers, key));
            let button = ui.add_enabled(is_enabled, Button::new(name)).on_hover_text(keys);
            let is_pressed = widgets::shortcut(ui, modifiers, key) || (is_redo && key == Key::Y);
            match command {
                _ if !(is_enabled && (button.clicked() || is_pressed)) => {}
                Command::Take(step) => mode.take(step),
                Command::Fit => mode.fit(),
                Command::Open => {
                    self.notice = None;
                    self.opener.begin();
                }
                Command::Save => self.saver = Some(Saver::new(mode.map().clone(), mode.setup())),
            }
        }
    }
}

/// An example's name, above what to try in it.
fn entry(example: &Example) -> LayoutJob {
    let mut job = LayoutJob::default();
    let format = |size, color| TextFormat::simple(FontId::proportional(size), color);
    job.append(&format!("{}\n", example.name), 0.0, format(14.0, theme::ENDPOINT));
    job.append(example.advice, 0.0, format(12.0, theme::WEAK_TEXT));
    job
}
