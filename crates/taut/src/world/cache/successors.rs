use std::cell::LazyCell;
use std::f64::consts::PI;
use std::sync::OnceLock;

use super::absent::Absent;
use super::cached_edge::{CachedEdge, is_isolated};
use super::radii::Band;
use crate::geometry::{Side, angle, max};
use crate::world::ignored::FilteredGroup;
use crate::world::scene::{Scene, Tier};
use crate::world::visibility::{Corner, Departure, DepthMap, Edge, Limits, NodeId, TangentFinder};
use crate::{Bounds, Point};

/// Successors cover this angle more than the turn that was asked for. On game levels any more costs
/// more in edges, and in dead ends that are missed, than it saves in wider successors.
const SPARE_TURN: f64 = 0.02;
/// Wider successors cover at least this many times the turn of the last, so that they are few.
const TURN_GROWTH: f64 = 1.25;
/// An angle by which an arrival may be past the corner's next edge.
const OVERSHOOT: f64 = 0.01;

/// The ways to leave a node, among the obstacles of the base.
///
/// Paths come to most corners from few directions, and can take few of their edges. So the first
/// successors cover the last part of the corner's turn, and wider ones are added only if a path
/// arrives earlier. Those for filters that ignore something in their reach go on the same list.
#[derive(Clone, Debug)]
pub(crate) struct CachedSuccessors {
    /// The earliest heading that they cover.
    first: f64,
    /// The angle from there to the corner's next edge. It is infinite if they cover all.
    span: f64,
    /// At a corner, those that turn furthest come first.
    pub edges: Box<[CachedEdge]>,
    /// The headings at which the rim is blocked for the band's least radius, and so for all.
    pub cuts: Box<[f64]>,
    /// Whether a wider agent has no other cuts.
    pub has_all_cuts: bool,
    /// How far from the node's centre an obstacle can matter to them.
    pub range: f64,
    /// The radius of the node's rim for the band's widest agent.
    pub rim_radius: f64,
    pub is_circle: bool,
    /// How far from the centre that agent reaches as it sets out, with room for rounding.
    agent_reach: f32,
    depths: DepthMap,
    /// The obstacles in their reach that they were found without.
    pub(super) absent: Absent,
    pub(super) wider: OnceLock<Box<Self>>,
}

/// Which successors to find.
pub(super) struct Request<'a> {
    pub node: NodeId,
    /// The heading with which a path arrives.
    pub heading: f64,
    /// The widest that are known, which do not cover it.
    pub narrower: Option<&'a CachedSuccessors>,
    /// The most chains to look at.
    pub work: usize,
}

impl CachedSuccessors {
    /// `None` if finding them takes too much work.
    pub(super) fn find(
        scene: &Scene,
        Request { node, heading, narrower, work }: Request<'_>,
        band: Band,
        finder: &mut TangentFinder,
    ) -> Option<Self> {
        let (corner, sign) = (Corner::of(scene, node, band.least)?, node.side().sign());
        let turn = |from: f64, to: f64| angle::wrapped((to - from) * sign, 1.0);
        let (mut first, mut span) = (0.0, f64::INFINITY);
        let sides = corner.edges.map(|edges| edges.map(angle::heading));
        if let Some([entry, exit]) = sides {
            let least = narrower.map_or(0.0, |known| TURN_GROWTH * known.span);
            let ample = max(turn(heading, exit), least) + SPARE_TURN;
            if ample + SPARE_TURN < turn(entry, exit) {
                (first, span) = (angle::wrapped(exit - ample * sign, PI), ample);
            }
        }
        let after = span.is_finite().then(|| angle::direction(first));
        let from = Departure { corner, after, is_endpoint: false };
        let limits = Limits { work, widest: band.widest, ..Limits::NONE };
        let has_all_cuts = band.is_exact() || is_isolated(scene, &corner, band);
        let (reach, mut edges): (f64, Box<[CachedEdge]>) = if band.is_exact() {
            let (among, start) = ((scene, &[&*scene.base][..]), (&from, corner.disc.into()));
            let reach = finder.look_for_clear(among, Tier::Base, start, band.least, &limits)?;
            (reach, finder.edges.iter().copied().map(CachedEdge::exact).collect())
        } else {
            let reach = finder.look_for_band(scene, Tier::Base, &from, band.least, &limits)?;
            let edges = finder.nodes.iter().filter_map(|&node| {
                let edge = Edge::unchecked(scene, corner.disc, node, band.least)?;
                CachedEdge::for_band((scene, finder), (&corner, has_all_cuts), edge, band)
            });
            (reach, edges.collect())
        };
        sort_by_turn(&mut edges, &corner);
        let mut cuts = Vec::new();
        if band.is_exact() || !has_all_cuts {
            corner.add_cuts(&scene.base, band.least, &mut cuts);
        }
        let rim_radius = corner.disc.radius - band.least + band.widest;
        let agent_reach = rim_radius + band.widest + 16.0 * corner.disc.tolerance();
        let mut found = Self {
            first,
            span,
            edges,
            cuts: cuts.into(),
            has_all_cuts,
            range: (reach + agent_reach) * (1.0 + 1e-9),
            rim_radius,
            is_circle: sides.is_none(),
            agent_reach: (agent_reach as f32).next_up(),
            depths: finder.depth_map(&from),
            absent: Absent::default(),
            wider: OnceLock::new(),
        };
        let matters = |bounds| found.may_depend_on(corner.disc.center, node.side(), bounds);
        if let Some(ignored) = &scene.ignored {
            found.absent = Absent::new(&ignored.base, matters);
        }
        Some(found)
    }

