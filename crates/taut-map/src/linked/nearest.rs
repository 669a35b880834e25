//! Ends that may move, across links and floors. An end stays on its floor.

use taut::links::Planes;
use taut::{Point, Position, Sort};

use super::find::End;
use super::planes::{Floors, found};
use crate::error::{Error, Result};
use crate::route::Route;
use crate::router::{Engine, Router};

/// The share by which two moves may differ and be as good.
const TIE: f64 = 1e-9;

/// A place that an end may move to.
#[derive(Clone, Copy)]
struct Candidate {
    position: Position,
    distance: f64,
    /// The distance by which places are compared. For steps it is that between their cells.
    rank: f64,
}

/// A route towards a goal, and whether a place closer to that goal is free but cut off.
struct Approach {
    route: Route,
    is_cut_off: bool,
}

impl<'a> Floors<'a> {
    /// The route between the places that the ends move to, if that is within a limit.
    pub(super) fn nearest_route(&mut self, from: End, goals: &[End], limit: f64) -> Result<Route> {
        let route = match self.place(from.0, from.1)? {
            Some(_) => self.towards_any(from, goals)?.map(|it| it.route),
            None => self.with_moved_start(from, goals)?,
        };
        match route {
            Some(route) if route.cost() <= limit => Ok(route),
            None if limit == f64::INFINITY => Err(taut::Error::Unreachable.into()),
            _ => Err(taut::Error::TooLong.into()),
        }
    }

    /// The start takes the closest place, unless that is cut off and another is better in all.
    fn with_moved_start(&mut self, (floor, from): End, goals: &[End]) -> Result<Option<Route>> {
        let beside = goals.iter().filter(|goal| goal.0 == floor).map(|goal| goal.1);
        let mut places = Vec::new();
        for targets in [Vec::from_iter(beside), vec![from]].iter().filter(|it| !it.is_empty()) {
            places.push(self.start_towards(floor, from, targets)?);
        }
        places.order_by(|a, b| a.rank.total_cmp(&b.rank));
        let mut best = self.approach_from(floor, places[0], goals)?;
        if best.as_ref().is_some_and(|it| !it.is_cut_off) {
            return Ok(best.map(|it| it.route));
        }
        for entrance in self.link_ends(floor, true)? {
            let place = self.start_towards(floor, from, &[entrance])?;
            if places.iter().all(|known| known.position != place.position) {
                places.push(place);
            }
        }
        let total = |it: &Approach| it.route.trip().start_move + it.route.trip().goal_move;
        for place in &places[1..] {
            let least = best.as_ref().map_or(f64::INFINITY, total) * (1.0 - TIE);
            if place.distance < least {
                let other = self.approach_from(floor, *place, goals)?;
                best = other.filter(|other| total(other) < least).or(best);
            }
        }
        Ok(best.map(|it| it.route))
    }

    /// Where a planar query for some goals moves a start to.
    fn start_towards(
        &mut self,
        floor: i32,
        from: Position,
        goals: &[Position],
    ) -> Result<Candidate> {
        let router = self.moving_router(floor)?;
        let place = self.route(&router, floor, from, goals)?.start();
        self.candidate(floor, from, place)
    }

    fn approach_from(
        &mut self,
        floor: i32,
        at: Candidate,
        goals: &[End],
    ) -> Result<Option<Approach>> {
        let approach = self.towards_any((floor, at.position), goals)?;
        Ok(approach.map(|Approach { route, is_cut_off }| {
            let moves = [at.distance, route.trip().goal_move];
            Approach { route: route.with_moves(moves), is_cut_off }
        }))
    }

    /// The goal with the least cost plus move. One that is free but cut off counts only if all are.
    fn towards_any(&mut self, from: End, goals: &[End]) -> Result<Option<Approach>> {
        let (mut free, mut blocked, mut best) = (Vec::new(), Vec::new(), None);
        for (index, goal) in goals.iter().enumerate() {
            if self.place(goal.0, goal.1)?.is_some() { &mut free } else { &mut blocked }
                .push(index);
        }
        let ends = Vec::from_iter(free.iter().map(|index| goals[*index]));
        if let Some(route) = found(self.linked_route(from, &ends, f64::INFINITY))? {
            let index = free[route.goal_index()];
            best = Some(Approach { route: route.with_goal_index(index), is_cut_off: false });
        }
        for (indices, are_free) in [(blocked, false), (free, true)] {
            if are_free && best.is_some() {
                break;
            }
            for index in indices {
                let Some(other) = self.towards(from, goals[index], are_free)? else { continue };
                let total = |it: &Approach| it.route.cost() + it.route.trip().goal_move;
                if best.as_ref().is_none_or(|best| total(&other) < total(best)) {
                    best = Some(Approach { route: other.route.with_goal_index(index), ..other });
                }
            }
        }
        Ok(best)
    }

