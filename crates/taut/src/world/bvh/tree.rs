use super::node::PackedBoxes;
use super::{ChildRef, LANES, Node};
use crate::Bounds;
use crate::shared::Shared;

/// The share of a branch's girth that an insertion does not count as its cost. It is below 1 so
/// that the smaller is taken of two branches that need not grow, and hardly below, or a small
/// branch would grow into a large one that has room.
const GIRTH_CREDIT: f64 = 0.999;

/// A tree of boxes that takes insertions and removals in logarithmic time.
///
/// Its members are single items or bundles: fixed subtrees over the items of one obstacle.
#[derive(Clone, Debug)]
pub(crate) struct Bvh {
    pub(super) nodes: Vec<Node>,
    pub(super) spare_nodes: Vec<usize>,
    item_parents: Vec<ChildRef>,
    pub(super) root: ChildRef,
    pub(super) members: usize,
    /// The tree that this is a subset of, which has the nodes below `first_node`.
    pub(super) source: Option<Shared<Self>>,
    pub(super) first_node: usize,
}

impl Default for Bvh {
    fn default() -> Self {
        Self {
            nodes: Vec::new(),
            spare_nodes: Vec::new(),
            item_parents: Vec::new(),
            root: ChildRef::NONE,
            members: 0,
            source: None,
            first_node: 0,
        }
    }
}

impl Bvh {
    /// The top node, or [`ChildRef::NONE`] if the tree is empty.
    #[inline]
    pub fn root(&self) -> ChildRef {
        self.root
    }

    #[inline]
    pub fn node(&self, child: ChildRef) -> &Node {
        let mut tree = self;
        while child.index() < tree.first_node
            && let Some(source) = &tree.source
        {
            tree = source;
        }
        &tree.nodes[child.index() - tree.first_node]
    }

    /// The tree that this is a subset of, or else itself.
    #[inline]
    pub(super) fn whole(&self) -> &Self {
        let mut tree = self;
        while let Some(source) = &tree.source {
            tree = source;
        }
        tree
    }

    #[inline]
    pub fn members(&self) -> usize {
        self.members
    }

    pub fn bounds(&self) -> Option<Bounds> {
        (self.members > 0).then(|| self.node(self.root).whole_bounds())
    }

    pub fn heap_bytes(&self) -> usize {
        let oriented = self.nodes.iter().filter(|node| node.oriented.is_some()).count();
        self.nodes.capacity() * size_of::<Node>()
            + oriented * size_of::<PackedBoxes>()
            + self.spare_nodes.capacity() * size_of::<usize>()
            + self.item_parents.capacity() * size_of::<ChildRef>()
    }

    /// The box of a member.
    pub fn bounds_of(&self, member: ChildRef) -> Bounds {
        let parent = self.node(self.whole().parent_of(member));
        parent.bounds(parent.lane_of(member))
    }

    /// One of a member's items.
    pub fn first_item(&self, mut member: ChildRef) -> usize {
        while !member.is_item() {
            member = self.node(member).refs[0];
        }
        member.index()
    }

    pub fn insert(&mut self, bounds: Bounds, member: ChildRef) {
        if self.members == 0 {
            self.root = ChildRef::branch(self.new_node());
        }
        self.members += 1;
        let mut at = self.root;
        while let Some(lane) = self.lane_to_follow(at, bounds) {
            let node = self.node(at);
            let (child_bounds, mut child) = (node.bounds(lane), node.refs[lane]);
            if !child.is_branch() {
                let pair = ChildRef::branch(self.new_node());
                self.adopt(pair, child_bounds, child);
                self.set_parent(pair, at);
                child = pair;
            }
            self.nodes[at.index()].set(lane, child_bounds.union(bounds), child);
            at = child;
        }
        self.attach(at, bounds, member);
        self.note_insertion(at);
    }

