//! Finds the corners that a path could run to next, at the cost of what is visible.
//!
//! The tangents that leave a disc never cross, so each point outside it lies on just one: that is
//! its bearing. The scan goes through the index from near to far, and keeps a horizon over these
//! bearings to skip what is hidden. It errs only by reporting too much.

use fearless_simd::prelude::*;
use fearless_simd::{i32x4, i32x8};

use super::horizon::Horizon;
use super::silhouette::Silhouette;
use super::view::View;
use super::{Ellipse, NodeId, Wedge};
use crate::geometry::quad::{Quad, vectorized};
use crate::world::index::{Group, LANES, Link};
use crate::world::scene::Motion;

/// More boxes than can wait at once, as balancing keeps the index shallow.
const MAX_WAITING: usize = 256;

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
    /// Room for a stack with the nearest box on top.
    stack: Vec<Waiting>,
    pub sightings: Vec<Sighting>,
    /// Whether the ellipse kept the scan from anything.
    pub clipped: bool,
    /// How many chains have been looked at.
    pub work: usize,
}

/// A box of the index that waits for its turn.
#[derive(Clone, Copy, Debug, Default)]
struct Waiting {
    /// The bearings that it spans, and its squared distance from the centre.
    span: [f64; 2],
    distance: f64,
    link: Link,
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
        let Self { horizon, stack, sightings, clipped, work } = self;
        let (view, swath, first) = (View::new(wedge, radius), wedge.swath(radius), sightings.len());
        let overhang = view.flanks[1] * view.flanks[1];
        horizon.reset(view.edge, limits.reach * limits.reach);
        stack.resize(MAX_WAITING, Waiting::default());
        let stack: &mut [Waiting; MAX_WAITING] = stack.first_chunk_mut()?;
        stack[0] = Waiting { link: group.tree.root(), ..Waiting::default() };
        let mut waiting = 1;
        while waiting > 0 {
            waiting -= 1;
            let Waiting { span, distance, link } = stack[waiting % MAX_WAITING];
            if horizon.hides(simd, span, distance - overhang) {
                continue;
            }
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
                    let places = places_on_stack(distances, wanted);
                    for (lane, link) in node.links.into_iter().enumerate() {
                        let (span, distance) = ([from[lane], to[lane]], distances[lane]);
                        stack[(waiting + places[lane] as usize) % MAX_WAITING] =
                            Waiting { span, distance, link };
                    }
                    waiting += wanted.count_ones() as usize;
                }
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

/// Numbers the wanted lanes from 0, farthest first, and the others after them, without a branch.
#[inline(always)]
fn places_on_stack<S: Simd>(distances: Quad<S>, wanted: u32) -> [i32; LANES] {
    let simd = distances.simd;
    let lane = i32x4::simd_from(simd, [0, 1, 2, 3]);
    let is_wanted = (i32x4::simd_from(simd, [1, 2, 4, 8]) & wanted as i32).simd_gt(0);
    // The upper half of a distance's bits sorts as it does, and the lane breaks ties.
    let (low, high) = distances.bitcast::<i32x8<S>>().split();
    let keys = is_wanted.select(low.unzip_high(high) & !3, i32x4::splat(simd, -4)) | lane;
    let before = keys.rotate_elements_left::<1>().simd_gt(keys).to_vector()
        + keys.rotate_elements_left::<2>().simd_gt(keys).to_vector()
        + keys.rotate_elements_left::<3>().simd_gt(keys).to_vector();
    (-before).to_array()
}
