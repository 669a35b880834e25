//! The tangent graph has every line that a path could need, and none that is blocked.

use taut::Point;

use crate::cases::{Case, Verdict, curves};
use crate::reference::{Curve, Map, Solid, angle_of, direction, tangents};

fn covers(graph: &[Curve], line: &Curve) -> bool {
    let is_drawn = |t| graph.iter().any(|drawn| drawn.distance_to(line.at(t)) < 1e-9);
    line.length() < 1e-6 || [0.013, 0.487, 0.979].into_iter().all(is_drawn)
}

/// The clear tangents between the places where a disc can turn.
fn all_tangents(case: &Case, map: &Map) -> Vec<Curve> {
    let pivots = case.scene.solids.iter().flat_map(Solid::curves).map(|curve| match curve {
        Curve::Arc { center, radius, .. } => (center, radius + case.radius),
        Curve::Line(from, _) => (from, case.radius),
    });
    let pivots: Vec<_> = pivots.take(30).collect();
    let turns_at = |(center, radius): (Point, f64), end: Point| {
        let beside = |turn: f64| center + direction(angle_of(end - center) + turn) * radius;
        map.is_free(beside(1e-3), case.radius) || map.is_free(beside(-1e-3), case.radius)
    };
    let mut lines = Vec::new();
    for (index, &a) in pivots.iter().enumerate() {
        for &b in pivots[..index].iter().filter(|b| b.0 != a.0) {
            let taut = tangents(a, b)
                .into_iter()
                .filter(|ends| turns_at(a, ends.0) && turns_at(b, ends.1));
            lines.extend(taut.map(|(from, to)| Curve::Line(from, to)));
        }
    }
    lines.retain(|line| map.allows(&[*line], case.radius));
    lines
}

pub fn is_clear_and_complete(case: &Case) -> Verdict {
    let (world, map) = (case.world(), Map::new(&case.scene));
    let graph = curves(&world.tangent_graph(case.radius).unwrap());
    for line in &graph {
        ensure!(map.allows(&[*line], case.radius), "{line:?} is not clear");
    }
    let mut needed = if case.radius > 0.0 { all_tangents(case, &map) } else { Vec::new() };
    for path in case.paths(&world) {
        let pieces = curves(path.pieces());
        let between_turns = pieces.iter().take(pieces.len().saturating_sub(1)).skip(1);
        needed.extend(between_turns.filter(|piece| matches!(piece, Curve::Line(..))));
    }
    for line in &needed {
        ensure!(covers(&graph, line), "{line:?} is missing");
    }
    Ok(())
}

for_small_scenes_and_towns! {
    is_clear_and_complete: 150, 3;
}
