use std::f64::consts::{PI, TAU};

use taut::{Bounds, Error, Piece, Point, View};
use taut_scenes::Rng;

use crate::cases::{Case, Similarity, Verdict, curves};
use crate::reference::{Curve, Map, angle_of, cross, direction};

/// Beyond everything in a case.
const FAR: f64 = 100.0;

#[derive(Clone, Copy, Debug)]
struct Look {
    eye: Point,
    range: f64,
    heading: f64,
    width: f64,
}

impl Look {
    /// Cones and ranges often end exactly on a lattice's corners.
    fn random(eye: Point, rng: &mut Rng) -> Self {
        let eighths = |rng: &mut Rng| (1 + rng.below(8)) as f64 * TAU / 8.0;
        let range = [FAR, 1.0, 2.5, rng.between(0.1, 9.0)][rng.below(4)];
        let heading = [eighths(rng), rng.between(-9.0, 9.0)][rng.below(2)];
        let width = [TAU, eighths(rng), rng.between(0.1, TAU)][rng.below(3)];
        Self { eye, range, heading, width }
    }

    fn view(self) -> View {
        View::new(self.eye).range(self.range).cone(self.heading, self.width)
    }

    fn crossings(self, curves: &[Curve], angle: f64) -> impl Iterator<Item = f64> {
        let ray = Curve::Line(self.eye, self.eye + direction(angle) * (FAR + 1.0));
        let points = curves.iter().flat_map(move |curve| ray.crossings(curve));
        points.map(move |point| point.distance(self.eye)).filter(|&depth| depth > 1e-8)
    }

    /// How far sight goes in a direction in which nothing special happens.
    fn depth(self, case: &Case, map: &Map, angle: f64) -> f64 {
        let depth = self.crossings(&map.outline, angle).fold(self.range, f64::min);
        let is_in_cone =
            ((angle - self.heading + PI).rem_euclid(TAU) - PI).abs() <= self.width / 2.0;
        let is_open = case.scene.is_open(self.eye + direction(angle) * (0.487 * depth));
        if is_in_cone && is_open { depth } else { 0.0 }
    }
}

fn is_closed(pieces: &[Piece]) -> bool {
    pieces
        .iter()
        .zip(pieces.iter().cycle().skip(1))
        .all(|(piece, next)| piece.end() == next.start())
}

pub fn matches_rays(case: &Case) -> Verdict {
    let (world, map, mut rng) = (case.world(), Map::new(&case.scene), Rng::new(case.seed));
    for &eye in &case.places {
        let look = Look::random(eye, &mut rng);
        let seen = world.visibility(look.view());
        ensure!(seen.is_ok() == map.is_free(eye, 0.0), "{look:?}: {seen:?}");
        let Ok(seen) = seen else { continue };
        ensure!(is_closed(seen.pieces()), "{look:?}: not closed: {seen:?}");

        let outline = curves(seen.pieces());
        for angle in (0..40).map(|_| rng.between(0.0, TAU)) {
            let found = look.crossings(&outline, angle).fold(0.0, f64::max);
            let expected = look.depth(case, &map, angle);
            let agree = (found - expected).abs() < 1e-7;
            ensure!(agree, "{look:?} at {angle}: {found}, not {expected}, in {outline:?}");
        }
        // Random rays would miss a spike of no width, as through a pinch.
        for corner in seen.pieces().iter().map(Piece::start) {
            let beside =
                [-1e-6, 1e-6].map(|turn| look.depth(case, &map, angle_of(corner - eye) + turn));
            let is_seen = eye.distance(corner) < beside[0].max(beside[1]) + 0.02;
            ensure!(is_seen, "{look:?}: {corner} is hidden, in {outline:?}");
        }
    }
    Ok(())
}

/// The area that is seen within 20 units, and the length of its outline.
fn extent(case: &Case, eye: Point, scale: f64) -> Result<[f64; 2], Error> {
    let seen = case.world().visibility(View::new(eye).range(20.0 * scale))?;
    let swept = |piece: &Piece| {
        let triangle = cross(piece.start() - eye, piece.end() - eye);
        let Piece::Arc(arc) = piece else { return triangle };
        triangle + arc.radius().powi(2) * (arc.sweep() - arc.sweep().sin())
    };
    let area = 0.5 * seen.pieces().iter().map(swept).sum::<f64>();
    Ok([area / (scale * scale), seen.pieces().iter().map(Piece::length).sum::<f64>() / scale])
}

pub fn survives_a_similarity(plain: &Case) -> Verdict {
    let similarity = Similarity::of(plain);
    let moved = similarity.case(plain);
    for &eye in &plain.places {
        let found = extent(&moved, similarity.apply(eye), similarity.scale);
        let expected = extent(plain, eye, 1.0);
        let agree = match (&found, &expected) {
            (Ok(a), Ok(b)) => (a[0] - b[0]).abs() + (a[1] - b[1]).abs() < 1e-2,
            _ => found == expected,
        };
        ensure!(agree, "from {eye}: {found:?}, not {expected:?}, after {similarity:?}");
    }
    Ok(())
}

pub fn without_a_range_sight_ends_beyond_every_obstacle(case: &Case) -> Verdict {
    let world = case.world();
    for &eye in &case.places {
        let corners = |view: View| -> Vec<Point> {
            let pieces = world.visibility(view).map_or(Vec::new(), |seen| seen.pieces().to_vec());
            let bounds = world.bounds().unwrap().grown(1e-6);
            let is_inside = |&point: &Point| bounds.intersects(Bounds::around([point]).unwrap());
            pieces.iter().map(Piece::start).filter(is_inside).collect()
        };
        let (found, expected) = (corners(View::new(eye)), corners(View::new(eye).range(FAR)));
        let is_found = |corner: &Point| found.iter().any(|point| point.distance(corner) < 1e-6);
        ensure!(expected.iter().all(is_found), "from {eye}: {found:?}, not {expected:?}");
    }
    Ok(())
}

for_small_scenes_and_towns! {
    matches_rays: 300, 10;
    survives_a_similarity: 300, 10;
    without_a_range_sight_ends_beyond_every_obstacle: 100, 5;
}
