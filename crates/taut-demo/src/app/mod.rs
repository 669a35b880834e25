use std::collections::VecDeque;
use std::path::PathBuf;
use std::time::Duration;

use eframe::egui::{
    Align, Button, CentralPanel, Frame, Key, KeyboardShortcut, Layout, Margin, Modifiers, Panel,
    Pos2, RichText, ScrollArea, Sense, Ui, UiBuilder, vec2,
};
use taut::Point;
use taut_map::Map;

use crate::chrome::bars::{self, Figure};
use crate::chrome::icons::Icon;
use crate::chrome::{theme, widgets};
use crate::crowd::Crowd;
use crate::files::{Files, Reading};
use crate::grid::Cells;
use crate::history::Step;
use crate::mode::{Mode, ShownPath};
use crate::polygons::Polygons;

const PANEL_WIDTH: f32 = 272.0;
const FIGURES_HEIGHT: f32 = 60.0;
/// In a window narrower than this, the controls and the canvas take turns.
const NARROW: f32 = 720.0;
/// The width that the top bar needs to have the commands beside the tabs.
const ONE_ROW: f32 = 880.0;

/// The application.
#[derive(Default)]
pub struct Playground {
    modes: Modes,
    files: Files,
    has_theme: bool,
    /// Whether a narrow window shows the controls instead of the canvas.
    shows_controls: bool,
    /// The processor's time for each of the last frames.
    frame_times: VecDeque<Duration>,
}

#[derive(Default)]
struct Modes {
    tab: Tab,
    polygons: Polygons,
    grid: Cells,
    crowd: Crowd,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Tab {
    #[default]
    Polygons,
    Grid,
    Crowd,
}

impl Modes {
    fn current(&self) -> &dyn Mode {
        [&self.polygons as &dyn Mode, &self.grid, &self.crowd][self.tab as usize]
    }

    fn current_mut(&mut self) -> &mut dyn Mode {
        match self.tab {
            Tab::Polygons => &mut self.polygons,
            Tab::Grid => &mut self.grid,
            Tab::Crowd => &mut self.crowd,
        }
    }

    fn open(&mut self, map: Map) {
        if map.grid().is_some() {
            self.tab = Tab::Grid;
            self.grid.open(map);
        } else {
            self.tab = Tab::Polygons;
            self.polygons.open(map);
        }
    }
}

impl Playground {
    /// Opens a map in the next frame. If that fails, the window says why.
    pub fn open(&mut self, map: impl Into<PathBuf>, reading: Reading) {
        self.files.request(map.into(), reading);
    }

    /// The path that the current tab shows.
    pub fn path(&self) -> Option<ShownPath> {
        self.modes.current().path()
    }

    /// The current tab's start and goal, in the map's units.
    pub fn ends(&self) -> Option<[Point; 2]> {
        self.modes.current().ends().map(|ends| [ends.start, ends.goal])
    }

    /// The current tab's map.
    pub fn map(&self) -> &Map {
        self.modes.current().map()
    }

    /// Where a point of the map is in the window.
    pub fn to_screen(&self, point: impl Into<Point>) -> Pos2 {
        let (point, frame) = (point.into(), self.map().frame());
        // A grid is drawn in the map's units, and a world in its local ones.
        let drawn = if frame.scale().is_some() { point } else { frame.to_local(point) };
        self.modes.current().camera().to_screen(drawn)
    }

    /// Runs one frame.
    pub fn show(&mut self, ui: &mut Ui) {
        if !std::mem::replace(&mut self.has_theme, true) {
            theme::install(ui.ctx());
            ui.set_style(ui.ctx().global_style());
        }
        if let Some(map) = self.files.receive(ui.ctx()) {
            self.modes.open(map);
            self.shows_controls = false;
        }
        let is_narrow = ui.available_width() < NARROW;
        let padded = |x, y| Frame::new().fill(theme::PANEL).inner_margin(Margin::symmetric(x, y));
        Panel::top("top").frame(padded(16, 10)).show(ui, |ui| self.show_top_bar(ui, is_narrow));
        if is_narrow && self.shows_controls {
            CentralPanel::default().frame(padded(0, 0)).show(ui, |ui| self.show_controls(ui));
        } else {
            if !is_narrow {
                let panel = Panel::left("controls").resizable(false).exact_size(PANEL_WIDTH);
                panel.frame(padded(0, 0)).show(ui, |ui| self.show_controls(ui));
            }
            Panel::bottom("hints")
                .frame(padded(20, 9))
                .show(ui, |ui| self.modes.current().hints().show(ui));
            CentralPanel::default().frame(padded(0, 0)).show(ui, |ui| self.show_canvas(ui));
        }
        self.files.show_dialog(ui.ctx(), self.modes.current().map());
    }

