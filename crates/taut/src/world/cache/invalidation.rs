//! What an edit to the base does to the cache of one band.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::{OnceLock, PoisonError};

use super::band::BandCache;
use super::repair::NewObstacle;
use crate::Bounds;
use crate::geometry::Side;
use crate::world::bvh::ChildRef;
use crate::world::scene::{Scene, Tier};
use crate::world::visibility::NodeId;

/// A change to the base.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Edit<'a> {
    /// This member has come into it.
    Insert(ChildRef),
    /// An obstacle has left it, and freed these chains.
    Remove(&'a [usize]),
}

/// An insert repairs no more nodes than this, and drops the others, so that it stays brief.
const MOST_REPAIRS: usize = 256;

impl BandCache {
    /// Repairs or drops the successors that an edit within `area` could change. Returns how many
    /// nodes it checked.
    pub(super) fn invalidate(&mut self, scene: &Scene, area: Bounds, edit: Edit<'_>) -> usize {
        self.editions.advance(area);
        let Self { band, pages, regions, account, .. } = self;
        let regions = regions.get_mut().unwrap_or_else(PoisonError::into_inner);
        let obstacle = match edit {
            Edit::Insert(member) if band.is_exact() => NewObstacle::new(scene, member, area),
            Edit::Insert(_) => None,
            Edit::Remove(chains) => {
                for &chain in chains {
                    let Some(page) = pages.get_mut(chain).and_then(OnceLock::take) else {
                        continue;
                    };
                    if page.has_region.load(Relaxed) {
                        regions.remove(ChildRef::item(chain), drop);
                    }
                    account.release(page.bytes());
                }
                None
            }
        };
        let (mut checked, mut repairs) = (0, 0..MOST_REPAIRS);
        let is_near = |region: Bounds| region.intersects(area);
        regions.for_each(regions.root(), is_near, |chain| {
            let Some(page) = pages[chain].get_mut() else { return };
            for (slot, cell) in page.successors.iter_mut().enumerate() {
                let Some(known) = cell.get_mut() else { continue };
                let node = NodeId::new(Tier::Base, chain, slot / 2, Side::BOTH[slot % 2]);
                let center = node.disc(scene, 0.0).center;
                checked += 1;
                if !known.and_wider().any(|known| known.may_depend_on(center, node.side(), area)) {
                    continue;
                }
                account.release(known.heap_bytes());
                let is_repaired = obstacle.as_ref().is_some_and(|obstacle| {
                    repairs.next().is_some()
                        && known.repair(scene, (node, band.least), obstacle).is_some()
                });
                if !(is_repaired && account.claim(known.heap_bytes())) {
                    cell.take();
                    *page.misses[slot].get_mut() = 0;
                }
            }
        });
        checked
    }
}
