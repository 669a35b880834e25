//! The numbers of a matrix or a raster as a grid's cells.

use taut::grid::Grid;

use crate::error::{Result, fail};
use crate::options::Options;

/// Cells, row after row. One of the lists fills, as the options say.
pub(crate) struct CellValues<'a> {
    options: &'a Options,
    blocked: Vec<bool>,
    costs: Vec<f64>,
}

impl<'a> CellValues<'a> {
    pub fn new(options: &'a Options) -> Result<Self> {
        if options.costs && options.invert {
            fail!("--invert has no meaning for a matrix of costs");
        }
        Ok(Self { options, blocked: Vec::new(), costs: Vec::new() })
    }

    /// Adds a cell. One with no data, which is NaN, is blocked whatever the options.
    pub fn push(&mut self, value: f64) -> Result<()> {
        let Options { costs, threshold, invert, .. } = *self.options;
        if costs {
            let is_free = 0.0 < value && value < threshold.unwrap_or(f64::INFINITY);
            self.costs.push(if is_free { value } else { f64::INFINITY });
        } else if value.is_nan() {
            self.blocked.push(true);
        } else if threshold.is_some() || value == 0.0 || value == 1.0 {
            self.blocked.push((value >= threshold.unwrap_or(1.0)) != invert);
        } else {
            fail!(
                "found {value}, but 0 is free and 1 is blocked; use --costs if the numbers are \
                 costs, or --threshold N to block those from N up"
            );
        }
        Ok(())
    }

    pub fn into_grid(self, width: usize, height: usize) -> Result<Grid> {
        Ok(match self.options.costs {
            true => Grid::from_costs(width, height, &self.costs)?,
            false => Grid::from_blocked(width, height, &self.blocked)?,
        })
    }
}
