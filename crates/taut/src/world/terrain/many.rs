//! Paths across terrain from one point to many.

use super::cost_map::CostMap;
use super::legs::Ground;
use super::query::TerrainQuery;
use super::spread::Spread;
use super::task::Task;
use crate::geometry::{max, min};
use crate::world::scene::Scene;
use crate::world::search::Context;
use crate::{Bounds, Error, Path, Point, Query};

/// The search goes on to this many times the cost of the dearest shortest path.
const MARGIN: f64 = 1.05;
/// A field resolves paths down to this share of the map's girth. A shorter one is searched for.
const SHORTEST_IN_FIELD: f64 = 1.0 / 64.0;
/// Its search covers at least this share of the girth, since cells need some size.
const LEAST_BUDGET: f64 = 1e-6;

/// The cheapest paths from one point, which share a search.
#[derive(Clone, Debug)]
pub(crate) struct TerrainTree {
    costs: CostMap,
    radius: f64,
    spread: Spread,
    /// A path that costs more need not be found.
    budget: f64,
}

impl TerrainTree {
    /// Begins a tree of paths to anywhere within a budget. The radius is a search radius, at which
    /// the agent fits at the start.
    pub fn begin(
        (scene, costs, radius): (&Scene, &CostMap, f64),
        start: Point,
        budget: f64,
    ) -> Result<Self, Error> {
        let covers = scene.bounds().into_iter().chain(costs.bounds());
        let covers = covers.fold(Bounds::at(start), Bounds::union);
        let limit = MARGIN * max(budget, LEAST_BUDGET * covers.girth());
        let shortest = SHORTEST_IN_FIELD * min(covers.girth(), limit / costs.least());
        let task = Task {
            starts: vec![(start, 0.0)],
            goals: Vec::new(),
            areas: None,
            limit,
            shortest,
            covers,
        };
        let spread = Spread::begin(Ground { scene, costs, radius }, task)?;
        Ok(Self { costs: costs.clone(), radius, spread, budget })
    }

    /// Grows a tree that has begun by one point. Returns whether there are more.
    pub fn step(&mut self, scene: &Scene) -> Result<bool, Error> {
        self.spread.step(Ground { scene, costs: &self.costs, radius: self.radius })
    }

    /// Replaces each of some shortest paths from one start by the cheapest to the same end.
    pub fn improve_all(
        context: &mut Context<'_>,
        (costs, radius): (&CostMap, f64),
        paths: &mut [Result<Path, Error>],
        mut stop: impl FnMut() -> bool,
    ) -> Result<(), Error> {
        let (ground, least) = (Ground { scene: context.scene, costs, radius }, costs.least());
        let mut dear = Vec::new();
        for path in paths.iter_mut().flatten() {
            *path = ground.priced(path.clone());
            dear.extend((!is_cheapest(path, least)).then_some(path));
        }
        let Some(start) = dear.first().map(|path| path.start) else { return Ok(()) };
        let limit = MARGIN * dear.iter().map(|path| path.cost()).fold(0.0, max);
        let shortest = dear.iter().map(|path| path.length).fold(f64::INFINITY, min) / MARGIN;
        let covers = Bounds::around(dear.iter().map(|path| path.end())).unwrap_or(Bounds::EMPTY);
        let task = Task {
            starts: vec![(start, 0.0)],
            goals: Vec::new(),
            areas: None,
            limit,
            shortest,
            covers,
        };
        let spread = Spread::new(ground, task, &mut stop)?;
        let tree = Self { costs: costs.clone(), radius, spread, budget: f64::INFINITY };
        for path in dear {
            if stop() {
                return Err(Error::Cancelled);
            }
            *path = tree.improve(context, path.clone())?;
        }
        Ok(())
    }

    /// The cheapest path between the ends of a shortest path from the start.
    pub fn improve(&self, context: &mut Context<'_>, shortest: Path) -> Result<Path, Error> {
        let (scene, costs, radius) = (context.scene, &self.costs, self.radius);
        let shortest = Ground { scene, costs, radius }.priced(shortest);
        if is_cheapest(&shortest, costs.least()) {
            return Ok(shortest);
        }
        let shared = self.spread.path_to(context, (costs, radius), shortest.end());
        let path = match shared.filter(|path| path.cost() <= shortest.cost() * (1.0 + 1e-12)) {
            Some(path) => path,
            None => {
                let query = Query::new(shortest.start, shortest.end()).radius(radius);
                let query = query.max_length(self.budget);
                let answer = TerrainQuery::start(scene, costs, query)?.run(context, None, || false);
                answer.unwrap_or(Err(Error::Cancelled))?
            }
        };
        Ok(Path { radius: shortest.radius, goal_index: shortest.goal_index, ..path })
    }
}

fn is_cheapest(shortest: &Path, least: f64) -> bool {
    shortest.cost() <= least * shortest.length * (1.0 + 1e-12)
}
