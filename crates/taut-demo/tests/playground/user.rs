//! Someone who sits at the playground. Places on the canvas are in the map's units.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use eframe::egui::accesskit::Role;
use eframe::egui::{DroppedFile, Event, Key, Modifiers, PointerButton, Pos2};
use egui_kittest::kittest::{AccessKitNode, NodeT, Queryable};
use egui_kittest::{Harness, Node};
use taut::Point;
use taut_demo::Playground;
use tempfile::TempDir;

const FOLDS: [&str; 8] =
    ["Show", "New scene", "Speed", "Watch it search", "New grid", "Motion", "New crowd", "Agent"];

fn is_control(node: Node) -> bool {
    !matches!(node.accesskit_node().role(), Role::Label | Role::TextRun)
}

pub struct User {
    pub window: Harness<'static, Playground>,
    folder: TempDir,
}

#[derive(Debug)]
struct Dropped(PathBuf);

impl DroppedFile for Dropped {
    fn path(&self) -> &Path {
        &self.0
    }

    fn bytes(&self) -> Result<Vec<u8>, String> {
        std::fs::read(&self.0).map_err(|error| error.to_string())
    }
}

impl User {
    pub fn new() -> Self {
        Self::at(Playground::default())
    }

    pub fn at(playground: Playground) -> Self {
        let builder = Harness::builder().with_size([1280.0, 900.0]).with_step_dt(1.0 / 60.0);
        let show = |ui: &mut _, playground: &mut Playground| playground.show(ui);
        let window = builder.with_max_steps(100_000).build_ui_state(show, playground);
        Self { window, folder: TempDir::new().unwrap() }
    }

    /// With a point agent, no obstacles, and ends at (200, 550) and (1400, 550).
    pub fn on_empty_plane() -> Self {
        let mut user = Self::new();
        user.choose("Empty");
        user
    }

    /// With 45 by 31 free cells, and ends in cells (4, 15) and (40, 15).
    pub fn on_clear_grid() -> Self {
        let mut user = Self::new();
        user.choose("Grid");
        user.choose("Clear");
        user
    }

    pub fn playground(&self) -> &Playground {
        self.window.state()
    }

    /// Clicks a control, and waits until nothing changes any more.
    pub fn choose(&mut self, name: &str) {
        self.start(name);
        self.window.run();
    }

    /// Clicks a control that sets something going.
    pub fn start(&mut self, name: &str) {
        self.unfold(|window| window.query_all_by_label(name).any(is_control));
        self.window.get_all_by_label(name).find(|it| is_control(*it)).expect(name).click();
        self.window.run_steps(2);
    }

    /// Opens one section of the panel after another, until it shows what is wanted.
    fn unfold(&mut self, is_shown: impl Fn(&Harness<Playground>) -> bool) {
        for fold in FOLDS {
            if !is_shown(&self.window) {
                let header = self.window.query_by_role_and_label(Role::Button, fold);
                header.into_iter().for_each(|header| header.click());
                self.window.run_steps(2);
            }
        }
    }

    pub fn slide(&mut self, name: &str, value: f64) {
        self.start_sliding(name, value);
        self.window.run();
    }

    pub fn start_sliding(&mut self, name: &str, value: f64) {
        self.unfold(|window| window.query_by_role_and_label(Role::Slider, name).is_some());
        self.window.get_by_role_and_label(Role::Slider, name).set_value_accesskit(value);
        self.window.run_steps(2);
    }

    pub fn slider(&mut self, name: &str) -> f64 {
        self.unfold(|window| window.query_by_role_and_label(Role::Slider, name).is_some());
        let slider = self.window.get_by_role_and_label(Role::Slider, name);
        slider.accesskit_node().numeric_value().unwrap()
    }

    pub fn example(&mut self, name: &str) {
        self.start("Examples");
        self.window.get_by_label_contains(&format!("{name}\n")).click();
        self.window.run_steps(3);
    }

    /// Lets a second pass, so that the next click is not the second of two.
    pub fn wait(&mut self) {
        self.window.run_steps(40);
    }

    pub fn fill_in(&mut self, role: Role, name: &str, text: &str) {
        self.window.get_by_role_and_label(role, name).focus();
        self.window.run();
        self.window.key_press_modifiers(Modifiers::COMMAND, Key::A);
        self.window.event(Event::Text(text.into()));
        self.window.run();
    }

