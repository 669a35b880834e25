use crate::geometry::{checked_radius, convex_hull, single};
use crate::{Bounds, Error, Point, Pose, Precision};

/// A polygon, a wall or a circle, with valid coordinates, ready to go into a
/// [`World`](crate::World).
#[derive(Clone, Debug, PartialEq)]
pub struct Obstacle {
    points: Box<[Point]>,
    kind: Kind,
    /// Whether the points are rounded `f32`s that only their type gave away.
    pub(super) is_f32: bool,
}

#[derive(Clone, Debug, PartialEq)]
enum Kind {
    /// With the index at which each ring after the first starts.
    Polygon(Box<[usize]>),
    Wall,
    Circle(f64),
}

/// What an [`Obstacle`] is made of.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Shape<'a> {
    /// The area inside an odd number of the rings.
    Polygon(Rings<'a>),
    /// A polyline with no thickness.
    Wall(&'a [Point]),
    /// A solid circle.
    Circle {
        /// Its centre.
        center: Point,
        /// Its radius.
        radius: f64,
    },
}

/// The rings of a polygon, each as its vertices without a repeat of the first at the end.
#[derive(Clone, Debug)]
pub struct Rings<'a> {
    points: &'a [Point],
    later_starts: &'a [usize],
    remaining: std::ops::Range<usize>,
}

impl<'a> Iterator for Rings<'a> {
    type Item = &'a [Point];

    fn next(&mut self) -> Option<Self::Item> {
        let ring = self.remaining.next()?;
        let start = ring.checked_sub(1).map_or(0, |before| self.later_starts[before]);
        let end = self.later_starts.get(ring).map_or(self.points.len(), |&end| end);
        Some(&self.points[start..end])
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.remaining.size_hint()
    }
}

impl ExactSizeIterator for Rings<'_> {}

impl Obstacle {
    /// A polygon of one ring, convex or not, in either winding, closed or not.
    pub fn polygon(points: impl IntoIterator<Item = impl Into<Point>>) -> Result<Self, Error> {
        Self::from_rings([points])
    }

    /// A polygon of several rings, such as an outline and its holes.
    ///
    /// What lies inside an odd number of rings is solid. Parts that enclose no area are walls.
    pub fn from_rings(
        rings: impl IntoIterator<Item = impl IntoIterator<Item = impl Into<Point>>>,
    ) -> Result<Self, Error> {
        let (mut points, mut later_starts, mut is_f32) = (Vec::new(), Vec::new(), false);
        for ring in rings.into_iter().map(IntoIterator::into_iter) {
            is_f32 = single::by_type_of_items(&ring);
            let (start, ring) = (points.len(), ring.map(Into::into));
            if start == 0 {
                points = ring.collect();
            } else {
                later_starts.push(start);
                points.extend(ring);
            }
            if points.len() == start {
                let ring = later_starts.len();
                return Err(Error::invalid(format!("ring {ring} of the polygon has no vertices")));
            }
            while points.len() > start + 1 && points.last() == points.get(start) {
                points.pop();
            }
        }
        Ok(Self::new(points, Kind::Polygon(later_starts.into()))?.of_f32_if(is_f32))
    }

    /// A wall with no thickness through the points in order. Agents go round it, never through.
    pub fn wall(points: impl IntoIterator<Item = impl Into<Point>>) -> Result<Self, Error> {
        let points = points.into_iter();
        let is_f32 = single::by_type_of_items(&points);
        Ok(Self::new(points.map(Into::into).collect(), Kind::Wall)?.of_f32_if(is_f32))
    }

    /// A true circle. With a radius of 0 it is a single point.
    pub fn circle(center: impl Into<Point>, radius: f64) -> Result<Self, Error> {
        let is_f32 = single::by_type_of(&center);
        Ok(Self::new(vec![center.into()], Kind::Circle(checked_radius(radius)?))?.of_f32_if(is_f32))
    }

    /// A rectangle with sides along the axes, from any two opposite corners.
    pub fn rectangle(corner: impl Into<Point>, opposite: impl Into<Point>) -> Result<Self, Error> {
        let is_f32 = single::by_type_of(&corner) || single::by_type_of(&opposite);
        let a = corner.into().checked("the rectangle's first corner")?;
        let b = opposite.into().checked("the rectangle's opposite corner")?;
        Ok(Self::polygon([a, Point::new(b.x, a.y), b, Point::new(a.x, b.y)])?.of_f32_if(is_f32))
    }

    /// The smallest convex polygon around some points, which may come in any order.
    pub fn convex_hull(points: impl IntoIterator<Item = impl Into<Point>>) -> Result<Self, Error> {
        let points = points.into_iter();
        let is_f32 = single::by_type_of_items(&points);
        let checked = points.enumerate().map(|(index, point)| {
            point.into().checked(format_args!("point {index} of the convex hull"))
        });
        Ok(Self::polygon(convex_hull(checked.collect::<Result<_, _>>()?))?.of_f32_if(is_f32))
    }

