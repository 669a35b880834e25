use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::Bounds;
use crate::counters::Counter;
use crate::geometry::max;
use crate::world::bvh::{Chain, ChildRef, bits};
use crate::world::capsule::Capsule;
use crate::world::scene::Scene;

/// Goes through a scene's chains in the order of some measure of their boxes.
pub(crate) struct NearestFirst<'a, F> {
    scene: &'a Scene,
    /// Only what may meet this is of interest.
    near: Option<Capsule>,
    /// Gives `None` for a box of no interest.
    measure: F,
    /// A measure's bits, which sort as it does, and a place in `boxes`.
    queue: BinaryHeap<Reverse<(u64, usize)>>,
    boxes: Vec<Child>,
}

/// A child of a node in one of the scene's groups.
#[derive(Clone, Copy)]
struct Child {
    bounds: Bounds,
    group: usize,
    child: ChildRef,
}

/// Tells the chains of a scene apart, and puts them in some fixed order.
pub(crate) type Rank = (usize, usize);

impl<'a, F: Fn(Bounds) -> Option<f64>> NearestFirst<'a, F> {
    pub fn new(scene: &'a Scene, measure: F) -> Self {
        Self::start(scene, None, measure)
    }

    pub fn within(scene: &'a Scene, near: Capsule, measure: F) -> Self {
        Self::start(scene, Some(near), measure)
    }

    fn start(scene: &'a Scene, near: Option<Capsule>, measure: F) -> Self {
        let (queue, boxes) = (BinaryHeap::with_capacity(32), Vec::with_capacity(32));
        let mut walk = Self { scene, near, measure, queue, boxes };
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
            let Child { bounds, group, child } = self.boxes[index];
            if !wanted(f64::from_bits(measure), bounds) {
                continue;
            }
            if child.is_item() {
                let chain = &self.scene.groups()[group].chains[child.index()];
                return Some((chain, (group, child.index())));
            }
            self.open(group, child);
        }
        None
    }

    fn open(&mut self, group: usize, parent: ChildRef) {
        Counter::BvhNodes.add(1);
        let node = self.scene.groups()[group].tree.node(parent);
        for lane in bits(self.near.map_or(u32::MAX, |near| near.lanes(node)) & node.used()) {
            let bounds = node.bounds(lane);
            if let Some(measure) = (self.measure)(bounds) {
                self.queue.push(Reverse((max(measure, 0.0).to_bits(), self.boxes.len())));
                self.boxes.push(Child { bounds, group, child: node.refs[lane] });
            }
        }
    }
}
