use taut::{Obstruction, World};

use crate::cases::{self, Case, Editor, Similarity, Verdict, close, curves, solid};
use crate::reference::{Curve, Map};

/// Far enough along a tangent to be clearly inside what it grazes.
const STEP: f64 = 1e-4;

/// The curves up to a distance along them.
fn beginning(curves: &[Curve], mut distance: f64) -> Vec<Curve> {
    let part = |curve: &Curve| {
        let share = (distance / curve.length()).min(1.0);
        distance -= curve.length();
        (share > 0.0).then(|| curve.part(0.0, share))
    };
    curves.iter().filter(|curve| curve.length() > 0.0).map_while(part).collect()
}

fn is_the_first_obstruction(
    (world, map): (&World, &Map),
    (curves, radius): (&[Curve], f64),
    found: Option<Obstruction>,
) -> Verdict {
    let fits = map.is_free(curves[0].at(0.0), radius);
    let gets = |distance| fits && map.allows(&beginning(curves, distance), radius);
    let Some(hit) = found else {
        ensure!(gets(f64::INFINITY), "nothing stops {curves:?}");
        return Ok(());
    };
    let (distance, position) = (hit.distance(), hit.position());
    ensure!(!gets(distance + STEP), "{hit:?} is too early on {curves:?}");
    ensure!(distance == 0.0 || gets(distance - STEP), "{hit:?} is too late on {curves:?}");

    let reached = beginning(curves, distance).last().map_or(curves[0].at(0.0), |last| last.at(1.0));
    ensure!(position.distance(reached) < 1e-9, "{hit:?} is not on {curves:?}");
    ensure!(close(hit.normal().distance([0.0, 0.0]), 1.0), "the normal of {hit:?}");
    let is_on_its_owner = match hit.obstacle() {
        Some(id) => solid(&world.placed(id).unwrap()).distance_to(hit.point()) < 1e-9,
        None => !world.boundary().is_empty() && map.clearance(hit.point()) < 1e-9,
    };
    ensure!(is_on_its_owner, "{hit:?} names the wrong obstacle, on {curves:?}");
    let center = hit.point() + hit.normal() * radius;
    ensure!(!fits || center.distance(position) < 1e-9, "{hit:?} is no contact, on {curves:?}");
    Ok(())
}

pub fn match_the_reference(case: &Case) -> Verdict {
    let (world, map) = (case.world(), Map::new(&case.scene));
    case.pairs().try_for_each(|(from, to)| {
        let found = world.cast(from, to, case.radius).unwrap();
        is_the_first_obstruction((&world, &map), (&[Curve::Line(from, to)], case.radius), found)
    })
}

pub fn survive_a_similarity(plain: &Case) -> Verdict {
    let similarity = Similarity::of(plain);
    let reaches = |case: &Case, scale: f64| {
        let world = case.world();
        let hits = case.pairs().map(|(from, to)| world.cast(from, to, case.radius).unwrap());
        hits.map(|hit| hit.map_or(-1.0, |hit| hit.distance() / scale)).collect::<Vec<_>>()
    };
    let moved = reaches(&similarity.case(plain), similarity.scale);
    for (((from, to), expected), found) in plain.pairs().zip(reaches(plain, 1.0)).zip(moved) {
        let agree = (found - expected).abs() < STEP;
        ensure!(agree, "{from} to {to}: {found}, not {expected}, after {similarity:?}");
    }
    Ok(())
}

pub fn nothing_obstructs_a_path_that_was_just_found(plain: &Case) -> Verdict {
    let similarity = Similarity::of(plain);
    for (case, name) in [(plain, "plain"), (&similarity.case(plain), "moved")] {
        let world = case.world();
        for path in case.paths(&world) {
            let found = world.obstruction(&path);
            ensure!(found.is_none(), "{name}, {similarity:?}: {found:?} on {path:?}");
        }
    }
    Ok(())
}

pub fn a_held_path_is_stopped_where_the_reference_stops_it(case: &Case) -> Verdict {
    let (mut world, mut editor) = (case.world(), Editor::new(case).without_turns());
    let paths = case.paths(&world);
    for _ in 0..3 {
        editor.edit(&mut world);
        let map = Map::new(&cases::scene(&world));
        for path in paths.iter().filter(|path| path.length() > 0.0).step_by(2) {
            let (curves, found) = (curves(path.pieces()), world.obstruction(path));
            is_the_first_obstruction((&world, &map), (&curves, case.radius), found)
                .map_err(|fault| format!("{fault}\nin {:?}", cases::scene(&world)))?;
        }
    }
    Ok(())
}

for_small_scenes_and_towns! {
    match_the_reference: 400, 10;
    survive_a_similarity: 400, 10;
    nothing_obstructs_a_path_that_was_just_found: 500, 8;
    a_held_path_is_stopped_where_the_reference_stops_it: 200, 2;
}
