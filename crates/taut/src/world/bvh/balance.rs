//! Keeps a [`Bvh`] shallow and tight under edits, with a bounded amount of work for each.
//!
//! As in a scapegoat tree (Galperin and Rivest, 1993), an insertion rebuilds the highest branch on
//! its way that is out of balance. Ours rebuilds only the top few levels of that branch, and moves
//! what is below them whole.

use super::build::Split;
use super::{Bvh, ChildRef};

/// A rebuild leaves whole each branch with at most this fraction of its members. That makes about a
/// thousand entries at most. A branch with under twice as many members as this is rebuilt entirely.
const FINENESS: u32 = 256;

/// A branch with no more members than this is never worth rebuilding.
const SMALL: u32 = 8;

/// How bad a branch may get before it is rebuilt.
struct Allowance {
    /// The eighths of its members that one child may hold.
    eighths: u64,
    /// The insertions for each member, since boxes that grow one member at a time fit less well.
    wear: u32,
}

/// For a branch that is rebuilt entirely.
const STRICT: Allowance = Allowance { eighths: 4, wear: 2 };
/// For a larger one. Grouping whole branches anew leaves boxes that overlap, so those below must
/// have been rebuilt entirely before it is done again.
const LENIENT: Allowance = Allowance { eighths: 5, wear: 16 };

/// The most levels of branches, on which the walks' stacks rely. Balance keeps even a billion members
/// below it. Should it ever be passed, the whole tree is rebuilt.
pub(super) const MAX_HEIGHT: u8 = 48;

impl Bvh {
    /// Counts a new member of a branch, and restores the balance above it.
    pub(super) fn note_insertion(&mut self, mut at: ChildRef) {
        let (mut worst, mut weight_below, mut height) = (None, 0, 1);
        while at != ChildRef::NONE {
            let node = &mut self.nodes[at.index()];
            (node.weight, node.wear) = (node.weight + 1, node.wear.saturating_add(1));
            node.height = node.height.max(height);
            let Allowance { eighths, wear } =
                if node.weight < 2 * FINENESS { STRICT } else { LENIENT };
            let is_lopsided =
                8 * u64::from(weight_below) > eighths * u64::from(node.weight + SMALL);
            if node.weight > SMALL && (is_lopsided || node.wear / wear > node.weight) {
                worst = Some(at);
            }
            (at, weight_below, height) = (node.parent, node.weight, node.height + 1);
        }
        if let Some(top) = worst {
            self.rebuild(top, self.weight(top) / FINENESS);
        }
        if self.height(self.root) > MAX_HEIGHT {
            self.rebuild(self.root, 0);
        }
        debug_assert_eq!(self.weight(self.root) as usize, self.members);
    }

    /// Counts a member less in a branch.
    pub(super) fn note_removal(&mut self, mut at: ChildRef) {
        while at != ChildRef::NONE {
            let node = &mut self.nodes[at.index()];
            node.weight -= 1;
            at = node.parent;
        }
    }

    /// Rebuilds a branch, but for those below it that have no more than `spared` members.
    fn rebuild(&mut self, top: ChildRef, spared: u32) {
        let (mut parent, mut entries) = (self.node(top).parent, Vec::new());
        self.dismantle(top, spared, &mut entries);
        let how = if spared > 1 { Split::ByWeight } else { Split::ByCount };
        let (bounds, rebuilt) = self.build(&mut entries, ChildRef::branch, how);
        self.set_parent(rebuilt, parent);
        if parent == ChildRef::NONE {
            self.root = rebuilt;
            return;
        }
        let above = &mut self.nodes[parent.index()];
        above.set(above.lane_of(top), bounds, rebuilt);
        while parent != ChildRef::NONE {
            let below = self.node(parent).children().map(|(_, child)| self.height(child)).max();
            let node = &mut self.nodes[parent.index()];
            (node.height, parent) = (below.unwrap_or(0) + 1, node.parent);
        }
    }
}

