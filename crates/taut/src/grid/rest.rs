//! What is left of a held path.

use super::{Grid, Path};

impl Grid {
    /// What is left of a held path after some steps, with its cost as the grid now stands.
    ///
    /// This is what to pass to [`obstruction`](Self::obstruction) on the way.
    ///
    /// ```
    /// use taut::grid::Grid;
    ///
    /// let mut grid = Grid::new(9, 1)?;
    /// let path = grid.path([0, 0], [8, 0])?;
    /// grid.set_blocked([1, 0], true)?;
    /// grid.set_cost([6, 0], 3.0)?;
    /// let rest = grid.path_after(&path, 4);
    /// assert_eq!((rest.length(), rest.cost(), grid.obstruction(&rest)), (4.0, 6.0, None));
    /// # Ok::<(), taut::Error>(())
    /// ```
    pub fn path_after(&self, path: &Path, steps: usize) -> Path {
        let mut cells = path.cells().skip(steps);
        let mut last = cells.next().unwrap_or(path.end());
        let (mut points, mut cost) = (vec![last], 0.0);
        let mut turns = path.points.iter().peekable();
        path.cells().take(steps.saturating_add(1)).for_each(|cell| _ = turns.next_if_eq(&&cell));
        points.extend(turns);
        let cost_of = |cell| self.cost(cell).unwrap_or(f64::INFINITY);
        for cell in cells {
            cost += path.agent.distance(last, cell) * 0.5 * (cost_of(last) + cost_of(cell));
            last = cell;
        }
        Path { points, cost, start_moved: path.start_moved && steps == 0, ..*path }
    }
}
