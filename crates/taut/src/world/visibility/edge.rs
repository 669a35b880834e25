//! The edges of the tangent graph, and which of them no shortest path needs.

use std::cmp::Ordering;

use super::corner::{Corner, NodeId};
use crate::Point;
use crate::geometry::{Disc, Tangent, angle, has_width, max};
use crate::world::clearance::Passage;
use crate::world::scene::Scene;

/// An edge is dropped for a shorter one in its direction if it is this many times as long. The step
/// between their ends is then long enough for rounding not to turn it.
const PAST_RELAY: f64 = 1.001;

/// A tangent to a node.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Edge {
    pub heading: f64,
    pub length: f64,
    /// Where it meets the node's rim.
    pub to: Point,
    pub node: NodeId,
    /// Whether all ways of arriving at the node end in one and the same free point.
    pub converges: bool,
    /// What the exact test says of it among the obstacles of the node's tier, if the look could
    /// tell. That is never [`Passage::Blocked`].
    pub passage: Option<Passage>,
    /// Whether a path that goes straight on is sure to find its way on from the node.
    pub(super) relays: bool,
}

impl Edge {
    /// The tangent to a node, if a taut path can take it.
    #[inline]
    pub fn between(scene: &Scene, from: &Departure, node: NodeId, radius: f64) -> Option<Self> {
        from.edge(scene, node, radius, &from.tangent_to(scene, node, radius)?)
    }

    /// The tangent to a node, even if the corners' own edges are in its way.
    pub fn unchecked(scene: &Scene, from: Disc, node: NodeId, radius: f64) -> Option<Self> {
        let Tangent { direction, length, to, .. } = from.tangent_to(node.disc(scene, radius))?;
        let heading = angle::heading(direction);
        Some(Self { heading, length, to, node, converges: false, passage: None, relays: false })
    }
}

/// A corner as a path leaves it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Departure {
    pub corner: Corner,
    /// The direction in which the path arrived, if only later ones are of interest.
    pub after: Option<Point>,
    /// Whether this is a path's start or goal.
    pub is_endpoint: bool,
}

impl From<Corner> for Departure {
    fn from(corner: Corner) -> Self {
        Self { corner, after: None, is_endpoint: false }
    }
}

impl Departure {
    pub fn endpoint(at: Point) -> Self {
        Self { corner: Corner::point(at), after: None, is_endpoint: true }
    }

    /// The tangent to a node, if this corner's own edges leave room for it.
    #[inline(always)]
    pub(super) fn tangent_to(&self, scene: &Scene, node: NodeId, radius: f64) -> Option<Tangent> {
        self.corner
            .disc
            .tangent_to(node.disc(scene, radius))
            .filter(|line| self.corner.admits(line))
    }

    /// The edge along that tangent, if a path can take it.
    #[inline(always)]
    pub(super) fn edge(
        &self,
        scene: &Scene,
        node: NodeId,
        radius: f64,
        line: &Tangent,
    ) -> Option<Edge> {
        let (origin, target) = (self.corner.disc, Corner::of(scene, node, radius)?);
        // Rims that touch are a way on only across a gap of exactly the agent's width.
        let is_across_gap = || {
            let tolerance = max(origin.tolerance(), target.disc.tolerance());
            origin.side != target.disc.side && has_width(radius, tolerance)
        };
        if !target.admits(line) || (line.length == 0.0 && !(self.is_endpoint || is_across_gap())) {
            return None;
        }
        let is_like_circle = target.edges.is_none()
            && (origin.radius, origin.side) == (target.disc.radius, target.disc.side);
        Some(Edge {
            heading: angle::heading(line.direction),
            length: line.length,
            to: line.to,
            node,
            converges: target.disc.radius == 0.0 && !target.is_tip(),
            passage: None,
            // Near the origin a corner may be apart from the departure, and yet touch it by its edges.
            relays: (target.is_distinct() || is_like_circle)
                && line.length > 2.0 * node.chain_in(scene).tolerance,
        })
    }
}

/// The step to the last node seen that relays, on one side of a wedge's axis. Rows mostly run along
/// a wedge's sides, and it is cheaper to pass over their nodes than to drop them later.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Relay(Point);

impl Relay {
    /// The step between the centres of two discs, if their tangent is parallel to it.
    #[inline(always)]
    pub fn new(step: Point) -> Option<Self> {
        // Only along an axis or a diagonal does no rounding hide that two steps are parallel.
        ((step.x == 0.0) | (step.y == 0.0) | (step.x.abs() == step.y.abs())).then_some(Self(step))
    }

    /// Whether [`drop_redundant`] would drop an edge for this one.
    #[inline(always)]
    pub fn covers(self, Self(step): Self) -> bool {
        self.0.cross(step) == 0.0 && self.0.dot(step) > PAST_RELAY * PAST_RELAY * self.0.dot(self.0)
    }
}

/// Sorts edges by heading. Keeps only the first of corners or circles that stand in a row or on top
/// of each other, which would otherwise have edges in proportion to the square of their number.
pub(super) fn drop_redundant(scene: &Scene, edges: &mut Vec<Edge>) {
    if edges.len() < 2 {
        return;
    }
    // Corners that are a rounding apart can give the same tangent. Each keeps its edge, since
    // which came first would depend on the cache.
    let center = |edge: &Edge| {
        let Point { x, y } = edge.node.disc(scene, 0.0).center;
        [x + 0.0, y + 0.0].map(f64::to_bits)
    };
    edges.sort_unstable_by(|a, b| {
        if a.heading != b.heading {
            return if a.heading < b.heading { Ordering::Less } else { Ordering::Greater };
        }
        let order = |edge: &Edge| (edge.node.side() as u8, center(edge), edge.node);
        a.length.total_cmp(&b.length).then_with(|| order(a).cmp(&order(b)))
    });
    if edges.array_windows().all(|[a, b]| a.heading != b.heading) {
        return;
    }
    let mut relay: Option<Edge> = None;
    let mut last: Option<Edge> = None;
    edges.retain(|edge| {
        relay = relay.filter(|relay| relay.heading == edge.heading);
        let is_past_relay = relay.is_some_and(|relay| edge.length > relay.length * PAST_RELAY);
        let repeats = last.is_some_and(|last| {
            let radius = |edge: &Edge| edge.node.chain_in(scene).radius;
            let are_alike = || {
                (radius(edge), center(edge)) == (radius(&last), center(&last))
                    && (radius(edge) > 0.0 || (last.relays && edge.relays))
            };
            let coincide = (last.to, last.heading, last.node.side())
                == (edge.to, edge.heading, edge.node.side());
            last.node == edge.node || (coincide && are_alike())
        });
        if relay.is_none() && edge.relays && edge.length > 0.0 {
            relay = Some(*edge);
        }
        last = Some(*edge);
        !(is_past_relay || repeats)
    });
}
