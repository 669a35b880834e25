//! Prepared grids.

mod grid_index;
mod subgoal_graph;
mod subgoals;

use std::fmt;
use std::sync::Arc;

use self::grid_index::GridIndex;
use super::Preparation;
use super::index::Buckets;
use super::outcomes::{nearest_goal, within_limit};
use super::work::map_all;
use crate::grid::{Agent, Cell, Grid, Path, Query, check_all, checked_limit};
use crate::{Error, Matrix};

impl Grid {
    /// Indexes the grid as it now stands, costs included, for one agent. It uses all cores with
    /// the `parallel` feature.
    ///
    /// This is short for [`preparation`](Self::preparation) and [`Preparation::finish`].
    pub fn prepare(&self, agent: impl Into<Agent>) -> Result<PreparedGrid, Error> {
        self.preparation(agent)?.finish()
    }

    /// Starts to prepare the grid, for a caller who wants progress, time slices or a memory limit.
    pub fn preparation(&self, agent: impl Into<Agent>) -> Result<Preparation<PreparedGrid>, Error> {
        let (grid, agent) = (self.clone(), agent.into().checked()?);
        Ok(Preparation::new(move |work| async move {
            let plain = grid.has_one_way_cells().then(|| Arc::new(grid.clone()));
            let indexed = if plain.is_some() { Self::new(1, 1)? } else { grid };
            Ok(PreparedGrid(Arc::new(GridIndex::new(work, indexed, agent).await?), plain))
        }))
    }
}

/// A [`Grid`] at one moment, indexed for one [`Agent`] so that a query takes microseconds.
///
/// Its outcomes and lengths are the grid's own, up to rounding. Of several shortest paths it may
/// choose another. It never changes, threads can share it, and a clone costs nothing. A grid with
/// [one-way cells](Grid::set_one_way) gets no index, and is answered by the plain search.
///
/// ```
/// use taut::grid::{Grid, Moves};
///
/// let grid = Grid::from_text(
///     "..#..
///      ..#..
///      .....",
/// )?;
/// let prepared = grid.prepare(Moves::Four)?;
/// assert_eq!(prepared.distance([0, 0], [4, 0])?, 8.0);
/// assert_eq!(prepared.path([1, 0], [3, 0])?.cells().count(), 7);
/// # Ok::<(), taut::Error>(())
/// ```
#[derive(Clone)]
pub struct PreparedGrid(
    Arc<GridIndex>,
    /// A grid with one-way cells, whose plain search answers. The index is then of no use.
    Option<Arc<Grid>>,
);

impl PreparedGrid {
    /// The agent that it was prepared for.
    pub fn agent(&self) -> Agent {
        self.0.subgoals.agent
    }

    /// The grid as it stood, for the questions that need no index.
    pub fn grid(&self) -> &Grid {
        self.1.as_deref().unwrap_or(&self.0.subgoals.grid)
    }

    /// Whether this was prepared from that grid or a clone of it, with no edit between the two.
    pub fn is_current(&self, grid: &Grid) -> bool {
        Arc::ptr_eq(&self.grid().terrain, &grid.terrain)
    }

    /// The bytes that it holds.
    pub fn memory_usage(&self) -> usize {
        self.0.memory.used()
    }

    /// The shortest path between two cells, or why there is none.
    pub fn path(&self, from: impl Into<Cell>, to: impl Into<Cell>) -> Result<Path, Error> {
        if let Some(plain) = &self.1 {
            return plain.find(Query::new(from, to).agent(self.agent()));
        }
        self.0.path(self.checked(from, "the start")?, self.checked(to, "the goal")?)
    }

    /// The least cost of a path, without building the path.
    pub fn distance(&self, from: impl Into<Cell>, to: impl Into<Cell>) -> Result<f64, Error> {
        if self.1.is_some() {
            return Ok(self.path(from, to)?.cost());
        }
        Ok(self.0.route(self.checked(from, "the start")?, self.checked(to, "the goal")?)?.0)
    }

