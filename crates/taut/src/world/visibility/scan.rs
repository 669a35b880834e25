//! Finds the corners that a path could run to next, at the cost of what is visible.
//!
//! The tangents that leave a disc never cross, so each point outside it lies on just one: that is
//! its bearing. The scan goes through the BVH from near to far, and keeps a horizon over these
//! bearings to skip what is hidden. It errs only by reporting too much.

use fearless_simd::prelude::*;

use super::comb::Comb;
use super::corner::{Corner, NodeId};
use super::ellipse::Ellipse;
use super::horizon::Horizon;
use super::scanned_chains::ScannedChains;
use super::silhouette::{Candidate, Silhouette};
use super::view::{TOLERANCES, View};
use super::walk::{Children, Pending, Walk};
use super::wedge::Wedge;
use crate::geometry::octet::{LEAST_DIVISOR, ROUNDING};
use crate::geometry::quad::vectorized;
use crate::geometry::{Tangent, max};
use crate::world::bvh::{Bvh, ObstacleIndex};
use crate::world::scene::Tier;

/// A node that may be the far end of a clear tangent.
#[derive(Clone, Copy, Debug)]
pub(super) struct Sighting {
    pub node: NodeId,
    /// The bearings that the tangent may have.
    span: [f32; 2],
    /// No more than its squared length.
    depth: f32,
}

impl Sighting {
    /// The side of the wedge's axis that it is on, as 0 or 1.
    #[inline]
    pub fn half(&self) -> usize {
        usize::from(self.span[0] > 0.0)
    }
}

/// How far a scan looks.
#[derive(Clone, Copy)]
pub(crate) struct Limits<'a> {
    /// The longest tangent of interest.
    pub reach: f64,
    pub ellipse: Ellipse,
    /// The number of chains after which the scan gives up.
    pub work: usize,
    /// Points to look out for, whatever the ellipse.
    pub points: Option<&'a Bvh>,
    /// The largest radius of a band that starts at the scan's own. A smaller one means no band.
    pub widest: f64,
    /// Tells the tangents that are of no use, which are then spared their test and may be left out.
    pub is_useless: Option<TangentFilter<'a>>,
}

type TangentFilter<'a> = &'a dyn Fn(NodeId, &Tangent) -> bool;

impl Limits<'_> {
    pub const NONE: Self = Self {
        reach: f64::INFINITY,
        ellipse: Ellipse::EVERYWHERE,
        work: usize::MAX,
        points: None,
        widest: 0.0,
        is_useless: None,
    };
}

/// What to scan, and from where.
pub(super) struct Request<'a> {
    pub group: &'a ObstacleIndex,
    pub tier: Tier,
    pub corner: &'a Corner,
    pub radius: f64,
    pub limits: &'a Limits<'a>,
}

/// What the scan of one wedge found.
#[derive(Clone, Debug, Default)]
pub(super) struct Findings {
    pub sightings: Vec<Sighting>,
    pub chains: ScannedChains,
}

/// The reusable memory of scans, and what those of one look have in common.
#[derive(Clone, Debug, Default)]
pub(super) struct Scanner {
    walk: Walk,
    pub horizon: Horizon,
    comb_horizon: Horizon,
    /// The items of the points that may be in sight.
    pub points: Vec<u32>,
    /// Whether the ellipse kept a scan from anything.
    pub is_clipped: bool,
    /// How many chains have been looked at.
    pub work: usize,
}

