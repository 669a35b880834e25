//! What the pointer does to a world.

use eframe::egui::{CursorIcon, Key, Modifiers, Ui};
use taut::{LinkId, Obstacle, ObstacleId, Point, Tags, Terrain};

use super::Polygons;
use super::tool::{Grip, Held, Tool};
use crate::canvas::{End, Pointer, bearing};
use crate::chrome::widgets::shortcut;
use crate::history::Step;
use crate::stage::Item;

/// A click within this many pixels of a draft's first or last corner finishes it.
const SNAP: f64 = 8.0;
/// A press is not a drag until the pointer has gone this many pixels.
const SLACK: f64 = 2.0;
/// The pixels from one corner of a freehand outline to the next.
const LASSO_STEP: f64 = 24.0;

impl Polygons {
    pub(super) fn use_tool(&mut self, ui: &Ui, pointer: Pointer) {
        if let Some(press) = pointer.press {
            self.grip = None;
            let held = self.press(press, pointer.is_repeat);
            self.grip = held.map(|held| Grip { held, last: press, has_moved: false });
        }
        if let (Some(grip), Some(at)) = (self.grip, pointer.at) {
            self.grip = Some(self.drag(grip, at));
        }
        if let Some(grip) = self.grip.take_if(|_| !pointer.is_down) {
            self.release(grip);
        }
        if pointer.right_clicked {
            self.right_click(pointer.at);
        }
        if !self.draft.is_empty() || self.link_tool.start.is_some() {
            self.use_keys(ui);
        }
        if let Some(at) = pointer.at {
            ui.ctx().set_cursor_icon(self.cursor(at));
        }
    }

    fn use_keys(&mut self, ui: &Ui) {
        if shortcut(ui, Modifiers::NONE, Key::Enter) {
            self.finish_draft();
        } else if shortcut(ui, Modifiers::NONE, Key::Escape) {
            self.cancel_drafts();
        } else if !self.draft.is_empty() && shortcut(ui, Modifiers::NONE, Key::Backspace) {
            self.draft.take(Step::Undo);
        }
    }

    fn end_near(&self, point: Point) -> Option<End> {
        // A large agent's disc would be in the way of the other tools.
        let radius = if self.tool == Tool::Move { self.scene.options.radius } else { 0.0 };
        self.scene.ends.near(point, radius, self.camera.pixel()).filter(|_| self.draft.is_empty())
    }

    /// The link that the tool would delete at a point.
    pub(super) fn target_link(&self, point: Point) -> Option<LinkId> {
        let link = self.scene.stage.links().pick(point, self.camera.pixel());
        link.filter(|_| self.tool == Tool::Delete && self.end_near(point).is_none())
    }

    /// The item that the tool holds, or would act on at a point.
    pub(super) fn target(&self, point: Point) -> Option<Item> {
        match self.grip.map(|grip| grip.held) {
            Some(Held::Item(item)) => Some(item),
            Some(Held::Circle { id, .. }) => id.map(Item::Obstacle),
            Some(_) => None,
            None if self.end_near(point).is_some() || self.target_link(point).is_some() => None,
            None if self.tool.acts_on_items() => {
                let item = self.scene.stage.pick(point, self.camera.pixel());
                item.filter(|item| self.tool != Tool::Door || matches!(item, Item::Obstacle(_)))
            }
            None => None,
        }
    }

    fn cursor(&self, at: Point) -> CursorIcon {
        let draws = self.tool == Tool::Circle || self.tool.places_points();
        match (self.tool, self.target(at)) {
            _ if draws && self.end_near(at).is_none() => CursorIcon::Crosshair,
            _ if self.grip.is_some() => CursorIcon::Grabbing,
            _ if self.end_near(at).is_some() => CursorIcon::Grab,
            (Tool::Delete | Tool::Door, Some(_)) => CursorIcon::PointingHand,
            (_, Some(_)) => CursorIcon::Grab,
            _ => CursorIcon::Default,
        }
    }

    fn press(&mut self, at: Point, is_repeat: bool) -> Option<Held> {
        if let Some(end) = self.end_near(at) {
            return Some(Held::End(end));
        }
        match (self.tool, self.target_link(at), self.target(at)) {
            (Tool::Circle, ..) => return Some(Held::Circle { center: at, id: None }),
            (tool, ..) if tool.places_points() => {
                let is_first = self.draft.is_empty();
                self.place_point(at);
                return (tool == Tool::Terrain && is_first).then_some(Held::Lasso);
            }
            // The first click has bared what lies beneath.
            (Tool::Delete, ..) if is_repeat => {}
            (Tool::Delete, Some(link), _) => self.change().remove_link(link),
            (Tool::Delete, _, Some(item)) => self.change().remove(item),
            (Tool::Door, _, Some(Item::Obstacle(id))) => self.use_door(id),
            (_, _, Some(item)) => return Some(Held::Item(item)),
            (_, _, None) => return Some(Held::View),
        }
        None
    }

