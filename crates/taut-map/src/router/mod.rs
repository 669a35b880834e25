//! Chooses the search that answers, and asks it for one path.

mod ends;
mod queries;

use std::borrow::Cow;

use taut::grid::{Agent, Grid, Moves};
use taut::{Location, MAX_COORDINATE, Position, World};

pub(crate) use self::ends::{Place, clamped};
use crate::error::{Error, Result, ensure_range};
use crate::frame::Frame;
use crate::index::IndexKind;
use crate::map::Map;
use crate::query::Query;
use crate::route::Route;
use crate::travel::{Motion, Travel};

/// A map with a [`Travel`] that is known to suit it. Threads can share it.
///
/// ```
/// use taut::grid::Grid;
/// use taut_map::{Map, Travel};
///
/// let map = Map::from(Grid::from_text(".#.\n...")?);
/// let route = map.router(Travel::new())?.find([0.0, 0.0], [2.0, 0.0])?;
/// assert_eq!(route.length(), 4.0);
/// # Ok::<(), taut_map::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Router<'a> {
    /// As the travel's filter sees it.
    pub(crate) map: Cow<'a, Map>,
    pub(crate) travel: Travel,
    motion: Motion,
    /// The map before the filter, if that may have changed it.
    pub(crate) unfiltered: Option<&'a Map>,
    /// Whether its queries may take links or lead to other floors.
    pub(crate) is_linked: bool,
}

/// What answers a router's queries, with the agent as it takes it.
#[derive(Clone, Copy)]
pub(crate) enum Engine<'a> {
    AnyAngle(&'a World, f64),
    Steps(&'a Grid, Agent),
}

impl Map {
    /// A router. Fails if the options do not suit the map, or it was prepared for another agent.
    ///
    /// It costs nothing to make, except that the first for any-angle paths traces a grid's outlines.
    pub fn router(&self, travel: Travel) -> Result<Router<'_>> {
        let motion = travel.motion(self.grid().is_some(), self.frame())?;
        if self.index.as_ref().is_some_and(|index| index.motion() != motion) {
            return Err(Error::OtherAgent);
        }
        let map = self.filtered(&travel.filter)?;
        if self.grid().is_some() && matches!(motion, Motion::AnyAngle(_)) && map.has_one_way_cells()
        {
            return Err(Error::OneWayCells);
        }
        let is_linked = map.is_linked();
        let router = Router { map, travel, motion, unfiltered: Some(self), is_linked };
        router.engine()?;
        Ok(router)
    }

    /// As [`router`](Self::router). `stop` is asked while it traces a grid's outlines, and cancels
    /// the call by returning true.
    pub fn router_until(&self, travel: Travel, stop: impl FnMut() -> bool) -> Result<Router<'_>> {
        if self.grid().is_some()
            && matches!(travel.motion(true, self.frame())?, Motion::AnyAngle(_))
        {
            self.filtered(&travel.filter)?.plane_until(stop)?;
        }
        self.router(travel)
    }

    /// The shortest route for a query. If there is none, the error has a [`status`](Error::status).
    pub fn find(&self, query: &Query) -> Result<Route> {
        if !query.via.is_empty() {
            return self.find_via(query, None);
        }
        let router = self.router(query.travel.clone())?;
        match &query.areas[..] {
            [] => router.route(query.from, &query.goals),
            areas => router.find_area(query.from, areas),
        }
    }
}

