//! Queries across links and floors. Their legs are the router's own planar routes.

mod find;
mod held;
mod many;
mod nearest;
mod planes;
mod reach;
mod slices;
