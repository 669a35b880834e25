use taut::Point;

/// One point, line or polygon of a file, before it is given a meaning. A multi form is several.
#[derive(Clone, Debug, PartialEq)]
pub enum Geometry {
    /// A feature that has no geometry.
    Missing,
    /// A geometry with no coordinates.
    Empty,
    /// A position.
    Point(Point),
    /// The vertices of a line.
    Line(Vec<Point>),
    /// The rings of a polygon.
    Polygon(Vec<Vec<Point>>),
}

impl Geometry {
    /// Its lists of vertices: a polygon's rings, or one list for a line or a point.
    pub fn into_rings(self) -> Vec<Vec<Point>> {
        match self {
            Self::Missing | Self::Empty => Vec::new(),
            Self::Point(point) => vec![vec![point]],
            Self::Line(points) => vec![points],
            Self::Polygon(rings) => rings,
        }
    }
}
