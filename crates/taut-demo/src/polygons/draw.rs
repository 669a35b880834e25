//! The picture of the polygon mode, from the floor up.

use eframe::egui::{Color32, Stroke, Ui};
use taut::{Obstacle, Point, View};
use taut_map::Route;

use super::Polygons;
use super::scene::Scene;
use super::tool::Tool;
use crate::canvas::{Ends, OUTDATED, Pointer, Sketch, Sprite, bearing};
use crate::chrome::{theme, widgets};

impl Polygons {
    pub(super) fn draw(&mut self, ui: &Ui, pointer: Pointer) {
        let (filter, floor) = (self.scene.options.filter(), self.scene.stage.floor());
        let mut sketch = self.scene.stage.draw_ground(ui, self.camera, &filter);
        let legs = self.tracker.route().into_iter().flat_map(Route::legs);
        for path in legs.filter(|leg| leg.start_floor() == floor).filter_map(Route::path) {
            sketch.swept(&path.points(), path.radius());
        }
        self.reach.draw(&mut sketch, floor);
        if self.shows.vision && self.scene.ends.floors[0] == floor {
            self.draw_vision(&mut sketch, pointer);
        }
        self.draw_overlays(ui, &mut sketch);

        let Scene { stage, ends, options, .. } = &self.scene;
        stage.draw_obstacles(&mut sketch, &filter);
        if let Some((route, opacity)) = self.tracker.route_to_draw() {
            self.draw_route(&mut sketch, route, opacity);
        }
        stage.links().draw(&mut sketch, self.tracker.route(), &filter);
        if let Some(at) = pointer.at {
            self.draw_hover(ui, &mut sketch, at);
        }
        for (end, _) in
            [ends.start, ends.goal].into_iter().zip(ends.floors).filter(|it| it.1 == floor)
        {
            sketch.circle(end, options.radius, 1.2, theme::ENDPOINT);
        }
        self.draw_draft(&mut sketch, pointer.at);
        stage.links().draw_draft(&mut sketch, &self.link_tool, pointer.at);
        ends.draw(&mut sketch, floor, self.tracker.fault());
    }

    /// The legs on other floors are thin and faint.
    fn draw_route(&self, sketch: &mut Sketch, route: &Route, opacity: f32) {
        let floor = self.scene.stage.floor();
        let paths = Vec::from_iter(route.legs().iter().filter_map(Route::path));
        for (leg, path) in route.legs().iter().zip(&paths) {
            if leg.start_floor() == floor {
                sketch.path(path, opacity);
            } else {
                sketch.elsewhere(&path.points());
            }
        }
        let is_partial = self.tracker.is_settled() && (route.start_moved() || route.goal_moved());
        if let (true, Some(first), Some(last)) = (is_partial, paths.first(), paths.last()) {
            let reached = Ends::new(first.start(), last.end());
            let floors = [route.start_floor(), route.end_floor()];
            sketch.shortfall(self.scene.ends, reached.on_floors(floors), floor);
        }
    }

    fn draw_hover(&self, ui: &Ui, sketch: &mut Sketch, at: Point) {
        let stage = &self.scene.stage;
        let color = if self.tool == Tool::Delete { theme::ALERT } else { theme::ACCENT };
        if let Some(link) = self.target_link(at) {
            stage.links().highlight(sketch, link, color);
        }
        let Some(item) = self.target(at) else { return };
        stage.highlight(sketch, item, color);
        if let (Tool::Rotate, Some(pivot)) = (self.tool, stage.pivot(item)) {
            sketch.line([pivot, at], 1.5, theme::ARC);
            sketch.disc(pivot, 3.5 * self.camera.pixel(), theme::ARC);
        }
        if let Some(text) = stage.describe(item).filter(|_| self.grip.is_none()) {
            widgets::card(ui, self.camera.to_screen(at), |ui| widgets::remark(ui, &text));
        }
    }

    fn draw_overlays(&mut self, ui: &Ui, sketch: &mut Sketch) {
        let Scene { stage, options, .. } = &self.scene;
        let shows_margins = self.shows.margins && self.camera.pixels(options.radius) >= 1.0;
        let overlays = [
            (self.shows.graph, &mut self.graph, theme::GRAPH),
            (shows_margins, &mut self.margins, theme::MARGIN),
        ];
        for (_, overlay, color) in overlays.into_iter().filter(|(is_shown, ..)| *is_shown) {
            let was_too_much = overlay.has_too_much_in_view();
            overlay.follow(stage, sketch.visible, options);
            let (pieces, is_current) = overlay.pieces();
            // The more lines the graph has, the fainter each is.
            let density =
                if color == theme::GRAPH { 9.0 / (pieces.len() as f32).sqrt() } else { 1.0 };
            let opacity = density.clamp(0.12, 1.0) * if is_current { 1.0 } else { OUTDATED };
            sketch.pieces(pieces, 1.0, color.gamma_multiply(opacity));
            if !is_current || was_too_much != overlay.has_too_much_in_view() {
                ui.ctx().request_repaint();
            }
        }
        if self.shows.explored {
            for line in self.tracker.explored_lines() {
                let ends = [line.start, line.end].map(|end| stage.plane().frame().to_local(end));
                sketch.segment(ends, 1.3, theme::EXPLORED);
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
        let filter = self.scene.options.filter();
        if let Some(Ok(seen)) = self.scene.stage.with_filtered(&filter, |it| it.visibility(view)) {
            sketch.fan(eye, &seen.points(), theme::VISION.gamma_multiply(0.28));
            sketch.pieces(seen.pieces(), 1.0, theme::VISION);
        }
    }

    fn draw_draft(&self, sketch: &mut Sketch, pointer: Option<Point>) {
        let next = pointer.filter(|&at| !self.draft.is_empty() && !self.would_finish(at));
        let placed = self.draft.corners();
        let corners = placed.iter().copied().chain(next);
        if let (true, Ok(polygon)) = (self.tool.closes(), Obstacle::polygon(corners.clone())) {
            let color = match self.tool {
                Tool::Terrain => theme::cost(self.cost).gamma_multiply(0.7),
                _ => theme::ACCENT.gamma_multiply(0.2),
            };
            Sprite::new(&polygon).fill(sketch, color);
        }
        sketch.line(corners, 2.0, theme::ACCENT);
        let closing = if self.tool.closes() { placed.first() } else { placed.last() };
        for corner in placed {
            let is_lit = Some(corner) == closing && pointer.is_some() && next.is_none();
            let (radius, fill) = if is_lit { (6.0, theme::ACCENT) } else { (4.0, Color32::WHITE) };
            let center = self.camera.to_screen(*corner);
            sketch.painter().circle(center, radius, fill, Stroke::new(1.5, theme::ACCENT));
        }
    }
}
