//! Best-first search over cells: the loop, its open list and nodes, and each kind of successors.

mod astar;
mod blocks;
mod expansion;
mod goal_set;
mod jumps;
mod metric;
mod node;
mod nodes;
mod onward;
mod open_list;
mod page_table;
mod step_costs;
mod steps;

pub(crate) use astar::{AStar, Event, Settings, distance, finite};
pub(crate) use metric::{is_less, length_of, rough_length_of, with_rounding};
pub(crate) use node::{Node, State};
pub(crate) use nodes::Nodes;
pub(crate) use step_costs::StepCosts;
