//! What a search across terrain is for, and how large it may get.

use std::ops::ControlFlow;
use std::sync::Arc;

use super::legs::Ground;
use crate::world::bvh::{CORNERS, ObstacleIndex};
use crate::{AreaSet, Bounds, Error, Point};

/// The most nodes that a search may have. Each takes about 250 bytes.
pub(super) const MOST_NODES: usize = if usize::BITS < 64 { 1 << 22 } else { 1 << 24 };
/// About the nodes that an edge brings at the default accuracy, and those of a search
/// with no edges.
const NODES_PER_EDGE: f64 = 3.0;
const NODES_AT_LEAST: f64 = 4096.0;

/// A place to get to, and what is added to the cost of getting there.
#[derive(Clone, Copy, Debug)]
pub(super) struct Goal {
    pub at: Point,
    pub extra: f64,
}

/// What a search is for.
pub(super) struct Task {
    /// Each with the cost that it begins with. The agent fits at all of them.
    pub starts: Vec<(Point, f64)>,
    /// With none, the search settles all that it can.
    pub goals: Vec<Goal>,
    /// A path may also end at right angles to the borders of these. The goals are in them.
    pub areas: Option<Arc<AreaSet>>,
    /// No path that costs more matters.
    pub limit: f64,
    /// Nor does one that is shorter than this.
    pub shortest: f64,
    /// Places that the search must cover, if they are within the limit.
    pub covers: Bounds,
}

impl Task {
    /// A box that no path within the limit leaves, and the least cost in it.
    pub fn area(&self, ground: Ground<'_>) -> (Bounds, f64) {
        let starts = Bounds::around(self.starts.iter().map(|start| start.0)).unwrap_or(self.covers);
        let goals = Bounds::around(self.goals.iter().map(|goal| goal.at));
        let borders = self.areas.as_ref().map(|areas| areas.borders.bounds);
        let parts =
            [ground.scene.bounds(), ground.costs.bounds(), goals, borders, Some(self.covers)];
        let whole = parts.into_iter().flatten().fold(starts, Bounds::union);
        let whole = whole.grown(2.0 * ground.radius + whole.girth() / 64.0);
        let area_for = |least: f64| {
            let reach = self.limit / least;
            let ends = borders.and_then(|it| it.intersection(starts.grown(reach))).or(goals);
            let near = ends.map_or(starts.grown(reach), |ends| {
                let (min, max) = ((starts.min + ends.min) * 0.5, (starts.max + ends.max) * 0.5);
                Bounds { min, max }.grown(0.5 * reach)
            });
            let near = goals.into_iter().fold(near.union(starts), Bounds::union);
            near.intersection(whole).unwrap_or(whole)
        };
        let least = ground.costs.least();
        let least = if least < 1.0 { ground.costs.least_in(area_for(least)) } else { least };
        (area_for(least), least)
    }
}

pub(super) fn check_size(ground: Ground<'_>, area: Bounds, fineness: f64) -> Result<(), Error> {
    let most_edges = (MOST_NODES as f64 / fineness - NODES_AT_LEAST) / NODES_PER_EDGE;
    let chains: usize = ground.scene.groups().map(ObstacleIndex::chain_count).iter().sum();
    if ((ground.costs.most_edges() + chains * CORNERS) as f64) < most_edges {
        return Ok(());
    }
    let mut edges = 0.0;
    ground.scene.for_each_in(area, |chain| edges += f64::from(chain.len));
    let count = ground.costs.walk_edges_in(area, |_| {
        edges += 1.0;
        if edges > most_edges { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    });
    if count.is_break() { Err(too_fine()) } else { Ok(()) }
}

pub(super) fn too_fine() -> Error {
    Error::invalid(format!(
        "this accuracy needs more than the limit of {MOST_NODES} points among so many edges, which \
         would exhaust the memory: ask for a coarser one"
    ))
}
