//! Angles, with the same bits on every platform.

use std::f64::consts::{FRAC_PI_2, FRAC_PI_4, PI, TAU};

use super::{Point, max, min};

/// The angle of a direction, counter-clockwise from the x axis, from -π to π.
///
/// This is `atan2` to a few units in the last place, without its unpredictable branches.
#[inline]
pub(crate) fn heading(direction: Point) -> f64 {
    /// The arctangents of 0, ¼, ½, ¾ and 1.
    const KNOWN: [f64; 5] = [
        0.0,
        0.244_978_663_126_864_14,
        0.463_647_609_000_806_1,
        0.643_501_108_793_284_4,
        FRAC_PI_4,
    ];
    let Point { x, y } = direction.abs();
    let (low, high) = (min(x, y), max(max(x, y), f64::MIN_POSITIVE));
    let passed = [0.125, 0.375, 0.625, 0.875].map(|slope| usize::from(low > slope * high));
    let quarters: usize = passed.iter().sum();
    let slope = 0.25 * quarters as f64;
    // The tangent of what is left is at most ⅛, so nine terms of its series are enough.
    let rest = (low - slope * high) / (high + slope * low);
    let (z, z2) = (rest * rest, (rest * rest) * (rest * rest));
    let pair = |n: f64| z * (1.0 / (n + 2.0)) - 1.0 / n;
    let series = (pair(3.0) + z2 * pair(7.0)) + z2 * z2 * (pair(11.0) + z2 * pair(15.0));
    let in_octant = KNOWN[quarters] + (rest + rest * z * series);
    let octant = usize::from(y > x) | usize::from(direction.x < 0.0) << 1;
    let (base, sign) = [(0.0, 1.0), (FRAC_PI_2, -1.0), (PI, -1.0), (FRAC_PI_2, 1.0)][octant];
    (base + sign * in_octant).copysign(direction.y)
}

pub(crate) fn direction(heading: f64) -> Point {
    let (sin, cos) = libm::sincos(heading);
    Point::new(cos, sin)
}

/// Brings an angle within a turn of the range into the full turn that starts at `-slack`.
#[inline]
pub(crate) fn wrapped(angle: f64, slack: f64) -> f64 {
    let angle = if angle < -slack { angle + TAU } else { angle };
    if angle >= TAU - slack { angle - TAU } else { angle }
}

/// A stand-in for [`heading`] that sorts the same way for one division.
///
/// It runs from -2 to 2, a unit for each quarter turn, and grows by ½ to 1 for each radian.
#[inline]
pub(crate) fn bearing(direction: Point) -> f64 {
    (1.0 - direction.x / (direction.x.abs() + direction.y.abs())).copysign(direction.y)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn heading_is_atan2() {
        for (x, y) in (-150..=150).flat_map(|x| (-150..=150).map(move |y| (x, y))) {
            for scale in [1e-9, 1.0, 3e7] {
                let direction = Point::new(f64::from(x) * scale, f64::from(y));
                let exact = libm::atan2(direction.y, direction.x);
                let allowed = if x * y == 0 { 0.0 } else { 3.0 * f64::EPSILON * exact.abs() };
                assert!((heading(direction) - exact).abs() <= allowed, "{direction}");
            }
        }
    }
}
