//! The picture of the grid mode.

use eframe::egui::{Color32, Ui};
use taut::grid::{Cell, Visit};
use taut::{Bounds, Filter};
use taut_map::{Map, Route};

use super::Cells;
use super::board::cells_in;
use crate::canvas::{Ends, OUTDATED, PATH_WIDTH, Pointer, Sketch};
use crate::chrome::theme;

/// Cells of fewer pixels than this have no lines between them.
const RULED_CELL: f32 = 7.0;
/// Hexagons take a line each, so they get them later.
const RULED_HEXAGON: f32 = 14.0;
/// From this many pixels on, an end fills its cell, which is then much larger than its marker.
const ROOMY_CELL: f32 = 32.0;

impl Cells {
    pub(super) fn draw(&mut self, ui: &Ui, pointer: Pointer) {
        let mut sketch = Sketch::new(ui, self.camera, theme::OUTSIDE);
        let (board, filter) = (&self.board, self.board.options.filter());
        let plane = board.plane();
        self.terrain.draw(&mut sketch, board, |cell| terrain_color(plane, cell, &filter));
        let shows_explored = self.shows_explored && board.options.reach == 0.0;
        if shows_explored && board.options.moves.is_some() {
            self.visits.draw(&mut sketch, board, |cell| visit_color(self.tracker.visit(cell)));
        }
        self.reach.draw(&mut sketch, board.floor);
        self.draw_rules(&mut sketch);
        self.draw_one_way_cells(&mut sketch);
        for piece in self.tracker.explored_lines().iter().filter(|_| shows_explored) {
            sketch.segment([piece.start, piece.end], 1.2, theme::EXPLORED);
        }

        if let Some((route, opacity)) = self.tracker.route_to_draw() {
            self.draw_route(&mut sketch, route, opacity);
        }
        self.draw_end_cells(&mut sketch);
        board.links().draw(&mut sketch, self.tracker.route(), &filter);
        board.links().draw_draft(&mut sketch, &self.link_tool, pointer.at);
        if let Some(at) = pointer.at {
            self.draw_hover(ui, &mut sketch, at);
        }
        board.ends.map(|end| board.to_map(end)).draw(
            &mut sketch,
            board.floor,
            self.tracker.fault(),
        );
    }

    /// The cells that the agent covers at each end.
    fn draw_end_cells(&self, sketch: &mut Sketch) {
        let (board, side) = (&self.board, self.board.options.side() as i32);
        let ends = [board.ends.start, board.ends.goal].map(Cell::containing);
        for first in ends.into_iter().filter(|&cell| board.has_end_in(cell)) {
            let outline = board.outline([first, Cell::new(first.x + side - 1, first.y + side - 1)]);
            if side > 1 {
                sketch.ring(outline, 2.0, theme::ENDPOINT);
            } else if self.camera.pixels(board.unit()) >= ROOMY_CELL {
                sketch.convex(outline, theme::ENDPOINT);
            }
        }
    }

    fn draw_one_way_cells(&self, sketch: &mut Sketch) {
        let (board, grid) = (&self.board, self.board.grid());
        let pixels = self.camera.pixels(board.unit());
        if !grid.has_one_way_cells() || pixels < RULED_CELL {
            return;
        }
        for cell in cells_in(board.part_in(sketch.visible)) {
            if let Some([x, y]) = grid.one_way(cell).ok().filter(|&way| way != [0, 0]) {
                let line =
                    [cell, Cell::new(cell.x + x, cell.y + y)].map(|it| board.to_map(it.center()));
                sketch.arrowhead(line, 0.0, 0.25 * pixels, theme::WEAK_TEXT);
            }
        }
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

    fn draw_route(&self, sketch: &mut Sketch, route: &Route, opacity: f32) {
        let board = &self.board;
        let width = self.camera.pixels(0.3 * board.unit()).clamp(PATH_WIDTH - 1.0, 12.0);
        for leg in route.legs() {
            let (points, radius) = leg.centre_line();
            if leg.start_floor() != board.floor {
                sketch.elsewhere(&points);
                continue;
            }
            if self.tracker.is_settled() {
                sketch.swept(&points, radius);
                sketch.line(points.iter().copied(), width + 3.0, Color32::WHITE);
            }
            sketch.line(points, width, theme::PATH.gamma_multiply(opacity));
        }
        if self.tracker.is_settled() && (route.start_moved() || route.goal_moved()) {
            let line = route.centre_line().0;
            let Some((start, end)) = line.first().zip(line.last()) else { return };
            let reached = Ends::new(start, end).on_floors([route.start_floor(), route.end_floor()]);
            sketch.shortfall(board.ends.map(|end| board.to_map(end)), reached, board.floor);
        }
    }
}

/// A door has its tag's colour. It is faint if the filter ignores it, and fainter if it is open.
fn terrain_color(plane: &Map, cell: Cell, filter: &Filter) -> Color32 {
    let Some(grid) = plane.grid().filter(|grid| grid.contains(cell)) else {
        return Color32::TRANSPARENT;
    };
    let tags = grid.tags(cell).ok();
    let tint = tags.and_then(|tags| tags.iter().next()).map(theme::tag);
    let is_ignored = tint.is_some() && tags.is_some_and(|tags| filter.ignores_tags(tags));
    match (grid.is_free(cell), tint) {
        (true, _) if grid.has_costs() && !is_ignored && grid.cost(cell) != Ok(1.0) => {
            grid.cost(cell).map_or(theme::FLOOR, theme::cost)
        }
        (true, None) => theme::FLOOR,
        (true, Some(tint)) => theme::FLOOR.lerp_to_gamma(tint, 0.5 * OUTDATED),
        (false, Some(tint)) if is_ignored => theme::FLOOR.lerp_to_gamma(tint, 1.5 * OUTDATED),
        (false, Some(tint)) => tint,
        (false, None) if plane.is_water(cell) => theme::WATER,
        (false, None) if plane.is_unknown(cell) => theme::UNKNOWN,
        (false, None) => theme::WALL,
    }
}

fn visit_color(visit: Option<Visit>) -> Color32 {
    match visit.map(|visit| visit.is_closed()) {
        Some(true) => theme::CLOSED.gamma_multiply(0.4),
        Some(false) => theme::OPEN.gamma_multiply(0.7),
        None => Color32::TRANSPARENT,
    }
}
