use std::f64::consts::{FRAC_PI_2, TAU};

use taut::{Piece, Point};
use taut_scenes::Rng;

use crate::cases::{Case, Similarity, Verdict, curves};
use crate::reference::{Curve, Map, direction, dot};

/// Points at which an agent would just fit beside one of the scene's curves, were it alone.
fn offset_samples(map: &Map, radius: f64, rng: &mut Rng) -> Vec<Point> {
    let mut samples = Vec::new();
    for curve in &map.outline {
        let t = rng.between(0.01, 0.99);
        let normals = [FRAC_PI_2, -FRAC_PI_2].map(|turn| direction(curve.heading(t) + turn));
        if curve.length() > 0.0 {
            samples.extend(normals.map(|normal| curve.at(t) + normal * radius));
        }
        if radius > 0.0 {
            samples.extend(curve.ends().map(|end| end + direction(rng.between(0.0, TAU)) * radius));
        }
    }
    samples
}

pub fn trace_where_the_agent_just_fits(case: &Case) -> Verdict {
    let (map, radius, mut rng) = (Map::new(&case.scene), case.radius, Rng::new(case.seed));
    let outline = curves(&case.world().inflated_outlines(radius).unwrap());
    for curve in &outline {
        let t = rng.between(0.1, 0.9);
        let (point, ahead) = (curve.at(t), direction(curve.heading(t)));
        let fits =
            [0.0, t, 1.0].iter().all(|&t| (map.clearance(curve.at(t)) - radius).abs() < 1e-9);
        ensure!(fits, "the agent does not just fit on {curve:?}");
        let right = direction(curve.heading(t) - FRAC_PI_2);
        let has_sides = match radius {
            0.0 => case.scene.is_open(point + right * 1e-9),
            _ => map.clearance(point - right * radius).abs() < 1e-9,
        };
        ensure!(has_sides, "{curve:?} runs the wrong way");

        let repeats = |other: &&Curve| {
            other.touches(point) && dot(direction(other.heading(other.closest(point))), ahead) > 0.0
        };
        ensure!(outline.iter().filter(repeats).count() == 1, "{curve:?} is drawn twice");
        let goes_on = outline.iter().any(|next| next.at(0.0).distance(curve.at(1.0)) < 1e-6);
        ensure!(goes_on, "the outline breaks off after {curve:?}");
    }
    for point in offset_samples(&map, radius, &mut rng) {
        let is_drawn = || outline.iter().any(|curve| curve.distance_to(point) < 1e-9);
        ensure!(!map.is_free(point, radius) || is_drawn(), "{point} is missing");
    }
    Ok(())
}

pub fn survive_a_similarity(plain: &Case) -> Verdict {
    let similarity = Similarity::of(plain);
    let length = |case: &Case| -> f64 {
        case.world().inflated_outlines(case.radius).unwrap().iter().map(Piece::length).sum()
    };
    let (found, expected) = (length(&similarity.case(plain)) / similarity.scale, length(plain));
    ensure!((found - expected).abs() < 1e-2, "{found}, not {expected}, after {similarity:?}");
    Ok(())
}

for_small_scenes_and_towns! {
    trace_where_the_agent_just_fits: 300, 5;
    survive_a_similarity: 300, 10;
}
