//! The mode with polygons, walls and circles.

mod benchmark;
mod draft;
mod draw;
mod overlay;
mod panel;
mod pointer;
mod scene;
mod tool;

use std::time::Duration;

use eframe::egui::{Context, Ui};
use taut_map::{Map, Route};

use self::benchmark::Benchmark;
use self::draft::Draft;
use self::overlay::Overlay;
pub use self::scene::{Kind, Scene};
use self::tool::{Grip, Tool};
use crate::agent::{Pace, ReachShade, Tracker};
use crate::building::{DoorTool, LinkTool};
use crate::canvas::{Camera, End};
use crate::chrome::bars::{Figure, Hints};
use crate::chrome::numbers;
use crate::history::{History, Step};
use crate::mode::Mode;
use crate::setup::Setup;
use crate::stage::Stage;

pub struct Polygons {
    scene: Scene,
    history: History<Scene>,
    camera: Camera,
    tracker: Tracker,
    reach: ReachShade,
    edit_time: Option<Duration>,

    tool: Tool,
    grip: Option<Grip>,
    draft: Draft,
    /// Of new terrain.
    cost: f64,
    door_tool: DoorTool,
    link_tool: LinkTool,

    open_fold: &'static str,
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

struct Shows {
    margins: bool,
    graph: bool,
    explored: bool,
    vision: bool,
}

impl Polygons {
    pub fn new(scene: Scene) -> Self {
        Self {
            scene,
            // The picture takes about as much again as the map.
            history: History::new(|scene| 2 * scene.stage.map().memory_usage()),
            camera: Camera::default(),
            tracker: Tracker::default(),
            reach: ReachShade::default(),
            edit_time: None,
            tool: Tool::Move,
            grip: None,
            draft: Draft::default(),
            cost: 3.0,
            door_tool: DoorTool::default(),
            link_tool: LinkTool::default(),
            open_fold: "Agent",
            shows: Shows { margins: true, graph: false, explored: false, vision: false },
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

    pub fn set_scene(&mut self, scene: Scene) {
        self.history.record(std::mem::replace(&mut self.scene, scene));
        self.fit();
        self.forget_scene();
        self.cancel_drafts();
    }

    fn forget_scene(&mut self) {
        (self.tracker, self.reach, self.edit_time, self.grip) = Default::default();
        (self.margins, self.graph) = (Overlay::margins(), Overlay::graph());
    }

    fn cancel_drafts(&mut self) {
        (self.draft, self.link_tool.start, self.grip) = Default::default();
    }

    /// Begins a step of undo.
    fn record(&mut self) {
        self.history.record(self.scene.clone());
        self.draft.forget_undone();
    }

    /// The stage, for an edit that is a step of its own.
    fn change(&mut self) -> &mut Stage {
        self.record();
        self.edit()
    }

    /// The stage, for an edit that is part of the last step.
    fn edit(&mut self) -> &mut Stage {
        self.tracker.before_edit();
        &mut self.scene.stage
    }
}

impl Mode for Polygons {
    fn panel(&mut self, ui: &mut Ui) {
        self.show_panel(ui);
    }

    fn canvas(&mut self, ui: &mut Ui) {
        let pointer = self.camera.interact(ui, self.scene.home, self.map().is_y_down());
        self.use_tool(ui, pointer);
        self.edit_time = self.scene.stage.edit_time.take().or(self.edit_time);

        let (Scene { stage, options, .. }, ends) = (&self.scene, self.scene.ends_on_map());
        self.tracker.follow(stage.map(), ends.query(options.travel()), Pace::Full);
        self.reach.follow(ui, stage.map(), ends.location(End::Start), options);
        if !self.tracker.is_settled() {
            ui.ctx().request_repaint();
        }
        self.draw(ui, pointer);
    }

    fn work(&mut self, context: &Context) {
        if let Some(benchmark) = self.benchmark.as_mut().filter(|it| it.is_running()) {
            benchmark.run_slice();
            context.request_repaint();
        }
    }

    fn figures(&self) -> Vec<Figure> {
        let obstacles = Figure::new("Obstacles", numbers::count(self.scene.stage.world().len()));
        let figures = self.tracker.figures(false).into_iter().chain(self.reach.figure());
        figures.chain([Figure::time("Edit", self.edit_time), obstacles]).collect()
    }

    fn hints(&self) -> Hints {
        match self.tool {
            Tool::Link => self.link_tool.hints(),
            tool => tool.hints(!self.draft.is_empty()),
        }
    }

    fn camera(&self) -> Camera {
        self.camera
    }

    fn fit(&mut self) {
        self.camera.fit(self.scene.whole());
    }

    fn map(&self) -> &Map {
        self.scene.stage.map()
    }

    fn setup(&self) -> Setup {
        Setup::Path { ends: self.scene.ends_on_map(), options: self.scene.options.clone() }
    }

    fn revision(&self) -> u64 {
        self.history.revision()
    }

    fn can_take(&self, step: Step) -> bool {
        match self.link_tool.start {
            Some(_) => step == Step::Undo,
            None => self.draft.can_take(step, self.history.can_take(step)),
        }
    }

    fn take(&mut self, step: Step) {
        if self.link_tool.start.take().is_none() && !self.draft.take(step) {
            self.history.take(step, &mut self.scene);
            self.forget_scene();
        }
    }

    fn route(&self) -> Option<&Route> {
        self.tracker.route()
    }
}
