//! The mode with polygons, walls and circles.

mod benchmark;
mod draw;
mod overlay;
mod panel;
mod pointer;
mod scene;
mod tool;

use std::time::Duration;

use eframe::egui::Ui;
use taut::Point;
use taut_map::{Map, Query, Travel};

use self::benchmark::Benchmark;
use self::overlay::Overlay;
use self::scene::{Kind, Scene};
use self::tool::{Grip, Tool};
use crate::canvas::{Camera, Ends};
use crate::chrome::bars::{Figure, Hints};
use crate::chrome::numbers;
use crate::history::{History, Step};
use crate::mode::{Mode, ShownPath};
use crate::stage::Stage;
use crate::tracker::{Pace, Tracker};

pub struct Polygons {
    scene: Scene,
    history: History<Scene>,
    camera: Camera,
    tracker: Tracker,
    edit_time: Option<Duration>,

    tool: Tool,
    grip: Option<Grip>,
    /// The corners of the polygon or wall that is being drawn.
    draft: Vec<Point>,

    shows: Shows,
    margins: Overlay,
    graph: Overlay,
    /// Where the cone of vision points, and its width in degrees.
    gaze: f64,
    cone_width: f64,

    kind: Kind,
    count: usize,
    seed: u64,
    benchmark: Option<Benchmark>,
}

#[derive(Default)]
struct Shows {
    graph: bool,
    explored: bool,
    vision: bool,
    nearest: bool,
}

impl Default for Polygons {
    fn default() -> Self {
        Self {
            scene: Scene::showcase(),
            // The picture takes about as much again as the world.
            history: History::new(|scene| 2 * scene.stage.world().memory_usage()),
            camera: Camera::default(),
            tracker: Tracker::default(),
            edit_time: None,
            tool: Tool::Move,
            grip: None,
            draft: Vec::new(),
            shows: Shows::default(),
            margins: Overlay::margins(),
            graph: Overlay::graph(),
            gaze: 0.6,
            cone_width: 90.0,
            kind: Kind::Polygons,
            count: 100,
            seed: 0,
            benchmark: None,
        }
    }
}

impl Polygons {
    /// `map` must hold a world.
    pub fn open(&mut self, map: Map) {
        self.set_scene(Scene::opened(map));
    }

    fn set_scene(&mut self, scene: Scene) {
        self.history.record(std::mem::replace(&mut self.scene, scene));
        self.camera.go_home();
        self.forget_scene();
    }

    fn forget_scene(&mut self) {
        (self.tracker, self.edit_time, self.grip) = (Tracker::default(), None, None);
        (self.margins, self.graph) = (Overlay::margins(), Overlay::graph());
        self.draft.clear();
    }

    /// The stage, for a change to its obstacles.
    fn edit(&mut self) -> &mut Stage {
        self.tracker.before_edit();
        self.margins.invalidate();
        self.graph.invalidate();
        &mut self.scene.stage
    }
}

impl Mode for Polygons {
    fn panel(&mut self, ui: &mut Ui) {
        self.show_panel(ui);
    }

    fn canvas(&mut self, ui: &mut Ui) {
        let pointer = self.camera.interact(ui, self.scene.home, self.scene.stage.map().is_y_down());
        self.use_tool(ui, pointer);
        self.edit_time = self.scene.stage.edit_time.take().or(self.edit_time);

        let Scene { stage, ends, radius, .. } = &self.scene;
        let ends = ends.map(|end| stage.map().frame().to_map(end));
        let travel = Travel::new().radius(*radius).nearest(self.shows.nearest);
        self.tracker.follow(
            stage.map(),
            Query::new(ends.start, ends.goal).travel(travel),
            Pace::Full,
        );
        if let Some(benchmark) = self.benchmark.as_mut().filter(|benchmark| benchmark.is_running())
        {
            benchmark.run_slice();
            ui.ctx().request_repaint();
        }
        if !self.tracker.is_settled() {
            ui.ctx().request_repaint();
        }
        self.draw(ui, pointer);
    }

    fn figures(&self) -> Vec<Figure> {
        let obstacles = Figure::new("Obstacles", numbers::count(self.scene.stage.world().len()));
        self.tracker
            .figures()
            .into_iter()
            .chain([Figure::time("Edit", self.edit_time), obstacles])
            .collect()
    }

    fn hints(&self) -> Hints {
        self.tool.hints(!self.draft.is_empty())
    }

    fn camera(&self) -> Camera {
        self.camera
    }

    fn camera_mut(&mut self) -> &mut Camera {
        &mut self.camera
    }

    fn map(&self) -> &Map {
        self.scene.stage.map()
    }

    fn can_take(&self, step: Step) -> bool {
        self.history.can_take(step) || (step == Step::Undo && !self.draft.is_empty())
    }

    fn take(&mut self, step: Step) {
        if step == Step::Redo || self.draft.pop().is_none() {
            self.history.take(step, &mut self.scene);
            self.forget_scene();
        }
    }

    fn ends(&self) -> Option<Ends> {
        Some(self.scene.ends.map(|end| self.map().frame().to_map(end)))
    }

    fn path(&self) -> Option<ShownPath> {
        self.tracker.route().map(ShownPath::from)
    }
}
