//! A* over the graph of tangents. Every kind of query runs the one loop in [`astar`].

mod astar;
mod expand;
mod follow;
mod goal_search;
mod goal_set;
mod lookup;
mod marks;
mod nearest;
mod open_list;
mod query_state;
mod route;
mod separation;
mod survey;
mod tree;

use crate::pool::{PoolSlot, Pooled};
pub(crate) use astar::{AStar, Status};
pub(crate) use goal_search::GoalSearch;
pub(crate) use lookup::{Arrival, GoalTangents};
pub(crate) use nearest::closest_free;
pub(crate) use query_state::QueryState;
pub(crate) use tree::SearchTree;

use super::cache::BandCache;
use super::scene::Scene;
use super::visibility::TangentFinder;
use crate::Bounds;

/// What a search works with, apart from its own state.
pub(crate) struct Context<'a> {
    pub scene: &'a Scene,
    pub layer: Option<&'a BandCache>,
    /// The box around the moving obstacles, which is infinitely far if there are none.
    pub movers: Bounds,
    pub scratch: &'a mut Scratch,
}

/// Memory that holds nothing between the steps of a search.
#[derive(Debug, Default)]
pub(crate) struct Scratch {
    pub finder: TangentFinder,
    cuts: Vec<f64>,
}

impl Context<'_> {
    pub fn with<R>(
        scene: &Scene,
        layer: Option<&BandCache>,
        work: impl FnOnce(&mut Context<'_>) -> R,
    ) -> R {
        thread_local!(static SCRATCH: PoolSlot<Scratch> = const { PoolSlot::new(None) });
        let movers = scene.overlay.tree.bounds().unwrap_or(Bounds::EMPTY);
        work(&mut Context { scene, layer, movers, scratch: &mut Pooled::from(&SCRATCH) })
    }
}
