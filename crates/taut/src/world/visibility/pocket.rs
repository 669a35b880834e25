//! Pockets: areas that one outline and one straight line enclose.
//!
//! If a tangent, continued past its corner, runs into the corner's own outline, then a path that
//! turns there enters a pocket. It can leave only across the continued line, which is the shorter
//! way. So the tangent is of use only for a goal in the pocket. Polyanya prunes a mesh's dead-end
//! polygons (Cui, Harabor and Grastien, 2017); this needs no mesh, and a pocket may hold obstacles.

use std::ops::ControlFlow;

use super::corner::NodeId;
use super::view::TOLERANCES;
use super::wedge::turn_slack;
use crate::geometry::{Segment, max, min};
use crate::world::bvh::{Chain, ObstacleIndex, bits};
use crate::world::capsule::Capsule;
use crate::world::scene::Scene;
use crate::{Bounds, Point};

/// The most vertices of an outline that are followed. On game levels, more find few more pockets.
const MOST_VERTICES: usize = 128;
/// The most edges that are tried for where the agent first meets the outline.
const MOST_CLOSING_EDGES: usize = 6;
/// The angle by which an edge must be in or out of the way for that to be plain.
pub(super) const PLAIN_ANGLE: f64 = 1e-6;
/// Up to this angle, turning a line shifts its points by no more than a pocket allows for.
const WIDEST_ANGLE: f64 = 0.25;

/// How some agents come to a node.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Incoming {
    pub node: NodeId,
    /// Of their directions, the one that is furthest round the turn.
    pub direction: Point,
    /// The angle by which others are less far round.
    pub spread: f64,
    /// The least and the greatest of their radii.
    pub radii: [f64; 2],
}

impl Incoming {
    /// A box round the pocket that each of the agents enters by turning at the node, if they plainly
    /// do. Only the node's own tier is taken into account.
    pub fn pocket(&self, scene: &Scene) -> Option<Bounds> {
        let (node, [least, widest]) = (self.node, self.radii);
        let (group, disc) = (scene.group(node.tier()), node.disc(scene, least));
        let frame = Frame {
            corner: disc.center,
            axes: [self.direction, self.direction.left() * -disc.side.sign()],
            tolerance: 0.5 * disc.tolerance(),
            angle: PLAIN_ANGLE + 1.1 * self.spread + 2.0 * turn_slack(disc),
        };
        let [before, after] = [0, 2].map(|at| node.chain_in(scene).point(node.corner() + at));
        let turn = (disc.center - before).cross(after - disc.center) * disc.side.sign();
        // The way that the path turns, or from the tip of a wall the only way.
        let is_forward = if turn == 0.0 { node.corner() == 0 } else { turn > 0.0 };
        let outline = group.outline_from(node.chain(), node.corner(), is_forward);

        let (mut bounds, mut last) = (Bounds::at(disc.center), disc.center);
        let (mut closing, mut count, mut length) = ([None; MOST_CLOSING_EDGES], 0, f64::INFINITY);
        for vertex in outline.take(MOST_VERTICES) {
            let (edge, depth) = (Segment::new(last, vertex), frame.depth(vertex));
            (bounds, last) = (bounds.union(Bounds::at(vertex)), vertex);
            if count == 0 && depth <= frame.tolerance {
                continue;
            }
            let [first, farthest] = frame.first_contacts(edge, self.radii);
            if first <= frame.margin(widest) {
                return None;
            }
            (closing[count], count, length) = (Some(edge), count + 1, min(length, farthest));
            let is_across =
                length.is_finite() && depth > 2.0 * widest + frame.margin(length + widest);
            if depth <= 0.0 || is_across || count == MOST_CLOSING_EDGES {
                break;
            }
        }
        if length.is_infinite() || frame.angle > WIDEST_ANGLE {
            return None;
        }
        let start = disc.center + frame.axes[1] * widest;
        let mouth = Segment::new(start, start + self.direction * length);
        let reach = widest + frame.margin(length + 2.0 * widest);
        let is_harmless = |chain: &Chain, edge @ Segment { from, to }| {
            let is_closing = |ends| chain.radius == 0.0 && closing.contains(&Some(ends));
            frame.is_aside(chain, edge) || is_closing(edge) || is_closing(Segment::new(to, from))
        };
        is_clear(group, mouth, reach, is_harmless)
            .then(|| bounds.union(mouth.bounds()).grown(reach))
    }
}

