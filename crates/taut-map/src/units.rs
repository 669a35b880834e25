//! What a map's coordinates are, and how to tell when nothing says so.

use taut::{Bounds, Obstacle, Point, Shape};

/// How far from its centre a projected map may reach, in metres.
/// Lengths are right to 1e-4 up to here.
pub(crate) const REACH: f64 = 125_000.0;

/// What a map's coordinates are.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Units {
    /// Lengths along two axes of a plane. Radii and results are in the same unit.
    #[default]
    Planar,
    /// Degrees of longitude and of latitude. Radii and lengths are metres on the ground.
    LonLat,
    /// Web Mercator's. Radii and lengths are metres on the ground.
    WebMercator,
}

/// Closer to the origin than this, in degrees, there is only sea, and many a planar map.
const LEAST_OFFSET: f64 = 3.0;
/// A map in degrees that is this wide is rarer than a planar one.
const WIDEST_SPAN: f64 = 1.0;
/// Exports overshoot the range of longitude and latitude by their rounding.
const OVERSHOOT: f64 = 1e-3;

impl Units {
    /// `planar`, `lonlat` or `web-mercator`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Planar => "planar",
            Self::LonLat => "lonlat",
            Self::WebMercator => "web-mercator",
        }
    }

    /// The units with a [`name`](Self::name).
    pub fn named(name: &str) -> Option<Self> {
        [Self::Planar, Self::LonLat, Self::WebMercator].into_iter().find(|it| it.name() == name)
    }

    /// The units of shapes that have no CRS, or `None` if they could be degrees or planar.
    ///
    /// They are degrees if they are in that range, have four or more decimals, lie more than 3
    /// from the origin and span under 1.
    pub fn infer<'a>(shapes: impl IntoIterator<Item = &'a Obstacle>) -> Option<Self> {
        let mut points = Vec::new();
        for point in shapes.into_iter().flat_map(vertices) {
            if point.x.abs() > 180.0 + OVERSHOOT || point.y.abs() > 90.0 + OVERSHOOT {
                return Some(Self::Planar);
            }
            points.push(point);
        }
        let eastward = points.iter().map(|point| [point.x.rem_euclid(360.0), point.y]);
        let (Some(bounds), Some(eastward)) = (Bounds::around(&points), Bounds::around(eastward))
        else {
            return Some(Self::Planar);
        };
        let span = bounds.width().min(eastward.width()).max(bounds.height());
        let is_far = points.iter().all(|point| point.distance([0.0, 0.0]) > LEAST_OFFSET);
        let is_fine = |part: f64| ((part * 1e3).round() - part * 1e3).abs() > 1e-6;
        let fine = points.iter().filter(|point| is_fine(point.x) || is_fine(point.y)).count();
        match (span < WIDEST_SPAN, is_far) {
            (true, true) if fine > 0 => Some(Self::LonLat),
            (true, true) if span > 0.0 && span < 0.1 * WIDEST_SPAN => None,
            (false, _) if 2 * fine > points.len() => None,
            _ => Some(Self::Planar),
        }
    }
}

/// A shape's vertices, or a circle's centre.
pub(crate) fn vertices(shape: &Obstacle) -> impl Iterator<Item = Point> {
    let (rings, wall, center) = match shape.shape() {
        Shape::Polygon(rings) => (Some(rings), None, None),
        Shape::Wall(points) => (None, Some(points), None),
        Shape::Circle { center, .. } => (None, None, Some(center)),
        _ => (None, None, None),
    };
    rings.into_iter().flatten().chain(wall).flatten().copied().chain(center)
}
