//! Watching a search a step at a time.

use eframe::egui::{Key, Modifiers, Slider, Ui};

use crate::agent::Pace;
use crate::chrome::widgets;

pub struct Playback {
    state: State,
    steps_a_second: f64,
    /// Steps that are due and not yet taken.
    owed: f64,
    /// Whether the search should start from its beginning.
    has_begun: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum State {
    /// Each search runs to its end at once.
    Off,
    Playing,
    Paused,
}

#[derive(Clone, Copy, PartialEq)]
enum Control {
    PlayOrPause,
    Step,
    Finish,
}

impl Default for Playback {
    fn default() -> Self {
        Self { state: State::Off, steps_a_second: 100.0, owed: 0.0, has_begun: false }
    }
}

impl Playback {
    pub fn is_active(&self) -> bool {
        self.state != State::Off
    }

    pub fn is_paused(&self) -> bool {
        self.state == State::Paused
    }

    pub fn finish(&mut self) {
        (self.state, self.owed) = (State::Off, 0.0);
    }

    pub fn pace(&mut self, seconds: f32) -> Pace {
        match self.state {
            State::Off => return Pace::Full,
            State::Playing => self.owed += self.steps_a_second * f64::from(seconds.min(0.1)),
            State::Paused => {}
        }
        let steps = self.owed.floor();
        self.owed -= steps;
        Pace::Steps(steps as usize)
    }

    /// Follows the keys, and tells whether the search should start from its beginning.
    pub fn update(&mut self, ui: &Ui) -> bool {
        for (key, control) in [(Key::Space, Control::PlayOrPause), (Key::Period, Control::Step)] {
            if widgets::shortcut(ui, Modifiers::NONE, key) {
                self.apply(control);
            }
        }
        std::mem::take(&mut self.has_begun)
    }

    fn apply(&mut self, control: Control) {
        let was_active = self.is_active();
        match control {
            Control::PlayOrPause if self.state == State::Playing => self.state = State::Paused,
            Control::PlayOrPause => self.state = State::Playing,
            Control::Step => (self.state, self.owed) = (State::Paused, 1.0),
            Control::Finish => self.finish(),
        }
        self.has_begun |= self.is_active() && !was_active;
    }

    pub fn show(&mut self, ui: &mut Ui) {
        let controls = [
            (Control::PlayOrPause, if self.state == State::Playing { "Pause" } else { "Play" }),
            (Control::Step, "Step"),
            (Control::Finish, "Finish"),
        ];
        if let Some(control) = widgets::buttons(ui, None, &controls) {
            self.apply(control);
        }
        let speed =
            Slider::new(&mut self.steps_a_second, 1.0..=100_000.0).logarithmic(true).integer();
        widgets::slider(ui, "Speed", speed).on_hover_text("Steps a second");
    }
}
