//! Paths and distances to many points.

use super::bvh::ObstacleIndex;
use super::clearance::FreePoint;
use super::search::{AStar, Context, GoalTangents};
use super::{Path, Query, World};
use crate::geometry::checked_radius;
use crate::pool::{PoolSlot, Pooled};
use crate::{Error, Matrix, Point};

/// A search in all directions costs more than this many that know where to go.
const FEW_GOALS: usize = 4;

thread_local!(static SEARCH: PoolSlot<AStar> = const { PoolSlot::new(None) });

impl World {
    /// The shortest path from one point to each of many, from one search. The call itself fails
    /// only on bad input; each goal has its own outcome.
    ///
    /// ```
    /// # use taut::{Error, Obstacle, World};
    /// let world = World::from_iter([Obstacle::circle([5.0, 0.0], 1.0)?]);
    /// let paths = world.paths([0.0, 0.0], [[3.0, 4.0], [5.0, 0.0]], 0.5)?;
    /// assert_eq!(paths[0].as_ref().map(|path| path.length()), Ok(5.0));
    /// assert_eq!(paths[1], Err(Error::GoalBlocked));
    /// # Ok::<(), taut::Error>(())
    /// ```
    pub fn paths(
        &self,
        from: impl Into<Point>,
        goals: impl IntoIterator<Item = impl Into<Point>>,
        radius: f64,
    ) -> Result<Vec<Result<Path, Error>>, Error> {
        let (from, radius) = (from.into().checked("the start")?, checked_radius(radius)?);
        let goals = checked_points(goals, "goal")?;
        if goals.len() <= FEW_GOALS {
            let paths = goals.iter().enumerate().map(|(goal_index, goal)| {
                Ok(Path { goal_index, ..self.find(Query::new(from, goal).radius(radius))? })
            });
            return Ok(paths.collect());
        }
        let Some(source) = FreePoint::locate(&self.scene, from, radius) else {
            return Ok(vec![Err(Error::StartBlocked); goals.len()]);
        };
        let spots = self.spots(&goals, radius);
        let failure = |spot: &Option<FreePoint>| match spot {
            Some(_) => Err(Error::Unreachable),
            None => Err(Error::GoalBlocked),
        };
        let mut paths: Vec<_> = spots.iter().map(failure).collect();
        let report = |search: &AStar, goal_index: usize, arrival| {
            let (back, _) = search.explored.path_back(&self.scene, arrival, goals[goal_index]);
            paths[goal_index] = Ok(Path { goal_index, ..back.reversed() });
        };
        // A look round from a goal costs about as much as a look from each corner of a chain.
        let is_crowd = goals.len()
            >= self.scene.groups().map(ObstacleIndex::chain_count).iter().sum::<usize>() / 2;
        self.with_context(radius, |context| {
            let mut search = Pooled::from(&SEARCH);
            if is_crowd {
                search.sweep(context, (source, radius), spots, report);
            } else {
                let berths = berths(context, spots, radius);
                search.survey(context, (source, radius), &berths, report);
            }
        });
        Ok(paths)
    }

    /// The distance between every two of some points, on all cores with the `parallel` feature.
    ///
    /// ```
    /// # use taut::{Obstacle, World};
    /// let world = World::from_iter([Obstacle::wall([[3.0, -9.0], [3.0, 4.0]])?]);
    /// let matrix = world.matrix([[0.0, 0.0], [6.0, 0.0], [6.0, 2.0]], 0.0)?;
    /// assert_eq!((matrix.distance(0, 1)?, matrix.distance(1, 2)?), (10.0, 2.0));
    /// # Ok::<(), taut::Error>(())
    /// ```
    pub fn matrix(
        &self,
        points: impl IntoIterator<Item = impl Into<Point>>,
        radius: f64,
    ) -> Result<Matrix, Error> {
        let points = checked_points(points, "point")?;
        self.matrix_between(&points, &points, radius, || false)
    }

    /// The distance from each of some starts to each of some goals, with a search from each start.
    ///
    /// `stop` is asked before each row, from any thread. If it returns true the call fails with
    /// [`Error::Cancelled`].
    pub fn matrix_between(
        &self,
        starts: impl IntoIterator<Item = impl Into<Point>>,
        goals: impl IntoIterator<Item = impl Into<Point>>,
        radius: f64,
        stop: impl Fn() -> bool + Sync,
    ) -> Result<Matrix, Error> {
        let (starts, goals) = (checked_points(starts, "start")?, checked_points(goals, "goal")?);
        let radius = checked_radius(radius)?;
        let (starts, goals) = (self.spots(&starts, radius), self.spots(&goals, radius));
        let berths = Context::with(&self.scene, None, |context| berths(context, goals, radius));
        let blocked_starts = starts.iter().map(Option::is_none).collect();
        let blocked_goals = berths.iter().map(Option::is_none).collect();
        Matrix::from_rows(blocked_starts, blocked_goals, stop, |from, row| {
            let Some(start) = starts[from].clone() else { return };
            self.with_context(radius, |context| {
                let mut search = Pooled::from(&SEARCH);
                search.survey(context, (start, radius), &berths, |_, to, arrival| {
                    row[to] = arrival.cost
                });
            });
        })
    }

    /// `None` for each point that is blocked.
    fn spots(&self, points: &[Point], radius: f64) -> Vec<Option<FreePoint>> {
        points.iter().map(|&point| FreePoint::locate(&self.scene, point, radius)).collect()
    }
}

fn berths(
    context: &mut Context<'_>,
    spots: Vec<Option<FreePoint>>,
    radius: f64,
) -> Vec<Option<GoalTangents>> {
    spots.into_iter().map(|spot| Some(GoalTangents::new(context, spot?, radius))).collect()
}

pub(crate) fn checked_points(
    points: impl IntoIterator<Item = impl Into<Point>>,
    name: &str,
) -> Result<Vec<Point>, Error> {
    let points = points.into_iter().enumerate();
    points.map(|(index, point)| point.into().checked(format_args!("{name} {index}"))).collect()
}
