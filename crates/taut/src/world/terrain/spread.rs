//! A search across terrain from some starts in all directions.

use super::cost_map::CostMap;
use super::legs::Ground;
use super::refinement::Refinement;
use super::search::{SteinerSearch, Step, Task, is_valid_exactly};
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
#[allow(dead_code)]
pub(crate) struct SpreadCell {
    /// Anticlockwise.
    pub vertices: Vec<Point>,
    pub cost: f64,
    pub has_obstacles: bool,
    /// The settled points in it and on its sides, with their costs.
    pub points: Vec<(Point, f64)>,
}

impl World {
    /// Searches from some starts, each with a cost to begin with, as far as a finite cost.
    ///
    /// The radius is a search radius, and the agent must fit at each start.
    #[allow(dead_code)]
    pub(crate) fn spread(
        &self,
        starts: Vec<(Point, f64)>,
        radius: f64,
        limit: f64,
        stop: impl FnMut() -> bool,
    ) -> Result<Spread, Error> {
        self.terrain.check()?;
        let ground = Ground { scene: &self.scene, costs: &self.terrain, radius };
        let dearest = starts.iter().map(|start| self.terrain.at(start.0)).fold(0.0, f64::max);
        let around = Bounds::around(starts.iter().map(|start| start.0)).unwrap_or(Bounds::EMPTY);
        let (covers, shortest) =
            (around.grown(limit / self.terrain.least()), limit / dearest.max(1.0));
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

    #[allow(dead_code)]
    pub fn cells(&self) -> impl Iterator<Item = SpreadCell> {
        let graph = &self.search.graph;
        graph.cells.iter().enumerate().filter(|(_, cell)| cell.is_complete).map(|(index, cell)| {
            let settled = self.search.settled_in(index);
            SpreadCell {
                vertices: graph.partition.shape(index).vertices().collect(),
                cost: graph.partition.cost(index),
                has_obstacles: cell.has_obstacles,
                points: settled.map(|(visit, _)| (visit.point.at, visit.cost)).collect(),
            }
        })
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
