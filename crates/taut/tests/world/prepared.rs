//! Prepared worlds, against the reference and against the world itself.

use taut::{Error, Obstacle, Path, Point, PreparedWorld, Query, World};
use taut_scenes::Rng;

use crate::cases::{
    self, Case, Editor, Similarity, Verdict, close, curves, for_all, length, same_outcome,
};
use crate::paths::is_whole;
use crate::reference::{Map, Solid};

fn prepare(case: &Case) -> PreparedWorld {
    case.world().prepare(case.radius).unwrap()
}

/// Worlds without circles are served in ways of their own, and other cases seldom are such.
fn without_circles(mut case: Case) -> Case {
    case.scene.solids.retain(|solid| !matches!(solid, Solid::Circle(..)));
    case
}

pub fn matches_the_reference(case: &Case) -> Verdict {
    let (prepared, map) = (prepare(case), Map::new(&case.scene));
    let matrix = prepared.matrix(&case.places).unwrap();
    for (index, ((from, to), expected)) in case.pairs().zip(case.expected()).enumerate() {
        let path = prepared.path(from, to);
        let entry = matrix.distance(index / matrix.columns(), index % matrix.columns());
        for found in [length(path.clone()), prepared.distance(from, to), entry] {
            ensure!(same_outcome(&found, &expected), "{from} to {to}: {found:?}, not {expected:?}");
        }
        let Ok(path) = path else { continue };
        ensure!((path.start(), path.end(), path.radius()) == (from, to, case.radius), "{path:?}");
        is_whole(&path)?;
        ensure!(map.allows(&curves(path.pieces()), case.radius), "not clear: {path:?}");
    }
    Ok(())
}

#[test]
fn match_the_reference_in_small_scenes() {
    for_all(350, cases::small, matches_the_reference);
    for_all(450, |rng| without_circles(cases::small(rng)), matches_the_reference);
}

#[test]
fn match_the_reference_in_towns() {
    for_all(5, cases::town, matches_the_reference);
    for_all(5, |rng| without_circles(cases::town(rng)), matches_the_reference);
}

pub fn survives_a_similarity(plain: &Case) -> Verdict {
    let similarity = Similarity::of(plain);
    let (moved, slack) = (similarity.case(plain), similarity.rounding());
    let (prepared, map) = (prepare(&moved), Map::new(&plain.scene));
    let matrix = prepared.matrix(&moved.places).unwrap();
    for (index, ((from, to), expected)) in moved.pairs().zip(plain.expected()).enumerate() {
        let path = prepared.path(from, to);
        let entry = matrix.distance(index / matrix.columns(), index % matrix.columns());
        for found in [length(path.clone()), entry] {
            let agree = match (&found, &expected) {
                (Ok(found), Ok(expected)) => {
                    (found / similarity.scale - expected).abs() <= 1e-9 * expected + slack
                }
                _ => found == expected,
            };
            ensure!(agree, "{from} to {to}: {found:?}, not {expected:?}, after {similarity:?}");
        }
        for piece in path.iter().flat_map(Path::pieces) {
            let middle = similarity.undo(piece.point_at(piece.length() / 2.0));
            ensure!(map.is_free(middle, plain.radius - slack), "{path:?} passes {middle}");
        }
    }
    Ok(())
}

#[test]
fn survive_rotation_scaling_and_distance() {
    for_all(300, cases::lattice, survives_a_similarity);
    for_all(450, |rng| without_circles(cases::lattice(rng)), survives_a_similarity);
}

/// Points of paths lie on rims, on outlines and in line with corners, where few random ones do.
fn agrees_from_the_points_of_paths(case: &Case) -> Verdict {
    let (world, prepared, mut rng) = (case.world(), prepare(case), Rng::new(case.seed));
    let paths = case.paths(&world);
    let pieces: Vec<_> = paths.iter().flat_map(Path::pieces).collect();
    let mut points = case.places.clone();
    for _ in 0..pieces.len().min(10) {
        let piece = pieces[rng.below(pieces.len())];
        points.push(piece.point_at([0.0, 0.01, 0.3, 0.5][rng.below(4)] * piece.length()));
    }
    let matrix = prepared.matrix(&points).unwrap();
    for (row, &from) in points.iter().enumerate() {
        for (column, &to) in points.iter().enumerate().skip(case.places.len()) {
            let (path, expected) =
                (prepared.path(from, to), length(world.find(case.query(from, to))));
            path.iter().try_for_each(is_whole)?;
            for found in [length(path), matrix.distance(row, column)] {
                ensure!(
                    same_outcome(&found, &expected),
                    "{from} to {to}: {found:?}, not {expected:?}"
                );
            }
        }
    }
    Ok(())
}

#[test]
fn agree_with_the_world_from_any_point_of_a_path() {
    for_all(150, cases::small, agrees_from_the_points_of_paths);
    for_all(100, |rng| without_circles(cases::small(rng)), agrees_from_the_points_of_paths);
    for_all(6, cases::town, agrees_from_the_points_of_paths);
    for_all(6, |rng| without_circles(cases::town(rng)), agrees_from_the_points_of_paths);
}

