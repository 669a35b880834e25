//! Switching between floors, and adding one.

use eframe::egui::{Button, Key, Modifiers, Ui};
use taut::World;
use taut::grid::Grid;
use taut_map::{Error, Map};

use crate::chrome::widgets::shortcut;

pub enum Choice {
    Show(i32),
    Add,
}

/// A button for each floor. A map of one floor has the row only while `can_add`.
pub fn show(ui: &mut Ui, map: &Map, shown: i32, can_add: bool) -> Option<Choice> {
    if !map.has_floors() && !can_add {
        return None;
    }
    let numbers = Vec::from_iter(map.floors().map(|(number, _)| number));
    let keys = [
        (Key::PageUp, numbers.iter().find(|&&number| number > shown)),
        (Key::PageDown, numbers.iter().rfind(|&&number| number < shown)),
    ];
    let pressed = keys.into_iter().find(|(key, _)| shortcut(ui, Modifiers::NONE, *key));
    let mut choice = pressed.and_then(|(_, number)| Some(Choice::Show(*number?)));
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().button_padding.x = 7.0;
        for &number in &numbers {
            let button = ui.add(Button::new(format!("Floor {number}")).selected(number == shown));
            if button.on_hover_text("Page Up and Page Down switch floors").clicked() {
                choice = Some(Choice::Show(number));
            }
        }
        if can_add && ui.button("Add a floor").clicked() {
            choice = Some(Choice::Add);
        }
    });
    choice
}

/// Adds an empty floor on top, with the extent of the one that is shown, and gives its number.
pub fn add(map: &mut Map, shown: i32) -> Result<i32, Error> {
    let top = map.floors().map(|(number, _)| number).max().unwrap_or(shown);
    let (number, model) = (top.saturating_add(1), map.floor(shown)?);
    let mut floor = match model.grid() {
        Some(grid) => {
            Map::from(Grid::new(grid.width(), grid.height())?).with_scale(model.scale())?
        }
        None => Map::from(World::new()),
    };
    floor.set_frame(model.frame().clone())?;
    if model.world().is_some() {
        floor.set_precision(model.precision())?;
        floor.set_boundary(model.boundary())?;
    }
    let floor = floor.with_y_down(model.is_y_down());
    map.add_floor(number, floor).map(|()| number)
}
