//! One search from a source to so many goals that it is cheaper to look out for them from every
//! corner than to look round from each of them.

use super::open_list::{EntryKind, OpenEntry};
use super::{AStar, Arrival, Context, SearchTree, Status};
use crate::geometry::{max, tolerance};
use crate::world::bvh::{Bvh, ChildRef};
use crate::world::clearance::FreePoint;
use crate::world::visibility::Corner;
use crate::{Bounds, Error};

/// Goals by number, and an index of where they are.
#[derive(Clone, Debug, Default)]
pub(super) struct GoalSet {
    /// `None` for one that is blocked or has been reached.
    pub pending: Vec<Option<FreePoint>>,
    pub bvh: Bvh,
}

impl AStar {
    /// Spreads from a source until each goal is reached or nothing is left to explore, and reports
    /// the shortest arrival at each goal that has one, after the goal's index and point.
    pub fn reach_goal_set(
        &mut self,
        context: &mut Context<'_>,
        (source, radius): (FreePoint, f64),
        goals: Vec<Option<FreePoint>>,
        mut stop: impl FnMut() -> bool,
        mut report: impl FnMut(&SearchTree, (usize, &FreePoint), Arrival),
    ) -> Result<(), Error> {
        let places =
            goals.iter().enumerate().filter_map(|(index, goal)| Some((index, goal.as_ref()?.at)));
        let farthest = places.clone().map(|(_, at)| source.at.distance(at)).fold(0.0, max);
        let boxes = places.map(|(index, at)| {
            (Bounds::at(at).grown(4.0 * tolerance(at.magnitude())), ChildRef::item(index))
        });
        let mut bvh = Bvh::default();
        bvh.insert_all(boxes.collect());

        let mut left = bvh.members();
        self.spread(source, radius, farthest);
        self.arrivals.resize(goals.len(), None);
        self.goal_set = GoalSet { pending: goals, bvh };
        // The cache does not know what hides a goal.
        context.cache = None;
        while left > 0 {
            match self.step(context) {
                Status::Running if stop() => return Err(Error::Cancelled),
                Status::Running => {}
                Status::Arrived(arrival, goal) => {
                    if let Some(point) = self.goal_set.pending[goal].take() {
                        report(&self.tree, (goal, &point), arrival);
                        left -= 1;
                    }
                }
                Status::Exhausted => break,
            }
        }
        Ok(())
    }

    /// Adds the last pieces from a visit to some goals of the set.
    pub(super) fn push_finishes(&mut self, parent: u32, corner: &Corner, goals: &[u32]) {
        for &goal in goals {
            let point = self.goal_set.pending[goal as usize].as_ref();
            if let Some(cost) = point.and_then(|to| self.tree.cost_to_finish(parent, corner, to)) {
                self.open.push(
                    cost,
                    OpenEntry { goal, ..OpenEntry::new(EntryKind::Finish, parent, cost) },
                );
            }
        }
    }
}
