//! Where an agent is on its route, and what lies ahead of it.

use taut::{Point, Position};

use super::track::Track;
use crate::error::Result;
use crate::map::Map;
use crate::route::{Course, Route};
use crate::router::{Engine, Router};

/// The share by which the costs of one way, added up in two orders, may differ.
pub(super) const ROUNDING: f64 = 1e-9;

/// In cells. An agent that steps and is no further than this from its route is still on its cells.
const HALF_A_CELL: f64 = 0.5;

/// A pushed agent heads for the point of its route that is this many times its offset ahead.
const MERGE_SLOPE: f64 = 3.0;

/// A route and an agent's place on it, in local coordinates.
///
/// An agent that is off the route goes straight to the point `walked` along it, and on from there.
#[derive(Clone, Debug)]
pub(super) struct RouteProgress {
    route: Route,
    /// The route up to its first link.
    pub track: Track,
    pub walked: f64,
    /// How far along it the agent can get, if something is in the way.
    pub blocked_at: Option<f64>,
    /// From how far along it was last checked.
    checked_from: f64,
    /// The cost from `checked_from` to the first link or the end, as it was then.
    checked_cost: f64,
}

impl RouteProgress {
    pub fn new(route: Route) -> Self {
        let track = Track::new(route.legs()[0].clone());
        let checked_cost = track.route.cost();
        Self { route, track, walked: 0.0, blocked_at: None, checked_from: 0.0, checked_cost }
    }

    pub fn route(&self) -> &Route {
        &self.route
    }

    pub fn point(&self) -> Point {
        self.track.point_at(self.walked)
    }

    pub fn is_at_end(&self, at: Point) -> bool {
        self.walked >= self.track.length() && at == self.point()
    }

    pub fn is_blocked_ahead(&self) -> bool {
        self.blocked_at.is_some_and(|limit| limit >= self.walked)
    }

    /// Walks from `at` for a distance, or up to what is in the way, and gives where that is.
    pub fn walk(&mut self, at: Point, distance: f64) -> Point {
        let lead = self.point() - at;
        if lead.length() > distance {
            return at + lead * (distance / lead.length());
        }
        let limit = self.blocked_at.unwrap_or(self.track.length());
        self.walked = (self.walked + distance - lead.length()).min(limit).max(self.walked);
        self.point()
    }

    /// Finds the place on the route for an agent that is off it. False if it has no straight way
    /// back.
    pub fn join(&mut self, router: &Router<'_>, at: Position, stride: f64) -> Result<bool> {
        let beside = self.track.project(at.point());
        let offset = self.track.point_at(beside).distance(at.point());
        let joined = match router.engine()? {
            Engine::Steps(..) => (offset <= HALF_A_CELL).then_some(beside),
            Engine::AnyAngle(world, radius) => {
                let ahead = beside + stride.max(MERGE_SLOPE * offset);
                let ahead = ahead.min(self.blocked_at.unwrap_or(self.track.length())).max(beside);
                let sees = |along| world.cast(at, self.track.point_at(along), radius);
                if sees(ahead)?.is_none() {
                    Some(ahead)
                } else {
                    // Nothing is within the radius of the route, so no wall lies in between.
                    let is_close = offset <= radius + at.rounding();
                    (is_close || sees(beside)?.is_none()).then_some(beside)
                }
            }
        };
        self.walked = joined.unwrap_or(self.walked);
        if self.walked < self.checked_from {
            let further_on = self.blocked_at;
            self.check(router)?;
            self.blocked_at = self.blocked_at.or(further_on);
        }
        Ok(joined.is_some())
    }

    /// Looks for what is in the way of the rest of the route, and works out its cost again.
    pub fn check(&mut self, router: &Router<'_>) -> Result<()> {
        let (track, unit) = (&self.track, router.frame().unit());
        (self.checked_from, self.checked_cost, self.blocked_at) =
            match (router.engine()?, &track.route.course) {
                (Engine::AnyAngle(world, _), Course::AnyAngle(path)) => {
                    let rest = path.after(self.walked);
                    let hit = world.obstruction(&rest).map(|hit| self.walked + hit.distance());
                    (self.walked, world.cost_of(&rest) * unit, hit)
                }
                (Engine::Steps(grid, _), Course::Steps(path)) => {
                    let done = track.pieces_before(self.walked);
                    let rest = grid.path_after(path, done);
                    let last_free =
                        |index: usize| track.distance_to(done + index.saturating_sub(1));
                    let hit = grid.obstruction(&rest).map(|hit| last_free(hit.index()));
                    (track.distance_to(done), rest.cost() * unit, hit)
                }
                _ => (self.walked, f64::INFINITY, Some(self.walked)),
            };
        Ok(())
    }

    /// Gives the route the cost that it has across the present terrain, for a router on all floors.
    pub fn reprice(&mut self, whole: &Router<'_>) -> Result<()> {
        let legs = match &mut self.route.course {
            Course::Linked(linked) => &mut linked.legs[..],
            _ => std::slice::from_mut(&mut self.route),
        };
        for (index, leg) in legs.iter_mut().enumerate() {
            // A floor that is gone blocks the link to it.
            let Ok(land) = whole.on_floor(leg.floor) else { continue };
            if !land.map().has_costs() && leg.cost() == leg.length() {
                continue;
            }
            let water = land.on_water(leg.start())?;
            let (course, cost) = match (water.as_ref().unwrap_or(&land).engine()?, &leg.course) {
                (Engine::AnyAngle(world, _), Course::AnyAngle(path)) => {
                    let path = world.priced(path.clone());
                    let cost = path.cost();
                    (Course::AnyAngle(path), cost)
                }
                (Engine::Steps(grid, _), Course::Steps(path)) => {
                    let path = grid.path_after(path, 0);
                    let cost = path.cost();
                    (Course::Steps(path), cost)
                }
                _ => continue,
            };
            let cost = cost * leg.frame().unit();
            if cost.is_finite() && (cost - leg.cost()).abs() > ROUNDING * cost {
                leg.course = course;
                if index == 0 {
                    self.track.route = leg.clone();
                }
            }
        }
        Ok(())
    }

    /// After a [`check`](Self::check), stops it at its next link if the way is blocked from there on.
    pub fn check_links(&mut self, map: &Map) -> Result<()> {
        let Some(link) = self.route.links().first().and_then(|piece| piece.link) else {
            return Ok(());
        };
        let is_open = map.link(link.id).is_ok_and(|it| !map.ignores(link.id, it))
            && map.obstruction(&self.route.after_links(1)?).is_ok_and(|hit| hit.is_none());
        if !is_open {
            self.blocked_at.get_or_insert(self.track.length());
        }
        Ok(())
    }

    /// The cost of going on from `at`, right after a [`check`](Self::check).
    pub fn cost_from(&self, at: Point) -> f64 {
        let lead = at.distance(self.point()) - (self.walked - self.checked_from);
        let leg = &self.track.route;
        self.checked_cost + lead * leg.frame().unit() + (self.route.cost() - leg.cost())
    }

    /// The last cell that an agent that steps has passed, and the one that it is heading for.
    pub fn cells_beside(&self) -> [Point; 2] {
        let done = self.track.pieces_before(self.walked);
        let is_between = self.walked > self.track.distance_to(done);
        [done, done + usize::from(is_between)]
            .map(|piece| self.track.point_at(self.track.distance_to(piece)))
    }
}
