//! Settles most tangents from the chains that a scan came by, with no second walk of the BVH.
//!
//! Whatever a tangent in the wedge touches is among those chains, or is hidden by one of them that
//! blocks the tangent. This is a filter: it answers only where the exact test plainly would say the
//! same, and leaves every other contact to that.

use fearless_simd::prelude::*;

use super::view::TOLERANCES;
use super::walk::Pending;
use super::wedge::Wedge;
use crate::Point;
use crate::geometry::Extremes;
use crate::geometry::angle::bearing;
use crate::geometry::octet::{Octet, ROUNDING, Step, Steps, coarse, lanes, octet};
use crate::geometry::quad::vectorized;
use crate::world::bvh::{Chain, ObstacleIndex, bits};
use crate::world::clearance::{NearEdges, OwnEdges, Passage};

/// The most chains that are kept, which are the nearest. Past that, a walk of the BVH is faster.
const MOST_CHAINS: usize = 256;

/// After this many chains in doubt, a tangent is left to the exact test, although a later one might
/// plainly block it.
const MOST_DOUBTS: usize = 3;

/// A chain's edges as seen from the centre.
#[derive(Clone, Copy, Debug, Default)]
struct Edges {
    starts: [[f32; 8]; 2],
    steps: [[f32; 8]; 2],
    /// How far rounding and the tolerance could shift each.
    margins: [f32; 8],
    /// The tolerance's part in that.
    rounding: f32,
    radius: f32,
    used: u32,
    chain: u32,
}

/// The bearings and depths of the boxes of eight chains.
#[derive(Clone, Copy, Debug)]
struct Block {
    from: [f32; 8],
    to: [f32; 8],
    depths: [f32; 8],
}

/// The frame of a scan's bearings, and the bearing of its wedge's sides.
#[derive(Clone, Copy, Debug)]
struct Sector {
    axes: [Point; 2],
    edge: f64,
}

#[derive(Clone, Debug, Default)]
pub(super) struct ScannedChains {
    sector: Option<Sector>,
    chains: Vec<Edges>,
    blocks: Vec<Block>,
    is_complete: bool,
}

impl ScannedChains {
    /// Starts afresh, for a scan of a wedge or for none.
    #[inline(always)]
    pub fn reset(&mut self, wedge: Option<&Wedge>) {
        self.chains.clear();
        self.blocks.clear();
        self.sector = wedge.map(|wedge| Sector { axes: wedge.axes(), edge: wedge.edge() });
        self.is_complete = true;
    }

    #[inline]
    pub fn has_wedge(&self) -> bool {
        self.sector.is_some()
    }

    /// Takes a chain with its box, the steps to its corners, and those along its edges.
    #[inline(always)]
    pub fn add<S: Simd>(
        &mut self,
        (chain, bounds): (&Chain, &Pending),
        starts: Steps<S>,
        steps: Steps<S>,
    ) {
        let (block, lane) = (self.chains.len() / 8, self.chains.len() % 8);
        if self.chains.len() == MOST_CHAINS {
            self.is_complete = false;
            return;
        }
        if lane == 0 {
            self.blocks.push(Block { from: [f32::MAX; 8], to: [0.0; 8], depths: [0.0; 8] });
        }
        let block = &mut self.blocks[block];
        ([block.from[lane], block.to[lane]], block.depths[lane]) = (bounds.span, bounds.depth);
        let rounding = TOLERANCES * coarse(chain.tolerance);
        let margins = (starts.size() + steps.size()).mul_add(ROUNDING, rounding);
        self.chains.push(Edges {
            starts: [starts.x.to_array(), starts.y.to_array()],
            steps: [steps.x.to_array(), steps.y.to_array()],
            margins: margins.to_array(),
            rounding,
            radius: chain.radius as f32,
            used: chain.used(),
            chain: bounds.child.index() as u32,
        });
    }

    /// [`passage`](Self::passage), for a caller that has no token for vector instructions.
    pub fn dispatch_passage(&self, group: &ObstacleIndex, own: OwnEdges<'_>) -> Option<Passage> {
        vectorized!(simd => self.passage(simd, group, own))
    }

