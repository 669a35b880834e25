//! Runs crowds as a game would, and checks the guarantees at every step.

mod behaviour;
mod checker;
mod conformance;
mod determinism;
mod input;
mod maps;
mod run;
mod scenarios;
#[path = "../../../../conformance/table.rs"]
mod table;
