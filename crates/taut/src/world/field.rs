use std::fmt;

use super::clearance::FreePoint;
use super::scene::Scene;
use super::search::{AStar, Arrival, Context, SearchTree, Status};
use super::terrain::TerrainTree;
use super::waypoint::next_waypoint;
use super::{Path, World};
use crate::geometry::checked_radius;
use crate::{Bounds, Error, Point, Position};

/// The distance and the way from every point to one goal, for any number of agents to share.
///
/// It holds no borrow, and describes the world as it was when the field was made. Asking it
/// costs a look round from the point, and no search. Across terrain the path is then refined.
///
/// ```
/// use taut::{Obstacle, Point, World};
///
/// let world = World::from_iter([Obstacle::wall([[3.0, -9.0], [3.0, 4.0]])?]);
/// let field = world.field([6.0, 0.0], 0.0)?;
/// assert_eq!(field.distance([0.0, 0.0])?, 10.0);
/// assert_eq!(field.next_waypoint([0.0, 0.0])?, Point::new(3.0, 4.0));
/// # Ok::<(), taut::Error>(())
/// ```
#[derive(Clone)]
pub struct Field {
    scene: Scene,
    tree: SearchTree,
    /// Only if the world has terrain.
    terrain: Option<Box<TerrainTree>>,
    radius: f64,
}

impl World {
    /// Searches once from a goal to everywhere that an agent of this radius can reach it from.
    pub fn field(&self, goal: impl Into<Position>, radius: f64) -> Result<Field, Error> {
        self.field_until(goal, radius, || false)
    }

    /// [`field`](Self::field) that asks `stop` after each step, and fails with
    /// [`Error::Cancelled`] if it returns true.
    pub fn field_until(
        &self,
        goal: impl Into<Position>,
        radius: f64,
        mut stop: impl FnMut() -> bool,
    ) -> Result<Field, Error> {
        let (goal, radius) = (goal.into().checked("the goal")?, checked_radius(radius)?);
        let (asked, radius) = (radius, self.scene.search_radius(radius));
        let goal = self.scene.resolve(goal, radius);
        let goal = FreePoint::locate(&self.scene, goal, radius).ok_or(Error::GoalBlocked)?;
        self.terrain.check()?;
        let ground = (&self.scene, &self.terrain, radius);
        let terrain =
            self.has_terrain().then(|| TerrainTree::everywhere(ground, goal.at, &mut stop));
        let terrain = terrain.transpose()?.map(Box::new);
        let mut search = AStar::default();
        let everything = self.scene.bounds().into_iter().fold(Bounds::at(goal.at), Bounds::union);
        search.spread(goal, radius, everything.girth());
        self.with_context(radius, |context| {
            while let Status::Running = search.step(context) {
                if stop() {
                    return Err(Error::Cancelled);
                }
            }
            Ok(Field { scene: self.scene.clone(), tree: search.tree, terrain, radius: asked })
        })
    }
}

impl Field {
    /// The point to which every path leads.
    pub fn goal(&self) -> Point {
        self.tree.sources[0].at
    }

    /// The radius of the agents that the field is for.
    pub fn radius(&self) -> f64 {
        self.radius
    }

    /// The cost of the cheapest path from a point to the goal, or why there is none.
    pub fn distance(&self, from: impl Into<Position>) -> Result<f64, Error> {
        if self.terrain.is_some() {
            return Ok(self.path(from)?.cost());
        }
        let (arrival, from) = self.arrival(from.into())?;
        Ok(self.tree.length(&self.scene, arrival, &from))
    }

    /// The shortest path from a point to the goal.
    pub fn path(&self, from: impl Into<Position>) -> Result<Path, Error> {
        let (arrival, from) = self.arrival(from.into())?;
        let mut path = self.tree.path(&self.scene, arrival, &from).0;
        if let Some(terrain) = &self.terrain {
            path = Context::with(&self.scene, None, |context| terrain.improve(context, path))?;
        }
        Ok(Path { radius: self.radius, ..path.reversed() })
    }

    /// Where to head from a point: as a rule, the second of its path's [`points`](Path::points).
    /// At the goal it is the goal.
    ///
    /// An agent that keeps going straight there arrives, also if it stores its position as `f32`s.
    pub fn next_waypoint(&self, from: impl Into<Position>) -> Result<Point, Error> {
        let from = from.into();
        Ok(next_waypoint(&self.scene, &self.path(from)?, from))
    }

    fn arrival(&self, from: Position) -> Result<(Arrival, FreePoint), Error> {
        let from = self.scene.resolve(from.checked("the start")?, self.tree.radius);
        let from =
            FreePoint::locate(&self.scene, from, self.tree.radius).ok_or(Error::StartBlocked)?;
        let arrival =
            Context::with(&self.scene, None, |context| self.tree.arrival_at(context, &from));
        Ok((arrival.ok_or(Error::Unreachable)?, from))
    }
}

impl fmt::Debug for Field {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (goal, radius) = (self.goal(), self.radius());
        f.debug_struct("Field")
            .field("goal", &goal)
            .field("radius", &radius)
            .finish_non_exhaustive()
    }
}