    fn release(&mut self, grip: Grip) {
        match grip.held {
            // An end that was clicked and not dragged was only in the way.
            Held::End(_) if !grip.has_moved && self.tool.places_points() => {
                self.place_point(grip.last);
            }
            Held::Lasso if self.draft.corners().len() > 2 => self.finish_draft(),
            _ => {}
        }
    }

    fn right_click(&mut self, at: Option<Point>) {
        let has_tags = |id| self.scene.stage.world().tags(id).is_ok_and(|tags| !tags.is_empty());
        match at.and_then(|at| self.target(at)) {
            Some(Item::Obstacle(id)) if self.tool == Tool::Door && has_tags(id) => {
                self.change().set_tags(id, Tags::new());
                self.edit().set_enabled(id, true);
            }
            _ => {
                self.finish_draft();
                self.link_tool.start = None;
            }
        }
    }

    fn use_door(&mut self, id: ObstacleId) {
        let world = self.scene.stage.world();
        let is_closed = world.is_enabled(id) == Ok(true);
        if is_closed && world.tags(id).is_ok_and(Tags::is_empty) {
            let tags = self.door_tool.tags();
            self.change().set_tags(id, tags);
        } else {
            self.change().set_enabled(id, !is_closed);
        }
    }

    fn place_point(&mut self, at: Point) {
        if self.tool == Tool::Link {
            let stage = &self.scene.stage;
            let link = self.link_tool.click(stage.plane().frame().to_map(at), stage.floor());
            link.into_iter().for_each(|link| self.change().add_link(link));
        } else if self.would_finish(at) {
            self.finish_draft();
        } else {
            self.draft.push(at);
        }
    }

    fn drag(&mut self, Grip { mut held, last, has_moved }: Grip, at: Point) -> Grip {
        let slack = match held {
            Held::Lasso => LASSO_STEP,
            _ if has_moved => 0.0,
            _ => SLACK,
        };
        if at.distance(last) <= slack * self.camera.pixel() {
            return Grip { held, last, has_moved };
        }
        if !has_moved && !matches!(held, Held::View | Held::Lasso) {
            self.record();
        }
        match &mut held {
            Held::View => {
                self.camera.shift(last - at);
                return Grip { held, last, has_moved: true };
            }
            Held::Lasso => self.draft.push(at),
            &mut Held::End(end) => {
                self.scene.ends[end] += at - last;
                self.scene.ends.floors[end as usize] = self.scene.stage.floor();
            }
            &mut Held::Item(item) if self.tool == Tool::Rotate => {
                let pivot = self.scene.stage.pivot(item).unwrap_or(at);
                let angle = bearing(pivot, at) - bearing(pivot, last);
                self.edit().shift(item, angle, Point::default());
            }
            &mut Held::Item(item) => self.edit().shift(item, 0.0, at - last),
            Held::Circle { center, id } => {
                match (Obstacle::circle(*center, center.distance(at)), *id) {
                    (Ok(circle), Some(id)) => self.edit().replace(id, circle),
                    (Ok(circle), None) => *id = self.edit().insert(circle),
                    (Err(_), _) => {}
                }
            }
        }
        Grip { held, last: at, has_moved: true }
    }

    /// Whether a click at a point would finish the draft. So does a double click anywhere.
    pub(super) fn would_finish(&self, at: Point) -> bool {
        let corners = self.draft.corners();
        let first = corners.first().filter(|_| self.tool.closes());
        first
            .into_iter()
            .chain(corners.last())
            .any(|it| it.distance(at) <= SNAP * self.camera.pixel())
    }

    /// A draft with too few corners is dropped.
    fn finish_draft(&mut self) {
        let corners = self.draft.finish();
        let shape = match corners.len() {
            3.. if self.tool.closes() => Obstacle::polygon(corners),
            2.. if self.tool == Tool::Wall => Obstacle::wall(corners),
            _ => return,
        };
        let Ok(shape) = shape else { return };
        if self.tool != Tool::Terrain {
            self.change().insert(shape);
        } else if let Ok(terrain) = Terrain::new(shape, self.cost) {
            self.change().insert_terrain(terrain);
        }
    }
}
