//! Grids against the obvious slow ways.

mod any_angle;
mod input;
mod many_goals;
mod memory;
mod model;
mod nearest;
mod paths;
mod prepared;
mod sealed;
mod sight;
mod slices;
