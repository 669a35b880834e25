//! Finds the corners that a path could run to next, at the cost of what is visible.
//!
//! The tangents that leave a disc never cross, so each point outside it lies on just one: that is
//! its bearing. The scan goes through the index from near to far, and keeps a horizon over these
//! bearings to skip what is hidden. It errs only by reporting too much.

use fearless_simd::prelude::*;

use super::horizon::Horizon;
use super::silhouette::Silhouette;
use super::view::View;
use super::{Ellipse, NodeId, Wedge};
use crate::geometry::quad::vectorized;
use crate::world::index::{Group, LANES, Link};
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
pub(crate) struct Limits {
    /// The longest tangent of interest.
    pub reach: f64,
    pub ellipse: Ellipse,
    /// The number of chains after which the scan gives up.
    pub work: usize,
}

impl Limits {
    pub const NONE: Self =
        Self { reach: f64::INFINITY, ellipse: Ellipse::EVERYWHERE, work: usize::MAX };
}

/// A scan's reusable memory, and its results.
#[derive(Clone, Debug, Default)]
pub(crate) struct Scanner {
    horizon: Horizon,
    opened: Vec<Opened>,
    pub sightings: Vec<Sighting>,
    /// Whether the ellipse kept the scan from anything.
    pub clipped: bool,
    /// How many chains have been looked at.
    pub work: usize,
}

/// A node of the index whose children are being gone through.
#[derive(Clone, Copy, Debug)]
struct Opened {
    /// The bearings that each child spans, and its squared distance from the centre.
    from: [f64; LANES],
    to: [f64; LANES],
    distances: [f64; LANES],
    links: [Link; LANES],
    /// The lanes that are left, nearest first, in two bits each below a final 1.
    order: u32,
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
        if group.0.is_empty() {
            return Some(limits.reach);
        }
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
        let Self { horizon, opened, sightings, clipped, work } = self;
        let (view, swath, first) = (View::new(wedge, radius), wedge.swath(radius), sightings.len());
        let overhang = view.flanks[1] * view.flanks[1];
        horizon.reset(view.edge, limits.reach * limits.reach);
        opened.clear();
        let mut next = Some((group.tree.root(), 0.0));
        while let Some((link, distance)) = next.take() {
            if link.is_item() {
                *work += 1;
                if *work > limits.work {
                    return None;
                }
                let silhouette = Silhouette::new(&view, &group.chains[link.index()]);
                silhouette.cast(
                    simd,
                    distance,
                    horizon,
                    #[inline(always)]
                    |corner, side, bearing, depth| {
                        let node = NodeId::new(motion, link.index(), corner, side);
                        sightings.push(Sighting { node, bearing, depth });
                    },
                );
            } else {
                let node = group.tree.node(link);
                let (boxes, around) = (node.boxes(simd), node.boxes(simd).from(view.center));
                let ahead = swath.may_meet(around) & node.used();
                let wanted = ahead & limits.ellipse.may_meet(boxes, radius + view.tolerance);
                *clipped |= ahead != wanted;
                if wanted != 0 {
                    let distances = around.distance_squared();
                    let [from, to] = view.spans(around, distances - overhang);
                    let (from, to, distances) =
                        (from.to_array(), to.to_array(), distances.to_array());
                    let order = nearest_first(distances, wanted);
                    opened.push(Opened { from, to, distances, links: node.links, order });
                }
            }
            while let (None, Some(node)) = (next, opened.last_mut()) {
                let lane = node.order as usize % LANES;
                let (span, distance) = ([node.from[lane], node.to[lane]], node.distances[lane]);
                if !horizon.hides(simd, span, distance - overhang) {
                    next = Some((node.links[lane], distance));
                }
                node.order >>= 2;
                let left = opened.len() - usize::from(opened[opened.len() - 1].order == 1);
                opened.truncate(left);
            }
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

/// Packs the wanted lanes as [`Opened::order`] has them, without a branch.
#[inline(always)]
fn nearest_first(distances: [f64; LANES], wanted: u32) -> u32 {
    let key = |lane: usize| {
        let unwanted = u64::from(!wanted >> lane & 1) << 63;
        distances[lane].to_bits() & !3 | unwanted | lane as u64
    };
    let sorted = |a: u64, b: u64| (a.min(b), a.max(b));
    let ((a, b), (c, d)) = (sorted(key(0), key(1)), sorted(key(2), key(3)));
    let ((a, c), (b, d)) = (sorted(a, c), sorted(b, d));
    let (b, c) = sorted(b, c);
    let order = (a & 3 | (b & 3) << 2 | (c & 3) << 4 | (d & 3) << 6) as u32;
    let end = 1 << (2 * wanted.count_ones());
    order & (end - 1) | end
}
