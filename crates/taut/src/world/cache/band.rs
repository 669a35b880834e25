use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU8};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use super::budget::{Account, Budget};
use super::cached_edge::CachedEdge;
use super::dead_ends::Editions;
use super::radii::Band;
use super::successors::{CachedSuccessors, Request};
use crate::geometry::min;
use crate::prefetch::prefetch;
use crate::world::bvh::{Bvh, ChildRef, Node};
use crate::world::scene::{Scene, Tier};
use crate::world::visibility::{NodeId, TangentFinder};
use crate::{Bounds, MAX_COORDINATE};

/// The successors found so far for one band of radii. Threads read and fill it at once, and edits
/// thin it out.
#[derive(Debug)]
pub(crate) struct BandCache {
    pub band: Band,
    pub(super) editions: Editions,
    /// One for each chain of the base.
    pub(super) pages: Vec<OnceLock<Box<Page>>>,
    /// For each page with successors, a box around all that they depend on.
    pub(super) regions: Mutex<Bvh>,
    pub(super) account: Account,
}

/// What is known about the nodes of one chain.
#[derive(Debug, Default)]
pub(super) struct Page {
    pub(super) successors: [OnceLock<CachedSuccessors>; NodeId::PER_CHAIN],
    pub(super) misses: [AtomicU8; NodeId::PER_CHAIN],
    /// The misses for which only an ignored id was to blame, wrapping round.
    id_misses: AtomicU8,
    pub(super) has_region: AtomicBool,
}

const PAGE_BYTES: usize = size_of::<Page>() + size_of::<Node>();

/// The counts of a node's misses at which its successors are looked for.
const FILLING_MISSES: [u8; 4] = [2, 8, 32, 128];
/// The chains that such a look may take in for each miss. All of a node's successors can cost many
/// times what one query needs of them, so they are tried no harder than the misses justify.
const WORK_PER_MISS: usize = 40;
/// The most successors that a node keeps for filters, as a query may have to go through them all.
const MOST_FILTERED: usize = 24;
/// The most of those that are for ignored ids.
const MOST_BY_ID: usize = 4;
/// Most ids are one agent's, and are soon of no more use. So only one such miss in so many counts.
const ID_MISSES_PER_FILL: u8 = 16;

impl BandCache {
    /// `None` if there is no room even for an empty one.
    pub(super) fn new(band: Band, chains: usize, budget: &Arc<Budget>) -> Option<Self> {
        let (editions, pages, regions) = Default::default();
        let mut cache = Self { band, editions, pages, regions, account: Account::new(budget) };
        cache.cover(chains).then_some(cache)
    }

    /// A copy that draws on another budget.
    pub(super) fn copy(&self, budget: &Arc<Budget>) -> Option<Self> {
        let mut copy = Self::new(self.band, self.pages.len(), budget)?;
        copy.editions = self.editions.clone();
        // The lock keeps other threads from adding successors that the copied regions do not hold.
        let regions = self.regions.lock().unwrap_or_else(PoisonError::into_inner);
        for (place, page) in copy.pages.iter_mut().zip(&self.pages) {
            let Some(page) = page.get().filter(|page| page.has_region.load(Relaxed)) else {
                continue;
            };
            let successors = page.successors.clone();
            let page = Page { successors, has_region: true.into(), ..Page::default() };
            copy.account.claim(page.bytes()).then(|| *place = Box::new(page).into())?;
        }
        copy.regions = regions.clone().into();
        Some(copy)
    }

    /// Makes room for pages of this many chains. Fails if the cache cannot go on.
    pub(super) fn cover(&mut self, chains: usize) -> bool {
        let more = chains.saturating_sub(self.pages.len());
        let granted = more == 0 || self.account.claim(more * size_of::<OnceLock<Box<Page>>>());
        if granted {
            self.pages.resize_with(self.pages.len() + more, OnceLock::new);
        }
        granted && !self.editions.have_run_out()
    }

    pub(super) fn bytes(&self) -> usize {
        self.account.bytes()
    }

    /// The successors of a path that comes to a node with a heading.
    #[inline]
    pub fn known(&self, scene: &Scene, node: NodeId, heading: f64) -> Option<&CachedSuccessors> {
        let mut all = self.cell(node)?.get()?.and_wider();
        all.find(|known| known.covers(node, heading) && known.hold_in(scene, node))
    }

    /// The extent of an edge that is known to be a dead end in the whole base.
    #[inline]
    pub fn dead_end(&self, cached: &CachedEdge) -> Option<f64> {
        self.editions.extent(&cached.dead_end, cached.edge.to)
    }

    /// Fails if the scene lacks something within the extent, so that it may be none for others.
    pub fn mark_dead_end(&self, scene: &Scene, cached: &CachedEdge, extent: f64) -> bool {
        let holds = !scene.ignores_within(extent, cached.edge.to);
        if holds {
            self.editions.mark(&cached.dead_end, extent);
        }
        holds
    }

