//! Builds parts of a [`Bvh`] from the top down: for bulk loads, and when edits have worn it.

use super::{Bvh, ChildRef, LANES};
use crate::Bounds;

pub(crate) type Entry = (Bounds, ChildRef);

/// Runs of edges along an outline lie close together as they are, if there are this few.
const UNSORTED_BUNDLE: usize = 16;

impl Bvh {
    /// Ties the items of one obstacle into a member, which is not yet in the tree.
    pub(super) fn bundle(&mut self, items: &mut [Entry]) -> Entry {
        self.build(items, ChildRef::bundle, items.len() > UNSORTED_BUNDLE)
    }

    /// Ties neighbours along an outline under nodes for as long as their boxes mostly overlap.
    /// Sorting such boxes by their centres would mix spikes from all along a comb.
    pub(super) fn tie_crowded(&mut self, items: &mut Vec<Entry>) {
        for _ in 0..items.len().ilog(LANES) {
            for row in std::mem::take(items).chunks_mut(LANES) {
                match row.iter().map(|entry| entry.0.girth()).sum::<f64>()
                    > 1.5 * bounds_of(row).girth()
                {
                    true => items.push(self.build(row, ChildRef::bundle, false)),
                    false => items.extend_from_slice(row),
                }
            }
        }
    }

    pub fn insert_all(&mut self, mut members: Vec<Entry>) {
        if members.len() <= self.members.max(1) {
            return members.into_iter().for_each(|(bounds, link)| self.insert(bounds, link));
        }
        if self.members > 0 {
            self.dismantle(self.root, &mut members);
        }
        self.members = members.len();
        self.nodes.reserve(members.len() / 2);
        self.root = self.build(&mut members, ChildRef::branch, true).1;
        self.patience = 4 * self.members;
    }

    /// After an insertion into `at`, rebuilds as much as it takes to keep the tree shallow.
    pub(super) fn keep_balance(&mut self, mut at: ChildRef, depth: u32) {
        // Growth uses up patience faster than members that only leave and come back.
        self.patience = self.patience.saturating_sub(1).min(4 * self.members + 16);
        if self.patience == 0 {
            self.patience = 2 * self.members + 16;
            return self.rebuild(self.root);
        }
        let allowed = |members: usize| members.ilog2() + 2;
        if depth > allowed(self.members) {
            let mut height = 1;
            while at != self.root && height <= allowed(self.count_members(at)) {
                (at, height) = (self.node(at).parent, height + 1);
            }
            self.rebuild(at);
        }
    }

    fn count_members(&self, link: ChildRef) -> usize {
        if !link.is_branch() {
            return 1;
        }
        self.node(link).children().map(|(_, child)| self.count_members(child)).sum()
    }

    fn rebuild(&mut self, top: ChildRef) {
        if self.members < 2 {
            return;
        }
        let parent = self.node(top).parent;
        let mut members = Vec::new();
        self.dismantle(top, &mut members);
        let (bounds, rebuilt) = self.build(&mut members, ChildRef::branch, true);
        self.set_parent(rebuilt, parent);
        if top == self.root {
            self.root = rebuilt;
        } else {
            let above = &mut self.nodes[parent.index()];
            above.set(above.lane_of(top), bounds, rebuilt);
        }
    }

    fn dismantle(&mut self, branch: ChildRef, members: &mut Vec<Entry>) {
        for (bounds, child) in self.node(branch).clone().children() {
            if child.is_branch() {
                self.dismantle(child, members);
            } else {
                members.push((bounds, child));
            }
        }
        self.spare_nodes.push(branch.index());
    }

    fn build(
        &mut self,
        entries: &mut [Entry],
        link_to: fn(usize) -> ChildRef,
        sort: bool,
    ) -> Entry {
        if let [only] = entries {
            return *only;
        }
        let link = link_to(self.new_node());
        self.fill(link, entries, LANES, link_to, sort);
        (self.node(link).whole_bounds(), link)
    }

    /// Shares the entries out among some of the lanes of `node`.
    fn fill(
        &mut self,
        node: ChildRef,
        entries: &mut [Entry],
        lanes: usize,
        link_to: fn(usize) -> ChildRef,
        sort: bool,
    ) {
        let count = entries.len();
        if count <= lanes {
            return entries.iter().for_each(|&(bounds, child)| self.adopt(node, bounds, child));
        }
        if lanes == 1 {
            let (bounds, child) = self.build(entries, link_to, sort);
            return self.adopt(node, bounds, child);
        }
        let mut first_lanes = lanes / 2;
        // Multiples of four fill the lowest nodes.
        let mut split = (count * first_lanes / lanes).next_multiple_of(LANES).min(count - 1);
        if count < lanes + LANES {
            (first_lanes, split) = (1, count + 1 - lanes);
        }
        if sort {
            let whole = bounds_of(entries);
            let giant = (lanes == LANES && count > 4 * LANES).then(|| find_giant(entries, whole));
            if let Some(giant) = giant.flatten() {
                entries.swap(0, giant);
                (first_lanes, split) = (1, 1);
            } else {
                partition(entries, split, whole.width() >= whole.height());
            }
        }
        let (first, second) = entries.split_at_mut(split);
        self.fill(node, first, first_lanes, link_to, sort);
        self.fill(node, second, lanes - first_lanes, link_to, sort);
    }
}

fn bounds_of(entries: &[Entry]) -> Bounds {
    entries.iter().fold(Bounds::EMPTY, |whole, entry| whole.union(entry.0))
}

/// An entry so large that it would swell every box above it, if it sank among the small ones.
fn find_giant(entries: &[Entry], whole: Bounds) -> Option<usize> {
    let least = 0.5 * whole.girth();
    entries.iter().position(|(bounds, _)| bounds.girth() > least)
}

fn partition(entries: &mut [Entry], split: usize, along_x: bool) {
    let middle = |(bounds, _): &Entry| {
        if along_x { bounds.min.x + bounds.max.x } else { bounds.min.y + bounds.max.y }
    };
    entries.select_nth_unstable_by(split, |a, b| middle(a).total_cmp(&middle(b)));
}
