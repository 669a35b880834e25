use std::f64::consts::TAU;

use eframe::egui::epaint::{PathStroke, tessellator};
use eframe::egui::{Color32, FontId, Mesh, Painter, Pos2, Rect, Shape, Stroke, Ui, vec2};
use taut::{Bounds, Piece, Point};

use super::Camera;

/// Draws in a map's units, with widths in pixels.
///
/// It fills one mesh, since a shape of egui's for each of 10,000 obstacles would cost more than
/// the frame has. Detail below a pixel is left out.
pub struct Sketch {
    pub camera: Camera,
    /// What is on the canvas, and a little more for the width of lines.
    pub visible: Bounds,
    painter: Painter,
    feathering: f32,
    mesh: Mesh,
    path: tessellator::Path,
    corners: Vec<Pos2>,
}

impl Sketch {
    pub fn new(ui: &Ui, camera: Camera, background: Color32) -> Self {
        ui.painter().rect_filled(ui.max_rect(), 0, background);
        Self {
            camera,
            visible: camera.visible().grown(4.0 * camera.pixel()),
            painter: ui.painter().clone(),
            feathering: 1.0 / ui.pixels_per_point(),
            mesh: Mesh::default(),
            path: tessellator::Path::default(),
            corners: Vec::new(),
        }
    }

    /// For drawing in pixels, over everything so far.
    pub fn painter(&mut self) -> &Painter {
        if !self.mesh.is_empty() {
            self.painter.add(std::mem::take(&mut self.mesh));
        }
        &self.painter
    }

    /// Projects points, but for those within `gap` pixels of the one before.
    fn trace(&mut self, points: impl IntoIterator<Item = Point>, gap: f32) {
        self.path.clear();
        self.corners.clear();
        for point in points {
            let corner = self.camera.to_screen(point);
            if self.corners.last().is_none_or(|last| last.distance_sq(corner) > gap * gap) {
                self.corners.push(corner);
            }
        }
    }

    pub fn line(&mut self, points: impl IntoIterator<Item = Point>, width: f32, color: Color32) {
        self.trace(points, 0.3);
        self.stroke_traced(width, color);
    }

    /// A line a pixel wide that is quick to draw, as it leaves out more detail.
    pub fn hairline(&mut self, points: &[Point], color: Color32) {
        self.trace(points.iter().copied(), 2.0);
        let end = points.last().map(|&end| self.camera.to_screen(end));
        self.corners.extend(end.filter(|end| self.corners.last() != Some(end)));
        self.stroke_traced(1.0, color);
    }

    fn stroke_traced(&mut self, width: f32, color: Color32) {
        if self.corners.len() > 1 {
            self.path.add_open_points(&self.corners);
            self.path.stroke_open(self.feathering, &PathStroke::new(width, color), &mut self.mesh);
        }
    }

    pub fn ring(&mut self, points: impl IntoIterator<Item = Point>, width: f32, color: Color32) {
        self.trace(points, 0.7);
        if self.corners.len() > 1 {
            self.path.add_line_loop(&self.corners);
            self.path.stroke_closed(
                self.feathering,
                &PathStroke::new(width, color),
                &mut self.mesh,
            );
        }
    }

    pub fn convex(&mut self, points: impl IntoIterator<Item = Point>, color: Color32) {
        self.trace(points, 0.3);
        if self.corners.len() > 2 {
            self.path.add_line_loop(&self.corners);
            self.path.fill(self.feathering, color, &mut self.mesh);
        }
    }

    /// Triangles with hard edges, so that no seam shows where they meet.
    pub fn triangles(
        &mut self,
        points: impl IntoIterator<Item = Point>,
        indices: impl IntoIterator<Item = u32>,
        color: Color32,
    ) {
        let first = self.mesh.vertices.len() as u32;
        for point in points {
            self.mesh.colored_vertex(self.camera.to_screen(point), color);
        }
        self.mesh.indices.extend(indices.into_iter().map(|index| first + index));
    }

    /// Fills an outline all of which `hub` can see.
    pub fn fan(&mut self, hub: Point, outline: &[Point], color: Color32) {
        let count = outline.len() as u32;
        let indices = (0..count).flat_map(|index| [count, index, (index + 1) % count]);
        self.triangles(outline.iter().copied().chain([hub]), indices, color);
    }

    /// A dot for something too small to have a shape.
    pub fn speck(&mut self, center: Point, size: f32, color: Color32) {
        let rect = Rect::from_center_size(self.camera.to_screen(center), [size; 2].into());
        self.mesh.add_colored_rect(rect, color);
    }

