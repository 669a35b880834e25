//! Tighter bounds than boxes, for long outlines.
//!
//! A slanted piece of outline leaves most of its box empty, so a line that hugs a fine curve, or
//! skims a row of spikes, meets the boxes of a great many pieces that it never comes near. It
//! misses their slabs: rectangles that are turned to fit.

use fearless_simd::Simd;

use super::{Bvh, Chain, ChildRef, LANES, Node, POINTS};
use crate::geometry::quad::{Points, Slabs, quad};
use crate::geometry::tolerance;
use crate::{Bounds, Point};

/// An obstacle of fewer chains does well enough with boxes.
pub(super) const LONG_OUTLINE: usize = 256;

#[derive(Clone, Copy, Debug, Default)]
struct Slab {
    center: Point,
    /// Of unit length.
    axis: Point,
    /// Half the size along the axis, and across it.
    half: Point,
}

impl Slab {
    /// The smallest slab around some points that lies along one of the directions.
    fn around(points: &[Point], directions: impl IntoIterator<Item = Point>) -> Self {
        let axes = directions.into_iter().filter(|step| step.magnitude() > tolerance(0.0));
        axes.map(|step| Self::along(step.unit(), points))
            .min_by(|a, b| a.area().total_cmp(&b.area()))
            .unwrap_or_else(|| Self::along(Point::new(1.0, 0.0), points))
    }

    fn along(axis: Point, points: &[Point]) -> Self {
        let origin = points[0];
        let turned = points.iter().map(|&point| (point - origin).along(axis));
        let bounds = Bounds::around(turned).unwrap_or(Bounds::EMPTY);
        let bounds = bounds.grown(4.0 * tolerance(origin.magnitude() + bounds.magnitude()));
        let middle = bounds.center();
        let center = origin + axis * middle.x + axis.left() * middle.y;
        Self { center, axis, half: bounds.max - middle }
    }

    fn area(self) -> f64 {
        4.0 * self.half.x * self.half.y
    }

    fn corners(self) -> [Point; 4] {
        let (along, across) = (self.axis * self.half.x, self.axis.left() * self.half.y);
        [along + across, along - across, across - along, -along - across].map(|to| self.center + to)
    }
}

/// The slabs of a node's children, one array for each coordinate.
#[derive(Clone, Debug)]
pub(crate) struct PackedSlabs([[f64; LANES]; 6]);

impl PackedSlabs {
    fn new(slabs: &[Slab; LANES]) -> Self {
        let parts =
            slabs.map(|Slab { center: c, axis: a, half: h }| [c.x, c.y, a.x, a.y, h.x, h.y]);
        Self(std::array::from_fn(|part| parts.map(|slab| slab[part])))
    }
}

impl Node {
    /// The children's slabs as seen from a point, if they have any.
    #[inline(always)]
    pub fn slabs<S: Simd>(&self, simd: S, origin: Point) -> Option<Slabs<S>> {
        let PackedSlabs([x, y, cos, sin, length, width]) = self.slabs.as_deref()?;
        Some(Slabs {
            center: Points { x: quad(simd, x, 0), y: quad(simd, y, 0) }.from(origin),
            axis: Points { x: quad(simd, cos, 0), y: quad(simd, sin, 0) },
            half: Points { x: quad(simd, length, 0), y: quad(simd, width, 0) },
        })
    }
}

impl Bvh {
    /// Gives slabs to the nodes of a bundle that hold combs, or whose boxes are mostly empty.
    pub(super) fn add_slabs(&mut self, bundle: ChildRef, chains: &[Chain]) {
        self.encase(bundle, chains);
    }

    /// Returns a slab around everything below the link, and whether any of that is a comb.
    fn encase(&mut self, link: ChildRef, chains: &[Chain]) -> (Slab, bool) {
        if link.is_item() {
            let chain = &chains[link.index()];
            let points: [_; POINTS - 1] = std::array::from_fn(|corner| chain.corner(corner));
            let directions = [points[POINTS - 2] - points[0]].into_iter().chain(chain.grain());
            return (Slab::around(&points, directions), chain.grain().is_some());
        }
        let node = self.node(link).clone();
        let (mut slabs, mut is_slim, mut is_comb) = ([Slab::default(); LANES], false, false);
        for (slab, (bounds, child)) in slabs.iter_mut().zip(node.children()) {
            let has_comb;
            (*slab, has_comb) = self.encase(child, chains);
            is_slim |= 12.0 * slab.area() < bounds.width() * bounds.height();
            is_comb |= has_comb;
        }
        self.nodes[link.index()].slabs =
            (is_slim || is_comb).then(|| PackedSlabs::new(&slabs).into());

        let corners = slabs.map(Slab::corners);
        let slabs = &slabs[..node.len as usize];
        let steps = slabs.iter().map(|slab| slab.center - slabs[0].center);
        let row = steps.max_by(|a, b| a.dot(*a).total_cmp(&b.dot(*b)));
        let directions = row.into_iter().chain([slabs[slabs.len() / 2].axis]);
        (Slab::around(corners[..slabs.len()].as_flattened(), directions), is_comb)
    }
}
