//! Asks maps as a front end does.

mod conformance;
mod edits;
mod stopping;
#[path = "../../../../conformance/table.rs"]
mod table;
