//! What the grid mode shows of the cell under the pointer.

use eframe::egui::Ui;
use taut::Point;
use taut::grid::{Cell, Visit};
use taut_map::Query;
use web_time::Instant;

use super::Cells;
use crate::agent::SLICE;
use crate::canvas::{End, Sketch};
use crate::chrome::{numbers, theme, widgets};

impl Cells {
    pub(super) fn draw_hover(&self, ui: &Ui, sketch: &mut Sketch, at: Point) {
        let on_grid = self.board.to_grid(at);
        let cell = Cell::containing(on_grid);
        if !self.board.grid().contains(cell) {
            return;
        }
        let has_brush = self.tool.has_brush() && self.end_near(at).is_none();
        let marked = if has_brush { self.brush_at(on_grid) } else { [cell; 2] };
        sketch.ring(self.board.outline(marked), 2.0, theme::ACCENT);
        if self.grip.is_none() {
            sketch.line(self.way_to(cell), 1.5, theme::ACCENT);
            widgets::card(ui, self.camera.to_screen(at), |ui| self.describe(ui, cell));
        }
    }

    /// The best way to a cell that the search has come to, by the agent's own moves.
    pub(super) fn way_to(&self, cell: Cell) -> Vec<Point> {
        let (board, visit) = (&self.board, self.tracker.visit(cell));
        if board.options.expands_each_cell() {
            let middle = Point::new(0.5, 0.5) * (board.options.side() - 1) as f64;
            let trail = std::iter::successors(visit, |visit| self.tracker.visit(visit.parent()?));
            let trail = trail.map(|visit| board.to_map(visit.cell().center() + middle));
            return trail.take(board.grid().width() * board.grid().height()).collect();
        }
        // The other searches jump, so a line from parent to parent is no way to walk.
        let (start, clock) = (board.ends_on_map().location(End::Start), Instant::now());
        let query = Query::new(start, board.plane().frame().point_of(cell));
        let query = query.travel(board.options.travel());
        let route =
            visit.and_then(|_| board.map.find_until(&query, || clock.elapsed() > SLICE).ok());
        route.map_or(Vec::new(), |route| route.centre_line().0)
    }

    fn describe(&self, ui: &mut Ui, cell: Cell) {
        let (plane, grid, visit) =
            (self.board.plane(), self.board.grid(), self.tracker.visit(cell));
        let mut facts = vec![format!("Cell {}, {}", cell.x, cell.y)];
        match grid.cost(cell) {
            _ if plane.is_water(cell) => facts.push("water".into()),
            _ if plane.is_unknown(cell) => facts.push("unknown".into()),
            _ if !grid.is_free(cell) => facts.push("blocked".into()),
            Ok(cost) if cost != 1.0 => facts.push(format!("cost {}", numbers::length(cost))),
            _ => {}
        }
        facts.extend(grid.tags(cell).into_iter().flat_map(|tags| tags.iter().map(String::from)));
        facts.extend(visit.map(|visit| if visit.is_closed() { "closed" } else { "open" }.into()));
        widgets::remark(ui, &facts.join(" · "));
        if let Some(visit) = visit {
            let [g, h, f] = [Visit::g, Visit::h, Visit::f]
                .map(|value| numbers::length(value(&visit) * self.board.unit()));
            ui.label(format!("g {g}  +  h {h}  =  f {f}"));
        }
    }
}
