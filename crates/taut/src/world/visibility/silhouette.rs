//! How one chain looks in a scan: which of its corners stand out, and what it hides.

use fearless_simd::prelude::*;

use super::horizon::Horizon;
use super::view::View;
use crate::Point;
use crate::geometry::quad::{Points, Quad, lanes};
use crate::geometry::{Segment, Side, max, min};
use crate::world::bvh::{CORNERS, Chain, Kind, POINTS, bits};

/// A difference of bearings that is a half turn, but for rounding.
const HALF_TURN: [f64; 2] = [1.99, 2.01];

/// For four points, the lines through them that pass the centre at a fixed offset.
#[derive(Clone, Copy)]
struct Flank<S: Simd> {
    /// In the world's frame, and of any length.
    directions: Points<S>,
    bearings: Quad<S>,
    /// No more than the lines' lengths, and at least 0.7 times that.
    lengths: Quad<S>,
    /// No more than their squares, and hardly less.
    depths: Quad<S>,
}

impl<S: Simd> Flank<S> {
    /// With no offset the lines are the steps to the points.
    #[inline(always)]
    fn direct(view: &View, steps: Points<S>, distances: Quad<S>) -> Self {
        let bearings = view.localize(steps).bearing();
        Self { directions: steps, bearings, lengths: steps.size() * 0.7, depths: distances }
    }

    #[inline(always)]
    fn offset(view: &View, Points { x, y }: Points<S>, distances: Quad<S>, offset: f64) -> Self {
        let depths = (distances - offset * offset).max(0.0);
        let (lengths, offset) = (depths.sqrt(), offset * view.side.sign());
        let directions = Points { x: x * lengths - y * offset, y: y * lengths + x * offset };
        Self { directions, bearings: view.localize(directions).bearing(), lengths, depths }
    }

    /// Masks of the lines that have the edge before their corner on `side`, and the edge after it.
    #[inline(always)]
    fn grazes(&self, [back, on]: [Points<S>; 2], side: Side, tolerance: f64) -> [u32; 2] {
        let Self { directions, lengths, .. } = *self;
        let size = directions.size();
        let (slack, noise) =
            (size * lengths.mul_add(1e-9, 8.0 * tolerance), size * lengths * tolerance);
        let (back_slack, on_slack) =
            (slack.mul_add(back.size(), noise), slack.mul_add(on.size(), noise));
        let scale = lengths * side.sign();
        [
            lanes(directions.cross(back).mul_add(scale, back_slack).simd_ge(0.0)),
            lanes(directions.cross(on).mul_add(scale, on_slack).simd_ge(0.0)),
        ]
    }

    /// A mask of the lines that are in the wedge, if they are this far past one of its sides.
    #[inline(always)]
    fn in_wedge(&self, excess: Quad<S>, tolerance: f64) -> u32 {
        lanes((excess * self.lengths).simd_le(8.0 * tolerance) | self.lengths.simd_le(tolerance))
    }
}

/// Four points as occluders: each blocks the bearings from `from` to `to`, beyond its distance.
#[derive(Clone, Copy)]
struct Posts<S: Simd> {
    from: Quad<S>,
    to: Quad<S>,
    distances: Quad<S>,
    /// The length of the shorter line, on which the rounding of its bearing depends.
    levers: Quad<S>,
}

impl<S: Simd> Posts<S> {
    #[inline(always)]
    fn union(self, other: Self) -> Self {
        Self {
            from: self.from.min(other.from),
            to: self.to.max(other.to),
            distances: self.distances.max(other.distances),
            levers: self.levers.min(other.levers),
        }
    }
}

pub(super) struct Silhouette<'a> {
    view: &'a View,
    chain: &'a Chain,
    /// How far from the centre the lines pass on which the agent's two flanks touch the chain.
    offsets: [f64; 2],
    tolerance: f64,
    /// An edge within this squared distance reaches the disc, whose tangents start beyond it.
    keep_out: f64,
}

impl<'a> Silhouette<'a> {
    #[inline(always)]
    pub fn new(view: &'a View, chain: &'a Chain) -> Self {
        let offsets = [view.flanks[0] - chain.radius, view.flanks[1] + chain.radius];
        let tolerance = max(view.tolerance, chain.tolerance);
        let keep_out = (offsets[0].abs() + 1e4 * tolerance).powi(2);
        Self { view, chain, offsets, tolerance, keep_out }
    }

