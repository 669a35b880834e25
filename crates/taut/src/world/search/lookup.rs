//! The last piece of a path: from what a search has explored to a point.

use super::{Context, Explored};
use crate::geometry::{Disc, angle, max};
use crate::world::clearance::{End, Spot};
use crate::world::graph::{Corner, Departure, Ellipse, Limits, turn_slack};
use crate::world::scene::{Motion, Scene};

/// A whole path to some point: its last visit, and its length.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Arrival {
    pub(super) visit: u32,
    pub cost: f64,
}

impl Explored {
    /// The length of the path that goes on from a visit straight to a spot, if it is taut.
    #[inline]
    pub(super) fn cost_to_finish(&self, scene: &Scene, index: u32, to: &Spot) -> Option<f64> {
        if let Some(source) = self.source(index) {
            return Some(source.at.distance(to.at));
        }
        let visit = &self.visits[index as usize];
        let corner = Corner::of(scene, visit.node, self.radius)?;
        let line = corner.disc.tangent_to(Disc::point(to.at)).filter(|line| corner.admits(line))?;
        let turn = visit.turn_to(angle::heading(line.direction), turn_slack(corner.disc));
        (turn <= visit.ahead || turn <= visit.ahead + to.junction_angle(corner.disc))
            .then(|| visit.cost + corner.disc.radius * max(turn, 0.0) + line.length)
    }

    /// Whether an arrival's last piece is clear.
    pub(super) fn can_finish(&self, scene: &Scene, arrival: Arrival, to: &Spot) -> bool {
        // Only a source that touches the spot has no tangent to it.
        let run = self.run(scene, arrival.visit, (Disc::point(to.at), End::At(to)));
        run.is_none_or(|(_, run)| run.is_clear(&scene.groups()))
    }

    /// The shortest path to a spot by way of what has been explored, if one is within `limit`.
    pub fn arrival_at(&self, context: &mut Context<'_>, to: &Spot, limit: f64) -> Option<Arrival> {
        let (scene, scratch) = (context.scene, &mut *context.scratch);
        let arrival = |visit| Some(Arrival { visit, cost: self.cost_to_finish(scene, visit, to)? });
        let arrivals = &mut scratch.arrivals;
        arrivals.clear();
        arrivals.extend((0..self.sources.len() as u32).filter_map(arrival));
        if let [direct] = arrivals[..] {
            if self.can_finish(scene, direct, to) {
                return (direct.cost <= limit).then_some(direct);
            }
            arrivals.clear();
        }

        let ellipse = match &self.sources[..] {
            [source] if limit.is_finite() => Ellipse::new(source.at, to.at, limit),
            _ => Ellipse::EVERYWHERE,
        };
        let (from, limits) = (Departure::endpoint(to.at), Limits { ellipse, ..Limits::NONE });
        for motion in Motion::BOTH {
            scratch.outlook.look(scene, motion, &from, self.radius, &limits);
            for node in scratch.outlook.edges.iter().map(|edge| edge.node.reversed()) {
                let visits = self.visits_at(node).filter(|(_, visit)| visit.node == node);
                arrivals.extend(visits.filter_map(|(index, _)| arrival(index)));
            }
        }
        arrivals.sort_unstable_by(|a, b| a.cost.total_cmp(&b.cost).then(a.visit.cmp(&b.visit)));
        let mut within_limit = arrivals.iter().copied().take_while(|arrival| arrival.cost <= limit);
        within_limit.find(|&arrival| self.can_finish(scene, arrival, to))
    }
}