/// Whether nothing comes within `reach` of a segment, but for what is harmless.
pub(super) fn is_clear(
    group: &ObstacleIndex,
    line: Segment,
    reach: f64,
    is_harmless: impl Fn(&Chain, Segment) -> bool,
) -> bool {
    let capsule = Capsule::new(line, reach);
    let visit = |chain: usize| {
        let chain = &group.chains[chain];
        let mut edges = bits(capsule.edges(chain)).map(|corner| chain.edge(corner));
        let is_near = |edge: Segment| {
            let [one, other] = line.closest_pair(edge);
            one.distance(other) <= reach + chain.radius + f64::from(TOLERANCES) * chain.tolerance
        };
        match edges.any(|edge| !is_harmless(chain, edge) && is_near(edge)) {
            true => ControlFlow::Break(()),
            false => ControlFlow::Continue(()),
        }
    };
    group.tree.walk_lanes(group.tree.root(), |node| capsule.lanes(node), visit).is_continue()
}

/// The frame of agents that pass a corner: x from the corner along their way, and y across it.
pub(super) struct Frame {
    pub corner: Point,
    pub axes: [Point; 2],
    pub tolerance: f64,
    /// How far from the x axis their directions are, with a margin.
    pub angle: f64,
}

impl Frame {
    /// How far a point reaches into the way.
    #[inline]
    pub fn depth(&self, point: Point) -> f64 {
        self.axes[1].dot(point - self.corner)
    }

    /// Whether an edge of a chain keeps out of the way.
    #[inline]
    pub fn is_aside(&self, chain: &Chain, Segment { from, to }: Segment) -> bool {
        max(self.depth(from), self.depth(to)) + chain.radius <= self.tolerance
    }

    /// More than an agent can have strayed, so far from the corner.
    #[inline]
    pub fn margin(&self, distance: f64) -> f64 {
        self.angle * distance + 2.0 * f64::from(TOLERANCES) * self.tolerance
    }

    /// How far the widest agent goes before it runs into an edge, and how far any of them can.
    fn first_contacts(&self, edge: Segment, [least, widest]: [f64; 2]) -> [f64; 2] {
        let localize = |end| Point::new(self.axes[0].dot(end - self.corner), self.depth(end));
        let edge = Segment::new(localize(edge.from), localize(edge.to));
        let margin = self.margin(edge.magnitude() + widest);
        let contact = |radius: f64, shift: f64| first_contact(edge, radius + shift, radius);
        // That distance is convex in the shift, and grows as the radius shrinks.
        [contact(widest, 0.0), max(contact(least, 0.0), contact(least, margin))]
    }
}

/// The least x at which a disc with its centre at a height touches an edge, or infinity.
fn first_contact(Segment { from, to }: Segment, height: f64, radius: f64) -> f64 {
    let [a, b] = if from.y <= to.y { [from, to] } else { [to, from] };
    let [a, b] = [a, b].map(|end| end - Point::new(0.0, height));
    let mut first = f64::INFINITY;
    for end in [a, b].into_iter().filter(|end| end.y.abs() <= radius) {
        first = min(first, end.x - ((radius - end.y) * (radius + end.y)).sqrt());
    }
    let touch = (b - a).unit().left() * -radius;
    if a.y < b.y && (a.y..=b.y).contains(&touch.y) {
        first = min(first, a.x + (b.x - a.x) * ((touch.y - a.y) / (b.y - a.y)) - touch.x);
    }
    first
}
