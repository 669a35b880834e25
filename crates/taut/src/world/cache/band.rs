use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU8, AtomicUsize};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use super::CachedSuccessors;
use super::cached_edge::Edition;
use crate::counters::Counter;
use crate::geometry::{Side, min};
use crate::prefetch::prefetch;
use crate::world::bvh::{Bvh, ChildRef, Node};
use crate::world::scene::{Scene, Tier};
use crate::world::visibility::{Corner, NodeId, TangentFinder};
use crate::{Bounds, MAX_COORDINATE};

/// The fans found so far for one radius. Threads read and fill it at once; edits thin it out.
#[derive(Debug)]
pub(crate) struct BandCache {
    radius: f64,
    edition: Edition,
    /// One for each chain that stands still.
    pages: Vec<OnceLock<Box<Page>>>,
    /// For each page with fans, a box around all that they depend on.
    regions: Mutex<Bvh>,
    bytes: AtomicUsize,
    budget: Arc<Budget>,
}

/// The memory that all layers of a world share.
#[derive(Debug)]
pub(super) struct Budget {
    pub limit: usize,
    pub used: AtomicUsize,
    /// How often something was not kept for lack of room.
    pub refusals: AtomicUsize,
}

#[derive(Debug, Default)]
struct Page {
    fans: [OnceLock<CachedSuccessors>; NodeId::PER_CHAIN],
    misses: [AtomicU8; NodeId::PER_CHAIN],
    has_region: AtomicBool,
}

const PAGE_BYTES: usize = size_of::<Page>() + size_of::<Node>();

/// The chains that a fan may look at for each time that it was missed.
///
/// A fan can cost many times what one query needs of it, so it is tried only when a node has been
/// asked for 2, 8, 32 and 128 times, and no harder than those misses justify.
const WORK_PER_MISS: usize = 40;

impl BandCache {
    /// `None` if there is no room even for an empty one.
    pub(super) fn new(radius: f64, chains: usize, budget: &Arc<Budget>) -> Option<Self> {
        let (regions, bytes) = (Mutex::default(), AtomicUsize::new(0));
        let mut layer = Self {
            radius,
            edition: Edition(1),
            pages: Vec::new(),
            regions,
            bytes,
            budget: budget.clone(),
        };
        layer.cover(chains).then_some(layer)
    }

    /// Makes room for pages of this many chains, if the budget allows.
    pub(super) fn cover(&mut self, chains: usize) -> bool {
        let more = chains.saturating_sub(self.pages.len());
        let granted = more == 0 || self.claim(more * size_of::<OnceLock<Box<Page>>>());
        if granted {
            self.pages.resize_with(self.pages.len() + more, OnceLock::new);
        }
        granted
    }

    pub(super) fn bytes(&self) -> usize {
        self.bytes.load(Relaxed)
    }

    /// The fan for a path that comes to a node with a heading, if it is known or worth making now.
    #[inline]
    pub fn fan(
        &self,
        scene: &Scene,
        (node, heading): (NodeId, f64),
        finder: &mut TangentFinder,
    ) -> Option<&CachedSuccessors> {
        let known = self.known_fan(node, heading);
        if known.is_some() { Counter::CacheHits } else { Counter::CacheMisses }.add(1);
        known.or_else(|| self.fill(scene, (node, heading), finder))
    }

    #[inline]
    pub fn known_fan(&self, node: NodeId, heading: f64) -> Option<&CachedSuccessors> {
        self.cell(node)?.get()?.and_wider().find(|fan| fan.covers(node, heading))
    }

    #[inline]
    pub fn edition(&self) -> Edition {
        self.edition
    }

    /// Voids what is known about dead ends. Fails if there are no more editions.
    pub(super) fn renew_edition(&mut self) -> bool {
        self.edition.0.checked_add(1).map(|next| self.edition = Edition(next)).is_some()
    }

    #[inline]
    fn cell(&self, node: NodeId) -> Option<&OnceLock<CachedSuccessors>> {
        let page = self.pages.get(node.chain()).filter(|_| node.tier() == Tier::Base)?;
        Some(&page.get()?.fans[node.slot()])
    }

    /// Hints that a node's fan may be asked for some time from now.
    #[inline]
    pub fn expect(&self, node: NodeId) {
        if let Some(cell) = self.cell(node).map(std::ptr::from_ref) {
            prefetch(cell);
            prefetch(cell.wrapping_add(1).wrapping_byte_sub(1));
        }
    }

    /// Hints that a node's fan, which has been expected, is about to be gone through.
    #[inline]
    pub fn expect_soon(&self, node: NodeId) {
        if let Some(fan) = self.cell(node).and_then(OnceLock::get) {
            prefetch(fan.spokes.as_ptr());
            prefetch(fan.spokes.as_ptr().wrapping_byte_add(64));
            fan.wider.get().inspect(|&wider| prefetch(&raw const **wider));
        }
    }

