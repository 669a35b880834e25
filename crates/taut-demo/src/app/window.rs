//! Where everything is in the window.

use eframe::egui::{
    Align2, CentralPanel, Color32, FontId, Frame, Id, LayerId, Margin, Order, Panel, Rect,
    ScrollArea, Ui, UiBuilder, vec2,
};

use super::{PANEL_WIDTH, Playground};
use crate::chrome::bars::{self, Figure};
use crate::chrome::notice::Reply;
use crate::chrome::theme;

const FIGURES_HEIGHT: f32 = 58.0;
/// In a window narrower than this, the controls and the canvas take turns.
const NARROW: f32 = 720.0;

fn padded(x: i8, y: i8) -> Frame {
    Frame::new().fill(theme::PANEL).inner_margin(Margin::symmetric(x, y))
}

impl Playground {
    pub(super) fn show_window(&mut self, ui: &mut Ui) {
        let is_narrow = ui.available_width() < NARROW;
        let margin = if is_narrow { 12 } else { 16 };
        Panel::top("top").frame(padded(margin, 10)).show(ui, |ui| self.show_top_bar(ui, is_narrow));
        if is_narrow {
            self.show_notice(ui);
        } else {
            let panel = Panel::left("controls").resizable(false).exact_size(PANEL_WIDTH);
            panel.frame(padded(0, 0)).show(ui, |ui| {
                self.show_notice(ui);
                self.show_controls(ui);
            });
        }
        if is_narrow && self.shows_controls {
            CentralPanel::default().frame(padded(0, 0)).show(ui, |ui| self.show_controls(ui));
        } else {
            Panel::bottom("hints")
                .frame(padded(margin + 4, 9))
                .show(ui, |ui| self.tabs.current().hints().show(ui));
            CentralPanel::default()
                .frame(padded(0, 0))
                .show(ui, |ui| self.show_canvas(ui, margin + 4));
        }
    }

    fn show_notice(&mut self, ui: &mut Ui) {
        let Some((notice, _)) = self.notice.as_ref().filter(|_| !self.opener.is_open()) else {
            return;
        };
        let panel =
            Panel::bottom("notice").frame(notice.frame().inner_margin(Margin::symmetric(16, 10)));
        match panel.show(ui, |ui| notice.show(ui)).inner {
            Some(Reply::Dismiss) => self.notice = None,
            Some(Reply::Options) => self.opener.begin_again(),
            None => {}
        }
    }

    fn show_controls(&mut self, ui: &mut Ui) {
        ScrollArea::vertical().id_salt(self.tabs.shown.name()).auto_shrink(false).show(ui, |ui| {
            Frame::new().inner_margin(16).show(ui, |ui| self.tabs.current_mut().panel(ui));
        });
    }

    /// The figures stand above the canvas, but come after it so as to be of this frame.
    fn show_canvas(&mut self, ui: &mut Ui, margin: i8) {
        let whole = ui.max_rect();
        let (strip, canvas) = whole.split_top_bottom_at_y(whole.top() + FIGURES_HEIGHT);
        let mut canvas_ui = ui.new_child(UiBuilder::new().max_rect(canvas));
        canvas_ui.set_clip_rect(canvas);
        self.tabs.current_mut().canvas(&mut canvas_ui);
        invite_drop(ui, canvas);

        ui.painter().hline(strip.x_range(), strip.bottom(), (1.0, theme::RULE));
        let figures = self.tabs.current().figures().into_iter();
        let strip = UiBuilder::new().max_rect(strip.shrink2(vec2(margin.into(), 9.0)));
        let frame = Figure::time("Frame", self.frame_time());
        bars::figures(&mut ui.new_child(strip), figures.chain([frame]));
    }
}

/// Covers the canvas while a file hovers over the window.
fn invite_drop(ui: &Ui, canvas: Rect) {
    if ui.input(|input| !input.raw.hovered_files.is_empty()) {
        let painter = ui.ctx().layer_painter(LayerId::new(Order::Foreground, Id::unique("drop")));
        painter.rect_filled(canvas, 0, theme::ENDPOINT.gamma_multiply(0.75));
        let font = FontId::proportional(28.0);
        painter.text(canvas.center(), Align2::CENTER_CENTER, "Drop to open", font, Color32::WHITE);
    }
}
