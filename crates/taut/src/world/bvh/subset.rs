//! A tree without some of its members, made by path copying (Driscoll et al., 1989): only the
//! branches above them are new, and all other nodes are the source's.

use std::collections::BTreeSet;

use super::{Bvh, ChildRef, Node};
use crate::Bounds;
use crate::shared::Shared;

impl Bvh {
    /// A tree to walk, and never to edit. Its source may be such a tree too.
    pub(super) fn without(source: &Shared<Self>, members: &[ChildRef]) -> Self {
        let (whole, mut affected) = (source.whole(), BTreeSet::new());
        for mut at in members.iter().copied() {
            while affected.insert(at.to_bits()) && at != whole.root {
                at = whole.parent_of(at);
            }
        }
        let mut tree = Self::default();
        tree.first_node = source.first_node + source.nodes.len();
        tree.members = source.members - members.len();
        tree.root = tree.copy(source, source.root, &affected).map_or(ChildRef::NONE, |top| top.1);
        tree.source = Some(source.clone());
        tree
    }

    /// What takes the place of a branch, unless nothing is left of it.
    fn copy(
        &mut self,
        source: &Self,
        branch: ChildRef,
        affected: &BTreeSet<u32>,
    ) -> Option<(Bounds, ChildRef)> {
        // A copy has no need of its parent, and keeps the whole tree's branch there.
        let first_copy = source.whole().nodes.len();
        let original = |child: ChildRef| match child.is_branch() && child.index() >= first_copy {
            true => source.node(child).parent,
            false => child,
        };
        let mut node = Node::EMPTY;
        node.parent = original(branch);
        for (bounds, child) in source.node(branch).children() {
            let kept = match (affected.contains(&original(child).to_bits()), child.is_branch()) {
                (false, _) => Some((bounds, child)),
                (true, true) => self.copy(source, child, affected),
                (true, false) => None,
            };
            if let Some((bounds, child)) = kept {
                node.set(node.len.into(), bounds, child);
                node.len += 1;
            }
        }
        if node.len == 0 || (node.len == 1 && branch != source.root) {
            return node.children().next();
        }
        let copy = (node.whole_bounds(), ChildRef::branch(self.first_node + self.nodes.len()));
        self.nodes.push(node);
        Some(copy)
    }
}
