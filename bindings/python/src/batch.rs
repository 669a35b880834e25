//! Many queries at once, on all cores.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use numpy::{PyArray1, PyArray2, PyArrayMethods, PyReadonlyArray1};
use pyo3::prelude::*;
use taut::{Matrix, Point};

use crate::error::{Result, fail};
use crate::frame::{Frame, class};
use crate::input::Positions;
use crate::map::Map;
use crate::path::{Origin, Way};
use crate::pool;
use crate::router::{Engine, Router, Travel, Wishes};

/// One radius for all queries, or one for each.
struct Radii(Vec<f64>);

impl FromPyObject<'_, '_> for Radii {
    type Error = PyErr;

    fn extract(value: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        let array = value.py().import("taut._arrays")?.call_method1("radii", (value,))?;
        Ok(Self(array.extract::<PyReadonlyArray1<'_, f64>>()?.to_vec()?))
    }
}

#[pymethods]
impl Map {
    /// Answers a query for each start and the goal in the same row, on all cores or `threads`.
    ///
    /// One start, goal or radius stands for all rows. A row without a path raises nothing: see
    /// `Batch`. The paths themselves are returned only with `keep_paths`.
    #[pyo3(
        signature = (starts, goals, *, radius=Radii(vec![0.0]), moves=None, size=1, nearest=false, max_length=None, keep_paths=false, threads=None),
        text_signature = "($self, starts, goals, *, radius=0.0, moves=None, size=1, nearest=False, max_length=None, keep_paths=False, threads=None)"
    )]
    fn batch<'py>(
        slf: &Bound<'py, Self>,
        starts: Positions,
        goals: Positions,
        radius: Radii,
        moves: Option<&str>,
        size: i64,
        nearest: bool,
        max_length: Option<f64>,
        keep_paths: bool,
        threads: Option<i64>,
    ) -> Result<Bound<'py, PyAny>> {
        let (starts, goals, radii) = (starts.0, goals.0, radius.0);
        let rows =
            row_count(&[("starts", starts.len()), ("goals", goals.len()), ("radii", radii.len())])?;
        let (content, wishes) =
            (slf.get().snapshot(), Wishes { nearest, max_length, algorithm: None });
        answer_all(slf.py(), &Origin::of(slf), rows, keep_paths, threads, |row| {
            let router =
                Router::new(&content, Travel { radius: in_row(&radii, row), moves, size })?;
            router.find(in_row(&starts, row), &[in_row(&goals, row)], wishes)
        })
    }

    /// The distance from each start (a row) to each goal (a column), on all cores or `threads`.
    ///
    /// Without goals the starts are the goals too. It is infinite where there is no path.
    #[pyo3(signature = (starts, goals=None, *, radius=0.0, moves=None, size=1, threads=None))]
    fn matrix<'py>(
        &self,
        py: Python<'py>,
        starts: Positions,
        goals: Option<Positions>,
        radius: f64,
        moves: Option<&str>,
        size: i64,
        threads: Option<i64>,
    ) -> Result<Bound<'py, PyArray2<f64>>> {
        let (content, frame) = (self.snapshot(), &self.frame);
        fill_matrix(py, frame, &starts, goals.as_ref(), threads, |starts, goals, stop| {
            let stop = || stop.load(Relaxed);
            Ok(match Router::new(&content, Travel { radius, moves, size })?.engine {
                Engine::Free(world, radius) => world.matrix_between(
                    frame.inner_all(starts),
                    frame.inner_all(goals),
                    radius,
                    stop,
                )?,
                Engine::Steps(grid, agent) => {
                    grid.matrix_between(frame.cells(starts)?, frame.cells(goals)?, agent, stop)?
                }
            })
        })
    }
}

/// How many rows some columns make, where a column of one stands for all rows.
pub fn row_count(columns: &[(&str, usize)]) -> Result<usize> {
    let mut long = columns.iter().filter(|(_, count)| *count != 1);
    let Some(&(name, rows)) = long.next() else { return Ok(1) };
    match long.find(|(_, count)| *count != rows) {
        Some((other, count)) => fail!("there are {rows} {name}, but {count} {other}"),
        None => Ok(rows),
    }
}

pub fn in_row<T: Copy>(column: &[T], row: usize) -> T {
    column[row.min(column.len() - 1)]
}

/// Runs `find` for each row, and makes a `Batch` value.
pub fn answer_all<'py>(
    py: Python<'py>,
    origin: &Origin,
    rows: usize,
    keep_paths: bool,
    threads: Option<i64>,
    find: impl Fn(usize) -> Result<Way> + Sync,
) -> Result<Bound<'py, PyAny>> {
    let unit = origin.frame.unit();
    let answers = pool::rows(py, threads, rows, |row| match find(row) {
        Ok(way) => Ok((way.length() * unit, "found", keep_paths.then(|| Box::new(way)))),
        Err(failure) => Ok((f64::INFINITY, failure.status().ok_or(failure)?, None)),
    })?;

    let lengths = PyArray1::from_iter(py, answers.iter().map(|(length, ..)| *length));
    let mut names = vec!["found"];
    let codes = answers.iter().map(|(_, status, _)| {
        names.iter().position(|name| name == status).unwrap_or_else(|| {
            names.push(status);
            names.len() - 1
        })
    });
    let codes = PyArray1::from_iter(py, codes);
    let statuses = py.import("numpy")?.call_method1("array", (names,))?.get_item(codes)?;
    let paths = answers.into_iter().map(|(.., way)| Some(origin.path(py, *way?)));
    let paths = keep_paths.then(|| Vec::from_iter(paths));
    Ok(class(py, "Batch")?.call1((lengths, statuses, paths))?)
}

/// Runs `fill` on the starts and goals in a pool, and makes an array of its matrix.
pub fn fill_matrix<'py>(
    py: Python<'py>,
    frame: &Frame,
    starts: &Positions,
    goals: Option<&Positions>,
    threads: Option<i64>,
    fill: impl FnOnce(&[Point], &[Point], &AtomicBool) -> Result<Matrix> + Send,
) -> Result<Bound<'py, PyArray2<f64>>> {
    let (starts, goals, unit) = (&starts.0, &goals.unwrap_or(starts).0, frame.unit());
    let distances = pool::run(py, threads, |stop| {
        let mut distances = fill(starts, goals, stop)?.as_slice().to_vec();
        distances.iter_mut().for_each(|distance| *distance *= unit);
        Ok(distances)
    })?;
    Ok(PyArray1::from_vec(py, distances).reshape([starts.len(), goals.len()])?)
}
