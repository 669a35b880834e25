use std::f64::consts::{PI, TAU};

use super::marks::{Marks, NO_VISIT, cost_margin};
use super::open_list::OpenEntry;
use crate::geometry::{Disc, angle, min};
use crate::pool::capacity_bytes;
use crate::world::clearance::{End, FreePoint, SegmentTest};
use crate::world::scene::Scene;
use crate::world::visibility::{NodeId, turn_slack};

/// More than any corner turns, and less than a turn the wrong way looks like.
pub(super) const CORNER_TURN: f64 = PI + 0.01;

/// The tree of shortest paths that a search has grown from its sources: its closed list.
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
    /// An arrival on a rim that nothing blocks, with no visit before it.
    #[inline]
    pub fn new(node: NodeId, heading: f64, cost: f64, is_circle: bool) -> Self {
        let free = if is_circle { TAU } else { CORNER_TURN };
        Self { cost, heading, ahead: free, behind: free, node, parent: NO_VISIT, earlier: NO_VISIT }
    }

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
/// At a junction only the point's openings know which ways are free, and a path that merely touched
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

/// How a new arrival at a node compares with the earlier ones.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Dominance {
    /// It is the cheapest for some way on.
    Needed,
    /// An earlier one has all its ways on, at the same cost.
    Tied,
    Beaten,
}

impl SearchTree {
    /// Starts again from other sources.
    pub(super) fn plant(&mut self, radius: f64, sources: impl IntoIterator<Item = FreePoint>) {
        self.radius = radius;
        self.sources.clear();
        self.sources.extend(sources);
        self.visits.clear();
        let source = Visit { ahead: f64::INFINITY, ..Visit::new(NodeId::NONE, 0.0, 0.0, true) };
        self.visits.resize(self.sources.len(), source);
        self.marks.clear();
    }

    /// Forgets all but the sources.
    pub(super) fn clear(&mut self) {
        self.visits.truncate(self.sources.len());
        self.marks.clear();
    }

    pub fn heap_bytes(&self) -> usize {
        capacity_bytes(&self.sources) + capacity_bytes(&self.visits) + self.marks.heap_bytes()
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
    pub(super) fn segment<'a>(
        &'a self,
        scene: &Scene,
        visit: u32,
        (target, end): (Disc, End<'a>),
    ) -> Option<SegmentTest<'a>> {
        let disc = self.disc(scene, visit);
        let start = self.source(visit).map_or(disc.into(), End::At);
        Some(SegmentTest::new(disc.tangent_to(target)?, [start, end], self.radius))
    }

    /// The visits to a node's corner, from either side.
    #[inline]
    pub(super) fn visits_at(&self, node: NodeId) -> impl Iterator<Item = (u32, &Visit)> {
        let visit = |index: u32| Some((index, self.visits.get(index as usize)?));
        std::iter::successors(visit(self.marks.latest_visit(node)), move |(_, later)| {
            visit(later.earlier)
        })
    }

    /// How the arrival by an entry's edge compares with the earlier ones.
    #[inline]
    pub(super) fn dominance(&mut self, scene: &Scene, entry: &OpenEntry) -> Dominance {
        let &OpenEntry { node, heading, cost, .. } = entry;
        let page = self.marks.page(node);
        if cost > page.bounds[node.corner()] {
            return Dominance::Beaten;
        }
        if page.visits[node.corner()] == NO_VISIT {
            return Dominance::Needed;
        }
        let disc = node.disc(scene, self.radius);
        let (margin, mut dominance) = (cost_margin(cost, disc.tolerance()), Dominance::Needed);
        for (_, visit) in self.visits_at(node) {
            let same_side = visit.node == node;
            let turn = visit
                .turn_to(if same_side { heading } else { about_turn(heading) }, turn_slack(disc));
            let cost_ahead = visit.cost + disc.radius * turn.abs();
            let is_tied = same_side && turn <= visit.ahead && cost_ahead < cost + margin;
            if (turn <= visit.ahead && cost_ahead < cost - margin)
                || (TAU - turn <= visit.behind
                    && visit.cost + disc.radius * (TAU - turn) < cost - margin)
                || (is_tied && self.repeats(scene, visit, entry))
            {
                return Dominance::Beaten;
            }
            if is_tied {
                dominance = Dominance::Tied;
            }
        }
        dominance
    }

    /// Whether an entry that ties with a visit is no other way: it comes by the same edge, or back
    /// from a rim that touches the visit's.
    fn repeats(&self, scene: &Scene, visit: &Visit, entry: &OpenEntry) -> bool {
        let shape = |Disc { center, radius, side }: Disc| (center, radius, side);
        let shape_at = |visit: u32| shape(self.disc(scene, visit));
        self.source(entry.parent).is_none() && {
            let before = self.visits[entry.parent as usize].parent;
            (visit.heading == entry.heading && shape_at(visit.parent) == shape_at(entry.parent))
                || shape_at(before) == shape(entry.node.disc(scene, self.radius))
        }
    }
}
