//! Paths between a scene near the origin and a point far away from it.

use taut::{Obstacle, World};

use crate::cases::{afar, for_all, length};
use crate::{lengths, many_goals, paths, prepared};

#[test]
fn match_the_reference() {
    for_all(300, afar, lengths::match_the_reference);
}

#[test]
fn are_whole_and_clear() {
    for_all(150, afar, paths::are_whole_and_clear);
}

#[test]
fn reach_many_goals() {
    for_all(100, afar, many_goals::each_goal_gets_its_path);
    for_all(100, afar, many_goals::a_field_leads_from_everywhere);
}

#[test]
fn are_found_on_prepared_maps() {
    for_all(100, afar, prepared::matches_the_reference);
}

/// The reference cannot tell what touches at such distances.
#[test]
fn are_the_same_both_ways_from_a_billion_away() {
    for_all(300, afar, |case| {
        let (world, far) = (case.world(), *case.places.last().unwrap());
        let far = far * (1e9 / far.distance([0.0, 0.0]));
        for &near in &case.places {
            let (there, back) =
                (world.find(case.query(far, near)), world.find(case.query(near, far)));
            for path in [&there, &back].into_iter().flatten() {
                ensure!(world.obstruction(path).is_none(), "{path:?} is obstructed");
            }
            let (there, back) = (length(there), length(back));
            let agree = match (&there, &back) {
                (Ok(there), Ok(back)) => (there - back).abs() < 1e-3,
                _ => there.is_err() && back.is_err(),
            };
            ensure!(agree, "{far} to {near}: {there:?}, but back {back:?}");
        }
        Ok(())
    });
}

#[test]
fn do_not_pass_between_touching_circles_at_a_slight_slant() {
    let circles = [([1.5, 3.0], 1.5), ([3.5, 3.0], 0.5)];
    let world = World::from_iter(circles.map(|(at, radius)| Obstacle::circle(at, radius).unwrap()));
    let path = world.path([0.0, -1e9], [3.5, 3.5]).unwrap();
    assert_eq!(path.pieces()[0].end().x.round(), 4.0, "{path:?}");
}