    /// Says that the coordinates were `f32`s before they were widened.
    ///
    /// Their values show that unless they are whole or reach 100,000. Then, if they may be rounded,
    /// the obstacle changes its world's precision from [`Precision::Auto`] to [`Precision::F32`].
    /// The `f32` vectors of glam and mint need no such call.
    #[must_use]
    pub fn of_f32(self) -> Self {
        Self { is_f32: single::only_by_type(self.coordinates()), ..self }
    }

    #[inline]
    fn of_f32_if(self, is_f32: bool) -> Self {
        if is_f32 { self.of_f32() } else { self }
    }

    fn new(points: Vec<Point>, kind: Kind) -> Result<Self, Error> {
        let obstacle = Self { points: points.into(), kind, is_f32: false };
        if obstacle.points.is_empty() {
            return Err(Error::invalid(format!("{} has no vertices", obstacle.noun())));
        }
        obstacle.check_vertices(|point| point, &obstacle.noun())?;
        Ok(obstacle)
    }

    /// The vertices, or the centre and radius.
    pub fn shape(&self) -> Shape<'_> {
        match &self.kind {
            Kind::Polygon(later_starts) => Shape::Polygon(Rings {
                points: &self.points,
                later_starts,
                remaining: 0..later_starts.len() + 1,
            }),
            Kind::Wall => Shape::Wall(&self.points),
            Kind::Circle(radius) => Shape::Circle { center: self.points[0], radius: *radius },
        }
    }

    /// The number of vertices in all rings. A circle counts as one.
    pub fn vertex_count(&self) -> usize {
        self.points.len()
    }

    /// The smallest rectangle around the obstacle.
    pub fn bounds(&self) -> Bounds {
        self.bounds_at(Pose::IDENTITY)
    }

    /// A copy with the pose applied to its vertices.
    pub fn posed(&self, pose: Pose) -> Result<Self, Error> {
        let points = self.points.iter().map(|point| pose.apply(point)).collect();
        Self::new(points, self.kind.clone())
    }

    pub(crate) fn bounds_at(&self, pose: Pose) -> Bounds {
        let around = Bounds::around(self.points.iter().map(|point| pose.apply(point)));
        let margin = if let Kind::Circle(radius) = self.kind { radius } else { 0.0 };
        around.unwrap_or(Bounds::EMPTY).grown(margin)
    }

    #[inline]
    fn coordinates(&self) -> impl Iterator<Item = f64> + Clone {
        self.points.iter().flat_map(|point| [point.x, point.y])
    }

    /// How far the rounding of `f32`s may have moved its outline in a pose.
    #[inline]
    pub(super) fn f32_error(&self, pose: Pose, precision: Precision) -> f64 {
        let rounded = |numbers: &[f64]| precision.f32_magnitude(numbers.iter().copied());
        let mut magnitude = precision.f32_magnitude(self.coordinates());
        if let Kind::Circle(radius) = self.kind {
            magnitude += rounded(&[radius]);
        }
        if pose != Pose::IDENTITY {
            magnitude += rounded(&<[f64; 2]>::from(pose.translation()));
            let angle = rounded(&[pose.angle()]);
            magnitude += if angle > 0.0 { angle * self.bounds().magnitude() } else { 0.0 };
        }
        single::error(magnitude)
    }

    pub(crate) fn heap_bytes(&self) -> usize {
        let rings = if let Kind::Polygon(starts) = &self.kind { size_of_val(&**starts) } else { 0 };
        size_of_val(&*self.points) + rings
    }

    /// Fails if `place` puts a vertex out of range, with a message that calls the obstacle `name`.
    pub(crate) fn check_vertices(
        &self,
        place: impl Fn(Point) -> Point,
        name: &dyn std::fmt::Display,
    ) -> Result<(), Error> {
        // Without an early exit the usual case is a few vector instructions.
        let is_bad = |point: &Point| !place(*point).in_range();
        let any_bad = self.points.iter().fold(false, |any, point| any | is_bad(point));
        let Some(index) = any_bad.then(|| self.points.iter().position(is_bad)).flatten() else {
            return Ok(());
        };
        let vertex = match &self.kind {
            Kind::Circle(_) => "the centre".to_owned(),
            Kind::Polygon(starts) if !starts.is_empty() => {
                let ring = starts.partition_point(|&start| start <= index);
                let start = ring.checked_sub(1).map_or(0, |before| starts[before]);
                format!("vertex {} of ring {ring}", index - start)
            }
            _ => format!("vertex {index}"),
        };
        Err(place(self.points[index]).out_of_range(&format_args!("{vertex} of {name}")))
    }

    pub(crate) fn noun(&self) -> &'static str {
        match self.kind {
            Kind::Polygon(_) => "the polygon",
            Kind::Wall => "the wall",
            Kind::Circle(_) => "the circle",
        }
    }
}