    fn show_top_bar(&mut self, ui: &mut Ui, is_narrow: bool) {
        ui.spacing_mut().interact_size.y = 28.0;
        let is_one_row = ui.available_width() > ONE_ROW;
        ui.horizontal(|ui| {
            let (logo, _) = ui.allocate_exact_size(vec2(34.0, 28.0), Sense::hover());
            Icon::Logo.paint(ui.painter(), logo.center() + vec2(0.0, 1.0), theme::ENDPOINT);
            ui.label(RichText::new("taut").size(24.0).color(theme::ENDPOINT));
            if !is_narrow {
                ui.weak("exact shortest paths");
                ui.add_space((PANEL_WIDTH + 20.0 - ui.cursor().left()).max(0.0));
            }
            for (tab, name) in
                [(Tab::Polygons, "Polygons"), (Tab::Grid, "Grid"), (Tab::Crowd, "Crowd")]
            {
                ui.selectable_value(&mut self.modes.tab, tab, RichText::new(name).size(15.0));
            }
            if is_one_row {
                ui.with_layout(Layout::right_to_left(Align::Center), |ui| self.show_commands(ui));
            }
        });
        if !is_one_row {
            ui.horizontal_wrapped(|ui| {
                if is_narrow {
                    self.shows_controls ^=
                        ui.add(Button::new("Controls").selected(self.shows_controls)).clicked();
                }
                self.show_commands(ui);
            });
        }
    }

    fn show_commands(&mut self, ui: &mut Ui) {
        let mut commands = Command::ALL;
        if ui.layout().prefer_right_to_left() {
            commands.reverse();
        }
        // Redo goes first, since the shortcut of Undo matches with Shift held too.
        let is_redo = widgets::shortcut(ui, Modifiers::COMMAND | Modifiers::SHIFT, Key::Z);
        for (command, name, modifiers, key) in commands {
            let mode = self.modes.current_mut();
            let is_enabled =
                if let Command::Take(step) = command { mode.can_take(step) } else { true };
            let keys = ui.ctx().format_shortcut(&KeyboardShortcut::new(modifiers, key));
            let button = ui.add_enabled(is_enabled, Button::new(name)).on_hover_text(keys);
            let is_pressed = widgets::shortcut(ui, modifiers, key) || (is_redo && key == Key::Y);
            match command {
                _ if !(is_enabled && (button.clicked() || is_pressed)) => {}
                Command::Take(step) => mode.take(step),
                Command::Fit => mode.camera_mut().go_home(),
                Command::Open => self.files.begin_open(),
                Command::Save => self.files.begin_save(),
            }
        }
    }

    fn show_controls(&mut self, ui: &mut Ui) {
        ScrollArea::vertical().id_salt(self.modes.tab as usize).auto_shrink(false).show(ui, |ui| {
            Frame::new().inner_margin(16).show(ui, |ui| self.modes.current_mut().panel(ui));
        });
    }

    /// The figures stand above the canvas, but come after it so as to be of this frame.
    fn show_canvas(&mut self, ui: &mut Ui) {
        let whole = ui.max_rect();
        let (strip, canvas) = whole.split_top_bottom_at_y(whole.top() + FIGURES_HEIGHT);
        let mode = self.modes.current_mut();
        let mut canvas_ui = ui.new_child(UiBuilder::new().max_rect(canvas));
        canvas_ui.set_clip_rect(canvas);
        mode.canvas(&mut canvas_ui);
        self.files.show_notice(ui.ctx(), canvas);

        ui.painter().hline(strip.x_range(), strip.bottom(), (1.0, theme::RULE));
        let mut times = Vec::from(self.frame_times.clone());
        times.sort();
        let median = times.get(times.len().saturating_sub(1) / 2).copied();
        let figures = mode.figures().into_iter().chain([Figure::time("Frame", median)]);
        let strip = UiBuilder::new().max_rect(strip.shrink2(vec2(20.0, 10.0)));
        bars::figures(&mut ui.new_child(strip), figures);
    }
}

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
        (Self::Fit, "Fit view", Modifiers::NONE, Key::F),
        (Self::Open, "Open…", Modifiers::COMMAND, Key::O),
        (Self::Save, "Save…", Modifiers::COMMAND, Key::S),
    ];
}

impl eframe::App for Playground {
    fn ui(&mut self, ui: &mut Ui, frame: &mut eframe::Frame) {
        if let Some(latest) =
            frame.info().cpu_usage.and_then(|s| Duration::try_from_secs_f32(s).ok())
        {
            self.frame_times.push_front(latest);
            self.frame_times.truncate(9);
        }
        self.show(ui);
    }

    /// Lets the page's script reach the playground.
    #[cfg(target_family = "wasm")]
    fn as_any_mut(&mut self) -> Option<&mut dyn std::any::Any> {
        Some(self)
    }
}
