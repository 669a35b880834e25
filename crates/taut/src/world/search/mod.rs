//! A* over the tangent graph. Every kind of query runs the one loop in [`astar`].

mod astar;
mod backtrack;
mod expand;
mod expand_cached;
mod goal_search;
mod goal_set;
mod goal_tangents;
mod lazy_overlay;
mod marks;
mod nearest;
mod one_to_many;
mod open_list;
mod query_state;
mod separation;
mod tree;

pub(crate) use astar::{AStar, Status};
pub(crate) use goal_search::GoalSearch;
pub(crate) use goal_tangents::{Arrival, GoalTangents};
pub(crate) use nearest::closest_free;
pub(crate) use query_state::QueryState;
pub(crate) use tree::SearchTree;

use super::cache::BandCache;
use super::scene::Scene;
use super::visibility::TangentFinder;
use crate::pool::{PoolSlot, Pooled, Reusable, capacity_bytes};

/// What a search works with, apart from its own state.
pub(crate) struct Context<'a> {
    pub scene: &'a Scene,
    /// The cached edges for the search's radius, if there are any.
    pub cache: Option<&'a BandCache>,
    pub scratch: &'a mut Scratch,
}

/// Memory that holds nothing between the steps of a search.
#[derive(Debug, Default)]
pub(crate) struct Scratch {
    pub finder: TangentFinder,
    cuts: Vec<f64>,
}

impl Reusable for Scratch {
    fn retire(&mut self) -> usize {
        self.finder.heap_bytes() + capacity_bytes(&self.cuts)
    }
}

impl Context<'_> {
    pub fn with<R>(
        scene: &Scene,
        cache: Option<&BandCache>,
        work: impl FnOnce(&mut Context<'_>) -> R,
    ) -> R {
        thread_local!(static SCRATCH: PoolSlot<Scratch> = const { PoolSlot::new(None) });
        work(&mut Context { scene, cache, scratch: &mut Pooled::from(&SCRATCH) })
    }
}
