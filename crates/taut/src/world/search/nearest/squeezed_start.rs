use super::candidates::{Candidates, Purpose, tie_margin};
use super::component::Component;
use super::runner::Runner;
use crate::geometry::max;
use crate::world::clearance::FreePoint;
use crate::world::scene::Scene;
use crate::{Path, Query};

/// The move of a start whose centre is outside every obstacle: to the place where the agent fits
/// that a point could walk to soonest.
///
/// No walk is shorter than the straight line. So one search from all the candidates within some
/// distance, limited to that length, finds the best if there is one. If not, the distance doubles.
#[derive(Clone, Debug)]
pub(super) struct SqueezedStart {
    /// The component of the start's centre, for a point agent.
    component: Component,
    candidates: Candidates,
    places: Vec<FreePoint>,
    /// The longest walk of interest.
    limit: f64,
    best: Option<FreePoint>,
    is_searching: bool,
}

impl SqueezedStart {
    pub fn new(scene: &Scene, query: &Query, center: FreePoint) -> Self {
        let purpose = Purpose::Walk { goal: query.goal_closest_to(center.at) };
        Self {
            candidates: Candidates::new(scene, center.at, query.radius, purpose),
            component: Component::new(center, 0.0),
            places: Vec::new(),
            limit: 0.0,
            best: None,
            is_searching: false,
        }
    }

    /// The inner `None` is for a start that can walk to no such place.
    pub fn run(&mut self, runner: &mut Runner<'_, '_>) -> Option<Option<FreePoint>> {
        loop {
            if self.is_searching {
                // The cached edges are for the agent's radius.
                let cache = runner.context.cache.take();
                let walk = runner.finish_search();
                runner.context.cache = cache;
                self.take_outcome(runner, walk?);
            } else if !self.candidates.is_done()
                && (self.candidates.least_distance() <= self.limit
                    || (self.places.is_empty() && self.best.is_none()))
            {
                self.gather(runner);
                runner.pause()?;
            } else if !self.start_search(runner) {
                return Some(self.best.take());
            }
        }
    }

    fn gather(&mut self, runner: &mut Runner<'_, '_>) {
        let component = &mut self.component;
        component.update(runner);
        let ties = self.candidates.step(runner.context, |bounds| component.excludes_box(bounds));
        let Some(mut ties) = ties else { return };
        ties.places.retain(|place| !component.excludes(runner, place));
        if self.places.is_empty() && self.best.is_none() && !ties.places.is_empty() {
            self.limit = max(self.limit, ties.limit);
        }
        self.places.append(&mut ties.places);
    }

    /// Returns whether any place is left to search for.
    fn start_search(&mut self, runner: &mut Runner<'_, '_>) -> bool {
        // Of places that tie, the one closest to a goal is taken.
        if let Some(best) = &self.best {
            let to_beat = runner.query.distance_to_goals(best.at);
            self.places.retain(|place| runner.query.distance_to_goals(place.at) < to_beat);
        }
        self.is_searching = !self.places.is_empty();
        if self.is_searching {
            let (center, places) = (self.component.start.clone(), self.places.iter().cloned());
            runner.search.start_backwards(center, places.enumerate(), 0.0, self.limit);
        }
        self.is_searching
    }

    fn take_outcome(&mut self, runner: &mut Runner<'_, '_>, walk: Option<Path>) {
        self.is_searching = false;
        match walk.filter(|walk| walk.length <= self.limit) {
            Some(walk) => {
                if self.best.is_none() {
                    self.limit = walk.length + tie_margin(walk.start, walk.length);
                }
                self.best = Some(self.places.remove(walk.goal_index));
            }
            None if self.best.is_some() || self.limit == f64::INFINITY => self.places.clear(),
            None => {
                self.component.update(runner);
                self.component.suspect(runner.context.scene, &self.places[0]);
                self.places.retain(|place| !self.component.excludes(runner, place));
                self.limit =
                    if self.candidates.is_done() { f64::INFINITY } else { 2.0 * self.limit };
            }
        }
    }
}
