//! Trees of shortest paths from a few points, which bound the distances between all others.

use super::World;
use super::bvh::ObstacleIndex;
use super::clearance::FreePoint;
use super::scene::Scene;
use super::search::{AStar, Context, GoalTangents, MOST_TREES, SearchTree, Status, TreeSet};
use crate::{Bounds, Point};

/// A search in all directions takes about as long, for each chain of corners, as so many expansions
/// of short searches, which also look round from their ends.
const EXPANSIONS_PER_CHAIN: u64 = 2;

/// Landmarks that are chosen among some points, in a world as it was.
pub(crate) struct Landmarks {
    scene: Scene,
    radius: f64,
    points: Vec<Option<GoalTangents>>,
    trees: TreeSet,
}

impl Landmarks {
    /// More would cost each query more than they save it.
    pub const MOST: usize = MOST_TREES;

    /// Roughly the expansions that a landmark takes.
    pub fn price(world: &World) -> u64 {
        let chains: usize = world.scene.groups().map(ObstacleIndex::chain_count).iter().sum();
        EXPANSIONS_PER_CHAIN * chains as u64
    }

    pub fn new(world: &World, radius: f64, points: impl Iterator<Item = Option<Point>>) -> Self {
        let (scene, radius) = (world.scene.clone(), world.scene.search_radius(radius));
        let mut landmarks = Self { scene, radius, points: Vec::new(), trees: TreeSet::default() };
        landmarks.points = points.map(|point| landmarks.tangents(point?)).collect();
        landmarks
    }

    /// Makes one of the points a landmark, and gives its distance to each. That is NaN for a point
    /// that is missing or blocked. The world must have the filter that it had at first.
    pub fn add(&mut self, world: &World, index: usize) -> Option<Vec<f64>> {
        let source = self.points.get(index)?.as_ref()?.point.clone();
        let everything = self.scene.bounds().into_iter().fold(Bounds::at(source.at), Bounds::union);
        let mut search = AStar::default();
        search.spread(source, self.radius, everything.girth());
        let same_base = self.scene.can_share_cache_with(&world.scene);
        let cache = same_base.then(|| world.cache.band(self.radius)).flatten();
        Context::with(&self.scene, cache.as_deref(), |context| {
            while let Status::Running = search.step(context) {}
        });
        let distance = |to: &GoalTangents| self.distance(&search.tree, to);
        let distances =
            self.points.iter().map(|to| to.as_ref().map_or(f64::NAN, distance)).collect();
        self.trees.push(search.tree);
        Some(distances)
    }

    /// The distance from each landmark to a point. There are none if the point is blocked.
    pub fn distances(&self, point: Point) -> Vec<f64> {
        let Some(to) = self.tangents(point) else { return Vec::new() };
        self.trees.distances(&self.scene, &to)
    }

    pub fn heap_bytes(&self) -> usize {
        self.trees.heap_bytes()
    }

    fn tangents(&self, point: Point) -> Option<GoalTangents> {
        let point = FreePoint::locate(&self.scene, point, self.radius)?;
        Some(Context::with(&self.scene, None, |it| GoalTangents::new(it, point, self.radius)))
    }

    fn distance(&self, tree: &SearchTree, to: &GoalTangents) -> f64 {
        let arrival = tree.direct_arrival(&self.scene, &to.point);
        let arrival = arrival.or_else(|| tree.arrival_by_node(&self.scene, to));
        arrival.map_or(f64::INFINITY, |arrival| arrival.cost)
    }
}

impl std::fmt::Debug for Landmarks {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Landmarks").field("radius", &self.radius).finish_non_exhaustive()
    }
}
