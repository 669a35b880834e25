//! What a search knows about one cell.

use crate::grid::cell::Direction;

/// Whether a cell has been expanded.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) enum State {
    #[default]
    Open,
    /// Expanded out of order. A better path may yet open it again.
    Provisional,
    /// A goal that was reported, and is expanded only if the search goes on.
    Reached,
    Closed,
}

/// A cell's place in the search tree.
#[derive(Clone, Copy)]
#[repr(align(16))]
pub(crate) struct Node {
    /// The cost of the best path known, as a [`Metric`](super::metric::Metric) encodes it.
    pub cost: u64,
    /// Packed. A start is its own parent.
    pub parent: u32,
    /// The search that wrote it. To any other, the cell is unvisited.
    pub stamp: u16,
    /// The direction of the last step here.
    pub arrival: Direction,
    pub state: State,
}

impl Node {
    /// Whether a cost is the best yet in the search with this stamp.
    #[inline(always)]
    pub fn is_improved_by(&self, cost: u64, stamp: u16) -> bool {
        // One comparison serves for both, as no node has a later stamp.
        let joined = |high: u16, low: u64| u128::from(high) << 64 | u128::from(low);
        joined(self.stamp, cost) < joined(stamp, self.cost)
    }

    #[inline(always)]
    pub fn is_expanded(&self) -> bool {
        matches!(self.state, State::Provisional | State::Closed)
    }

    /// Whether the search with this stamp has expanded it in order.
    #[inline(always)]
    pub fn is_closed(&self, stamp: u16) -> bool {
        (self.stamp == stamp) & (self.state == State::Closed)
    }

    /// Whether the search with this stamp knows its cost to be the least.
    #[inline(always)]
    pub fn is_settled(&self, stamp: u16) -> bool {
        u32::from(self.stamp) << 8 | self.state as u32
            >= u32::from(stamp) << 8 | State::Reached as u32
    }
}

pub(super) const UNVISITED: Node =
    Node { cost: 0, parent: 0, stamp: 0, arrival: Direction::EAST, state: State::Open };
