use std::sync::OnceLock;

use super::cached_edge::CachedEdge;
use crate::Bounds;
use crate::geometry::quad::{Boxes, vectorized};
use crate::geometry::{angle, max};
use crate::world::clearance::SegmentTest;
use crate::world::scene::{Scene, Tier};
use crate::world::visibility::{Corner, Departure, Limits, NodeId, Swath, TangentFinder};

/// All there is to know about leaving a node, among the obstacles that stand still.
///
/// Paths come to most corners from few directions, and can take few of its edges. So a fan starts
/// as the last part of the corner's turn, and gets a wider one only if a path arrives earlier.
#[derive(Debug)]
pub(crate) struct CachedSuccessors {
    /// The earliest heading that it covers.
    first: f64,
    /// The angle from there to the corner's next edge. It is infinite if the fan is whole.
    span: f64,
    /// The clear tangents. At a corner those that turn furthest come first.
    pub spokes: Box<[CachedEdge]>,
    pub cuts: Box<[f64]>,
    /// No straight piece from the node is clear for longer than this.
    pub reach: f64,
    pub is_circle: bool,
    pub(super) wider: OnceLock<Box<CachedSuccessors>>,
}

impl CachedSuccessors {
    /// A fan for an arrival with this heading, much wider than the one that did not cover it.
    /// `None` if that takes looking at more than `work` chains.
    pub fn new(
        scene: &Scene,
        (node, heading): (NodeId, f64),
        radius: f64,
        (narrower, work): (Option<&CachedSuccessors>, usize),
        finder: &mut TangentFinder,
    ) -> Option<Self> {
        let (corner, sign) = (Corner::of(scene, node, radius)?, node.side().sign());
        let turn = |from: f64, to: f64| angle::wrapped((to - from) * sign, 1.0);
        let (mut first, mut span) = (0.0, f64::INFINITY);
        let sides = corner.edges.map(|edges| edges.map(angle::heading));
        if let Some([entry, exit]) = sides {
            let wanted = max(turn(heading, exit), narrower.map_or(0.0, |fan| fan.span));
            let ample = 1.25 * wanted + 0.1;
            if ample + 0.1 < turn(entry, exit) {
                (first, span) = (angle::wrapped(exit - ample * sign, std::f64::consts::PI), ample);
            }
        }
        let (is_circle, wider) = (sides.is_none(), OnceLock::new());
        let (spokes, cuts) = Default::default();
        let mut fan = Self { first, span, spokes, cuts, reach: 0.0, is_circle, wider };

        let limits = Limits { work, ..Limits::NONE };
        fan.reach = finder.look(scene, Tier::Base, &fan.departure(corner), radius, &limits)?;
        finder.edges.retain(|edge| {
            let target = edge.node.disc(scene, radius);
            corner.disc.tangent_to(target).is_some_and(|line| {
                SegmentTest::new(line, [corner.disc.into(), target.into()], radius)
                    .is_clear(&[&scene.base])
            })
        });
        if let Some([entry, _]) = sides {
            finder
                .edges
                .sort_unstable_by(|a, b| turn(entry, b.heading).total_cmp(&turn(entry, a.heading)));
        }
        let mut cuts = Vec::new();
        corner.add_cuts(&scene.base, radius, &mut cuts);
        (fan.spokes, fan.cuts) = (finder.edges.iter().map(CachedEdge::from).collect(), cuts.into());
        Some(fan)
    }

    fn departure(&self, corner: Corner) -> Departure {
        let after = self.span.is_finite().then(|| angle::direction(self.first));
        Departure { corner, after, is_endpoint: false }
    }

    /// Whether it has every edge that a path can take after arriving with a heading.
    #[inline]
    pub fn covers(&self, node: NodeId, heading: f64) -> bool {
        angle::wrapped((heading - self.first) * node.side().sign(), 0.0) <= self.span + 0.01
    }

    /// This fan and those that are wider.
    pub(super) fn and_wider(&self) -> impl Iterator<Item = &Self> {
        std::iter::successors(Some(self), |fan| fan.wider.get().map(Box::as_ref))
    }

    pub(super) fn bytes(&self) -> usize {
        size_of::<Self>() + size_of_val(&*self.spokes) + size_of_val(&*self.cuts)
    }

    /// How far from the node's centre an obstacle can matter to the fan.
    #[inline]
    pub fn range(&self, disc_radius: f64, radius: f64) -> f64 {
        (self.reach + disc_radius + radius) * (1.0 + 1e-9)
    }

    /// A test that passes every box in which an obstacle can matter to the fan.
    #[inline]
    pub fn influence(&self, corner: Corner, radius: f64) -> impl Fn(Bounds) -> bool + use<> {
        let disc = corner.disc;
        let swath = corner.wedge(self.departure(corner).after).map(|wedge| wedge.swath(radius));
        let near = disc.radius + radius + 2.0 * disc.tolerance();
        let far = self.range(disc.radius, radius) + 2.0 * disc.tolerance();
        move |bounds| {
            let distance = bounds.distance_squared(disc.center);
            let is_ahead = |swath: Swath| vectorized!(simd => swath.may_meet(Boxes::splat(simd, bounds).from(disc.center)) != 0);
            distance <= near * near || (distance <= far * far && swath.is_none_or(is_ahead))
        }
    }
}