    /// Whether they were found among the obstacles that a scene has in their reach.
    #[inline]
    pub(super) fn hold_in(&self, scene: &Scene, node: NodeId) -> bool {
        match &scene.ignored {
            None => self.absent.is_empty(),
            Some(ignored) => self.hold_without(&ignored.base, scene, node) == [true; 2],
        }
    }

    /// Whether they agree with a filter about its tags, and whether also about all else.
    #[inline(never)]
    pub(super) fn hold_without(
        &self,
        base: &FilteredGroup,
        scene: &Scene,
        node: NodeId,
    ) -> [bool; 2] {
        let center = LazyCell::new(|| node.disc(scene, 0.0).center);
        let matters = |bounds| self.may_depend_on(*center, node.side(), bounds);
        let by_tag = self.absent.has_same_tags(base, matters);
        [by_tag, by_tag && self.absent.has_same_owners(base, matters)]
    }

    /// Whether they have every edge that a path can take after arriving with a heading.
    #[inline]
    pub(super) fn covers(&self, node: NodeId, heading: f64) -> bool {
        angle::wrapped((heading - self.first) * node.side().sign(), 0.0) <= self.span + OVERSHOOT
    }

    /// These successors and those that are wider.
    pub(super) fn and_wider(&self) -> impl Iterator<Item = &Self> {
        std::iter::successors(Some(self), |known| known.wider.get().map(Box::as_ref))
    }

    /// The bytes that they and the wider ones take, apart from their own place.
    pub(super) fn heap_bytes(&self) -> usize {
        let bytes = |known: &Self| {
            let absent = known.absent.heap_bytes();
            size_of::<Self>() + size_of_val(&*known.edges) + size_of_val(&*known.cuts) + absent
        };
        self.and_wider().map(bytes).sum::<usize>() - size_of::<Self>()
    }

    /// Whether an edge is in the directions that they cover, and no longer than any can be.
    pub(super) fn may_hold(&self, node: NodeId, edge: &Edge) -> bool {
        let turn = (edge.heading - self.first) * node.side().sign();
        edge.length <= self.range && angle::wrapped(turn, OVERSHOOT) <= self.span + OVERSHOOT
    }

    /// Whether anything in a box can matter to them. They are those of a node with this centre.
    #[inline]
    pub fn may_depend_on(&self, center: Point, side: Side, bounds: Bounds) -> bool {
        bounds.distance_squared(center) <= self.range * self.range && {
            let bounds = Bounds { min: bounds.min - center, max: bounds.max - center };
            self.depths.may_touch(side, bounds, self.agent_reach.into())
        }
    }
}

/// Puts the edges that turn furthest round a corner first.
pub(super) fn sort_by_turn(edges: &mut [CachedEdge], corner: &Corner) {
    if let Some([entry, _]) = corner.edges {
        let (entry, sign) = (angle::heading(entry), corner.disc.side.sign());
        let turn = |cached: &CachedEdge| angle::wrapped((cached.edge.heading - entry) * sign, 1.0);
        edges.sort_unstable_by(|a, b| turn(b).total_cmp(&turn(a)));
    }
}
