//! The directions that the edges of a chain block, and from what distance on.

use fearless_simd::mask32x8;
use fearless_simd::prelude::*;

use super::flank::Flank;
use super::horizon::Horizon;
use super::view::View;
use crate::geometry::Extremes;
use crate::geometry::octet::{Octet, ROUNDING, Steps, greatest, lanes, least};
use crate::world::bvh::bits;

/// A difference of bearings that is a half turn, but for rounding.
const HALF_TURN: [f32; 2] = [1.99, 2.01];

/// Eight points as occluders: each surely blocks the bearings from `from` to `to`, beyond its distance.
#[derive(Clone, Copy)]
pub(super) struct Posts<S: Simd> {
    from: Octet<S>,
    to: Octet<S>,
    /// Squared.
    distances: Octet<S>,
}

impl<S: Simd> Posts<S> {
    /// From the lines on which the agent's two flanks touch them, which are one if it `is_thin`.
    #[inline(always)]
    pub fn new(steps: Steps<S>, [inner, outer]: [Flank<S>; 2], is_thin: bool) -> Self {
        let (from, distances) = (inner.bearings + inner.doubts, steps.length_squared());
        if is_thin {
            return Self { from, to: inner.bearings - inner.doubts, distances };
        }
        let wraps = outer.bearings.simd_lt(inner.bearings - 1.0);
        let last = wraps.select(Octet::splat(from.simd, 2.0), outer.bearings);
        Self { from, to: last - inner.doubts.greater(outer.doubts), distances }
    }

    #[inline(always)]
    fn union(self, other: Self) -> Self {
        let distances = self.distances.greater(other.distances);
        Self { from: self.from.lesser(other.from), to: self.to.greater(other.to), distances }
    }
}

/// Eight edges in a row.
pub(super) struct Occluder<S: Simd> {
    ends: [Posts<S>; 2],
    /// What each edge blocks, unless it passes behind the centre.
    spans: Posts<S>,
    /// The bearing that an edge must pass to count as in the wedge.
    edge: f32,
    /// The squared distance within which a vertex hides nothing.
    keep_out: f32,
    /// Masks of the edges that reach into the wedge: by the front, and from behind the centre.
    in_front: u32,
    behind: u32,
    /// A mask of those that also block all later bearings.
    endless: u32,
}

impl<S: Simd> Occluder<S> {
    #[inline(always)]
    pub fn new(
        view: &View,
        ends @ [start, end]: [Posts<S>; 2],
        keep_out: f32,
        usable: u32,
    ) -> Self {
        let (spans, edge, keep_out) =
            (start.union(end), view.edge - 2.0 * ROUNDING, keep_out * keep_out);
        let usable = usable & lanes(start.distances.lesser(end.distances).simd_gt(keep_out));
        let turn = (start.from - end.from).abs();
        let in_front = turn.simd_le(HALF_TURN[0]) & spans.from.greater(-spans.to).simd_lt(edge);
        let nearer_side = start.from.greater(end.from).lesser(-start.to.lesser(end.to));
        let behind = turn.simd_ge(HALF_TURN[1]) & nearer_side.simd_lt(edge);
        let (in_front, behind) = (usable & lanes(in_front), usable & lanes(behind));
        Self { ends, spans, edge, keep_out, in_front, behind, endless: 0 }
    }

    #[inline(always)]
    pub fn starts_in_wedge(&self) -> bool {
        self.in_front & lanes(self.ends[0].from.abs().simd_lt(self.edge)) & 1 != 0
    }

    /// Adds the edge that leads to the first one. Otherwise the margins for rounding would leave a
    /// crack between two chains, through which a point could see.
    #[inline(always)]
    pub fn extend_back(&mut self, before: Posts<S>) {
        let turn = (before.from - self.ends[0].from).abs();
        let is_first = mask32x8::from_bitmask(turn.simd, 1);
        let counts =
            is_first & before.distances.simd_gt(self.keep_out) & turn.simd_le(HALF_TURN[0]);
        let (old, new) = (self.spans, self.spans.union(before));
        self.spans = Posts {
            from: counts.select(new.from, old.from),
            to: counts.select(new.to, old.to),
            distances: counts.select(new.distances, old.distances),
        };
    }

    /// Takes masks of the edges whose start, and whose end, has an edge to the centre. A path that
    /// turns round the centre cannot get past such an edge, so there is no crack along it either.
    #[inline(always)]
    pub fn join_to_center(&mut self, by_start: u32, by_end: u32) {
        let [start, end] = self.ends;
        self.endless =
            by_start & lanes(start.to.simd_ge(0.0)) | by_end & lanes(end.to.simd_ge(0.0));
    }

    /// Brings the horizon in to the farthest vertex of each run of edges.
    #[inline(always)]
    pub fn close(&self, simd: S, horizon: &mut Horizon) {
        let (Posts { from, to, distances }, mut rest) = (self.spans, self.in_front);
        let (depths, most) = (distances * (1.0 + ROUNDING), Octet::splat(simd, f32::MAX));
        while rest != 0 {
            let run = rest & !(rest + (rest & rest.wrapping_neg()));
            rest &= !run;
            let is_in = mask32x8::from_bitmask(simd, run.into());
            let first = least(is_in.select(from, most));
            let last =
                if run & self.endless != 0 { 2.0 } else { greatest(is_in.select(to, -most)) };
            horizon.close(simd, [first, last], greatest(is_in.select(depths, -most)));
        }
        if self.behind != 0 {
            let [start, end] = self.ends;
            let (from, to) =
                (start.from.greater(end.from).to_array(), start.to.lesser(end.to).to_array());
            for lane in bits(self.behind) {
                for span in [[from[lane], 2.0], [-2.0, to[lane]]] {
                    horizon.close(simd, span, depths[lane]);
                }
            }
        }
    }
}
