use taut::Point;
use taut_map::FeatureGeometry;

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
    /// One for each of a geometry's primitives, and at least one. A circle is its centre.
    pub(crate) fn all_of(geometry: Option<&FeatureGeometry>) -> Vec<Self> {
        let Some(geometry) = geometry else { return vec![Self::Missing] };
        let convert = |primitive: &FeatureGeometry| {
            let lists = primitive.positions().iter().filter(|list| !list.points.is_empty());
            let mut lists = Vec::from_iter(lists.map(|list| list.points.clone()));
            match primitive {
                _ if lists.is_empty() => Self::Empty,
                FeatureGeometry::Polygon(_) => Self::Polygon(lists),
                FeatureGeometry::Line(_) => Self::Line(lists.swap_remove(0)),
                _ => Self::Point(lists[0][0]),
            }
        };
        let all = Vec::from_iter(geometry.primitives().into_iter().map(convert));
        if all.is_empty() { vec![Self::Empty] } else { all }
    }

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
