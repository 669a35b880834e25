//! The picture of the crowd mode.

use eframe::egui::{Color32, CursorIcon, Ui};
use taut::{Filter, Point};

use super::Crowd;
use super::pointer::{Grip, Tool};
use crate::canvas::{Pointer, Sketch};
use crate::chrome::theme;

/// An agent with a radius of fewer pixels than this is a square dot.
const ROUND_AGENT: f32 = 1.5;

impl Crowd {
    pub(super) fn draw(&self, ui: &Ui, pointer: Pointer) {
        let (stage, filter) = (&self.swarm.stage, Filter::new());
        let mut sketch = stage.draw_ground(ui, self.camera, &filter);
        self.draw_paths(&mut sketch);
        stage.draw_obstacles(&mut sketch, &filter);
        let hovered = pointer.at.filter(|_| self.grip.is_none());
        let hovered = hovered.and_then(|at| stage.pick(at, self.camera.pixel()));
        if let Some(item) = self.held().or(hovered) {
            let (color, cursor) = match self.tool {
                Tool::Delete => (theme::ALERT, CursorIcon::PointingHand),
                _ => (theme::ACCENT, CursorIcon::Grab),
            };
            stage.highlight(&mut sketch, item, color);
            ui.ctx().set_cursor_icon(cursor);
        }
        for (at, walker) in self.swarm.placed() {
            let color =
                if walker.is_selected { theme::ENDPOINT } else { group_color(walker.group) };
            match self.camera.pixels(walker.radius) {
                ..ROUND_AGENT => sketch.speck(at, 2.0 * ROUND_AGENT, color),
                _ => sketch.disc(at, walker.radius, color),
            }
        }
        if let Some(Grip::Box { from, last }) = self.grip {
            let corners = [from, Point::new(from.x, last.y), last, Point::new(last.x, from.y)];
            sketch.convex(corners, theme::ACCENT.gamma_multiply(0.1));
            sketch.ring(corners, 1.5, theme::ACCENT);
        }
    }

    /// The ways of the selected agents, or of all.
    fn draw_paths(&self, sketch: &mut Sketch) {
        let (crowd, frame) = (self.swarm.crowd(), self.swarm.stage.map().frame());
        let count = if self.shows_paths { crowd.len() } else { self.swarm.selected() };
        let opacity = (3.0 / (count as f32).sqrt()).min(0.7);
        for ((_, walker), &id) in self.swarm.placed().zip(crowd.ids()) {
            if self.shows_paths || walker.is_selected {
                let color =
                    if walker.is_selected { theme::ACCENT } else { group_color(walker.group) };
                let way = crowd.waypoints(id).into_iter().flatten().map(|it| frame.to_local(it));
                sketch.hairline(&Vec::from_iter(way), color.gamma_multiply(opacity));
            }
        }
    }
}

fn group_color(group: usize) -> Color32 {
    theme::AGENTS[group % theme::AGENTS.len()]
}
