//! Asks maps as a front end does.

mod conformance;
mod edits;
mod nearest;
mod projection;
mod stopping;
#[path = "../../../../conformance/table.rs"]
mod table;
