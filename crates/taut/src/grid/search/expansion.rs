//! Relaxing the successors of one cell.

use super::goal_set::GoalSet;
use super::metric::Metric;
use super::node::{Node, State};
use super::nodes::Nodes;
use super::open_list::OpenList;
use crate::grid::cell::{Cell, Direction};

/// A way to generate a cell's successors.
pub(super) trait Successors<M> {
    /// Calls [`Expansion::relax`] for each cell to which a shortest path may go next.
    fn relax_all(&mut self, from: &mut Expansion<'_, M>);
}

/// The cell being expanded, and the search that its successors enter.
pub(super) struct Expansion<'a, M> {
    pub cell: Cell,
    pub index: u32,
    pub cost: u64,
    /// `None` at a start.
    pub arrival: Option<Direction>,
    /// Its key in the open list: cost plus heuristic.
    pub key: u64,
    /// Keys below this count as equal to that.
    pub tie: u64,
    pub stamp: u16,
    pub metric: M,
    pub nodes: &'a mut Nodes,
    pub open: &'a mut OpenList,
    pub goals: &'a GoalSet,
}

impl<M: Metric> Expansion<'_, M> {
    /// Opens a cell, if this cost is its best yet.
    #[inline(always)]
    pub fn relax(&mut self, to: Cell, arrival: Direction, cost: u64) {
        let index = self.nodes.index_of(to);
        if self.nodes.all[index as usize].is_improved_by(cost + M::ROUNDING, self.stamp) {
            self.improve(index, to, arrival, cost);
        }
    }

    /// Opens a cell for which this cost is known to be the best yet.
    #[inline(always)]
    pub fn improve(&mut self, index: u32, to: Cell, arrival: Direction, cost: u64) {
        let node = &mut self.nodes.all[index as usize];
        // Only rounding can make a path to a settled cell look better.
        if M::ROUNDING > 0 && node.is_settled(self.stamp) {
            return;
        }
        let (parent, stamp) = (self.cell.pack(), self.stamp);
        *node = Node { cost, parent, stamp, arrival, state: State::Open };
        let key = self.metric.with_estimate(cost, self.goals.estimate(to, M::HEXAGONS));
        debug_assert!(M::ROUNDING > 0 || key >= self.key, "the heuristic is not consistent");
        if key < self.tie {
            self.open.push_tie(key.max(self.key), index);
        } else {
            self.open.push(self.metric.bucket(key), key, index);
        }
    }
}
