//! Lattices whose vertices are shaken by anything from a rounding error to a hair.
//!
//! Whether two things then touch is a close call, which may go either way. But the answer must lie
//! between those for a slightly thinner and a slightly wider agent in the exact lattice.

use std::f64::consts::TAU;

use taut::{Error, Point};
use taut_scenes::Rng;

use crate::cases::{self, Case, Verdict, for_all, length};
use crate::reference::{Map, Solid, direction, edges, encloses};

/// Well above the shake, and well below anything in a lattice.
const MARGIN: f64 = 1e-6;

fn shaken(plain: &Case) -> Case {
    let mut rng = Rng::new(plain.seed);
    let size = 10f64.powf(if rng.chance(0.5) {
        rng.between(-15.5, -12.0)
    } else {
        rng.between(-12.0, -7.0)
    });
    let radius = plain.radius + [0.0, 0.0, size, 10.0 * size.min(1e-8)][rng.below(4)];
    let share = [0.2, 1.0][rng.below(2)];
    let shake = |point: Point| {
        // A vertex that a shape repeats must stay the same, or the shape would open there.
        let mut rng = Rng::new(plain.seed ^ (point.x * 1021.0 + point.y * 65_537.0).to_bits());
        let step = direction(rng.between(0.0, TAU)) * rng.between(0.0, size);
        if rng.chance(share) { point + step } else { point }
    };
    Case { radius, ..plain.mapped(shake, 1.0) }
}

/// Whether a closed ring has one point clearly inside it, and the other clearly outside.
fn are_ringed_apart(case: &Case, from: Point, to: Point) -> bool {
    let solids = case.scene.solids.iter().filter_map(|solid| match solid {
        Solid::Polygon(rings) => Some(rings),
        _ => None,
    });
    solids.chain(&case.scene.boundary).flatten().map(|ring| vec![ring.clone()]).any(|ring| {
        let is_clear = |point| edges(&ring).all(|edge| edge.distance_to(point) > MARGIN);
        is_clear(from) && is_clear(to) && encloses(&ring, from) != encloses(&ring, to)
    })
}

pub fn lie_between_a_thinner_and_a_wider_agents(plain: &Case) -> Verdict {
    // Shaking would turn an open edge between two polygons of the boundary into a wall.
    let mut plain = plain.clone();
    plain.scene.boundary.truncate(1);
    let plain = &plain;
    let (case, map) = (shaken(plain), Map::new(&plain.scene));
    let world = case.world();
    let bounds = |radius: f64| Case { radius, ..plain.clone() }.expected();
    let longest = bounds(plain.radius + MARGIN);
    let shortest = (plain.radius > 0.0).then(|| bounds(plain.radius - MARGIN));
    let or_endless = |outcome: &Result<f64, Error>| *outcome.as_ref().unwrap_or(&f64::INFINITY);
    for (index, (from, to)) in case.pairs().enumerate() {
        let path = world.find(case.query(from, to));
        let found = or_endless(&length(path.clone()));
        let (least, most) = (
            shortest.as_ref().map_or(0.0, |shortest| or_endless(&shortest[index])),
            or_endless(&longest[index]),
        );
        let report = || {
            let points = path
                .as_ref()
                .map(|path| path.points().into_iter().map(<[f64; 2]>::from).collect::<Vec<_>>());
            format!(
                "pair {index}: {found} by {points:?}, in\n{}\nwhich is shaken from",
                cases::describe(&case)
            )
        };
        ensure!(
            least - 1e-4 <= found && found <= most + 1e-4,
            "not {least} to {most}: {}",
            report()
        );
        let Ok(path) = &path else { continue };
        ensure!(!are_ringed_apart(plain, from, to), "through a ring: {}", report());
        // Shaking may open a crack between solids, but no more than that.
        let middles = path.pieces().iter().map(|piece| piece.point_at(0.487 * piece.length()));
        for middle in middles.filter(|&middle| map.clearance(middle) < -MARGIN) {
            let rims = plain.scene.boundary.iter().flat_map(edges);
            let mut curves = plain.scene.solids.iter().flat_map(Solid::curves).chain(rims);
            ensure!(curves.any(|curve| curve.distance_to(middle) < MARGIN), "inside: {}", report());
        }
    }
    Ok(())
}

#[test]
fn on_shaken_lattices() {
    for_all(400, cases::lattice, lie_between_a_thinner_and_a_wider_agents);
}
