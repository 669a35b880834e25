//! The parts of the `taut` command that the benchmark times too. They are not a stable API.
#![doc(hidden)]

pub mod answers;
pub mod simulation;
pub mod workload;

#[cfg(doctest)]
#[doc = include_str!("../../../docs/games.md")]
struct Games;
