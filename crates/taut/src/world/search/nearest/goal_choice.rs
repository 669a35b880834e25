use super::approach::Approach;
use super::component::Component;
use super::runner::Runner;
use crate::sort::Sort;
use crate::world::clearance::FreePoint;
use crate::world::scene::Scene;
use crate::world::search::GoalSearch;
use crate::{Path, Query};

/// The search from a free start for the goal with the least path plus move.
///
/// One search serves the free goals. The others are approached one by one, the nearest first,
/// while their straight distance, which no path plus move is less than, may still win.
#[derive(Clone, Debug)]
pub(super) struct GoalChoice {
    pub component: Component,
    /// One of the free goals, while the search is on for them.
    free_goal: Option<FreePoint>,
    /// The indices of the goals that are yet to be approached, the next one last.
    pending: Vec<usize>,
    approach: Option<Box<Approach>>,
    best: Option<Choice>,
}

/// A path, and how far from its goal it ends.
#[derive(Clone, Debug)]
pub(super) struct Choice {
    pub path: Path,
    pub goal_move: f64,
}

impl Choice {
    fn total(&self) -> f64 {
        self.path.length + self.goal_move
    }
}

impl GoalChoice {
    pub fn new(scene: &Scene, search: &mut GoalSearch, query: &Query, start: FreePoint) -> Self {
        let (goals, radius) = (query.goals(), query.radius);
        let (mut free, mut pending) = (Vec::new(), Vec::new());
        for (index, &goal) in goals.iter().enumerate() {
            match FreePoint::locate(scene, goal, radius) {
                Some(goal) => free.push((index, goal)),
                None => pending.push(index),
            }
        }
        let free_goal = free.first().map(|(_, goal)| goal.clone());
        match (&free_goal, goals) {
            (Some(goal), [_]) => {
                search.start_forwards(start.clone(), goal.clone(), radius, f64::INFINITY);
            }
            (Some(_), _) => {
                search.start_backwards(start.clone(), free.into_iter(), radius, f64::INFINITY);
            }
            (None, _) => {}
        }
        let component = Component::new(start, radius);
        let mut choice = Self { component, free_goal, pending, approach: None, best: None };
        choice.sort_pending(query);
        choice
    }

    pub fn run(&mut self, runner: &mut Runner<'_, '_>) -> Option<Choice> {
        let (scene, query, start) = (runner.context.scene, runner.query, self.component.start.at);
        if let Some(goal) = &self.free_goal {
            self.best = runner.finish_search()?.map(|path| Choice { path, goal_move: 0.0 });
            if self.best.is_none() {
                self.component.learn_from_failure(runner, goal);
            }
            self.free_goal = None;
            // Goals that are free but cut off count only if there are no others.
            if self.best.is_none() && self.pending.is_empty() {
                self.pending.extend(0..query.goals().len());
                self.sort_pending(query);
            }
        }
        while let Some(&goal_index) = self.pending.last() {
            let goal = query.goals()[goal_index];
            let to_beat = self.best.as_ref().map_or(f64::INFINITY, Choice::total);
            if start.distance(goal) >= to_beat {
                break;
            }
            let begin = || Box::new(Approach::new(scene, start, goal, query.radius));
            let path = self.approach.get_or_insert_with(begin).run(runner, &mut self.component)?;
            let goal_move = path.end().distance(goal);
            let choice = Choice { path: Path { goal_index, goal_moved: true, ..path }, goal_move };
            if choice.total() < to_beat {
                self.best = Some(choice);
            }
            self.approach = None;
            self.pending.pop();
        }
        debug_assert!(self.best.is_some(), "a query has a goal, and each can be approached");
        self.best.take()
    }

    fn sort_pending(&mut self, query: &Query) {
        let distance = |&index: &usize| query.goals()[index].distance(self.component.start.at);
        self.pending.order_by(|a, b| distance(b).total_cmp(&distance(a)).then(b.cmp(a)));
    }
}
