//! The controls of the grid mode.

use eframe::egui::{Slider, Ui};

use super::Cells;
use super::board::{Board, Filling};
use super::mosaic::Mosaic;
use super::tool::Tool;
use crate::agent::Options;
use crate::building::floors::{self, Choice};
use crate::chrome::{theme, widgets};

/// Where the slider for the radius ends, in cells.
const MAX_RADIUS: f64 = 4.0;

impl Cells {
    pub(super) fn show_panel(&mut self, ui: &mut Ui) {
        self.show_tools(ui);
        let (mut open, mut options) = (self.open_fold, self.board.options.clone());
        widgets::fold(ui, &mut open, "Agent", |ui| {
            let (map, unit, area) = (&self.board.map, self.board.unit(), self.board.area());
            options.show_moves(ui, map);
            options.show(ui, map, MAX_RADIUS * unit, (area.width() + area.height()) * unit);
        });
        widgets::fold(ui, &mut open, "Watch it search", |ui| self.show_search(ui, &mut options));
        let is_dragging = ui.input(|input| input.pointer.any_down());
        self.history.adjust(&self.board, options != self.board.options, is_dragging);
        if options.ignore != self.board.options.ignore {
            self.terrain = Mosaic::default();
        }
        self.board.options = options;

        widgets::fold(ui, &mut open, "New grid", |ui| self.show_generators(ui));
        self.open_fold = open;
    }

    fn show_tools(&mut self, ui: &mut Ui) {
        if widgets::tools(ui, &mut self.tool, &Tool::ALL) {
            (self.grip, self.link_tool.start) = (None, None);
        }
        if self.tool.has_brush() {
            widgets::slider(ui, "Brush", Slider::new(&mut self.brush, 1..=40).logarithmic(true));
        }
        match self.tool {
            Tool::Terrain => widgets::cost_slider(ui, &mut self.cost),
            Tool::Door => self.door_tool.show(ui),
            Tool::Link => self.link_tool.show(ui),
            _ => {}
        }
        let (shown, can_add) = (self.board.floor, self.tool == Tool::Link);
        let Some(choice) = floors::show(ui, &self.board.map, shown, can_add) else { return };
        (self.terrain, self.visits, self.grip) = Default::default();
        self.board.floor = match choice {
            Choice::Show(floor) => floor,
            Choice::Add => {
                self.before_edit();
                floors::add(&mut self.board.map, shown).unwrap_or(shown)
            }
        };
    }

    fn show_search(&mut self, ui: &mut Ui, options: &mut Options) {
        options.show_search(ui);
        ui.checkbox(&mut self.shows_explored, "Show what it explored");
        match options.moves {
            _ if self.board.map.has_links() || self.board.map.has_floors() => {
                widgets::remark(ui, "It is not drawn for links and floors.");
            }
            Some(_) => {
                widgets::legend(ui, &[(theme::OPEN, "Open set"), (theme::CLOSED, "Closed set")]);
            }
            None => widgets::legend(ui, &[(theme::EXPLORED, "Lines to the corners it reached")]),
        }
        self.playback.show(ui);
    }

    fn show_generators(&mut self, ui: &mut Ui) {
        widgets::slider(ui, "Width", Slider::new(&mut self.columns, 15..=1025).logarithmic(true));
        let fillings =
            [(Filling::Clear, "Clear"), (Filling::Random, "Random"), (Filling::Maze, "Maze")];
        if let Some(filling) = widgets::buttons(ui, None, &fillings) {
            self.seed += 1;
            let mut board = Board::generated(filling, self.columns, self.seed);
            // The agent's sizes were for the old grid.
            let Options { moves, search, .. } = self.board.options;
            board.options = Options { moves, search, ..Options::default() };
            self.set_board(board);
        }
    }
}
