//! Maps that stand still, indexed once for faster queries.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, PoisonError};

use numpy::PyArray2;
use pyo3::prelude::*;
use taut::{Point, PreparedGrid, PreparedWorld, Progress};

use crate::batch::{answer_all, fill_matrix, in_row, row_count};
use crate::error::{Result, detached};
use crate::input::{Position, Positions, at_least};
use crate::map::Map;
use crate::path::{Origin, Path, Way};
use crate::pool;
use crate::router::{Engine, Question, Router, Travel, Wishes, plane};
use crate::search::{Budget, after};

/// A map as it was when `prepare` was called, indexed for one agent. It never changes.
///
/// Its queries are those of `Map`, with the same lengths.
#[pyclass(frozen, module = "taut")]
pub struct PreparedMap {
    index: Index,
    origin: Origin,
}

enum Index {
    Free(PreparedWorld),
    Steps(PreparedGrid),
}

/// `prepare` in slices, on the calling thread. Drop it to cancel.
#[pyclass(frozen, module = "taut")]
pub struct Preparation {
    /// Locked only without the GIL.
    work: Mutex<Work>,
    origin: Origin,
}

enum Work {
    Free(Box<taut::Preparation<PreparedWorld>>),
    Steps(Box<taut::Preparation<PreparedGrid>>),
}

impl Work {
    fn begin(router: Router<'_>, memory_limit: Option<i64>) -> Result<Self> {
        let limit = memory_limit.map(|bytes| at_least(0, "memory_limit", bytes)).transpose()?;
        let limit = limit.into_iter();
        Ok(match router.engine {
            Engine::Free(world, radius) => Self::Free(
                limit
                    .fold(world.preparation(radius)?, |work, bytes| work.memory_limit(bytes))
                    .into(),
            ),
            Engine::Steps(grid, agent) => Self::Steps(
                limit.fold(grid.preparation(agent)?, |work, bytes| work.memory_limit(bytes)).into(),
            ),
        })
    }
}

#[pymethods]
impl Map {
    /// Indexes the map as it stands for one agent, on all cores or `threads`.
    ///
    /// `progress` is called now and then with the share that is done, from 0 to 1; an exception
    /// in it, or Ctrl-C, cancels. Past `memory_limit` bytes this raises `MemoryLimitError`.
    #[pyo3(signature = (*, radius=0.0, moves=None, size=1, memory_limit=None, progress=None, threads=None))]
    fn prepare(
        slf: &Bound<'_, Self>,
        radius: f64,
        moves: Option<&str>,
        size: i64,
        memory_limit: Option<i64>,
        progress: Option<Py<PyAny>>,
        threads: Option<i64>,
    ) -> Result<PreparedMap> {
        let py = slf.py();
        let work = slf.get().route(py, Travel { radius, moves, size }, |router| {
            Work::begin(router, memory_limit)
        })?;
        let share = AtomicU64::new(0f64.to_bits());
        let tell = |py: Python<'_>| match &progress {
            Some(progress) => progress.call1(py, (f64::from_bits(share.load(Relaxed)),)).map(drop),
            None => Ok(()),
        };
        let finish = |stop: &AtomicBool| {
            let report = |done: f64| {
                share.store(done.to_bits(), Relaxed);
                if stop.load(Relaxed) { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
            };
            Ok(match work {
                Work::Free(work) => Index::Free(work.finish_with(report)?),
                Work::Steps(work) => Index::Steps(work.finish_with(report)?),
            })
        };
        let index = pool::run_watched(py, threads, finish, tell)?;
        share.store(1f64.to_bits(), Relaxed);
        tell(py)?;
        Ok(PreparedMap { index, origin: Origin::of(slf) })
    }

    /// Begins `prepare` as a `Preparation`, without running it.
    #[pyo3(signature = (*, radius=0.0, moves=None, size=1, memory_limit=None))]
    fn preparation(
        slf: &Bound<'_, Self>,
        radius: f64,
        moves: Option<&str>,
        size: i64,
        memory_limit: Option<i64>,
    ) -> Result<Preparation> {
        let travel = Travel { radius, moves, size };
        let work = slf.get().route(slf.py(), travel, |router| Work::begin(router, memory_limit))?;
        Ok(Preparation { work: Mutex::new(work), origin: Origin::of(slf) })
    }
}

impl Preparation {
    fn lock(&self) -> MutexGuard<'_, Work> {
        self.work.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Runs a slice of either kind of preparation.
macro_rules! slice {
    ($work:expr, $budget:expr) => {
        match match $budget {
            Budget::Steps(steps) => $work.advance(steps),
            Budget::Seconds(seconds) => $work.advance_until(after(seconds)),
        } {
            Progress::Pending => None,
            Progress::Done(outcome) | Progress::Outdated(outcome) => Some(outcome?),
        }
    };
}

#[pymethods]
impl Preparation {
    /// Runs for some `steps` or `seconds`. Returns the prepared map, or None if it needs more.
    #[pyo3(signature = (*, steps=None, seconds=None))]
    fn advance(
        &self,
        py: Python<'_>,
        steps: Option<i64>,
        seconds: Option<f64>,
    ) -> Result<Option<PreparedMap>> {
        let budget = Budget::new(steps, seconds)?;
        let index = detached(py, || match &mut *self.lock() {
            Work::Free(work) => Ok(slice!(work, budget).map(Index::Free)),
            Work::Steps(work) => Ok(slice!(work, budget).map(Index::Steps)),
        })?;
        Ok(index.map(|index| PreparedMap { index, origin: self.origin.clone_ref(py) }))
    }

