//! A search that runs a little at a time.

use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Instant;

use pyo3::prelude::*;
use taut::{Point, Progress, grid};

use crate::error::{OutdatedError, Result, detached, fail, if_found};
use crate::frame::class;
use crate::input::{Position, Positions, at_least};
use crate::map::Map;
use crate::path::{Origin, Path, Way};
use crate::router::{Question, Travel, Wishes, plane};

/// A query that runs in slices. Keep it between frames, and edit its map meanwhile if you like.
#[pyclass(frozen, module = "taut")]
pub struct Search {
    /// Locked only without the GIL.
    kind: Mutex<Kind>,
    map: Py<Map>,
}

enum Kind {
    Free(Box<taut::Search>),
    Steps(Box<grid::Search>),
}

#[pymethods]
impl Map {
    /// Begins `path` as a `Search`, without running it.
    #[pyo3(signature = (start, goal, *, radius=0.0, moves=None, size=1, nearest=false, max_length=None, algorithm=None))]
    fn search(
        slf: &Bound<'_, Self>,
        start: Position,
        goal: Position,
        radius: f64,
        moves: Option<&str>,
        size: i64,
        nearest: bool,
        max_length: Option<f64>,
        algorithm: Option<&str>,
    ) -> Result<Search> {
        let wishes = Wishes { nearest, max_length, algorithm };
        Search::begin(slf, start.0, &[goal.0], Travel { radius, moves, size }, wishes)
    }

    /// Begins `path_to_any` as a `Search`, without running it.
    #[pyo3(signature = (start, goals, *, radius=0.0, moves=None, size=1, nearest=false, max_length=None, algorithm=None))]
    fn search_to_any(
        slf: &Bound<'_, Self>,
        start: Position,
        goals: Positions,
        radius: f64,
        moves: Option<&str>,
        size: i64,
        nearest: bool,
        max_length: Option<f64>,
        algorithm: Option<&str>,
    ) -> Result<Search> {
        let wishes = Wishes { nearest, max_length, algorithm };
        Search::begin(slf, start.0, &goals.0, Travel { radius, moves, size }, wishes)
    }
}

/// How much work one slice may do.
#[derive(Clone, Copy)]
pub enum Budget {
    Steps(usize),
    Seconds(f64),
}

impl Budget {
    pub fn new(steps: Option<i64>, seconds: Option<f64>) -> Result<Self> {
        match (steps, seconds) {
            (Some(steps), None) => Ok(Self::Steps(at_least(0, "steps", steps)?)),
            (None, Some(seconds)) if seconds >= 0.0 => Ok(Self::Seconds(seconds)),
            (None, Some(seconds)) => fail!("seconds is {seconds}, but it must be 0 or more"),
            _ => fail!("give a slice either steps or seconds"),
        }
    }
}

/// A stop test that turns true some seconds from now.
pub fn after(seconds: f64) -> impl Fn() -> bool {
    let began = Instant::now();
    move || began.elapsed().as_secs_f64() >= seconds
}

impl Search {
    fn begin(
        map: &Bound<'_, Map>,
        start: Point,
        goals: &[Point],
        travel: Travel<'_>,
        wishes: Wishes<'_>,
    ) -> Result<Self> {
        let kind = map.get().route(map.py(), travel, |router| {
            Ok(match router.question(start, goals, wishes)? {
                Question::Free(world, query) => Kind::Free(world.search(query)?.into()),
                Question::Steps(grid, query) => Kind::Steps(grid.search(query)?.into()),
            })
        })?;
        Ok(Self { kind: Mutex::new(kind), map: map.clone().unbind() })
    }

    fn lock(&self) -> MutexGuard<'_, Kind> {
        self.kind.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn slice(&self, map: &taut_formats::Map, budget: Budget) -> Result<Progress<Way>> {
        Ok(match (&mut *self.lock(), budget) {
            (Kind::Free(search), Budget::Steps(steps)) => {
                as_way(search.advance(plane(map)?, steps), Way::Free)
            }
            (Kind::Free(search), Budget::Seconds(seconds)) => {
                as_way(search.advance_until(plane(map)?, after(seconds)), Way::Free)
            }
            (Kind::Steps(search), budget) => {
                let grid = map.grid().expect("steps are searched on a grid");
                let progress = match budget {
                    Budget::Steps(steps) => search.advance(grid, steps),
                    Budget::Seconds(seconds) => search.advance_until(grid, after(seconds)),
                };
                as_way(progress, Way::Steps)
            }
        })
    }
}

fn as_way<P>(progress: Progress<P>, way: fn(P) -> Way) -> Progress<Way> {
    match progress {
        Progress::Pending => Progress::Pending,
        Progress::Done(outcome) => Progress::Done(outcome.map(way)),
        Progress::Outdated(outcome) => Progress::Outdated(outcome.map(way)),
    }
}

#[pymethods]
impl Search {
    /// Runs for some `steps` or `seconds`. Returns the path, or None if it needs more slices.
    ///
    /// The path is clear in the map as it now stands. If an edit may have spoiled the answer,
    /// this raises `OutdatedError`, and if there is no path, a `NoPathError`.
    #[pyo3(signature = (*, steps=None, seconds=None))]
    fn advance(
        &self,
        py: Python<'_>,
        steps: Option<i64>,
        seconds: Option<f64>,
    ) -> Result<Option<Path>> {
        let budget = Budget::new(steps, seconds)?;
        let path = |way| Origin::of(self.map.bind(py)).into_path(way);
        match self.map.get().read(py, |map| self.slice(map, budget))? {
            Progress::Pending => Ok(None),
            Progress::Done(outcome) => Ok(Some(path(outcome?))),
            Progress::Outdated(outcome) => {
                let message = "the map was edited during the search, and its answer may not hold";
                Err(OutdatedError::new_err((message, if_found(outcome)?.map(path))).into())
            }
        }
    }

    /// What the search has tried, to draw: `Visit` values for steps, and pieces otherwise.
    ///
    /// Unless an `algorithm` was named, the content and order may change between versions.
    fn explored<'py>(&self, py: Python<'py>) -> Result<Vec<Bound<'py, PyAny>>> {
        let (pieces, visits) = detached(py, || match &*self.lock() {
            Kind::Free(search) => Ok((search.explored(), Vec::new())),
            Kind::Steps(search) => Ok((Vec::new(), search.explored())),
        })?;
        let (frame, visit_class) = (&self.map.get().frame, class(py, "Visit")?);
        let mut values = frame.pieces(py, &pieces)?;
        for visit in visits {
            let (cell, parent) =
                (<(i32, i32)>::from(visit.cell()), visit.parent().map(<(i32, i32)>::from));
            let [g, h, f] = [visit.g(), visit.h(), visit.f()].map(|length| length * frame.unit());
            values.push(visit_class.call1((cell, parent, g, h, f, visit.is_closed()))?);
        }
        Ok(values)
    }
}
