//! When a follower searches, and what it does with the answer.

use taut::{Bounds, Location, Point, Position, Progress};

use super::goal::Goal;
use super::progress::{ROUNDING, RouteProgress};
use super::state::{Follower, Status};
use crate::error::{Error, Result, ensure_range};
use crate::map::Map;
use crate::route::Route;
use crate::router::{Engine, Router};

/// What a step is asked about, in local coordinates.
struct Situation<'a> {
    map: &'a Map,
    /// For the agent alone, on all floors.
    whole: &'a Router<'a>,
    floor: i32,
    /// The same on its floor, and on the water if that is where it is.
    router: Router<'a>,
    at: Position,
    stride: f64,
}

impl Situation<'_> {
    fn check(&self, progress: &mut RouteProgress) -> Result<()> {
        progress.reprice(self.whole)?;
        progress.check(&self.router)?;
        progress.check_links(self.whole.map())
    }
}

impl Follower {
    /// Deals with a push, an edit, a new goal and a search that is under way. Gives the agent's
    /// local position, which is `expected` unless it was pushed.
    pub(super) fn reconsider(
        &mut self,
        map: &Map,
        floor: i32,
        position: Position,
        expected: Option<Point>,
        stride: f64,
    ) -> Result<Point> {
        ensure_range(self.margin >= 0.0, "the margin", self.margin, "0 or more")?;
        ensure_range(self.budget > 0, "the budget", 0.0, "1 or more")?;
        let whole = &map.router(self.travel.agent())?;
        let land = whole.on_floor(floor)?;
        let start = self.route().map_or(position.point(), Route::start);
        let router = land.on_water(start)?.unwrap_or_else(|| land.clone());
        let at = match expected {
            Some(at) => Position::from(at),
            None => checked(land.frame().locate_position(position)?)?,
        };
        let now = Situation { map, whole, floor, router, at, stride };
        let is_edited = map.edition() != self.edition;
        if self.route().is_some_and(|route| !route.frame().converts_like(land.frame())) {
            self.forget();
        }
        if is_edited {
            self.review(&now)?;
        }
        if expected.is_none() || is_edited {
            self.rejoin(&now)?;
        }
        if self.may_search {
            self.plan(&now)?;
        }
        Ok(at.point())
    }

    /// Checks the route after an edit, and asks for a search if it is blocked or may be bettered.
    fn review(&mut self, now: &Situation<'_>) -> Result<()> {
        let Some(progress) = &mut self.progress else { return Ok(()) };
        let (route, at) = (progress.route(), now.at.point());
        let (mut may_block, mut may_free) = (true, true);
        if let (Engine::AnyAngle(world, radius), Some(_)) = (now.router.engine()?, now.map.world())
            && matches!(self.goal, Goal::Point(_))
            && !world.has_terrain()
            && route.cost() == route.length()
            && let Some(changes) = world.changes_since(self.edition)
        {
            // A way that costs less lies in the ellipse round the agent and the end.
            let end = progress.track.point_at(f64::INFINITY);
            let rest = at.distance(progress.point()) + progress.track.length() - progress.walked;
            let detour = |area: Bounds| {
                let area = area.grown(radius);
                distance(area, at) + distance(area, end)
            };
            let least = changes.map(detour).fold(f64::INFINITY, f64::min);
            may_block = least <= rest * (1.0 + ROUNDING);
            may_free = route.goal_moved() || least.max(at.distance(end)) < self.to_beat(rest);
        }
        let Some(progress) = &mut self.progress else { return Ok(()) };
        if may_block {
            now.check(progress)?;
        }
        let is_open_to_offers = self.margin.is_finite() || progress.route().goal_moved();
        self.planning.is_wanted |= progress.blocked_at.is_some() || (may_free && is_open_to_offers);
        self.check_goal(now);
        Ok(())
    }

    /// Asks for a new route if an edit has taken the goal's area away from the end of this one.
    fn check_goal(&mut self, now: &Situation<'_>) {
        self.planning.has_new_goal |= self.planning.is_for_this_goal()
            && self.route().is_some_and(|route| self.goal.has_left(now.map, route, &self.travel));
    }

    /// What another route must cost less than, to be taken in place of one with this cost.
    fn to_beat(&self, cost: f64) -> f64 {
        cost * (1.0 - ROUNDING) - self.margin
    }

    /// Leads an agent that is off its route back to it, or asks for another.
    fn rejoin(&mut self, now: &Situation<'_>) -> Result<()> {
        let Some(progress) = &mut self.progress else {
            self.planning.is_wanted = true;
            return Ok(());
        };
        if progress.point() != now.at.point() && !progress.join(&now.router, now.at, now.stride)? {
            self.forget();
        }
        self.planning.is_wanted |= self.progress.as_ref().is_some_and(|it| it.blocked_at.is_some());
        Ok(())
    }

