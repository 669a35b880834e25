//! Tighter bounds than boxes, for long outlines.
//!
//! A slanted piece of outline leaves most of its box empty, so a line that hugs a fine curve, or
//! skims a row of spikes, meets the boxes of a great many pieces that it never comes near. It
//! misses their oriented boxes: rectangles that are turned to fit (Gottschalk, Lin and Manocha,
//! 1996). Ours lie along a chord, and come only on top of the upright boxes.

use fearless_simd::Simd;

use super::node::PackedBoxes;
use super::{Bvh, Chain, ChildRef, LANES, Node, POINTS};
use crate::geometry::quad::{OrientedBoxes, Points, quad};
use crate::geometry::tolerance;
use crate::{Bounds, Point};

/// An obstacle of fewer chains does well enough with boxes.
pub(super) const LONG_OUTLINE: usize = 256;

/// An oriented box repays its test if the upright one has this many times its area.
const SLIM: f64 = 12.0;

#[derive(Clone, Copy, Debug, Default)]
struct OrientedBox {
    center: Point,
    /// Of unit length.
    axis: Point,
    /// Half the size along the axis, and across it.
    half: Point,
}

impl OrientedBox {
    /// The smallest oriented box around some points that lies along one of the directions.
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

impl PackedBoxes {
    fn new(boxes: &[OrientedBox; LANES]) -> Self {
        let parts =
            boxes.map(|OrientedBox { center: c, axis: a, half: h }| [c.x, c.y, a.x, a.y, h.x, h.y]);
        Self(std::array::from_fn(|part| parts.map(|oriented| oriented[part])))
    }
}

impl Node {
    #[inline(always)]
    pub fn has_oriented_boxes(&self) -> bool {
        self.oriented.is_some()
    }

    /// The children's oriented boxes as seen from a point, if they have any.
    #[inline(always)]
    pub fn oriented_boxes<S: Simd>(&self, simd: S, origin: Point) -> Option<OrientedBoxes<S>> {
        let PackedBoxes([x, y, cos, sin, length, width]) = self.oriented.as_deref()?;
        Some(OrientedBoxes {
            center: Points { x: quad(simd, x, 0), y: quad(simd, y, 0) }.from(origin),
            axis: Points { x: quad(simd, cos, 0), y: quad(simd, sin, 0) },
            half: Points { x: quad(simd, length, 0), y: quad(simd, width, 0) },
        })
    }
}

impl Bvh {
    /// Gives oriented boxes to the nodes of a bundle that hold combs, or whose boxes are mostly empty.
    pub(super) fn add_oriented_boxes(&mut self, bundle: ChildRef, chains: &[Chain]) {
        self.encase(bundle, chains);
    }

    /// Returns an oriented box around everything below the child, and whether any of that is a comb.
    fn encase(&mut self, at: ChildRef, chains: &[Chain]) -> (OrientedBox, bool) {
        if at.is_item() {
            let chain = &chains[at.index()];
            let points: [_; POINTS - 1] = std::array::from_fn(|corner| chain.corner(corner));
            let directions = [points[POINTS - 2] - points[0]].into_iter().chain(chain.grain());
            return (OrientedBox::around(&points, directions), chain.grain().is_some());
        }
        let node = self.node(at).clone();
        let (mut boxes, mut is_slim, mut is_comb) = ([OrientedBox::default(); LANES], false, false);
        for (oriented, (bounds, child)) in boxes.iter_mut().zip(node.children()) {
            let has_comb;
            (*oriented, has_comb) = self.encase(child, chains);
            is_slim |= SLIM * oriented.area() < bounds.width() * bounds.height();
            is_comb |= has_comb;
        }
        self.nodes[at.index()].oriented =
            (is_slim || is_comb).then(|| PackedBoxes::new(&boxes).into());

        let corners = boxes.map(OrientedBox::corners);
        let boxes = &boxes[..node.len as usize];
        let steps = boxes.iter().map(|oriented| oriented.center - boxes[0].center);
        let row = steps.max_by(|a, b| a.dot(*a).total_cmp(&b.dot(*b)));
        let directions = row.into_iter().chain([boxes[boxes.len() / 2].axis]);
        (OrientedBox::around(corners[..boxes.len()].as_flattened(), directions), is_comb)
    }
}