#[test]
fn take_a_world_as_its_edits_left_it_and_ignore_later_ones() {
    for_all(60, cases::small, |case| {
        let (mut editor, mut world) = (Editor::new(case).without_turns(), case.world());
        (0..10).for_each(|_| editor.edit(&mut world));
        let (before, prepared) = (world.clone(), world.prepare(case.radius).unwrap());
        ensure!(prepared.is_current(&world), "outdated without an edit");
        world.insert(Obstacle::wall([[-1.0, 2.5], [20.0, 2.5]]).unwrap());
        ensure!(!prepared.is_current(&world), "current after an edit");
        for (from, to) in case.pairs() {
            let (found, expected) =
                (prepared.distance(from, to), length(before.find(case.query(from, to))));
            ensure!(same_outcome(&found, &expected), "{from} to {to}: {found:?}, not {expected:?}");
        }
        Ok(())
    });
}

#[test]
fn take_every_option_of_a_query() {
    for_all(100, cases::small, |case| {
        let (world, prepared, mut rng) = (case.world(), prepare(case), Rng::new(case.seed));
        for &from in &case.places {
            let goals = &case.places[rng.below(case.places.len())..];
            let limit = [f64::INFINITY, rng.between(0.0, 9.0)][rng.below(2)];
            let query = Query::to_any(from, goals).radius(case.radius).max_length(limit);
            let query = query.nearest(rng.chance(0.3));
            let found = prepared.find(query.clone());
            let expected = length(world.find(query.clone()));
            ensure!(same_outcome(&length(found.clone()), &expected), "{query:?}: {found:?}");
            let ends_well =
                |path: &Path| path.goal_moved() || path.end() == goals[path.goal_index()];
            ensure!(found.iter().all(ends_well), "{query:?}: {found:?}");

            for (index, path) in prepared.paths(from, goals).unwrap().into_iter().enumerate() {
                ensure!(path.iter().all(|path| path.goal_index() == index), "{path:?}");
                let expected = length(world.find(case.query(from, goals[index])));
                ensure!(same_outcome(&length(path), &expected), "{from} to goal {index}");
            }
        }
        Ok(())
    });
}

#[test]
fn never_panic_on_numbers_of_any_size() {
    for_all(1500, cases::wild, |case| {
        let prepared = prepare(case);
        ensure!(prepared.matrix(&case.places).is_ok(), "no matrix");
        for (from, to) in case.pairs() {
            let found = length(prepared.path(from, to));
            let is_sound = found
                .as_ref()
                .map_or_else(|error| error.status().is_some(), |length| length.is_finite());
            ensure!(is_sound, "{from} to {to}: {found:?}");
        }
        Ok(())
    });
}

#[test]
fn serve_a_small_town_in_a_vast_boundary_and_points_far_outside_one() {
    let houses = taut_scenes::convex_polygons(120, 3).into_iter().map(Obstacle::polygon);
    let mut world: World = houses.map(Result::unwrap).collect();
    let (town, mut rng) = (world.bounds().unwrap(), Rng::new(1));
    for boundary in [None, Obstacle::rectangle([-1e9, -1e9], [1e9, 1e9]).ok()] {
        world.set_boundary(boundary).unwrap();
        let prepared = world.prepare(0.0).unwrap();
        let around = town.grown(town.width());
        for _ in 0..40 {
            let from = Point::new(around.min.x, rng.between(around.min.y, around.max.y));
            let to = Point::new(rng.between(town.min.x, around.max.x), town.center().y);
            let (found, expected) = (prepared.distance(from, to), length(world.path(from, to)));
            assert!(same_outcome(&found, &expected), "{from} to {to}: {found:?}, not {expected:?}");
        }
    }
}

#[test]
fn refuse_bad_input_by_name() {
    let world = World::new();
    let message = |error: Error| error.to_string();
    assert!(message(world.prepare(-1.0).unwrap_err()).contains("the radius is -1.0"));
    let (prepared, good, bad) = (world.prepare(0.5).unwrap(), [0.0, 0.0], [f64::NAN, 0.0]);
    assert!(close(prepared.distance(good, [3.0, 4.0]).unwrap(), 5.0));
    assert_eq!(
        message(prepared.find(Query::new(good, good)).unwrap_err()),
        "the query's radius is 0.0, but the world was prepared for 0.5"
    );
    assert!(message(prepared.path(bad, good).unwrap_err()).starts_with("the start is (NaN"));
    assert!(message(prepared.distance(good, bad).unwrap_err()).starts_with("the goal is (NaN"));
    assert!(message(prepared.paths(good, [good, bad]).unwrap_err()).starts_with("goal 1 is"));
    assert!(message(prepared.matrix([good, bad]).unwrap_err()).starts_with("point 1 is"));
    assert_eq!(prepared.matrix_between([good], [good], || true), Err(Error::Cancelled));
}
