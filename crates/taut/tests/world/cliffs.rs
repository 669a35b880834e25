//! Small things beside a vast one, whose edge is much less exact than they are.

use std::f64::consts::FRAC_PI_2;

use taut::{Obstacle, World};

use crate::cases::{cliff, for_all, parse};
use crate::reference::direction;
use crate::sight::{casts, contact, visibility};
use crate::{lengths, many_goals, nearest, paths, prepared};

#[test]
fn two_points_on_a_vast_edge_are_joined_however_close_they_are() {
    for (angle, vast) in [(0.3, 1e3), (2.0, 1e6), (-0.9, 1e9)] {
        let (along, down) = (direction(angle), direction(angle - FRAC_PI_2));
        let ground = [along * -vast, along * (0.7 * vast), down * vast];
        let world = World::from_iter([Obstacle::polygon(ground).unwrap()]);
        for step in (0..40).map(|power| vast * 1e-17 * 1.5f64.powi(power)) {
            // The second is as far into the ground as the edge's rounding could put it.
            let (from, to) = (along * 2.0, along * (2.0 + step) + down * (vast * 1e-15));
            for (from, to) in [(from, to), (to, from)] {
                let path = world.path(from, to).unwrap();
                assert_eq!(path.length(), from.distance(to), "{path:?}");
                assert_eq!(world.obstruction(&path), None, "{path:?}");
            }
        }
    }
}

#[test]
fn a_circle_that_crosses_the_seam_with_a_vast_edge_leaves_no_free_crack() {
    let case = parse(
        "polygon [[[1.0, 2.0], [5.0, 2.0], [1.0, 7.0]]]\n\
         circle [1.0, 2.0, 1.0]\n\
         polygon [[[-64.0, 2.0], [64.0, 2.0], [-64.0, -64.0]]]\n\
         places [[3.0, 0.5]]\n\
         seed 16050834869127101803",
    );
    assert_eq!(nearest::the_miss_survives_a_similarity(&case), Ok(()));
}

macro_rules! beside_cliffs {
    ($($name:ident: $property:path,)+) => {$(
        #[test]
        fn $name() {
            for_all(100, cliff, $property);
        }
    )+};
}

beside_cliffs! {
    have_the_same_lengths: lengths::survive_a_similarity,
    have_the_same_lengths_when_prepared: prepared::survives_a_similarity,
    have_the_same_matrix: many_goals::a_matrix_has_every_distance,
    have_the_same_nearest_points: nearest::the_miss_survives_a_similarity,
    have_the_same_contacts: contact::survives_a_similarity,
    have_the_same_casts: casts::survive_a_similarity,
    have_the_same_sight: visibility::survives_a_similarity,
    leave_a_path_unobstructed: paths::what_is_left_is_whole_and_clear,
}