    /// The child that grows least by taking `bounds`, or `None` if the node should take it itself.
    fn lane_to_follow(&self, at: ChildRef, bounds: Bounds) -> Option<usize> {
        let node = self.node(at);
        let (mut best, mut least) = (None, f64::INFINITY);
        for (lane, (old, child)) in node.children().enumerate() {
            let joined = old.union(bounds).girth();
            // Pairing with a member adds a whole new box.
            let cost = if child.is_branch() { joined - GIRTH_CREDIT * old.girth() } else { joined };
            let worthwhile =
                node.len as usize == LANES || (child.is_branch() && cost < bounds.girth());
            if worthwhile && cost < least {
                (best, least) = (Some(lane), cost);
            }
        }
        best
    }

    /// Takes a member out, and reports each of its items.
    pub fn remove(&mut self, member: ChildRef, mut removed: impl FnMut(usize)) {
        let mut at = self.parent_of(member);
        let node = &mut self.nodes[at.index()];
        node.remove(node.lane_of(member));
        self.members -= 1;
        self.note_removal(at);
        self.discard(member, &mut removed);
        if self.members == 0 {
            self.spare_nodes.push(at.index());
            self.root = ChildRef::NONE;
            return;
        }
        while at != self.root || (self.node(at).len == 1 && self.node(at).refs[0].is_branch()) {
            let node = self.node(at);
            let (bounds, parent) = (node.whole_bounds(), node.parent);
            let heir = if node.len == 1 { node.refs[0] } else { at };
            if heir != at {
                self.spare_nodes.push(at.index());
                self.set_parent(heir, parent);
            }
            if at == self.root {
                self.root = heir;
                return;
            }
            let above = &mut self.nodes[parent.index()];
            let lane = above.lane_of(at);
            if heir == at && above.bounds(lane) == bounds {
                return;
            }
            above.set(lane, bounds, heir);
            at = parent;
        }
    }

    fn discard(&mut self, child: ChildRef, removed: &mut impl FnMut(usize)) {
        if child.is_item() {
            return removed(child.index());
        }
        let Node { refs, len, .. } = *self.node(child);
        refs[..len as usize].iter().rev().for_each(|&child| self.discard(child, removed));
        self.spare_nodes.push(child.index());
    }

    pub(super) fn new_node(&mut self) -> usize {
        if let Some(index) = self.spare_nodes.pop() {
            self.nodes[index] = Node::EMPTY;
            return index;
        }
        self.nodes.push(Node::EMPTY);
        self.nodes.len() - 1
    }

    /// Adds a child to a node that is being built.
    #[inline(always)]
    pub(super) fn adopt(&mut self, parent: ChildRef, bounds: Bounds, child: ChildRef) {
        self.attach(parent, bounds, child);
        if parent.is_branch() {
            let (weight, height) = (self.weight(child), self.height(child));
            let node = &mut self.nodes[parent.index()];
            (node.weight, node.height) = (node.weight + weight, node.height.max(height + 1));
        }
    }

    /// The members at or below a child.
    #[inline]
    pub(super) fn weight(&self, child: ChildRef) -> u32 {
        if child.is_branch() { self.node(child).weight } else { 1 }
    }

    #[inline]
    pub(super) fn height(&self, child: ChildRef) -> u8 {
        if child.is_branch() { self.node(child).height } else { 0 }
    }

    #[inline(always)]
    fn attach(&mut self, parent: ChildRef, bounds: Bounds, child: ChildRef) {
        let node = &mut self.nodes[parent.index()];
        node.set(node.len as usize, bounds, child);
        node.len += 1;
        if parent.is_branch() {
            self.set_parent(child, parent);
        }
    }

    pub(super) fn parent_of(&self, child: ChildRef) -> ChildRef {
        if child.is_item() { self.item_parents[child.index()] } else { self.node(child).parent }
    }

    pub(super) fn set_parent(&mut self, child: ChildRef, parent: ChildRef) {
        if child.is_item() {
            if self.item_parents.len() <= child.index() {
                self.item_parents.resize(child.index() + 1, ChildRef::NONE);
            }
            self.item_parents[child.index()] = parent;
        } else {
            self.nodes[child.index()].parent = parent;
        }
    }
}