    /// The route to the closest place to a goal that is blocked or cut off.
    fn towards(
        &mut self,
        from: End,
        (floor, goal): End,
        is_free: bool,
    ) -> Result<Option<Approach>> {
        let router = self.moving_router(floor)?;
        if !is_free && let Some(place) = router.place(goal)? {
            let place = self.candidate(floor, goal, place.position.point())?;
            if let Some(route) = self.route_to(from, floor, place)? {
                return Ok(Some(Approach { route, is_cut_off: false }));
            }
        }
        let mut places = self.closest_places(from, (floor, goal))?;
        places.order_by(|a, b| a.rank.total_cmp(&b.rank));
        let mut best: Option<(Route, f64)> = None;
        for place in places {
            if best.as_ref().is_some_and(|(_, rank)| place.rank > rank * (1.0 + TIE)) {
                break;
            }
            let Some(route) = self.route_to(from, floor, place)? else { continue };
            // Another place may be as close, and cheaper from where the last leg begins.
            let last = self.route(&router, floor, route.last_leg().start().into(), &[goal]);
            let other =
                found(last)?.map(|leg| self.candidate(floor, goal, leg.end())).transpose()?;
            let is_tied = |it: &Candidate| {
                it.position != place.position && it.rank <= place.rank * (1.0 + TIE)
            };
            let other =
                other.filter(is_tied).map(|it| self.route_to(from, floor, it)).transpose()?;
            for route in [Some(route), other.flatten()].into_iter().flatten() {
                if best.as_ref().is_none_or(|(best, _)| route.cost() < best.cost()) {
                    best = Some((route, place.rank));
                }
            }
        }
        Ok(best.map(|(route, _)| Approach { route, is_cut_off: true }))
    }

    /// The closest place to a goal in each part of its floor that has the start or a link's exit.
    fn closest_places(&mut self, from: End, (floor, goal): End) -> Result<Vec<Candidate>> {
        let (plain, moving) = (self.router(floor)?, self.moving_router(floor)?);
        let (mut sources, mut places) = (self.link_ends(floor, false)?, Vec::new());
        sources.extend((from.0 == floor).then_some(from.1));
        while let Some(source) = sources.pop() {
            let Some(route) = found(self.route(&moving, floor, source, &[goal]))? else { continue };
            places.push(self.candidate(floor, goal, route.end())?);
            if plain.metric()?.is_symmetric && !sources.is_empty() && self.is_open(floor, source)? {
                let plain = plain.with_travel(plain.travel.agent());
                let routes = plain.routes(source, &sources, || !self.spend())?;
                for (other, route) in std::mem::take(&mut sources).into_iter().zip(routes) {
                    if route.is_err() || !self.is_open(floor, other)? {
                        sources.push(other);
                    }
                }
            }
        }
        Ok(places)
    }

    /// Whether a point lies in just one part of its floor, as one on a wall may not.
    fn is_open(&mut self, floor: i32, point: Position) -> Result<bool> {
        Ok(self.place(floor, point)?.is_some_and(|place| place.is_open))
    }

    fn route_to(&mut self, from: End, floor: i32, place: Candidate) -> Result<Option<Route>> {
        let route = found(self.linked_route(from, &[(floor, place.position)], f64::INFINITY))?;
        Ok(route.map(|route| route.with_moves([0.0, place.distance])))
    }

    /// The entrances or the exits on a floor at which the agent fits.
    fn link_ends(&mut self, floor: i32, entrances: bool) -> Result<Vec<Position>> {
        let (map, router, mut ends) = (self.map, self.router(floor)?, Vec::new());
        for (id, link) in map.links() {
            let sides = (0..2).filter(|side| !link.is_one_way() || (*side == 0) == entrances);
            for side in sides.filter(|side| link.floors()[*side] == floor) {
                let end = router.link_end(link.ends()[side].into());
                if !self.travel.filter.ignores(id, link.tags()) && self.place(floor, end)?.is_some()
                {
                    ends.push(end);
                }
            }
        }
        Ok(ends)
    }

    /// A place that an end moved to. Converting it to the map's units may have put it just behind
    /// the outline that it was on, and then it moves a little further.
    fn candidate(&mut self, floor: i32, asked: Position, place: Point) -> Result<Candidate> {
        let distance = self.map.floor(floor)?.frame().distance(asked.point(), place);
        let (way, mut position) = (place - asked.point(), Position::from(place));
        if distance > 0.0 && self.place(floor, position)?.is_none() {
            let rounding = 16.0 * f64::EPSILON * (place.x.abs() + place.y.abs());
            position = (place + way * (rounding / way.length())).into();
        }
        let router = self.moving_router(floor)?;
        let rank = match router.engine()? {
            Engine::Steps(_, agent) => agent.distance(router.cell(asked)?, router.cell(place)?),
            Engine::AnyAngle(..) => distance,
        };
        Ok(Candidate { position, distance, rank })
    }

    fn moving_router(&self, floor: i32) -> Result<Router<'a>, Error> {
        self.router_for(floor, self.travel.clone().nearest(true))
    }
}
