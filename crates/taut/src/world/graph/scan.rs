//! Finds the corners that a path could run to next, at the cost of what is visible.
//!
//! The tangents that leave a disc never cross, so each point outside it lies on just one: that is
//! its bearing. The scan goes through the index from near to far, and keeps a horizon over these
//! bearings to skip what is hidden. It errs only by reporting too much.

use fearless_simd::prelude::*;

use super::horizon::Horizon;
use super::silhouette::Silhouette;
use super::view::View;
use super::walk::{MAX_WAITING, Waiting, Walk};
use super::{Ellipse, NodeId, Wedge};
use crate::geometry::quad::vectorized;
use crate::world::index::{Group, Tree};
use crate::world::scene::Motion;

/// A node that may be the far end of a clear tangent.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Sighting {
    pub node: NodeId,
    bearing: f64,
    /// The tangent's squared length.
    depth: f64,
}

impl Sighting {
    /// The side of the wedge's axis that it is on, as 0 or 1.
    #[inline]
    pub fn half(&self) -> usize {
        usize::from(self.bearing > 0.0)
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
    pub points: Option<&'a Tree>,
}

impl Limits<'_> {
    pub const NONE: Self =
        Self { reach: f64::INFINITY, ellipse: Ellipse::EVERYWHERE, work: usize::MAX, points: None };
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
        group: (&Group, Motion),
        wedge: &Wedge,
        radius: f64,
        limits: &Limits,
    ) -> Option<f64> {
        vectorized!(simd => self.scan_with(simd, group, wedge, radius, limits))
    }

    #[inline(always)]
    fn scan_with<S: Simd>(
        &mut self,
        simd: S,
        (group, motion): (&Group, Motion),
        wedge: &Wedge,
        radius: f64,
        limits: &Limits,
    ) -> Option<f64> {
        let Self { horizon, stack, sightings, points, clipped, work } = self;
        let (view, swath, first) = (View::new(wedge, radius), wedge.swath(radius), sightings.len());
        horizon.reset(view.edge, limits.reach * limits.reach);
        stack.resize(MAX_WAITING, Waiting::default());
        let mut walk =
            Walk { view: &view, swath, radius, horizon, stack: stack.first_chunk_mut()? };
        *clipped |= walk.through(
            simd,
            &group.tree,
            &limits.ellipse,
            #[inline(always)]
            |chain, distance, horizon| {
                *work += 1;
                let silhouette = Silhouette::new(&view, &group.chains[chain]);
                silhouette.cast(
                    simd,
                    distance,
                    horizon,
                    #[inline(always)]
                    |corner, side, bearing, depth| {
                        sightings.push(Sighting {
                            node: NodeId::new(motion, chain, corner, side),
                            bearing,
                            depth,
                        });
                    },
                );
                *work <= limits.work
            },
        )?;
        if let Some(tree) = limits.points {
            walk.through(simd, tree, &Ellipse::EVERYWHERE, |point, _, _| {
                points.push(point as u32);
                true
            });
        }
        let mut kept = first;
        for index in first..sightings.len() {
            let sighting @ Sighting { bearing, depth, .. } = sightings[index];
            sightings[kept] = sighting;
            kept += usize::from(!horizon.hides(simd, [bearing; 2], depth));
        }
        sightings.truncate(kept);
        Some(horizon.farthest().sqrt())
    }
}