    /// Reports each corner that a tangent may lead to, with its side, bearing and squared length,
    /// and closes the horizon behind the chain. No edge is nearer than the squared `distance`.
    #[inline(always)]
    pub fn cast<S: Simd>(
        &self,
        simd: S,
        distance: f64,
        horizon: &mut Horizon,
        mut sight: impl FnMut(usize, Side, [f64; 2], f64),
    ) {
        match self.view.widest_flank + self.chain.radius {
            0.0 => self.cast_as::<S, true>(simd, distance, horizon, &mut sight),
            _ => self.cast_as::<S, false>(simd, distance, horizon, &mut sight),
        }
    }

    /// If it is `THIN`, the agent is a point that goes from corner to corner.
    #[inline(always)]
    fn cast_as<S: Simd, const THIN: bool>(
        &self,
        simd: S,
        distance: f64,
        horizon: &mut Horizon,
        sight: &mut impl FnMut(usize, Side, [f64; 2], f64),
    ) {
        let chain = self.chain;
        let ends = |values: &[f64; POINTS]| [values[0], values[9], values[9], values[9]];
        let ends = Points { x: ends(&chain.x).simd_into(simd), y: ends(&chain.y).simd_into(simd) };
        let ends = self.posts::<S, THIN>(ends).0;
        let first = self.corners::<S, THIN>(simd, 0, sight);
        let second = match chain.len {
            ..=4 => Posts {
                from: Quad::splat(simd, ends.from[1]),
                to: Quad::splat(simd, ends.to[1]),
                distances: Quad::splat(simd, ends.distances[1]),
                levers: Quad::splat(simd, ends.levers[1]),
            },
            _ => self.corners::<S, THIN>(simd, 4, sight),
        };

        let all = first.union(second).union(ends);
        let span = [all.from.reduce_min(), all.to.reduce_max()];
        let nearest = first.distances.min(second.distances).min(ends.distances);
        let may_cut_in = !THIN
            && self.offsets[0] > 0.0
            && distance <= self.keep_out
            && chain.kind != Kind::Circle;
        if span[1] - span[0] <= HALF_TURN[0]
            && nearest.simd_gt(self.keep_out).all_true()
            && !may_cut_in
        {
            return self.close(
                simd,
                horizon,
                span,
                all.distances.reduce_max(),
                all.levers.reduce_min(),
            );
        }
        let edge = self.view.edge - 1e-6;
        if !may_cut_in && span[1] - span[0] <= HALF_TURN[0] && (span[0] >= edge || span[1] <= -edge)
        {
            return;
        }
        let posts = [
            in_order(ends.from, first.from, second.from),
            in_order(ends.to, first.to, second.to),
            in_order(ends.distances, first.distances, second.distances),
            in_order(ends.levers, first.levers, second.levers),
        ];
        self.close_by_edge(simd, horizon, &posts, may_cut_in);
    }

    #[inline(always)]
    fn posts<S: Simd, const THIN: bool>(&self, points: Points<S>) -> (Posts<S>, [Flank<S>; 2]) {
        let (view, steps) = (self.view, points.from(self.view.center));
        let distances = steps.length_squared();
        let inner = match THIN || self.offsets[0] == 0.0 {
            true => Flank::direct(view, steps, distances),
            false => Flank::offset(view, steps, distances, self.offsets[0]),
        };
        let mut posts =
            Posts { from: inner.bearings, to: inner.bearings, distances, levers: inner.lengths };
        if THIN {
            return (posts, [inner; 2]);
        }
        let outer = Flank::offset(view, steps, distances, self.offsets[1]);
        let wraps = outer.bearings.simd_lt(inner.bearings - 1.0);
        posts.to = wraps.select(Quad::splat(distances.simd, 2.0), outer.bearings);
        posts.levers = inner.lengths.min(outer.lengths);
        (posts, [inner, outer])
    }

