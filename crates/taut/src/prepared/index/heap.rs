use crate::Error;
use crate::prepared::memory::{BudgetVec, MemoryBudget};

/// A queue of nodes that gives the least key first.
#[derive(Debug)]
pub(super) struct Heap(BudgetVec<(u64, u32)>);

const ARITY: usize = 4;

impl Heap {
    pub fn new(memory: &MemoryBudget) -> Self {
        Self(memory.empty())
    }

    pub fn least(&self) -> Option<u64> {
        self.0.first().map(|item| item.0)
    }

    #[inline]
    pub fn push(&mut self, key: u64, node: u32) -> Result<(), Error> {
        let mut at = self.0.len();
        self.0.push((key, node))?;
        let items = &mut self.0[..];
        while at > 0 && items[(at - 1) / ARITY].0 > key {
            items[at] = items[(at - 1) / ARITY];
            at = (at - 1) / ARITY;
        }
        items[at] = (key, node);
        Ok(())
    }

    #[inline]
    pub fn pop(&mut self) -> Option<(u64, u32)> {
        let last = self.0.pop()?;
        let items = &mut self.0[..];
        let Some(&top) = items.first() else { return Some(last) };
        let mut at = 0;
        loop {
            let children = at * ARITY + 1..items.len().min(at * ARITY + 1 + ARITY);
            match children.min_by_key(|&child| items[child].0) {
                Some(child) if items[child].0 < last.0 => (items[at], at) = (items[child], child),
                _ => break,
            }
        }
        items[at] = last;
        Some(top)
    }
}
