//! What the pointer does to a crowd.

use eframe::egui::{Key, Modifiers, Ui};
use taut::{Bounds, Obstacle, Point};

use super::Crowd;
use crate::canvas::Pointer;
use crate::chrome::bars::Hints;
use crate::chrome::icons::Icon;
use crate::chrome::widgets::shortcut;
use crate::stage::Item;

/// A press is a click until the pointer has gone this many pixels.
const SLACK: f64 = 5.0;
/// Half the side of a new block, in pixels.
const BLOCK: f64 = 28.0;

#[derive(Clone, Copy, PartialEq)]
pub enum Tool {
    Select,
    Block,
    Delete,
}

impl Tool {
    pub const ALL: [(Self, Icon, &str); 3] = [
        (Self::Select, Icon::Select, "Select"),
        (Self::Block, Icon::Polygon, "Block"),
        (Self::Delete, Icon::Delete, "Delete"),
    ];

    pub fn hints(self, has_selection: bool) -> Hints {
        let left = match self {
            Self::Select if has_selection => "Click to send them there (Esc lets them go)",
            Self::Select => "Drag a box round agents, or drag an obstacle",
            Self::Block => "Press to put down a block, and drag it",
            Self::Delete => "Click an obstacle to delete it",
        };
        Hints { tool: Self::ALL[self as usize].2, left, right: "Drag to pan" }
    }
}

/// What the left button holds, and where the pointer last was.
#[derive(Clone, Copy)]
pub enum Grip {
    Item { item: Item, last: Point, is_recorded: bool },
    Box { from: Point, last: Point },
}

impl Crowd {
    pub(super) fn use_tool(&mut self, ui: &Ui, pointer: Pointer) {
        if let Some(press) = pointer.press {
            self.grip = self.press(press, pointer.is_repeat);
        }
        if let (Some(grip), Some(at)) = (self.grip, pointer.at) {
            self.grip = Some(self.drag(grip, at));
        }
        if let Some(Grip::Box { from, last }) = self.grip.take_if(|_| !pointer.is_down) {
            if from.distance(last) > SLACK * self.camera.pixel() {
                self.swarm.select(Bounds::around([from, last]));
            } else if self.swarm.selected() > 0 {
                self.record();
                self.swarm.send(last);
            }
        }
        if self.swarm.selected() > 0 && shortcut(ui, Modifiers::NONE, Key::Escape) {
            self.swarm.select(None);
        }
    }

    fn press(&mut self, at: Point, is_repeat: bool) -> Option<Grip> {
        match (self.tool, self.swarm.stage.pick(at, self.camera.pixel())) {
            (Tool::Delete, item) => {
                let item = item.filter(|_| !is_repeat)?;
                self.record();
                self.swarm.stage.remove(item);
                None
            }
            (_, Some(item)) => Some(Grip::Item { item, last: at, is_recorded: false }),
            (Tool::Select, None) => Some(Grip::Box { from: at, last: at }),
            (Tool::Block, None) => {
                let half = Point::new(BLOCK, BLOCK) * self.camera.pixel();
                self.record();
                let id =
                    self.swarm.stage.insert(Obstacle::rectangle(at - half, at + half).ok()?)?;
                Some(Grip::Item { item: Item::Obstacle(id), last: at, is_recorded: true })
            }
        }
    }

    fn drag(&mut self, grip: Grip, at: Point) -> Grip {
        match grip {
            Grip::Box { from, .. } => Grip::Box { from, last: at },
            Grip::Item { last, .. } if last == at => grip,
            Grip::Item { item, last, is_recorded } => {
                if !is_recorded {
                    self.record();
                }
                self.swarm.stage.shift(item, 0.0, at - last);
                Grip::Item { item, last: at, is_recorded: true }
            }
        }
    }

    pub(super) fn held(&self) -> Option<Item> {
        if let Some(Grip::Item { item, .. }) = self.grip { Some(item) } else { None }
    }
}
