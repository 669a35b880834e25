//! Finds the agents' paths, a few in each step.

mod edits;
mod planner;
mod search;

pub(crate) use edits::Edits;
pub(crate) use planner::Planner;
