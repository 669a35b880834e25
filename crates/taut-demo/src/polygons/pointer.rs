//! What the pointer does to a world.

use eframe::egui::{CursorIcon, Key, Modifiers, Ui};
use taut::{Obstacle, ObstacleId, Point};

use super::Polygons;
use super::tool::{Grip, Held, Tool};
use crate::canvas::{End, Pointer, bearing};
use crate::chrome::widgets::shortcut;

/// A click within this many pixels of a draft's first or last corner finishes it.
const SNAP: f64 = 8.0;
/// A press is not a drag until the pointer has gone this many pixels.
const SLACK: f64 = 2.0;

impl Polygons {
    pub(super) fn use_tool(&mut self, ui: &Ui, pointer: Pointer) {
        if let Some(press) = pointer.press {
            self.grip = self.press(press).map(|held| Grip { held, last: press, has_moved: false });
        }
        if let (Some(grip), Some(at)) = (self.grip, pointer.at) {
            self.grip = Some(self.drag(grip, at));
        }
        if !pointer.is_down {
            self.grip = None;
        }
        if !self.draft.is_empty() {
            if pointer.right_clicked || shortcut(ui, Modifiers::NONE, Key::Enter) {
                self.finish_draft();
            } else if shortcut(ui, Modifiers::NONE, Key::Escape) {
                self.draft.clear();
            } else if shortcut(ui, Modifiers::NONE, Key::Backspace) {
                self.draft.pop();
            }
        }
        if let Some(at) = pointer.at {
            ui.ctx().set_cursor_icon(self.cursor(at));
        }
    }

    fn end_near(&self, point: Point) -> Option<End> {
        let end = self.scene.ends.near(point, self.scene.radius, self.camera.pixel());
        end.filter(|_| self.draft.is_empty())
    }

    /// The obstacle that the tool holds, or would act on at a point.
    pub(super) fn target(&self, point: Point) -> Option<ObstacleId> {
        match self.grip.map(|grip| grip.held) {
            Some(Held::Obstacle(id)) => Some(id),
            Some(Held::Circle { id, .. }) => id,
            None if self.tool.acts_on_obstacles() && self.end_near(point).is_none() => {
                self.scene.stage.pick(point, self.camera.pixel())
            }
            _ => None,
        }
    }

    fn cursor(&self, at: Point) -> CursorIcon {
        match (self.tool, self.target(at)) {
            (Tool::Circle, _) if self.end_near(at).is_none() => CursorIcon::Crosshair,
            _ if self.grip.is_some() => CursorIcon::Grabbing,
            _ if self.end_near(at).is_some() => CursorIcon::Grab,
            (Tool::Delete, Some(_)) => CursorIcon::PointingHand,
            (_, Some(_)) => CursorIcon::Grab,
            (Tool::Polygon | Tool::Wall, _) => CursorIcon::Crosshair,
            _ => CursorIcon::Default,
        }
    }

    fn press(&mut self, at: Point) -> Option<Held> {
        if let Some(end) = self.end_near(at) {
            return Some(Held::End(end));
        }
        self.grip = None;
        match (self.tool, self.target(at)) {
            (Tool::Circle, _) => return Some(Held::Circle { center: at, id: None }),
            (Tool::Polygon | Tool::Wall, _) if self.would_finish(at) => self.finish_draft(),
            (Tool::Polygon | Tool::Wall, _) => self.draft.push(at),
            (Tool::Delete, Some(id)) => {
                self.history.record(self.scene.clone());
                self.edit().remove(id);
            }
            (_, Some(id)) => return Some(Held::Obstacle(id)),
            (_, None) => return Some(Held::View),
        }
        None
    }

    fn drag(&mut self, Grip { mut held, last, has_moved }: Grip, at: Point) -> Grip {
        let slack = if has_moved { 0.0 } else { SLACK * self.camera.pixel() };
        if at.distance(last) <= slack {
            return Grip { held, last, has_moved };
        }
        if !has_moved && !matches!(held, Held::View) {
            self.history.record(self.scene.clone());
        }
        match &mut held {
            Held::View => {
                self.camera.shift(last - at);
                return Grip { held, last, has_moved: true };
            }
            Held::End(end) => self.scene.ends[*end] += at - last,
            &mut Held::Obstacle(id) if self.tool == Tool::Rotate => {
                let pivot = self.scene.stage.pivot(id).unwrap_or(at);
                let angle = bearing(pivot, at) - bearing(pivot, last);
                self.edit().shift(id, |world| world.rotate(id, angle, pivot));
            }
            &mut Held::Obstacle(id) => {
                self.edit().shift(id, |world| world.translate(id, at - last))
            }
            Held::Circle { center, id } => {
                match (Obstacle::circle(*center, center.distance(at)), *id) {
                    (Ok(circle), Some(id)) => self.edit().replace(id, circle),
                    (Ok(circle), None) => *id = Some(self.edit().insert(circle)),
                    (Err(_), _) => {}
                }
            }
        }
        Grip { held, last: at, has_moved: true }
    }

    /// Whether a click at a point would finish the draft. So does a double click anywhere.
    pub(super) fn would_finish(&self, at: Point) -> bool {
        let first = self.draft.first().filter(|_| self.tool == Tool::Polygon);
        first
            .into_iter()
            .chain(self.draft.last())
            .any(|end| end.distance(at) <= SNAP * self.camera.pixel())
    }

    /// A draft with too few corners is dropped.
    fn finish_draft(&mut self) {
        let corners = std::mem::take(&mut self.draft);
        let obstacle = match (self.tool, corners.len()) {
            (Tool::Polygon, 3..) => Obstacle::polygon(corners),
            (Tool::Wall, 2..) => Obstacle::wall(corners),
            _ => return,
        };
        if let Ok(obstacle) = obstacle {
            self.history.record(self.scene.clone());
            self.edit().insert(obstacle);
        }
    }
}
