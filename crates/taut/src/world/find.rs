use super::any_query::AnyQuery;
use super::barrier::Memory;
use super::search::{Context, QueryState, closest_free, sole_closest_free};
use super::solver::Surroundings;
use super::{Path, Query, World};
use crate::geometry::checked_radius;
use crate::{Error, Point, Position};

impl World {
    /// The shortest path between two points, for a point agent.
    ///
    /// This is short for [`find`](Self::find) with a plain [`Query`].
    pub fn path(&self, from: impl Into<Position>, to: impl Into<Position>) -> Result<Path, Error> {
        self.find(Query::new(from, to))
    }

    /// The shortest path that meets a query, or across [`Terrain`](crate::Terrain) the cheapest.
    ///
    /// Each thread keeps its scratch memory from one query to the next, so a query allocates
    /// little but its result.
    ///
    /// # Errors
    ///
    /// [`Error::StartBlocked`], [`Error::GoalBlocked`], [`Error::Unreachable`] or
    /// [`Error::TooLong`] if there is no path, and [`Error::InvalidInput`] for a bad number.
    pub fn find(&self, query: Query) -> Result<Path, Error> {
        self.find_until(query, || false)
    }

    /// [`find`](Self::find) that asks `stop` after each step.
    pub(super) fn find_until(
        &self,
        query: Query,
        stop: impl FnMut() -> bool,
    ) -> Result<Path, Error> {
        let query = query.checked()?;
        let (radius, query) = (query.radius, query.resolved(&self.scene));
        if self.has_terrain() || query.clearance > 0.0 {
            return Ok(Path { radius, ..self.find_with_options(query, stop)? });
        }
        let search_radius = query.radius;
        let mut state = QueryState::start(&self.scene, query)?;
        let answer =
            self.with_context(search_radius, |context| state.run(context, self.memory(), stop));
        Ok(Path { radius, ..answer.unwrap_or(Err(Error::Cancelled))? })
    }

    /// Answers a resolved query that the exact search cannot answer alone.
    fn find_with_options(&self, query: Query, stop: impl FnMut() -> bool) -> Result<Path, Error> {
        self.terrain.check()?;
        let mut state = AnyQuery::start(&self.scene, &self.terrain, query)?;
        let around =
            Surroundings { scene: &self.scene, cache: Some(&self.cache), memory: self.memory() };
        state.run(around, stop).unwrap_or(Err(Error::Cancelled))
    }

    /// The closest point at which an agent of this radius fits: the point itself if it is free.
    /// `None` if the agent fits nowhere.
    ///
    /// ```
    /// # use taut::{Obstacle, Point, World};
    /// let world = World::from_iter([Obstacle::rectangle([0.0, 0.0], [8.0, 8.0])?]);
    /// assert_eq!(world.nearest_free([8.0, 3.0], 0.5)?, Some(Point::new(8.5, 3.0)));
    /// # Ok::<(), taut::Error>(())
    /// ```
    pub fn nearest_free(
        &self,
        point: impl Into<Point>,
        radius: f64,
    ) -> Result<Option<Point>, Error> {
        let (scene, point) = (&self.scene, point.into().checked("the point")?);
        let radius = scene.search_radius(checked_radius(radius)?);
        Ok(closest_free(scene, point, radius, f64::INFINITY))
    }

    /// The point to which [`Query::nearest`] moves a start or a goal, if that is the same for every
    /// other end that it is joined to. `None` if several are as close, or the start would have to
    /// walk round something.
    pub fn sole_nearest_free(
        &self,
        point: impl Into<Position>,
        radius: f64,
    ) -> Result<Option<Point>, Error> {
        let position = point.into();
        if self.is_free(position, radius)? {
            return Ok(Some(position.point));
        }
        let (point, radius) = (position.point, self.scene.search_radius(radius));
        let Some(place) = sole_closest_free(&self.scene, point, radius) else { return Ok(None) };
        let walks_round = self.is_free(point, 0.0)? && self.cast(point, place, 0.0)?.is_some();
        Ok((!walks_round).then_some(place))
    }

    pub(super) fn with_context<R>(
        &self,
        radius: f64,
        work: impl FnOnce(&mut Context<'_>) -> R,
    ) -> R {
        let cache = self.cache.band_for_query(&self.scene, radius);
        Context::with(&self.scene, cache.as_deref(), work)
    }

    pub(super) fn memory(&self) -> Memory<'_> {
        Some((&self.barriers, self.cache.spare_room(), self.scene.ignored.as_deref()))
    }
}
