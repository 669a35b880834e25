//! Builds parts of a [`Bvh`] from the top down, by splitting at the median.

use super::{Bvh, ChildRef, LANES};
use crate::Bounds;
use crate::counters::Counter;

pub(crate) type Entry = (Bounds, ChildRef);

/// Runs of edges along an outline lie close together as they are, if there are this few.
const UNSORTED_BUNDLE: usize = 16;

/// Boxes mostly overlap if their girths add up to this many times that of the box round them.
const OVERLAP: f64 = 1.5;

/// How entries are shared out between two parts of a node.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Split {
    InOrder,
    /// By place, with as many entries for each lane.
    ByCount,
    /// By place, with as many members for each lane, where some entries are whole branches.
    ByWeight,
}

impl Bvh {
    /// Ties the items of one obstacle into a member, which is not yet in the tree.
    pub(super) fn bundle(&mut self, items: &mut [Entry]) -> Entry {
        self.build(
            items,
            ChildRef::bundle,
            if items.len() > UNSORTED_BUNDLE { Split::ByCount } else { Split::InOrder },
        )
    }

    /// Ties neighbours along an outline under nodes for as long as their boxes mostly overlap.
    /// Sorting such boxes by their centres would mix spikes from all along a comb.
    pub(super) fn tie_overlapping(&mut self, items: &mut Vec<Entry>) {
        for _ in 0..items.len().ilog(LANES) {
            for row in std::mem::take(items).chunks_mut(LANES) {
                match row.iter().map(|entry| entry.0.girth()).sum::<f64>()
                    > OVERLAP * bounds_of(row).girth()
                {
                    true => items.push(self.build(row, ChildRef::bundle, Split::InOrder)),
                    false => items.extend_from_slice(row),
                }
            }
        }
    }

    pub fn insert_all(&mut self, mut members: Vec<Entry>) {
        if members.len() <= self.members.max(1) {
            return members.into_iter().for_each(|(bounds, member)| self.insert(bounds, member));
        }
        if self.members > 0 {
            self.dismantle(self.root, 0, &mut members);
        }
        self.members = members.len();
        self.nodes.reserve(members.len() / 2);
        self.root = self.build(&mut members, ChildRef::branch, Split::ByCount).1;
    }

    /// Takes apart a branch and those below it that have more than `spared` members.
    pub(super) fn dismantle(&mut self, branch: ChildRef, spared: u32, entries: &mut Vec<Entry>) {
        for (bounds, child) in self.node(branch).clone().children() {
            if child.is_branch() && self.weight(child) > spared {
                self.dismantle(child, spared, entries);
            } else {
                entries.push((bounds, child));
            }
        }
        Counter::BvhNodes.add(1);
        self.spare_nodes.push(branch.index());
    }

    pub(super) fn build(
        &mut self,
        entries: &mut [Entry],
        refer: fn(usize) -> ChildRef,
        how: Split,
    ) -> Entry {
        if let [only] = entries {
            return *only;
        }
        let node = refer(self.new_node());
        self.fill(node, entries, LANES, refer, how);
        (self.node(node).whole_bounds(), node)
    }

    /// Shares the entries out among some of the lanes of `node`.
    fn fill(
        &mut self,
        node: ChildRef,
        entries: &mut [Entry],
        lanes: usize,
        refer: fn(usize) -> ChildRef,
        how: Split,
    ) {
        let count = entries.len();
        if count <= lanes {
            return entries.iter().for_each(|&(bounds, child)| self.adopt(node, bounds, child));
        }
        if lanes == 1 {
            let (bounds, child) = self.build(entries, refer, how);
            return self.adopt(node, bounds, child);
        }
        let mut first_lanes = lanes / 2;
        // Multiples of four fill the lowest nodes.
        let mut split = (count * first_lanes / lanes).next_multiple_of(LANES).min(count - 1);
        if count < lanes + LANES {
            (first_lanes, split) = (1, count + 1 - lanes);
        }
        if how != Split::InOrder {
            let whole = bounds_of(entries);
            let giant = (lanes == LANES && count > 4 * LANES).then(|| find_giant(entries, whole));
            if let Some(giant) = giant.flatten() {
                entries.swap(0, giant);
                (first_lanes, split) = (1, 1);
            } else {
                let along_x = whole.width() >= whole.height();
                let middle = |(bounds, _): &Entry| {
                    if along_x { bounds.min.x + bounds.max.x } else { bounds.min.y + bounds.max.y }
                };
                let order = |a: &Entry, b: &Entry| middle(a).total_cmp(&middle(b));
                if how == Split::ByWeight && count >= lanes + LANES {
                    entries.sort_unstable_by(order);
                    split = self.weighted_split(entries, first_lanes, lanes);
                } else {
                    entries.select_nth_unstable_by(split, order);
                }
            }
        }
        let (first, second) = entries.split_at_mut(split);
        self.fill(node, first, first_lanes, refer, how);
        self.fill(node, second, lanes - first_lanes, refer, how);
    }

    /// How many of the entries hold the share of the members that is due to the first lanes.
    fn weighted_split(&self, entries: &[Entry], first_lanes: usize, lanes: usize) -> usize {
        let weights = entries.iter().map(|entry| self.weight(entry.1) as usize);
        let (due, mut sum) = (weights.clone().sum::<usize>() * first_lanes / lanes, 0);
        let fitting = weights.take_while(|weight| {
            sum += weight;
            sum - weight / 2 <= due
        });
        fitting.count().clamp(1, entries.len() - 1)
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
