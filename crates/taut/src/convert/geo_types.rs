use geo_types_07::{self as geo, Coord, LineString};

use crate::{Error, Obstacle, Path, Point};

impl From<Coord> for Point {
    #[inline]
    fn from(Coord { x, y }: Coord) -> Self {
        Self { x, y }
    }
}

impl From<Point> for Coord {
    #[inline]
    fn from(Point { x, y }: Point) -> Self {
        Self { x, y }
    }
}

impl From<geo::Point> for Point {
    #[inline]
    fn from(point: geo::Point) -> Self {
        point.0.into()
    }
}

/// A polygon with the same holes.
impl TryFrom<&geo::Polygon> for Obstacle {
    type Error = Error;

    fn try_from(polygon: &geo::Polygon) -> Result<Self, Error> {
        Self::from_rings(std::iter::once(polygon.exterior()).chain(polygon.interiors()))
    }
}

/// A wall, even if the line is closed.
impl TryFrom<&LineString> for Obstacle {
    type Error = Error;

    fn try_from(line: &LineString) -> Result<Self, Error> {
        Self::wall(line)
    }
}

/// A wall.
impl TryFrom<&geo::Line> for Obstacle {
    type Error = Error;

    fn try_from(line: &geo::Line) -> Result<Self, Error> {
        Self::wall([line.start, line.end])
    }
}

impl TryFrom<&geo::Rect> for Obstacle {
    type Error = Error;

    fn try_from(rect: &geo::Rect) -> Result<Self, Error> {
        Self::rectangle(rect.min(), rect.max())
    }
}

impl TryFrom<&geo::Triangle> for Obstacle {
    type Error = Error;

    fn try_from(triangle: &geo::Triangle) -> Result<Self, Error> {
        Self::polygon(triangle.to_array())
    }
}

/// The line through [`Path::points`]. A path that goes nowhere gives its one point twice.
impl From<&Path> for LineString {
    fn from(path: &Path) -> Self {
        let mut points = path.points();
        points.resize(points.len().max(2), path.start());
        points.into()
    }
}

impl From<Point> for geo::Point {
    #[inline]
    fn from(point: Point) -> Self {
        Self(point.into())
    }
}
