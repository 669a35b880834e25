use std::rc::Rc;

use eframe::egui::Color32;
use lyon_tessellation::geometry_builder::Positions;
use lyon_tessellation::math::point;
use lyon_tessellation::path::{Path, Polygon};
use lyon_tessellation::{BuffersBuilder, FillOptions, FillTessellator, VertexBuffers};
use taut::{Bounds, Obstacle, Point, Pose, Shape};

use crate::canvas::Sketch;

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
                    _ => (triangulated(rings, center, reach), reach),
                }
            }
            _ => (Form::Circle, 0.0),
        };
        Self { form: Rc::new(form), center, reach, pose: Pose::IDENTITY }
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

    fn posed<'a>(&'a self, points: &'a [Point]) -> impl Iterator<Item = Point> + 'a {
        points.iter().map(|point| self.pose.apply(point))
    }

    /// The inside of a polygon, with hard edges.
    pub fn fill(&self, sketch: &mut Sketch, color: Color32) {
        match &*self.form {
            _ if !self.bounds().intersects(sketch.visible) => {}
            Form::Convex(ring) => {
                let fan = (2..ring.len() as u32).flat_map(|index| [0, index - 1, index]);
                sketch.triangles(self.posed(ring), fan, color);
            }
            Form::Area { corners, triangles, .. } => {
                sketch.triangles(self.posed(corners), triangles.iter().copied(), color);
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
                sketch.line(self.posed(points), WALL_WIDTH.min(0.2 * pixels + 0.5), color)
            }
            Form::Convex(ring) => {
                // Small and round, it looks the same with a corner for every two pixels across.
                let stride = (ring.len() / (0.5 * pixels).max(5.0) as usize).max(1);
                sketch.convex(ring.iter().step_by(stride).map(|p| self.pose.apply(p)), color);
            }
            Form::Area { rings, .. } => {
                self.fill(sketch, color);
                rings.iter().for_each(|ring| sketch.ring(self.posed(ring), 1.0, color));
            }
        }
    }
}

/// Whether a ring has an area, always turns the same way, and goes round only once.
fn is_convex(ring: &[Point]) -> bool {
    let edges = (0..ring.len()).map(|index| ring[(index + 1) % ring.len()] - ring[index]);
    let edges: Vec<Point> = edges.filter(|&edge| edge != Point::default()).collect();
    let corners = edges.iter().zip(edges.iter().cycle().skip(1));
    let turns = corners.clone().map(|(a, b)| a.x * b.y - a.y * b.x);
    let (lefts, rights) =
        (turns.clone().any(|turn| turn > 0.0), turns.clone().any(|turn| turn < 0.0));
    let is_rising = |edge: &Point| (edge.y, edge.x) > (0.0, 0.0);
    lefts != rights && corners.filter(|(a, b)| is_rising(a) != is_rising(b)).count() == 2
}

/// By the even-odd rule, as the library reads rings.
fn triangulated(rings: Vec<Vec<Point>>, center: Point, reach: f64) -> Form {
    // The tessellator counts in `f32`, which has no digits to spare for a far origin.
    let unit = reach.max(f64::MIN_POSITIVE) / 1e4;
    let mut outline = Path::builder();
    for ring in &rings {
        let local = ring
            .iter()
            .map(|&p| p - center)
            .map(|p| point((p.x / unit) as f32, (p.y / unit) as f32));
        outline.add_polygon(Polygon { points: &local.collect::<Vec<_>>(), closed: true });
    }
    let mut mesh: VertexBuffers<_, u32> = VertexBuffers::new();
    let mut output = BuffersBuilder::new(&mut mesh, Positions);
    // If this fails the triangles are taken back, and the outline alone is drawn.
    FillTessellator::new()
        .tessellate_path(&outline.build(), &FillOptions::even_odd(), &mut output)
        .ok();
    let corners = mesh.vertices.iter().map(|p| center + Point::new(p.x.into(), p.y.into()) * unit);
    Form::Area { rings, corners: corners.collect(), triangles: mesh.indices }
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
    fn a_ring_that_goes_round_twice_is_empty_where_it_overlaps() {
        let outer = [[0.0, 0.0], [4.0, 0.0], [4.0, 4.0], [0.0, 4.0]];
        let inner = [[0.0, 0.0], [3.0, 1.0], [3.0, 3.0], [1.0, 3.0]];
        assert_eq!(filled_area(&[outer, inner].concat()), Some(16.0 - 6.0));
    }
}
