//! Many search trees that are asked together for their distances to a point.

use std::collections::HashMap;

use super::{GoalTangents, SearchTree};
use crate::geometry::min;
use crate::pool::capacity_bytes;
use crate::world::scene::Scene;
use crate::world::visibility::NodeId;

/// The most trees in a set.
pub(crate) const MOST_TREES: usize = 32;

/// Trees from one source each, that have run out.
///
/// Looking a point's tangents up in each tree would miss the processor's cache at every turn. So the
/// trees' costs at a node lie side by side, and only the tangents that could be best are looked up.
#[derive(Default)]
pub(crate) struct TreeSet {
    trees: Vec<SearchTree>,
    /// For each tree, a lower bound on its costs at the node.
    least: HashMap<NodeId, [f32; MOST_TREES]>,
}

impl TreeSet {
    /// Adds a tree, unless the set is full.
    pub fn push(&mut self, tree: SearchTree) {
        if self.trees.len() == MOST_TREES {
            return;
        }
        for visit in &tree.visits[tree.sources.len()..] {
            let costs = self.least.entry(visit.node).or_insert([f32::INFINITY; MOST_TREES]);
            let least = &mut costs[self.trees.len()];
            *least = least.min((visit.cost as f32).next_down());
        }
        self.trees.push(tree);
    }

    pub fn heap_bytes(&self) -> usize {
        let trees: usize = self.trees.iter().map(SearchTree::heap_bytes).sum();
        let entry = size_of::<(NodeId, [f32; MOST_TREES])>();
        trees + capacity_bytes(&self.trees) + self.least.capacity() * entry
    }

    /// The distance from each tree's source to a goal, or infinity.
    pub fn distances(&self, scene: &Scene, goal: &GoalTangents) -> Vec<f64> {
        let known = goal.tangents.iter().filter_map(|it| Some((it, self.least.get(&it.node)?)));
        let (tangents, mut bounds) = (Vec::from_iter(known), Vec::new());
        let distance = |(index, tree): (usize, &SearchTree)| {
            if let Some(direct) = tree.direct_arrival(scene, &goal.point) {
                return direct.cost;
            }
            bounds.clear();
            bounds.extend(tangents.iter().map(|(tangent, least)| match tangent.is_clear.get() {
                Some(false) => f64::INFINITY,
                _ => f64::from(least[index]) + tangent.length,
            }));
            let mut best = f64::INFINITY;
            loop {
                let lowest = bounds.iter().copied().fold(best, min);
                let next = bounds.iter().position(|bound| *bound == lowest);
                let Some(next) = next.filter(|_| lowest < best) else { return best };
                let tangent = tangents[next].0;
                bounds[next] = f64::INFINITY;
                let disc = tangent.node.disc(scene, tree.radius);
                for (visit, _) in
                    tree.visits_at(tangent.node).filter(|it| it.1.node == tangent.node)
                {
                    let leaving =
                        tree.cost_to_leave(visit, disc, tangent.heading, Some(&goal.point));
                    let cost = leaving.map_or(f64::INFINITY, |cost| cost + tangent.length);
                    let test = || tree.can_finish(scene, visit, &goal.point);
                    if cost < best && *tangent.is_clear.get_or_init(test) {
                        best = cost;
                    }
                }
            }
        };
        self.trees.iter().enumerate().map(distance).collect()
    }
}
