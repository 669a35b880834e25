//! Grids against the obvious slow ways.

mod input;
mod many_goals;
mod memory;
mod model;
mod nearest;
mod paths;
mod sealed;
mod slices;
