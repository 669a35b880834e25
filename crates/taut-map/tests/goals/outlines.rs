//! Points of a shape's outline, by brute force.

use std::f64::consts::TAU;

use taut::{Obstacle, Point, Shape};
use taut_map::Map;

/// A circle has none.
pub fn sides(shape: &Obstacle) -> Vec<(Point, Point)> {
    let pairs = |points: &[Point], count| {
        Vec::from_iter((0..count).map(|at| (points[at], points[(at + 1) % points.len()])))
    };
    match shape.shape() {
        Shape::Wall(points) => pairs(points, points.len() - 1),
        Shape::Polygon(rings) => rings.flat_map(|ring| pairs(ring, ring.len())).collect(),
        _ => Vec::new(),
    }
}

fn circle(shape: &Obstacle) -> Option<(Point, f64)> {
    if let Shape::Circle { center, radius } = shape.shape() { Some((center, radius)) } else { None }
}

/// The point at a share of the way round, in which each side has an equal part.
pub fn point_on(shape: &Obstacle, share: f64) -> Point {
    if let Some((center, radius)) = circle(shape) {
        return center + Point::new((TAU * share).cos(), (TAU * share).sin()) * radius;
    }
    let sides = sides(shape);
    let place = share.rem_euclid(1.0) * sides.len() as f64;
    let (from, to) = sides[place as usize % sides.len()];
    from + (to - from) * place.fract()
}

/// Where an endless line meets the outline.
fn meetings(shape: &Obstacle, origin: Point, way: Point) -> Vec<Point> {
    let way = way * way.length().recip();
    let on_sides = sides(shape).into_iter().filter_map(|(from, to)| {
        let share = way.cross(origin - from) / way.cross(to - from);
        (0.0..=1.0).contains(&share).then(|| from + (to - from) * share)
    });
    let on_circle = circle(shape).into_iter().flat_map(|(center, radius)| {
        let miss = way.cross(origin - center);
        let half = (radius * radius - miss * miss).sqrt();
        [half, -half].map(|along| center + way.left() * miss + way * along)
    });
    on_sides.chain(on_circle).filter(|at| at.x.is_finite()).collect()
}

/// Where lines from an eye touch a circle.
fn tangents(eye: Point, (center, radius): (Point, f64)) -> [Point; 2] {
    let (out, cosine) = (eye - center, radius / eye.distance(center));
    let sine = (1.0 - cosine * cosine).max(0.0).sqrt();
    [sine, -sine].map(|sine| center + (out * cosine + out.left() * sine) * cosine)
}

/// The points of a shape at which a part that an eye sees may end, whatever stands in the way.
pub fn sight_targets(map: &Map, shape: &Obstacle, eye: Point) -> Vec<Point> {
    let mut targets = Vec::from_iter(sides(shape).into_iter().flat_map(<[Point; 2]>::from));
    targets.extend(circle(shape).into_iter().flat_map(|it| tangents(eye, it)));
    let Some(world) = map.world() else {
        let Ok(outlines) = map.to_world() else { return targets };
        return sight_targets(&outlines, shape, eye);
    };
    for edge in world.edges_near(eye, 1e6).unwrap() {
        let [from, to] = edge.ends;
        let corners =
            if edge.radius > 0.0 { tangents(eye, (from, edge.radius)) } else { edge.ends };
        targets.extend(corners.into_iter().flat_map(|at| meetings(shape, eye, at - eye)));
        targets.extend(meetings(shape, from, to - from));
        if edge.radius > 0.0 {
            let rim = Obstacle::circle(from, edge.radius).unwrap();
            for (start, end) in sides(shape) {
                let is_on_side = |at: &Point| (*at - start).dot(*at - end) <= 0.0;
                targets.extend(meetings(&rim, start, end - start).into_iter().filter(is_on_side));
            }
            if let Some((center, radius)) = circle(shape) {
                let step = from - center;
                let share = 0.5 + 0.5 * (radius.powi(2) - edge.radius.powi(2)) / step.dot(step);
                targets.extend(meetings(shape, center + step * share, step.left()));
            }
        }
    }
    targets.retain(|at| at.x.is_finite());
    targets
}
