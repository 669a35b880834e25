//! Sight and contact, against the reference's distances and crossings.

pub mod casts;
pub mod contact;
mod outlines;
pub mod visibility;

use crate::cases::{Case, Verdict};

pub const PROPERTIES: &[fn(&Case) -> Verdict] = &[
    casts::match_the_reference,
    casts::survive_a_similarity,
    casts::nothing_obstructs_a_path_that_was_just_found,
    casts::a_held_path_is_stopped_where_the_reference_stops_it,
    contact::matches_the_reference,
    contact::survives_a_similarity,
    outlines::trace_where_the_agent_just_fits,
    outlines::survive_a_similarity,
    visibility::matches_rays,
    visibility::survives_a_similarity,
    visibility::without_a_range_sight_ends_beyond_every_obstacle,
];
