use eframe::egui::Ui;
use taut::{Link, Point};

use crate::chrome::bars::Hints;

/// Makes a link from two clicks, between which the floor can be switched.
#[derive(Default)]
pub struct LinkTool {
    /// The first click, in the map's coordinates, and its floor.
    pub start: Option<(Point, i32)>,
    is_one_way: bool,
    is_free: bool,
}

impl LinkTool {
    pub fn show(&mut self, ui: &mut Ui) {
        ui.horizontal(|ui| {
            ui.checkbox(&mut self.is_one_way, "One way");
            ui.checkbox(&mut self.is_free, "Costs nothing")
                .on_hover_text("Otherwise it costs the distance between its ends");
        });
    }

    /// The link that a click finishes, if it is the second.
    pub fn click(&mut self, at: Point, floor: i32) -> Option<Link> {
        let Some((start, first_floor)) = self.start.filter(|start| *start != (at, floor)) else {
            self.start = Some((at, floor));
            return None;
        };
        self.start = None;
        let link = Link::new(start, at).between_floors(first_floor, floor).one_way(self.is_one_way);
        Some(if self.is_free { link.with_cost(0.0) } else { link })
    }

    pub fn hints(&self) -> Hints {
        let (left, right) = match self.start {
            None => ("Click where the link starts", "Drag to pan"),
            Some(_) => ("Click where it ends, on this floor or another", "Click to cancel"),
        };
        Hints { tool: "Link", left, right }
    }
}
