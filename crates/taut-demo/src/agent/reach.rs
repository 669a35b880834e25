//! The places that the agent can get to within a cost, as a shaded area.

use std::time::Duration;

use eframe::egui::Ui;
use taut::{Error, Location, Obstacle, Point};
use taut_map::{Map, Reach, Travel};
use web_time::Instant;

use super::{Options, SLICE};
use crate::canvas::{self, Sketch, Sprite};
use crate::chrome::bars::Figure;
use crate::chrome::{numbers, theme};

/// A reach cannot be worked out in slices. One that overruns a slice gets this long, once the user
/// lets go.
const PATIENCE: Duration = Duration::from_millis(400);

#[derive(Default)]
pub struct ReachShade {
    asked: Option<Question>,
    state: State,
    /// The last answer's polygons, each with its floor.
    sprites: Vec<(i32, Sprite)>,
}

#[derive(PartialEq)]
struct Question {
    edition: u64,
    start: Location,
    within: f64,
    travel: Travel,
}

#[derive(Default)]
enum State {
    #[default]
    Off,
    Waiting,
    Area(f64),
    Failed(String),
}

impl ReachShade {
    pub fn follow(&mut self, ui: &Ui, map: &Map, start: Location, options: &Options) {
        if options.reach <= 0.0 {
            *self = Self::default();
            return;
        }
        let (edition, within, travel) = (map.edition(), options.reach, options.mobility());
        let question = Question { edition, start, within, travel };
        let is_new = self.asked.as_ref() != Some(&question);
        let is_waiting = matches!(self.state, State::Waiting);
        if is_new {
            self.answer(map, &question, SLICE);
        } else if is_waiting && !canvas::is_busy(ui) {
            self.answer(map, &question, PATIENCE);
        }
        if matches!(self.state, State::Waiting) {
            ui.ctx().request_repaint();
        }
        self.asked = Some(question);
    }

    fn answer(&mut self, map: &Map, question: &Question, allowance: Duration) {
        let clock = Instant::now();
        let stop = || clock.elapsed() > allowance;
        let reach = map
            .router_until(question.travel.clone(), stop)
            .and_then(|router| router.reach(&[question.start], question.within, None, stop));
        let is_cancelled =
            |error: &taut_map::Error| error.library_error() == Some(&Error::Cancelled);
        (self.state, self.sprites) = match reach {
            Ok(reach) => (State::Area(reach.area()), sprites_of(&reach, map)),
            Err(error) if is_cancelled(&error) && allowance < PATIENCE => {
                (State::Waiting, std::mem::take(&mut self.sprites))
            }
            Err(error) if is_cancelled(&error) => (State::Failed("Too large".into()), Vec::new()),
            Err(error) if error.status().is_some() => (State::Area(0.0), Vec::new()),
            Err(error) => (State::Failed(error.to_string()), Vec::new()),
        };
    }

    pub fn draw(&self, sketch: &mut Sketch, floor: i32) {
        let opacity = if matches!(self.state, State::Waiting) { canvas::OUTDATED } else { 1.0 };
        for (_, sprite) in self.sprites.iter().filter(|(number, _)| *number == floor) {
            sprite.fill(sketch, theme::REACH.gamma_multiply(0.25 * opacity));
            sprite.outline(sketch, 1.5, theme::REACH.gamma_multiply(opacity));
        }
    }

    pub fn figure(&self) -> Option<Figure> {
        const NAME: &str = "Area in reach";
        match &self.state {
            State::Off => None,
            State::Waiting => Some(Figure::new(NAME, "Searching…")),
            State::Area(area) => Some(Figure::new(NAME, numbers::length(*area))),
            State::Failed(cause) => Some(Figure::alert(NAME, cause)),
        }
    }
}

fn sprites_of(reach: &Reach, map: &Map) -> Vec<(i32, Sprite)> {
    let mut sprites = Vec::new();
    for floor in reach.floors() {
        let drawn = |point: Point| canvas::to_drawn(map.floor(floor.floor()).unwrap_or(map), point);
        for rings in floor.polygons() {
            let polygon =
                Obstacle::from_rings(rings.into_iter().map(|it| it.into_iter().map(drawn)));
            sprites.extend(polygon.map(|polygon| (floor.floor(), Sprite::new(&polygon))));
        }
    }
    sprites
}
