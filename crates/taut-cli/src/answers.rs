//! Answers the rows of a query file.

use std::collections::HashMap;
use std::collections::hash_map::Entry;

use anyhow::{Context, Result};
use rayon::prelude::*;
use taut::{Filter, Tags};
use taut_formats::QueryRow;
use taut_map::{Error, Map, Route, Router, Travel, Trip};

/// A path's cost, or the status that says why there is no path.
pub type Outcome = Result<f64, &'static str>;

/// A path's figures, or the status that says why there is no path.
pub type Answer = Result<Trip, &'static str>;

/// Tells a missing path, which is an answer, from bad input, which is an error.
pub fn settle(found: Result<Route, Error>) -> Result<Result<Route, &'static str>> {
    match found {
        Ok(route) => Ok(Ok(route)),
        Err(error) => Ok(Err(error.status().ok_or(error)?)),
    }
}

/// How a row travels: its own radius overrides the general one, and its tags add to those ignored.
pub fn travel_of(row: &QueryRow, travel: Travel) -> Travel {
    let filter = travel.get_filter().clone().and(&Filter::ignoring(row.ignore.clone()));
    let travel = travel.filter(filter);
    match row.radius {
        Some(radius) => travel.radius(radius),
        None => travel,
    }
}

/// A router for each radius and set of ignored tags that some rows ask for.
pub struct Routers<'a>(HashMap<Key, Router<'a>>);

/// What rows that share a router have in common.
#[derive(PartialEq, Eq, Hash)]
struct Key {
    radius: Option<u64>,
    ignore: Tags,
}

impl Key {
    fn of(row: &QueryRow) -> Self {
        Self { radius: row.radius.map(f64::to_bits), ignore: row.ignore.clone() }
    }
}

impl<'a> Routers<'a> {
    /// Fails on the first row that is bad input for the map, before any search.
    pub fn new(map: &'a Map, travel: Travel, rows: &[QueryRow]) -> Result<Self> {
        Self::admitting(map, travel, rows, false)
    }

    /// As [`new`](Self::new), but a row with an end off the map is left to be `invalid`.
    pub fn for_batch(map: &'a Map, travel: Travel, rows: &[QueryRow]) -> Result<Self> {
        Self::admitting(map, travel, rows, true)
    }

    fn admitting(map: &'a Map, travel: Travel, rows: &[QueryRow], off_map: bool) -> Result<Self> {
        let mut routers = HashMap::new();
        let mut admit = |row: &QueryRow| {
            let router = match routers.entry(Key::of(row)) {
                Entry::Occupied(known) => known.into_mut(),
                Entry::Vacant(new) => new.insert(map.router(travel_of(row, travel.clone()))?),
            };
            let [from, to] = row.ends();
            let is_off_map = || router.is_off_map(from) || router.is_off_map(to);
            let checked = router.check(from).and(router.check(to));
            checked.or_else(|error| if off_map && is_off_map() { Ok(()) } else { Err(error) })
        };
        rows.iter().try_for_each(|row| admit(row).with_context(|| format!("line {}", row.line)))?;
        Ok(Self(routers))
    }

    /// Whether a row's cost is the least only to the accuracy.
    pub fn is_approximate(&self, row: &QueryRow) -> bool {
        self.0.get(&Key::of(row)).is_some_and(Router::is_approximate)
    }

    /// How many routers [`prepared`](Self::prepared) would prepare.
    pub fn count(&self) -> usize {
        self.0.keys().filter(|key| key.ignore.is_empty()).count()
    }

    /// Passes each router through `prepare`, but for those of rows that ignore tags of their own.
    /// There may be as many of those as rows.
    pub fn prepared(self, prepare: impl Fn(Router<'a>) -> Result<Router<'a>>) -> Result<Self> {
        let routers = self.0.into_iter().map(|(key, router)| match key.ignore.is_empty() {
            true => Ok((key, prepare(router)?)),
            false => Ok((key, router)),
        });
        routers.collect::<Result<_>>().map(Self)
    }

    /// What is wrong with the ends of one of the rows, if anything.
    pub fn check(&self, row: &QueryRow) -> Result<(), Error> {
        let router = &self.0[&Key::of(row)];
        row.ends().into_iter().try_for_each(|end| router.check(end))
    }

    /// The route for one of the rows.
    pub fn find(&self, row: &QueryRow) -> Result<Result<Route, &'static str>> {
        let (router, [from, to]) = (&self.0[&Key::of(row)], row.ends());
        router.find_row(from, to).with_context(|| format!("line {}", row.line))
    }

    /// Every row's answer, in order, on the threads of the current pool. `stop` is asked before
    /// each row, and cancels the call by returning true.
    pub fn answer_all(
        &self,
        rows: &[QueryRow],
        stop: impl Fn() -> bool + Sync,
    ) -> Result<Vec<Answer>> {
        self.find_all(rows, stop, |route| route.trip())
    }

    /// As [`answer_all`](Self::answer_all), with what `keep` takes of each route.
    pub fn find_all<T: Send>(
        &self,
        rows: &[QueryRow],
        stop: impl Fn() -> bool + Sync,
        keep: impl Fn(Route) -> T + Sync,
    ) -> Result<Vec<Result<T, &'static str>>> {
        let answer = |row| {
            if stop() {
                return Err(Error::Library(taut::Error::Cancelled).into());
            }
            Ok(self.find(row)?.map(&keep))
        };
        // Files are often sorted by length, so long runs would leave one thread all the slow rows.
        rows.par_iter().with_max_len(8).map(answer).collect()
    }
}
