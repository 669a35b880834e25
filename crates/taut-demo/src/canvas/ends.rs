use std::ops::{Index, IndexMut};

use eframe::egui::{Color32, Stroke, vec2};
use serde::{Deserialize, Serialize};
use taut::{Bounds, Error, Location, Point};
use taut_map::{Query, Travel};
use taut_scenes::Rng;

use super::{OUTDATED, Sketch};
use crate::chrome::theme;

const MARKER_RADIUS: f32 = 8.0;
const GRAB_RADIUS: f64 = 14.0;

#[derive(Clone, Copy, PartialEq)]
pub enum End {
    Start,
    Goal,
}

/// The two ends of the path.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Ends {
    pub start: Point,
    pub goal: Point,
    pub floors: [i32; 2],
}

impl Ends {
    pub fn new(start: impl Into<Point>, goal: impl Into<Point>) -> Self {
        Self { start: start.into(), goal: goal.into(), floors: [0; 2] }
    }

    pub fn on_floors(self, floors: [i32; 2]) -> Self {
        Self { floors, ..self }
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
        self.map_on_floors(|point, _| change(point))
    }

    /// `change` is given each end with its floor.
    pub fn map_on_floors(self, change: impl Fn(Point, i32) -> Point) -> Self {
        let [start, goal] = self.floors;
        Self { start: change(self.start, start), goal: change(self.goal, goal), ..self }
    }

    pub fn location(self, end: End) -> Location {
        Location::new(self[end], self.floors[end as usize])
    }

    pub fn query(self, travel: Travel) -> Query {
        Query::new(self.location(End::Start), self.location(End::Goal)).travel(travel)
    }

    /// The end that a press at `point` would pick up, for ends that are `radius` large.
    pub fn near(self, point: Point, radius: f64, pixel: f64) -> Option<End> {
        let nearer = match point.distance(self.start) < point.distance(self.goal) {
            true => End::Start,
            false => End::Goal,
        };
        Some(nearer).filter(|&end| point.distance(self[end]) <= radius.max(GRAB_RADIUS * pixel))
    }

    /// Draws both markers, with a red ring round the one that `fault` is about. One that is on
    /// another floor is faint, and names its own.
    pub fn draw(self, sketch: &mut Sketch, shown_floor: i32, fault: Option<&Error>) {
        let markers =
            [(End::Start, "Start", Error::StartBlocked), (End::Goal, "Goal", Error::GoalBlocked)];
        for (end, name, blocked) in markers {
            let (center, floor) = (sketch.camera.to_screen(self[end]), self.floors[end as usize]);
            let (name, color) = match floor == shown_floor {
                true => (name.into(), theme::ENDPOINT),
                false => {
                    (format!("{name}, floor {floor}"), theme::ENDPOINT.gamma_multiply(OUTDATED))
                }
            };
            let painter = sketch.painter();
            painter.circle(center, MARKER_RADIUS, color, Stroke::new(2.0, Color32::WHITE));
            if end == End::Goal {
                painter.circle_stroke(center, 3.0, Stroke::new(2.0, Color32::WHITE));
            }
            if fault == Some(&blocked) {
                painter.circle_stroke(center, MARKER_RADIUS + 2.0, Stroke::new(3.0, theme::ALERT));
            }
            // One name above and one below, so that they stay apart when the ends meet.
            let side = if end == End::Goal { -1.0 } else { 1.0 };
            sketch.caption(center + vec2(0.0, side * (MARKER_RADIUS + 15.0)), name, color);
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
