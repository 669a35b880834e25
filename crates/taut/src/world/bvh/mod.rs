//! The bounding volume hierarchy (BVH) that holds the obstacles' edges, so that they are quick to
//! find and cheap to edit. A node has four children, whose boxes are tested at once (Dammertz,
//! Hanika and Keller, 2008).

mod balance;
mod build;
mod chain;
mod group;
mod node;
mod oriented_box;
mod subset;
mod tree;
mod walk;

pub(crate) use chain::{CORNERS, Chain, Kind, POINTS};
pub(crate) use group::{BOUNDARY, ObstacleIndex};
pub(crate) use node::{ChildRef, LANES, Node};
pub(crate) use tree::Bvh;
pub(crate) use walk::MAX_PENDING;

/// The indices of the set bits, lowest first.
#[inline]
pub(crate) fn bits(mut mask: u32) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let index = (mask != 0).then(|| mask.trailing_zeros() as usize);
        mask &= mask.wrapping_sub(1);
        index
    })
}

/// A mask of the indices below `N` that pass a test. It has no branches, so that it vectorises.
#[inline(always)]
pub(crate) fn mask<const N: usize>(test: impl Fn(usize) -> bool) -> u32 {
    let mut mask = 0;
    for index in 0..N {
        mask |= u32::from(test(index)) << index;
    }
    mask
}
