//! Goes through a BVH from near to far, past the boxes that a horizon hides.
//!
//! This is hierarchical occlusion culling (Greene, Kass and Miller, 1993) in one dimension, with a
//! step function in place of the depth buffer.

use fearless_simd::prelude::*;
use fearless_simd::{f32x4, i32x4, u32x4};

use super::horizon::Horizon;
use crate::counters::{Counter, Tally};
use crate::world::bvh::{Bvh, ChildRef, LANES, MAX_PENDING, Node};

/// How the children of a node look from a scan's centre.
pub(super) struct Children<S: Simd> {
    /// The least and the greatest bearing of each.
    pub spans: [f32x4<S>; 2],
    /// Their least depths, as the horizon measures those. None is negative.
    pub depths: f32x4<S>,
    /// Their squared distances, which give the order of the walk.
    pub distances: f32x4<S>,
    /// A mask of those that lie in a direction of interest.
    pub ahead: u32,
    /// A mask of those that are out of bounds, and are only to be noticed.
    pub outside: u32,
}

/// A box whose turn has come.
#[derive(Clone, Copy, Debug)]
pub(super) struct Pending {
    pub span: [f32; 2],
    pub depth: f32,
    pub child: ChildRef,
}

/// The bits of a [`Pending`], as one vector. The depth's sign is set if the box is out of bounds.
type Packed = [u32; 4];
const SIGN: u32 = 1 << 31;

impl Pending {
    /// The same box, with nothing known of where it lies.
    #[inline(always)]
    pub fn all_round(self) -> Self {
        Self { span: [-2.0, 2.0], depth: 0.0, ..self }
    }
}

/// A walk's reusable memory.
#[derive(Clone, Debug, Default)]
pub(super) struct Walk {
    /// The nearest box is on top.
    stack: Vec<Packed>,
}

impl Walk {
    /// Visits items for as long as `visit` returns true. Returns whether a box in sight was out of
    /// bounds, or `None` if it was stopped.
    #[inline(always)]
    pub fn through<S: Simd>(
        &mut self,
        simd: S,
        tree: &Bvh,
        horizon: &mut Horizon,
        look_at: impl Fn(&Node) -> Children<S>,
        mut visit: impl FnMut(&Pending, &mut Horizon) -> bool,
    ) -> Option<bool> {
        if self.stack.is_empty() {
            self.stack = vec![Packed::default(); MAX_PENDING];
        }
        let stack = self.stack.first_chunk_mut::<MAX_PENDING>()?;
        stack[0] = [0, 0, 0, tree.root().to_bits()];
        let (mut pending, mut is_clipped) = (usize::from(tree.members() > 0), false);
        let mut visited = Tally::new(Counter::BvhNodes);
        while pending > 0 {
            pending -= 1;
            let [from, to, depth, child] = stack[pending % MAX_PENDING];
            let top = Pending {
                span: [f32::from_bits(from), f32::from_bits(to)],
                depth: f32::from_bits(depth).abs(),
                child: ChildRef::from_bits(child),
            };
            let is_hidden = horizon.hides(simd, top.span, top.depth);
            let is_outside = depth & SIGN != 0;
            is_clipped |= is_outside & !is_hidden;
            if is_hidden | is_outside {
                continue;
            }
            if top.child.is_item() {
                visit(&top, horizon).then_some(())?;
                continue;
            }
            visited.add(1);
            debug_assert!(pending + LANES <= MAX_PENDING);
            let node = tree.node(top.child);
            let children = look_at(node);
            let unwanted = if is_clipped { children.outside } else { 0 };
            let wanted = children.ahead & node.used() & !unwanted;
            let places = places_on_stack(children.distances, wanted);
            for (place, packed) in places.into_iter().zip(children.pack(node)) {
                stack[(pending + place as usize) % MAX_PENDING] = packed.to_array();
            }
            pending += wanted.count_ones() as usize;
        }
        Some(is_clipped)
    }
}

impl<S: Simd> Children<S> {
    #[inline(always)]
    fn pack(&self, node: &Node) -> [u32x4<S>; LANES] {
        let simd = self.depths.simd;
        let [a, b, c, d] = node.refs;
        let refs = u32x4::simd_from(simd, [a.to_bits(), b.to_bits(), c.to_bits(), d.to_bits()]);
        let signs = u32x4::splat(simd, self.outside) << u32x4::simd_from(simd, [31, 30, 29, 28]);
        let depths = self.depths.abs().to_bits() | (signs & SIGN);
        let (left, right) =
            (self.spans[0].to_bits().interleave(depths), self.spans[1].to_bits().interleave(refs));
        let (low, high) = (left.0.interleave(right.0), left.1.interleave(right.1));
        [low.0, low.1, high.0, high.1]
    }
}

/// Numbers the wanted lanes from 0, farthest first, and the others after them, without a branch.
#[inline(always)]
fn places_on_stack<S: Simd>(distances: f32x4<S>, wanted: u32) -> [i32; LANES] {
    let simd = distances.simd;
    let lane = i32x4::simd_from(simd, [0, 1, 2, 3]);
    let is_wanted = (i32x4::simd_from(simd, [1, 2, 4, 8]) & wanted as i32).simd_gt(0);
    // A distance's bits sort as it does, and the lane breaks ties.
    let keys =
        is_wanted.select(distances.bitcast::<i32x4<S>>() & !3, i32x4::splat(simd, -4)) | lane;
    let before = keys.rotate_elements_left::<1>().simd_gt(keys).to_vector()
        + keys.rotate_elements_left::<2>().simd_gt(keys).to_vector()
        + keys.rotate_elements_left::<3>().simd_gt(keys).to_vector();
    (-before).to_array()
}
