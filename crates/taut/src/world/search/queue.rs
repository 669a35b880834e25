use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::world::graph::NodeId;

/// A way on from a visit, waiting for its turn.
#[derive(Clone, Copy, Debug)]
pub(super) struct Offer {
    pub cost: f64,
    pub heading: f64,
    pub parent: u32,
    pub node: NodeId,
    pub kind: Kind,
    pub converges: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    /// An edge to the node that is clear.
    Clear,
    /// An edge that is clear of the obstacles that stand still.
    ClearOfStill,
    /// An edge that is tested only if its turn comes, as most never do.
    Untested,
    /// The last piece, to the target, untested.
    Finish,
    /// The parent's edges whose estimates are above `cost`, which are yet to be looked for.
    Rest,
    /// The same, but only those to moving obstacles.
    MovingRest,
}

/// Offers in order of their estimate of the whole path's length.
#[derive(Clone, Debug, Default)]
pub(super) struct Queue {
    /// An estimate's bits, a tie-break, and the index of the offer.
    heap: BinaryHeap<Reverse<u128>>,
    offers: Vec<Offer>,
}

impl Queue {
    pub fn clear(&mut self) {
        self.heap.clear();
        self.offers.clear();
    }

    /// The tie-break must follow from geometry alone, so that equal paths are chosen the same way
    /// however the obstacles are stored and whatever is cached.
    #[inline]
    pub fn push(&mut self, estimate: f64, tie_break: u32, offer: Offer) {
        let rest = u64::from(tie_break) << 32 | self.offers.len() as u64;
        self.heap.push(Reverse(u128::from(estimate.to_bits()) << 64 | u128::from(rest)));
        self.offers.push(offer);
    }

    #[inline]
    pub fn pop(&mut self) -> Option<(f64, Offer)> {
        let Reverse(key) = self.heap.pop()?;
        Some((f64::from_bits((key >> 64) as u64), self.offers[key as u32 as usize]))
    }

    #[inline]
    pub fn peek(&self) -> Option<&Offer> {
        self.offers.get(self.heap.peek()?.0 as u32 as usize)
    }

    pub fn least_estimate(&self) -> f64 {
        self.heap.peek().map_or(f64::INFINITY, |key| f64::from_bits((key.0 >> 64) as u64))
    }
}