impl Router<'_> {
    /// The shortest route. If there is none, the error has a [`status`](Error::status).
    pub fn find(&self, from: impl Into<Location>, to: impl Into<Location>) -> Result<Route> {
        self.route(from.into(), &[to.into()])
    }

    /// The route to whichever goal has the shortest, from one search.
    pub fn find_any(
        &self,
        from: impl Into<Location>,
        goals: &[impl Into<Location> + Copy],
    ) -> Result<Route> {
        self.route(from.into(), &locations(goals))
    }

    /// The same agent on one floor alone, where it takes no links.
    pub fn on_floor(&self, floor: i32) -> Result<Router<'_>> {
        Ok(self.map.floor(floor)?.router(self.map.with_own_filter(&self.travel))?.planar())
    }

    pub(crate) fn planar(self) -> Self {
        Self { is_linked: false, ..self }
    }

    /// The position of an end of a planar query, which must be on the map's own floor.
    #[inline]
    pub(crate) fn position(&self, end: Location) -> Result<Position> {
        let own = self.map.floor_number();
        match end.floor() {
            Some(floor) if floor != own => Err(Error::NoFloor { floor, floors: vec![own] }),
            _ => Ok(end.position()),
        }
    }

    pub(crate) fn positions(&self, ends: &[Location]) -> Result<Vec<Position>> {
        ends.iter().map(|end| self.position(*end)).collect()
    }

    fn route(&self, from: Location, goals: &[Location]) -> Result<Route> {
        let route = match goals {
            _ if self.travel.snap.is_some() => return self.snapped_route(from, goals),
            _ if self.is_linked => return self.linked_route(from, goals, None),
            [goal] => self.planar_route(self.position(from)?, &[self.position(*goal)?]),
            _ => self.planar_route(self.position(from)?, &self.positions(goals)?),
        };
        Ok(route?.on_floor(self.map.floor_number()))
    }

    /// The route on the map's own floor, without links.
    pub(crate) fn planar_route(&self, from: Position, goals: &[Position]) -> Result<Route> {
        let frame = self.frame();
        if let Some(router) = self.on_water(from)? {
            return router.planar_route(from, goals);
        }
        let route = match self.engine()? {
            Engine::AnyAngle(world, radius) => {
                let query = self.world_query(radius, from, goals)?;
                let path = match self.index() {
                    Some(IndexKind::AnyAngle(index)) => index.find(query),
                    _ => world.find(query),
                };
                Route::from_path(path?, frame.clone())
            }
            Engine::Steps(grid, agent) => {
                let query = self.grid_query(agent, from, goals)?;
                let path = match self.index() {
                    Some(IndexKind::Steps(index)) => index.find(query),
                    _ => grid.find(query),
                };
                Route::from_steps(path?, frame.clone())
            }
        };
        Ok(route.asked(from, goals))
    }

    /// The answer for one row of a batch: the route, or the status that says why there is none.
    /// That is `invalid` for an end that is [off the map](Self::is_off_map).
    pub fn find_row(
        &self,
        from: impl Into<Location>,
        to: impl Into<Location>,
    ) -> Result<Result<Route, &'static str>> {
        let (from, to) = (from.into(), to.into());
        match self.find(from, to) {
            Ok(route) => Ok(Ok(route)),
            Err(error) => match error.status() {
                Some(status) => Ok(Err(status)),
                None if self.is_off_map(from) || self.is_off_map(to) => Ok(Err("invalid")),
                None => Err(error),
            },
        }
    }

    /// Whether a point is not a number, outside a grid, beyond the range of coordinates or on a
    /// floor that does not exist.
    pub fn is_off_map(&self, point: impl Into<Location>) -> bool {
        !matches!(self.check(point), Ok(()) | Err(Error::NotACell(_) | Error::WrongKind(_)))
    }

    /// The least cost of a route. A prepared map finds it faster than the route.
    pub fn distance(&self, from: impl Into<Location>, to: impl Into<Location>) -> Result<f64> {
        if self.is_linked {
            return Ok(self.find(from, to)?.cost());
        }
        let (from, to, frame) =
            (self.position(from.into())?, self.position(to.into())?, self.frame());
        if let Some(router) = self.on_water(from)? {
            return router.distance(from, to);
        }
        let local = match self.index().filter(|_| self.travel == self.travel.agent()) {
            Some(IndexKind::AnyAngle(index)) => index.distance(self.end(from)?, self.end(to)?),
            Some(IndexKind::Steps(index)) => index.distance(self.cell(from)?, self.cell(to)?),
            None => return Ok(self.find(from, to)?.cost()),
        };
        Ok(local? * frame.unit())
    }

    /// The map as the agent's filter sees it.
    pub fn map(&self) -> &Map {
        &self.map
    }

    /// Whether its routes are steps between cells, and not lines and arcs.
    pub fn takes_steps(&self) -> bool {
        matches!(self.motion, Motion::Steps(_))
    }

    /// Whether its routes cross terrain at any angle, and so cost the least only to its
    /// [accuracy](Travel::accuracy).
    pub fn is_approximate(&self) -> bool {
        !self.takes_steps() && self.map.floors().any(|(_, floor)| floor.has_costs())
    }

    /// Its rule for steps, if it takes them.
    pub fn moves(&self) -> Option<Moves> {
        if let Motion::Steps(agent) = self.motion { Some(agent.moves()) } else { None }
    }

    /// Fails if a point is bad input as an end, such as a cell outside the grid. It may be blocked.
    pub fn check(&self, point: impl Into<Location>) -> Result<()> {
        let location = point.into();
        let other = location.floor().filter(|it| self.is_linked && *it != self.map.floor_number());
        if let Some(floor) = other {
            return self.on_floor(floor)?.check(location.position());
        }
        let point = self.position(location)?.point();
        if self.takes_steps() {
            return self.cell(point).map(drop);
        }
        self.map.locate(point.into())?;
        [point.x, point.y].into_iter().try_for_each(|part| {
            ensure_range(part.abs() <= MAX_COORDINATE, "a coordinate", part, "within ±1e12")
        })
    }

    pub(crate) fn with_map<'a>(&self, map: Map) -> Router<'a> {
        Router {
            map: Cow::Owned(map),
            travel: self.travel.clone(),
            motion: self.motion,
            unfiltered: None,
            is_linked: self.is_linked,
        }
    }

    pub(crate) fn frame(&self) -> &Frame {
        self.map.frame()
    }

    pub(crate) fn index(&self) -> Option<&IndexKind> {
        Some(&self.map.index.as_ref()?.kind)
    }

    pub(crate) fn engine(&self) -> Result<Engine<'_>> {
        Ok(match (self.motion, self.map.grid(), self.index()) {
            (Motion::Steps(agent), Some(grid), _) => Engine::Steps(grid, agent),
            (Motion::Steps(agent), None, _) => return Err(Error::MovesNeedGrid(agent.moves())),
            (Motion::AnyAngle(radius), _, Some(IndexKind::AnyAngle(index)))
                if self.travel.filter.is_empty() =>
            {
                Engine::AnyAngle(index.world(), radius)
            }
            (Motion::AnyAngle(radius), ..) => Engine::AnyAngle(self.map.plane()?, radius),
        })
    }

    /// The same agent and filter on the same map, with other options.
    pub(crate) fn with_travel(&self, travel: Travel) -> Router<'_> {
        Router {
            map: Cow::Borrowed(&self.map),
            travel,
            motion: self.motion,
            unfiltered: self.unfiltered,
            is_linked: self.is_linked,
        }
    }
}

pub(crate) fn locations(points: &[impl Into<Location> + Copy]) -> Vec<Location> {
    points.iter().map(|&point| point.into()).collect()
}
