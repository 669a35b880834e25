//! What each place costs, for one filter.

use std::ops::ControlFlow;
use std::sync::Arc;

use super::layer::{Entry, Layer};
use crate::geometry::{Segment, min};
use crate::sort::Sort;
use crate::world::bvh::{CORNERS, bits};
use crate::world::capsule::Capsule;
use crate::{Bounds, Error, Filter, Point};

/// A world's terrain as a filter sees it. A clone is a snapshot.
#[derive(Clone, Debug, Default)]
pub(crate) struct CostMap {
    pub(super) layer: Option<Arc<Layer>>,
    pub filter: Filter,
}

impl CostMap {
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.layer.as_ref().is_none_or(|layer| layer.index.is_empty())
    }

    /// Whether no edit of terrain lies between two snapshots.
    /// The share by which a cost may exceed the least.
    pub fn accuracy(&self) -> f64 {
        self.filter.terrain_accuracy().unwrap_or(Filter::DEFAULT_ACCURACY)
    }

    /// The one cost of all that is within a budget of some starts, unless there may be several. Each
    /// start comes with a cost already spent.
    pub fn even_cost_within(&self, starts: &[(Point, f64)], budget: f64) -> Option<f64> {
        let cost = self.at(starts.first()?.0);
        let is_even = |&(start, spent): &(Point, f64)| {
            let near = Bounds::at(start).grown((budget - spent) / cost);
            self.at(start) == cost
                && self.walk_edges_in(near, |_| ControlFlow::Break(())).is_continue()
        };
        starts.iter().all(is_even).then_some(cost)
    }

    pub fn is_same_as(&self, other: &Self) -> bool {
        self.layer.as_ref().map(Arc::as_ptr) == other.layer.as_ref().map(Arc::as_ptr)
    }

    /// Fails if the filter has a cost or an accuracy that is out of range.
    #[inline]
    pub fn check(&self) -> Result<(), Error> {
        self.filter.check()
    }

    pub fn heap_bytes(&self) -> usize {
        self.layer.as_ref().map_or(0, |layer| layer.heap_bytes())
    }

    pub(super) fn bounds(&self) -> Option<Bounds> {
        self.layer.as_ref()?.index.tree.bounds()
    }

    /// The smallest rectangle around all terrain.
    pub fn exact_bounds(&self) -> Option<Bounds> {
        let entries = self.layer.as_ref()?.entries();
        entries.map(|entry| entry.terrain.polygon().bounds_at(entry.pose)).reduce(Bounds::union)
    }

    /// There are no more edges than this.
    pub(super) fn most_edges(&self) -> usize {
        self.layer.as_ref().map_or(0, |layer| layer.index.chain_count() * CORNERS)
    }

    /// `None` if it is ignored.
    pub(super) fn cost_of(&self, entry: &Entry) -> Option<f64> {
        let (tags, own) = (entry.terrain.tags(), entry.terrain.cost());
        if self.filter.is_empty() {
            return Some(own);
        }
        let cost = self.filter.cost_of(tags).unwrap_or(own);
        (!self.filter.ignores(entry.id, tags)).then_some(cost)
    }

    /// No place costs less.
    pub fn least(&self) -> f64 {
        match &self.layer {
            None => 1.0,
            Some(layer) if self.filter.is_empty() => layer.lowest_cost().into_iter().fold(1.0, min),
            Some(layer) => layer.entries().filter_map(|entry| self.cost_of(entry)).fold(1.0, min),
        }
    }

    /// No place in an area costs less.
    pub(super) fn least_in(&self, area: Bounds) -> f64 {
        let (Some(layer), mut least) = (&self.layer, 1.0) else { return 1.0 };
        let _ = layer.index.tree.walk_members::<()>(area, |member| {
            let entry = layer.in_slot(layer.index.owner_of(member));
            least = entry.and_then(|entry| self.cost_of(entry)).into_iter().fold(least, min);
            ControlFlow::Continue(())
        });
        least
    }

    /// The cost at a point. On an edge it is that of either side.
    pub fn at(&self, point: Point) -> f64 {
        let Some(layer) = &self.layer else { return 1.0 };
        let (index, mut top) = (&layer.index, None);
        let ray = Bounds { min: point, max: Point::new(f64::INFINITY, point.y) };
        let _ = index.tree.walk_members::<()>(Bounds::at(point), |member| {
            if let Some(entry) = layer.in_slot(index.owner_of(member))
                && top.is_none_or(|(rank, _)| entry.rank > rank)
                && let Some(cost) = self.cost_of(entry)
            {
                let mut crossings = 0;
                let count = |chain: usize| {
                    let edges = index.chains[chain].edges();
                    crossings += edges.filter(|edge| edge.passes_right_of(point)).count();
                };
                index.tree.for_each(member, |bounds| bounds.intersects(ray), count);
                top = if crossings % 2 == 1 { Some((entry.rank, cost)) } else { top };
            }
            ControlFlow::Continue(())
        });
        top.map_or(1.0, |(_, cost)| cost)
    }

    /// Visits the edges that may meet a capsule, in no fixed order.
    pub(super) fn for_each_edge_near(&self, near: Capsule, mut visit: impl FnMut(Segment)) {
        let Some(layer) = &self.layer else { return };
        let (tree, chains) = (&layer.index.tree, &layer.index.chains);
        let visit_chain = |chain: usize| {
            let chain = &chains[chain];
            if self.counts(layer, chain.owner) {
                let edges = bits(near.edges(chain)).map(|corner| chain.edge(corner));
                edges.filter(|edge| edge.from != edge.to).for_each(&mut visit);
            }
            ControlFlow::Continue(())
        };
        let _ = tree.walk_lanes::<()>(tree.root(), |node| near.lanes(node), visit_chain);
    }

    /// Visits the edges whose boxes meet an area, in no fixed order.
    pub(super) fn walk_edges_in(
        &self,
        area: Bounds,
        mut visit: impl FnMut(Segment) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let Some(layer) = &self.layer else { return ControlFlow::Continue(()) };
        let (tree, chains) = (&layer.index.tree, &layer.index.chains);
        let visit_chain = |chain: usize| {
            let chain = &chains[chain];
            let edges = if self.counts(layer, chain.owner) { chain.edges_in(area) } else { 0 };
            let edges = bits(edges).map(|corner| chain.edge(corner));
            edges.filter(|edge| edge.from != edge.to).try_for_each(&mut visit)
        };
        tree.walk(tree.root(), |bounds| bounds.intersects(area), visit_chain)
    }

    /// The edges within a distance of a point, in a fixed order.
    pub(super) fn edges_at(&self, point: Point, within: f64) -> Vec<Segment> {
        let mut edges = Vec::new();
        let _ = self.walk_edges_in(Bounds::at(point).grown(within), |edge| {
            edges.extend((edge.distance(point) <= within).then_some(edge));
            ControlFlow::Continue(())
        });
        edges.order_by_key(|&edge| order_of(edge));
        edges
    }

    fn counts(&self, layer: &Layer, slot: u32) -> bool {
        self.filter.is_empty() || layer.in_slot(slot).is_some_and(|it| self.cost_of(it).is_some())
    }
}

/// Breaks ties in a way that does not depend on how a BVH is built.
pub(super) fn order_of(Segment { from, to }: Segment) -> [u64; 4] {
    [from.x, from.y, to.x, to.y].map(f64::to_bits)
}
