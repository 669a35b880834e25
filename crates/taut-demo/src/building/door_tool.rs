use eframe::egui::Ui;
use taut::Tags;

use crate::chrome::widgets;

const DEFAULT_TAG: &str = "door";

/// The tag that new doors get.
#[derive(Default)]
pub struct DoorTool {
    tag: String,
}

impl DoorTool {
    pub fn show(&mut self, ui: &mut Ui) {
        widgets::text_field(ui, "Tag", &mut self.tag, DEFAULT_TAG);
        widgets::remark(ui, "An agent that ignores a tag has its key.");
    }

    pub fn tags(&self) -> Tags {
        Some(self.tag.trim()).filter(|tag| !tag.is_empty()).unwrap_or(DEFAULT_TAG).into()
    }
}
