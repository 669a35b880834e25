use crate::geometry::min;
use crate::pool::capacity_bytes;
use crate::world::bvh::CORNERS;
use crate::world::visibility::NodeId;

/// The index of no visit.
pub(super) const NO_VISIT: u32 = u32::MAX;

/// What a search knows about each corner. Its size and its clearing follow what was explored.
#[derive(Clone, Debug, Default)]
pub(super) struct Marks {
    /// For each chain, its page counted from 1, or 0.
    directory: Vec<u32>,
    pages: Vec<Page>,
}

#[derive(Clone, Debug)]
pub(super) struct Page {
    /// An upper bound on each corner's cost, from an edge that is known to be clear.
    pub bounds: [f64; CORNERS],
    /// The latest visit, from either side.
    pub visits: [u32; CORNERS],
    chain: u32,
}

/// How much two costs must differ to be sure that it is not by rounding.
#[inline]
pub(super) fn cost_margin(cost: f64, tolerance: f64) -> f64 {
    cost * 1e-13 + tolerance
}

impl Page {
    /// Notes that a clear edge reaches a corner at a cost, so that dearer ones need no test.
    #[inline(always)]
    pub fn lower_bound(&mut self, node: NodeId, cost: f64, tolerance: f64) {
        let bound = &mut self.bounds[node.corner()];
        *bound = min(*bound, cost + cost_margin(cost, tolerance));
    }
}

impl Marks {
    pub fn clear(&mut self) {
        self.pages.drain(..).for_each(|page| self.directory[page.chain as usize] = 0);
    }

    pub fn heap_bytes(&self) -> usize {
        capacity_bytes(&self.directory) + capacity_bytes(&self.pages)
    }

    #[inline]
    pub fn latest_visit(&self, node: NodeId) -> u32 {
        match self.directory.get(node.page()) {
            None | Some(0) => NO_VISIT,
            Some(&page) => self.pages[page as usize - 1].visits[node.corner()],
        }
    }

    #[inline]
    pub fn bound(&self, node: NodeId) -> f64 {
        match self.directory.get(node.page()) {
            None | Some(0) => f64::INFINITY,
            Some(&page) => self.pages[page as usize - 1].bounds[node.corner()],
        }
    }

    #[inline]
    pub fn page(&mut self, node: NodeId) -> &mut Page {
        match self.directory.get(node.page()) {
            None | Some(0) => self.new_page(node.page()),
            Some(&page) => &mut self.pages[page as usize - 1],
        }
    }

    #[cold]
    fn new_page(&mut self, chain: usize) -> &mut Page {
        if self.directory.len() <= chain {
            self.directory.resize(chain + 1, 0);
        }
        self.directory[chain] = self.pages.len() as u32 + 1;
        let (bounds, visits) = ([f64::INFINITY; CORNERS], [NO_VISIT; CORNERS]);
        self.pages.push_mut(Page { bounds, visits, chain: chain as u32 })
    }
}