    #[inline]
    fn page(&self, node: NodeId) -> Option<&OnceLock<Box<Page>>> {
        self.pages.get(node.chain()).filter(|_| node.tier() == Tier::Base)
    }

    #[inline]
    fn cell(&self, node: NodeId) -> Option<&OnceLock<CachedSuccessors>> {
        Some(&self.page(node)?.get()?.successors[node.slot()])
    }

    /// Hints that a node's successors may be asked for some time from now.
    #[inline]
    pub fn prefetch_node(&self, node: NodeId) {
        if let Some(cell) = self.cell(node).map(std::ptr::from_ref) {
            prefetch(cell);
            prefetch(cell.wrapping_add(1).wrapping_byte_sub(1));
        }
    }

    /// Hints that the edges of a node, which has been prefetched, are about to be gone through.
    #[inline]
    pub fn prefetch_edges(&self, node: NodeId) {
        if let Some(known) = self.cell(node).and_then(OnceLock::get) {
            prefetch(known.edges.as_ptr());
            prefetch(known.edges.as_ptr().wrapping_byte_add(64));
            known.wider.get().inspect(|&wider| prefetch(&raw const **wider));
        }
    }

    /// Counts a miss, and finds the successors if they are worth it by now. Where a path has come by
    /// a cached edge, other paths are likely to come too.
    #[cold]
    pub fn fill(
        &self,
        scene: &Scene,
        (node, heading): (NodeId, f64),
        is_frequented: bool,
        finder: &mut TangentFinder,
    ) -> Option<&CachedSuccessors> {
        let page = self.page(node)?;
        let page = page.get().or_else(|| self.keep(page, PAGE_BYTES, Box::default))?;
        let (cell, counter) = (&page.successors[node.slot()], &page.misses[node.slot()]);
        let all = || cell.get().into_iter().flat_map(CachedSuccessors::and_wider);
        if let Some(ignored) = &scene.ignored {
            let lacks_ids = |known: &CachedSuccessors| {
                known.covers(node, heading) && known.hold_without(&ignored.base, scene, node)[0]
            };
            let is_put_off = all().any(lacks_ids)
                && (page.id_misses.fetch_add(1, Relaxed) % ID_MISSES_PER_FILL
                    != ID_MISSES_PER_FILL - 1
                    || all().filter(|it| it.absent.lists_owners()).count() >= MOST_BY_ID);
            if is_put_off || all().filter(|it| !it.absent.is_empty()).count() >= MOST_FILTERED {
                return None;
            }
        }
        let misses = counter.fetch_update(Relaxed, Relaxed, |count| count.checked_add(1)).ok()? + 1;
        if !(FILLING_MISSES.contains(&misses) || (misses == 1 && is_frequented)) {
            return None;
        }
        let (narrower, last) = (all().filter(|it| it.hold_in(scene, node)).last(), all().last());
        let found = match self.account.is_full() {
            true => None,
            false => {
                let work = WORK_PER_MISS * usize::from(misses.max(2));
                let request = Request { node, heading, narrower, work };
                Some(CachedSuccessors::find(scene, request, self.band, finder)?)
            }
        };
        // The next miss, for wider successors or with more room, gets the same chance.
        counter.store(misses - 1, Relaxed);
        let found = found?;
        let center = node.disc(scene, 0.0).center;
        let region = Bounds::at(center).grown(min(found.range, 8.0 * MAX_COORDINATE));
        self.widen_region(page, node, region);
        let bytes = found.heap_bytes();
        let kept = match last {
            Some(last) => self
                .keep(&last.wider, bytes + size_of::<CachedSuccessors>(), || found.into())
                .map(Box::as_ref),
            None => self.keep(cell, bytes, || found),
        };
        // Another thread may have kept those for another heading or filter.
        kept.filter(|known| known.covers(node, heading) && known.hold_in(scene, node))
    }

    fn widen_region(&self, page: &Page, node: NodeId, mut region: Bounds) {
        let mut regions = self.regions.lock().unwrap_or_else(PoisonError::into_inner);
        let item = ChildRef::item(node.chain());
        if page.has_region.swap(true, Relaxed) {
            let old = regions.bounds_of(item);
            region = region.union(old);
            if region == old {
                return;
            }
            regions.remove(item, drop);
        }
        regions.insert(region, item);
    }

    /// Stores a value if there is room for it, unless another thread was quicker.
    fn keep<'a, T>(
        &self,
        cell: &'a OnceLock<T>,
        bytes: usize,
        value: impl FnOnce() -> T,
    ) -> Option<&'a T> {
        if self.account.claim(bytes) && cell.set(value()).is_err() {
            self.account.release(bytes);
        }
        cell.get()
    }
}

impl Page {
    pub(super) fn bytes(&self) -> usize {
        let known = self.successors.iter().filter_map(OnceLock::get);
        PAGE_BYTES + known.map(CachedSuccessors::heap_bytes).sum::<usize>()
    }
}
