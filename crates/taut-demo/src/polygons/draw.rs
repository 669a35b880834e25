//! The picture of the polygon mode, from the floor up.

use eframe::egui::{Color32, Stroke, Ui};
use taut::{Obstacle, Point, View};
use taut_map::Route;

use super::Polygons;
use super::scene::Scene;
use super::tool::Tool;
use crate::canvas::{Ends, Pointer, Sketch, bearing};
use crate::chrome::theme;
use crate::stage;

impl Polygons {
    pub(super) fn draw(&mut self, ui: &Ui, pointer: Pointer) {
        let mut sketch = self.scene.stage.draw_floor(ui, self.camera);
        if let Some(path) = self.tracker.route().and_then(Route::path) {
            sketch.swept(&path.points(), path.radius());
        }
        if self.shows.vision {
            self.draw_vision(&mut sketch, pointer);
        }
        self.draw_overlays(ui, &mut sketch);

        let Scene { stage, ends, radius, .. } = &self.scene;
        stage.draw_obstacles(&mut sketch);
        if let Some(id) = pointer.at.and_then(|at| self.target(at)) {
            let color = if self.tool == Tool::Delete { theme::ALERT } else { theme::ACCENT };
            stage.highlight(&mut sketch, id, color);
            if let (Tool::Rotate, Some(pivot), Some(at)) = (self.tool, stage.pivot(id), pointer.at)
            {
                sketch.line([pivot, at], 1.5, theme::ARC);
                sketch.disc(pivot, 3.5 * self.camera.pixel(), theme::ARC);
            }
        }
        if let Some(path) = self.tracker.route().and_then(Route::path) {
            sketch.path(path);
            if path.start_moved() || path.goal_moved() {
                sketch.shortfall(*ends, Ends::new(path.start(), path.end()));
            }
        }
        for end in [ends.start, ends.goal] {
            sketch.circle(end, *radius, 1.2, theme::ENDPOINT);
        }
        self.draw_draft(&mut sketch, pointer.at);
        ends.draw(&mut sketch, self.tracker.fault());
    }

    fn draw_overlays(&mut self, ui: &Ui, sketch: &mut Sketch) {
        let Scene { stage, radius, .. } = &self.scene;
        let is_busy =
            ui.input(|input| input.pointer.any_down() || input.time_since_last_scroll() < 0.2);
        let overlays = [
            (self.shows.graph, &mut self.graph, theme::GRAPH),
            (self.camera.pixels(*radius) >= 1.0, &mut self.margins, theme::MARGIN),
        ];
        for (_, overlay, color) in overlays.into_iter().filter(|(is_shown, ..)| *is_shown) {
            let was_too_much = overlay.has_too_much_in_view();
            let (pieces, is_current) = overlay.pieces(stage, sketch.visible, *radius, is_busy);
            // The more lines the graph has, the fainter each is.
            let density =
                if color == theme::GRAPH { 9.0 / (pieces.len() as f32).sqrt() } else { 1.0 };
            let opacity = density.clamp(0.12, 1.0) * if is_current { 1.0 } else { 0.4 };
            sketch.pieces(pieces, 1.0, color.gamma_multiply(opacity));
            if !is_current || was_too_much != overlay.has_too_much_in_view() {
                ui.ctx().request_repaint();
            }
        }
        if self.shows.explored {
            for line in self.tracker.explored_lines() {
                sketch.segment([line.start, line.end], 1.3, theme::EXPLORED);
            }
        }
    }

    /// What can be seen from the start, looking towards the pointer.
    fn draw_vision(&mut self, sketch: &mut Sketch, pointer: Pointer) {
        let eye = self.scene.ends.start;
        if let Some(at) = pointer.at.filter(|at| at.distance(eye) > 20.0 * self.camera.pixel()) {
            self.gaze = bearing(eye, at);
        }
        let range =
            eye.distance(sketch.visible.center()) + sketch.visible.min.distance(sketch.visible.max);
        let view = View::new(eye).range(range).cone(self.gaze, self.cone_width.to_radians());
        if let Ok(seen) = self.scene.stage.world().visibility(view) {
            sketch.fan(eye, &seen.points(), theme::VISION.gamma_multiply(0.28));
            sketch.pieces(seen.pieces(), 1.0, theme::VISION);
        }
    }

    fn draw_draft(&self, sketch: &mut Sketch, pointer: Option<Point>) {
        let next = pointer.filter(|&at| !self.draft.is_empty() && !self.would_finish(at));
        let corners = self.draft.iter().copied().chain(next);
        if let (Tool::Polygon, Ok(polygon)) = (self.tool, Obstacle::polygon(corners.clone())) {
            stage::preview(sketch, &polygon, theme::ACCENT.gamma_multiply(0.2));
        }
        sketch.line(corners, 2.0, theme::ACCENT);
        let closing =
            if self.tool == Tool::Polygon { self.draft.first() } else { self.draft.last() };
        for corner in &self.draft {
            let is_lit = Some(corner) == closing && pointer.is_some() && next.is_none();
            let (radius, fill) = if is_lit { (6.0, theme::ACCENT) } else { (4.0, Color32::WHITE) };
            let center = self.camera.to_screen(*corner);
            sketch.painter().circle(center, radius, fill, Stroke::new(1.5, theme::ACCENT));
        }
    }
}
