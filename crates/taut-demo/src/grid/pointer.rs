//! What the pointer does to a grid.

use eframe::egui::{CursorIcon, Ui};
use taut::grid::{Cell, Grid};
use taut::{Bounds, Error, Point};
use web_time::Instant;

use super::Cells;
use super::tool::{Grip, Held, Tool};
use crate::canvas::{End, Pointer};

impl Cells {
    pub(super) fn use_tool(&mut self, ui: &Ui, pointer: Pointer) {
        if let Some(press) = pointer.press {
            let held = match (self.end_near(press), self.tool) {
                (Some(end), _) => Held::End(end),
                (None, Tool::Move) => Held::View(press),
                (None, _) => Held::Brush(self.board.to_grid(press)),
            };
            self.grip = Some(Grip { held, has_changed_board: false });
        }
        if let Some(at) = pointer.at {
            self.drag(at);
            ui.ctx().set_cursor_icon(match self.grip.map(|grip| grip.held) {
                Some(Held::View(_) | Held::End(_)) => CursorIcon::Grabbing,
                None if self.end_near(at).is_some() => CursorIcon::Grab,
                _ => CursorIcon::Default,
            });
        }
        self.grip = self.grip.filter(|_| pointer.is_down);
    }

    pub(super) fn end_near(&self, point: Point) -> Option<End> {
        // Short of the usual reach, so that the cells beside an end can be painted.
        let pixel = 0.7 * self.camera.pixel() / self.board.unit();
        self.board.ends.near(self.board.to_grid(point), 0.6, pixel)
    }

    fn drag(&mut self, at: Point) {
        let Some(Grip { held, .. }) = self.grip else { return };
        let on_grid = self.board.to_grid(at);
        match held {
            Held::View(anchor) => self.camera.shift(anchor - at),
            Held::End(end) => {
                let center = self.board.nearest_cell(on_grid).center();
                if self.board.ends[end] != center {
                    self.before_change();
                    self.board.ends[end] = center;
                }
            }
            Held::Brush(last) => {
                self.paint(last, on_grid);
                self.grip = self.grip.map(|grip| Grip { held: Held::Brush(on_grid), ..grip });
            }
        }
    }

    fn before_change(&mut self) {
        if let Some(grip) = self.grip.as_mut().filter(|grip| !grip.has_changed_board) {
            grip.has_changed_board = true;
            self.history.record(self.board.clone());
        }
    }

    /// The first and the last of the cells that the brush covers at a point of the grid.
    pub(super) fn brush_at(&self, point: Point) -> [Cell; 2] {
        let reach = Point::new(0.5, 0.5) * f64::from(self.brush - 1);
        let first = Cell::containing(point - reach);
        [
            first,
            Cell::new(
                first.x.saturating_add(self.brush - 1),
                first.y.saturating_add(self.brush - 1),
            ),
        ]
    }

    fn paint(&mut self, from: Point, to: Point) {
        let cells = self.cells_to_paint(from, to);
        let Some(area) = Bounds::around(cells.iter().map(|cell| cell.center())) else { return };
        self.before_change();
        self.tracker.before_edit();
        self.terrain.invalidate(area);

        let (cost, grid) = (self.paint_cost(), self.board.grid_mut());
        let clock = Instant::now();
        let painted = cells.iter().try_for_each(|&cell| set_cell(grid, cell, cost));
        self.edit_time = painted.ok().map(|()| clock.elapsed());
    }

    /// What the tool makes a cell cost, or `None` for a wall.
    fn paint_cost(&self) -> Option<f64> {
        match self.tool {
            Tool::Wall => None,
            Tool::Cost => Some(self.cost),
            Tool::Move | Tool::Erase => Some(1.0),
        }
    }

    /// The cells under a stroke that it would change. Walls spare the ends, and terrain the walls.
    fn cells_to_paint(&self, from: Point, to: Point) -> Vec<Cell> {
        let (grid, ends) = (self.board.grid(), self.board.ends);
        let would_change = |&cell: &Cell| match (self.tool, grid.is_free(cell)) {
            (Tool::Wall, is_free) => is_free && ![ends.start, ends.goal].contains(&cell.center()),
            (_, true) => grid.cost(cell).ok() != self.paint_cost(),
            (tool, false) => tool == Tool::Erase && grid.contains(cell),
        };
        let dabs = (2.0 * from.distance(to) / f64::from(self.brush).sqrt()).ceil().max(1.0);
        let mut cells = Vec::new();
        for dab in 0..=dabs as usize {
            let [first, last] = self.brush_at(from + (to - from) * (dab as f64 / dabs));
            let square =
                (first.y..=last.y).flat_map(|y| (first.x..=last.x).map(move |x| Cell::new(x, y)));
            cells.extend(square.filter(would_change));
        }
        cells.sort_unstable();
        cells.dedup();
        cells
    }
}

fn set_cell(grid: &mut Grid, cell: Cell, cost: Option<f64>) -> Result<(), Error> {
    grid.set_blocked(cell, cost.is_none())?;
    cost.map_or(Ok(()), |cost| grid.set_cost(cell, cost))
}
