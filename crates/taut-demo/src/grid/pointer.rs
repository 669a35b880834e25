//! What the pointer does to a grid.

use eframe::egui::{CursorIcon, Key, Modifiers, Ui};
use taut::Point;
use taut::grid::Cell;

use super::Cells;
use super::tool::{Grip, Held, Tool};
use crate::canvas::{End, Pointer};
use crate::chrome::widgets::shortcut;

impl Cells {
    pub(super) fn use_tool(&mut self, ui: &Ui, pointer: Pointer) {
        if let Some(press) = pointer.press {
            self.grip = None;
            self.grip = self.press(press).map(|held| Grip { held, has_changed_board: false });
        }
        if let Some(at) = pointer.at {
            self.drag(at);
            ui.ctx().set_cursor_icon(match self.grip.map(|grip| grip.held) {
                Some(Held::View(_) | Held::End(_)) => CursorIcon::Grabbing,
                None if self.end_near(at).is_some() => CursorIcon::Grab,
                _ => CursorIcon::Default,
            });
        }
        // An end that was clicked and not dragged was only in the way.
        if let Some(Grip { held: Held::End(end), has_changed_board: false }) =
            self.grip.take_if(|_| !pointer.is_down)
            && self.tool == Tool::Link
        {
            self.place_link_end(self.board.ends[end]);
        }
        if self.link_tool.start.is_some()
            && (pointer.right_clicked || shortcut(ui, Modifiers::NONE, Key::Escape))
        {
            self.link_tool.start = None;
        }
    }

    pub(super) fn end_near(&self, point: Point) -> Option<End> {
        // Short of the usual reach, so that the cells beside an end can be painted.
        let pixel = 0.7 * self.camera.pixel() / self.board.unit();
        self.board.ends.near(self.board.to_grid(point), 0.6, pixel)
    }

    fn press(&mut self, at: Point) -> Option<Held> {
        let on_grid = self.board.to_grid(at);
        let cell = Cell::containing(on_grid);
        let is_door = self.board.grid().tags(cell).is_ok_and(|tags| !tags.is_empty());
        match (self.end_near(at), self.tool) {
            (Some(end), _) => return Some(Held::End(end)),
            (None, Tool::Move) => return Some(Held::View(at)),
            (None, Tool::Link) => self.place_link_end(on_grid),
            (None, Tool::Door) if is_door => self.toggle_door(cell),
            (None, _) => return Some(Held::Brush(on_grid)),
        }
        None
    }

    fn place_link_end(&mut self, on_grid: Point) {
        let center = self.board.place_of(self.board.nearest_cell(on_grid));
        if let Some(link) = self.link_tool.click(center, self.board.floor) {
            self.before_edit();
            // Only a start on a floor that has been undone since could be refused.
            self.board.map.add_link(link).ok();
        }
    }

    fn drag(&mut self, at: Point) {
        let Some(Grip { held, .. }) = self.grip else { return };
        let on_grid = self.board.to_grid(at);
        match held {
            Held::View(anchor) => self.camera.shift(anchor - at),
            Held::End(end) => {
                let center = self.board.nearest_cell(on_grid).center();
                if self.board.ends[end] != center {
                    self.record();
                    self.board.ends[end] = center;
                    self.board.ends.floors[end as usize] = self.board.floor;
                }
            }
            Held::Brush(last) => {
                self.paint(last, on_grid);
                self.grip = self.grip.map(|grip| Grip { held: Held::Brush(on_grid), ..grip });
            }
        }
    }

    /// Begins a step of undo, unless the drag that is going on has begun one.
    fn record(&mut self) {
        if !self.grip.as_mut().is_some_and(|it| std::mem::replace(&mut it.has_changed_board, true))
        {
            self.history.record(self.board.clone());
        }
    }

    pub(super) fn before_edit(&mut self) {
        self.record();
        self.tracker.before_edit();
    }
}
