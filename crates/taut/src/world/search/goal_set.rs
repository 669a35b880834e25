//! Goals that a search looks out for from every corner.

use crate::Bounds;
use crate::geometry::tolerance;
use crate::world::bvh::{Bvh, ChildRef};
use crate::world::clearance::FreePoint;

/// Goals by number, and an index of where they are.
#[derive(Clone, Debug, Default)]
pub(super) struct GoalSet {
    /// `None` for one that is blocked or has been reached.
    pub pending: Vec<Option<FreePoint>>,
    pub bvh: Bvh,
}

impl GoalSet {
    pub fn new(goals: Vec<Option<FreePoint>>) -> Self {
        let boxes = goals.iter().enumerate().filter_map(|(index, goal)| {
            let at = goal.as_ref()?.at;
            Some((Bounds::at(at).grown(4.0 * tolerance(at.magnitude())), ChildRef::item(index)))
        });
        let mut bvh = Bvh::default();
        bvh.insert_all(boxes.collect());
        Self { pending: goals, bvh }
    }
}
