//! Routes and distances to many points.

use taut::{Location, Matrix, Position, check_memory, parallel};

use crate::distances::Distances;
use crate::error::{Error, Result};
use crate::frame::each;
use crate::index::IndexKind;
use crate::route::Route;
use crate::router::{Engine, Place, Router, locations};
use crate::trip::Trip;

pub(crate) type Stop<'a> = &'a (dyn Fn() -> bool + Sync);

/// A route, or the reason why there is none.
type Outcome = Result<Route, taut::Error>;

impl Router<'_> {
    /// The shortest route to each of many goals, from one search. Each goal has its own outcome.
    ///
    /// `stop` is asked often, and cancels the call by returning true.
    pub fn routes(
        &self,
        from: impl Into<Location>,
        goals: &[impl Into<Location> + Copy],
        mut stop: impl FnMut() -> bool,
    ) -> Result<Vec<Outcome>> {
        self.travel.refuse_path_options("a search for a path to each goal")?;
        self.travel.refuse_clearance("a search for a path to each goal")?;
        let (from, goals) = (from.into(), &locations(goals));
        // Routes with the fewest turns cannot share a search either.
        if self.is_linked || self.travel.fewest_turns {
            return self.linked_routes(from, goals, &mut stop);
        }
        let routes = self.planar_routes(self.position(from)?, &self.positions(goals)?, stop)?;
        let floor = self.map.floor_number();
        Ok(routes.into_iter().map(|route| Ok(route?.on_floor(floor))).collect())
    }

    fn planar_routes(
        &self,
        from: Position,
        goals: &[Position],
        stop: impl FnMut() -> bool,
    ) -> Result<Vec<Outcome>> {
        let frame = self.frame();
        if let Some(router) = self.on_water(from)? {
            return router.planar_routes(from, goals, stop);
        }
        Ok(match self.engine()? {
            Engine::AnyAngle(world, radius) => {
                let (from, goals) = (self.end(from)?, self.ends(goals, "goal")?);
                let paths = match self.index() {
                    Some(IndexKind::AnyAngle(index)) => index.paths(from, goals),
                    _ => world.paths_until(from, goals, radius, stop),
                };
                paths?.into_iter().map(|path| Ok(Route::from_path(path?, frame.clone()))).collect()
            }
            Engine::Steps(grid, agent) => {
                let (from, goals) = (self.cell(from)?, self.cells(goals, "goal")?);
                let paths = match self.index() {
                    Some(IndexKind::Steps(index)) => index.paths(from, goals),
                    _ => grid.paths_until(from, goals, agent, stop),
                };
                paths?.into_iter().map(|path| Ok(Route::from_steps(path?, frame.clone()))).collect()
            }
        })
    }

    /// The least cost between every two of some points.
    pub fn matrix(&self, points: &[impl Into<Location> + Copy]) -> Result<Distances> {
        self.matrix_between(points, points, || false)
    }

    /// The least cost from each of some starts to each of some goals. It searches from the side that
    /// has fewer. `stop` is asked before each search, from any thread, and cancels the call by returning true.
    pub fn matrix_between(
        &self,
        starts: &[impl Into<Location> + Copy],
        goals: &[impl Into<Location> + Copy],
        stop: impl Fn() -> bool + Sync,
    ) -> Result<Distances> {
        self.travel.refuse_clearance("a matrix")?;
        let (starts, goals) = (&locations(starts), &locations(goals));
        if self.is_linked || self.travel.snap.is_some() {
            let trips = self.trips_between(starts, goals, &stop)?;
            return Distances::of_trips(&trips, [starts.len(), goals.len()]);
        }
        let (starts, goals) = (&self.positions(starts)?, &self.positions(goals)?);
        let all = self.costs(starts, goals, &stop)?;
        let Some((router, rows)) = self.starts_on_water(starts)? else { return Ok(all) };
        let on_water =
            router.costs(&Vec::from_iter(rows.iter().map(|row| starts[*row])), goals, &stop)?;
        Ok(Distances { water: Some((rows, on_water.matrix)), ..all })
    }

    /// The router for the starts that are on water, and their indices, if there are any.
    fn starts_on_water(&self, starts: &[Position]) -> Result<Option<(Router<'_>, Vec<usize>)>> {
        let (mut router, mut rows) = (None, Vec::new());
        for (row, start) in starts.iter().enumerate() {
            if let Some(found) = self.on_water(*start)? {
                router = Some(found);
                rows.push(row);
            }
        }
        Ok(router.map(|router| (router, rows)))
    }

    fn costs(&self, starts: &[Position], goals: &[Position], stop: Stop) -> Result<Distances> {
        if !self.travel.nearest {
            return self.plain_matrix(starts, goals, stop);
        }
        let cost = |trip: Result<Trip, _>| trip.map_or(f64::INFINITY, |trip| trip.cost);
        let costs = self.table(starts, goals, stop, cost)?;
        // With ends that may move, only a start can be the cause that there is no path.
        let is_blocked = |row| costs.get(row * goals.len()) == Some(&f64::INFINITY);
        let blocked = (0..starts.len()).map(is_blocked).collect();
        Ok(Distances {
            matrix: Matrix::new(costs, blocked, vec![false; goals.len()])?,
            unit: 1.0,
            water: None,
        })
    }

    /// As [`matrix_between`](Self::matrix_between), but with each pair's length and moves beside
    /// its cost, row after row.
    pub fn trips(
        &self,
        starts: &[impl Into<Location> + Copy],
        goals: &[impl Into<Location> + Copy],
        stop: impl Fn() -> bool + Sync,
    ) -> Result<Vec<Result<Trip, taut::Error>>> {
        self.trips_between(&locations(starts), &locations(goals), &stop)
    }

    pub(crate) fn trips_between(
        &self,
        starts: &[Location],
        goals: &[Location],
        stop: Stop,
    ) -> Result<Vec<Result<Trip, taut::Error>>> {
        self.travel.refuse_clearance("a matrix")?;
        if self.travel.snap.is_some() {
            return self.snapped_trips(starts, goals, stop);
        }
        if self.is_linked {
            return self.linked_trips(starts, goals, stop);
        }
        let (starts, goals) = (&self.positions(starts)?, &self.positions(goals)?);
        let mut trips = self.table(starts, goals, stop, |trip| trip)?;
        if let Some((router, rows)) = self.starts_on_water(starts)? {
            let on_water = Vec::from_iter(rows.iter().map(|row| starts[*row]));
            let places = rows.iter().flat_map(|row| row * goals.len()..(row + 1) * goals.len());
            let found = router.table(&on_water, goals, stop, |trip| trip)?;
            places.zip(found).for_each(|(place, trip)| trips[place] = trip);
        }
        Ok(trips)
    }

    /// What `keep` takes of each pair's trip. A row comes from one search, between the places that
    /// its ends move to. A pair gets a search of its own if those places depend on each other.
    fn table<T: Send>(
        &self,
        starts: &[Position],
        goals: &[Position],
        stop: Stop,
        keep: impl Fn(Result<Trip, taut::Error>) -> T + Sync,
    ) -> Result<Vec<T>> {
        let fixed = self.with_travel(self.travel.clone().nearest(false));
        fixed.travel.refuse_path_options("a matrix")?;
        // The shared matrix, the rows, and the table that they are joined into.
        let pairs = starts.len().saturating_mul(goals.len());
        check_memory::<(f64, [T; 2])>(pairs)?;
        let sources = each(starts, "start", |point| self.place(point))?;
        let targets = each(goals, "goal", |point| self.place(point))?;
        let [from, to] = [&sources, &targets]
            .map(|places| Vec::from_iter(places.iter().flatten().map(|place| place.position)));
        // A matrix has only costs, so with terrain the lengths take the routes.
        let matrix = (!self.map.has_costs()).then(|| fixed.plain_matrix(&from, &to, stop));
        let matrix = matrix.transpose()?;
        let by_columns = matrix.is_none() && from.len() > to.len() && !to.is_empty();
        let column = |goal: &Position| fixed.trips_to(&from, *goal, stop);
        let columns = by_columns.then(|| try_map(&to, column)).transpose()?;
        let shared_row = |row: usize| -> Result<Vec<Result<Trip, taut::Error>>> {
            if let Some(columns) = &columns {
                return Ok(columns.iter().map(|column| column[row].clone()).collect());
            }
            let Some(matrix) = &matrix else {
                return trips_of(fixed.routes(from[row], &to, stop)?);
            };
            let trip = |cost| Trip { length: cost, cost, ..Trip::default() };
            Ok((0..to.len()).map(|column| matrix.distance(row, column).map(trip)).collect())
        };
        let own_search = |start: Position, goal: Position| match self.find(start, goal) {
            _ if stop() => Err(Error::from(taut::Error::Cancelled)),
            Err(Error::Library(error)) if error.status().is_some() => Ok(Err(error)),
            route => Ok(Ok(route?.trip())),
        };

        let mut shared_rows = 0..;
        let rows = sources.iter().map(|source| Some(((*source)?, shared_rows.next()?)));
        let rows = Vec::from_iter(starts.iter().copied().zip(rows));
        let row = |&(start, source): &(Position, Option<(Place, usize)>)| -> Result<Vec<T>> {
            let shared = source.map(|(_, row)| shared_row(row)).transpose()?;
            let mut shared = shared.into_iter().flatten();
            let mut pair = |(&goal, target): (&Position, &Option<Place>)| -> Result<T> {
                let known = source.zip(*target).and_then(|ends| Some((ends, shared.next()?)));
                Ok(keep(match known {
                    Some((((from, _), to), Ok(trip))) => {
                        Ok(Trip { start_move: from.distance, goal_move: to.distance, ..trip })
                    }
                    Some((_, failure)) if !self.travel.nearest => failure,
                    _ => own_search(start, goal)?,
                }))
            };
            let mut row = Vec::with_capacity(goals.len());
            for goal in goals.iter().zip(&targets) {
                row.push(pair(goal)?);
            }
            Ok(row)
        };
        let mut table = Vec::with_capacity(pairs);
        table.extend(try_map(&rows, row)?.into_iter().flatten());
        Ok(table)
    }

    /// The trip from each of some starts to a goal, from one search that begins there.
    fn trips_to(
        &self,
        starts: &[Position],
        goal: Position,
        stop: Stop,
    ) -> Result<Vec<Result<Trip, taut::Error>>> {
        let trips = if self.map.has_one_way_cells() {
            let closest = self.closest_by_field(starts, &[goal], stop)?.into_iter();
            closest.map(|closest| closest.map(|it| it.trip)).collect()
        } else {
            trips_of(self.planar_routes(goal, starts, stop)?)?
        };
        let agent = self.with_travel(self.travel.agent());
        let turned = |(trip, start): (Result<Trip, taut::Error>, &Position)| match trip {
            Err(taut::Error::StartBlocked | taut::Error::GoalBlocked) => {
                let fits = agent.is_free(*start)?;
                Ok(Err(if fits { taut::Error::GoalBlocked } else { taut::Error::StartBlocked }))
            }
            trip => Ok(trip),
        };
        trips.into_iter().zip(starts).map(turned).collect()
    }

    fn plain_matrix(
        &self,
        starts: &[Position],
        goals: &[Position],
        stop: Stop,
    ) -> Result<Distances> {
        self.travel.refuse_path_options("a matrix")?;
        let matrix = match self.engine()? {
            Engine::AnyAngle(world, radius) => {
                let (starts, goals) = (self.ends(starts, "start")?, self.ends(goals, "goal")?);
                match self.index() {
                    Some(IndexKind::AnyAngle(index)) => index.matrix_between(starts, goals, stop),
                    _ => world.matrix_between(starts, goals, radius, stop),
                }
            }
            Engine::Steps(grid, agent) => {
                let starts = self.cells(starts, "start")?;
                let goals = self.cells(goals, "goal")?;
                match self.index() {
                    Some(IndexKind::Steps(index)) => index.matrix_between(starts, goals, stop),
                    _ => grid.matrix_between(starts, goals, agent, stop),
                }
            }
        };
        Ok(Distances { matrix: matrix?, unit: self.frame().unit(), water: None })
    }
}

fn trips_of(routes: Vec<Outcome>) -> Result<Vec<Result<Trip, taut::Error>>> {
    let trip = |route: Outcome| match route {
        Err(error) if error.status().is_none() => Err(error.into()),
        route => Ok(route.map(|route| route.trip())),
    };
    routes.into_iter().map(trip).collect()
}

/// Maps a list, on all cores with the `parallel` feature.
pub(crate) fn try_map<T: Sync, R: Send>(
    items: &[T],
    map: impl Fn(&T) -> Result<R> + Send + Sync,
) -> Result<Vec<R>> {
    parallel::try_map(items.len(), |index| map(&items[index]))
}
