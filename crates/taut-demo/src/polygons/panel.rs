//! The controls of the polygon mode.

use eframe::egui::{Align, Slider, Ui};

use super::Polygons;
use super::benchmark::{Benchmark, ROUNDS};
use super::scene::{Kind, Scene};
use super::tool::Tool;
use crate::chrome::{theme, widgets};

const KINDS: [(Kind, &str); 3] =
    [(Kind::Squares, "Squares"), (Kind::Polygons, "Random"), (Kind::Circles, "Circles")];

impl Polygons {
    pub(super) fn show_panel(&mut self, ui: &mut Ui) {
        if widgets::tools(ui, &mut self.tool, &Tool::ALL) {
            self.grip = None;
            self.draft.clear();
        }

        widgets::heading(ui, "Agent");
        let scene = &mut self.scene;
        widgets::slider(ui, "Radius", Slider::new(&mut scene.radius, 0.0..=scene.max_radius));
        widgets::legend(ui, &[(theme::MARGIN, "Inflated outlines"), (theme::ARC, "Arcs")]);
        ui.checkbox(&mut self.shows.nearest, "Nearest reachable point")
            .on_hover_text("If the goal is blocked or cut off, go as close to it as possible");

        self.show_toggles(ui);
        self.show_generators(ui);
        self.show_benchmark(ui);
    }

    fn show_toggles(&mut self, ui: &mut Ui) {
        widgets::heading(ui, "Show");
        widgets::toggle(ui, &mut self.shows.graph, "The graph's edges", theme::GRAPH);
        if self.shows.graph && self.graph.has_too_much_in_view() {
            widgets::remark(ui, "Too many to draw. Zoom in to see them.");
        }
        widgets::toggle(ui, &mut self.shows.explored, "What the search explored", theme::EXPLORED);
        widgets::toggle(ui, &mut self.shows.vision, "Cone of vision", theme::VISION);
        if self.shows.vision {
            let angle = Slider::new(&mut self.cone_width, 10.0..=360.0).integer().suffix("°");
            widgets::slider(ui, "Angle", angle);
        }
    }

    fn show_generators(&mut self, ui: &mut Ui) {
        widgets::heading(ui, "New scene");
        let count = widgets::slider(
            ui,
            "Count",
            Slider::new(&mut self.count, 1..=10_000).logarithmic(true),
        );
        count.on_hover_text("How many obstacles the buttons below generate");
        if let Some(kind) = widgets::buttons(ui, None, &KINDS) {
            (self.kind, self.seed) = (kind, self.seed + 1);
            self.set_scene(Scene::generated(kind, self.count, self.seed, self.scene.radius));
        }
        if let Some(is_empty) = widgets::buttons(ui, None, &[(false, "Letters"), (true, "Empty")]) {
            self.set_scene(if is_empty { Scene::empty() } else { Scene::showcase() });
        }
    }

    fn show_benchmark(&mut self, ui: &mut Ui) {
        widgets::heading(ui, "Speed");
        let is_running = self.benchmark.as_ref().is_some_and(Benchmark::is_running);
        let is_clicked = widgets::wide_button(ui, if is_running { "Stop" } else { "Benchmark" });
        if is_clicked {
            let benchmark = Benchmark::new(self.kind, self.count, self.scene.radius);
            self.benchmark = Some(benchmark).filter(|_| !is_running);
        }
        match &self.benchmark {
            Some(benchmark) => benchmark.show(ui),
            None => {
                let kind = ["squares", "random polygons", "circles"][self.kind as usize];
                let plan =
                    format!("Generates {kind} and finds a path across them, {ROUNDS} times.");
                widgets::remark(ui, &plan);
            }
        }
        if is_clicked {
            ui.scroll_to_cursor(Some(Align::Max));
        }
    }
}
