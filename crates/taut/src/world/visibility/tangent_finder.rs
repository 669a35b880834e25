use super::scan::Scanner;
use super::{Corner, Limits, NodeId, Wedge};
use crate::Point;
use crate::geometry::{Disc, Tangent, angle, has_width, max};
use crate::pool::capacity_bytes;
use crate::world::clearance::hides_own_corner;
use crate::world::scene::{Scene, Tier};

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
    /// Whether a path that goes straight on is sure to find its way on from the node.
    relays: bool,
}

/// Finds the tangents that leave a corner and may be clear. It is reusable memory.
#[derive(Clone, Debug, Default)]
pub(crate) struct TangentFinder {
    scanner: Scanner,
    /// What the last look found, in order of heading.
    pub edges: Vec<Edge>,
    /// What the last look for a band found, in ascending order: among them is every node that a
    /// shortest path can run to next, whatever its radius.
    pub nodes: Vec<NodeId>,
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
}

impl TangentFinder {
    /// Finds the edges to the nodes of one group, among which are all that a shortest path can
    /// take within the limits. Returns how long any could be, or `None` if the scan gave up.
    pub fn look(
        &mut self,
        scene: &Scene,
        tier: Tier,
        from: &Departure,
        radius: f64,
        limits: &Limits,
    ) -> Option<f64> {
        self.edges.clear();
        let reach = self.scan(scene, tier, from, radius, limits)?;
        let Self { scanner, edges, .. } = self;
        // The last corner seen that relays, on each side of the axis: rows mostly run along a
        // wedge's sides, and it is cheaper to pass over their corners here than to drop them later.
        let from_circle = from.corner.edges.is_none() && !from.is_endpoint;
        let mut relays = [Point::default(); 2];
        for seen in &scanner.sightings {
            let disc = seen.node.disc(scene, radius);
            let (step, relay) = (disc.center - from.corner.disc.center, &mut relays[seen.half()]);
            let is_parallel = disc.radius * disc.side.sign()
                == from.corner.disc.radius * from.corner.disc.side.sign();
            let is_parallel = is_parallel && is_on_a_lattice_line(step);
            if is_parallel
                && relay.cross(step) == 0.0
                && relay.dot(step) > 1.002 * relay.dot(*relay)
            {
                continue;
            }
            // Corners that a clear tangent joins also see each other, unlike the centres of circles.
            let chain = seen.node.chain_in(scene);
            if !from_circle
                && chain.len > 4
                && hides_own_corner(chain, from.corner.disc.center, disc.center)
            {
                continue;
            }
            if let Some(edge) = edge(scene, from, seen.node, radius) {
                if is_parallel && edge.relays {
                    *relay = step;
                }
                edges.push(edge);
            }
        }
        drop_redundant(scene, edges);
        Some(reach)
    }

    /// A look for every radius from `radius`, which is above 0, to `limits.widest`. It finds
    /// [`nodes`](Self::nodes) in place of edges, and what it returns holds for each radius.
    pub fn look_for_band(
        &mut self,
        scene: &Scene,
        tier: Tier,
        from: &Departure,
        radius: f64,
        limits: &Limits,
    ) -> Option<f64> {
        self.edges.clear();
        self.nodes.clear();
        let reach = self.scan(scene, tier, from, radius, limits)?;
        let Self { scanner, edges, nodes } = self;
        let (origin, from_circle) = (from.corner.disc, from.corner.edges.is_none());
        for seen in &scanner.sightings {
            let (chain, disc) = (seen.node.chain_in(scene), seen.node.disc(scene, radius));
            if !from_circle && chain.len > 4 && hides_own_corner(chain, origin.center, disc.center)
            {
                continue;
            }
            // Only a tangent that is parallel to the line of the centres is the same for each radius.
            let is_parallel = disc.side == origin.side && disc.radius == origin.radius;
            match is_parallel.then(|| edge(scene, from, seen.node, radius)).flatten() {
                Some(edge) => edges.push(edge),
                None if Corner::of(scene, seen.node, radius).is_some() => nodes.push(seen.node),
                None => {}
            }
        }
        drop_redundant(scene, edges);
        nodes.extend(edges.drain(..).map(|edge| edge.node));
        nodes.sort_unstable();
        nodes.dedup();
        Some(reach)
    }

    /// Finds the edges for one radius among the nodes that were found for a band.
    #[cfg(test)]
    pub fn look_among(&mut self, scene: &Scene, from: &Departure, radius: f64, nodes: &[NodeId]) {
        self.edges.clear();
        self.edges.extend(nodes.iter().filter_map(|&node| edge(scene, from, node, radius)));
        drop_redundant(scene, &mut self.edges);
    }

