//! Outcomes and lengths, against the reference.

use taut_scenes::Rng;

use crate::cases::{self, Case, Similarity, Verdict, for_all, length, same_outcome};
use crate::reference::Map;

pub fn match_the_reference(case: &Case) -> Verdict {
    let world = case.world();
    for ((from, to), expected) in case.pairs().zip(case.expected()) {
        let found = world.find(case.query(from, to));
        let agree = same_outcome(&length(found.clone()), &expected);
        ensure!(agree, "{from} to {to}: not {expected:?}, but {found:?}");
    }
    Ok(())
}

pub fn survive_a_similarity(plain: &Case) -> Verdict {
    let similarity = Similarity::of(plain);
    let (moved, map) = (similarity.case(plain), Map::new(&plain.scene));
    let (world, slack) = (moved.world(), similarity.rounding());
    for ((from, to), expected) in plain.pairs().zip(plain.expected()) {
        let path = world.find(moved.query(similarity.apply(from), similarity.apply(to)));
        let found = length(path.clone()).map(|length| length / similarity.scale);
        let agree = match (&found, &expected) {
            (Ok(found), Ok(expected)) => (found - expected).abs() <= 1e-9 * expected + slack,
            _ => found == expected,
        };
        ensure!(agree, "{from} to {to}: {found:?}, not {expected:?}, after {similarity:?}");
        for piece in path.iter().flat_map(|path| path.pieces()) {
            let middle = similarity.undo(piece.point_at(piece.length() / 2.0));
            let is_free = map.is_free(middle, plain.radius - slack);
            ensure!(is_free, "{from} to {to} passes {middle}, after {similarity:?}");
        }
    }
    Ok(())
}

#[test]
fn on_lattices() {
    for_all(600, cases::lattice, match_the_reference);
}

#[test]
fn in_random_scenes() {
    for_all(200, cases::random, match_the_reference);
}

#[test]
fn in_cusps() {
    for_all(300, cases::cusps, match_the_reference);
}

#[test]
fn round_fine_curves() {
    for_all(30, cases::rounded, match_the_reference);
}

#[test]
fn in_towns() {
    for_all(8, cases::town, match_the_reference);
}

#[test]
fn on_lattices_rotated_scaled_and_moved() {
    for_all(400, cases::lattice, survive_a_similarity);
    for_all(200, cases::cusps, survive_a_similarity);
}

#[test]
fn are_the_same_both_ways() {
    for_all(30, cases::town, |case| {
        let world = case.world();
        for (from, to) in case.pairs() {
            let there = length(world.find(case.query(from, to)));
            let back = length(world.find(case.query(to, from)));
            let agree = same_outcome(&there, &back) || there.is_err() && back.is_err();
            ensure!(agree, "{from} to {to}: {there:?}, but back {back:?}");
        }
        Ok(())
    });
}

/// Guards the other tests against scenes so cramped or so empty that they ask nothing.
#[test]
fn the_scenes_have_every_outcome_and_many_detours() {
    for generate in [cases::lattice, cases::random] {
        let mut tally = std::collections::BTreeMap::<_, usize>::new();
        for case in (0..60).map(|seed| generate(&mut Rng::new(seed))) {
            for ((from, to), outcome) in case.pairs().zip(case.expected()) {
                let kind = match outcome {
                    Ok(length) if length > from.distance(to) + 1e-6 => "detour",
                    Ok(_) => "straight",
                    Err(error) => error.status().unwrap(),
                };
                *tally.entry(kind).or_default() += 1;
            }
        }
        assert!(
            tally.len() == 5 && tally["detour"] > 500 && tally["unreachable"] > 80,
            "{tally:?}"
        );
    }
}
