use crate::Error;

/// The shortest distance between every ordered pair of a set of places.
#[derive(Clone, Debug, PartialEq)]
pub struct Matrix {
    distances: Vec<f64>,
    blocked: Vec<bool>,
}

impl Matrix {
    /// Fills a matrix a row at a time, on all cores with the `parallel` feature.
    ///
    /// Rows start out infinite, and those of blocked places are skipped.
    pub(crate) fn from_rows(
        blocked: Vec<bool>,
        fill_row: impl Fn(usize, &mut [f64]) + Sync,
    ) -> Result<Self, Error> {
        let size = blocked.len();
        let mut distances = Vec::new();
        let cells = size.saturating_mul(size);
        distances.try_reserve_exact(cells).map_err(|_| {
            Error::invalid(format!("a matrix of {size} by {size} does not fit in memory"))
        })?;
        distances.resize(cells, f64::INFINITY);

        #[cfg(feature = "parallel")]
        use rayon::prelude::*;
        #[cfg(feature = "parallel")]
        let rows = distances.par_chunks_mut(size.max(1));
        #[cfg(not(feature = "parallel"))]
        let rows = distances.chunks_mut(size.max(1));
        rows.enumerate().filter(|(from, _)| !blocked[*from]).for_each(|(from, row)| {
            fill_row(from, row);
        });
        Ok(Self { distances, blocked })
    }

    /// The number of places, which is the number of rows and of columns.
    pub fn size(&self) -> usize {
        self.blocked.len()
    }

    /// The distance between two places, by their indices, or the reason why there is no path.
    pub fn distance(&self, from: usize, to: usize) -> Result<f64, Error> {
        let size = self.size();
        if from.max(to) >= size {
            return Err(Error::invalid(format!("({from}, {to}) is outside a matrix of {size}")));
        }
        match self.distances[from * size + to] {
            _ if self.blocked[from] => Err(Error::StartBlocked),
            _ if self.blocked[to] => Err(Error::GoalBlocked),
            f64::INFINITY => Err(Error::Unreachable),
            distance => Ok(distance),
        }
    }

    /// Every distance, row after row, with infinity where there is no path.
    pub fn as_slice(&self) -> &[f64] {
        &self.distances
    }
}
