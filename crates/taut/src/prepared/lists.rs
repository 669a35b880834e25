use std::ops::Range;

use super::memory::{BudgetVec, MemoryBudget};
use super::work::Work;
use crate::Error;

/// Many short lists, end to end in one block.
#[derive(Debug)]
pub(super) struct Lists<T> {
    /// Where each list ends.
    ends: BudgetVec<u32>,
    items: BudgetVec<T>,
}

impl<T: Copy + Send + Sync> Lists<T> {
    pub fn new(memory: &MemoryBudget) -> Self {
        Self { ends: memory.empty(), items: memory.empty() }
    }

    /// Sorts the items of some sources into `count` lists, keeping their order. Each item comes
    /// with the number of its list, and each source is asked twice.
    pub async fn gather<I: IntoIterator<Item = (u32, T)>>(
        work: &mut Work,
        count: usize,
        (sources, effort_each): (usize, usize),
        items_of: impl Fn(usize) -> I + Sync,
    ) -> Result<Self, Error>
    where
        T: Default,
    {
        let (mut ends, mut total) = (work.tabulate(count, |_| 0_u32).await?, 0);
        work.repeat(0..sources, effort_each, |source| {
            items_of(source).into_iter().for_each(|(list, _)| ends[list as usize] += 1);
            Ok(())
        })
        .await?;
        work.repeat(0..count, 1, |list| {
            total += std::mem::replace(&mut ends[list], total as u32) as usize;
            Ok(())
        })
        .await?;
        let mut items = work.tabulate(total, |_| T::default()).await?;
        work.repeat(0..sources, effort_each, |source| {
            for (list, item) in items_of(source) {
                items[ends[list as usize] as usize] = item;
                ends[list as usize] += 1;
            }
            Ok(())
        })
        .await?;
        Ok(Self { ends, items })
    }

    /// Adds a list.
    pub fn push(&mut self, items: impl IntoIterator<Item = T>) -> Result<(), Error> {
        self.items.extend(items)?;
        self.ends.push(self.items.end())
    }

    /// The number of lists.
    pub fn len(&self) -> usize {
        self.ends.len()
    }

    /// The items of all lists.
    pub fn items(&self) -> &[T] {
        &self.items
    }

    /// Where a list lies among [`items`](Self::items).
    #[inline]
    pub fn range(&self, list: u32) -> Range<usize> {
        let start = list.checked_sub(1).map_or(0, |before| self.ends[before as usize]);
        start as usize..self.ends[list as usize] as usize
    }

    #[inline]
    pub fn get(&self, list: u32) -> &[T] {
        &self.items[self.range(list)]
    }

    pub fn get_mut(&mut self, list: u32) -> &mut [T] {
        let range = self.range(list);
        &mut self.items[range]
    }
}
