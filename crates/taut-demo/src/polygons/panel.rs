//! The controls of the polygon mode.

use eframe::egui::{Slider, Ui};

use super::Polygons;
use super::benchmark::{Benchmark, ROUNDS};
use super::scene::{Kind, Scene};
use super::tool::Tool;
use crate::building::floors::{self, Choice};
use crate::chrome::{theme, widgets};

const KINDS: [(Kind, &str); 3] =
    [(Kind::Squares, "Squares"), (Kind::Polygons, "Random"), (Kind::Circles, "Circles")];

impl Polygons {
    pub(super) fn show_panel(&mut self, ui: &mut Ui) {
        self.show_tools(ui);
        let (mut open, mut options) = (self.open_fold, self.scene.options.clone());
        widgets::fold(ui, &mut open, "Agent", |ui| {
            let Scene { stage, max_radius, home, .. } = &self.scene;
            options.show(ui, stage.map(), *max_radius, home.width() + home.height());
        });
        let is_dragging = ui.input(|input| input.pointer.any_down());
        self.history.adjust(&self.scene, options != self.scene.options, is_dragging);
        self.scene.options = options;

        widgets::fold(ui, &mut open, "Show", |ui| self.show_toggles(ui));
        widgets::fold(ui, &mut open, "New scene", |ui| self.show_generators(ui));
        widgets::fold(ui, &mut open, "Speed", |ui| self.show_benchmark(ui));
        self.open_fold = open;
    }

    fn show_tools(&mut self, ui: &mut Ui) {
        if widgets::tools(ui, &mut self.tool, &Tool::ALL) {
            self.cancel_drafts();
        }
        match self.tool {
            Tool::Terrain => widgets::cost_slider(ui, &mut self.cost),
            Tool::Door => self.door_tool.show(ui),
            Tool::Link => self.link_tool.show(ui),
            _ => {}
        }
        let stage = &self.scene.stage;
        match floors::show(ui, stage.map(), stage.floor(), self.tool == Tool::Link) {
            Some(Choice::Show(floor)) => self.scene.stage.show_floor(floor),
            Some(Choice::Add) => self.change().add_floor(),
            None => return,
        }
        self.grip = None;
    }

    fn show_toggles(&mut self, ui: &mut Ui) {
        widgets::toggle(ui, &mut self.shows.margins, "Outlines grown by the radius", theme::MARGIN);
        widgets::toggle(ui, &mut self.shows.graph, "The graph's edges", theme::GRAPH);
        if self.shows.graph && self.graph.has_too_much_in_view() {
            widgets::remark(ui, "Too many to draw. Zoom in to see them.");
        }
        widgets::toggle(ui, &mut self.shows.explored, "What the search explored", theme::EXPLORED);
        let map = self.scene.stage.map();
        if self.shows.explored && (map.has_links() || map.has_floors()) {
            widgets::remark(ui, "It is not drawn for links and floors.");
        }
        widgets::toggle(ui, &mut self.shows.vision, "Cone of vision", theme::VISION);
        if self.shows.vision {
            let angle = Slider::new(&mut self.cone_width, 10.0..=360.0).integer().suffix("°");
            widgets::slider(ui, "Angle", angle);
        }
        widgets::legend(ui, &[(theme::PATH, "The path's lines"), (theme::ARC, "Its arcs")]);
    }

    fn show_count(&mut self, ui: &mut Ui) {
        widgets::slider(ui, "Count", Slider::new(&mut self.count, 1..=10_000).logarithmic(true))
            .on_hover_text("How many obstacles to generate");
    }

    fn show_generators(&mut self, ui: &mut Ui) {
        self.show_count(ui);
        if let Some(kind) = widgets::buttons(ui, None, &KINDS) {
            (self.kind, self.seed) = (kind, self.seed + 1);
            self.set_scene(Scene::generated(
                kind,
                self.count,
                self.seed,
                self.scene.options.radius,
            ));
        }
        if widgets::wide_button(ui, "Empty") {
            self.set_scene(Scene::empty());
        }
    }

    fn show_benchmark(&mut self, ui: &mut Ui) {
        self.show_count(ui);
        widgets::choice(ui, &mut self.kind, &KINDS);
        match self.benchmark.as_mut().filter(|benchmark| benchmark.is_running()) {
            Some(benchmark) if widgets::wide_button(ui, "Stop") => benchmark.stop(),
            None if widgets::wide_button(ui, "Benchmark") => {
                let radius = self.scene.options.radius;
                self.benchmark = Some(Benchmark::new(self.kind, self.count, radius));
            }
            _ => {}
        }
        match &self.benchmark {
            Some(benchmark) => benchmark.show(ui),
            None => {
                let plan = format!("Generates a scene and finds a path across it, {ROUNDS} times.");
                widgets::remark(ui, &plan);
            }
        }
    }
}
