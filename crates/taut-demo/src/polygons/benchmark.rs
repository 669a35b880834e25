//! Times fresh scenes, a little in each frame.

use std::time::Duration;

use eframe::egui::{Align, Layout, ProgressBar, Ui};
use taut::{Obstacle, Progress, Query, Search, World};
use web_time::Instant;

use super::scene::Kind;
use crate::agent::SLICE;
use crate::chrome::{numbers, theme, widgets};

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
    Search(Box<Round>),
    Stopped,
}

struct Round {
    world: World,
    search: Search,
    building: Duration,
    searching: Duration,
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
        self.rounds < ROUNDS && !matches!(self.phase, Phase::Stopped)
    }

    /// The figures stay, without the round that is cut short.
    pub fn stop(&mut self) {
        self.phase = Phase::Stopped;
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
                let building = clock.elapsed();
                match world.search(query) {
                    Ok(search) => {
                        let searching = clock.elapsed() - building;
                        Phase::Search(Box::new(Round { world, search, building, searching }))
                    }
                    Err(_) => Phase::Stopped,
                }
            }
            Phase::Search(mut round) => {
                let Round { world, search, .. } = &mut *round;
                let progress = search.advance_until(world, || Instant::now() >= deadline);
                round.searching += clock.elapsed();
                match progress {
                    Progress::Pending => Phase::Search(round),
                    over => self.end_round(&round, matches!(over, Progress::Done(Ok(_)))),
                }
            }
            Phase::Stopped => Phase::Stopped,
        }
    }

    fn end_round(&mut self, round: &Round, is_found: bool) -> Phase {
        self.building += round.building;
        self.searching += round.searching;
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
        let paths = numbers::counted(self.found as usize, "path");
        let scenes = numbers::counted(self.rounds as usize, "scene");
        let obstacles = numbers::counted(self.count, self.kind.noun());
        let radius = numbers::length(self.radius);
        widgets::remark(
            ui,
            &format!("{paths} in {scenes} of {obstacles}, for a radius of {radius}"),
        );
    }
}