    fn scan(
        &mut self,
        scene: &Scene,
        tier: Tier,
        from: &Departure,
        radius: f64,
        limits: &Limits,
    ) -> Option<f64> {
        let scanner = &mut self.scanner;
        scanner.sightings.clear();
        scanner.points.clear();
        (scanner.clipped, scanner.work) = (false, 0);
        let group = (scene.group(tier), tier);
        if group.0.is_empty() && limits.points.is_none() {
            return Some(limits.reach);
        }
        let mut scan =
            |wedge: Wedge| scanner.scan(group, (&wedge, from.corner.grain), radius, limits);
        match from.corner.wedge(from.after) {
            Some(wedge) => scan(wedge),
            None => {
                let [one, other] = Wedge::halves(from.corner.disc);
                Some(max(scan(one)?, scan(other)?))
            }
        }
    }

    /// About the bytes that it holds. Its other lists are no longer than those counted.
    pub fn heap_bytes(&self) -> usize {
        capacity_bytes(&self.edges)
            + capacity_bytes(&self.scanner.sightings)
            + capacity_bytes(&self.scanner.points)
    }

    /// Those of the last look's points that may be in sight.
    pub fn points(&self) -> &[u32] {
        &self.scanner.points
    }

    /// Whether the last look's ellipse kept it from anything.
    pub fn was_clipped(&self) -> bool {
        self.scanner.clipped
    }
}

impl Edge {
    /// The tangent to a node, if a taut path can take it.
    #[inline]
    pub fn between(scene: &Scene, from: &Departure, node: NodeId, radius: f64) -> Option<Self> {
        edge(scene, from, node, radius)
    }

    /// The tangent to a node, even if the corners' own edges are in its way.
    pub fn unchecked(scene: &Scene, from: Disc, node: NodeId, radius: f64) -> Option<Self> {
        let Tangent { direction, length, to, .. } = from.tangent_to(node.disc(scene, radius))?;
        let heading = angle::heading(direction);
        Some(Self { heading, length, to, node, converges: false, relays: false })
    }
}

/// Whether a step runs along an axis or a diagonal, where no rounding hides that two are parallel.
#[inline]
fn is_on_a_lattice_line(step: Point) -> bool {
    (step.x == 0.0) | (step.y == 0.0) | (step.x.abs() == step.y.abs())
}

#[inline(always)]
fn edge(scene: &Scene, from: &Departure, node: NodeId, radius: f64) -> Option<Edge> {
    let (origin, target) = (&from.corner, Corner::of(scene, node, radius)?);
    let tangent = origin.disc.tangent_to(target.disc)?;
    if !(origin.admits(&tangent) && target.admits(&tangent)) {
        return None;
    }
    // Rims that touch are a way on only across a gap of exactly the agent's width.
    let tolerance = max(origin.disc.tolerance(), target.disc.tolerance());
    let across_gap = origin.disc.side != target.disc.side && has_width(radius, tolerance);
    if tangent.length == 0.0 && !(from.is_endpoint || across_gap) {
        return None;
    }
    Some(Edge {
        heading: angle::heading(tangent.direction),
        length: tangent.length,
        to: tangent.to,
        node,
        converges: target.disc.radius == 0.0 && !target.is_tip(),
        // Near the origin a corner may be apart from the departure, and yet touch it by its edges.
        relays: target.is_distinct() && tangent.length > 2.0 * node.chain_in(scene).tolerance,
    })
}

/// Keeps only the first of corners or circles that stand in a row or on top of each other, which would
/// otherwise have edges in proportion to the square of their number.
fn drop_redundant(scene: &Scene, edges: &mut Vec<Edge>) {
    if edges.len() < 2 {
        return;
    }
    let order = |edge: &Edge| (edge.node.side() as u8, edge.node);
    edges.sort_unstable_by(|a, b| {
        let by_line =
            (a.heading + 0.0).total_cmp(&(b.heading + 0.0)).then(a.length.total_cmp(&b.length));
        by_line.then_with(|| order(a).cmp(&order(b)))
    });
    let mut relay: Option<Edge> = None;
    let mut last: Option<Edge> = None;
    edges.retain(|edge| {
        relay = relay.filter(|relay| relay.heading == edge.heading);
        let beyond_relay = relay.is_some_and(|relay| edge.length > relay.length * 1.001);
        let repeats = last.is_some_and(|last| {
            let radius = |edge: &Edge| edge.node.chain_in(scene).radius;
            let are_alike = || {
                (last.relays && edge.relays)
                    || (radius(edge) > 0.0 && radius(edge) == radius(&last))
            };
            let coincide = (last.to, last.heading, last.node.side())
                == (edge.to, edge.heading, edge.node.side());
            last.node == edge.node || (coincide && are_alike())
        });
        if relay.is_none() && edge.relays && edge.length > 0.0 {
            relay = Some(*edge);
        }
        last = Some(*edge);
        !(beyond_relay || repeats)
    });
}
