use std::ops::ControlFlow;

use super::slab::PackedSlabs;
use super::{ChildRef, LANES, Node, bits};
use crate::Bounds;
use crate::counters::{Counter, Tally};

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
    /// How many more insertions the tree takes before it is built afresh.
    pub(super) patience: usize,
}

impl Default for Bvh {
    fn default() -> Self {
        Self {
            nodes: Vec::new(),
            spare_nodes: Vec::new(),
            item_parents: Vec::new(),
            root: ChildRef::NONE,
            members: 0,
            patience: 16,
        }
    }
}

/// The links that a walk has yet to follow. Balancing keeps trees shallow enough for it.
pub(crate) struct Stack {
    links: [ChildRef; 160],
    len: usize,
}

impl Stack {
    #[inline(always)]
    pub fn starting_at(link: ChildRef) -> Self {
        let mut stack = Self { links: [ChildRef::default(); 160], len: 0 };
        if link != ChildRef::NONE {
            stack.push(link);
        }
        stack
    }

    #[inline(always)]
    pub fn push(&mut self, link: ChildRef) {
        self.links[self.len] = link;
        self.len += 1;
    }

    /// Pushes the links in a mask, without a branch that depends on it.
    #[inline(always)]
    pub fn push_lanes(&mut self, links: [ChildRef; LANES], mask: u32) {
        let (room, mut count) = (&mut self.links[self.len..][..LANES], 0);
        for (lane, link) in links.into_iter().enumerate() {
            room[count % LANES] = link;
            count += (mask >> lane & 1) as usize;
        }
        self.len += count;
    }

    #[inline(always)]
    pub fn pop(&mut self) -> Option<ChildRef> {
        self.len = self.len.checked_sub(1)?;
        Some(self.links[self.len])
    }
}

impl Bvh {
    /// A link to the top node, or [`Link::NONE`] if the tree is empty.
    #[inline]
    pub fn root(&self) -> ChildRef {
        self.root
    }

    #[inline]
    pub fn node(&self, link: ChildRef) -> &Node {
        &self.nodes[link.index()]
    }

    #[inline]
    pub fn members(&self) -> usize {
        self.members
    }

    pub fn bounds(&self) -> Option<Bounds> {
        (self.members > 0).then(|| self.node(self.root).whole_bounds())
    }

    pub fn heap_bytes(&self) -> usize {
        let slabs = self.nodes.iter().filter(|node| node.slabs.is_some()).count();
        self.nodes.capacity() * size_of::<Node>()
            + slabs * size_of::<PackedSlabs>()
            + self.spare_nodes.capacity() * size_of::<usize>()
            + self.item_parents.capacity() * size_of::<ChildRef>()
    }

    /// Visits the items at or below `top` whose box, and every box above it, passes the test.
    #[inline(always)]
    pub fn walk<B>(
        &self,
        top: ChildRef,
        test: impl Fn(Bounds) -> bool,
        visit: impl FnMut(usize) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        self.walk_lanes(top, |node| node.lanes_where(&test), visit)
    }

    /// [`walk`](Self::walk) with a test that gives a mask of a node's lanes.
    #[inline(always)]
    pub fn walk_lanes<B>(
        &self,
        top: ChildRef,
        test: impl Fn(&Node) -> u32,
        mut visit: impl FnMut(usize) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        if top == ChildRef::NONE {
            return ControlFlow::Continue(());
        }
        let (mut stack, mut visited) = (Stack::starting_at(top), Tally::new(Counter::BvhNodes));
        while let Some(link) = stack.pop() {
            if link.is_item() {
                visit(link.index())?;
            } else {
                visited.add(1);
                let node = self.node(link);
                stack.push_lanes(node.links, test(node) & node.used());
            }
        }
        ControlFlow::Continue(())
    }

    /// [`walk`](Self::walk) to the end.
    #[inline(always)]
    pub fn for_each(
        &self,
        top: ChildRef,
        test: impl Fn(Bounds) -> bool,
        mut visit: impl FnMut(usize),
    ) {
        let _ = self.walk::<()>(top, test, |item| {
            visit(item);
            ControlFlow::Continue(())
        });
    }

    /// Visits the members whose boxes meet `area`, without looking into bundles.
    /// Of a node's children the most central comes first, as it is the likeliest to cover the area.
    pub fn walk_members<B>(
        &self,
        area: Bounds,
        mut visit: impl FnMut(ChildRef) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        let (mut stack, mut visited) =
            (Stack::starting_at(self.root), Tally::new(Counter::BvhNodes));
        while let Some(link) = stack.pop() {
            if link.is_branch() {
                visited.add(1);
                let node = self.node(link);
                let lanes = node.lanes_where(|bounds| bounds.intersects(area));
                let offset =
                    |lane: &usize| (node.bounds(*lane).center() - area.center()).magnitude();
                let first = bits(lanes).min_by(|a, b| offset(a).total_cmp(&offset(b)));
                let others = bits(lanes).filter(|&lane| Some(lane) != first);
                others.chain(first).for_each(|lane| stack.push(node.links[lane]));
            } else {
                visit(link)?;
            }
        }
        ControlFlow::Continue(())
    }

    /// The box of a member.
    pub fn bounds_of(&self, member: ChildRef) -> Bounds {
        let parent = self.node(self.parent_of(member));
        parent.bounds(parent.lane_of(member))
    }