#[cfg(test)]
mod tests {
    use taut_scenes::Rng;

    use super::*;
    use crate::{Bounds, Counters, Point};

    const LAYOUTS: [fn(usize) -> Point; 4] = [
        |i| Point::new(i as f64, 0.0),
        |i| Point::new((i * 7919 % 101) as f64, (i * 104_729 % 103) as f64),
        |i| Point::new(1.005_f64.powi(i as i32 % 4000), 0.0),
        |_| Point::default(),
    ];

    /// Checks what is kept of the branches from `at` down, and returns their levels.
    fn verify(tree: &Bvh, at: ChildRef) -> u8 {
        if !at.is_branch() {
            return 0;
        }
        let node = tree.node(at);
        assert!(at == tree.root || node.len > 1);
        assert_eq!(node.weight, node.children().map(|(_, child)| tree.weight(child)).sum::<u32>());
        let levels = node.children().map(|(bounds, child)| {
            assert_eq!(tree.parent_of(child), at);
            assert!(child.is_item() || tree.node(child).whole_bounds() == bounds);
            verify(tree, child) + 1
        });
        levels.max().filter(|&levels| levels <= node.height).unwrap()
    }

    #[test]
    fn stays_sound_and_shallow_whatever_the_order_of_edits() {
        for place in LAYOUTS {
            let mut tree = Bvh::default();
            for item in 0..4000 {
                tree.insert(Bounds::at(place(item)).grown(1.0), ChildRef::item(item));
                if item % 3 == 2 {
                    tree.remove(ChildRef::item(item / 3), |removed| assert_eq!(removed, item / 3));
                }
                if item % 50 == 0 {
                    let levels = verify(&tree, tree.root);
                    assert_eq!(tree.weight(tree.root) as usize, tree.members());
                    assert!(levels <= 16, "{levels} levels for {} members", tree.members());
                }
            }
            (1333..4000).for_each(|item| tree.remove(ChildRef::item(item), drop));
            assert_eq!((tree.root, tree.spare_nodes.len()), (ChildRef::NONE, tree.nodes.len()));
        }
    }

    #[test]
    fn no_insertion_rebuilds_much_of_a_large_tree() {
        for place in LAYOUTS {
            let mut tree = Bvh::default();
            for item in 0..30_000 {
                let bounds = Bounds::at(place(item)).grown(1.0);
                let ((), work) = Counters::measure(|| tree.insert(bounds, ChildRef::item(item)));
                assert!(work.bvh_nodes_visited() < 1000, "{work:?} for member {item}");
            }
            assert!(verify(&tree, tree.root) <= 24);
        }
    }

    #[test]
    fn a_tree_that_edits_have_made_is_nearly_as_good_as_one_built_at_once() {
        const MEMBERS: usize = 20_000;
        let mut rng = Rng::new(1);
        let places: Vec<_> = (0..MEMBERS)
            .map(|_| {
                Bounds::at(Point::new(rng.between(0.0, 400.0), rng.between(0.0, 400.0))).grown(0.5)
            })
            .collect();
        let (mut edited, mut built) = (Bvh::default(), Bvh::default());
        built.insert_all(places.iter().copied().zip((0..).map(ChildRef::item)).collect());
        for step in 0..6 * MEMBERS {
            let item = if step < MEMBERS { step } else { rng.below(MEMBERS) };
            if step >= MEMBERS {
                edited.remove(ChildRef::item(item), drop);
            }
            edited.insert(places[item], ChildRef::item(item));
        }
        let [edited, built] = [edited, built].map(|tree| {
            let find =
                |area: &Bounds| tree.for_each(tree.root, |bounds| bounds.intersects(*area), drop);
            Counters::measure(|| places.iter().for_each(find)).1.bvh_nodes_visited()
        });
        assert!(4 * edited < 5 * built, "{edited} nodes against {built}");
    }
}
