use std::f64::consts::{PI, TAU};

use super::marks::{Marks, NO_VISIT};
use crate::geometry::{Disc, Tangent, angle, min};
use crate::world::clearance::{End, FreePoint, SegmentTest};
use crate::world::scene::Scene;
use crate::world::visibility::{NodeId, turn_slack};

/// More than any corner turns, and less than a turn the wrong way looks like.
pub(super) const CORNER_TURN: f64 = PI + 0.01;

/// The tree of shortest paths that a search has grown from its sources.
#[derive(Clone, Debug, Default)]
pub(crate) struct SearchTree {
    pub radius: f64,
    pub sources: Vec<FreePoint>,
    /// One for each source, and then those to nodes.
    pub(super) visits: Vec<Visit>,
    pub(super) marks: Marks,
}

/// A path's arrival at a node. A node may have several, as the cheapest arrival does not serve
/// the edges that leave the rim before it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Visit {
    pub cost: f64,
    pub heading: f64,
    /// The angle for which the rim is free ahead of the arrival, and behind it.
    pub ahead: f64,
    pub behind: f64,
    pub node: NodeId,
    pub parent: u32,
    /// The visit to the same corner before this one.
    pub earlier: u32,
}

impl Visit {
    pub const SOURCE: Self = Self {
        cost: 0.0,
        heading: 0.0,
        ahead: f64::INFINITY,
        behind: 0.0,
        node: NodeId::NONE,
        parent: NO_VISIT,
        earlier: NO_VISIT,
    };

    /// The angle that the path turns through to leave with a heading.
    #[inline]
    pub fn turn_to(&self, heading: f64, slack: f64) -> f64 {
        angle::wrapped((heading - self.heading) * self.node.side().sign(), slack)
    }

    /// Sets how far the rim is free, going by the cuts further away than `ignored`.
    #[inline]
    pub fn limit_by(&mut self, cuts: &[f64], ignored: f64) {
        for &cut in cuts {
            let turn = self.turn_to(cut, 0.0);
            self.behind = min(self.behind, if turn < ignored { 0.0 } else { TAU - turn });
            if turn >= ignored && turn <= TAU - ignored {
                self.ahead = min(self.ahead, turn);
            }
        }
    }
}

/// The turn that a path must pass on a rim that runs through its start or goal.
///
/// At a junction only the spot's openings know which ways are free, and a path that merely touched
/// the rim there would get round them.
#[inline]
pub(super) fn least_turn(end: Option<&FreePoint>, rim: Disc) -> f64 {
    let junction = end.map(|spot| spot.junction_angle(rim)).filter(|&angle| angle > 0.0);
    junction.map_or(f64::NEG_INFINITY, |angle| 0.25 * angle)
}

/// The heading of travel the other way.
#[inline]
pub(super) fn about_turn(heading: f64) -> f64 {
    heading - PI.copysign(heading)
}

/// How much two costs must differ to be sure that it is not by rounding.
#[inline]
pub(super) fn cost_margin(cost: f64, tolerance: f64) -> f64 {
    cost * 1e-13 + tolerance
}

impl SearchTree {
    pub(super) fn reset(&mut self, radius: f64, sources: impl IntoIterator<Item = FreePoint>) {
        self.radius = radius;
        self.sources.clear();
        self.sources.extend(sources);
        self.visits.clear();
        self.visits.resize(self.sources.len(), Visit::SOURCE);
        self.marks.clear();
    }

    #[inline]
    pub(super) fn source(&self, visit: u32) -> Option<&FreePoint> {
        self.sources.get(visit as usize)
    }

    #[inline]
    pub(super) fn disc(&self, scene: &Scene, visit: u32) -> Disc {
        match self.source(visit) {
            Some(source) => Disc::point(source.at),
            None => self.visits[visit as usize].node.disc(scene, self.radius),
        }
    }

    /// The straight piece from a visit to a disc, ready to be tested.
    #[inline]
    pub(super) fn run<'a>(
        &'a self,
        scene: &Scene,
        visit: u32,
        (target, end): (Disc, End<'a>),
    ) -> Option<(Tangent, SegmentTest<'a>)> {
        let disc = self.disc(scene, visit);
        let line = disc.tangent_to(target)?;
        let start = self.source(visit).map_or(disc.into(), End::At);
        Some((line, SegmentTest::new(line, [start, end], self.radius)))
    }

    /// The visits to a node's corner, from either side.
    #[inline]
    pub(super) fn visits_at(&self, node: NodeId) -> impl Iterator<Item = (u32, &Visit)> {
        let visit = |index: u32| Some((index, self.visits.get(index as usize)?));
        std::iter::successors(visit(self.marks.latest_visit(node)), move |(_, later)| {
            visit(later.earlier)
        })
    }

    /// Whether an earlier visit makes a new arrival useless.
    #[inline]
    pub(super) fn beats(&self, scene: &Scene, node: NodeId, heading: f64, cost: f64) -> bool {
        self.visits_at(node).any(|(_, visit)| {
            let disc = node.disc(scene, self.radius);
            let margin = cost_margin(cost, disc.tolerance());
            let same_side = visit.node == node;
            let turn = visit
                .turn_to(if same_side { heading } else { about_turn(heading) }, turn_slack(disc));
            // A tie is enough if the earlier visit has all the ways on that the new one has.
            let to_beat = if same_side { cost + margin } else { cost - margin };
            (turn <= visit.ahead && visit.cost + disc.radius * turn.abs() < to_beat)
                || (TAU - turn <= visit.behind
                    && visit.cost + disc.radius * (TAU - turn) < cost - margin)
        })
    }
}
