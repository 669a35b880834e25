//! Maps that stand still, indexed once so that a query takes microseconds.
//!
//! A world or a grid becomes a graph of the places where paths turn, and the graph gets hub labels.
//! A query joins its two ends to the graph and compares their labels.

mod grid;
mod index;
mod lists;
mod memory;
mod outcomes;
mod preparation;
mod work;
mod world;

pub use grid::PreparedGrid;
pub use preparation::Preparation;
pub use world::PreparedWorld;
