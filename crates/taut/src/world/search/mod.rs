//! A* over the tangent graph. Every kind of query runs the one loop in [`astar`].

mod area_approach;
mod area_target;
mod astar;
mod backtrack;
mod context;
mod dead_ends;
mod expand;
mod expand_cached;
mod goal_search;
mod goal_set;
mod goal_tangents;
mod grazes;
mod lazy_overlay;
mod marks;
mod nearest;
mod one_to_many;
mod open_list;
mod query_state;
mod rims;
mod separation;
mod tree;
mod tree_set;

pub(crate) use astar::{AStar, Status};
pub(crate) use context::Context;
pub(crate) use goal_search::GoalSearch;
pub(crate) use goal_tangents::{Arrival, GoalTangents};
pub(crate) use nearest::{closest_free, land, sole_closest_free};
pub(crate) use query_state::QueryState;
pub(crate) use rims::RimArrival;
pub(crate) use tree::SearchTree;
pub(crate) use tree_set::{MOST_TREES, TreeSet};
