//! The labels and trees, once they are built.

use crate::Error;
use crate::geometry::Side;
use crate::prefetch::prefetch;
use crate::prepared::lists::Lists;
use crate::prepared::memory::BudgetVec;

/// Stands in for an index where there is none.
pub(in crate::prepared) const NONE: u32 = u32::MAX;

/// A place in a tree has 24 bits, with a few values to spare.
const MAX_NODES: usize = 16_000_000;

pub(in crate::prepared) fn check_node_count(count: usize) -> Result<(), Error> {
    if count <= MAX_NODES {
        return Ok(());
    }
    Err(Error::invalid(format!(
        "the map has over {MAX_NODES} places where a path can turn, which is too many to prepare"
    )))
}

/// For each node, its edges. Every edge must be listed from both ends.
pub(in crate::prepared) type Graph = Lists<Edge>;

#[derive(Clone, Copy, Debug, Default)]
pub(in crate::prepared) struct Edge {
    pub to: u32,
    /// Finite, and 0 or more.
    pub length: f64,
}

/// The entries in a line of the processor's cache.
pub(in crate::prepared) const ENTRIES_PER_LINE: usize = 64 / size_of::<Entry>();
/// A query seldom reads further into a sorted label than this many lines.
const LINES_PREFETCHED: usize = 3;

/// A hub in a node's label.
#[derive(Clone, Copy, Debug)]
pub(in crate::prepared) struct Entry {
    /// Hubs are numbered from the most important, which keeps the busy ones close in memory.
    pub(super) hub: u32,
    /// The node's place in the hub's tree, above a byte that is the map's to use.
    pub(super) place_and_key: u32,
    pub(super) distance: f64,
}

impl Entry {
    #[inline]
    pub(super) fn place(self) -> u32 {
        self.place_and_key >> 8
    }

    #[inline]
    fn key(self) -> u8 {
        self.place_and_key as u8
    }
}

/// A node in a hub's tree.
#[derive(Clone, Copy, Debug)]
pub(super) struct TreeNode {
    pub(super) node: u32,
    /// The place of the next node towards the hub, which is at place 0.
    pub(super) parent: u32,
}

/// The label of each node, and the tree of each hub.
#[derive(Debug)]
pub(in crate::prepared) struct HubLabels {
    /// A label's last entry is the node's own.
    pub(super) labels: BudgetVec<BudgetVec<Entry>>,
    pub(super) trees: BudgetVec<BudgetVec<TreeNode>>,
}

impl HubLabels {
    /// The number of nodes, each of which is a hub too.
    #[inline]
    pub fn len(&self) -> usize {
        self.labels.len()
    }

    #[inline]
    pub fn label(&self, node: u32) -> &[Entry] {
        &self.labels[node as usize]
    }

    /// Sorts a label by a key of the next node towards each hub, between two copies of the node's
    /// own entry.
    pub fn sort_label(&mut self, node: u32, key_of: impl Fn(u32) -> u8) -> Result<(), Error> {
        let label = &mut self.labels[node as usize];
        let own = label.len() - 1;
        label.push(label[own])?;
        label.trim();
        label.swap(0, own);
        for entry in &mut label[1..=own] {
            let tree = &self.trees[entry.hub as usize];
            let next = tree[tree[entry.place() as usize].parent as usize].node;
            entry.place_and_key |= u32::from(key_of(next));
        }
        label[1..=own]
            .sort_unstable_by_key(|entry| u64::from(entry.key()) << 32 | u64::from(entry.hub));
        Ok(())
    }

    /// The node's own entry in a sorted label, and those from a key upwards, to the left, or
    /// downwards, to the right. Without a key, all of them.
    #[inline]
    pub fn entries_beyond(&self, node: u32, side: Side, key: Option<u8>) -> &[Entry] {
        let label = self.label(node);
        let others = label[1..label.len() - 1].iter();
        match (key, side) {
            (None, _) => &label[1..],
            (Some(key), Side::Left) => {
                let count = others.rev().take_while(|entry| entry.key() >= key).count();
                &label[label.len() - 1 - count..]
            }
            (Some(key), Side::Right) => {
                &label[..=others.take_while(|entry| entry.key() <= key).count()]
            }
        }
    }

    /// Starts to fetch the end of a label at which [`entries_beyond`](Self::entries_beyond) begins.
    #[inline]
    pub fn prefetch(&self, node: u32, side: Side) {
        let label = self.label(node);
        let span = (LINES_PREFETCHED - 1) * ENTRIES_PER_LINE + 1;
        let first = if side == Side::Left { label.len().saturating_sub(span) } else { 0 };
        label[first..]
            .iter()
            .step_by(ENTRIES_PER_LINE)
            .take(LINES_PREFETCHED)
            .for_each(|entry| prefetch(entry));
    }
}