impl Scanner {
    /// Finds the nodes that an agent leaving in the wedge might reach within the limits. Returns how
    /// far it could travel, or `None` if the scan gave up.
    pub fn scan(
        &mut self,
        request: &Request<'_>,
        wedge: &Wedge,
        found: &mut Findings,
    ) -> Option<f64> {
        let &Request { group, corner, radius, limits, .. } = request;
        let widest = max(radius, limits.widest);
        let view = View::new(wedge, [radius, widest], corner.edges.is_some());
        let reach = (limits.reach * limits.reach) as f32 * (1.0 + ROUNDING) + LEAST_DIVISOR;
        self.horizon.reset(view.edge, reach);
        found.chains.reset(Some(wedge));
        let margin = widest + f64::from(TOLERANCES) * view.tolerance;
        let ellipse = limits.ellipse.test_from(view.center, margin);

        let Self { walk, horizon, comb_horizon, points, is_clipped, work } = self;
        *is_clipped |= match corner
            .spikes
            .map(|spikes| Comb::new(wedge.disc, spikes, group, comb_horizon))
        {
            None => vectorized!(simd => walk.through(
                simd,
                &group.tree,
                horizon,
                #[inline(always)]
                |node| view.children(simd, node, &ellipse),
                #[inline(always)]
                |chain, horizon| {
                    look_at_chain(simd, request, &view, chain, horizon, found);
                    *work += 1;
                    *work <= limits.work
                },
            ))?,
            Some(comb) => vectorized!(simd => {
                let is_clipped = walk.through(
                    simd,
                    &group.tree,
                    comb_horizon,
                    #[inline(always)]
                    |node| {
                        let Children { ahead, outside, .. } = view.children(simd, node, &ellipse);
                        Children { ahead, outside, ..comb.children(simd, node) }
                    },
                    #[inline(always)]
                    |chain, comb_horizon| {
                        look_at_chain(simd, request, &view, &chain.all_round(), horizon, found);
                        comb.close_behind(simd, &group.chains[chain.child.index()], comb_horizon);
                        *work += 1;
                        *work <= limits.work
                    },
                );
                retain(&mut found.sightings, #[inline(always)] |Sighting { node, .. }| {
                    !comb.hides_corner(simd, &group.chains[node.chain()], node.corner(), comb_horizon)
                });
                is_clipped
            })?,
        };
        if let Some(tree) = limits.points {
            let everywhere = Ellipse::EVERYWHERE.test_from(view.center, 0.0);
            vectorized!(simd => walk.through(
                simd,
                tree,
                horizon,
                #[inline(always)]
                |node| view.children(simd, node, &everywhere),
                |point, _| {
                    points.push(point.child.index() as u32);
                    true
                },
            ));
        }
        vectorized!(simd => retain(
            &mut found.sightings,
            #[inline(always)]
            |seen| !horizon.hides(simd, seen.span, seen.depth),
        ));
        Some(f64::from(horizon.farthest()).sqrt())
    }
}

/// Notes a chain and its corners, and closes the horizon behind it. Every walk shares this code.
#[inline(never)]
fn look_at_chain<S: Simd>(
    simd: S,
    request: &Request<'_>,
    view: &View,
    chain: &Pending,
    horizon: &mut Horizon,
    found: &mut Findings,
) {
    if view.widest_flank + request.group.chains[chain.child.index()].radius == 0.0 {
        simd.vectorize(
            #[inline(always)]
            || look_at::<S, true>(simd, request, view, chain, horizon, found),
        );
    } else {
        simd.vectorize(
            #[inline(always)]
            || look_at::<S, false>(simd, request, view, chain, horizon, found),
        );
    }
}

#[inline(always)]
fn look_at<S: Simd, const THIN: bool>(
    simd: S,
    &Request { group, tier, .. }: &Request<'_>,
    view: &View,
    chain: &Pending,
    horizon: &mut Horizon,
    found: &mut Findings,
) {
    let index = chain.child.index();
    let silhouette = Silhouette::<S, THIN>::new(simd, view, &group.chains[index]);
    found.chains.add((&group.chains[index], chain), silhouette.corners, silhouette.edges);
    silhouette.find_candidates(
        #[inline(always)]
        |Candidate { corner, side, span, depth }| {
            found.sightings.push(Sighting {
                node: NodeId::new(tier, index, corner, side),
                span,
                depth,
            });
        },
    );
    silhouette.close_behind(horizon);
}

/// As [`Vec::retain`] does, but inlined for the sake of vector instructions, and without a branch.
#[inline(always)]
fn retain(sightings: &mut Vec<Sighting>, keeps: impl Fn(Sighting) -> bool) {
    let mut kept = 0;
    for index in 0..sightings.len() {
        let sighting = sightings[index];
        sightings[kept] = sighting;
        kept += usize::from(keeps(sighting));
    }
    sightings.truncate(kept);
}
