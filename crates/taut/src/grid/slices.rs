//! A search that runs a little at a time, and shows what it has explored.

use std::fmt;
use std::sync::Arc;

use super::query_state::QueryState;
use super::search::{Node, State, length_of};
use super::terrain::Terrain;
use super::{Cell, Grid, Path, Query};
use crate::{Error, Progress};

/// The steps between two calls of a stop test: a few microseconds.
const STEPS_BETWEEN_STOP_TESTS: usize = 64;

/// A query that runs in slices, with the same result as [`Grid::find`].
///
/// It holds no borrow, so a game can keep it between frames and edit the grid meanwhile. It goes
/// on searching the grid as it was at the beginning, and checks its answer against the grid as
/// it is at the end.
///
/// ```
/// use taut::Progress;
/// use taut::grid::{Algorithm, Grid, Query};
///
/// let grid = Grid::new(8, 8)?;
/// let mut search = grid.search(Query::new([0, 0], [5, 0]).algorithm(Algorithm::AStar))?;
/// assert_eq!(search.advance(&grid, 1), Progress::Pending);
/// let next = search.visit([1, 0]).unwrap();
/// assert_eq!((next.g(), next.h(), next.is_closed()), (1.0, 4.0, false));
/// # Ok::<(), taut::Error>(())
/// ```
#[derive(Clone)]
pub struct Search {
    terrain: Arc<Terrain>,
    /// `None` if the outcome needed no search.
    state: Option<QueryState>,
    outcome: Option<Result<Path, Error>>,
}

impl Grid {
    /// Begins a search without running it. This fails only on bad input: every outcome, a blocked
    /// end too, comes from [`Search::advance`].
    pub fn search(&self, query: Query) -> Result<Search, Error> {
        let (state, outcome) = match QueryState::new(&self.terrain, query) {
            Ok(state) => (Some(state), None),
            Err(error) if error.status().is_some() => (None, Some(Err(error))),
            Err(error) => return Err(error),
        };
        Ok(Search { terrain: Arc::clone(&self.terrain), state, outcome })
    }
}

impl Search {
    /// Runs for at most `steps` steps. A step expands one cell, or does about as much other work.
    ///
    /// Once the search is over, each call gives its answer again, checked against `grid`.
    pub fn advance(&mut self, grid: &Grid, steps: usize) -> Progress<Path> {
        if let (None, Some(state)) = (&self.outcome, &mut self.state) {
            self.outcome = state.advance(&self.terrain, steps);
        }
        match self.outcome.clone() {
            None => Progress::Pending,
            // Any edit since the search began has given the grid a terrain of its own.
            Some(outcome) if Arc::ptr_eq(&self.terrain, &grid.terrain) => Progress::Done(outcome),
            Some(Ok(path)) if self.still_holds(&path, grid) => Progress::Done(Ok(path)),
            Some(outcome) => Progress::Outdated(outcome),
        }
    }

    /// Runs until the search is over or `stop` returns true. It is asked every few microseconds,
    /// and only after some work, so that a search always ends.
    pub fn advance_until(&mut self, grid: &Grid, mut stop: impl FnMut() -> bool) -> Progress<Path> {
        loop {
            let progress = self.advance(grid, STEPS_BETWEEN_STOP_TESTS);
            if progress != Progress::Pending || stop() {
                return progress;
            }
        }
    }

    /// The open and the closed cells, row after row.
    ///
    /// With [`Algorithm::Fastest`](super::Algorithm::Fastest) they are for drawing only: which
    /// cells it visits may change between versions, and with what was asked before.
    pub fn explored(&self) -> Vec<Visit> {
        let Some(state) = &self.state else { return Vec::new() };
        state.astar().visited().into_iter().filter_map(|cell| self.visit(cell)).collect()
    }

    /// What the search knows of one cell, if it is open or closed.
    pub fn visit(&self, cell: impl Into<Cell>) -> Option<Visit> {
        let cell = Some(cell.into()).filter(|&cell| self.terrain.contains(cell))?;
        let state = self.state.as_ref()?;
        Some(self.describe(state, cell, &state.astar().node(&self.terrain, cell)?))
    }

    fn describe(&self, state: &QueryState, cell: Cell, node: &Node) -> Visit {
        Visit {
            cell,
            parent: Some(Cell::unpack(node.parent)).filter(|&parent| parent != cell),
            g: length_of(node.cost, &self.terrain, state.astar().agent()),
            h: state.astar().heuristic(&self.terrain, cell),
            is_closed: node.state != State::Open,
        }
    }

    /// Whether a path can still be walked, and its length is still right.
    fn still_holds(&self, path: &Path, grid: &Grid) -> bool {
        grid.obstruction(path).is_none()
            && path.cells().all(|cell| self.terrain.costs.get(cell) == grid.terrain.costs.get(cell))
    }
}

impl fmt::Debug for Search {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Search").field("outcome", &self.outcome).finish_non_exhaustive()
    }
}

/// A cell that a [`Search`] has come to.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Visit {
    cell: Cell,
    parent: Option<Cell>,
    g: f64,
    h: f64,
    is_closed: bool,
}

impl Visit {
    /// The cell.
    pub fn cell(&self) -> Cell {
        self.cell
    }

    /// The cell whose expansion found the best path here so far. `None` at the start.
    pub fn parent(&self) -> Option<Cell> {
        self.parent
    }

    /// The length of the best path here so far.
    pub fn g(&self) -> f64 {
        self.g
    }

    /// The heuristic: a lower bound on the length that remains.
    pub fn h(&self) -> f64 {
        self.h
    }

    /// `g + h`. The open cell for which it is lowest is expanded next.
    pub fn f(&self) -> f64 {
        self.g + self.h
    }

    /// Whether it is in the closed set, and not in the open one.
    pub fn is_closed(&self) -> bool {
        self.is_closed
    }
}
