//! A search across terrain from some starts in all directions.

use super::cost_map::CostMap;
use super::legs::Ground;
use super::refinement::Refinement;
use super::search::{SteinerSearch, Step, Task, Visit, is_valid_exactly};
use crate::world::scene::Scene;
use crate::world::search::Context;
use crate::world::sight::is_valid;
use crate::{Bounds, Error, Path, Piece, Point, World};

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
}

pub(crate) struct SpreadPoint {
    pub at: Point,
    pub cost: f64,
    /// Whether it is a vertex or on an outline, and not one of the row along a side.
    pub is_corner: bool,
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
        Spread::new(ground, Task { starts, goals: Vec::new(), limit, shortest, covers }, stop)
    }
}

impl Spread {
    pub(super) fn new(
        ground: Ground<'_>,
        task: Task,
        mut stop: impl FnMut() -> bool,
    ) -> Result<Self, Error> {
        let mut search = SteinerSearch::new(ground, task)?;
        while let Step::Running = search.step(ground)? {
            if stop() {
                return Err(Error::Cancelled);
            }
        }
        Ok(Self { search })
    }

    pub fn cells(&self) -> impl Iterator<Item = SpreadCell> {
        let graph = &self.search.graph;
        graph.cells.iter().enumerate().filter(|(_, cell)| cell.is_complete).map(|(index, cell)| {
            let shape = graph.partition.shape(index);
            let points = self.search.best_in(index).map(|&Visit { point, cost, .. }| SpreadPoint {
                at: point.at,
                cost,
                is_corner: point.step == Point::default(),
            });
            SpreadCell {
                vertices: shape.vertices().collect(),
                lines: shape.sides().map(|(_, line)| (line.origin, line.along)).collect(),
                cost: graph.partition.cost(index),
                has_obstacles: cell.has_obstacles,
                points: points.collect(),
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
                let legs = [(visit, search.graph.partition.cost(cell))];
                offers.extend(legs.into_iter().chain(search.last_line(visit)).map(
                    |(from, rate)| {
                        (from.cost + rate * from.point.at.distance(to), from.point.at, rate)
                    },
                ));
            }
        }
        offers.sort_by(|a, b| a.0.total_cmp(&b.0));
        offers.dedup();
        let is_valid =
            |&(_, from, rate): &(f64, Point, f64)| is_valid_exactly(ground, from, to, rate);
        offers.into_iter().find(is_valid).map(|offer| offer.0)
    }

    /// The cheapest path from its one start to a free point. `None` if the search has not come
    /// there, or if the path is too short for the search's resolution.
    pub(crate) fn path_to(
        &self,
        context: &mut Context<'_>,
        (costs, radius): (&CostMap, f64),
        to: Point,
    ) -> Option<Path> {
        let (ground, search) = (Ground { scene: context.scene, costs, radius }, &self.search);
        let partition = &search.graph.partition;
        let mut offers = Vec::new();
        for cell in partition.known_cells_at(to) {
            let rate = partition.cost(cell);
            offers.extend(search.settled_in(cell).map(|(visit, index)| {
                (search.estimate(visit, to, rate), visit.point.at, rate, index)
            }));
        }
        offers.sort_by(|a, b| a.0.total_cmp(&b.0));
        let &(_, from, _, visit) =
            offers.iter().find(|&&(_, from, rate, _)| is_valid_exactly(ground, from, to, rate))?;
        let mut pieces = search.pieces_to(visit);
        pieces.push(Piece::Line { from, to });
        let mut refinement = Refinement::new(ground, pieces[0].start(), pieces, search.least);
        let path = loop {
            if let Some(path) = refinement.step(ground, context) {
                break ground.priced(path);
            }
        };
        let is_resolved = path.length >= partition.resolution.shortest;
        (is_resolved && is_valid(ground.scene, &path, radius)).then_some(path)
    }
}
