use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::Bounds;
use crate::geometry::max;
use crate::world::bvh::{Chain, ChildRef};
use crate::world::scene::Scene;

/// Goes through a scene's chains in the order of some measure of their boxes.
pub(super) struct NearestFirst<'a, F> {
    scene: &'a Scene,
    /// Gives `None` for a box of no interest.
    measure: F,
    /// A measure's bits, which sort as it does, and a place in `boxes`.
    queue: BinaryHeap<Reverse<(u64, usize)>>,
    boxes: Vec<(Bounds, usize, ChildRef)>,
}

/// Tells the chains of a scene apart, and puts them in some fixed order.
pub(super) type Rank = (usize, usize);

impl<'a, F: Fn(Bounds) -> Option<f64>> NearestFirst<'a, F> {
    pub fn new(scene: &'a Scene, measure: F) -> Self {
        let (queue, boxes) = (BinaryHeap::with_capacity(32), Vec::with_capacity(32));
        let mut walk = Self { scene, measure, queue, boxes };
        for (index, group) in scene.groups().into_iter().enumerate() {
            if !group.is_empty() {
                walk.open(index, group.tree.root());
            }
        }
        walk
    }

    /// The next chain, skipping each box that is no longer wanted when its turn comes.
    pub fn next_if(&mut self, wanted: impl Fn(f64, Bounds) -> bool) -> Option<(&'a Chain, Rank)> {
        while let Some(Reverse((measure, index))) = self.queue.pop() {
            let (bounds, group, link) = self.boxes[index];
            if !wanted(f64::from_bits(measure), bounds) {
                continue;
            }
            if link.is_item() {
                let chain = &self.scene.groups()[group].chains[link.index()];
                return Some((chain, (group, link.index())));
            }
            self.open(group, link);
        }
        None
    }

    fn open(&mut self, group: usize, link: ChildRef) {
        for (bounds, child) in self.scene.groups()[group].tree.node(link).children() {
            if let Some(measure) = (self.measure)(bounds) {
                self.queue.push(Reverse((max(measure, 0.0).to_bits(), self.boxes.len())));
                self.boxes.push((bounds, group, child));
            }
        }
    }
}
