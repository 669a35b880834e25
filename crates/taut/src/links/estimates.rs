//! The heuristic: the least that a route can cost from each link to a goal.
//!
//! A cheap link makes the straight distance too high. So this is Dijkstra's algorithm from the
//! goals over lower bounds on the legs, resumed whenever more is needed (as in Silver, 2005).

use std::collections::BTreeMap;
use std::sync::Arc;

use super::floor_cache::{FloorCache, rounded_down};
use super::graph::{EndId, Graph};
use super::minima::{least, position, relax};
use super::planes::Planes;

/// The estimates of one search, on the floors that it has come to.
#[derive(Clone, Debug)]
pub(super) struct Estimates<Leg> {
    pub floors: BTreeMap<i32, FloorEstimates<Leg>>,
    /// No estimate that is not yet settled is lower.
    pub frontier: f32,
}

/// Each list has a value for each end on the floor.
#[derive(Clone, Debug)]
pub(super) struct FloorEstimates<Leg> {
    pub cache: Arc<FloorCache<Leg>>,
    /// The cost of taking its link, or infinity.
    pub link_costs: Vec<f64>,
    /// The estimate from its link's other end, or infinity until that is settled.
    pub beyond: Vec<f64>,
    /// The estimate for a route that comes out of its link here. NaN once that is settled.
    open: Vec<f32>,
    least_open: f32,
}

impl<Leg: Clone> Estimates<Leg> {
    pub fn new() -> Self {
        Self { floors: BTreeMap::new(), frontier: f32::INFINITY }
    }

    /// A floor's estimates, which the first call sets up.
    pub fn floor<P: Planes<Leg = Leg>>(
        &mut self,
        (graph, planes): (&Graph, &mut P),
        floor: i32,
    ) -> Result<&mut FloorEstimates<Leg>, P::Error> {
        use std::collections::btree_map::Entry;
        let vacant = match self.floors.entry(floor) {
            Entry::Occupied(known) => return Ok(known.into_mut()),
            Entry::Vacant(vacant) => vacant,
        };
        let cache = planes.cache(floor)?;
        let link_costs = cache.link_costs();
        let open = graph.ends(floor).iter().map(|end| {
            let is_no_exit = end.twin.floor == floor && link_costs[end.twin.index] == f64::INFINITY;
            if is_no_exit { f32::NAN } else { f32::INFINITY }
        });
        let (open, beyond) = (open.collect(), vec![f64::INFINITY; link_costs.len()]);
        let least_open = f32::INFINITY;
        Ok(vacant.insert(FloorEstimates { cache, link_costs, beyond, open, least_open }))
    }

    /// Starts from the bounds between some goals and the ends on their floor, which is set up.
    pub fn add_goals(&mut self, floor: i32, bounds: &[f64]) {
        if let Some(floor) = self.floors.get_mut(&floor) {
            let bounds = Vec::from_iter(bounds.iter().copied().map(rounded_down));
            floor.least_open = relax(&mut floor.open, 0.0, &bounds);
            self.frontier = self.frontier.min(floor.least_open);
        }
    }

    /// Settles the least open estimate, if there is one.
    pub fn settle_next<P: Planes<Leg = Leg>>(
        &mut self,
        graph: &Graph,
        planes: &mut P,
    ) -> Result<(), P::Error> {
        let estimate = self.frontier;
        let next = self.floors.iter().find(|(_, floor)| floor.least_open == estimate);
        let Some(exit) = next.filter(|_| estimate.is_finite()).and_then(|(&floor, estimates)| {
            Some(EndId { floor, index: position(&estimates.open, estimate)? })
        }) else {
            return Ok(());
        };
        let entrance = graph.end(exit).twin;
        let before = self.floor((graph, planes), entrance.floor)?;
        before.beyond[entrance.index] = estimate.into();
        let onward = rounded_down(f64::from(estimate) + before.link_costs[entrance.index]);
        if let Some(after) = self.floors.get_mut(&exit.floor) {
            after.open[exit.index] = f32::NAN;
            if exit.floor != entrance.floor || onward == f32::INFINITY {
                after.least_open = least(&after.open);
            }
        }
        if let Some(before) = self.floors.get_mut(&entrance.floor).filter(|_| onward.is_finite()) {
            let FloorEstimates { cache, open, least_open, .. } = before;
            *least_open = cache.with_row(entrance.index, |row| relax(open, onward, row));
        }
        self.frontier = self.floors.values().map(|it| it.least_open).fold(f32::INFINITY, f32::min);
        Ok(())
    }
}
