//! Hub labels over an undirected graph: the one index that both kinds of map use.
//!
//! Each node has a label, which lists some hubs and the distances to them. Any two labels share a
//! hub on a shortest path between their nodes, so a query compares lists and searches nothing.
//! Each hub keeps its tree of shortest paths, along which a path is read off.
//!
//! These are the 2-hop labels of Cohen, Halperin, Kaplan and Zwick (2003), made hierarchical as by
//! Abraham, Delling, Goldberg and Werneck (2012). Ours hold no sorted order of hubs, as a query
//! scatters one label over an array.

mod build;
mod heap;
mod labels;
mod order;
mod pruned_dijkstra;
mod query;

pub(super) use labels::{ENTRIES_PER_LINE, Edge, Graph, HubLabels, NONE, check_node_count};
pub(super) use query::{Buckets, HubPath, Label, Seed, best_hub_path};
