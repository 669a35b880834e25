use std::ops::ControlFlow;

use super::comb::{Comb, Spikes};
use super::wedge::{ANGLE_ROUNDING, Wedge};
use crate::Point;
use crate::geometry::quad::vectorized;
use crate::geometry::{Disc, Side, Tangent, angle, max};
use crate::world::bvh::{CORNERS, Chain, Kind, ObstacleIndex};
use crate::world::clearance::{Cutter, Shadows};
use crate::world::scene::{Scene, Tier};

/// The cosine of a turn that is so plain that rounding cannot change its side.
const DISTINCT_TURN: f64 = 1.0 - 1e-6;
/// The cosine of a turn past which a corner's edges count as folded back on each other.
const FOLDED_TURN: f64 = -0.9;

/// A corner or circle, and the side on which it is passed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct NodeId(u32);

impl NodeId {
    /// Stands in where there is no node.
    pub const NONE: Self = Self(0);
    /// The nodes of one chain.
    pub const PER_CHAIN: usize = 2 * CORNERS;

    #[inline]
    pub fn new(tier: Tier, chain: usize, corner: usize, side: Side) -> Self {
        Self((((chain * 2 + tier as usize) * CORNERS + corner) * 2 + side as usize) as u32)
    }

    #[inline]
    pub fn tier(self) -> Tier {
        Tier::BOTH[self.page() % 2]
    }

    #[inline]
    pub fn chain(self) -> usize {
        self.page() / 2
    }

    /// A number for the chain that is unique across both groups.
    #[inline]
    pub fn page(self) -> usize {
        self.0 as usize / Self::PER_CHAIN
    }

    /// The node's place among those of its chain.
    #[inline]
    pub fn slot(self) -> usize {
        self.0 as usize % Self::PER_CHAIN
    }

    #[inline]
    pub fn corner(self) -> usize {
        self.slot() / 2
    }

    #[inline]
    pub fn side(self) -> Side {
        Side::BOTH[self.slot() % 2]
    }

    /// The same corner, passed the other way.
    #[inline]
    pub fn reversed(self) -> Self {
        Self(self.0 ^ 1)
    }

    #[inline]
    pub fn chain_in(self, scene: &Scene) -> &Chain {
        &scene.group(self.tier()).chains[self.chain()]
    }

    #[inline]
    pub fn disc(self, scene: &Scene, radius: f64) -> Disc {
        let chain = self.chain_in(scene);
        Disc {
            center: chain.corner(self.corner()),
            radius: chain.radius + radius,
            side: self.side(),
        }
    }
}

/// A node's shape for one radius.
///
/// A vertex is a corner on whichever side its edges leave more than a half turn. That side may be
/// inside a polygon, but then no clear tangent leads to it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Corner {
    pub disc: Disc,
    /// The directions of its two edges, as a path that hugs both runs along them. None on a circle.
    pub edges: Option<[Point; 2]>,
    /// `None` unless it is in a comb.
    pub(super) spikes: Option<Spikes>,
}

impl Corner {
    /// `None` where no path turns: in the middle of a straight edge, or round a lone point.
    #[inline(always)]
    pub fn of(scene: &Scene, node: NodeId, radius: f64) -> Option<Self> {
        let (chain, disc) = (node.chain_in(scene), node.disc(scene, radius));
        if chain.kind == Kind::Circle {
            return (disc.radius > 0.0).then_some(Self { disc, edges: None, spikes: None });
        }
        let before = disc.center - chain.point(node.corner());
        let after = chain.point(node.corner() + 2) - disc.center;
        let turn = before.cross(after) * disc.side.sign();
        if turn == 0.0 && before.dot(after) > 0.0 {
            return None;
        }
        let spikes = chain.grain().map(|grain| {
            let width = max(grain.cross(before).abs(), grain.cross(after).abs()) / grain.length();
            Spikes { grain, width }
        });
        let (before, after) = (before.unit(), after.unit());
        Some(Self {
            disc,
            edges: Some(if turn >= 0.0 { [before, after] } else { [-after, -before] }),
            spikes,
        })
    }

    /// A start or goal, which is left in any direction.
    #[inline]
    pub fn point(at: Point) -> Self {
        Self { disc: Disc::point(at), edges: None, spikes: None }
    }

    /// Whether a tangent meets the rim where the corner's own edges leave it free.
    #[inline]
    pub fn admits(&self, tangent: &Tangent) -> bool {
        let Some([entry, exit]) = self.edges else { return true };
        let (direction, sign) = (tangent.direction, self.disc.side.sign());
        let slack = -(tangent.wobble + ANGLE_ROUNDING);
        entry.cross(direction) * sign >= slack
            && direction.cross(exit) * sign >= slack
            && direction.dot(entry + exit) >= 2.0 * slack
    }

    /// Whether the edges are so clearly at an angle that rounding cannot change the corner's side.
    #[inline]
    pub fn is_distinct(&self) -> bool {
        self.edges.is_some_and(|[entry, exit]| entry.dot(exit) < DISTINCT_TURN)
    }

    /// Whether the edges fold back on each other, as at the end of a wall.
    #[inline]
    pub fn is_tip(&self) -> bool {
        self.edges.is_some_and(|[entry, exit]| entry.dot(exit) < FOLDED_TURN)
    }

    /// The directions in which a path can leave after arriving in `direction`, or in any way.
    #[inline]
    pub fn wedge(&self, direction: Option<Point>) -> Option<Wedge> {
        let [entry, exit] = self.edges?;
        Some(Wedge::between(self.disc, direction.unwrap_or(entry), exit))
    }

    /// Adds the headings at which a group blocks the way round.
    #[inline]
    pub fn add_cuts(&self, group: &ObstacleIndex, radius: f64, cuts: &mut Vec<f64>) {
        if group.is_empty() {
            return;
        }
        // A tip's own edge tells a full half turn from none, as the two look alike.
        let own_edges = self.edges.filter(|_| !self.is_tip());
        let shadows = own_edges.map_or(Shadows::default(), |[entry, exit]| Shadows([-entry, exit]));
        let cutter = Cutter::new(self.disc, radius, shadows);
        let mut cut =
            |outward: Point| cuts.push(angle::heading(outward.left() * self.disc.side.sign()));
        if let Some(spikes) = self.spikes.filter(|_| radius > 0.0) {
            return Comb::for_each_cut(self.disc, spikes, group, &cutter, cut);
        }
        let _ = vectorized!(simd => group.tree.walk_lanes::<()>(
            group.tree.root(),
            #[inline(always)]
            |node| cutter.lanes_of(simd, node),
            #[inline(always)]
            |chain| {
                cutter.cut_by(simd, &group.chains[chain], &mut cut);
                ControlFlow::Continue(())
            },
        ));
    }
}
