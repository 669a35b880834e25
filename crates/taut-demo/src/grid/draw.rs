//! The picture of the grid mode.

use eframe::egui::{Area, Color32, Frame, Id, Order, TextWrapMode, Ui, vec2};
use taut::grid::{Cell, Grid, Visit};
use taut::{Bounds, Point};
use taut_map::Route;

use super::Cells;
use super::board::cells_in;
use super::tool::Tool;
use crate::canvas::{Ends, PATH_WIDTH, Pointer, Sketch};
use crate::chrome::{numbers, theme, widgets};

/// Cells of fewer pixels than this have no lines between them.
const RULED_CELL: f32 = 7.0;
/// Hexagons take a line each, so they get them later.
const RULED_HEXAGON: f32 = 14.0;
/// From this many pixels on, an end fills its cell, which is then much larger than its marker.
const ROOMY_CELL: f32 = 32.0;

impl Cells {
    pub(super) fn draw(&mut self, ui: &Ui, pointer: Pointer) {
        let mut sketch = Sketch::new(ui, self.camera, theme::OUTSIDE);
        let board = &self.board;
        self.terrain.draw(&mut sketch, board, |cell| terrain_color(board.grid(), cell));
        if self.shows_explored && self.moves.is_some() {
            self.visits.draw(&mut sketch, board, |cell| visit_color(self.tracker.visit(cell)));
        }
        self.draw_rules(&mut sketch);
        for piece in self.tracker.explored_lines().iter().filter(|_| self.shows_explored) {
            sketch.segment([piece.start, piece.end], 1.2, theme::EXPLORED);
        }

        if self.camera.pixels(board.unit()) >= ROOMY_CELL {
            for end in [board.ends.start, board.ends.goal] {
                sketch.convex(self.board.outline([Cell::containing(end); 2]), theme::ENDPOINT);
            }
        }
        if let Some(route) = self.tracker.route() {
            self.draw_route(&mut sketch, route);
        }
        if let Some(at) = pointer.at {
            self.draw_hover(ui, &mut sketch, at);
        }
        board.ends.map(|end| board.to_map(end)).draw(&mut sketch, self.tracker.fault());
    }

    fn draw_rules(&self, sketch: &mut Sketch) {
        let board = &self.board;
        let (pixels, color) = (self.camera.pixels(board.unit()), Color32::from_black_alpha(20));
        if board.hexagons.is_some() && pixels >= RULED_HEXAGON {
            for cell in cells_in(board.part_in(sketch.visible)) {
                // The other three sides are its neighbours'.
                sketch.line(board.outline([cell; 2]).into_iter().take(4), 1.0, color);
            }
        } else if board.hexagons.is_none() && pixels >= RULED_CELL {
            let Bounds { min, max } = board.part_in(sketch.visible);
            let between = |low: f64, high: f64| (low.ceil() as i32..=high as i32).map(f64::from);
            let columns = between(min.x, max.x).map(|x| [[x, min.y], [x, max.y]]);
            let rows = between(min.y, max.y).map(|y| [[min.x, y], [max.x, y]]);
            for ends in columns.chain(rows) {
                sketch.line(ends.map(|end| board.to_map(end.into())), 1.0, color);
            }
        }
        let last = Cell::from([board.grid().width() - 1, board.grid().height() - 1]);
        sketch.ring(board.outline([Cell::new(0, 0), last]), 1.3, theme::OBSTACLE);
    }

    fn draw_route(&self, sketch: &mut Sketch, route: &Route) {
        let board = &self.board;
        let (points, radius) = route.centre_line();
        let width = self.camera.pixels(0.3 * board.unit()).clamp(PATH_WIDTH - 1.0, 12.0);
        sketch.swept(&points, radius);
        sketch.line(points.iter().copied(), width + 3.0, Color32::WHITE);
        sketch.line(points.iter().copied(), width, theme::PATH);
        if let (true, Some(start), Some(end)) = (self.nearest, points.first(), points.last()) {
            sketch.shortfall(board.ends.map(|end| board.to_map(end)), Ends::new(start, end));
        }
    }

    fn draw_hover(&self, ui: &Ui, sketch: &mut Sketch, at: Point) {
        let on_grid = self.board.to_grid(at);
        let cell = Cell::containing(on_grid);
        if !self.board.grid().contains(cell) {
            return;
        }
        let has_brush = self.tool != Tool::Move && self.end_near(at).is_none();
        let marked = if has_brush { self.brush_at(on_grid) } else { [cell; 2] };
        sketch.ring(self.board.outline(marked), 2.0, theme::ACCENT);
        if self.grip.is_some() {
            return;
        }
        // The best way here so far.
        let visit = self.tracker.visit(cell);
        let trail = std::iter::successors(visit, |visit| self.tracker.visit(visit.parent()?));
        let trail = trail.map(|visit| self.board.to_map(visit.cell().center()));
        sketch.line(trail.take(self.board.grid().free_cells()), 1.5, theme::ACCENT);

        let corner = self.camera.to_screen(at) + vec2(18.0, 18.0);
        let card =
            Area::new(Id::unique("cell")).order(Order::Tooltip).interactable(false).fade_in(false);
        card.fixed_pos(corner).show(ui.ctx(), |ui| {
            Frame::popup(ui.style()).show(ui, |ui| self.describe(ui, cell, visit));
        });
    }

    fn describe(&self, ui: &mut Ui, cell: Cell, visit: Option<Visit>) {
        let grid = self.board.grid();
        let mut title = format!("Cell {}, {}", cell.x, cell.y);
        match grid.cost(cell) {
            _ if !grid.is_free(cell) => title += " · wall",
            Ok(cost) if cost != 1.0 => title += &format!(" · cost {}", numbers::length(cost)),
            _ => {}
        }
        title += visit.map_or("", |visit| if visit.is_closed() { " · closed" } else { " · open" });
        ui.style_mut().wrap_mode = Some(TextWrapMode::Extend);
        ui.spacing_mut().item_spacing.y = 2.0;
        widgets::remark(ui, &title);
        if let Some(visit) = visit {
            let [g, h, f] =
                [visit.g(), visit.h(), visit.f()].map(|v| numbers::length(v * self.board.unit()));
            ui.label(format!("g {g}  +  h {h}  =  f {f}"));
        }
    }
}

fn cost_color(cost: f64) -> Color32 {
    let tint = if cost > 1.0 { theme::DEAR } else { theme::CHEAP };
    // Steep near 1 and never quite full, as costs may be of any size.
    let doublings = cost.log2().abs() as f32;
    theme::FLOOR.lerp_to_gamma(tint, doublings / (doublings + 1.5))
}

fn terrain_color(grid: &Grid, cell: Cell) -> Color32 {
    if grid.is_free(cell) {
        grid.cost(cell).ok().filter(|&cost| cost != 1.0).map_or(theme::FLOOR, cost_color)
    } else if grid.contains(cell) {
        theme::WALL
    } else {
        Color32::TRANSPARENT
    }
}

fn visit_color(visit: Option<Visit>) -> Color32 {
    match visit.map(|visit| visit.is_closed()) {
        Some(true) => theme::CLOSED.gamma_multiply(0.4),
        Some(false) => theme::OPEN.gamma_multiply(0.7),
        None => Color32::TRANSPARENT,
    }
}
