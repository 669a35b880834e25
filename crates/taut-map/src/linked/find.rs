//! One route across links and floors.

use taut::links::{Itinerary, LinkSearch};
use taut::{Location, Position};

use super::planes::{Budget, Floors};
use crate::error::Result;
use crate::frame::each;
use crate::route::Route;
use crate::router::Router;

/// A floor that exists, and a position that suits it.
pub(super) type End = (i32, Position);

impl Router<'_> {
    /// The cheapest route. `stop` is asked often, and cancels the call by returning true.
    pub(crate) fn linked_route(
        &self,
        from: Location,
        goals: &[Location],
        stop: Option<&mut dyn FnMut() -> bool>,
    ) -> Result<Route> {
        let (from, goals) = self.linked_ends(from, goals)?;
        let budget = match stop {
            Some(stop) => Budget::Until(stop),
            None => Budget::Unlimited,
        };
        let (mut floors, limit) =
            (Floors::new(&self.map, &self.travel, budget), self.travel.limit(1.0));
        if !floors.spend() {
            return Err(taut::Error::Cancelled.into());
        }
        if self.travel.nearest {
            floors.nearest_route(from, &goals, limit)
        } else {
            floors.linked_route(from, &goals, limit)
        }
    }

    pub(super) fn linked_ends(
        &self,
        from: Location,
        goals: &[Location],
    ) -> Result<(End, Vec<End>)> {
        let from = self.checked_end(from)?;
        let goals = match goals {
            [] => return Err(crate::Error::WrongKind("the query has no goals")),
            [goal] => vec![self.checked_end(*goal)?],
            _ => each(goals, "goal", |goal| self.checked_end(goal))?,
        };
        Ok((from, goals))
    }

    pub(super) fn checked_end(&self, location: Location) -> Result<End> {
        self.check(location).and_then(|()| self.map.resolve(location))
    }
}

impl Floors<'_> {
    /// The cheapest route between ends that do not move.
    pub(super) fn linked_route(&mut self, from: End, goals: &[End], limit: f64) -> Result<Route> {
        let search = LinkSearch::new(&self.map.building.links, from, goals.iter().copied(), limit);
        route_of(search.run(self)?, goals)
    }
}

/// The route of a search for some goals.
pub(super) fn route_of(itinerary: Itinerary<Route>, goals: &[End]) -> Result<Route> {
    let mut legs = itinerary.legs.into_iter().map(|(floor, leg)| leg.on_floor(floor));
    let first = legs.next().ok_or(taut::Error::Unreachable)?;
    let rest = itinerary.links.into_iter().zip(legs);
    let route = rest.fold(first, |route, (link, leg)| route.joined(link, leg));
    let mut on_last_floor = (0..goals.len()).filter(|index| goals[*index].0 == route.end_floor());
    let goal_index = on_last_floor.nth(route.last_leg().goal_index()).unwrap_or(0);
    Ok(route.with_goal_index(goal_index))
}
