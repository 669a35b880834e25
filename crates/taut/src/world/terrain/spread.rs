//! A search across terrain from some starts in all directions.

use super::cost_map::CostMap;
use super::legs::Ground;
use super::refinement::Refinement;
use super::resolution::finer_by;
use super::search::{SteinerSearch, Step, Visit, is_valid_exactly};
use super::snell::refraction;
use super::task::Task;
use crate::sort::Sort;
use crate::world::scene::Scene;
use crate::world::search::Context;
use crate::world::sight::is_valid;
use crate::{Bounds, Error, Path, Piece, Point, World};

/// The most ways to one place that are refined.
const MOST_OFFERS: usize = 3;

/// The least cost from any start to each Steiner point, up to a limit.
#[derive(Clone, Debug)]
pub(crate) struct Spread {
    search: SteinerSearch,
}

/// A convex cell of one cost that a [`Spread`] has entered. Obstacles may stand in it.
///
/// The cost at a place in it is the least, over the points from which the agent can walk straight
/// there, of the point's cost plus `cost` times the distance.
pub(crate) struct SpreadCell {
    /// Anticlockwise.
    pub vertices: Vec<Point>,
    /// A point and the unit direction of each side.
    pub lines: Vec<(Point, Point)>,
    pub cost: f64,
    pub has_obstacles: bool,
    /// The points in it and on its sides to which a way is known, also those beyond the limit.
    pub points: Vec<SpreadPoint>,
    /// The ways round corners and circles between those points, each with the cost at its start.
    pub arcs: Vec<(Piece, f64)>,
}

pub(crate) struct SpreadPoint {
    pub at: Point,
    pub cost: f64,
    /// Whether it is a vertex or on an outline, and not one of the row along a side.
    pub is_corner: bool,
}

/// A way on from a visit by two straight legs, each with its start and its cost for a unit.
struct Offer {
    estimate: f64,
    visit: u32,
    legs: [(Point, f64); 2],
}

impl Offer {
    fn is_valid(&self, ground: Ground<'_>, to: Point) -> bool {
        let [(from, rate), (bend, last_rate)] = self.legs;
        is_valid_exactly(ground, from, bend, rate)
            && (bend == to
                || (ground.joint(bend).is_some() && is_valid_exactly(ground, bend, to, last_rate)))
    }
}

impl World {
    /// Searches from some starts, each with a cost to begin with, as far as a finite cost, and for
    /// a share of the error that the world allows.
    ///
    /// The radius is a search radius, and the agent must fit at each start.
    pub(crate) fn spread(
        &self,
        starts: Vec<(Point, f64)>,
        radius: f64,
        limit: f64,
        share: f64,
        stop: impl FnMut() -> bool,
    ) -> Result<Spread, Error> {
        self.terrain.check()?;
        let mut costs = self.terrain.clone();
        costs.filter = costs.filter.accuracy(share * self.terrain.accuracy());
        let ground = Ground { scene: &self.scene, costs: &costs, radius };
        let dearest = starts.iter().map(|start| costs.at(start.0)).fold(1.0, f64::max);
        let around = Bounds::around(starts.iter().map(|start| start.0)).unwrap_or(Bounds::EMPTY);
        // The search covers all that a boundary holds anyway.
        let beyond = if self.boundary().is_empty() { limit / costs.least() } else { 0.0 };
        let (covers, shortest) = (around.grown(beyond), limit / dearest);
        let task = Task { starts, goals: Vec::new(), areas: None, limit, shortest, covers };
        let mut search = SteinerSearch::new(ground, task)?;
        search.leg_error = costs.accuracy() * limit;
        Spread { search }.run(ground, stop)
    }
}

impl Spread {
    pub(super) fn new(
        ground: Ground<'_>,
        task: Task,
        stop: impl FnMut() -> bool,
    ) -> Result<Self, Error> {
        Self::begin(ground, task)?.run(ground, stop)
    }

    /// A search that has yet to take its [steps](Self::step).
    pub(super) fn begin(ground: Ground<'_>, task: Task) -> Result<Self, Error> {
        Ok(Self { search: SteinerSearch::new(ground, task)? })
    }

    /// Settles one point. Returns whether there are more.
    pub(super) fn step(&mut self, ground: Ground<'_>) -> Result<bool, Error> {
        Ok(matches!(self.search.step(ground)?, Step::Running))
    }

    fn run(mut self, ground: Ground<'_>, mut stop: impl FnMut() -> bool) -> Result<Self, Error> {
        while self.step(ground)? {
            if stop() {
                return Err(Error::Cancelled);
            }
        }
        Ok(self)
    }

