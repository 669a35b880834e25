//! Routes and costs to many points, across links and floors.

use taut::links::{Planes, Totals};
use taut::{Location, Position, check_memory, parallel};

use super::find::End;
use super::planes::{Budget, Floors};
use crate::error::{Result, outcome};
use crate::frame::each;
use crate::route::Route;
use crate::router::Router;
use crate::trip::Trip;

/// A matrix with more pairs than this for each link pays for the rows of the links' ends.
const PAIRS_PER_LINK: usize = 16;

type Stop<'a> = &'a (dyn Fn() -> bool + Sync);
/// Where an end stands and how far it moved, if it has a place.
type Placed = Option<(End, f64)>;
type Outcome<T> = Result<T, taut::Error>;

impl Router<'_> {
    /// A search for each goal.
    pub(crate) fn linked_routes(
        &self,
        from: Location,
        goals: &[Location],
        stop: &mut dyn FnMut() -> bool,
    ) -> Result<Vec<Outcome<Route>>> {
        self.check(from)?;
        each(goals, "goal", |goal| self.check(goal))?;
        let route = |(index, goal): (usize, &Location)| {
            let route = self.linked_route(from, &[*goal], Some(&mut *stop));
            outcome(route.map(|route| route.with_goal_index(index)))
        };
        goals.iter().enumerate().map(route).collect()
    }

    /// Each pair's trip, row after row.
    pub(crate) fn linked_trips(
        &self,
        starts: &[Location],
        goals: &[Location],
        stop: Stop,
    ) -> Result<Vec<Outcome<Trip>>> {
        self.travel.clone().nearest(false).refuse_path_options("a matrix")?;
        let from = each(starts, "start", |start| self.checked_end(start))?;
        let to = each(goals, "goal", |goal| self.checked_end(goal))?;
        let pairs = starts.len().saturating_mul(goals.len());
        // The shared trips, and the answers twice while they are gathered.
        check_memory::<[Outcome<Trip>; 3]>(pairs)?;
        let is_large = pairs > PAIRS_PER_LINK * self.map.links().len();
        let shared = is_large.then(|| self.shared_trips(&from, &to, stop)).transpose()?;
        let trip = |pair: usize| match shared.as_ref().map(|trips| trips[pair].clone()) {
            Some(trip) if trip.is_ok() || !self.travel.nearest => Ok(trip),
            _ if stop() => Err(taut::Error::Cancelled.into()),
            _ => {
                let (start, goal) = (starts[pair / goals.len()], goals[pair % goals.len()]);
                outcome(self.linked_route(start, &[goal], None).map(|route| route.trip()))
            }
        };
        parallel::try_map(pairs, trip)
    }

    /// The trips between the places that the ends move to, where those do not depend on each other.
    fn shared_trips(
        &self,
        starts: &[End],
        goals: &[End],
        stop: Stop,
    ) -> Result<Vec<Outcome<Trip>>> {
        let mut floors = Floors::new(&self.map, &self.travel, Budget::Unlimited);
        let (from, to) = (self.places(&mut floors, starts)?, self.places(&mut floors, goals)?);
        let [starts, goals] =
            [&from, &to].map(|ends| Vec::from_iter(ends.iter().flatten().map(|it| it.0)));
        let planar = |floor, from: &[Position], to: &[Position]| -> Result<Vec<Totals>> {
            let router = floors.router(floor)?;
            let [from, to] =
                [from, to].map(|ends| Vec::from_iter(ends.iter().map(|end| router.link_end(*end))));
            let totals = |Trip { cost, length, .. }| Totals { cost, length };
            let trips = router.trips(&from, &to, stop)?.into_iter();
            Ok(trips.map(|trip| trip.map_or(Totals::NONE, totals)).collect())
        };
        let links = &self.map.building.links;
        let mut totals =
            links.matrix([&starts, &goals], &floors.travel.filter, stop, planar)?.into_iter();
        let pairs = from.iter().flat_map(|start| to.iter().map(move |goal| (start, goal)));
        let trip = |(start, goal): (&Placed, &Placed)| {
            let (_, start_move) = start.ok_or(taut::Error::StartBlocked)?;
            let (_, goal_move) = goal.ok_or(taut::Error::GoalBlocked)?;
            let found = totals.next().filter(|totals| totals.cost.is_finite());
            let Totals { cost, length } = found.ok_or(taut::Error::Unreachable)?;
            Ok(Trip { length, cost, start_move, goal_move })
        };
        Ok(pairs.map(trip).collect())
    }

    /// Where each end stands and how far it moved. `None` if it is blocked, or has no sole place.
    fn places(&self, floors: &mut Floors<'_>, ends: &[End]) -> Result<Vec<Placed>> {
        let place = |&(floor, position): &End| {
            if floors.place(floor, position)?.is_some() {
                return Ok(Some(((floor, position), 0.0)));
            }
            let place = self.on_floor(floor)?.place(position)?.filter(|_| self.travel.nearest);
            Ok(place.map(|place| ((floor, place.position), place.distance)))
        };
        ends.iter().map(place).collect()
    }
}
