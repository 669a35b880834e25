//! The controls of the crowd mode.

use eframe::egui::{Slider, Ui};

use super::Crowd;
use super::layout::Layout;
use super::pointer::Tool;
use crate::chrome::widgets;

impl Crowd {
    pub(super) fn show_panel(&mut self, ui: &mut Ui) {
        if widgets::tools(ui, &mut self.tool, &Tool::ALL) {
            self.grip = None;
        }
        self.is_playing ^= widgets::wide_button(ui, if self.is_playing { "Pause" } else { "Play" });

        let mut open = self.open_fold;
        widgets::fold(ui, &mut open, "New crowd", |ui| self.show_generators(ui));
        let mut drift = self.swarm.drift;
        widgets::fold(ui, &mut open, "Motion", |ui| {
            widgets::slider(ui, "Time", Slider::new(&mut self.pace, 0.5..=6.0).suffix("×"))
                .on_hover_text("The seconds that pass for the agents in each of yours");
            widgets::slider(ui, "Drift", Slider::new(&mut drift, 0.0..=1.0))
                .on_hover_text("How fast the obstacles move by themselves");
            ui.checkbox(&mut self.shows_paths, "Show all paths");
        });
        let is_dragging = ui.input(|input| input.pointer.any_down());
        self.history.adjust(&self.swarm, drift != self.swarm.drift, is_dragging);
        (self.open_fold, self.swarm.drift) = (open, drift);
    }

    fn show_generators(&mut self, ui: &mut Ui) {
        widgets::slider(ui, "Count", Slider::new(&mut self.count, 2..=2000).logarithmic(true))
            .on_hover_text("How many agents the buttons below generate");
        for row in Layout::ALL.chunks(2) {
            if let Some(layout) = widgets::buttons(ui, None, row) {
                self.seed += 1;
                self.set_swarm(layout.generate(self.count, self.seed));
            }
        }
    }
}
