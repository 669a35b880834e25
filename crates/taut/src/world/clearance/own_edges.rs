//! The verdict on a tangent that comes near nothing but the corners that it runs between.
//!
//! This is by far the most common contact, and a short cut to what [`SegmentTest`] says of it.
//!
//! [`SegmentTest`]: super::SegmentTest

use fearless_simd::Simd;

use super::Passage;
use super::sieve::PLAIN_ANGLE;
use crate::geometry::{Disc, Side, Tangent, max};
use crate::world::bvh::{Chain, Kind, bits};

/// The tolerances by which a length is plainly more than rounding.
const PLAIN_LENGTH: f64 = 16.0;

/// A tangent between two discs, and what is known so far of the edges that come near it.
pub(crate) struct OwnEdges<'a> {
    pub line: &'a Tangent,
    pub discs: [Disc; 2],
    pub radius: f64,
    pub tolerance: f64,
    /// Whether it leaves a path's start or goal, which has no edges of its own.
    from_endpoint: bool,
    /// How many chains need the full rules of contact.
    pub doubts: usize,
    edges_at_end: u32,
}

/// The edges of a chain that come near a tangent, as masks.
pub(crate) struct NearEdges {
    pub all: u32,
    /// Those that run to the left of it, and to the right, by more than [`OwnEdges::LEAST_ANGLE`].
    pub leftward: u32,
    pub rightward: u32,
}

impl<'a> OwnEdges<'a> {
    /// The least angle at which an edge plainly parts from the tangent.
    pub const LEAST_ANGLE: f32 = 2.0 * PLAIN_ANGLE as f32;

    #[inline(always)]
    pub fn new(line: &'a Tangent, discs: [Disc; 2], radius: f64, from_endpoint: bool) -> Self {
        let tolerance = max(discs[0].tolerance(), discs[1].tolerance());
        Self { line, discs, radius, tolerance, from_endpoint, doubts: 0, edges_at_end: 0 }
    }

    /// Takes note of a chain. Returns false if it blocks the tangent.
    #[inline(always)]
    pub fn add<S: Simd>(&mut self, simd: S, chain: &Chain, near: NearEdges) -> bool {
        let Self { line, discs: [start, end], radius, .. } = *self;
        let rounding = PLAIN_LENGTH * max(self.tolerance, chain.tolerance);
        // The contacts at the two ends must stay apart, and the agent be plainly a point or not.
        let is_short =
            line.length * PLAIN_ANGLE <= rounding + PLAIN_ANGLE * PLAIN_ANGLE * chain.radius;
        if is_short | (radius > 0.0) & (radius <= rounding) {
            self.doubts += 1;
            return true;
        }
        if chain.kind == Kind::Circle {
            let is =
                |disc: Disc| disc.center == chain.corner(0) && disc.radius == chain.radius + radius;
            self.doubts += usize::from(!(is(end) || (is(start) && !self.from_endpoint)));
            self.edges_at_end += 3 * u32::from(is(end));
            return true;
        }
        let at_start = if self.from_endpoint { [0; 2] } else { chain.edges_at(simd, start.center) };
        let at_end = chain.edges_at(simd, end.center);
        let (of_start, of_end) =
            ((at_start[0] | at_start[1]) & near.all, (at_end[0] | at_end[1]) & near.all);
        self.edges_at_end += of_end.count_ones();
        let joining = of_start & of_end;
        if (joining != 0) & (start.side != end.side) & (start.radius + end.radius == 0.0) {
            return false;
        }
        let is_parallel = start.radius * start.side.sign() == end.radius * end.side.sign();
        let aside = |[leaving, arriving]: [u32; 2], side: Side| match side {
            Side::Left => leaving & near.leftward | arriving & near.rightward,
            Side::Right => leaving & near.rightward | arriving & near.leftward,
        };
        let along = if is_parallel & (start.side == end.side) { joining } else { 0 };
        let rest = near.all
            & !((aside(at_start, start.side) | aside(at_end, end.side)) & !joining | along);
        // On a lattice a corner's edge often lies in the tangent's very line, past its end.
        let runs_on = |corner: usize| {
            let (center, outward) =
                if of_end >> corner & 1 != 0 { (end.center, 1.0) } else { (start.center, -1.0) };
            let edge = chain.edge(corner % 8);
            let step = if edge.from == center { edge.to } else { edge.from } - center;
            (end.center - start.center).cross(step) == 0.0
                && line.direction.dot(step) * outward > 0.0
        };
        let is_plain = rest == 0
            || (is_parallel && rest & !(of_start ^ of_end) == 0 && bits(rest).all(runs_on));
        self.doubts += usize::from(!is_plain);
        true
    }

    /// The verdict, once every chain that comes near has been added. `None` if there is doubt.
    #[inline(always)]
    pub fn passage(&self) -> Option<Passage> {
        let is_lone = self.edges_at_end == 2 && self.discs[1].radius == 0.0;
        let passage = if is_lone { Passage::ToLoneCorner } else { Passage::Clear };
        (self.doubts == 0 && self.line.length > 0.0).then_some(passage)
    }
}
