use eframe::egui::Ui;
use taut::Point;
use taut_map::{Map, Route};

use crate::canvas::{Camera, Ends};
use crate::chrome::bars::{Figure, Hints};
use crate::history::Step;

/// One of the playground's tabs.
pub trait Mode {
    /// The controls beside the canvas.
    fn panel(&mut self, ui: &mut Ui);

    /// Follows the pointer, brings the path up to date, and draws.
    fn canvas(&mut self, ui: &mut Ui);

    fn figures(&self) -> Vec<Figure>;

    fn hints(&self) -> Hints;

    fn camera(&self) -> Camera;

    fn camera_mut(&mut self) -> &mut Camera;

    fn map(&self) -> &Map;

    fn can_take(&self, _step: Step) -> bool {
        false
    }

    fn take(&mut self, _step: Step) {}

    /// The start and the goal, in the map's units.
    fn ends(&self) -> Option<Ends> {
        None
    }

    /// The path on show, in the map's units.
    fn path(&self) -> Option<ShownPath> {
        None
    }
}

/// A path that the playground shows, in its map's units.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct ShownPath {
    /// Its exact length.
    pub length: f64,
    /// Its length, weighted by terrain costs.
    pub cost: f64,
    /// Its ends and the points where it turns, with arcs as polylines.
    pub points: Vec<Point>,
}

impl From<&Route> for ShownPath {
    fn from(route: &Route) -> Self {
        Self { length: route.length(), cost: route.cost(), points: route.centre_line().0 }
    }
}