    /// Begins a search if one is wanted, and spends the budget on it.
    fn plan(&mut self, now: &Situation<'_>) -> Result<()> {
        if self.planning.search.is_none() && !self.planning.is_idle() {
            let (from, fits) = self.start_of_search(now)?;
            let from = (Location::new(from, now.floor), fits);
            let search = self.goal.search(now.map, from, &self.travel)?;
            let planning = &mut self.planning;
            planning.replaces_route |= std::mem::take(&mut planning.has_new_goal);
            planning.is_wanted = false;
            match search {
                Ok(search) => planning.search = Some((search, now.at.point(), now.map.edition())),
                Err(reason) => self.give_up(reason.status().ok_or(reason)?),
            }
        }
        let Some((search, began_at, edition)) = &mut self.planning.search else { return Ok(()) };
        let (has_moved, is_edited) = (*began_at != now.at.point(), *edition != now.map.edition());
        let (outcome, is_outdated) = match search.advance(now.map, self.budget)? {
            Progress::Pending => return Ok(()),
            Progress::Done(outcome) => (outcome, false),
            Progress::Outdated(outcome) => (outcome, true),
        };
        self.planning.search = None;
        self.planning.is_wanted |= is_outdated;
        match (outcome.map_err(Error::from), &self.goal) {
            // Only the start was to move.
            (Ok(route), &Goal::Point(goal)) if route.goal_moved() && !self.travel.moves_ends() => {
                let (floor, goal) = now.map.resolve(goal)?;
                let fits = now.whole.on_floor(floor)?.is_free(goal).unwrap_or(false);
                self.give_up(if fits { "unreachable" } else { "goal_blocked" });
            }
            (Ok(route), _) => {
                self.consider(now, route, has_moved, is_edited)?;
                if is_outdated {
                    self.check_goal(now);
                }
            }
            (Err(_), _) if is_outdated => {}
            (Err(error), _) => self.give_up(error.status().ok_or(error)?),
        }
        Ok(())
    }

    /// Where a search starts, in the map's units, and whether the agent fits there.
    fn start_of_search(&self, now: &Situation<'_>) -> Result<(Position, bool)> {
        let (frame, router) = (now.router.frame(), &now.router);
        let here = frame.to_map(now.at.point());
        let from = match &self.progress {
            _ if !router.takes_steps() => now.at.converted(here, frame.unit().recip()),
            Some(progress) => {
                let [behind, ahead] = progress.cells_beside();
                let is_cut = progress.blocked_at.is_some_and(|limit| limit <= progress.walked);
                nearest_cell(router.map(), frame.to_map(if is_cut { behind } else { ahead })).into()
            }
            None => nearest_cell(router.map(), here).into(),
        };
        Ok((from, router.is_free(from)?))
    }

    /// Takes a new route, unless the old one is clear and nearly as good.
    fn consider(
        &mut self,
        now: &Situation<'_>,
        route: Route,
        has_moved: bool,
        is_edited: bool,
    ) -> Result<()> {
        let (mut new, at) = (RouteProgress::new(route), now.at.point());
        let is_joined = !has_moved || new.join(&now.router, now.at, now.stride)?;
        let replaces_route = std::mem::take(&mut self.planning.replaces_route);
        let old = self.progress.as_mut().filter(|old| !replaces_route && !old.is_blocked_ahead());
        // A route that was found from here on this map is clear, so a check is only for its cost.
        if has_moved || is_edited || old.is_some() {
            now.check(&mut new)?;
        }
        if let Some(old) = old {
            now.check(old)?;
            let [old_short, new_short] = [&*old, &new].map(|it| it.route().trip().goal_move);
            let (is_clear, cost) = (old.blocked_at.is_none(), old.cost_from(at));
            let is_better = match old_short > 0.0 || new_short > 0.0 {
                true if new_short == 0.0 || new_short < self.to_beat(old_short) => true,
                true if new_short * (1.0 - ROUNDING) > old_short => false,
                _ => new.cost_from(at) < self.to_beat(cost),
            };
            if is_clear && !(is_better && new.blocked_at.is_none()) {
                return Ok(());
            }
        }
        self.planning.is_wanted |= !is_joined || new.blocked_at.is_some();
        (self.progress, self.status) = (is_joined.then_some(new), Status::Planning);
        Ok(())
    }

    fn give_up(&mut self, reason: &'static str) {
        (self.progress, self.status) = (None, Status::NoPath(reason));
        self.planning.replaces_route = false;
    }
}

/// The point that stands for the cell that an agent that steps is mostly on.
fn nearest_cell(map: &Map, point: Point) -> Point {
    match map.scale() {
        Some(scale) => scale.center(scale.cell_at(point)),
        None => Point::new(point.x.round(), point.y.round()),
    }
}

fn checked(position: Position) -> Result<Position> {
    for part in <[f64; 2]>::from(position.point()) {
        ensure_range(part.abs() <= taut::MAX_COORDINATE, "a coordinate", part, "within ±1e12")?;
    }
    Ok(position)
}

fn distance(area: Bounds, point: Point) -> f64 {
    let gap = |low: f64, high: f64, at: f64| (low - at).max(at - high).max(0.0);
    Point::new(gap(area.min.x, area.max.x, point.x), gap(area.min.y, area.max.y, point.y)).length()
}
