//! What a picture is made of, in pixels, before it becomes SVG or PNG.

use taut::Point;

/// Red, green, blue and opacity.
pub(super) type Color = [u8; 4];

pub(super) enum Outline {
    /// Closed, and filled even-odd.
    Rings(Vec<Vec<Point>>),
    Lines(Vec<Vec<Point>>),
    Circle(Point, f64),
    /// Each by two opposite corners.
    Boxes(Vec<[Point; 2]>),
    /// A circle with a radius. Where it cannot move, it stands at its last point.
    Moving(Motion, f64),
}

/// Where something is in some frames of a loop. In the others it is not shown.
pub(super) struct Motion {
    pub points: Vec<Point>,
    pub first_frame: usize,
    /// The frames of the whole loop: at least 2.
    pub frames: usize,
    pub frame_seconds: f64,
}

pub(super) struct Figure {
    pub outline: Outline,
    pub fill: Option<Color>,
    /// With its width.
    pub stroke: Option<(Color, f64)>,
    pub title: Option<String>,
}

impl Outline {
    pub fn filled(self, color: Color) -> Figure {
        Figure { outline: self, fill: Some(color), stroke: None, title: None }
    }

    pub fn stroked(self, color: Color, width: f64) -> Figure {
        Figure { outline: self, fill: None, stroke: Some((color, width)), title: None }
    }
}

impl Figure {
    pub fn moved(mut self, by: Point) -> Self {
        let points: Vec<&mut Point> = match &mut self.outline {
            Outline::Rings(lines) | Outline::Lines(lines) => lines.iter_mut().flatten().collect(),
            Outline::Circle(center, _) => vec![center],
            Outline::Moving(motion, _) => motion.points.iter_mut().collect(),
            Outline::Boxes(boxes) => boxes.iter_mut().flatten().collect(),
        };
        points.into_iter().for_each(|point| *point += by);
        self
    }

    pub fn edged(self, color: Color, width: f64) -> Self {
        Self { stroke: Some((color, width)), ..self }
    }
}

pub(super) struct Canvas {
    pub width: u32,
    pub height: u32,
    /// From back to front.
    pub figures: Vec<Figure>,
}
