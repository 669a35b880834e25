//! One search from a source to so many points that it is cheaper to look out for them from every
//! corner than to look round from each of them.

use super::open_list::{Kind, OpenEntry};
use super::{AStar, Arrival, Context, Status};
use crate::Bounds;
use crate::geometry::{max, tolerance};
use crate::world::bvh::{Bvh, ChildRef};
use crate::world::clearance::FreePoint;
use crate::world::visibility::Corner;

/// Goals by number, and an index of where they are.
#[derive(Clone, Debug, Default)]
pub(super) struct GoalSet {
    /// `None` for one that is blocked or has been reached.
    pub pending: Vec<Option<FreePoint>>,
    pub tree: Bvh,
}

impl AStar {
    /// Spreads from a source until each goal is reached or nothing is left to explore, and reports
    /// the shortest arrival at each goal that has one, with the goal's index.
    pub fn sweep(
        &mut self,
        context: &mut Context<'_>,
        (source, radius): (FreePoint, f64),
        goals: Vec<Option<FreePoint>>,
        mut report: impl FnMut(&Self, usize, Arrival),
    ) {
        let places =
            goals.iter().enumerate().filter_map(|(index, goal)| Some((index, goal.as_ref()?.at)));
        let farthest = places.clone().map(|(_, at)| source.at.distance(at)).fold(0.0, max);
        let boxes = places.map(|(index, at)| {
            (Bounds::at(at).grown(4.0 * tolerance(at.magnitude())), ChildRef::item(index))
        });
        let mut tree = Bvh::default();
        tree.insert_all(boxes.collect());

        let mut left = tree.members();
        self.spread(source, radius, farthest);
        self.goal_set = GoalSet { pending: goals, tree };
        // A fan does not know what hides a goal.
        context.layer = None;
        while left > 0 {
            match self.step(context) {
                Status::Running => {}
                Status::Arrived(arrival, goal) => {
                    (self.goal_set.pending[goal], left) = (None, left - 1);
                    report(self, goal, arrival);
                }
                Status::Exhausted => break,
            }
        }
        self.goal_set = GoalSet::default();
    }

    /// Offers the last pieces from a visit to some of the crowd.
    pub(super) fn offer_finishes(&mut self, parent: u32, corner: &Corner, goals: &[u32]) {
        for &goal in goals {
            let spot = self.goal_set.pending[goal as usize].as_ref();
            if let Some(cost) = spot.and_then(|to| self.explored.cost_to_finish(parent, corner, to))
            {
                self.queue.push(
                    cost,
                    0,
                    OpenEntry { goal, ..OpenEntry::without_edge(Kind::Finish, parent, cost) },
                );
            }
        }
    }
}
