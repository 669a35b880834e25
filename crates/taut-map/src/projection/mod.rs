//! Takes degrees or Web Mercator to a plane of metres on the ground, and back.

mod lines;
mod stereographic;

use libm::{asinh, atan, atan2, cos, hypot, remainder, sincos, sinh, tan};
use taut::{Point, Precision};

pub(crate) use self::lines::EDGE_TOLERANCE;
use self::stereographic::{EQUATOR, Stereographic};
use crate::error::{Error, Result};
use crate::units::{REACH, Units};

/// Where the centre lies in the plane. The library's tolerance grows with the coordinates, and out
/// here it covers the rounding of a longitude, so a point of a route is still free on its way back.
const FALSE_ORIGIN: Point = Point::new(8e6, 8e6);

/// A local plane round a centre.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Projection {
    units: Units,
    /// Longitude and latitude.
    center: Point,
    plane: Stereographic,
}

impl Projection {
    pub fn new(units: Units, center: Point) -> Result<Self> {
        let center = checked(center, center)?;
        Ok(Self { units, center, plane: Stereographic::new(center.y.to_radians()) })
    }

    /// The projection round the middle of some points, if there are any. Fails if they lie too far
    /// apart.
    pub fn around(units: Units, points: &[Point]) -> Result<Option<Self>> {
        let Some(&first) = points.first() else { return Ok(None) };
        // In space there is neither a pole nor an antimeridian to allow for.
        let (mut low, mut high, mut runs_to_360) = ([f64::MAX; 3], [f64::MIN; 3], false);
        for &point in points {
            let degrees = checked(to_degrees(units, point), point)?;
            runs_to_360 |= degrees.x > 180.0;
            for (axis, part) in direction(degrees).into_iter().enumerate() {
                (low[axis], high[axis]) = (low[axis].min(part), high[axis].max(part));
            }
        }
        let [x, y, z] = [0, 1, 2].map(|axis| low[axis] + high[axis]);
        let (longitude, latitude) = (atan2(y, x).to_degrees(), atan2(z, hypot(x, y)).to_degrees());
        let longitude = if runs_to_360 { longitude.rem_euclid(360.0) } else { longitude };
        let projection = Self::new(units, Point::new(longitude, latitude))?;

        let diagonal = [0, 1, 2].map(|axis| high[axis] - low[axis]).into_iter().fold(0.0, hypot);
        if diagonal * EQUATOR > REACH {
            let distance = |point: &Point| projection.distance(projection.to_local(*point));
            let reach = points.iter().map(distance).fold(distance(&first), f64::max);
            if reach > REACH {
                return Err(Error::TooLarge { width: 2.0 * reach });
            }
        }
        Ok(Some(projection))
    }

    pub fn center(&self) -> Point {
        self.center
    }

    pub fn to_local(self, point: Point) -> Point {
        let Point { x, y } = to_degrees(self.units, point);
        let east = remainder(x - self.center.x, 360.0);
        FALSE_ORIGIN + self.plane.forward(Point::new(east.to_radians(), y.to_radians()))
    }

    /// As [`to_local`](Self::to_local), but fails for a point that is out of reach.
    pub fn locate(&self, point: Point) -> Result<Point> {
        checked(to_degrees(self.units, point), point)?;
        let local = self.to_local(point);
        if local.distance(FALSE_ORIGIN) <= REACH || self.distance(local) <= REACH {
            return Ok(local);
        }
        let center = from_degrees(self.units, self.center);
        Err(Error::OutOfReach { point, center, distance: self.distance(local) })
    }

    /// A point that was given with up to 11 decimals of a degree, or 6 of a metre, comes back as it
    /// was.
    pub fn to_map(self, local: Point) -> Point {
        let angles = self.plane.inverse(local - FALSE_ORIGIN);
        let longitude = self.center.x + angles.x.to_degrees();
        let longitude = if self.center.x > 180.0 { longitude } else { remainder(longitude, 360.0) };
        let point = from_degrees(self.units, Point::new(longitude, angles.y.to_degrees()));
        let steps = if self.units == Units::LonLat { 1e11 } else { 1e6 };
        let short =
            Point::new((point.x * steps).round() / steps, (point.y * steps).round() / steps);
        if self.to_local(short) == local { short } else { point }
    }

    /// The angle from the local x axis to true east.
    pub fn convergence(&self, local: Point) -> f64 {
        self.plane.convergence(local - FALSE_ORIGIN)
    }

    /// The step from one point of the map to another, over the antimeridian if that is shorter.
    pub fn step(&self, from: Point, to: Point) -> Point {
        let turn = from_degrees(self.units, Point::new(360.0, 0.0)).x;
        Point::new(remainder(to.x - from.x, turn), to.y - from.y)
    }

    /// How wide a seam may be, in metres, between shapes that touch in the map's coordinates.
    pub fn rounding(&self, precision: Precision) -> f64 {
        let center = from_degrees(self.units, self.center);
        let step = match precision {
            Precision::Step(step) => step,
            Precision::F32 => center.x.abs().max(center.y.abs()) * f64::from(f32::EPSILON),
            _ => 0.0,
        };
        step / self.metre() + 2.0 * EDGE_TOLERANCE
    }

    /// A metre on the ground in the map's coordinates, along the axis on which it is fewest.
    pub fn metre(&self) -> f64 {
        match self.units {
            Units::WebMercator => cos(self.center.y.to_radians()).recip(),
            _ => EQUATOR.recip().to_degrees(),
        }
    }

    pub fn distance(&self, local: Point) -> f64 {
        let distance = self.plane.ground_distance(local - FALSE_ORIGIN);
        // The centre's antipode has no place in the plane.
        if distance.is_nan() { EQUATOR * std::f64::consts::PI } else { distance }
    }
}

/// Fails unless `degrees` are a place on Earth. Longitudes may run from 0 to 360 too.
fn checked(degrees: Point, given: Point) -> Result<Point> {
    let is_place = degrees.x.abs() <= 360.0 && degrees.y.abs() <= 90.0;
    if is_place { Ok(degrees) } else { Err(Error::NotOnEarth(given)) }
}

/// The unit vector from the Earth's centre, as if it were a sphere.
fn direction(degrees: Point) -> [f64; 3] {
    let ((y, x), (z, radius)) = (sincos(degrees.x.to_radians()), sincos(degrees.y.to_radians()));
    [x * radius, y * radius, z]
}

pub(crate) fn to_degrees(units: Units, point: Point) -> Point {
    if units != Units::WebMercator {
        return point;
    }
    Point::new((point.x / EQUATOR).to_degrees(), atan(sinh(point.y / EQUATOR)).to_degrees())
}

pub(crate) fn from_degrees(units: Units, degrees: Point) -> Point {
    if units != Units::WebMercator {
        return degrees;
    }
    Point::new(degrees.x.to_radians(), asinh(tan(degrees.y.to_radians()))) * EQUATOR
}