    /// The shortest path for a query with options, as [`Grid::find`] gives it.
    ///
    /// The query's agent must be the prepared one, and its algorithm is not used. If
    /// [`Query::nearest`] has to move an end, the query takes as long as on the grid itself.
    pub fn find(&self, query: Query) -> Result<Path, Error> {
        if query.agent != self.agent() {
            let describe = |agent: Agent| format!("moves {} and size {}", agent.moves, agent.size);
            let (asked, prepared) = (describe(query.agent), describe(self.agent()));
            return Err(Error::invalid(format!(
                "the query has {asked}, but the grid was prepared for {prepared}"
            )));
        }
        let limit = checked_limit(query.max_length)?;
        let outcome = match query.goals[..] {
            [] => return self.grid().find(query),
            _ if self.1.is_some() => return self.grid().find(query),
            _ if query.fewest_turns => return self.grid().find(query),
            [goal] => self.path(query.from, goal),
            _ => self.path_to_any(query.from, &query.goals),
        };
        // A blocked goal may be the better one once it has moved.
        let is_blocked = |&goal: &Cell| !self.0.subgoals.fits(goal);
        if query.nearest && (outcome.is_err() || query.goals.iter().any(is_blocked)) {
            return self.grid().find(query);
        }
        within_limit(outcome, limit, Path::cost)
    }

    fn path_to_any(&self, from: Cell, goals: &[Cell]) -> Result<Path, Error> {
        let (from, goals) = (self.checked(from, "the start")?, self.all_checked(goals, "goal")?);
        let goal_index = nearest_goal(goals.iter().map(|&goal| Ok(self.0.route(from, goal)?.0)))?;
        Ok(Path { goal_index, ..self.0.path(from, goals[goal_index])? })
    }

    /// The shortest path from one cell to each of many. The call itself fails only on bad input;
    /// each goal has its own outcome.
    pub fn paths(
        &self,
        from: impl Into<Cell>,
        goals: impl IntoIterator<Item = impl Into<Cell>>,
    ) -> Result<Vec<Result<Path, Error>>, Error> {
        if let Some(plain) = &self.1 {
            return plain.paths(from, goals, self.agent());
        }
        let (from, goals) = (self.checked(from, "the start")?, self.all_checked(goals, "goal")?);
        let path = |(goal_index, goal)| Ok(Path { goal_index, ..self.0.path(from, goal)? });
        Ok(goals.into_iter().enumerate().map(path).collect())
    }

    /// The distance between every two of some cells, on all cores with the `parallel` feature.
    pub fn matrix(
        &self,
        cells: impl IntoIterator<Item = impl Into<Cell>>,
    ) -> Result<Matrix, Error> {
        let cells = self.all_checked(cells, "cell")?;
        self.matrix_between(&cells, &cells, || false)
    }

    /// The distance from each of some starts to each of some goals.
    ///
    /// `stop` is asked often, from any thread. If it returns true the call fails with
    /// [`Error::Cancelled`].
    pub fn matrix_between(
        &self,
        starts: impl IntoIterator<Item = impl Into<Cell>>,
        goals: impl IntoIterator<Item = impl Into<Cell>>,
        stop: impl Fn() -> bool + Sync,
    ) -> Result<Matrix, Error> {
        if let Some(plain) = &self.1 {
            return plain.matrix_between(starts, goals, self.agent(), stop);
        }
        let (starts, goals) =
            (self.all_checked(starts, "start")?, self.all_checked(goals, "goal")?);
        let GridIndex { subgoals, index, .. } = &*self.0;
        let labels = map_all(&goals, &stop, |&goal| self.0.label(goal))?;
        let buckets = Buckets::new(index, labels.iter().map(Option::as_ref));
        let blocked = |cells: &[Cell]| cells.iter().map(|&cell| !subgoals.fits(cell)).collect();
        Matrix::from_rows(blocked(&starts), blocked(&goals), stop, |from, row| {
            for (distance, &goal) in row.iter_mut().zip(&goals) {
                *distance = subgoals.direct_distance(starts[from], goal).unwrap_or(f64::INFINITY);
            }
            buckets.relax(&self.0.label(starts[from]).unwrap_or_default(), row);
        })
    }

    fn checked(&self, cell: impl Into<Cell>, name: &str) -> Result<Cell, Error> {
        self.grid().terrain.checked(cell.into(), name)
    }

    fn all_checked(
        &self,
        cells: impl IntoIterator<Item = impl Into<Cell>>,
        name: &str,
    ) -> Result<Vec<Cell>, Error> {
        let cells: Vec<Cell> = cells.into_iter().map(Into::into).collect();
        check_all(&self.grid().terrain, &cells, name).map(|()| cells)
    }
}

impl fmt::Debug for PreparedGrid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("PreparedGrid")
            .field("grid", self.grid())
            .field("agent", &self.agent())
            .field("bytes", &self.memory_usage())
            .finish_non_exhaustive()
    }
}
