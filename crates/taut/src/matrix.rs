use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use crate::Error;
use crate::memory::reserved;
use crate::parallel;

/// The shortest distance from each of some starts, the rows, to each of some goals, the columns.
#[derive(Clone, Debug, PartialEq)]
pub struct Matrix {
    distances: Vec<f64>,
    blocked_starts: Vec<bool>,
    blocked_goals: Vec<bool>,
}

impl Matrix {
    /// Fills a matrix a row at a time, on all cores with the `parallel` feature.
    ///
    /// Rows start out infinite, and those of blocked starts are skipped.
    pub(crate) fn from_rows(
        blocked_starts: Vec<bool>,
        blocked_goals: Vec<bool>,
        stop: impl Fn() -> bool + Sync,
        fill_row: impl Fn(usize, &mut [f64]) + Sync,
    ) -> Result<Self, Error> {
        let (height, width) = (blocked_starts.len(), blocked_goals.len());
        let cells = height.saturating_mul(width);
        let mut distances = reserved(cells)?;
        distances.resize(cells, f64::INFINITY);

        let stopped = AtomicBool::new(false);
        parallel::for_each(distances.chunks_mut(width.max(1)).enumerate(), |(from, row)| {
            if blocked_starts[from] {
                return;
            }
            if stopped.load(Relaxed) || stop() {
                stopped.store(true, Relaxed);
            } else {
                fill_row(from, row);
            }
        });
        if stopped.into_inner() {
            return Err(Error::Cancelled);
        }
        Ok(Self { distances, blocked_starts, blocked_goals })
    }

    /// A matrix from distances that were found in another way, row after row. It has a row for
    /// each start and a column for each goal, which say whether they are blocked.
    pub fn new(
        distances: Vec<f64>,
        blocked_starts: Vec<bool>,
        blocked_goals: Vec<bool>,
    ) -> Result<Self, Error> {
        let (count, rows, columns) = (distances.len(), blocked_starts.len(), blocked_goals.len());
        if rows.checked_mul(columns) != Some(count) {
            return Err(Error::invalid(format!("{count} distances are not {rows} by {columns}")));
        }
        Ok(Self { distances, blocked_starts, blocked_goals })
    }

    /// The same with its starts as goals, and its goals as starts.
    pub(crate) fn transposed(self) -> Result<Self, Error> {
        let (rows, columns) = (self.rows(), self.columns());
        let cells = (0..rows * columns).map(|at| self.distances[at % rows * columns + at / rows]);
        let mut distances = reserved(rows * columns)?;
        distances.extend(cells);
        Self::new(distances, self.blocked_goals, self.blocked_starts)
    }

    /// The number of starts.
    pub fn rows(&self) -> usize {
        self.blocked_starts.len()
    }

    /// The number of goals.
    pub fn columns(&self) -> usize {
        self.blocked_goals.len()
    }

    /// The distance from a start to a goal, by their indices, or the reason why there is no path.
    pub fn distance(&self, from: usize, to: usize) -> Result<f64, Error> {
        let (rows, columns) = (self.rows(), self.columns());
        if from >= rows || to >= columns {
            return Err(Error::invalid(format!(
                "({from}, {to}) is outside a matrix of {rows} by {columns}"
            )));
        }
        match self.distances[from * columns + to] {
            _ if self.blocked_starts[from] => Err(Error::StartBlocked),
            _ if self.blocked_goals[to] => Err(Error::GoalBlocked),
            f64::INFINITY => Err(Error::Unreachable),
            distance => Ok(distance),
        }
    }

    /// Every distance, row after row, with infinity where there is no path.
    pub fn as_slice(&self) -> &[f64] {
        &self.distances
    }

    /// The same as a list of its own, with no copy.
    pub fn into_vec(self) -> Vec<f64> {
        self.distances
    }
}
