//! One search from a source to many goals, each of which has looked round for corners.

use super::tree::cost_margin;
use super::{AStar, Arrival, Context, GoalTangents, SearchTree, Status};
use crate::Error;
use crate::geometry::{max, tolerance};
use crate::world::clearance::FreePoint;

/// Checking whether a goal has been reached takes about as long as this many steps.
const STEPS_PER_CHECK: usize = 8;

impl AStar {
    /// Spreads from a source until each goal is reached or nothing is left to explore, and reports
    /// the shortest arrival at each goal that has one, after the goal's index and point.
    pub fn reach_each(
        &mut self,
        context: &mut Context<'_>,
        (source, radius): (FreePoint, f64),
        goals: &[Option<GoalTangents>],
        mut stop: impl FnMut() -> bool,
        mut report: impl FnMut(&SearchTree, (usize, &FreePoint), Arrival),
    ) -> Result<(), Error> {
        let (scene, from) = (context.scene, source.at);
        let mut pending: Vec<_> =
            goals.iter().enumerate().filter_map(|(at, goal)| Some((at, goal.as_ref()?))).collect();
        let farthest = |goals: &[(usize, &GoalTangents)]| {
            goals.iter().map(|(_, goal)| from.distance(goal.point.at)).fold(0.0, max)
        };
        self.spread(source, radius, farthest(&pending));
        pending.retain(|&(index, goal)| {
            let arrival = self.tree.direct_arrival(scene, &goal.point);
            arrival.map(|arrival| report(&self.tree, (index, &goal.point), arrival)).is_none()
        });
        while !pending.is_empty() {
            // Nothing is gained by checking the goals before the farthest could be reached.
            let (least, mut steps) = (farthest(&pending), 0);
            while (steps < STEPS_PER_CHECK * pending.len() || self.frontier() <= least)
                && matches!(self.step(context), Status::Running)
            {
                if stop() {
                    return Err(Error::Cancelled);
                }
                steps += 1;
            }
            let frontier = self.frontier();
            pending.retain(|&(index, goal)| {
                let rounding = 4.0 * tolerance(goal.point.at.magnitude());
                let is_settled = |it: &Arrival| it.cost + cost_margin(it.cost, rounding) < frontier;
                let arrival = self.tree.arrival_by_node(scene, goal).filter(is_settled);
                arrival.map(|arrival| report(&self.tree, (index, &goal.point), arrival)).is_none()
                    && frontier.is_finite()
            });
        }
        Ok(())
    }
}
