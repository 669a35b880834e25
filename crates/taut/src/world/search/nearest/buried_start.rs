use super::candidates::{Candidates, Purpose, closest_free, tie_margin};
use super::component::Component;
use super::goal_choice::{Choice, GoalChoice};
use super::runner::Runner;
use crate::sort::Sort;
use crate::world::clearance::FreePoint;
use crate::world::scene::Scene;
use crate::{Path, Query};

/// A start moves at most this many times as far as to the closest place where the agent fits.
const FARTHEST_MOVE: f64 = 10.0;

/// The query from a start inside an obstacle, or outside the boundary.
///
/// The start moves to the closest place where the agent fits. If that is cut off from the goal, the
/// closest place of each other component nearby is tried, and the least sum of both moves wins.
#[derive(Clone, Debug)]
pub(super) struct BuriedStart {
    candidates: Candidates,
    /// Places that are equally close, the next one last.
    ties: Vec<FreePoint>,
    /// A place of each component that has been tried, the closest first.
    tried: Vec<FreePoint>,
    /// What they learnt. With one goal, a place that is as confined as one of them is no better.
    components: Vec<Component>,
    task: Task,
    best: Option<Path>,
    /// Only a sum of both moves that is less than this is better.
    to_beat: f64,
    /// No start lets a goal move less than this.
    least_goal_move: f64,
}

#[derive(Clone, Debug)]
enum Task {
    NextPlace,
    /// The search is on for a path from this place to one that has been tried.
    Compare(FreePoint),
    Solve(Box<GoalChoice>),
}

impl BuriedStart {
    pub fn new(scene: &Scene, query: &Query) -> Self {
        let purpose = Purpose::Start { goal: query.goal_closest_to(query.from) };
        Self {
            candidates: Candidates::new(scene, query.from, query.radius, purpose),
            ties: Vec::new(),
            tried: Vec::new(),
            components: Vec::new(),
            task: Task::NextPlace,
            best: None,
            to_beat: f64::INFINITY,
            least_goal_move: 0.0,
        }
    }

    /// The inner `None` is for an agent that fits nowhere.
    pub fn run(&mut self, runner: &mut Runner<'_, '_>) -> Option<Option<Path>> {
        let query = runner.query;
        loop {
            match &mut self.task {
                Task::Solve(choice) => {
                    let outcome = choice.run(runner)?;
                    if query.goals().len() == 1 {
                        self.components.push(choice.component.clone());
                    }
                    self.take_outcome(runner.context.scene, query, outcome);
                }
                Task::Compare(place) => {
                    let place = place.clone();
                    match runner.finish_search()? {
                        Some(_) => self.task = Task::NextPlace,
                        None => self.solve(runner, place),
                    }
                }
                Task::NextPlace => {
                    let distance = |place: &FreePoint| place.at.distance(query.from);
                    let next = self.ties.last().map_or(self.candidates.least_distance(), distance);
                    let closest = self.tried.first().map_or(f64::INFINITY, distance);
                    let farthest = FARTHEST_MOVE * closest;
                    if next > farthest + tie_margin(query.from, farthest)
                        || next + self.least_goal_move >= self.to_beat
                    {
                        return Some(self.best.take());
                    }
                    self.next_place(runner);
                    runner.pause()?;
                }
            }
        }
    }

    fn next_place(&mut self, runner: &mut Runner<'_, '_>) {
        let query = runner.query;
        let Some(place) = self.ties.pop() else {
            let ties = self.candidates.step(runner.context, |bounds| {
                self.components.iter().any(|tried| tried.confines(|line| line.side_of_box(bounds)))
            });
            self.ties = ties.unwrap_or_default().places;
            let to_go = |place: &FreePoint| query.distance_to_goals(place.at);
            return self.ties.order_by(|a, b| to_go(b).total_cmp(&to_go(a)));
        };
        if self.components.iter().any(|tried| tried.confines(|line| line.side_of_point(&place))) {
            return;
        }
        // A place on a wall may be in a component that has been tried, and in another as well.
        if self.tried.is_empty() || place.is_divided() {
            return self.solve(runner, place);
        }
        let tried = self.tried.iter().cloned().enumerate();
        runner.search.start_backwards(place.clone(), tried, query.radius, f64::INFINITY);
        self.task = Task::Compare(place);
    }

    fn solve(&mut self, runner: &mut Runner<'_, '_>, place: FreePoint) {
        self.tried.push(place.clone());
        let choice = GoalChoice::new(runner.context.scene, runner.search, runner.query, place);
        self.task = Task::Solve(Box::new(choice));
    }

    fn take_outcome(&mut self, scene: &Scene, query: &Query, Choice { path, goal_move }: Choice) {
        self.task = Task::NextPlace;
        let mut moves = path.start.distance(query.from) + goal_move;
        if moves >= self.to_beat {
            return;
        }
        let goal = query.goals()[path.goal_index];
        if self.best.is_none() {
            let closest =
                path.goal_moved.then(|| closest_free(scene, goal, query.radius, f64::INFINITY));
            let least = closest.flatten().map_or(0.0, |place| place.distance(goal));
            if goal_move <= least + tie_margin(goal, least) {
                // The closest place is not cut off from the goal, so no other is wanted.
                moves = 0.0;
            } else if query.goals().len() == 1 {
                self.least_goal_move = least;
            }
        }
        self.to_beat = moves - tie_margin(query.from, moves) - tie_margin(goal, moves);
        self.best = Some(path);
    }
}
