//! Times fresh scenes, a little in each frame.

use std::time::Duration;

use eframe::egui::{Align, Layout, ProgressBar, Ui};
use taut::{Obstacle, Progress, Query, Search, World};
use web_time::Instant;

use super::scene::Kind;
use crate::chrome::{numbers, theme, widgets};
use crate::tracker::SLICE;

pub const ROUNDS: u32 = 200;

pub struct Benchmark {
    kind: Kind,
    count: usize,
    radius: f64,
    phase: Phase,
    rounds: u32,
    found: u32,
    building: Duration,
    searching: Duration,
}

#[derive(Default)]
enum Phase {
    #[default]
    Generate,
    Build(Vec<Obstacle>, Query),
    Search(Box<(World, Search)>),
}

impl Benchmark {
    pub fn new(kind: Kind, count: usize, radius: f64) -> Self {
        let (building, searching) = Default::default();
        Self {
            kind,
            count,
            radius,
            phase: Phase::Generate,
            rounds: 0,
            found: 0,
            building,
            searching,
        }
    }

    pub fn is_running(&self) -> bool {
        self.rounds < ROUNDS
    }

    pub fn run_slice(&mut self) {
        let deadline = Instant::now() + SLICE;
        while self.is_running() && Instant::now() < deadline {
            let phase = std::mem::take(&mut self.phase);
            self.phase = self.run(phase, deadline);
        }
    }

    fn run(&mut self, phase: Phase, deadline: Instant) -> Phase {
        let clock = Instant::now();
        match phase {
            Phase::Generate => {
                let (obstacles, ends) = self.kind.generate(self.count, self.rounds.into());
                Phase::Build(obstacles, Query::new(ends.start, ends.goal).radius(self.radius))
            }
            Phase::Build(obstacles, query) => {
                let world = World::from_iter(obstacles);
                let built = Instant::now();
                let search = world.search(query);
                self.building += built - clock;
                self.searching += built.elapsed();
                match search {
                    Ok(search) => Phase::Search(Box::new((world, search))),
                    Err(_) => self.end_round(false),
                }
            }
            Phase::Search(mut round) => {
                let progress = round.1.advance_until(&round.0, || Instant::now() >= deadline);
                self.searching += clock.elapsed();
                match progress {
                    Progress::Pending => Phase::Search(round),
                    over => self.end_round(matches!(over, Progress::Done(Ok(_)))),
                }
            }
        }
    }

    fn end_round(&mut self, is_found: bool) -> Phase {
        self.rounds += 1;
        self.found += u32::from(is_found);
        Phase::Generate
    }

    pub fn show(&self, ui: &mut Ui) {
        if self.is_running() {
            let share = self.rounds as f32 / ROUNDS as f32;
            ui.add(ProgressBar::new(share).desired_height(4.0).fill(theme::ACCENT));
        }
        let means = [
            ("Mean to build the world", self.building),
            ("Mean to find the path", self.searching),
            ("Mean of both", self.building + self.searching),
        ];
        ui.scope(|ui| {
            ui.spacing_mut().interact_size.y = 14.0;
            for (name, total) in means {
                let mean = total.checked_div(self.rounds).map_or("–".into(), numbers::duration);
                ui.horizontal(|ui| {
                    let name = ui.weak(name);
                    let right = Layout::right_to_left(Align::Center);
                    ui.with_layout(right, |ui| ui.label(mean).labelled_by(name.id));
                });
            }
        });
        let (found, rounds, count) = (self.found, self.rounds, numbers::count(self.count));
        widgets::remark(ui, &format!("{found} paths in {rounds} scenes of {count} obstacles"));
    }
}
