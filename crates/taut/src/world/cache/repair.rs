//! Brings cached successors up to date with a new obstacle, which is several times cheaper than
//! finding them again.

use super::cached_edge::CachedEdge;
use super::successors::{CachedSuccessors, sort_by_turn};
use crate::geometry::Side;
use crate::world::bvh::ChildRef;
use crate::world::capsule::Capsule;
use crate::world::clearance::SegmentTest;
use crate::world::scene::{Scene, Tier};
use crate::world::visibility::{Corner, Edge, NodeId};
use crate::{Bounds, Piece};

/// Trying each node of an obstacle with more than this costs as much as a look.
const MOST_NODES: usize = 24;

/// An obstacle that has come into the base.
pub(super) struct NewObstacle {
    area: Bounds,
    nodes: Vec<NodeId>,
}

impl NewObstacle {
    /// `None` if it is too large for repairs to pay.
    pub fn new(scene: &Scene, member: ChildRef, area: Bounds) -> Option<Self> {
        let mut nodes = Vec::new();
        let add = |chain: usize| {
            let corners = 0..usize::from(scene.base.chains[chain].len);
            let sides =
                |corner| Side::BOTH.map(|side| NodeId::new(Tier::Base, chain, corner, side));
            nodes.extend(corners.flat_map(sides));
        };
        scene.base.tree.for_each(member, |_| true, add);
        (nodes.len() <= MOST_NODES).then_some(Self { area, nodes })
    }
}

impl CachedSuccessors {
    /// Drops the edges that an obstacle blocks, and adds those that lead to it. They are a node's,
    /// for one radius. Fails if the obstacle is near enough to cut the node's rim, or if any
    /// are for a filter.
    pub(super) fn repair(
        &mut self,
        scene: &Scene,
        (node, radius): (NodeId, f64),
        obstacle: &NewObstacle,
    ) -> Option<()> {
        self.and_wider().all(|known| known.absent.is_empty()).then_some(())?;
        let corner = Corner::of(scene, node, radius)?;
        let (center, reach) = (corner.disc.center, self.rim_radius + radius);
        if Capsule::around(center, reach).meets(obstacle.area) {
            return None;
        }
        let is_clear = |edge: &Edge| {
            let target = edge.node.disc(scene, radius);
            corner.disc.tangent_to(target).is_some_and(|line| {
                SegmentTest::new(line, [corner.disc.into(), target.into()], radius)
                    .is_clear(&[&scene.base])
            })
        };
        let mut level = Some(self);
        while let Some(known) = level {
            if known.may_depend_on(center, node.side(), obstacle.area) {
                let mut edges = std::mem::take(&mut known.edges).into_vec();
                edges.retain(|CachedEdge { edge, .. }| {
                    let capsule = Capsule::along(&Piece::Line { from: center, to: edge.to }, reach);
                    !capsule.meets(obstacle.area) || is_clear(edge)
                });
                let to = |&to: &NodeId| Edge::between(scene, &corner.into(), to, radius);
                let new = obstacle.nodes.iter().filter_map(to);
                let new = new.filter(|edge| known.may_hold(node, edge) && is_clear(edge));
                edges.extend(new.map(CachedEdge::exact));
                sort_by_turn(&mut edges, &corner);
                known.edges = edges.into();
                known.absent.forget_tags_seen();
            }
            level = known.wider.get_mut().map(Box::as_mut);
        }
        Some(())
    }
}
