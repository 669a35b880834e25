//! The mode in which many agents walk.

mod discs;
mod draw;
mod layout;
mod panel;
mod pointer;
mod swarm;
mod walker;

use std::time::Duration;

use eframe::egui::{Key, Modifiers, Ui};
use taut::Bounds;
use taut_map::Map;
use web_time::Instant;

pub use self::layout::Layout;
use self::pointer::{Grip, Tool};
pub use self::swarm::Swarm;
pub use self::walker::{Walker, check};
use crate::canvas::Camera;
use crate::chrome::bars::{Figure, Hints};
use crate::chrome::{numbers, widgets};
use crate::history::{History, Step};
use crate::mode::{Mode, ShownAgent};
use crate::setup::Setup;

/// A slower frame slows the crowd down. Longer steps would make the next frame slower still.
const LONGEST_FRAME: f32 = 1.0 / 30.0;
/// About what an agent takes, with its path.
const AGENT_BYTES: usize = 1500;

pub struct Crowd {
    swarm: Swarm,
    history: History<Swarm>,
    camera: Camera,
    tool: Tool,
    grip: Option<Grip>,

    is_playing: bool,
    /// The crowd's seconds for each of the user's.
    pace: f64,
    shows_paths: bool,
    open_fold: &'static str,
    count: usize,
    seed: u64,

    /// The last step's time, or why it failed.
    step_time: Option<Result<Duration, String>>,
    edit_time: Option<Duration>,
}

impl Crowd {
    pub fn new(swarm: Swarm) -> Self {
        Self {
            count: swarm.crowd().len(),
            swarm,
            history: History::new(|it| {
                it.stage.map().memory_usage() + AGENT_BYTES * it.crowd().len()
            }),
            camera: Camera::default(),
            tool: Tool::Select,
            grip: None,
            is_playing: true,
            pace: 2.0,
            shows_paths: false,
            open_fold: "New crowd",
            seed: 0,
            step_time: None,
            edit_time: None,
        }
    }

    pub fn set_swarm(&mut self, swarm: Swarm) {
        self.history.record(std::mem::replace(&mut self.swarm, swarm));
        (self.grip, self.step_time, self.edit_time) = (None, None, None);
        self.fit();
    }

    pub fn agents(&self) -> Vec<ShownAgent> {
        let shown = |walker: Walker| ShownAgent { position: walker.at, radius: walker.radius };
        self.swarm.walkers().into_iter().map(shown).collect()
    }

    fn record(&mut self) {
        self.history.record(self.swarm.clone());
    }

    fn advance(&mut self, ui: &Ui) {
        let seconds = self.pace * f64::from(ui.input(|input| input.stable_dt).min(LONGEST_FRAME));
        let is_running = self.is_playing && seconds > 0.0;
        if is_running && self.swarm.drift > 0.0 {
            self.swarm.move_obstacles(seconds, self.held());
        }
        let only = self.held().filter(|_| self.swarm.drift == 0.0);
        let edit_time = self.swarm.stage.edit_time.take();
        self.edit_time = edit_time.or(self.edit_time);
        if edit_time.is_some() {
            self.swarm.push_aside(only);
        }
        if is_running {
            let clock = Instant::now();
            let stepped = self.swarm.step(seconds).map_err(|error| error.to_string());
            self.step_time = Some(stepped.map(|()| clock.elapsed()));
        }
        // One that is pinched between two obstacles may have stepped from one into the other.
        if is_running && edit_time.is_some() {
            self.swarm.push_aside(only);
        }
    }
}

impl Mode for Crowd {
    fn panel(&mut self, ui: &mut Ui) {
        self.show_panel(ui);
    }

    fn canvas(&mut self, ui: &mut Ui) {
        let pointer = self.camera.interact(ui, self.swarm.home, self.map().is_y_down());
        let is_toggled = widgets::shortcut(ui, Modifiers::NONE, Key::Space);
        self.is_playing ^= is_toggled;
        self.use_tool(ui, pointer);
        self.advance(ui);
        if self.is_playing || is_toggled {
            ui.ctx().request_repaint();
        }
        self.draw(ui, pointer);
    }

    fn figures(&self) -> Vec<Figure> {
        let Swarm { gone, .. } = self.swarm;
        let count = |name, count| Figure::new(name, numbers::count(count));
        let step = match self.step_time.clone().transpose() {
            Ok(time) => Figure::time("Step", time),
            Err(cause) => Figure::alert("Step", cause),
        };
        vec![
            count("Agents", self.swarm.crowd().len()),
            step,
            count("Arrived", gone + self.swarm.arrived()),
            count("Selected", self.swarm.selected()),
            Figure::time("Edit", self.edit_time),
        ]
    }

    fn hints(&self) -> Hints {
        self.tool.hints(self.swarm.selected() > 0)
    }

    fn camera(&self) -> Camera {
        self.camera
    }

    fn fit(&mut self) {
        let agents = Bounds::around(self.swarm.placed().map(|(at, _)| at));
        let all = self.swarm.stage.bounds().into_iter().chain(agents);
        self.camera.fit(all.fold(self.swarm.home, Bounds::union));
    }

    fn map(&self) -> &Map {
        self.swarm.stage.map()
    }

    fn setup(&self) -> Setup {
        Setup::Crowd { agents: self.swarm.walkers(), drift: self.swarm.drift }
    }

    fn revision(&self) -> u64 {
        self.history.revision()
    }

    fn can_take(&self, step: Step) -> bool {
        self.history.can_take(step)
    }

    fn take(&mut self, step: Step) {
        self.history.take(step, &mut self.swarm);
        self.grip = None;
    }
}
