//! Where neighbours block the way round a corner.
//!
//! The ends of an arc belong to straight pieces, which are tested anyway. So it is enough to know
//! one point, a cut, of each blocked stretch of the rim: an arc with clear ends is clear unless
//! it contains a cut. Unlike the ends of a blocked stretch, cuts do not suffer from rounding.

use fearless_simd::mask64x4;
use fearless_simd::prelude::*;

use crate::geometry::quad::{Boxes, Points, lanes};
use crate::geometry::{Disc, Segment, has_width, max};
use crate::world::bvh::{Chain, Kind, Node, bits};
use crate::{Bounds, Point};

/// Finds the cuts in the rim of a disc, whose radius includes the agent's.
pub(crate) struct Cutter {
    disc: Disc,
    radius: f64,
    shadows: Shadows,
    /// How far from the centre anything matters.
    reach: f64,
}

impl Cutter {
    /// Cuts in the `shadows` are left out.
    #[inline]
    pub fn new(disc: Disc, radius: f64, shadows: Shadows) -> Self {
        Self { disc, radius, shadows, reach: disc.radius + radius + disc.tolerance() }
    }

    #[inline(always)]
    fn area(&self) -> Bounds {
        Bounds::at(self.disc.center).grown(self.reach)
    }

    /// A mask with every child of a node that may make a cut.
    #[inline(always)]
    pub fn lanes_of<S: Simd>(&self, simd: S, node: &Node) -> u32 {
        let mut counts = node.boxes(simd).meet(self.area());
        if let Some(oriented) = node.oriented_boxes(simd, self.disc.center) {
            counts &= oriented.distance_squared().simd_le(self.reach * self.reach)
                & !self.shadows.hold(oriented.corners());
        }
        lanes(counts)
    }

    /// Reports the direction from the centre to each cut that a chain makes.
    #[inline(always)]
    pub fn cut_by<S: Simd>(&self, simd: S, chain: &Chain, mut cut: impl FnMut(Point)) {
        let edges = self.shadows.edges_outside(simd, chain, self.disc.center, self.area());
        if edges != 0 {
            cut_by_chain(chain, edges, (self.disc, self.radius), &mut |outward| {
                if !self.shadows.contain(outward) {
                    cut(outward);
                }
            });
        }
    }
}

fn cut_by_chain(
    chain: &Chain,
    edges: u32,
    (disc, radius): (Disc, f64),
    cut: &mut impl FnMut(Point),
) {
    if chain.kind == Kind::Circle {
        let rim = Rim::new(disc, radius, chain.tolerance);
        let toward = chain.corner(0) - disc.center;
        let distance = toward.length();
        if distance > rim.tolerance
            && distance - chain.radius <= rim.outer
            && distance + chain.radius > rim.inner
        {
            cut(toward);
        }
        return;
    }
    for edge in bits(edges).map(|corner| chain.edge(corner)) {
        Rim::new(disc, radius, edge.tolerance_at(disc.center)).cut_by(edge, cut);
    }
}

/// The directions from a corner that lie well behind one of its own edges, where no path goes.
/// Each of the two is given by the unit direction in its middle.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Shadows(pub [Point; 2]);

impl Shadows {
    const MARGIN: f64 = 0.1;

    #[inline]
    fn contain(self, outward: Point) -> bool {
        self.0.iter().any(|middle| outward.dot(*middle) > Self::MARGIN * outward.magnitude())
    }

    /// Which convex shapes, given by their corners as seen from the tip, are wholly in one shadow.
    #[inline(always)]
    fn hold<S: Simd, const N: usize>(self, corners: [Points<S>; N]) -> mask64x4<S> {
        let [mut one, mut other] = [mask64x4::splat(corners[0].x.simd, true); 2];
        for corner in corners {
            let margin = corner.size() * (2.0 * Self::MARGIN);
            one &= corner.dot(self.0[0]).simd_ge(margin);
            other &= corner.dot(self.0[1]).simd_ge(margin);
        }
        one | other
    }

    /// A mask of the edges in an area that no shadow holds.
    #[inline(always)]
    fn edges_outside<S: Simd>(self, simd: S, chain: &Chain, tip: Point, area: Bounds) -> u32 {
        let (area, mut edges) = (area.grown(chain.radius + 2.0 * chain.tolerance), 0);
        for first in [0, 4] {
            let (a, b) = (chain.points(simd, first + 1), chain.points(simd, first + 2));
            let is_hidden = self.hold([a.from(tip), b.from(tip)]);
            edges |= lanes(Boxes::around(a, b).meet(area) & !is_hidden) << first;
        }
        edges & chain.used()
    }
}

/// The ring in which anything is in the way of an agent somewhere on the rim.
struct Rim {
    disc: Disc,
    inner: f64,
    outer: f64,
    tolerance: f64,
    wide: bool,
}

impl Rim {
    #[inline]
    fn new(disc: Disc, radius: f64, tolerance: f64) -> Self {
        let tolerance = max(tolerance, disc.tolerance());
        let wide = has_width(radius, tolerance);
        // A disc may touch what is across a gap. A point that does so is in a pinch.
        let outer = disc.radius + if wide { radius - tolerance } else { tolerance };
        Self { disc, inner: disc.radius - radius + tolerance, outer, tolerance, wide }
    }

    #[inline]
    fn cut_by(&self, edge: Segment, cut: &mut impl FnMut(Point)) {
        let closest = edge.offset_from(self.disc.center);
        let distance = closest.length();
        if distance > self.outer {
            return;
        }
        if self.wide && distance >= self.disc.radius {
            return cut(closest);
        }
        // An edge that runs off along a tangent must cut to its own side of where it touches.
        let radius = self.disc.radius + if self.wide { 0.0 } else { 2.0 * self.tolerance };
        for (end, other) in [(edge.from, edge.to), (edge.to, edge.from)] {
            let toward = end - self.disc.center;
            let reach = toward.length();
            if reach <= self.inner {
                continue;
            }
            if reach <= radius || self.disc.radius <= 2.0 * self.tolerance {
                cut(toward);
            } else {
                let along = (end - other).unit();
                let across = along.cross(toward);
                let to_rim = max((radius - across) * (radius + across), 0.0).sqrt();
                cut(along * to_rim + along.left() * across);
            }
        }
    }
}
