use eframe::egui::{Context, Ui};
use taut::Point;
use taut_map::{Map, Route};

use crate::canvas::Camera;
use crate::chrome::bars::{Figure, Hints};
use crate::history::Step;
use crate::setup::Setup;

/// One of the playground's tabs.
pub trait Mode {
    /// The controls beside the canvas.
    fn panel(&mut self, ui: &mut Ui);

    /// Follows the pointer, brings the path up to date, and draws.
    fn canvas(&mut self, ui: &mut Ui);

    /// Work that goes on even while the canvas is hidden.
    fn work(&mut self, _context: &Context) {}

    fn figures(&self) -> Vec<Figure>;

    fn hints(&self) -> Hints;

    fn camera(&self) -> Camera;

    /// Brings all of the scene into view.
    fn fit(&mut self);

    fn map(&self) -> &Map;

    fn setup(&self) -> Setup;

    /// A number that is another after each change to the scene, a whole drag being one.
    fn revision(&self) -> u64;

    fn can_take(&self, step: Step) -> bool;

    fn take(&mut self, step: Step);

    /// The path on show, if it is the answer for the scene as it now is.
    fn route(&self) -> Option<&Route> {
        None
    }
}

/// A path that the playground shows, in its map's units.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct ShownPath {
    /// Its exact length.
    pub length: f64,
    /// Its length, weighted by terrain costs, plus the costs of its links.
    pub cost: f64,
    /// Its ends and the points where it turns, with arcs as polylines.
    pub points: Vec<Point>,
}

impl From<&Route> for ShownPath {
    fn from(route: &Route) -> Self {
        Self { length: route.length(), cost: route.cost(), points: route.centre_line().0 }
    }
}

/// An agent of the Crowd tab.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct ShownAgent {
    /// Its centre.
    pub position: Point,
    /// Its radius.
    pub radius: f64,
}
