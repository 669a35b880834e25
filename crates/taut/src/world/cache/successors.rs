use std::f64::consts::PI;
use std::sync::OnceLock;

use super::cached_edge::{CachedEdge, is_isolated};
use super::radii::Band;
use crate::Bounds;
use crate::geometry::quad::{Boxes, vectorized};
use crate::geometry::{Disc, angle, max};
use crate::world::scene::{Scene, Tier};
use crate::world::visibility::{Corner, Departure, Edge, Limits, NodeId, Swath, TangentFinder};

/// The successors cover this many times the turn that was asked for, and [`SPARE_TURN`] more, so
/// that later arrivals from a little further round need no new ones.
const TURN_GROWTH: f64 = 1.25;
const SPARE_TURN: f64 = 0.1;
/// An angle by which an arrival may be past the corner's next edge.
const OVERSHOOT: f64 = 0.01;

/// The ways to leave a node, among the obstacles of the base.
///
/// Paths come to most corners from few directions, and can take few of their edges. So the first
/// successors cover the last part of the corner's turn, and wider ones are added only if a path
/// arrives earlier.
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
            let wanted = max(turn(heading, exit), narrower.map_or(0.0, |known| known.span));
            let ample = TURN_GROWTH * wanted + SPARE_TURN;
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
        if let Some([entry, _]) = sides {
            let turn = |cached: &CachedEdge| turn(entry, cached.edge.heading);
            edges.sort_unstable_by(|a, b| turn(b).total_cmp(&turn(a)));
        }
        let mut cuts = Vec::new();
        if band.is_exact() || !has_all_cuts {
            corner.add_cuts(&scene.base, band.least, &mut cuts);
        }
        let rim_radius = corner.disc.radius - band.least + band.widest;
        let range = (reach + rim_radius + band.widest) * (1.0 + 1e-9);
        Some(Self {
            first,
            span,
            edges,
            cuts: cuts.into(),
            has_all_cuts,
            range: range + 2.0 * corner.disc.tolerance(),
            rim_radius,
            is_circle: sides.is_none(),
            wider: OnceLock::new(),
        })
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
            size_of::<Self>() + size_of_val(&*known.edges) + size_of_val(&*known.cuts)
        };
        self.and_wider().map(bytes).sum::<usize>() - size_of::<Self>()
    }

    /// A test that passes every box in which an obstacle can matter to them, for an agent of up to
    /// the radius that the corner is given for.
    #[inline]
    pub fn influence(&self, corner: Corner, radius: f64) -> impl Fn(Bounds) -> bool + use<> {
        let Disc { center, radius: rim_radius, .. } = corner.disc;
        let after = self.span.is_finite().then(|| angle::direction(self.first));
        let swath = corner.wedge(after).map(|wedge| wedge.swath(radius));
        let (near, far) = (rim_radius + radius + 2.0 * corner.disc.tolerance(), self.range);
        move |bounds| {
            let distance = bounds.distance_squared(center);
            let is_ahead = |swath: Swath| vectorized!(simd => swath.may_meet(Boxes::splat(simd, bounds).from(center)) != 0);
            distance <= near * near || (distance <= far * far && swath.is_none_or(is_ahead))
        }
    }
}
