use std::collections::HashMap;
use std::f64::consts::TAU;

use taut::{Bounds, Point};

use crate::Rng;

/// Scattered scenes have one obstacle for each square of this side, whatever their count.
pub const SPACING: f64 = 840.0;

/// Scattered obstacles fit in a circle of this radius.
const REACH: f64 = 300.0;
/// The least gap between two of those circles.
const GAP: f64 = 10.0;
const CORNERS: usize = 20;

/// The vertices of convex polygons with 20 corners, 300 to 600 across, scattered without touching.
pub fn convex_polygons(count: usize, seed: u64) -> Vec<Vec<Point>> {
    let mut rng = Rng::new(seed);
    scatter(count, &mut rng).into_iter().map(|center| on_ellipse(center, &mut rng)).collect()
}

/// The centres and radii of circles, 400 to 600 across, scattered without touching.
pub fn circles(count: usize, seed: u64) -> Vec<(Point, f64)> {
    let mut rng = Rng::new(seed);
    let centers = scatter(count, &mut rng);
    centers.into_iter().map(|center| (center, rng.between(200.0, REACH).round())).collect()
}

/// The vertices of squares of side 200 in rows and columns, with streets of 200 between them.
pub fn squares(count: usize) -> Vec<Vec<Point>> {
    let columns = (count as f64).sqrt().ceil() as usize;
    let corners = [[200.0, 200.0], [400.0, 200.0], [400.0, 400.0], [200.0, 400.0]];
    (0..count)
        .map(|index| Point::new((index % columns) as f64, (index / columns) as f64) * 400.0)
        .map(|block| corners.iter().map(|corner| block + corner.into()).collect())
        .collect()
}

/// Throws darts at a rectangle of 8 by 5, and keeps those that land clear of the others.
fn scatter(count: usize, rng: &mut Rng) -> Vec<Point> {
    const APART: f64 = 2.0 * REACH + GAP;
    let height = SPACING * (count as f64 / 1.6).sqrt();
    let min = Point::new(REACH, REACH);
    let mut board = Bounds { min, max: min + Point::new(1.6 * height, height) };

    let mut buckets: HashMap<[i64; 2], Vec<Point>> = HashMap::new();
    let mut centers = Vec::with_capacity(count);
    let mut misses = 0;
    while centers.len() < count {
        let dart = rng.point_in(board);
        let dart = Point::new(dart.x.round(), dart.y.round());
        let [column, row] = [(dart.x / APART) as i64, (dart.y / APART) as i64];
        let mut near = (0..9).filter_map(|i| buckets.get(&[column + i % 3 - 1, row + i / 3 - 1]));
        if near.all(|bucket| bucket.iter().all(|other| other.distance(dart) >= APART)) {
            buckets.entry([column, row]).or_default().push(dart);
            centers.push(dart);
            misses = 0;
        } else {
            misses += 1;
            // A few unlucky darts can leave no room on a small board.
            if misses > 1000 {
                board.max.x += 1.0;
            }
        }
    }
    centers
}

/// Points on a random ellipse, in order, which makes them convex.
fn on_ellipse(center: Point, rng: &mut Rng) -> Vec<Point> {
    let (long, short) = (rng.between(0.5 * REACH, REACH), rng.between(0.5 * REACH, REACH));
    let (sin, cos) = libm::sincos(rng.between(0.0, TAU));
    (0..CORNERS)
        .map(|corner| {
            let angle = TAU * (corner as f64 + rng.between(0.0, 0.8)) / CORNERS as f64;
            let (x, y) = (long * libm::cos(angle), short * libm::sin(angle));
            let vertex = center + Point::new(x * cos - y * sin, x * sin + y * cos);
            // Short decimals keep written scenes small.
            Point::new((vertex.x * 100.0).round() / 100.0, (vertex.y * 100.0).round() / 100.0)
        })
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn polygons_are_convex() {
        for outline in convex_polygons(500, 3) {
            for corner in 0..CORNERS {
                let [a, b, c] = [0, 1, 2].map(|step| outline[(corner + step) % CORNERS]);
                assert!((b.x - a.x) * (c.y - b.y) > (b.y - a.y) * (c.x - b.x), "{outline:?}");
            }
        }
    }

    #[test]
    fn circles_stay_apart_at_any_count() {
        for count in (0..40).chain([300]) {
            let circles = circles(count, count as u64);
            assert_eq!(circles.len(), count);
            for (index, (center, radius)) in circles.iter().enumerate() {
                assert!(circles[..index].iter().all(|(c, r)| c.distance(center) > r + radius));
            }
        }
    }

    #[test]
    fn density_does_not_depend_on_the_count() {
        for count in [200, 20_000] {
            let bounds = Bounds::around(circles(count, 1).iter().map(|circle| circle.0)).unwrap();
            let spacing = (bounds.width() * bounds.height() / count as f64).sqrt();
            assert!((spacing / SPACING - 1.0).abs() < 0.02, "{spacing}");
        }
    }

    #[test]
    fn squares_fill_rows() {
        let squares = squares(5);
        assert_eq!(squares[2][0], Point::new(1000.0, 200.0));
        assert_eq!(squares[4][2], Point::new(800.0, 800.0));
    }
}