    /// One of a member's items.
    pub fn first_item(&self, mut member: ChildRef) -> usize {
        while !member.is_item() {
            member = self.node(member).links[0];
        }
        member.index()
    }

    pub fn insert(&mut self, bounds: Bounds, member: ChildRef) {
        if self.members == 0 {
            self.root = ChildRef::branch(self.new_node());
        }
        self.members += 1;
        let (mut at, mut depth) = (self.root, 1);
        while let Some(lane) = self.lane_to_follow(at, bounds) {
            let node = self.node(at);
            let (child_bounds, mut child) = (node.bounds(lane), node.links[lane]);
            if !child.is_branch() {
                let pair = ChildRef::branch(self.new_node());
                self.adopt(pair, child_bounds, child);
                self.set_parent(pair, at);
                child = pair;
            }
            self.nodes[at.index()].set(lane, child_bounds.union(bounds), child);
            (at, depth) = (child, depth + 1);
        }
        self.adopt(at, bounds, member);
        self.keep_balance(at, depth);
    }

    /// The child that grows least by taking `bounds`, or `None` if the node should take it itself.
    fn lane_to_follow(&self, at: ChildRef, bounds: Bounds) -> Option<usize> {
        let node = self.node(at);
        let (mut best, mut least) = (None, f64::INFINITY);
        for (lane, (child, link)) in node.children().enumerate() {
            let joined = child.union(bounds).girth();
            // Pairing with a member adds a whole new box. Of branches that fit, prefer the small.
            let cost = if link.is_branch() { joined - 0.95 * child.girth() } else { joined };
            let worthwhile =
                node.len as usize == LANES || (link.is_branch() && cost < bounds.girth());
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
        self.discard(member, &mut removed);
        if self.members == 0 {
            self.spare_nodes.push(at.index());
            self.root = ChildRef::NONE;
            return;
        }
        while at != self.root || (self.node(at).len == 1 && self.node(at).links[0].is_branch()) {
            let node = self.node(at);
            let (bounds, parent) = (node.whole_bounds(), node.parent);
            let heir = if node.len == 1 { node.links[0] } else { at };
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

    fn discard(&mut self, link: ChildRef, removed: &mut impl FnMut(usize)) {
        if link.is_item() {
            return removed(link.index());
        }
        let Node { links, len, .. } = *self.node(link);
        links[..len as usize].iter().rev().for_each(|&child| self.discard(child, removed));
        self.spare_nodes.push(link.index());
    }

    pub(super) fn new_node(&mut self) -> usize {
        if let Some(index) = self.spare_nodes.pop() {
            self.nodes[index] = Node::EMPTY;
            return index;
        }
        self.nodes.push(Node::EMPTY);
        self.nodes.len() - 1
    }

    pub(super) fn adopt(&mut self, parent: ChildRef, bounds: Bounds, child: ChildRef) {
        let node = &mut self.nodes[parent.index()];
        node.set(node.len as usize, bounds, child);
        node.len += 1;
        if parent.is_branch() {
            self.set_parent(child, parent);
        }
    }

    fn parent_of(&self, link: ChildRef) -> ChildRef {
        if link.is_item() { self.item_parents[link.index()] } else { self.node(link).parent }
    }

    pub(super) fn set_parent(&mut self, link: ChildRef, parent: ChildRef) {
        if link.is_item() {
            if self.item_parents.len() <= link.index() {
                self.item_parents.resize(link.index() + 1, ChildRef::NONE);
            }
            self.item_parents[link.index()] = parent;
        } else {
            self.nodes[link.index()].parent = parent;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Point;

    /// Checks parents and boxes below `link`, and returns the members and the depth.
    fn verify(tree: &Bvh, link: ChildRef) -> (usize, usize) {
        if !link.is_branch() {
            return (1, 0);
        }
        assert!(link == tree.root || tree.node(link).len > 1);
        tree.node(link).children().fold((0, 0), |(members, depth), (bounds, child)| {
            assert_eq!(tree.parent_of(child), link);
            assert!(child.is_item() || tree.node(child).whole_bounds() == bounds);
            let (below, deep) = verify(tree, child);
            (members + below, depth.max(deep + 1))
        })
    }

    #[test]
    fn stays_sound_and_shallow_whatever_the_order_of_edits() {
        let layouts: [fn(usize) -> Point; 4] = [
            |i| Point::new(i as f64, 0.0),
            |i| Point::new((i * 7919 % 101) as f64, (i * 104_729 % 103) as f64),
            |i| Point::new(1.005_f64.powi(i as i32), 0.0),
            |_| Point::default(),
        ];
        for place in layouts {
            let mut tree = Bvh::default();
            for item in 0..4000 {
                tree.insert(Bounds::at(place(item)).grown(1.0), ChildRef::item(item));
                if item % 3 == 2 {
                    tree.remove(ChildRef::item(item / 3), |removed| assert_eq!(removed, item / 3));
                }
                if item % 50 == 0 {
                    let (members, depth) = verify(&tree, tree.root);
                    assert_eq!(members, tree.members());
                    assert!(depth <= 16, "{depth} levels for {members} members");
                }
            }
            (1333..4000).for_each(|item| tree.remove(ChildRef::item(item), drop));
            assert_eq!((tree.root, tree.spare_nodes.len()), (ChildRef::NONE, tree.nodes.len()));
        }
    }
}
