//! Keeps a [`Bvh`] shallow and tight under edits, with a bounded amount of work for each.
//!
//! As in a scapegoat tree (Galperin and Rivest, 1993), an insertion rebuilds the highest branch on
//! its way that is out of balance. Ours rebuilds only the top few levels of that branch, and moves
//! what is below them whole.

use super::build::Split;
use super::{Bvh, ChildRef};

/// A rebuild leaves whole each branch with at most this fraction of its members. That makes a few
/// hundred entries, which are fine enough for the new boxes to overlap little.
const FINENESS: u32 = 64;

/// A branch with no more members than this is never worth rebuilding.
const SMALL: u32 = 8;

/// A branch is rebuilt once it has taken this many insertions for each of its members, since boxes
/// that grow one member at a time fit less well.
const WEAR_LIMIT: u32 = 4;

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
            // No child may hold much more than half of the members.
            let is_lopsided = weight_below > node.weight / 2 + SMALL / 2;
            if node.weight > SMALL && (is_lopsided || node.wear / WEAR_LIMIT > node.weight) {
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
    use super::*;
    use crate::{Bounds, Point};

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
        const MEMBERS: usize = 30_000;
        let worn = |tree: &Bvh| tree.nodes.iter().filter(|node| node.wear > 0).count();
        for place in LAYOUTS {
            let (mut tree, mut rebuilds_at_root) = (Bvh::default(), 0);
            for step in 0..6 * MEMBERS {
                if step >= MEMBERS {
                    tree.remove(ChildRef::item(step % MEMBERS), drop);
                }
                // A branch that is rebuilt is no longer worn. Look as the root's turn comes near.
                let is_due = step > MEMBERS / 2 && {
                    let root = tree.node(tree.root);
                    let heaviest =
                        root.children().map(|(_, child)| tree.weight(child)).max().unwrap();
                    heaviest >= root.weight / 2 + SMALL / 2 || root.wear / WEAR_LIMIT >= root.weight
                };
                let before = (is_due && rebuilds_at_root < 3).then(|| worn(&tree));
                tree.insert(Bounds::at(place(step)).grown(1.0), ChildRef::item(step % MEMBERS));
                if let Some(before) = before.filter(|_| tree.node(tree.root).wear == 0) {
                    assert!(before - worn(&tree) < 300, "{before} branches, then {}", worn(&tree));
                    rebuilds_at_root += 1;
                }
                assert!(tree.height(tree.root) <= 24);
            }
            assert!(rebuilds_at_root > 0 && verify(&tree, tree.root) <= 20);
        }
    }
}
