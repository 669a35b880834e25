use std::ops::{Index, IndexMut};

use eframe::egui::{Color32, FontId, Rect, Stroke, vec2};
use taut::{Bounds, Error, Point};
use taut_scenes::Rng;

use super::Sketch;
use crate::chrome::theme;

const MARKER_RADIUS: f32 = 8.0;
const GRAB_RADIUS: f64 = 14.0;

#[derive(Clone, Copy, PartialEq)]
pub enum End {
    Start,
    Goal,
}

/// The two ends of the path.
#[derive(Clone, Copy, PartialEq)]
pub struct Ends {
    pub start: Point,
    pub goal: Point,
}

impl Ends {
    pub fn new(start: impl Into<Point>, goal: impl Into<Point>) -> Self {
        Self { start: start.into(), goal: goal.into() }
    }

    /// Ends that show off a map which nobody has seen: free, far apart, and joined if that is
    /// easy to arrange.
    pub fn far_apart(
        area: Bounds,
        is_free: impl Fn(Point) -> bool,
        are_joined: impl Fn(Self) -> bool,
    ) -> Self {
        let mut rng = Rng::new(1);
        let darts = (0..20_000).map(|_| rng.point_in(area));
        let mut free: Vec<Point> = darts.filter(|&dart| is_free(dart)).take(48).collect();
        free.sort_by(|a, b| a.x.total_cmp(&b.x));
        let mut pairs = Vec::new();
        for (index, goal) in free.iter().enumerate() {
            pairs.extend(free[..index].iter().map(|start| Self::new(start, goal)));
        }
        pairs.sort_by(|a, b| b.start.distance(b.goal).total_cmp(&a.start.distance(a.goal)));
        // The furthest pairs share their points, so the tries soon go further down the list.
        let mut tries = (0..).map_while(|index| pairs.get(index * index).copied());
        let joined = tries.find(|&ends| are_joined(ends));
        joined.or(pairs.first().copied()).unwrap_or(Self::new(area.min, area.max))
    }

    pub fn map(self, change: impl Fn(Point) -> Point) -> Self {
        Self::new(change(self.start), change(self.goal))
    }

    /// The end that a press at `point` would pick up, for ends that are `radius` large.
    pub fn near(self, point: Point, radius: f64, pixel: f64) -> Option<End> {
        let nearer = match point.distance(self.start) < point.distance(self.goal) {
            true => End::Start,
            false => End::Goal,
        };
        Some(nearer).filter(|&end| point.distance(self[end]) <= radius.max(GRAB_RADIUS * pixel))
    }

    /// Draws both markers, with a red ring round the one that `fault` is about.
    pub fn draw(self, sketch: &mut Sketch, fault: Option<&Error>) {
        let markers =
            [("Start", self.start, Error::StartBlocked), ("Goal", self.goal, Error::GoalBlocked)];
        for (name, point, blocked) in markers {
            let center = sketch.camera.to_screen(point);
            let painter = sketch.painter();
            painter.circle(
                center,
                MARKER_RADIUS,
                theme::ENDPOINT,
                Stroke::new(2.0, Color32::WHITE),
            );
            if blocked == Error::GoalBlocked {
                painter.circle_stroke(center, 3.0, Stroke::new(2.0, Color32::WHITE));
            }
            if fault == Some(&blocked) {
                painter.circle_stroke(center, MARKER_RADIUS + 2.0, Stroke::new(3.0, theme::ALERT));
            }
            let text =
                painter.layout_no_wrap(name.into(), FontId::proportional(12.0), Color32::WHITE);
            // One name above and one below, so that they stay apart when the ends meet.
            let side = if blocked == Error::GoalBlocked { -1.0 } else { 1.0 };
            let rect = Rect::from_center_size(
                center + vec2(0.0, side * (MARKER_RADIUS + 17.0)),
                text.size(),
            );
            painter.rect_filled(rect.expand2(vec2(6.0, 2.0)), 5, theme::ENDPOINT);
            painter.galley(rect.min, text, Color32::WHITE);
        }
    }
}

impl Index<End> for Ends {
    type Output = Point;

    fn index(&self, end: End) -> &Point {
        if end == End::Start { &self.start } else { &self.goal }
    }
}

impl IndexMut<End> for Ends {
    fn index_mut(&mut self, end: End) -> &mut Point {
        if end == End::Start { &mut self.start } else { &mut self.goal }
    }
}
