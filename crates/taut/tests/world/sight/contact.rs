use taut::{Point, World};

use crate::cases::{Case, Similarity, Verdict, close, solid};
use crate::reference::{Map, Solid, TOUCH};

/// The case's places, and the ends and middles of all its outlines.
fn probes(case: &Case) -> Vec<Point> {
    let curves = case.scene.solids.iter().flat_map(Solid::curves);
    curves.flat_map(|curve| [curve.at(0.0), curve.at(0.5)]).chain(case.places.clone()).collect()
}

fn nearest_is_right(world: &World, map: &Map, point: Point) -> Verdict {
    let expected = map.clearance(point).max(0.0);
    let Some(nearest) = world.nearest_obstacle(point).unwrap() else {
        ensure!(expected == f64::INFINITY, "nothing near {point}, but it is {expected} away");
        return Ok(());
    };
    let distance = nearest.distance();
    let owners_distance = nearest.obstacle().map(|id| {
        let owner = solid(&world.placed(id).unwrap());
        owner.distance_to(nearest.point())
    });
    ensure!(
        close(distance, expected)
            && close(nearest.point().distance(point), expected)
            && owners_distance.map_or(!world.boundary().is_empty(), |distance| distance < TOUCH),
        "{nearest:?} for {point}, but the distance is {expected}"
    );
    Ok(())
}

pub fn matches_the_reference(case: &Case) -> Verdict {
    let (world, map) = (case.world(), Map::new(&case.scene));
    for point in probes(case) {
        let is_free = world.is_free(point, case.radius).unwrap();
        ensure!(is_free == map.is_free(point, case.radius), "{point} is free: {is_free}");
        nearest_is_right(&world, &map, point)?;

        let is_there = |id: &_| solid(&world.placed(*id).unwrap()).distance_to(point) < TOUCH;
        let expected: Vec<_> = world.ids().filter(is_there).collect();
        let found = world.obstacles_at(point).unwrap();
        ensure!(found == expected, "{found:?} at {point}, not {expected:?}");
    }
    Ok(())
}

pub fn survives_a_similarity(plain: &Case) -> Verdict {
    let similarity = Similarity::of(plain);
    let moved = similarity.case(plain);
    let answers = |case: &Case| {
        let world = case.world();
        let answer = |point| {
            let count = world.obstacles_at(point).unwrap().len();
            (world.is_free(point, case.radius).unwrap(), count)
        };
        case.places.iter().map(answer).collect::<Vec<_>>()
    };
    let (found, expected) = (answers(&moved), answers(plain));
    ensure!(found == expected, "{found:?}, not {expected:?}, after {similarity:?}");
    Ok(())
}

for_small_scenes_and_towns! {
    matches_the_reference: 300, 3;
    survives_a_similarity: 300, 10;
}
