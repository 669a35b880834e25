use std::rc::Rc;

use eframe::egui::Color32;
use taut::{Bounds, Obstacle, Point, Pose, Shape};

use super::Sketch;
use super::triangles::{is_convex, triangulated};

const WALL_WIDTH: f32 = 3.0;
/// An obstacle of fewer pixels than this is a dot.
const SPECK: f32 = 3.0;

/// An obstacle made ready for drawing in any pose.
#[derive(Clone)]
pub struct Sprite {
    form: Rc<Form>,
    /// Before the pose is applied.
    center: Point,
    /// From the centre to the furthest point.
    reach: f64,
    pose: Pose,
}

enum Form {
    Circle,
    Wall(Vec<Point>),
    Convex(Vec<Point>),
    Area { rings: Vec<Vec<Point>>, corners: Vec<Point>, triangles: Vec<u32> },
}

impl Sprite {
    pub fn new(obstacle: &Obstacle) -> Self {
        let center = obstacle.bounds().center();
        let furthest =
            |points: &[Point]| points.iter().map(|p| p.distance(center)).fold(0.0, f64::max);
        let (form, reach) = match obstacle.shape() {
            Shape::Circle { radius, .. } => (Form::Circle, radius),
            Shape::Wall(points) => (Form::Wall(points.to_vec()), furthest(points)),
            Shape::Polygon(rings) => {
                let reach = rings.clone().map(furthest).fold(0.0, f64::max);
                let mut rings: Vec<_> = rings.map(<[Point]>::to_vec).collect();
                match &rings[..] {
                    [ring] if is_convex(ring) => (Form::Convex(rings.remove(0)), reach),
                    _ => {
                        let (corners, triangles) = triangulated(&rings, center, reach);
                        (Form::Area { rings, corners, triangles }, reach)
                    }
                }
            }
            _ => (Form::Circle, 0.0),
        };
        Self { form: Rc::new(form), center, reach, pose: Pose::IDENTITY }
    }

    pub fn posed(self, pose: Pose) -> Self {
        Self { pose, ..self }
    }

    pub fn set_pose(&mut self, pose: Pose) {
        self.pose = pose;
    }

    pub fn center(&self) -> Point {
        self.pose.apply(self.center)
    }

    pub fn size(&self) -> f64 {
        2.0 * self.reach
    }

    /// A box around it in any rotation.
    pub fn bounds(&self) -> Bounds {
        let center = self.center();
        Bounds { min: center, max: center }.grown(self.reach)
    }

    fn placed<'a>(&'a self, points: &'a [Point]) -> impl Iterator<Item = Point> + 'a {
        points.iter().map(|point| self.pose.apply(point))
    }

    fn lines(&self) -> &[Vec<Point>] {
        match &*self.form {
            Form::Circle => &[],
            Form::Wall(line) | Form::Convex(line) => std::slice::from_ref(line),
            Form::Area { rings, .. } => rings,
        }
    }

    /// How far a point is from it: 0 inside.
    pub fn distance(&self, point: Point) -> f64 {
        if let Form::Circle = *self.form {
            return (point.distance(self.center()) - self.reach).max(0.0);
        }
        let is_closed = !self.is_wall();
        let (mut least, mut is_inside) = (f64::INFINITY, false);
        for line in self.lines() {
            let offsets = Vec::from_iter(self.placed(line).map(|corner| corner - point));
            let next = offsets.iter().skip(1).chain(offsets.first().filter(|_| is_closed));
            for (&a, &b) in offsets.iter().zip(next) {
                let share =
                    (-a.dot(b - a) / (b - a).dot(b - a).max(f64::MIN_POSITIVE)).clamp(0.0, 1.0);
                least = least.min((a + (b - a) * share).length());
                is_inside ^= (a.y > 0.0) != (b.y > 0.0) && (a.cross(b) > 0.0) == (b.y > a.y);
            }
        }
        if is_inside && is_closed { 0.0 } else { least }
    }

    pub fn outline(&self, sketch: &mut Sketch, width: f32, color: Color32) {
        match &*self.form {
            _ if !self.bounds().intersects(sketch.visible) => {}
            Form::Circle => sketch.circle(self.center(), self.reach, width, color),
            Form::Wall(points) => sketch.line(self.placed(points), width, color),
            _ => self.lines().iter().for_each(|ring| sketch.ring(self.placed(ring), width, color)),
        }
    }