    /// Sights four corners.
    #[inline(always)]
    fn corners<S: Simd, const THIN: bool>(
        &self,
        simd: S,
        first: usize,
        sight: &mut impl FnMut(usize, Side, [f64; 2], f64),
    ) -> Posts<S> {
        let (view, chain, tolerance) = (self.view, self.chain, self.tolerance);
        let corners = chain.points(simd, first + 1);
        let edges = [
            chain.points(simd, first).minus(corners),
            chain.points(simd, first + 2).minus(corners),
        ];
        let (posts, flanks) = self.posts::<S, THIN>(corners);
        for (index, side) in [(0, view.side), (1, view.side.opposite())] {
            // Discs that overlap too far have no tangent between these sides.
            let least =
                if THIN { 0.0 } else { max(self.offsets[index].abs() - 4.0 * tolerance, 0.0) };
            let (flank, is_apart) = (flanks[index], posts.distances.simd_gt(least * least));
            let (mut flank, mut earliest) = (flank, flank.bearings);
            let [mut back, mut on] = flank.grazes(edges, side, tolerance);
            let mut excess = flank.bearings.abs() - view.edge;
            if !THIN && index == 1 && view.widest_flank > view.flanks[1] {
                // A tangent between opposite sides turns and shortens as the agent grows.
                let (steps, offset) = (corners.from(view.center), view.widest_flank + chain.radius);
                let widest = Flank::offset(view, steps, posts.distances, offset);
                let first =
                    Flank { lengths: widest.lengths, ..flank }.grazes(edges, side, tolerance);
                let last = widest.grazes(edges, side, tolerance);
                (back, on) = (first[0] | last[0], first[1] | last[1]);
                let wraps = widest.bearings.simd_lt(earliest - 1.0);
                earliest = wraps.select(Quad::splat(simd, -2.0), earliest);
                (flank, excess) = (widest, earliest.max(-widest.bearings) - view.edge);
            }
            let seen = back
                & on
                & flank.in_wedge(excess, tolerance)
                & lanes(is_apart)
                & chain.used() >> first;
            if seen != 0 {
                let depths = flank.lengths.mul_add(-12.0 * tolerance, flank.depths).to_array();
                let (earliest, latest) = (earliest.to_array(), flank.bearings.to_array());
                for lane in bits(seen).map(|lane| lane % 4) {
                    sight(first + lane, side, [earliest[lane], latest[lane]], depths[lane]);
                }
            }
        }
        posts
    }

    /// Closes the horizon behind each run of edges that neither reaches the disc nor passes behind it.
    #[inline(always)]
    fn close_by_edge<S: Simd>(
        &self,
        simd: S,
        horizon: &mut Horizon,
        posts: &[[f64; POINTS]; 4],
        may_cut_in: bool,
    ) {
        let [from, to, distances, levers] = posts;
        let post = |i: usize| ([from[i], to[i]], distances[i], levers[i]);
        let (mut run, mut start) = (post(0), 0);
        for i in 0..=usize::from(self.chain.len).min(CORNERS) {
            let is_apart = min(distances[i], distances[i + 1]) > self.keep_out
                && !(may_cut_in && self.cuts_in(i));
            let turn = (from[i + 1] - from[i]).abs();
            if is_apart && turn <= HALF_TURN[0] {
                let span = [min(run.0[0], from[i + 1]), max(run.0[1], to[i + 1])];
                run = (span, max(run.1, distances[i + 1]), min(run.2, levers[i + 1]));
                continue;
            }
            if start < i {
                self.close(simd, horizon, run.0, run.1, run.2);
            }
            if is_apart && turn >= HALF_TURN[1] {
                let (depth, lever) =
                    (max(distances[i], distances[i + 1]), min(levers[i], levers[i + 1]));
                self.close(simd, horizon, [max(from[i], from[i + 1]), 2.0], depth, lever);
                self.close(simd, horizon, [-2.0, min(from[i], from[i + 1])], depth, lever);
            }
            (run, start) = (post(i + 1), i + 1);
        }
        if start <= usize::from(self.chain.len) {
            self.close(simd, horizon, run.0, run.1, run.2);
        }
    }

    fn cuts_in(&self, point: usize) -> bool {
        let edge = Segment::new(self.chain.point(point), self.chain.point(point + 1));
        let offset: Point = edge.offset_from(self.view.center);
        offset.dot(offset) <= self.keep_out
    }

    #[inline(always)]
    fn close<S: Simd>(
        &self,
        simd: S,
        horizon: &mut Horizon,
        [from, to]: [f64; 2],
        depth: f64,
        lever: f64,
    ) {
        let edge = self.view.edge - 1e-6 * self.view.edge;
        if from < edge && to > -edge {
            let lever = max(lever, (self.tolerance * self.offsets[1]).sqrt());
            let doubt = 1e-9 + 16.0 * self.tolerance / lever;
            horizon.close(simd, [from + doubt, to - doubt], depth * (1.0 + 1e-9));
        }
    }
}

#[inline(always)]
fn in_order<S: Simd>(ends: Quad<S>, first: Quad<S>, second: Quad<S>) -> [f64; POINTS] {
    let mut values = [0.0; POINTS];
    (values[0], values[POINTS - 1]) = (ends[0], ends[1]);
    first.store_slice(&mut values[1..5]);
    second.store_slice(&mut values[5..9]);
    values
}
