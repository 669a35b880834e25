use fearless_simd::prelude::*;

use super::mask;
use crate::geometry::quad::{Points, lanes, quad};
use crate::geometry::{Segment, max, tolerance};
use crate::{Bounds, Point};

/// The most corners that a chain owns.
pub(crate) const CORNERS: usize = 8;
/// Its corners, and the vertices before and after them.
pub(crate) const POINTS: usize = CORNERS + 2;

/// The index of no chain.
pub(super) const NO_CHAIN: u32 = u32::MAX;

/// The edges of a comb run this many times further along its spikes than across them.
const COMB_ASPECT: f64 = 8.0;
/// They also run this many times further than they get, which a plain line does not.
const COMB_FOLD: f64 = 1.1;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    /// Part of a ring, whose edges decide what is inside.
    Ring,
    Wall,
    Circle,
}

/// A short run of an outline where it stands in the world, or a circle.
///
/// Corner `i` is point `i + 1`, and owns the edge to the point after it. At the end of a wall both
/// neighbours are the same vertex. Unused points repeat the last one, so loops need no length.
#[derive(Clone, Debug)]
pub(crate) struct Chain {
    pub x: [f64; POINTS],
    pub y: [f64; POINTS],
    /// Above zero only for a circle.
    pub radius: f64,
    /// The largest tolerance of anything in the chain.
    pub tolerance: f64,
    pub owner: u32,
    /// The chains before and after it along its outline, or [`NO_CHAIN`].
    pub(super) neighbours: [u32; 2],
    pub len: u8,
    pub kind: Kind,
    /// Whether its outline bends both ways, or is a wall that bends. Others have no pockets.
    pub may_have_pockets: bool,
    /// The longest edge, if the chain is part of a comb.
    grain: Option<u8>,
}

impl Chain {
    /// From the vertex before the first corner, `len` corners, and repeats of the vertex after them.
    #[inline(always)]
    pub fn new(
        points: &[Point; POINTS],
        len: usize,
        kind: Kind,
        radius: f64,
        owner: u32,
    ) -> (Self, Bounds) {
        let (x, y) = (points.map(|point| point.x), points.map(|point| point.y));
        let bounds = points[2..]
            .iter()
            .fold(Bounds::at(points[1]), |all, &point| all.union(Bounds::at(point)));
        let tolerance = tolerance(max(max(bounds.magnitude(), points[0].magnitude()), radius));
        let (len, neighbours) = (len as u8, [NO_CHAIN; 2]);
        let chain = Self {
            x,
            y,
            radius,
            tolerance,
            owner,
            neighbours,
            len,
            kind,
            may_have_pockets: false,
            grain: None,
        };
        (chain, bounds.grown(radius + 4.0 * tolerance))
    }

    #[inline(always)]
    pub fn point(&self, index: usize) -> Point {
        Point::new(self.x[index], self.y[index])
    }

    /// Four points in a row.
    #[inline(always)]
    pub fn points<S: Simd>(&self, simd: S, first: usize) -> Points<S> {
        Points { x: quad(simd, &self.x, first), y: quad(simd, &self.y, first) }
    }

    /// Masks of the edges that start at a point, and of those that end at it.
    #[inline(always)]
    pub fn edges_at<S: Simd>(&self, simd: S, point: Point) -> [u32; 2] {
        let starts = lanes(self.points(simd, 1).equal(point))
            | lanes(self.points(simd, 5).equal(point)) << 4;
        let last = lanes(self.points(simd, 6).equal(point)) << 4;
        [starts, starts >> 1 | last]
    }

    #[inline(always)]
    pub fn corner(&self, corner: usize) -> Point {
        self.point(corner + 1)
    }

    /// The edge from a corner to the next vertex. A circle has one, of no length, at its centre.
    #[inline(always)]
    pub fn edge(&self, corner: usize) -> Segment {
        Segment::new(self.point(corner + 1), self.point(corner + 2))
    }

    #[inline]
    pub fn edges(&self) -> impl Iterator<Item = Segment> {
        (0..usize::from(self.len)).map(|corner| self.edge(corner))
    }

    /// A step along the spikes, if the chain is part of a comb.
    #[inline(always)]
    pub fn grain(&self) -> Option<Point> {
        let Segment { from, to } = self.edge(self.grain?.into());
        Some(to - from)
    }

    /// Finds out whether it is part of a comb: far longer than it is wide, and folded.
    pub(super) fn find_grain(&mut self) -> bool {
        let step = |corner: u8| self.corner(usize::from(corner) + 1) - self.corner(corner.into());
        let size = |corner: &u8| step(*corner).magnitude();
        let longest = (0..self.len).max_by(|a, b| size(a).total_cmp(&size(b)));
        self.grain = longest.filter(|&longest| {
            let grain = step(longest);
            let parts = (0..self.len).map(|at| step(at).along(grain));
            let (net, all) = parts.fold(<(Point, Point)>::default(), |(net, all), part| {
                (net + part, all + part.abs())
            });
            all.x > COMB_ASPECT * all.y && all.x > COMB_FOLD * net.x.abs()
        });
        self.grain.is_some()
    }

    /// A bit for each corner, or edge, in use.
    #[inline(always)]
    pub fn used(&self) -> u32 {
        (1 << self.len) - 1
    }

    /// A mask of the edges whose boxes meet `area`.
    #[inline(always)]
    pub fn edges_in(&self, area: Bounds) -> u32 {
        let area = area.grown(self.radius + 2.0 * self.tolerance);
        mask::<CORNERS>(|corner| self.edge(corner).bounds().intersects(area)) & self.used()
    }
}
