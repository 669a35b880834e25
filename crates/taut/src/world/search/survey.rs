//! One search from a source to many points, each of which has looked round for corners.

use super::{AStar, Arrival, Context, GoalTangents, Status};
use crate::geometry::max;
use crate::world::clearance::FreePoint;

impl AStar {
    /// Spreads from a source until each berth is reached or nothing is left to explore, and
    /// reports the shortest arrival at each berth that has one, with the berth's index.
    pub fn survey(
        &mut self,
        context: &mut Context<'_>,
        (source, radius): (FreePoint, f64),
        berths: &[Option<GoalTangents>],
        mut report: impl FnMut(&Self, usize, Arrival),
    ) {
        let (scene, from) = (context.scene, source.at);
        let berths = berths.iter().enumerate().filter_map(|(i, berth)| Some((i, berth.as_ref()?)));
        let farthest = berths.clone().map(|(_, berth)| from.distance(berth.spot.at)).fold(0.0, max);
        self.spread(source, radius, farthest);

        let mut pending = Vec::new();
        for (index, berth) in berths {
            match self.explored.direct_arrival(scene, &berth.spot) {
                Some(arrival) => report(self, index, arrival),
                None => pending.push((index, berth, from.distance(berth.spot.at))),
            }
        }
        while !pending.is_empty() {
            // Nothing is gained by looking at the berths before the farthest could be reached, and
            // looking must not take longer than the steps in between.
            let horizon = pending.iter().map(|&(_, _, least)| least).fold(0.0, max);
            let mut steps = 0;
            while (steps < 8 * pending.len() || self.frontier() <= horizon)
                && matches!(self.step(context), Status::Running)
            {
                steps += 1;
            }
            let frontier = self.frontier();
            pending.retain(|&(index, berth, _)| {
                let arrival = self.explored.arrival_by_node(scene, berth);
                let arrival = arrival.filter(|arrival| arrival.cost < frontier);
                arrival.map(|arrival| report(self, index, arrival)).is_none()
                    && frontier.is_finite()
            });
        }
    }
}
