//! Goes through the boxes in a wedge from near to far, past those that the horizon hides.

use fearless_simd::prelude::*;
use fearless_simd::{i32x4, i32x8};

use super::Ellipse;
use super::horizon::Horizon;
use super::view::View;
use super::wedge::Swath;
use crate::counters::{Counter, Tally};
use crate::geometry::quad::Quad;
use crate::world::bvh::{Bvh, ChildRef, LANES};

/// More boxes than can wait at once, as balancing keeps the index shallow.
pub(super) const MAX_WAITING: usize = 256;

/// A box of the index that waits for its turn.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Waiting {
    /// The bearings that it spans, and its squared distance from the centre.
    span: [f64; 2],
    distance: f64,
    link: ChildRef,
}

pub(super) struct Walk<'a> {
    pub view: &'a View,
    pub swath: Swath,
    pub radius: f64,
    pub horizon: &'a mut Horizon,
    pub stack: &'a mut [Waiting; MAX_WAITING],
}

impl Walk<'_> {
    /// Visits items, each with its box's squared distance, for as long as `visit` returns true.
    /// Returns whether the ellipse kept it from any box, or `None` if it was stopped.
    #[inline(always)]
    pub fn through<S: Simd>(
        &mut self,
        simd: S,
        tree: &Bvh,
        ellipse: &Ellipse,
        mut visit: impl FnMut(usize, f64, &mut Horizon) -> bool,
    ) -> Option<bool> {
        let Self { view, swath, radius, horizon, stack } = self;
        let overhang = view.widest_flank * view.widest_flank;
        stack[0] = Waiting { link: tree.root(), ..Waiting::default() };
        let (mut waiting, mut clipped) = (usize::from(tree.members() > 0), false);
        let mut visited = Tally::new(Counter::BvhNodes);
        while waiting > 0 {
            waiting -= 1;
            let Waiting { span, distance, link } = stack[waiting % MAX_WAITING];
            if horizon.hides(simd, span, distance - overhang) {
                continue;
            }
            if link.is_item() {
                visit(link.index(), distance, horizon).then_some(())?;
                continue;
            }
            visited.add(1);
            let node = tree.node(link);
            let (boxes, around) = (node.boxes(simd), node.boxes(simd).from(view.center));
            let ahead = swath.lanes_of(simd, node, view.center);
            let wanted = ahead & ellipse.may_meet(boxes, *radius + view.tolerance);
            clipped |= ahead != wanted;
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
        Some(clipped)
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
