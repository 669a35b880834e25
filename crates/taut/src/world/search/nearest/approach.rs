use super::candidates::{Candidates, Purpose, Ties};
use super::component::Component;
use super::runner::Runner;
use crate::world::scene::Scene;
use crate::{Path, Point};

/// The steps that failed searches may take without finding a barrier, before the start's whole
/// component is explored instead.
const WASTE_LIMIT: usize = 1024;

/// The search for the reachable place that is closest to one goal, which is blocked or cut off.
#[derive(Clone, Debug)]
pub(super) struct Approach {
    candidates: Candidates,
    /// The places that the search is on for, if it is.
    ties: Option<Ties>,
    wasted_steps: usize,
}

impl Approach {
    pub fn new(scene: &Scene, start: Point, goal: Point, radius: f64) -> Self {
        let candidates = Candidates::new(scene, goal, radius, Purpose::Goal { start });
        Self { candidates, ties: None, wasted_steps: 0 }
    }

    /// The shortest path to any of the closest places.
    pub fn run(&mut self, runner: &mut Runner<'_, '_>, component: &mut Component) -> Option<Path> {
        let radius = runner.query.radius;
        loop {
            if self.ties.is_some() {
                if let Some(path) = runner.finish_search()? {
                    return Some(path);
                }
                self.learn_from_failure(runner, component);
            } else if self.candidates.is_done() {
                return Some(Path::new(component.start.at, Vec::new(), 0.0, radius));
            } else {
                self.try_next(runner, component);
                runner.pause()?;
            }
        }
    }

    fn try_next(&mut self, runner: &mut Runner<'_, '_>, component: &mut Component) {
        component.update(runner);
        let ties = self.candidates.step(runner.context, |bounds| component.excludes_box(bounds));
        // All ties go into the search, so that its path does not depend on what has been learnt.
        self.ties =
            ties.filter(|ties| !ties.places.iter().all(|place| component.excludes(runner, place)));
        if let Some(Ties { places, .. }) = &self.ties {
            let (start, places) = (component.start.clone(), places.iter().cloned().enumerate());
            runner.search.start_backwards(start, places, runner.query.radius, f64::INFINITY);
        }
    }

    fn learn_from_failure(&mut self, runner: &mut Runner<'_, '_>, component: &mut Component) {
        let Some(ties) = self.ties.take() else { return };
        component.learn_from_failure(runner, &ties.places[0]);
        self.wasted_steps += runner.search.unexplained_steps().unwrap_or(0);
        if self.wasted_steps > WASTE_LIMIT && component.explored.is_none() {
            // This fails too, but from the start's side.
            let (start, place) = (component.start.clone(), ties.places[0].clone());
            runner.search.start_forwards(start, place, runner.query.radius, f64::INFINITY);
            (self.ties, self.wasted_steps) = (Some(ties), 0);
        }
    }
}
