//! The depth-first walk of a [`Bvh`], for queries that take its items in any order.

use std::ops::ControlFlow;

use super::balance::MAX_HEIGHT;
use super::{Bvh, ChildRef, LANES, Node, bits};
use crate::Bounds;
use crate::counters::{Counter, Tally};

/// More levels than a bundle can have: each splits its items at least three ways.
const MAX_BUNDLE_HEIGHT: usize = 36;

/// The most children that can wait on the stack of a depth-first walk.
pub(crate) const MAX_PENDING: usize =
    (LANES - 1) * (MAX_HEIGHT as usize + MAX_BUNDLE_HEIGHT) + LANES;

impl Bvh {
    /// Visits the leaves at or below `top` to which `choose` leads. It gives a mask of a node's
    /// lanes, and the lane to begin with.
    #[inline(always)]
    fn descend<B>(
        &self,
        top: ChildRef,
        is_leaf: impl Fn(ChildRef) -> bool,
        choose: impl Fn(&Node) -> (u32, usize),
        mut visit: impl FnMut(ChildRef) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        if top == ChildRef::NONE {
            return ControlFlow::Continue(());
        }
        let (mut stack, mut pending) = ([ChildRef::default(); MAX_PENDING], 0);
        let (mut at, mut visited) = (top, Tally::new(Counter::BvhNodes));
        loop {
            if is_leaf(at) {
                visit(at)?;
            } else {
                visited.add(1);
                debug_assert!(pending + LANES <= MAX_PENDING);
                let node = self.node(at);
                let (wanted, first) = choose(node);
                // No branch depends on the mask.
                for step in 0..LANES {
                    let lane = (first + 1 + step) % LANES;
                    stack[pending % MAX_PENDING] = node.refs[lane];
                    pending += (wanted >> lane & 1) as usize;
                }
            }
            if pending == 0 {
                return ControlFlow::Continue(());
            }
            pending -= 1;
            at = stack[pending % MAX_PENDING];
        }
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
        self.descend(
            top,
            ChildRef::is_item,
            #[inline(always)]
            |node| (test(node) & node.used(), LANES - 1),
            #[inline(always)]
            |item| visit(item.index()),
        )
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
        visit: impl FnMut(ChildRef) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        let choose = |node: &Node| {
            let lanes = node.lanes_where(|bounds| bounds.intersects(area));
            let offset = |lane: &usize| (node.bounds(*lane).center() - area.center()).magnitude();
            (lanes, bits(lanes).min_by(|a, b| offset(a).total_cmp(&offset(b))).unwrap_or(0))
        };
        self.descend(self.root, |child| !child.is_branch(), choose, visit)
    }
}