    /// As [`outline`](Self::outline), but dashed if it has few enough corners for that to show.
    pub fn dashed_outline(&self, sketch: &mut Sketch, color: Color32) {
        let [line] = self.lines() else { return self.outline(sketch, 1.0, color) };
        if line.len() > 16 || !self.bounds().intersects(sketch.visible) {
            return self.outline(sketch, 1.0, color);
        }
        let closing = line.first().filter(|_| !self.is_wall());
        for (from, to) in line.iter().zip(line.iter().skip(1).chain(closing)) {
            sketch.dashes([from, to].map(|end| self.pose.apply(end)), 1.5, color);
        }
    }

    pub fn vertex_count(&self) -> usize {
        self.lines().iter().map(Vec::len).sum::<usize>().max(1)
    }

    pub fn is_wall(&self) -> bool {
        matches!(*self.form, Form::Wall(_))
    }

    /// The inside of a polygon, with hard edges.
    pub fn fill(&self, sketch: &mut Sketch, color: Color32) {
        match &*self.form {
            _ if !self.bounds().intersects(sketch.visible) => {}
            Form::Convex(ring) => {
                let fan = (2..ring.len() as u32).flat_map(|index| [0, index - 1, index]);
                sketch.triangles(self.placed(ring), fan, color);
            }
            Form::Area { corners, triangles, .. } => {
                sketch.triangles(self.placed(corners), triangles.iter().copied(), color);
            }
            Form::Circle | Form::Wall(_) => {}
        }
    }

    pub fn draw(&self, sketch: &mut Sketch, color: Color32) {
        if !self.bounds().intersects(sketch.visible) {
            return;
        }
        let pixels = sketch.camera.pixels(self.size());
        match &*self.form {
            _ if pixels < SPECK => sketch.speck(self.center(), (0.75 * pixels).max(1.2), color),
            Form::Circle => sketch.disc(self.center(), self.reach, color),
            Form::Wall(points) => {
                sketch.line(self.placed(points), WALL_WIDTH.min(0.2 * pixels + 0.5), color)
            }
            Form::Convex(ring) => {
                // Small and round, it looks the same with a corner for every two pixels across.
                let stride = (ring.len() / (0.5 * pixels).max(5.0) as usize).max(1);
                sketch.convex(ring.iter().step_by(stride).map(|p| self.pose.apply(p)), color);
            }
            Form::Area { .. } => {
                self.fill(sketch, color);
                self.outline(sketch, 1.0, color);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn filled_area(points: &[[f64; 2]]) -> Option<f64> {
        let sprite = Sprite::new(&Obstacle::polygon(points).unwrap());
        let Form::Area { corners, triangles, .. } = &*sprite.form else { return None };
        let areas = triangles.chunks(3).map(|triangle| {
            let [a, b] =
                [1, 2].map(|i| corners[triangle[i] as usize] - corners[triangle[0] as usize]);
            0.5 * (a.x * b.y - a.y * b.x).abs()
        });
        Some((areas.sum::<f64>() * 100.0).round() / 100.0)
    }

    #[test]
    fn only_a_convex_ring_goes_without_triangles() {
        assert_eq!(filled_area(&[[0.0, 0.0], [2.0, 0.0], [2.0, 2.0], [0.0, 2.0]]), None);
        assert_eq!(filled_area(&[[0.0, 0.0], [2.0, 2.0], [2.0, 0.0], [0.0, 2.0]]), Some(2.0));
        assert_eq!(filled_area(&[[0.0, 0.0], [1.0, 1.0], [2.0, 2.0]]), Some(0.0));
    }

    #[test]
    fn the_distance_is_0_inside_but_not_in_a_hole_or_the_bend_of_a_wall() {
        let square = |half: f64| [[-half, -half], [half, -half], [half, half], [-half, half]];
        let frame = Sprite::new(&Obstacle::from_rings([square(4.0), square(2.0)]).unwrap());
        let frame = frame.posed(Pose::new([10.0, 0.0], 0.0));
        assert_eq!([13.0, 11.0, 17.0].map(|x| frame.distance(Point::new(x, 0.0))), [0.0, 1.0, 3.0]);
        let wall = Sprite::new(&Obstacle::wall(square(4.0)).unwrap());
        assert_eq!(wall.distance(Point::new(-3.0, 0.0)), 4.0);
    }

    #[test]
    fn a_ring_that_goes_round_twice_is_empty_where_it_overlaps() {
        let outer = [[0.0, 0.0], [4.0, 0.0], [4.0, 4.0], [0.0, 4.0]];
        let inner = [[0.0, 0.0], [3.0, 1.0], [3.0, 3.0], [1.0, 3.0]];
        assert_eq!(filled_area(&[outer, inner].concat()), Some(16.0 - 6.0));
    }
}
