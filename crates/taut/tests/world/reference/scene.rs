//! A world as plain lists of vertices.

use taut::Point;

use super::Curve;

/// The rings of one polygon, whose inside is even-odd.
pub type Rings = Vec<Vec<Point>>;

#[derive(Clone, Debug, PartialEq)]
pub enum Solid {
    Polygon(Rings),
    Wall(Vec<Point>),
    Circle(Point, f64),
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Scene {
    pub solids: Vec<Solid>,
    pub boundary: Vec<Rings>,
}

impl Solid {
    pub fn curves(&self) -> Vec<Curve> {
        match self {
            Self::Polygon(rings) => edges(rings).collect(),
            Self::Wall(points) if points.len() == 1 => vec![Curve::Line(points[0], points[0])],
            Self::Wall(points) => points.windows(2).map(|p| Curve::Line(p[0], p[1])).collect(),
            &Self::Circle(center, 0.0) => vec![Curve::Line(center, center)],
            &Self::Circle(center, radius) => vec![Curve::circle(center, radius)],
        }
    }

    /// Whether a point that is not on the outline is inside.
    pub fn covers(&self, point: Point) -> bool {
        match self {
            Self::Polygon(rings) => encloses(rings, point),
            Self::Wall(_) => false,
            Self::Circle(center, radius) => center.distance(point) < *radius,
        }
    }

    /// The distance from a point to the solid, which is 0 inside it.
    pub fn distance_to(&self, point: Point) -> f64 {
        if self.covers(point) {
            return 0.0;
        }
        self.curves().iter().map(|curve| curve.distance_to(point)).fold(f64::INFINITY, f64::min)
    }
}

impl Scene {
    /// Whether a point that is on no outline is in the walkable area.
    pub fn is_open(&self, point: Point) -> bool {
        (self.boundary.is_empty() || self.boundary.iter().any(|rings| encloses(rings, point)))
            && !self.solids.iter().any(|solid| solid.covers(point))
    }
}

pub fn edges(rings: &Rings) -> impl Iterator<Item = Curve> {
    vertex_pairs(rings).map(|(a, b)| Curve::Line(a, b))
}

pub fn encloses(rings: &Rings, point: Point) -> bool {
    let is_to_the_right = |&(a, b): &(Point, Point)| {
        (a.y > point.y) != (b.y > point.y)
            && a.x + (point.y - a.y) / (b.y - a.y) * (b.x - a.x) > point.x
    };
    vertex_pairs(rings).filter(is_to_the_right).count() % 2 == 1
}

fn vertex_pairs(rings: &Rings) -> impl Iterator<Item = (Point, Point)> {
    rings.iter().flat_map(|ring| (0..ring.len()).map(|i| (ring[i], ring[(i + 1) % ring.len()])))
}
