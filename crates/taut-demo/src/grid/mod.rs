//! The mode with a grid of cells.

mod board;
mod brush;
mod draw;
mod hover;
mod mosaic;
mod panel;
mod playback;
mod pointer;
mod tool;

use std::time::Duration;

use eframe::egui::Ui;
use taut_map::{Map, Route};

pub use self::board::Board;
use self::board::DEFAULT_COLUMNS;
use self::mosaic::Mosaic;
use self::playback::Playback;
use self::tool::{Grip, Tool};
use crate::agent::{ReachShade, Tracker};
use crate::building::{DoorTool, LinkTool};
use crate::canvas::{Camera, End};
use crate::chrome::bars::{Figure, Hints};
use crate::history::{History, Step};
use crate::mode::Mode;
use crate::setup::Setup;

pub struct Cells {
    board: Board,
    history: History<Board>,
    camera: Camera,
    tracker: Tracker,
    reach: ReachShade,
    playback: Playback,
    edit_time: Option<Duration>,
    terrain: Mosaic,
    visits: Mosaic,

    tool: Tool,
    grip: Option<Grip>,
    brush: i32,
    cost: f64,
    door_tool: DoorTool,
    link_tool: LinkTool,

    open_fold: &'static str,
    shows_explored: bool,
    columns: usize,
    seed: u64,
}

impl Cells {
    pub fn new(board: Board) -> Self {
        Self {
            board,
            history: History::new(|board| board.map.memory_usage()),
            camera: Camera::default(),
            tracker: Tracker::default(),
            reach: ReachShade::default(),
            playback: Playback::default(),
            edit_time: None,
            terrain: Mosaic::default(),
            visits: Mosaic::default(),
            tool: Tool::Wall,
            grip: None,
            brush: 1,
            cost: 4.0,
            door_tool: DoorTool::default(),
            link_tool: LinkTool::default(),
            open_fold: "Agent",
            shows_explored: true,
            columns: DEFAULT_COLUMNS,
            seed: 0,
        }
    }

    pub fn set_board(&mut self, board: Board) {
        self.history.record(std::mem::replace(&mut self.board, board));
        self.fit();
        self.forget_board();
    }

    fn forget_board(&mut self) {
        (self.tracker, self.reach, self.terrain, self.visits) = Default::default();
        (self.edit_time, self.grip, self.link_tool.start) = Default::default();
        self.playback.finish();
    }

    fn follow(&mut self, ui: &Ui) {
        if self.playback.update(ui) {
            (self.tracker, self.shows_explored) = (Tracker::default(), true);
        }
        let (Board { map, options, .. }, ends) = (&self.board, self.board.ends_on_map());
        let pace = self.playback.pace(ui.input(|input| input.stable_dt));
        if self.tracker.follow(map, ends.query(options.travel()), pace) {
            self.visits.invalidate(self.board.area());
        }
        self.reach.follow(ui, map, ends.location(End::Start), options);
        // The panel is drawn first, so it needs one more frame to show that a playback is over.
        if !self.playback.is_paused() && (!self.tracker.is_settled() || self.playback.is_active()) {
            ui.ctx().request_repaint();
        }
        if self.tracker.is_settled() {
            self.playback.finish();
        }
    }
}

impl Mode for Cells {
    fn panel(&mut self, ui: &mut Ui) {
        self.show_panel(ui);
    }

    fn canvas(&mut self, ui: &mut Ui) {
        self.board.update_layout();
        let pointer = self.camera.interact(ui, self.board.home(), self.board.map.is_y_down());
        self.use_tool(ui, pointer);
        self.follow(ui);
        self.draw(ui, pointer);
    }

    fn figures(&self) -> Vec<Figure> {
        let grid = self.board.grid();
        let size = Figure::new("Cells", format!("{} × {}", grid.width(), grid.height()));
        let figures = self.tracker.figures(self.playback.is_paused()).into_iter();
        figures
            .chain(self.reach.figure())
            .chain([Figure::time("Edit", self.edit_time), size])
            .collect()
    }

    fn hints(&self) -> Hints {
        if self.tool == Tool::Link { self.link_tool.hints() } else { self.tool.hints() }
    }

    fn camera(&self) -> Camera {
        self.camera
    }

    fn fit(&mut self) {
        self.camera.fit(self.board.home());
    }

    fn map(&self) -> &Map {
        &self.board.map
    }

    fn setup(&self) -> Setup {
        Setup::Path { ends: self.board.centers_on_map(), options: self.board.options.clone() }
    }

    fn revision(&self) -> u64 {
        self.history.revision()
    }

    fn can_take(&self, step: Step) -> bool {
        if self.link_tool.start.is_some() {
            step == Step::Undo
        } else {
            self.history.can_take(step)
        }
    }

    fn take(&mut self, step: Step) {
        if self.link_tool.start.take().is_none() {
            self.history.take(step, &mut self.board);
            self.forget_board();
        }
    }

    fn route(&self) -> Option<&Route> {
        self.tracker.route()
    }
}

#[cfg(test)]
mod tests {
    use taut::grid::{Cell, Moves};

    use super::board::Filling;
    use super::*;
    use crate::agent::{Options, Pace, SearchKind};

    #[test]
    fn the_way_to_a_cell_under_the_pointer_keeps_to_the_moves() {
        for search in [SearchKind::AStar, SearchKind::Fastest] {
            let mut board = Board::generated(Filling::Random, 21, 1);
            board.options = Options { search, ..Options::with_moves(Moves::Four) };
            let query = board.ends_on_map().query(board.options.travel());
            let mut cells = Cells::new(board);
            cells.tracker.follow(&cells.board.map, query, Pace::Steps(usize::MAX));
            let all = (0..21 * 15).map(|index| Cell::new(index % 21, index / 21));
            let ways = Vec::from_iter(all.map(|cell| cells.way_to(cell)));
            assert!(ways.iter().any(|way| way.len() > 3));
            for ends in ways.iter().flat_map(|way| way.windows(2)) {
                assert!(ends[0].x == ends[1].x || ends[0].y == ends[1].y, "{ends:?}");
            }
        }
    }
}