    pub fn disc(&mut self, center: Point, radius: f64, color: Color32) {
        self.convex(self.arc(center, radius, 0.0, TAU).skip(1), color);
    }

    pub fn circle(&mut self, center: Point, radius: f64, width: f32, color: Color32) {
        self.ring(self.arc(center, radius, 0.0, TAU).skip(1), width, color);
    }

    /// A dashed line. However long it is, it has at most a thousand dashes.
    pub fn dashes(&mut self, ends: [Point; 2], width: f32, color: Color32) {
        let [from, to] = ends.map(|end| self.camera.to_screen(end));
        let dash = (from.distance(to) / 1000.0).max(3.0 + width);
        self.painter().extend(Shape::dashed_line(
            &[from, to],
            Stroke::new(width, color),
            dash,
            dash,
        ));
    }

    /// The head of an arrow along a line, at a share of its length.
    pub fn arrowhead(&mut self, ends: [Point; 2], share: f32, size: f32, color: Color32) {
        let [from, to] = ends.map(|end| self.camera.to_screen(end));
        let (middle, along) = (from.lerp(to, share), (to - from).normalized() * size);
        let corners = [along, along.rot90() * 0.8 - along, -along.rot90() * 0.8 - along];
        let corners = corners.map(|corner| middle + corner);
        self.painter().add(Shape::convex_polygon(corners.into(), color, Stroke::NONE));
    }

    /// White text on a colour. If its middle is on the canvas, so is all of it.
    pub fn caption(&mut self, middle: Pos2, text: String, color: Color32) {
        let painter = self.painter();
        let text = painter.layout_no_wrap(text, FontId::proportional(12.0), Color32::WHITE);
        let room = painter.clip_rect().shrink2(0.5 * text.size() + vec2(8.0, 4.0));
        let is_near = painter.clip_rect().expand(24.0).contains(middle) && room.is_positive();
        let middle = if is_near { room.clamp(middle) } else { middle };
        let rect = Rect::from_center_size(middle, text.size());
        painter.rect_filled(rect.expand2(vec2(6.0, 2.0)), 5, color);
        painter.galley(rect.min, text, Color32::WHITE);
    }

    /// A straight line, if it may be in view.
    pub fn segment(&mut self, [from, to]: [Point; 2], width: f32, color: Color32) {
        self.pieces(&[Piece::Line { from, to }], width, color);
    }

    pub fn pieces<'a>(
        &mut self,
        pieces: impl IntoIterator<Item = &'a Piece>,
        width: f32,
        color: Color32,
    ) {
        for piece in pieces {
            let (from, to) = (piece.start(), piece.end());
            let ends = Bounds { min: from, max: from }.union(Bounds { min: to, max: to });
            match piece {
                Piece::Line { .. } if ends.intersects(self.visible) => {
                    self.line([from, to], width, color);
                }
                Piece::Arc(arc) if ends.grown(2.0 * arc.radius()).intersects(self.visible) => {
                    self.line(self.points_of(piece), width, color);
                }
                _ => {}
            }
        }
    }

    /// A piece as a polyline that looks smooth at this zoom.
    pub fn points_of(&self, piece: &Piece) -> impl Iterator<Item = Point> + use<> {
        let between = match piece {
            Piece::Arc(arc) => {
                Some(self.arc(arc.center(), arc.radius(), arc.start_angle(), arc.sweep()))
            }
            Piece::Line { .. } => None,
        };
        [piece.start()].into_iter().chain(between.into_iter().flatten()).chain([piece.end()])
    }

    fn arc(
        &self,
        center: Point,
        radius: f64,
        start: f64,
        sweep: f64,
    ) -> impl Iterator<Item = Point> + use<> {
        // Keeps each chord within about a fifth of a pixel of the arc.
        let per_radian = (0.6 * radius / self.camera.pixel()).sqrt().clamp(0.9, 200.0);
        let steps = (per_radian * sweep.abs()).ceil().max(1.0);
        let (sin, cos) = (sweep / steps).sin_cos();
        let first = Point::new(start.cos(), start.sin()) * radius;
        let turn = move |v: &Point| Some(Point::new(v.x * cos - v.y * sin, v.x * sin + v.y * cos));
        std::iter::successors(Some(first), turn).take(steps as usize + 1).map(move |v| center + v)
    }
}

impl Drop for Sketch {
    fn drop(&mut self) {
        self.painter();
    }
}