    pub fn cells(&self) -> impl Iterator<Item = SpreadCell> {
        let graph = &self.search.graph;
        graph.cells.iter().enumerate().filter(|(_, cell)| cell.is_complete).map(|(index, cell)| {
            let shape = graph.partition.shape(index);
            let best = |node: u32| self.search.best(node);
            let arcs = cell.arcs.iter().filter_map(|(ends, arc)| Some((*arc, best(ends[0])?.cost)));
            let points = cell.nodes.iter().copied().filter_map(best).map(
                |&Visit { point, cost, .. }| SpreadPoint {
                    at: point.at,
                    cost,
                    is_corner: point.step == Point::default(),
                },
            );
            SpreadCell {
                vertices: shape.vertices().collect(),
                lines: shape.sides().map(|(_, line)| (line.origin, line.along)).collect(),
                cost: graph.partition.cost(index),
                has_obstacles: cell.has_obstacles,
                points: points.collect(),
                arcs: arcs.collect(),
            }
        })
    }

    /// The least cost at a place by a straight leg from a point of its cells, or from where the last
    /// leg to such a point starts. `None` if the agent does not fit, or the search has not come there.
    pub fn cost_at(
        &self,
        (scene, costs, radius): (&Scene, &CostMap, f64),
        to: Point,
    ) -> Option<f64> {
        let (ground, search) = (Ground { scene, costs, radius }, &self.search);
        search.graph.widened(ground).locate(to)?;
        let mut offers = Vec::new();
        for cell in search.graph.partition.known_cells_at(to) {
            for (visit, _) in search.settled_in(cell) {
                offers.push((visit, search.graph.partition.cost(cell)));
                offers.extend(search.last_line(visit));
            }
        }
        let priced =
            |(from, rate): (&Visit, f64), to| from.cost + rate * from.point.at.distance(to);
        offers.order_by_cached_key(|&offer| priced(offer, to).to_bits());
        offers.dedup_by_key(|(from, rate)| (from.point.at, *rate));
        let is_valid = |from, to, rate| is_valid_exactly(ground, from, to, rate);
        let (from, rate) = offers.into_iter().find(|it| is_valid(it.0.point.at, to, it.1))?;
        let slid = search.last_line(from).and_then(|(before, first_rate)| {
            let legs = [(before.point.at, first_rate), (to, rate)];
            let bend = refraction(from.point.at, from.point.step, legs)?;
            search.graph.widened(ground).locate(bend)?;
            (is_valid(before.point.at, bend, first_rate) && is_valid(bend, to, rate))
                .then(|| priced((before, first_rate), bend) + rate * bend.distance(to))
        });
        Some(slid.into_iter().fold(priced((from, rate), to), f64::min))
    }

    /// The cheapest path from its one start to a free point. `None` if the search has not come
    /// there, or if the path is too short or too uneven for the search's resolution.
    pub(crate) fn path_to(
        &self,
        context: &mut Context<'_>,
        (costs, radius): (&CostMap, f64),
        to: Point,
    ) -> Option<Path> {
        let (ground, search) = (Ground { scene: context.scene, costs, radius }, &self.search);
        let partition = &search.graph.partition;
        let mut offers = self.offers(to);
        offers.order_by(|a, b| a.estimate.total_cmp(&b.estimate));
        let valid = offers.into_iter().filter(|offer| offer.is_valid(ground, to));
        let mut best: Option<Path> = None;
        // An estimate may count on a bend where the agent does not fit.
        for offer in valid.take(MOST_OFFERS) {
            if best.as_ref().is_some_and(|best| best.cost() <= offer.estimate * (1.0 + 1e-9)) {
                break;
            }
            let mut pieces = search.pieces_to(offer.visit);
            let [(from, _), (bend, _)] = offer.legs;
            pieces.extend([Piece::Line { from, to: bend }, Piece::Line { from: bend, to }]);
            let mut refinement = Refinement::new(ground, pieces[0].start(), pieces, search.least);
            let path = loop {
                if let Some(path) = refinement.step(ground, context) {
                    break ground.priced(path);
                }
            };
            best = best.filter(|best| best.cost() <= path.cost()).or(Some(path));
        }
        let path = best?;
        let is_resolved = path.length >= partition.resolution.shortest && finer_by(&path).is_none();
        (is_resolved && is_valid(ground.scene, &path, radius)).then_some(path)
    }

    /// The ways to a place from the settled points of its cells, and from those of their
    /// neighbours by the nearest point of the side between.
    fn offers(&self, to: Point) -> Vec<Offer> {
        let (search, mut offers) = (&self.search, Vec::new());
        let partition = &search.graph.partition;
        for cell in partition.known_cells_at(to) {
            let last_rate = partition.cost(cell);
            let feet = partition.shape(cell).sides().map(|(side, _)| to + side.offset_from(to));
            let beyond = feet.flat_map(|foot| {
                let others = partition.known_cells_at(foot).into_iter().filter(|it| *it != cell);
                others.map(move |other| (foot, other))
            });
            for (bend, cell) in beyond.chain([(to, cell)]) {
                let (rate, last) = (partition.cost(cell), last_rate * bend.distance(to));
                offers.extend(search.settled_in(cell).map(|(visit, index)| Offer {
                    estimate: search.estimate(visit, bend, rate) + last,
                    visit: index,
                    legs: [(visit.point.at, rate), (bend, last_rate)],
                }));
            }
        }
        offers
    }
}
