//! Finds the corners that a path could run to next, at the cost of what is visible.
//!
//! The tangents that leave a disc never cross, so each point outside it lies on just one: that is
//! its bearing. The scan goes through the index from near to far, and keeps a horizon over these
//! bearings to skip what is hidden. It errs only by reporting too much.

use fearless_simd::prelude::*;

use super::comb::Comb;
use super::horizon::Horizon;
use super::silhouette::Silhouette;
use super::view::View;
use super::walk::{MAX_WAITING, Waiting, Walk};
use super::{Ellipse, NodeId, Wedge};
use crate::Point;
use crate::geometry::quad::vectorized;
use crate::geometry::{Disc, max};
use crate::world::bvh::{Bvh, ObstacleIndex};
use crate::world::scene::Tier;

/// A node that may be the far end of a clear tangent.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Sighting {
    pub node: NodeId,
    /// The tangent's bearing for the narrowest agent, and for the widest.
    bearings: [f64; 2],
    /// No more than its squared length.
    depth: f64,
}

impl Sighting {
    /// The side of the wedge's axis that it is on, as 0 or 1.
    #[inline]
    pub fn half(&self) -> usize {
        usize::from(self.bearings[0] > 0.0)
    }
}

/// How far a scan looks.
#[derive(Clone, Copy, Debug)]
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
}

impl Limits<'_> {
    pub const NONE: Self = Self {
        reach: f64::INFINITY,
        ellipse: Ellipse::EVERYWHERE,
        work: usize::MAX,
        points: None,
        widest: 0.0,
    };
}

/// A scan's reusable memory, and its results.
#[derive(Clone, Debug, Default)]
pub(crate) struct Scanner {
    horizon: Horizon,
    /// Room for a stack with the nearest box on top.
    stack: Vec<Waiting>,
    pub sightings: Vec<Sighting>,
    /// The items of the points that may be in sight.
    pub points: Vec<u32>,
    /// Whether the ellipse kept the scan from anything.
    pub clipped: bool,
    /// How many chains have been looked at.
    pub work: usize,
}

impl Scanner {
    /// Adds to the sightings those nodes of a group that an agent leaving in the wedge might
    /// reach within the limits. Returns how far it could travel, or `None` if the scan gave up.
    pub fn scan(
        &mut self,
        group: (&ObstacleIndex, Tier),
        (wedge, grain): (&Wedge, Option<Point>),
        radius: f64,
        limits: &Limits,
    ) -> Option<f64> {
        // Compiled twice, so that a scan without a comb has none of its code.
        match grain.map(|grain| Comb::new(wedge.disc, grain)) {
            None => vectorized!(simd => self.scan_with(simd, group, (wedge, None), radius, limits)),
            comb => vectorized!(simd => self.scan_with(simd, group, (wedge, comb), radius, limits)),
        }
    }

    #[inline(always)]
    fn scan_with<S: Simd>(
        &mut self,
        simd: S,
        (group, tier): (&ObstacleIndex, Tier),
        (wedge, mut comb): (&Wedge, Option<Comb>),
        radius: f64,
        limits: &Limits,
    ) -> Option<f64> {
        let Self { horizon, stack, sightings, points, clipped, work } = self;
        let widest = max(radius, limits.widest);
        let disc = Disc { radius: wedge.disc.radius + (widest - radius), ..wedge.disc };
        let (view, swath) =
            (View::new(wedge, [radius, widest]), Wedge { disc, ..*wedge }.swath(widest));
        let first = sightings.len();
        horizon.reset(view.edge, limits.reach * limits.reach);
        stack.resize(MAX_WAITING, Waiting::default());
        let mut walk =
            Walk { view: &view, swath, radius: widest, horizon, stack: stack.first_chunk_mut()? };
        let cast = Cast { view: &view, group, tier, sightings, work, most: limits.work };
        *clipped |= match &mut comb {
            None => cast.all(simd, &mut walk, &limits.ellipse),
            Some(comb) => cast.in_comb(simd, &mut walk, comb, &limits.ellipse),
        }?;
        if let Some(tree) = limits.points {
            walk.through(simd, tree, &Ellipse::EVERYWHERE, |point, _, _| {
                points.push(point as u32);
                true
            });
        }
        let mut kept = first;
        for index in first..sightings.len() {
            let sighting @ Sighting { node, bearings, depth } = sightings[index];
            let is_behind_spike = match &comb {
                Some(comb) => comb.hides_corner(simd, &group.chains[node.chain()], node.corner()),
                None => false,
            };
            sightings[kept] = sighting;
            kept += usize::from(!(is_behind_spike || horizon.hides(simd, bearings, depth)));
        }
        sightings.truncate(kept);
        Some(horizon.farthest().sqrt())
    }
}

/// Adds the sightings of the chains that a scan comes by.
struct Cast<'a> {
    view: &'a View,
    group: &'a ObstacleIndex,
    tier: Tier,
    sightings: &'a mut Vec<Sighting>,
    /// How many chains have been looked at, and may be.
    work: &'a mut usize,
    most: usize,
}

impl Cast<'_> {
    /// Returns whether the ellipse kept it from anything, or `None` if it gave up.
    #[inline(always)]
    fn all<S: Simd>(mut self, simd: S, walk: &mut Walk<'_>, ellipse: &Ellipse) -> Option<bool> {
        walk.through(
            simd,
            &self.group.tree,
            ellipse,
            #[inline(always)]
            |chain, distance, horizon| self.one(simd, chain, distance, horizon),
        )
    }

    /// The same, but past the spikes that a comb hides.
    #[inline(always)]
    fn in_comb<S: Simd>(
        mut self,
        simd: S,
        Walk { view, swath, radius, horizon, .. }: &mut Walk<'_>,
        comb: &mut Comb,
        ellipse: &Ellipse,
    ) -> Option<bool> {
        let mut clipped = false;
        comb.walk(
            simd,
            self.group,
            #[inline(always)]
            |node, seen| {
                let ahead = seen & swath.lanes_of(simd, node, view.center);
                let wanted = ahead & ellipse.may_meet(node.boxes(simd), *radius + view.tolerance);
                clipped |= ahead != wanted;
                wanted
            },
            #[inline(always)]
            |chain, distance| self.one(simd, chain, distance, horizon),
        )?;
        Some(clipped)
    }

    /// Returns whether there is work left for another.
    #[inline(always)]
    fn one<S: Simd>(
        &mut self,
        simd: S,
        chain: usize,
        distance: f64,
        horizon: &mut Horizon,
    ) -> bool {
        *self.work += 1;
        Silhouette::new(self.view, &self.group.chains[chain]).cast(
            simd,
            distance,
            horizon,
            #[inline(always)]
            |corner, side, bearings, depth| {
                let node = NodeId::new(self.tier, chain, corner, side);
                self.sightings.push(Sighting { node, bearings, depth });
            },
        );
        *self.work <= self.most
    }
}
