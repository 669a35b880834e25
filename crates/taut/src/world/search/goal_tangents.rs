//! The last piece of a path: from a search tree to a point.

use std::sync::OnceLock;

use super::tree::{about_turn, least_turn};
use super::{Context, SearchTree};
use crate::geometry::{Disc, angle};
use crate::world::clearance::{End, FreePoint};
use crate::world::scene::{Scene, Tier};
use crate::world::visibility::{Corner, Departure, Limits, NodeId, turn_slack};

/// A whole path to some point: the visit from which its last piece leaves, and its cost.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Arrival {
    pub(super) visit: u32,
    pub cost: f64,
}

/// A goal with the tangents by which a path might end there. It serves any number of searches.
#[derive(Debug)]
pub(crate) struct GoalTangents {
    pub point: FreePoint,
    pub(super) tangents: Vec<GoalTangent>,
}

/// A tangent from a node to a goal.
#[derive(Debug)]
pub(super) struct GoalTangent {
    pub node: NodeId,
    /// Tested only once a path wants to take it.
    pub is_clear: OnceLock<bool>,
    pub heading: f64,
    pub length: f64,
}

impl GoalTangents {
    pub fn new(context: &mut Context<'_>, point: FreePoint, radius: f64) -> Self {
        let (finder, mut tangents) = (&mut context.scratch.finder, Vec::new());
        for tier in Tier::BOTH {
            finder.look(context.scene, tier, &Departure::endpoint(point.at), radius, &Limits::NONE);
            tangents.extend(finder.edges.iter().map(|edge| GoalTangent {
                node: edge.node.reversed(),
                is_clear: OnceLock::new(),
                heading: about_turn(edge.heading),
                length: edge.length,
            }));
        }
        Self { point, tangents }
    }
}

impl SearchTree {
    /// The cost of the path that goes on from a visit straight to a point, if it is taut.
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
        let heading = angle::heading(line.direction);
        Some(self.cost_to_leave(index, corner.disc, heading, Some(to))? + line.length)
    }

    /// The cost at the point of a visit's rim from which a path leaves with a heading, if it can.
    /// `end` is given if the path ends after that piece.
    #[inline]
    pub(super) fn cost_to_leave(
        &self,
        index: u32,
        disc: Disc,
        heading: f64,
        end: Option<&FreePoint>,
    ) -> Option<f64> {
        let visit = &self.visits[index as usize];
        let turn = visit.turn_to(heading, turn_slack(disc));
        let is_free = turn <= visit.ahead
            || end.is_some_and(|end| turn <= visit.ahead + end.junction_angle(disc));
        let ends = [self.source(visit.parent), end];
        (is_free && ends.into_iter().all(|end| turn > least_turn(end, disc)))
            .then(|| visit.cost + disc.radius * turn.abs())
    }

    /// Whether the piece from a visit to a point is clear.
    pub(super) fn can_finish(&self, scene: &Scene, visit: u32, to: &FreePoint) -> bool {
        // Only a source that touches the point has no tangent to it.
        let test = self.segment(scene, visit, (Disc::point(to.at), End::At(to)));
        test.is_none_or(|test| test.is_clear(&scene.groups()))
    }

    /// A path that runs straight from a source to a point.
    pub fn direct_arrival(&self, scene: &Scene, to: &FreePoint) -> Option<Arrival> {
        let visit =
            (0..self.sources.len() as u32).find(|&visit| self.can_finish(scene, visit, to))?;
        Some(Arrival { visit, cost: self.source(visit)?.at.distance(to.at) })
    }

    /// The shortest of the paths to a goal by way of a node that has been visited.
    pub fn arrival_by_node(&self, scene: &Scene, goal: &GoalTangents) -> Option<Arrival> {
        let (to, end) = (&goal.point, Disc::point(goal.point.at));
        loop {
            let mut best: Option<(Arrival, &GoalTangent)> = None;
            for tangent in goal.tangents.iter().filter(|it| it.is_clear.get() != Some(&false)) {
                let &GoalTangent { node, heading, length, .. } = tangent;
                for (visit, _) in self.visits_at(node).filter(|(_, visit)| visit.node == node) {
                    let disc = node.disc(scene, self.radius);
                    if let Some(cost) = self.cost_to_leave(visit, disc, heading, Some(to))
                        && let arrival = (Arrival { visit, cost: cost + length })
                        && best.is_none_or(|(best, _)| self.prefers(scene, arrival, best, end))
                    {
                        best = Some((arrival, tangent));
                    }
                }
            }
            let (arrival, tangent) = best?;
            if *tangent.is_clear.get_or_init(|| self.can_finish(scene, arrival.visit, to)) {
                return Some(arrival);
            }
        }
    }

    /// The shortest path to a point, after a search from one source has run out. After one from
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
