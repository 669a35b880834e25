//! A priority queue of nodes.

use super::labels::NONE;
use crate::Error;
use crate::prepared::memory::{BudgetVec, MemoryBudget};
use crate::prepared::work::Work;

/// Four children share a cache line, and halve a binary heap's depth.
const ARITY: usize = 4;

/// An indexed heap that gives the least key first, and holds each node once. In a dense graph a
/// node's key falls many times, and stale copies would outnumber the nodes.
#[derive(Debug)]
pub(super) struct Heap {
    items: BudgetVec<(u64, u32)>,
    /// For each node, its place among the items, or [`NONE`].
    places: BudgetVec<u32>,
}

impl Heap {
    /// A heap for no nodes.
    pub fn empty(memory: &MemoryBudget) -> Self {
        Self { items: memory.empty(), places: memory.empty() }
    }

    pub async fn new(work: &mut Work, nodes: usize) -> Result<Self, Error> {
        Ok(Self { items: work.memory.empty(), places: work.tabulate(nodes, |_| NONE).await? })
    }

    /// The least key, and its node.
    #[inline]
    pub fn peek(&self) -> Option<(u64, u32)> {
        self.items.first().copied()
    }

    /// Adds a node, or lowers its key.
    #[inline]
    pub fn push(&mut self, key: u64, node: u32) -> Result<(), Error> {
        let mut at = self.places[node as usize] as usize;
        if at == NONE as usize {
            at = self.items.len();
            self.items.push((key, node))?;
        }
        debug_assert!(key <= self.items[at].0);
        while at > 0 && self.items[(at - 1) / ARITY].0 > key {
            self.put(at, self.items[(at - 1) / ARITY]);
            at = (at - 1) / ARITY;
        }
        self.put(at, (key, node));
        Ok(())
    }

    #[inline]
    pub fn pop(&mut self) -> Option<(u64, u32)> {
        let (top, last) = (self.peek()?, self.items.pop()?);
        let mut at = 0;
        while let Some(child) = self.least_child(at).filter(|&child| self.items[child].0 < last.0) {
            self.put(at, self.items[child]);
            at = child;
        }
        if !self.items.is_empty() {
            self.put(at, last);
        }
        self.places[top.1 as usize] = NONE;
        Some(top)
    }

    #[inline]
    fn least_child(&self, at: usize) -> Option<usize> {
        let first = at * ARITY + 1;
        let children = self.items.get(first..)?;
        let Some([a, b, c, d]) = children.first_chunk::<ARITY>() else {
            return (first..self.items.len()).min_by_key(|&child| self.items[child].0);
        };
        // Which is least cannot be predicted, so it is found without a branch.
        let pairs = [usize::from(b.0 < a.0), 2 + usize::from(d.0 < c.0)];
        Some(first + pairs[usize::from(c.0.min(d.0) < a.0.min(b.0))])
    }

    #[inline]
    fn put(&mut self, at: usize, item: (u64, u32)) {
        self.items[at] = item;
        self.places[item.1 as usize] = at as u32;
    }
}
