//! The view of a map: panning, zooming, the pointer and drawing.

mod camera;
mod ends;
mod route;
mod sketch;
mod sprite;
mod triangles;

pub use camera::{Camera, Pointer};
pub use ends::{End, Ends};
pub use route::PATH_WIDTH;
pub use sketch::Sketch;
pub use sprite::Sprite;

use eframe::egui::Ui;
use taut::Point;
use taut_map::Map;

/// The opacity of what is drawn while its successor is worked out, or lies on another floor.
pub const OUTDATED: f32 = 0.3;

/// Whether the user is dragging or zooming, so that slow work should wait.
pub fn is_busy(ui: &Ui) -> bool {
    ui.input(|input| input.pointer.any_down() || input.time_since_last_scroll() < 0.2)
}

/// A point of a floor in the coordinates that it is drawn in: a grid's are the map's own, and a
/// world's are its local ones.
pub fn to_drawn(floor: &Map, point: Point) -> Point {
    if floor.grid().is_some() { point } else { floor.frame().to_local(point) }
}

/// The direction from one point to another, in radians.
pub fn bearing(from: Point, to: Point) -> f64 {
    (to.y - from.y).atan2(to.x - from.x)
}
