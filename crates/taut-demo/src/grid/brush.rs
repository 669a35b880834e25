//! Painting cells.

use std::collections::BTreeSet;

use taut::grid::Cell;
use taut::{Bounds, Point, Tags};
use taut_map::{Error, Map};
use web_time::Instant;

use super::Cells;
use super::tool::Tool;

impl Cells {
    /// The first and the last of the cells that the brush covers at a point of the grid.
    pub(super) fn brush_at(&self, point: Point) -> [Cell; 2] {
        let reach = Point::new(0.5, 0.5) * f64::from(self.brush - 1);
        let first = Cell::containing(point - reach);
        let last = |first: i32| first.saturating_add(self.brush - 1);
        [first, Cell::new(last(first.x), last(first.y))]
    }

    pub(super) fn paint(&mut self, from: Point, to: Point) {
        let mut cells = self.cells_under(from, to);
        if self.tool == Tool::Erase {
            self.erase_links(&cells);
        }
        cells.retain(|&cell| self.would_change(cell));
        let (tool, cost, tags) = (self.tool, self.cost, self.door_tool.tags());
        self.edit_cells(&cells, |plane, cell| match tool {
            Tool::Wall => set_cell(plane, cell, true, &Tags::new()),
            Tool::Door => set_cell(plane, cell, true, &tags),
            Tool::Terrain => set_cost(plane, cell, cost),
            _ => erase(plane, cell),
        });
    }

    /// Opens or closes the door that has a cell: all the cells with its tags that it is joined to.
    pub(super) fn toggle_door(&mut self, first: Cell) {
        let grid = self.board.grid();
        let (mut door, mut unvisited) = (BTreeSet::from([first]), vec![first]);
        while let Some(Cell { x, y }) = unvisited.pop() {
            let around = (0..9).map(|index| Cell::new(x + index % 3 - 1, y + index / 3 - 1));
            let alike = around.filter(|&cell| grid.tags(cell).ok() == grid.tags(first).ok());
            unvisited.extend(alike.filter(|&cell| door.insert(cell)));
        }
        let is_open = grid.is_free(first);
        self.edit_cells(&Vec::from_iter(door), |plane, it| plane.set_rect_blocked(it, it, is_open));
    }

    fn edit_cells(&mut self, cells: &[Cell], edit: impl Fn(&mut Map, Cell) -> Result<(), Error>) {
        let Some(area) = Bounds::around(cells.iter().map(|cell| cell.center())) else { return };
        self.before_edit();
        self.terrain.invalidate(area);
        let (clock, plane) = (Instant::now(), self.board.plane_mut());
        let edited = cells.iter().try_for_each(|&cell| edit(plane, cell));
        self.edit_time = edited.ok().map(|()| clock.elapsed());
    }

    fn erase_links(&mut self, cells: &[Cell]) {
        let is_erased =
            |end| cells.binary_search(&Cell::containing(self.board.to_grid(end))).is_ok();
        let links = Vec::from_iter(self.board.links().ends().filter(|end| is_erased(end.1)));
        for (id, _) in links {
            self.before_edit();
            // A link with both its ends here comes twice.
            self.board.map.remove_link(id).ok();
        }
    }

    /// The cells of the grid under a stroke, in order.
    fn cells_under(&self, from: Point, to: Point) -> Vec<Cell> {
        let dabs = (2.0 * from.distance(to) / f64::from(self.brush).sqrt()).ceil().max(1.0);
        let (grid, mut cells) = (self.board.grid(), Vec::new());
        for dab in 0..=dabs as usize {
            let [first, last] = self.brush_at(from + (to - from) * (dab as f64 / dabs));
            let square =
                (first.y..=last.y).flat_map(|y| (first.x..=last.x).map(move |x| Cell::new(x, y)));
            cells.extend(square.filter(|&cell| grid.contains(cell)));
        }
        cells.sort_unstable();
        cells.dedup();
        cells
    }

    /// Walls and doors spare the ends, and terrain the walls.
    fn would_change(&self, cell: Cell) -> bool {
        let (board, grid) = (&self.board, self.board.grid());
        let (is_free, cost) = (grid.is_free(cell), grid.cost(cell).unwrap_or(1.0));
        let has_tags = grid.tags(cell).is_ok_and(|tags| !tags.is_empty());
        match self.tool {
            Tool::Wall => (is_free || has_tags) && !board.has_end_in(cell),
            Tool::Door => !has_tags && !board.has_end_in(cell),
            Tool::Terrain => is_free && cost != self.cost,
            _ => !is_free || has_tags || cost != 1.0 || grid.one_way(cell) != Ok([0, 0]),
        }
    }
}

fn set_cell(plane: &mut Map, cell: Cell, is_blocked: bool, tags: &Tags) -> Result<(), Error> {
    plane.set_rect_blocked(cell, cell, is_blocked)?;
    if plane.cell_tags(cell)? != tags {
        plane.set_rect_tags(cell, cell, tags.clone())?;
    }
    Ok(())
}

fn set_cost(plane: &mut Map, cell: Cell, cost: f64) -> Result<(), Error> {
    Ok(plane.grid_mut().map_or(Ok(()), |grid| grid.set_cost(cell, cost))?)
}

fn erase(plane: &mut Map, cell: Cell) -> Result<(), Error> {
    set_cell(plane, cell, false, &Tags::new())?;
    set_cost(plane, cell, 1.0)?;
    Ok(plane.grid_mut().map_or(Ok(()), |grid| grid.set_one_way(cell, [0, 0]))?)
}