    #[cold]
    fn fill(
        &self,
        scene: &Scene,
        (node, heading): (NodeId, f64),
        finder: &mut TangentFinder,
    ) -> Option<&CachedSuccessors> {
        let page = self.pages.get(node.chain()).filter(|_| node.tier() == Tier::Base)?;
        let page = match page.get() {
            Some(page) => page,
            None => self.keep(page, PAGE_BYTES, Box::default)?,
        };
        let count = |misses: u8| misses.checked_add(1);
        let misses = page.misses[node.slot()].fetch_update(Relaxed, Relaxed, count).ok()? + 1;
        if !matches!(misses, 2 | 8 | 32 | 128) {
            return None;
        }
        let work = WORK_PER_MISS * usize::from(misses);
        if self.budget.refusals.load(Relaxed) > 0 {
            self.budget.refusals.fetch_add(1, Relaxed);
            page.misses[node.slot()].store(misses - 1, Relaxed);
            return None;
        }
        let cell = &page.fans[node.slot()];
        let narrower = cell.get().and_then(|fan| fan.and_wider().last());
        let fan =
            CachedSuccessors::new(scene, (node, heading), self.radius, (narrower, work), finder)?;
        // The next miss, for a wider fan, gets the same chance.
        page.misses[node.slot()].store(misses - 1, Relaxed);
        let disc = node.disc(scene, self.radius);
        let range = fan.range(disc.radius, self.radius) + 2.0 * disc.tolerance();
        self.widen_region(
            page,
            node,
            Bounds::at(disc.center).grown(min(range, 8.0 * MAX_COORDINATE)),
        );
        let kept = match narrower {
            Some(narrower) => {
                self.keep(&narrower.wider, fan.bytes(), || fan.into()).map(Box::as_ref)
            }
            None => self.keep(cell, fan.bytes() - size_of::<CachedSuccessors>(), || fan),
        };
        // Another thread may have kept a fan for another heading.
        kept.filter(|fan| fan.covers(node, heading))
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
        if self.claim(bytes) && cell.set(value()).is_err() {
            self.release(bytes);
        }
        cell.get()
    }

    fn claim(&self, bytes: usize) -> bool {
        let Budget { limit, used, refusals } = &*self.budget;
        let within_limit = |used: usize| Some(used + bytes).filter(|total| total <= limit);
        let granted = used.fetch_update(Relaxed, Relaxed, within_limit).is_ok();
        if granted {
            self.bytes.fetch_add(bytes, Relaxed);
        } else {
            refusals.fetch_add(1, Relaxed);
        }
        granted
    }

    fn release(&self, bytes: usize) {
        self.bytes.fetch_sub(bytes, Relaxed);
        self.budget.used.fetch_sub(bytes, Relaxed);
    }

    /// Drops the page of a chain that was removed.
    pub(super) fn forget_chain(&mut self, chain: usize) {
        let Some(page) = self.pages[chain].take() else { return };
        if page.has_region.load(Relaxed) {
            let regions = self.regions.get_mut().unwrap_or_else(PoisonError::into_inner);
            regions.remove(ChildRef::item(chain), drop);
        }
        let fans = page.fans.iter().filter_map(OnceLock::get);
        self.release(PAGE_BYTES + fans.map(heap_bytes).sum::<usize>());
    }

    /// Drops the fans that an obstacle coming or going within `area` could change, and returns
    /// how many it looked at.
    pub(super) fn forget_near(&mut self, scene: &Scene, area: Bounds) -> usize {
        let regions = self.regions.get_mut().unwrap_or_else(PoisonError::into_inner);
        let (mut freed, mut looked_at) = (0, 0);
        let near = |region: Bounds| region.intersects(area);
        regions.for_each(regions.root(), near, |chain| {
            let Some(page) = self.pages[chain].get_mut() else { return };
            for (slot, cell) in page.fans.iter_mut().enumerate() {
                let Some(fan) = cell.get() else { continue };
                looked_at += 1;
                let node = NodeId::new(Tier::Base, chain, slot / 2, Side::BOTH[slot % 2]);
                let changes = Corner::of(scene, node, self.radius).is_none_or(|corner| {
                    fan.and_wider().any(|fan| fan.influence(corner, self.radius)(area))
                });
                if changes {
                    freed += heap_bytes(fan);
                    cell.take();
                    *page.misses[slot].get_mut() = 0;
                }
            }
        });
        self.release(freed);
        looked_at
    }
}

/// What a fan in a page takes outside it.
fn heap_bytes(fan: &CachedSuccessors) -> usize {
    fan.and_wider().map(CachedSuccessors::bytes).sum::<usize>() - size_of::<CachedSuccessors>()
}

impl Drop for BandCache {
    fn drop(&mut self) {
        self.release(self.bytes());
    }
}
