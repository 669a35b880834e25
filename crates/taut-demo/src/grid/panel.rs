//! The controls of the grid mode.

use eframe::egui::{Slider, Ui};
use taut::grid::{Algorithm, Moves};

use super::Cells;
use super::board::{Board, Filling};
use super::tool::Tool;
use crate::chrome::{theme, widgets};
use crate::tracker::Tracker;

impl Cells {
    pub(super) fn show_panel(&mut self, ui: &mut Ui) {
        if widgets::tools(ui, &mut self.tool, &Tool::ALL) {
            self.grip = None;
        }
        widgets::slider(ui, "Brush", Slider::new(&mut self.brush, 1..=40).logarithmic(true));
        if self.tool == Tool::Cost {
            let cost = Slider::new(&mut self.cost, 0.2..=20.0).logarithmic(true).fixed_decimals(1);
            widgets::slider(ui, "Cost", cost).on_hover_text("Plain ground costs 1");
        }
        self.show_moves(ui);
        self.show_search(ui);

        widgets::heading(ui, "New grid");
        widgets::slider(ui, "Width", Slider::new(&mut self.columns, 15..=1025).logarithmic(true));
        let fillings =
            [(Filling::Clear, "Clear"), (Filling::Random, "Random"), (Filling::Maze, "Maze")];
        if let Some(filling) = widgets::buttons(ui, None, &fillings) {
            self.seed += 1;
            self.set_board(Board::generated(filling, self.columns, self.seed));
        }
    }

    fn show_moves(&mut self, ui: &mut Ui) {
        widgets::heading(ui, "Moves");
        let (hex, any) = ((Some(Moves::Hex), "Hex"), (None, "Any angle"));
        let common = [(Some(Moves::Four), "Four"), (Some(Moves::Eight), "Eight"), hex, any];
        let loose =
            [(Some(Moves::EightCut), "Eight, cut"), (Some(Moves::EightSqueeze), "Eight, squeeze")];
        if self.board.map.frame().hexagons(None).is_some() {
            widgets::choice(ui, &mut self.moves, &[hex, any]);
        } else {
            widgets::choice(ui, &mut self.moves, &common);
            widgets::choice(ui, &mut self.moves, &loose);
        }
        widgets::remark(
            ui,
            match self.moves {
                None if self.board.grid().has_costs() => {
                    "Straight lines that bend where the cost changes."
                }
                None => "Straight lines from corner to corner.",
                Some(Moves::Hex) => "Each hexagon has six neighbours.",
                Some(Moves::Four) => "No diagonal steps.",
                Some(Moves::EightCut) => "A diagonal may cut one wall's corner.",
                Some(Moves::EightSqueeze) => "A diagonal may pass between two walls.",
                Some(_) => "A diagonal needs both cells beside it free.",
            },
        );
        if self.moves.is_none() {
            let radius =
                Slider::new(&mut self.radius, 0.0..=10.0).logarithmic(true).smallest_positive(0.1);
            widgets::slider(ui, "Radius", radius.max_decimals(2)).on_hover_text("In cells");
        }
        ui.checkbox(&mut self.nearest, "Nearest reachable point");
    }

    fn show_search(&mut self, ui: &mut Ui) {
        widgets::heading(ui, "Search");
        let algorithms = [
            (Algorithm::AStar, "A*"),
            (Algorithm::Dijkstra, "Dijkstra"),
            (Algorithm::Fastest, "Default"),
        ];
        ui.add_enabled_ui(self.moves.is_some(), |ui| {
            widgets::choice(ui, &mut self.algorithm, &algorithms)
        });
        ui.checkbox(&mut self.shows_explored, "Show what it explored");
        match self.moves {
            Some(_) => {
                widgets::legend(ui, &[(theme::OPEN, "Open set"), (theme::CLOSED, "Closed set")])
            }
            None => widgets::legend(ui, &[(theme::EXPLORED, "Lines to the corners it reached")]),
        }

        widgets::heading(ui, "Watch it search");
        if self.playback.show(ui) {
            (self.tracker, self.shows_explored) = (Tracker::default(), true);
        }
    }
}