    pub fn press(&mut self, modifiers: Modifiers, key: Key) {
        self.window.key_press_modifiers(modifiers, key);
        self.window.run();
    }

    pub fn hover(&mut self, point: impl Into<Point>) -> Pos2 {
        let position = self.playground().to_screen(point);
        self.window.hover_at(position);
        self.window.run_steps(2);
        position
    }

    pub fn button(&mut self, button: PointerButton, pos: Pos2, pressed: bool) {
        self.window.event(Event::PointerButton {
            pos,
            button,
            pressed,
            modifiers: Modifiers::NONE,
        });
        self.window.step();
    }

    /// Presses the left button, and keeps it down.
    pub fn grab(&mut self, point: impl Into<Point>) {
        let position = self.hover(point);
        self.button(PointerButton::Primary, position, true);
    }

    pub fn drag(&mut self, points: &[[f64; 2]]) {
        self.start_drag(points);
        self.window.run();
    }

    /// Drags and lets go, but does not wait for what follows.
    pub fn start_drag(&mut self, points: &[[f64; 2]]) {
        self.grab(points[0]);
        let last = points.iter().fold(Pos2::ZERO, |_, point| self.hover(point));
        self.button(PointerButton::Primary, last, false);
    }

    pub fn right_click(&mut self, point: [f64; 2]) {
        let position = self.hover(point);
        self.button(PointerButton::Secondary, position, true);
        self.button(PointerButton::Secondary, position, false);
        self.window.run();
    }

    pub fn click(&mut self, points: &[[f64; 2]]) {
        points.iter().for_each(|&point| self.drag(&[point]));
    }

    pub fn move_ends(&mut self, start: [f64; 2], goal: [f64; 2]) {
        let [old_start, old_goal] = self.playground().ends().unwrap();
        self.drag(&[old_start.into(), start]);
        self.drag(&[old_goal.into(), goal]);
    }

    pub fn path_of(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) -> PathBuf {
        std::fs::write(self.path_of(name), content).unwrap();
        self.path_of(name)
    }

    pub fn save_as(&mut self, name: &str, button: &str) {
        self.begin_saving(name);
        self.choose(button);
    }

    pub fn begin_saving(&mut self, name: &str) {
        self.choose("Save…");
        self.fill_in(Role::TextInput, "File", self.path_of(name).to_str().unwrap());
    }

    pub fn drop_files(&mut self, paths: &[PathBuf]) {
        for path in paths {
            self.window.input_mut().dropped_files.push(Arc::new(Dropped(path.clone())));
        }
        self.window.run();
    }

    pub fn sees(&self, text: &str) -> bool {
        self.window.query_all_by_label_contains(text).next().is_some()
    }

    /// The value that stands by a figure's name.
    pub fn reads(&self, name: &str) -> String {
        let is_named = |node: &AccessKitNode| {
            node.labelled_by().any(|label| label.value().as_deref() == Some(name))
        };
        self.window.get_by(is_named).value().unwrap()
    }

    #[track_caller]
    pub fn finds_cost(&self, expected: f64) {
        let cost = self.playground().path().expect("there is a path").cost;
        assert!((cost - expected).abs() < 1e-5 * expected, "{cost}, but expected {expected}");
    }

    #[track_caller]
    pub fn length(&self) -> f64 {
        self.playground().path().expect("there is a path").length
    }

    /// The pointer's place is an `f32` of pixels, so shapes land a hair from where they were aimed.
    #[track_caller]
    pub fn finds_length(&self, expected: f64) {
        let length = self.length();
        assert!((length - expected).abs() < 1e-5 * expected, "{length}, but expected {expected}");
    }

    #[track_caller]
    pub fn finds_no_path(&self, reason: &str) {
        assert_eq!(self.playground().path(), None);
        assert!(self.reads("No path").contains(reason), "{}", self.reads("No path"));
    }

    /// How many corners the last frame's meshes have, as a measure of what is drawn.
    pub fn ink(&self) -> usize {
        let shapes = self.window.output().shapes.iter();
        shapes
            .map(|clipped| match &clipped.shape {
                eframe::egui::Shape::Mesh(mesh) => mesh.vertices.len(),
                _ => 0,
            })
            .sum()
    }
}
