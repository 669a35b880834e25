//! Tighter bounds than boxes, for long smooth outlines.
//!
//! A slanted piece of outline leaves most of its box empty, so a line that hugs a fine curve meets
//! the boxes of a great many pieces that it never comes near. It misses their capsules.

use fearless_simd::Simd;

use super::{Chain, LANES, Link, Tree};
use crate::Point;
use crate::geometry::quad::{Points, Quad, quad};
use crate::geometry::{Segment, max, min, tolerance};

/// An obstacle of fewer chains does well enough with boxes.
pub(super) const LONG_OUTLINE: usize = 256;

/// Everything within a distance of a segment.
#[derive(Clone, Copy, Debug)]
struct Capsule {
    axis: Segment,
    radius: f64,
}

impl Capsule {
    /// A capsule around some discs, along the line between the two that are furthest apart.
    fn around(discs: &[(Point, f64)]) -> Self {
        let farthest_from = |from: Point| {
            let centers = discs.iter().map(|disc| disc.0);
            centers.max_by(|a, b| a.distance(from).total_cmp(&b.distance(from))).unwrap_or(from)
        };
        let from = farthest_from(discs[0].0);
        let axis = Segment::new(from, farthest_from(from));
        let radius =
            discs.iter().map(|&(center, radius)| axis.distance(center) + radius).fold(0.0, max);
        Self { axis, radius: radius + 4.0 * tolerance(axis.magnitude() + radius) }
    }
}

/// The capsules of a node's children: the coordinates of both ends, and the radii.
#[derive(Clone, Debug, Default)]
pub(crate) struct Capsules([[f64; LANES]; 5]);

impl Capsules {
    #[inline(always)]
    pub fn ends<S: Simd>(&self, simd: S, origin: Point) -> [Points<S>; 2] {
        let [from_x, from_y, to_x, to_y, _] = &self.0;
        let from = Points { x: quad(simd, from_x, 0), y: quad(simd, from_y, 0) };
        let to = Points { x: quad(simd, to_x, 0), y: quad(simd, to_y, 0) };
        [from.from(origin), to.from(origin)]
    }

    #[inline(always)]
    pub fn radii<S: Simd>(&self, simd: S) -> Quad<S> {
        quad(simd, &self.0[4], 0)
    }
}

impl Tree {
    /// Gives capsules to those nodes of a bundle where they are much slimmer than the boxes.
    pub(super) fn add_capsules(&mut self, bundle: Link, chains: &[Chain]) {
        self.encase(bundle, chains);
    }

    fn encase(&mut self, link: Link, chains: &[Chain]) -> Capsule {
        if link.is_item() {
            let chain = &chains[link.index()];
            let points: [_; super::POINTS - 1] =
                std::array::from_fn(|i| (chain.corner(i), chain.radius));
            return Capsule::around(&points);
        }
        let node = self.node(link).clone();
        let (mut capsules, mut ends, mut is_slim) =
            (Capsules::default(), [Default::default(); 2 * LANES], false);
        for (lane, (bounds, child)) in node.children().enumerate() {
            let Capsule { axis: Segment { from, to }, radius } = self.encase(child, chains);
            for (values, value) in capsules.0.iter_mut().zip([from.x, from.y, to.x, to.y, radius]) {
                values[lane] = value;
            }
            (ends[2 * lane], ends[2 * lane + 1]) = ((from, radius), (to, radius));
            is_slim |= 32.0 * radius < min(bounds.width(), bounds.height());
        }
        self.nodes[link.index()].capsules = is_slim.then(|| capsules.into());
        Capsule::around(&ends[..2 * node.len as usize])
    }
}