    /// The share that is done, from 0 to 1.
    #[getter]
    fn fraction(&self, py: Python<'_>) -> Result<f64> {
        detached(py, || match &*self.lock() {
            Work::Free(work) => Ok(work.fraction()),
            Work::Steps(work) => Ok(work.fraction()),
        })
    }
}

impl PreparedMap {
    fn find(
        &self,
        start: Point,
        goals: &[Point],
        nearest: bool,
        max_length: Option<f64>,
    ) -> Result<Way> {
        let engine = match &self.index {
            Index::Free(index) => Engine::Free(index.world(), index.radius()),
            Index::Steps(index) => Engine::Steps(index.grid(), index.agent()),
        };
        let wishes = Wishes { nearest, max_length, algorithm: None };
        match (
            &self.index,
            Router { frame: self.origin.frame, engine }.question(start, goals, wishes)?,
        ) {
            (Index::Free(index), Question::Free(_, query)) => Ok(Way::Free(index.find(query)?)),
            (Index::Steps(index), Question::Steps(_, query)) => Ok(Way::Steps(index.find(query)?)),
            _ => unreachable!("the question was made for this index"),
        }
    }
}

#[pymethods]
impl PreparedMap {
    /// The shortest path between two points, as from `Map.path`.
    #[pyo3(signature = (start, goal, *, nearest=false, max_length=None))]
    fn path(
        &self,
        py: Python<'_>,
        start: Position,
        goal: Position,
        nearest: bool,
        max_length: Option<f64>,
    ) -> Result<Path> {
        Ok(self
            .origin
            .path(py, detached(py, || self.find(start.0, &[goal.0], nearest, max_length))?))
    }

    /// The path to whichever goal has the shortest, as from `Map.path_to_any`.
    #[pyo3(signature = (start, goals, *, nearest=false, max_length=None))]
    fn path_to_any(
        &self,
        py: Python<'_>,
        start: Position,
        goals: Positions,
        nearest: bool,
        max_length: Option<f64>,
    ) -> Result<Path> {
        Ok(self
            .origin
            .path(py, detached(py, || self.find(start.0, &goals.0, nearest, max_length))?))
    }

    /// The shortest path to each of many goals, as from `Map.paths`.
    fn paths(
        &self,
        py: Python<'_>,
        start: Position,
        goals: Positions,
    ) -> Result<Vec<Option<Path>>> {
        let frame = &self.origin.frame;
        let ways = detached(py, || match &self.index {
            Index::Free(index) => {
                Way::each(index.paths(frame.inner(start.0), frame.inner_all(&goals.0))?, Way::Free)
            }
            Index::Steps(index) => {
                Way::each(index.paths(frame.cell(start.0)?, frame.cells(&goals.0)?)?, Way::Steps)
            }
        })?;
        Ok(ways.into_iter().map(|way| Some(self.origin.path(py, way?))).collect())
    }

    /// The length of the shortest path, which is faster to find than the path.
    fn distance(&self, py: Python<'_>, start: Position, goal: Position) -> Result<f64> {
        let frame = &self.origin.frame;
        let distance = detached(py, || match &self.index {
            Index::Free(index) => Ok(index.distance(frame.inner(start.0), frame.inner(goal.0))?),
            Index::Steps(index) => Ok(index.distance(frame.cell(start.0)?, frame.cell(goal.0)?)?),
        })?;
        Ok(distance * frame.unit())
    }

    /// Answers a query for each start and the goal in the same row, as `Map.batch` does.
    #[pyo3(signature = (starts, goals, *, nearest=false, max_length=None, keep_paths=false, threads=None))]
    fn batch<'py>(
        &self,
        py: Python<'py>,
        starts: Positions,
        goals: Positions,
        nearest: bool,
        max_length: Option<f64>,
        keep_paths: bool,
        threads: Option<i64>,
    ) -> Result<Bound<'py, PyAny>> {
        let rows = row_count(&[("starts", starts.0.len()), ("goals", goals.0.len())])?;
        answer_all(py, &self.origin, rows, keep_paths, threads, |row| {
            self.find(in_row(&starts.0, row), &[in_row(&goals.0, row)], nearest, max_length)
        })
    }

    /// The distance from each start to each goal, as from `Map.matrix`.
    #[pyo3(signature = (starts, goals=None, *, threads=None))]
    fn matrix<'py>(
        &self,
        py: Python<'py>,
        starts: Positions,
        goals: Option<Positions>,
        threads: Option<i64>,
    ) -> Result<Bound<'py, PyArray2<f64>>> {
        let frame = &self.origin.frame;
        fill_matrix(py, frame, &starts, goals.as_ref(), threads, |starts, goals, stop| {
            let stop = || stop.load(Relaxed);
            Ok(match &self.index {
                Index::Free(index) => {
                    index.matrix_between(frame.inner_all(starts), frame.inner_all(goals), stop)?
                }
                Index::Steps(index) => {
                    index.matrix_between(frame.cells(starts)?, frame.cells(goals)?, stop)?
                }
            })
        })
    }

    /// Whether the map that this was prepared from has not been edited since.
    #[getter]
    fn is_current(&self, py: Python<'_>) -> Result<bool> {
        let Some(map) = &self.origin.map else { return Ok(false) };
        map.get().read(py, |content| match &self.index {
            Index::Free(_) if content.grid().is_some_and(taut::grid::Grid::has_costs) => Ok(false),
            Index::Free(index) => Ok(index.is_current(plane(content)?)),
            Index::Steps(index) => Ok(content.grid().is_some_and(|grid| index.is_current(grid))),
        })
    }

    /// The bytes that the index takes.
    #[getter]
    fn memory_usage(&self) -> usize {
        match &self.index {
            Index::Free(index) => index.memory_usage(),
            Index::Steps(index) => index.memory_usage(),
        }
    }
}
