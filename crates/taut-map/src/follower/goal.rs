//! Where a follower is sent, and the search that leads there.

use taut::Location;

use crate::error::{Result, outcome};
use crate::goal_area::GoalArea;
use crate::map::Map;
use crate::query::Query;
use crate::route::Route;
use crate::search::Search;
use crate::travel::Travel;

/// A place is in an area if it is no further off than this share of its local coordinates. That is
/// well above the rounding of a route's end.
const ON_THE_OUTLINE: f64 = 1e-9;

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Goal {
    Point(Location),
    Area(GoalArea),
}

impl Goal {
    /// Begins a search, or tells why there is no route. An agent that does not fit walks out first.
    pub fn search(
        &self,
        map: &Map,
        (from, fits): (Location, bool),
        travel: &Travel,
    ) -> Result<Result<Search, taut::Error>> {
        let query = match self {
            Self::Point(goal) => {
                let nearest = travel.nearest || (!fits && travel.snap.is_none());
                Query::new(from, *goal).travel(travel.clone().nearest(nearest))
            }
            Self::Area(area) if fits => Query::to_area(from, area.clone()).travel(travel.clone()),
            Self::Area(_) => {
                let out = Query::new(from, from).travel(travel.agent().nearest(true));
                return match outcome(map.find(&out))? {
                    Ok(out) => {
                        let from = Location::new(out.start(), out.start_floor());
                        self.search(map, (from, true), travel)
                    }
                    Err(reason) => Ok(Err(reason)),
                };
            }
        };
        match map.search(&query) {
            Err(error) if error.library_error() == Some(&taut::Error::StaleId) => {
                Ok(Err(taut::Error::GoalBlocked))
            }
            search => search.map(Ok),
        }
    }

    /// Whether it is an area that no longer holds the end of a route.
    pub fn has_left(&self, map: &Map, route: &Route, travel: &Travel) -> bool {
        let Self::Area(area) = self else { return false };
        let (end, frame) = (route.end(), route.last_leg().frame());
        let size = end.length() + frame.to_local(end).length() * frame.unit() + route.length();
        let query = Query::to_area(Location::new(end, route.end_floor()), area.clone());
        map.find(&query.travel(travel.agent().max_length(ON_THE_OUTLINE * size))).is_err()
    }
}
