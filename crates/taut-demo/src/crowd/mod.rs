//! The mode in which everything moves.

mod swarm;

use std::time::Duration;

use eframe::egui::{CursorIcon, Key, Modifiers, Slider, Ui};
use taut::{ObstacleId, Point};
use taut_map::Map;

use self::swarm::Swarm;
use crate::canvas::{Camera, Pointer};
use crate::chrome::bars::{Figure, Hints};
use crate::chrome::{numbers, theme, widgets};
use crate::mode::Mode;

pub struct Crowd {
    swarm: Swarm,
    camera: Camera,
    /// The obstacle that is being dragged, and where the pointer last was.
    held: Option<(ObstacleId, Point)>,
    count: usize,
    drift: f64,
    is_playing: bool,
    shows_paths: bool,
    /// How many agents replanned in the last frame in which any did, and in what time.
    replans: (usize, Duration),
    edit_time: Option<Duration>,
}

impl Default for Crowd {
    fn default() -> Self {
        Self {
            swarm: Swarm::new(),
            camera: Camera::default(),
            held: None,
            count: 300,
            drift: 1.0,
            is_playing: true,
            shows_paths: true,
            replans: (0, Duration::ZERO),
            edit_time: None,
        }
    }
}

impl Crowd {
    fn follow(&mut self, pointer: Pointer) {
        let stage = &mut self.swarm.stage;
        if let Some(press) = pointer.press {
            self.held = stage.pick(press, self.camera.pixel()).map(|id| (id, press));
            self.swarm.beacon = Some(press).filter(|_| self.held.is_none());
        }
        if let (Some((id, last)), Some(at)) = (self.held, pointer.at) {
            stage.shift(id, |world| world.translate(id, at - last));
            self.held = Some((id, at));
        }
        self.held = self.held.filter(|_| pointer.is_down);
        self.swarm.beacon = self.swarm.beacon.and(pointer.at).filter(|_| pointer.is_down);
    }

    fn draw(&self, ui: &Ui, pointer: Pointer) {
        let Swarm { stage, agents, beacon, .. } = &self.swarm;
        let mut sketch = stage.draw_floor(ui, self.camera);
        let opacity = (3.6 / (agents.len() as f32).sqrt()).min(0.7);
        for agent in agents.iter().filter(|_| self.shows_paths) {
            let mut along = 0.0;
            let pieces = agent.path.iter().flat_map(|path| path.pieces());
            let ahead = pieces.skip_while(|piece| {
                along += piece.length();
                along <= agent.walked
            });
            let points = ahead.flat_map(|piece| sketch.points_of(piece)).skip(1);
            let points: Vec<Point> = [agent.position].into_iter().chain(points).collect();
            sketch.line(points, 1.0, theme::AGENTS[agent.size].gamma_multiply(opacity));
        }
        stage.draw_obstacles(&mut sketch);
        let hovered = pointer
            .at
            .filter(|_| beacon.is_none())
            .and_then(|at| stage.pick(at, self.camera.pixel()));
        if let Some(id) = self.held.map(|(id, _)| id).or(hovered) {
            stage.highlight(&mut sketch, id, theme::ACCENT);
            ui.ctx().set_cursor_icon(CursorIcon::Grab);
        }
        for size in (0..theme::AGENTS.len()).rev() {
            for agent in agents.iter().filter(|agent| agent.size == size) {
                sketch.disc(agent.position, agent.radius(), theme::AGENTS[size]);
            }
        }
        if let Some(beacon) = *beacon {
            sketch.circle(beacon, 14.0 * self.camera.pixel(), 3.0, theme::ENDPOINT);
        }
    }
}

impl Mode for Crowd {
    fn panel(&mut self, ui: &mut Ui) {
        let name = if self.is_playing { "Pause" } else { "Play" };
        self.is_playing ^=
            widgets::shortcut(ui, Modifiers::NONE, Key::Space) | widgets::wide_button(ui, name);

        widgets::heading(ui, "Scene");
        widgets::slider(ui, "Agents", Slider::new(&mut self.count, 1..=2000).logarithmic(true));
        widgets::slider(
            ui,
            "Drift",
            Slider::new(&mut self.drift, 0.0..=5.0).fixed_decimals(1).suffix("×"),
        );
        ui.checkbox(&mut self.shows_paths, "Show the paths");

        widgets::heading(ui, "What you see");
        ui.weak(
            "Every obstacle moves in every frame, and nothing is baked. Each agent asks for the \
             shortest path for its own radius, again and again.",
        );
        ui.weak(
            "When a frame is too short for all of them, they take turns. They ignore each other.",
        );
    }

    fn canvas(&mut self, ui: &mut Ui) {
        let pointer = self.camera.interact(ui, self.swarm.arena, false);
        self.swarm.set_count(self.count);
        self.follow(pointer);
        if self.is_playing {
            let seconds = f64::from(ui.input(|input| input.stable_dt)).min(0.05);
            self.swarm.drift(seconds * self.drift, self.held.map(|(id, _)| id));
            self.replans = self.swarm.replan();
            self.swarm.walk(seconds);
            ui.ctx().request_repaint();
        } else if pointer.is_down {
            self.replans = self.swarm.replan();
        }
        self.edit_time = self.swarm.stage.edit_time.take().or(self.edit_time);
        self.draw(ui, pointer);
    }

    fn figures(&self) -> Vec<Figure> {
        let (count, time) = self.replans;
        let share = format!("{} of {}", numbers::count(count), numbers::count(self.count));
        vec![
            Figure::new("Replanned in this frame", share),
            Figure::time("Each search", time.checked_div(count as u32)),
            Figure::time("All searches", Some(time)),
            Figure::time("All edits", self.edit_time),
        ]
    }

    fn hints(&self) -> Hints {
        let left = "Drag an obstacle, or hold on the floor to call the agents";
        Hints { tool: "Move", left, right: "Drag to pan" }
    }

    fn camera(&self) -> Camera {
        self.camera
    }

    fn camera_mut(&mut self) -> &mut Camera {
        &mut self.camera
    }

    fn map(&self) -> &Map {
        self.swarm.stage.map()
    }
}
