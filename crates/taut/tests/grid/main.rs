//! Grids against the obvious slow ways.

mod any_angle;
mod fewest_turns;
mod hex_sight;
mod input;
mod many_goals;
mod memory;
mod model;
mod nearest;
mod patches;
mod paths;
mod prepared;
mod sealed;
mod sight;
mod slices;
mod sources;
