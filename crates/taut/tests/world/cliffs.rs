//! Small things beside a vast one, whose edge is much less exact than they are.

use crate::cases::{cliff, for_all};
use crate::sight::{casts, contact, visibility};
use crate::{lengths, many_goals, nearest, paths, prepared};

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
