//! Drawing a path.

use eframe::egui::{Color32, Stroke};
use taut::{Path, Piece, Point};

use super::{Ends, OUTDATED, Sketch};
use crate::chrome::theme;

pub const PATH_WIDTH: f32 = 4.0;

impl Sketch {
    /// The ground that an agent covers along a polyline. It is opaque, so draw it first.
    pub fn swept(&mut self, points: &[Point], radius: f64) {
        let width = self.camera.pixels(2.0 * radius);
        if width > PATH_WIDTH {
            points.windows(2).for_each(|ends| self.line([ends[0], ends[1]], width, theme::SWEPT));
            points.iter().for_each(|&point| self.disc(point, radius, theme::SWEPT));
        }
    }

    /// A path with its arcs in a colour of their own.
    pub fn path(&mut self, path: &Path, opacity: f32) {
        let points: Vec<Point> =
            path.pieces().iter().flat_map(|piece| self.points_of(piece)).collect();
        self.line(points, PATH_WIDTH, theme::PATH.gamma_multiply(opacity));
        let arcs = path.pieces().iter().filter(|piece| matches!(piece, Piece::Arc(_)));
        self.pieces(arcs, PATH_WIDTH, theme::ARC.gamma_multiply(opacity));
    }

    /// A part of the path that lies on another floor.
    pub fn elsewhere(&mut self, points: &[Point]) {
        self.line(points.iter().copied(), 1.5, theme::PATH.gamma_multiply(1.5 * OUTDATED));
    }

    /// Dashes from where the ends were asked to be to where a path has them.
    pub fn shortfall(&mut self, asked: Ends, reached: Ends, floor: i32) {
        let gaps = [[asked.start, reached.start], [asked.goal, reached.goal]];
        for (gap, _) in gaps.into_iter().zip(reached.floors).filter(|it| it.1 == floor) {
            let [from, to] = gap.map(|point| self.camera.to_screen(point));
            if from.distance(to) > 1.0 {
                self.line(gap, 3.0, Color32::WHITE);
                self.dashes(gap, 1.5, theme::ENDPOINT);
                self.painter().circle(to, 4.5, Color32::WHITE, Stroke::new(1.5, theme::ENDPOINT));
            }
        }
    }
}