    /// What the exact test would say of a tangent that leaves the scan's disc, if that is plain. That
    /// it is clear holds only if it lies within the scan's ellipse.
    #[inline(always)]
    pub fn passage<S: Simd>(
        &self,
        simd: S,
        group: &ObstacleIndex,
        mut own: OwnEdges<'_>,
    ) -> Option<Passage> {
        let (sector, line) = (self.sector.as_ref()?, own.line);
        let heading = bearing(Point::new(
            sector.axes[0].dot(line.direction),
            sector.axes[1].dot(line.direction),
        ));
        let (frame, depth) = (Frame::new(&own), (line.length * line.length) as f32);
        for (block, chains) in self.blocks.iter().zip(self.chains.chunks(8)) {
            let is_ahead = octet(simd, &block.from, 0).simd_le(heading as f32)
                & octet(simd, &block.to, 0).simd_ge(heading as f32)
                & octet(simd, &block.depths, 0).simd_le(depth);
            for edges in bits(lanes(is_ahead)).map(|lane| &chains[lane]) {
                let (reach, steps) = (own.radius as f32 + edges.radius, frame.steps(simd, edges));
                let [blocking, apart] = frame.sort(simd, edges, steps, reach);
                if blocking != 0 {
                    return Some(Passage::Blocked);
                }
                let all = edges.used & !apart;
                if all == 0 {
                    continue;
                }
                let least = steps
                    .size()
                    .mul_add(OwnEdges::LEAST_ANGLE + ROUNDING, edges.rounding + frame.rounding);
                let (leftward, rightward) =
                    (lanes(steps.y.simd_gt(least)), lanes(steps.y.simd_lt(-least)));
                if !own.add(
                    simd,
                    &group.chains[edges.chain as usize],
                    NearEdges { all, leftward, rightward },
                ) {
                    return Some(Passage::Blocked);
                }
                if own.doubts > MOST_DOUBTS {
                    return None;
                }
            }
        }
        own.passage().filter(|_| self.is_complete && heading.abs() <= sector.edge)
    }
}

/// A tangent as the stretch of an x axis from 0 to its length.
struct Frame {
    axes: [Step; 2],
    /// How far to the left of it the scan's centre is.
    offset: f32,
    length: f32,
    /// How far the tolerance could shift it, and how far that and rounding could.
    rounding: f32,
    margin: f32,
}

impl Frame {
    #[inline(always)]
    fn new(&OwnEdges { line, discs: [start, _], tolerance, .. }: &OwnEdges<'_>) -> Self {
        let (direction, rounding) = (Step::from(line.direction), TOLERANCES * coarse(tolerance));
        let (offset, length) = ((start.radius * start.side.sign()) as f32, line.length as f32);
        let axes = [direction, Step { x: -direction.y, y: direction.x }];
        Self {
            axes,
            offset,
            length,
            rounding,
            margin: ROUNDING * (length + offset.abs()) + rounding,
        }
    }

    #[inline(always)]
    fn steps<S: Simd>(&self, simd: S, edges: &Edges) -> Steps<S> {
        Steps { x: octet(simd, &edges.steps[0], 0), y: octet(simd, &edges.steps[1], 0) }
            .along(&self.axes)
    }

    /// Masks of the edges that plainly come within `reach` of the line, and that plainly do not.
    #[inline(always)]
    fn sort<S: Simd>(&self, simd: S, edges: &Edges, steps: Steps<S>, reach: f32) -> [u32; 2] {
        let starts =
            Steps { x: octet(simd, &edges.starts[0], 0), y: octet(simd, &edges.starts[1], 0) };
        let mut a = starts.along(&self.axes);
        a.y += self.offset;
        let (b, margins) = (a.plus(steps), octet(simd, &edges.margins, 0) + self.margin);

        // By how much the edges' ends lie on both sides of the line, and the line's on both of theirs.
        let straddle = overlap(a.y, b.y);
        let start = a.cross(steps);
        let (between, levers) =
            (overlap(start, start - steps.y * self.length), margins * steps.size());
        let beyond = (a.x.lesser(b.x) - self.length).greater(-a.x.greater(b.x));
        let mut blocking = straddle.simd_gt(margins) & between.simd_gt(levers);
        let mut apart = beyond.greater(-straddle).simd_gt(margins) | between.simd_lt(-levers);
        if reach > 0.0 && blocking.all_false() {
            let margins = margins + ROUNDING * reach;
            let (inner, outer) = ((-margins + reach).greater(0.0), margins + reach);
            if beyond.greater(-straddle).simd_gt(outer).all_true() {
                return [0, u32::MAX];
            }
            let from_end = Steps { x: a.x - self.length, y: a.y };
            let gaps = (self.distance_squared(a).lesser(self.distance_squared(b))).lesser(
                a.distance_squared_along(steps).lesser(from_end.distance_squared_along(steps)),
            );
            blocking |= gaps.simd_lt(inner * inner);
            apart &= gaps.simd_gt(outer * outer);
        }
        [lanes(blocking), lanes(apart)]
    }

    #[inline(always)]
    fn distance_squared<S: Simd>(&self, points: Steps<S>) -> Octet<S> {
        Steps { x: (points.x - self.length).greater(-points.x).greater(0.0), y: points.y }
            .length_squared()
    }
}

/// How far both ends of a range are from zero if it holds zero, and otherwise a negative distance.
#[inline(always)]
fn overlap<S: Simd>(one: Octet<S>, other: Octet<S>) -> Octet<S> {
    one.greater(other).lesser(-one.lesser(other))
}
