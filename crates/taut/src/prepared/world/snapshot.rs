//! All that a prepared world asks of the ordinary one, which alone knows the rules of contact.

use std::ops::ControlFlow;

use crate::geometry::{Disc, Segment, Side, Tangent};
use crate::prepared::memory::{BudgetVec, MemoryBudget};
use crate::sort::Sort;
pub(super) use crate::world::clearance::FreePoint;
use crate::world::clearance::{End, SegmentTest};
use crate::world::scene::Tier;
pub(super) use crate::world::visibility::{Corner, NodeId, TangentFinder, turn_slack};
use crate::world::visibility::{Departure, Limits};
use crate::{Bounds, Error, Point, Position, World};

/// A copy of a world, and the agent's radius.
#[derive(Debug)]
pub(super) struct Snapshot {
    pub world: World,
    /// The radius that is searched with, which allows for rounding.
    pub radius: f64,
    pub agent_radius: f64,
}

impl Snapshot {
    pub fn new(world: &World, radius: f64) -> Self {
        let mut world = world.clone();
        // A cache would grow behind the back of the memory limit.
        world.set_cache_limit(0);
        Self { radius: world.scene.search_radius(radius), agent_radius: radius, world }
    }

    /// The point that an end stands for.
    #[inline]
    pub fn resolve(&self, end: Position) -> Point {
        self.world.scene.resolve(end, self.radius)
    }

    pub fn is_snapshot_of(&self, world: &World) -> bool {
        self.world.scene.is_same_as(&world.scene) && !world.has_terrain()
    }

    pub fn bounds(&self) -> Option<Bounds> {
        self.world.scene.bounds()
    }

    pub fn is_endless(&self) -> bool {
        self.world.boundary().is_empty()
    }

    /// Every vertex and circle, as it is passed on the left, in ascending order.
    pub fn vertices(&self, memory: &MemoryBudget) -> Result<BudgetVec<NodeId>, Error> {
        let mut chains = memory.empty();
        for tier in Tier::BOTH {
            let tree = &self.world.scene.group(tier).tree;
            let mut add = |chain| chains.push(NodeId::new(tier, chain, 0, Side::Left));
            let add = |chain| add(chain).map_or_else(ControlFlow::Break, ControlFlow::Continue);
            if let ControlFlow::Break(error) = tree.walk(tree.root(), |_| true, add) {
                return Err(error);
            }
        }
        chains.order();
        let mut vertices = memory.empty();
        for first in chains.iter() {
            let corners = 0..usize::from(first.chain_in(&self.world.scene).len);
            let vertex = |corner| NodeId::new(first.tier(), first.chain(), corner, Side::Left);
            vertices.extend(corners.map(vertex))?;
        }
        Ok(vertices)
    }

    /// The edge from a vertex to the next. A circle's has no length.
    pub fn edge(&self, vertex: NodeId) -> Segment {
        vertex.chain_in(&self.world.scene).edge(vertex.corner())
    }

    /// `None` where no path turns.
    #[inline]
    pub fn corner(&self, node: NodeId) -> Option<Corner> {
        Corner::of(&self.world.scene, node, self.radius)
    }

    /// The headings at which the way round a corner is blocked.
    pub fn cuts(&self, corner: &Corner) -> Vec<f64> {
        self.cuts_for(corner, self.radius)
    }

    fn cuts_for(&self, corner: &Corner, radius: f64) -> Vec<f64> {
        let mut cuts = Vec::new();
        for group in self.world.scene.groups() {
            corner.add_cuts(group, radius, &mut cuts);
        }
        cuts
    }

    /// Whether anything would block an agent that kept up to this far outside a circle's rim.
    pub fn has_neighbours(&self, circle: NodeId, gap: f64) -> bool {
        let wider = self.radius + 0.5 * gap;
        let corner = Corner::of(&self.world.scene, circle, wider);
        corner.is_some_and(|corner| !self.cuts_for(&corner, wider).is_empty())
    }

    #[inline]
    pub fn locate(&self, point: Point) -> Option<FreePoint> {
        FreePoint::locate(&self.world.scene, point, self.radius)
    }

    /// The clear tangents by which a shortest path can leave a corner.
    pub fn tangents_from(
        &self,
        corner: Corner,
        finder: &mut TangentFinder,
    ) -> Vec<(NodeId, Tangent)> {
        self.clear_tangents(corner.into(), corner.disc.into(), finder)
    }

    /// The clear tangents by which a shortest path can leave a point.
    pub fn tangents_at(
        &self,
        point: &FreePoint,
        finder: &mut TangentFinder,
    ) -> Vec<(NodeId, Tangent)> {
        self.clear_tangents(Departure::endpoint(point.at), End::At(point), finder)
    }

    fn clear_tangents(
        &self,
        from: Departure,
        start: End<'_>,
        finder: &mut TangentFinder,
    ) -> Vec<(NodeId, Tangent)> {
        let (scene, mut tangents) = (&self.world.scene, Vec::new());
        for tier in Tier::BOTH {
            finder.look_for_clear(
                (scene, &scene.groups()),
                tier,
                (&from, start),
                self.radius,
                &Limits::NONE,
            );
            tangents.extend(finder.edges.iter().filter_map(|edge| {
                let target = edge.node.disc(scene, self.radius);
                Some((edge.node, from.corner.disc.tangent_to(target)?))
            }));
        }
        tangents
    }

    /// Whether there is a clear tangent from a point to a node.
    pub fn reaches(&self, point: &FreePoint, node: NodeId) -> bool {
        self.corner(node).is_some_and(|corner| {
            Disc::point(point.at).tangent_to(corner.disc).is_some_and(|line| {
                corner.admits(&line) && self.is_clear(line, [End::At(point), corner.disc.into()])
            })
        })
    }

    /// Whether the straight way between two points is clear.
    pub fn joins(&self, from: &FreePoint, to: &FreePoint) -> bool {
        let line = Disc::point(from.at).tangent_to(Disc::point(to.at));
        line.is_none_or(|line| self.is_clear(line, [End::At(from), End::At(to)]))
    }

    #[inline]
    fn is_clear(&self, line: Tangent, ends: [End<'_>; 2]) -> bool {
        SegmentTest::new(line, ends, self.radius).is_clear(&self.world.scene.groups())
    }
}
