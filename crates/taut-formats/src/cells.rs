//! Small conversions between grids and what files hold.

use taut::grid::Grid;

use crate::error::Result;

/// A grid from each cell's cost, or `None` for a blocked cell.
pub(crate) fn from_costs(
    width: usize,
    height: usize,
    mut cost: impl FnMut(usize, usize) -> Option<f64>,
) -> Result<Grid> {
    let costs = (0..width * height).map(|at| cost(at % width, at / width).unwrap_or(f64::INFINITY));
    Ok(Grid::from_costs(width, height, &costs.collect::<Vec<_>>())?)
}

/// A cell's cost, or `None` if it is blocked.
pub(crate) fn cost(grid: &Grid, x: usize, y: usize) -> Option<f64> {
    grid.cost((x, y)).ok().filter(|_| grid.is_free((x, y)))
}

pub(crate) fn size(grid: &Grid) -> (usize, usize) {
    (grid.width(), grid.height())
}

/// Whether two grids have the same free cells at the same costs.
pub(crate) fn are_alike(a: &Grid, b: &Grid) -> bool {
    let (width, height) = size(a);
    size(a) == size(b) && (0..height).all(|y| (0..width).all(|x| cost(a, x, y) == cost(b, x, y)))
}

/// The grid with its rows in the opposite order.
pub(crate) fn flipped(grid: &Grid) -> Result<Grid> {
    let (width, height) = size(grid);
    if grid.has_costs() {
        from_costs(width, height, |x, y| cost(grid, x, height - 1 - y))
    } else {
        Ok(Grid::from_fn(width, height, |x, y| !grid.is_free((x, height - 1 - y)))?)
    }
}
