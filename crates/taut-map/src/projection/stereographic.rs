//! The oblique stereographic projection of the WGS 84 ellipsoid, by way of Gauss's sphere.
//!
//! It keeps angles, so circles stay circles. At a distance `d` from its centre it stretches
//! lengths by `(d / 2R)²`, at any latitude.

use libm::{asinh, atan, atan2, atanh, cos, cosh, hypot, sin, sincos, sinh, sqrt, tan, tanh};
use taut::Point;

/// The radius of the equator, in metres.
pub(super) const EQUATOR: f64 = 6_378_137.0;
const ECCENTRICITY: f64 = 0.081_819_190_842_621_49;
/// Each round of the inverse gains a factor of 150, so these reach the last bit.
const ROUNDS: usize = 8;

/// It takes points as the longitude east of its centre and the latitude, in radians.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Stereographic {
    /// The sphere's longitude, and isometric latitude, for 1 on the ellipsoid.
    ratio: f64,
    /// What is added to the isometric latitude on the sphere.
    shift: f64,
    diameter: f64,
    /// The sine and the cosine of the centre's latitude on the sphere.
    center: (f64, f64),
}

impl Stereographic {
    pub fn new(latitude: f64) -> Self {
        let (square, (sine, cosine)) = (ECCENTRICITY * ECCENTRICITY, sincos(latitude));
        let excess = square * cosine * cosine / (1.0 - square);
        let ratio = sqrt(1.0 + excess * cosine * cosine);
        let on_sphere = asinh(tan(latitude) / sqrt(1.0 + excess));
        Self {
            ratio,
            shift: on_sphere - ratio * isometric(latitude),
            diameter: 2.0 * EQUATOR * sqrt(1.0 - square) / (1.0 - square * sine * sine),
            center: (tanh(on_sphere), cosh(on_sphere).recip()),
        }
    }

    /// Metres east and north of the centre.
    pub fn forward(&self, angles: Point) -> Point {
        let on_sphere = self.ratio * isometric(angles.y) + self.shift;
        let (sine, cosine) = (tanh(on_sphere), cosh(on_sphere).recip());
        let ((east, along), (center_sine, center_cosine)) =
            (sincos(self.ratio * angles.x), self.center);
        let up = sine * center_sine + cosine * center_cosine * along;
        let north = sine * center_cosine - cosine * center_sine * along;
        Point::new(cosine * east, north) * (self.diameter / (1.0 + up))
    }

    pub fn inverse(&self, metres: Point) -> Point {
        let (longitude, on_sphere) = self.onto_sphere(metres);
        let target = (on_sphere - self.shift) / self.ratio;
        let mut value = target;
        for _ in 0..ROUNDS {
            value = target + ECCENTRICITY * atanh(ECCENTRICITY * tanh(value));
        }
        Point::new(longitude / self.ratio, atan(sinh(value)))
    }

    /// The angle from the plane's x axis to true east at a point: the meridian convergence.
    pub fn convergence(&self, metres: Point) -> f64 {
        let (longitude, on_sphere) = self.onto_sphere(metres);
        let (here, center) = (atan(sinh(on_sphere)), atan2(self.center.0, self.center.1));
        2.0 * atan(tan(longitude / 2.0) * sin((here + center) / 2.0) / cos((here - center) / 2.0))
    }

    /// The distance on the ground from the centre to a point of the plane.
    pub fn ground_distance(&self, metres: Point) -> f64 {
        self.diameter * atan2(hypot(metres.x, metres.y), self.diameter)
    }

    /// The longitude and the isometric latitude on the sphere.
    fn onto_sphere(&self, metres: Point) -> (f64, f64) {
        let (Point { x, y }, (sine, cosine)) = (metres * self.diameter.recip(), self.center);
        let (east, north, up) = (2.0 * x, 2.0 * y, 1.0 - x * x - y * y);
        let (outward, polar) = (up * cosine - north * sine, up * sine + north * cosine);
        (atan2(east, outward), asinh(polar / hypot(east, outward)))
    }
}

/// The isometric latitude, in which the ellipsoid's meridians and parallels make squares.
fn isometric(latitude: f64) -> f64 {
    asinh(tan(latitude)) - ECCENTRICITY * atanh(ECCENTRICITY * sin(latitude))
}
