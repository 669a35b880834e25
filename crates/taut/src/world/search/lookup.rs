//! The last piece of a path: from what a search has explored to a point.

use std::sync::OnceLock;

use super::tree::{about_turn, least_turn};
use super::{Context, SearchTree};
use crate::geometry::{Disc, angle};
use crate::world::clearance::{End, FreePoint};
use crate::world::scene::{Scene, Tier};
use crate::world::visibility::{Corner, Departure, Limits, NodeId, turn_slack};

/// A whole path to some point: its last visit, and its length.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Arrival {
    pub(super) visit: u32,
    pub cost: f64,
}

/// A point with the pieces by which a path might end there. It serves any number of searches.
#[derive(Debug)]
pub(crate) struct GoalTangents {
    pub spot: FreePoint,
    approaches: Vec<Approach>,
}

/// A tangent from a node to a berth.
#[derive(Debug)]
struct Approach {
    node: NodeId,
    heading: f64,
    length: f64,
    /// Tested only once a path wants to take it.
    is_clear: OnceLock<bool>,
}

impl GoalTangents {
    pub fn new(context: &mut Context<'_>, spot: FreePoint, radius: f64) -> Self {
        let (finder, mut approaches) = (&mut context.scratch.finder, Vec::new());
        for tier in Tier::BOTH {
            let from = Departure::endpoint(spot.at);
            finder.look(context.scene, tier, &from, radius, &Limits::NONE);
            approaches.extend(finder.edges.iter().map(|edge| Approach {
                node: edge.node.reversed(),
                heading: about_turn(edge.heading),
                length: edge.length,
                is_clear: OnceLock::new(),
            }));
        }
        Self { spot, approaches }
    }
}

impl SearchTree {
    /// The length of the path that goes on from a visit straight to a spot, if it is taut.
    #[inline]
    pub(super) fn cost_to_finish(
        &self,
        index: u32,
        corner: &Corner,
        to: &FreePoint,
    ) -> Option<f64> {
        if let Some(source) = self.source(index) {
            return Some(source.at.distance(to.at));
        }

        let line = corner.disc.tangent_to(Disc::point(to.at)).filter(|line| corner.admits(line))?;
        Some(
            self.cost_to_leave(index, corner.disc, angle::heading(line.direction), to)?
                + line.length,
        )
    }

    /// The cost at the point of a visit's rim from which a path leaves for a spot with a heading.
    #[inline]
    fn cost_to_leave(&self, index: u32, disc: Disc, heading: f64, to: &FreePoint) -> Option<f64> {
        let visit = &self.visits[index as usize];
        let turn = visit.turn_to(heading, turn_slack(disc));
        let is_free = turn <= visit.ahead || turn <= visit.ahead + to.junction_angle(disc);
        let ends = [self.source(visit.parent), Some(to)];
        (is_free && ends.into_iter().all(|end| turn > least_turn(end, disc)))
            .then(|| visit.cost + disc.radius * turn.abs())
    }

    /// Whether the piece from a visit to a spot is clear.
    pub(super) fn can_finish(&self, scene: &Scene, visit: u32, to: &FreePoint) -> bool {
        // Only a source that touches the spot has no tangent to it.
        let run = self.run(scene, visit, (Disc::point(to.at), End::At(to)));
        run.is_none_or(|(_, run)| run.is_clear(&scene.groups()))
    }

    /// The shortest of the paths that run straight from a source to a spot.
    pub fn direct_arrival(&self, scene: &Scene, to: &FreePoint) -> Option<Arrival> {
        let mut best: Option<Arrival> = None;
        for (visit, source) in (0..).zip(&self.sources) {
            let cost = source.at.distance(to.at);
            if best.is_none_or(|best| cost < best.cost) && self.can_finish(scene, visit, to) {
                best = Some(Arrival { visit, cost });
            }
        }
        best
    }

    /// The shortest of the paths to a berth by way of a node that has been visited.
    pub fn arrival_by_node(&self, scene: &Scene, to: &GoalTangents) -> Option<Arrival> {
        loop {
            let mut best: Option<(Arrival, &Approach)> = None;
            for approach in to.approaches.iter().filter(|way| way.is_clear.get() != Some(&false)) {
                let &Approach { node, heading, length, .. } = approach;
                for (visit, _) in self.visits_at(node).filter(|(_, visit)| visit.node == node) {
                    let disc = node.disc(scene, self.radius);
                    if let Some(cost) = self.cost_to_leave(visit, disc, heading, &to.spot)
                        && best.is_none_or(|(best, _)| cost + length < best.cost)
                    {
                        best = Some((Arrival { visit, cost: cost + length }, approach));
                    }
                }
            }
            let (arrival, approach) = best?;
            if *approach.is_clear.get_or_init(|| self.can_finish(scene, arrival.visit, &to.spot)) {
                return Some(arrival);
            }
        }
    }

    /// The shortest path to a spot, after a search from one source has run out. After one from
    /// several sources it is some path.
    pub fn arrival_at(&self, context: &mut Context<'_>, to: &FreePoint) -> Option<Arrival> {
        self.direct_arrival(context.scene, to).or_else(|| {
            self.arrival_by_node(
                context.scene,
                &GoalTangents::new(context, to.clone(), self.radius),
            )
        })
    }
}
