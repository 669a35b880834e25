//! The mode with a grid of cells.

mod board;
mod draw;
mod mosaic;
mod panel;
mod playback;
mod pointer;
mod tool;

use std::time::Duration;

use eframe::egui::Ui;
use taut::grid::{Algorithm, Cell, Moves};
use taut_map::{Map, Query, Travel};

use self::board::{Board, DEFAULT_COLUMNS};
use self::mosaic::Mosaic;
use self::playback::Playback;
use self::tool::{Grip, Tool};
use crate::canvas::{Camera, Ends};
use crate::chrome::bars::{Figure, Hints};
use crate::history::{History, Step};
use crate::mode::{Mode, ShownPath};
use crate::tracker::Tracker;

pub struct Cells {
    board: Board,
    history: History<Board>,
    camera: Camera,
    tracker: Tracker,
    playback: Playback,
    edit_time: Option<Duration>,
    terrain: Mosaic,
    visits: Mosaic,

    tool: Tool,
    grip: Option<Grip>,
    brush: i32,
    cost: f64,

    /// `None` for paths at any angle.
    moves: Option<Moves>,
    /// In cells, for paths at any angle.
    radius: f64,
    algorithm: Algorithm,
    nearest: bool,
    shows_explored: bool,

    columns: usize,
    seed: u64,
}

impl Default for Cells {
    fn default() -> Self {
        Self {
            board: Board::showcase(),
            history: History::new(|board| board.map.memory_usage()),
            camera: Camera::default(),
            tracker: Tracker::default(),
            playback: Playback::default(),
            edit_time: None,
            terrain: Mosaic::default(),
            visits: Mosaic::default(),
            tool: Tool::Wall,
            grip: None,
            brush: 1,
            cost: 4.0,
            moves: Some(Moves::Eight),
            radius: 0.0,
            algorithm: Algorithm::AStar,
            nearest: false,
            shows_explored: true,
            columns: DEFAULT_COLUMNS,
            seed: 0,
        }
    }
}

impl Cells {
    /// `map` must hold a grid.
    pub fn open(&mut self, map: Map) {
        self.set_board(Board::opened(map));
    }

    fn set_board(&mut self, board: Board) {
        self.history.record(std::mem::replace(&mut self.board, board));
        self.camera.go_home();
        self.forget_board();
    }

    fn forget_board(&mut self) {
        (self.tracker, self.terrain, self.visits, self.edit_time, self.grip) = Default::default();
        self.playback.finish();
    }

    fn query(&self) -> Query {
        let (frame, travel) = (self.board.map.frame(), Travel::new().nearest(self.nearest));
        let (Ends { start, goal }, travel) = match self.moves {
            None => (
                self.board.ends.map(|end| self.board.to_map(end)),
                travel.any_angle(true).radius(self.radius * frame.unit()),
            ),
            Some(moves) => (
                self.board.ends.map(|end| frame.point_of(Cell::containing(end))),
                travel.moves(moves).algorithm(self.algorithm),
            ),
        };
        Query::new(start, goal).travel(travel)
    }
}

impl Mode for Cells {
    fn panel(&mut self, ui: &mut Ui) {
        self.show_panel(ui);
    }

    fn canvas(&mut self, ui: &mut Ui) {
        let frame = self.board.map.frame();
        if frame.hexagons(None).is_some() {
            self.moves = self.moves.and(Some(Moves::Hex));
        }
        self.board.hexagons = frame.hexagons(self.moves);
        let home = self.board.map.bounds().unwrap_or(self.board.area());
        let pointer = self.camera.interact(ui, home, self.board.map.is_y_down());
        self.use_tool(ui, pointer);

        let pace = self.playback.pace(ui.input(|input| input.stable_dt));
        if self.tracker.follow(&self.board.map, self.query(), pace) {
            self.visits.invalidate(self.board.area());
        }
        // The panel is drawn first, so it needs one more frame to show that a playback is over.
        if !self.playback.is_paused() && (!self.tracker.is_settled() || self.playback.is_active()) {
            ui.ctx().request_repaint();
        }
        if self.tracker.is_settled() {
            self.playback.finish();
        }
        self.draw(ui, pointer);
    }

    fn figures(&self) -> Vec<Figure> {
        let grid = self.board.grid();
        let size = Figure::new("Cells", format!("{} × {}", grid.width(), grid.height()));
        let figures = self.tracker.figures().into_iter();
        figures.chain([Figure::time("Edit", self.edit_time), size]).collect()
    }

    fn hints(&self) -> Hints {
        self.tool.hints()
    }

    fn camera(&self) -> Camera {
        self.camera
    }

    fn camera_mut(&mut self) -> &mut Camera {
        &mut self.camera
    }

    fn map(&self) -> &Map {
        &self.board.map
    }

    fn can_take(&self, step: Step) -> bool {
        self.history.can_take(step)
    }

    fn take(&mut self, step: Step) {
        self.history.take(step, &mut self.board);
        self.forget_board();
    }

    fn ends(&self) -> Option<Ends> {
        Some(self.board.ends.map(|end| self.board.to_map(end)))
    }

    fn path(&self) -> Option<ShownPath> {
        self.tracker.route().map(ShownPath::from)
    }
}
