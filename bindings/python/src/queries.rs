//! The queries for paths, which plain and prepared maps share.

use std::sync::Arc;

use numpy::{PyArray1, PyArray2, PyArrayMethods};
use pyo3::prelude::*;
use taut::Point;
use taut_map::{Query, Travel};

use crate::error::{Result, if_found};
use crate::input::{Numbers, Position, Positions, in_row, row_count};
use crate::interrupt::interruptible;
use crate::map::Map;
use crate::options::{self, Options};
use crate::path::Path;
use crate::pool;
use crate::values::{Value, class};

/// A map as one call sees it, with the call's options.
pub struct Request<'a, 'py> {
    pub content: Arc<taut_map::Map>,
    pub travel: Travel,
    /// The map that its paths are drawn on.
    owner: &'a Bound<'py, Map>,
}

impl<'a, 'py> Request<'a, 'py> {
    pub fn new(
        content: Arc<taut_map::Map>,
        owner: &'a Bound<'py, Map>,
        options: Option<&Options>,
    ) -> Result<Self> {
        Ok(Self { travel: options::travel(content.prepared_for(), options)?, content, owner })
    }

    pub fn of(map: &'a Bound<'py, Map>, options: Option<&Options>) -> Result<Self> {
        Self::new(map.get().snapshot(), map, options)
    }

    pub fn path(&self, start: Position, goals: &[Point]) -> Result<Path> {
        let (content, query) = (&self.content, Query::to_any(start.0, goals).travel(self.travel));
        let route = interruptible(self.owner.py(), |stop| Ok(content.find_until(&query, stop)?))?;
        Ok(Path::on(self.owner, route))
    }

    pub fn paths(&self, start: Position, goals: &[Point]) -> Result<Vec<Option<Path>>> {
        let Self { content, travel, owner } = self;
        let routes = interruptible(owner.py(), |stop| {
            Ok(content.router(*travel)?.routes(start.0, goals, stop)?)
        })?;
        let paths =
            routes.into_iter().map(|route| Ok(if_found(route)?.map(|r| Path::on(owner, r))));
        paths.collect()
    }

    pub fn batch(
        &self,
        [starts, goals]: [&[Point]; 2],
        radii: Option<&[f64]>,
        keep_paths: bool,
        threads: Option<i64>,
    ) -> Result<Value<'py>> {
        let (Self { content, travel, owner }, py) = (self, self.owner.py());
        let radius_count = radii.map_or(1, <[_]>::len);
        let rows = row_count(&[
            ("starts", starts.len()),
            ("goals", goals.len()),
            ("radii", radius_count),
        ])?;
        let answers = pool::rows(py, threads, rows, |row| {
            let travel = radii.map_or(*travel, |radii| travel.radius(in_row(radii, row)));
            match content.router(travel)?.find(in_row(starts, row), in_row(goals, row)) {
                Ok(route) => Ok(Ok((route.length(), keep_paths.then(|| Box::new(route))))),
                Err(error) => Ok(Err(error.status().ok_or(error)?)),
            }
        })?;

        let lengths = answers.iter().map(|answer| answer.as_ref().map_or(f64::INFINITY, |it| it.0));
        let lengths = PyArray1::from_iter(py, lengths);
        let statuses =
            statuses(py, answers.iter().map(|it| *it.as_ref().err().unwrap_or(&"found")))?;
        let paths = answers.into_iter().map(|answer| Some(Path::on(owner, *answer.ok()?.1?)));
        Ok(class(py, "Batch")?.call1((
            lengths,
            statuses,
            keep_paths.then(|| Vec::from_iter(paths)),
        ))?)
    }

    pub fn matrix(
        &self,
        starts: &Positions,
        goals: Option<&Positions>,
        threads: Option<i64>,
    ) -> Result<Bound<'py, PyArray2<f64>>> {
        let Self { content, travel, owner } = self;
        let (starts, goals) = (&starts.0, &goals.unwrap_or(starts).0);
        let distances = pool::run(owner.py(), threads, |stop| {
            Ok(content.router(*travel)?.matrix_between(starts, goals, stop)?.iter().collect())
        })?;
        Ok(PyArray1::from_vec(owner.py(), distances).reshape([starts.len(), goals.len()])?)
    }
}

/// An array of strings, made from each of the few distinct ones only once.
fn statuses<'py>(py: Python<'py>, all: impl Iterator<Item = &'static str>) -> PyResult<Value<'py>> {
    let mut names = vec!["found"];
    let codes = all.map(|status| {
        names.iter().position(|name| *name == status).unwrap_or_else(|| {
            names.push(status);
            names.len() - 1
        })
    });
    let codes = PyArray1::from_iter(py, codes);
    py.import("numpy")?.call_method1("array", (names,))?.get_item(codes)
}

#[pymethods]
impl Map {
    /// The shortest path between two points. Raises a `NoPathError` if there is none.
    #[pyo3(signature = (start, goal, **options))]
    fn path(
        slf: &Bound<'_, Self>,
        start: Position,
        goal: Position,
        options: Option<&Options>,
    ) -> Result<Path> {
        Request::of(slf, options)?.path(start, &[goal.0])
    }

    /// The path to whichever goal has the shortest, from one search. `goal_index` tells which.
    #[pyo3(signature = (start, goals, **options))]
    fn path_to_any(
        slf: &Bound<'_, Self>,
        start: Position,
        goals: Positions,
        options: Option<&Options>,
    ) -> Result<Path> {
        Request::of(slf, options)?.path(start, &goals.0)
    }

    /// The shortest path to each of many goals, from one search, with None where there is none.
    #[pyo3(signature = (start, goals, **options))]
    fn paths(
        slf: &Bound<'_, Self>,
        start: Position,
        goals: Positions,
        options: Option<&Options>,
    ) -> Result<Vec<Option<Path>>> {
        Request::of(slf, options)?.paths(start, &goals.0)
    }

    /// Answers a query for each start and the goal in the same row, on all cores or `threads`.
    ///
    /// One start, goal or radius stands for all rows. A row without a path raises nothing: see
    /// `Batch`. The paths themselves are returned only with `keep_paths`.
    #[pyo3(signature = (starts, goals, *, radius=None, keep_paths=false, threads=None, **options))]
    fn batch<'py>(
        slf: &Bound<'py, Self>,
        starts: Positions,
        goals: Positions,
        radius: Option<Numbers>,
        keep_paths: bool,
        threads: Option<i64>,
        options: Option<&Options>,
    ) -> Result<Value<'py>> {
        let radii = radius.as_ref().map(|radii| &radii.0[..]);
        Request::of(slf, options)?.batch([&starts.0, &goals.0], radii, keep_paths, threads)
    }

    /// The distance from each start (a row) to each goal (a column), on all cores or `threads`.
    ///
    /// Without goals the starts are the goals too. It is infinite where there is no path.
    #[pyo3(signature = (starts, goals=None, *, threads=None, **options))]
    fn matrix<'py>(
        slf: &Bound<'py, Self>,
        starts: Positions,
        goals: Option<Positions>,
        threads: Option<i64>,
        options: Option<&Options>,
    ) -> Result<Bound<'py, PyArray2<f64>>> {
        Request::of(slf, options)?.matrix(&starts, goals.as_ref(), threads)
    }
}
