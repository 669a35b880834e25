//! An end at the origin, where a vertex's own coordinates allow for next to no rounding.

use std::f64::consts::FRAC_PI_2;

use taut::{Obstacle, Point, World};
use taut_scenes::Rng;

use crate::cases::{Case, Verdict, close, describe, for_all, lattice, length, same_outcome};
use crate::reference::Scene;

/// The rounding of a coordinate of a few units.
const ROUNDING: f64 = 6e-16;

#[test]
fn a_wall_that_is_turned_into_a_corner_leaves_both_its_sides_open() {
    let mut world = World::new();
    world.set_boundary([Obstacle::rectangle([0.0, 0.0], [4.0, 4.0]).unwrap()]).unwrap();
    let wall = world.insert(Obstacle::wall([[0.0, 4.0], [4.0, 0.0]]).unwrap());
    world.rotate(wall, FRAC_PI_2, [2.0, 2.0]).unwrap();
    for other in [[1.0, 2.0], [2.0, 1.0]] {
        for path in [world.path([0.0, 0.0], other), world.path(other, [0.0, 0.0])] {
            assert!(close(path.unwrap().length(), 5f64.sqrt()));
        }
    }
}

/// The case with a vertex at the origin, and its first place there or just touching that.
fn centred(case: &Case, rng: &mut Rng) -> Case {
    let curves = case.scene.solids.iter().flat_map(|solid| solid.curves());
    let vertices: Vec<Point> = curves.map(|curve| curve.at(0.0)).collect();
    let vertex = vertices.get(rng.below(vertices.len().max(1))).copied().unwrap_or_default();
    let mut case = case.mapped(|point| point - vertex, 1.0);
    // A lone point has no edges to take a tolerance from.
    case.scene.solids.retain(|solid| solid.curves().iter().any(|curve| curve.length() > 0.0));
    case.places[0] = Point::new(0.0, case.radius);
    case
}

fn rounding_changes_no_answer(case: &Case) -> Verdict {
    let mut rng = Rng::new(case.seed);
    let exact = centred(case, &mut rng);
    let solids = (0..exact.scene.solids.len()).map(|index| {
        let shift = Point::from([(); 2].map(|()| ROUNDING * (rng.below(3) as f64 - 1.0)));
        exact.mapped(|point| point + shift, 1.0).scene.solids.swap_remove(index)
    });
    let scene = Scene { solids: solids.collect(), boundary: exact.scene.boundary.clone() };
    let rounded = Case { scene, ..exact.clone() };
    let world = rounded.world();
    for ((from, to), expected) in exact.pairs().zip(exact.expected()) {
        let path = world.find(exact.query(from, to));
        let stop = path.as_ref().ok().and_then(|path| world.obstruction(path));
        let found = length(path);
        ensure!(
            same_outcome(&found, &expected) && stop.is_none(),
            "{from} to {to}: {found:?}, not {expected:?}, with {stop:?} in\n{}\nmade from",
            describe(&rounded)
        );
    }
    Ok(())
}

#[test]
fn rounding_changes_no_answer_on_lattices() {
    for_all(400, lattice, rounding_changes_no_answer);
}
