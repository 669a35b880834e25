//! Expands a node whose successors are in the edge cache, and learns which edges are dead ends.

use std::ops::ControlFlow;

use super::expand::{Expansion, Look};
use super::open_list::{EntryKind, OpenEntry};
use super::tree::{CORNER_TURN, Visit};
use super::{AStar, Context};
use crate::geometry::{angle, max, tolerance};
use crate::world::cache::{BandCache, CachedEdge, CachedSuccessors};
use crate::world::clearance::Passage;
use crate::world::scene::Scene;
use crate::world::visibility::{Corner, Edge, turn_slack};
use crate::{Bounds, Point};

impl AStar {
    /// Records the arrival of a clear edge, and adds the ways on to the open list.
    #[inline]
    pub(super) fn expand_cached(
        &mut self,
        context: &mut Context<'_>,
        (cache, successors): (&BandCache, &CachedSuccessors),
        estimate: f64,
        entry: &OpenEntry,
    ) {
        let (scene, radius) = (context.scene, self.tree.radius);
        let corner = || Corner::of(scene, entry.node, radius);
        let is_disturbed = !scene.overlay.is_empty() && {
            let center = entry.node.disc(scene, radius).center;
            overlay_has(scene, |bounds| successors.may_depend_on(center, entry.node.side(), bounds))
        };
        let expansion = match (successors.has_all_cuts, is_disturbed) {
            (true, false) => self.record(context, entry, successors.is_circle, &successors.cuts),
            (has_all_cuts, _) => {
                let Some(corner) = corner() else { return };
                if has_all_cuts {
                    context.scratch.cuts.clear();
                    context.scratch.cuts.extend_from_slice(&successors.cuts);
                    corner.add_cuts(&scene.overlay, radius, &mut context.scratch.cuts);
                    self.record(context, entry, successors.is_circle, &context.scratch.cuts)
                } else {
                    self.record_uncached(context, entry, &corner, Passage::Clear)
                }
            }
        };
        let kind = if is_disturbed { EntryKind::ClearOfBase } else { EntryKind::Clear };
        let leads_on = match cache.band.is_exact() {
            true => self.push_exact_edges(scene, &expansion, (cache, successors), kind),
            false => self.push_band_edges(scene, &expansion, (cache, successors), kind),
        };
        if entry.may_be_dead_end && !leads_on && successors.range.is_finite() {
            self.learn_dead_ends(scene, cache, expansion.index);
        }
        let may_see_target = estimate - entry.cost <= successors.range + successors.rim_radius
            && self.target.as_ref().is_some_and(|target| {
                let center = entry.node.disc(scene, radius).center;
                successors.may_depend_on(center, entry.node.side(), Bounds::at(target.at))
            });
        if (may_see_target || is_disturbed)
            && let Some(corner) = corner()
        {
            if may_see_target {
                self.push_finish(expansion.index, &corner);
            }
            if is_disturbed {
                let (kind, reach) = (EntryKind::OverlayLook, successors.range);
                self.look(
                    context,
                    &expansion,
                    corner,
                    Look { kind, reach, ..Look::first(estimate) },
                );
            }
        }
    }

    /// Adds edges that are cached for the search's own radius. Returns whether any is not known to
    /// be a dead end.
    #[inline]
    fn push_exact_edges(
        &mut self,
        scene: &Scene,
        expansion: &Expansion,
        (cache, successors): (&BandCache, &CachedSuccessors),
        kind: EntryKind,
    ) -> bool {
        let mut leads_on = false;
        for cached in &successors.edges {
            let (edge, visit) = (&cached.edge, &expansion.visit);
            let turn = visit.turn_to(edge.heading, expansion.slack);
            if turn > visit.ahead {
                if turn > CORNER_TURN && !successors.is_circle {
                    break;
                }
                continue;
            }
            let dead_end = cache.dead_end(cached);
            leads_on |= dead_end.is_none();
            let remaining = self.heuristic(edge.to);
            if !self.skips(scene, edge.to, dead_end, remaining)
                && let Some(entry) = self.price(expansion, edge, turn, kind)
            {
                let entry = OpenEntry { may_be_dead_end: dead_end.is_none(), ..entry };
                self.open.push(entry.cost + remaining, entry);
            }
        }
        leads_on
    }

    /// The same for edges that are cached for a band, and are worked out for the search's radius.
    fn push_band_edges(
        &mut self,
        scene: &Scene,
        expansion: &Expansion,
        (cache, successors): (&BandCache, &CachedSuccessors),
        kind: EntryKind,
    ) -> bool {
        let (visit, radius) = (&expansion.visit, self.tree.radius);
        let (mut leads_on, mut corner) = (false, None);
        for cached in
            successors.edges.iter().filter(|edge| may_follow(visit, edge, expansion.slack))
        {
            let (&Edge { to, node, .. }, dead_end) = (&cached.edge, cache.dead_end(cached));
            leads_on |= dead_end.is_none();
            if self.skips(scene, to, dead_end, self.heuristic(to)) {
                continue;
            }
            let edge = if cached.is_parallel {
                let disc = node.disc(scene, radius);
                let growth = disc.radius / (disc.radius - radius + cache.band.least);
                let mut edge = cached.edge;
                edge.to = disc.center + (to - disc.center) * growth;
                Some(edge)
            } else {
                corner = corner.or_else(|| Corner::of(scene, visit.node, radius));
                corner.and_then(|from| Edge::between(scene, &from.into(), node, radius))
            };
            if let Some(edge) = edge {
                let kind = if cached.is_certain { kind } else { EntryKind::Untested };
                self.push_edge(expansion, &edge, kind, dead_end.is_none());
            }
        }
        leads_on
    }

    /// Adds an edge if the visit can turn to it.
    #[inline]
    fn push_edge(
        &mut self,
        expansion: &Expansion,
        edge: &Edge,
        kind: EntryKind,
        may_be_dead_end: bool,
    ) {
        let turn = expansion.visit.turn_to(edge.heading, expansion.slack);
        if turn <= expansion.visit.ahead
            && let Some(entry) = self.price(expansion, edge, turn, kind)
        {
            let estimate = entry.cost + self.heuristic(edge.to);
            self.open.push(estimate, OpenEntry { may_be_dead_end, ..entry });
        }
    }

    /// Whether to pass over an edge as a dead end that holds neither the target, which is
    /// `remaining` from its end, nor anything of the overlay.
    #[inline]
    fn skips(&mut self, scene: &Scene, end: Point, dead_end: Option<f64>, remaining: f64) -> bool {
        let skips = dead_end.is_some_and(|extent| {
            let is_within = |bounds: Bounds| bounds.distance_squared(end) <= extent * extent;
            self.may_skip && remaining > extent && !overlay_has(scene, is_within)
        });
        self.has_skipped |= skips;
        skips
    }

    /// Marks the edge that led to a visit if it is a dead end, and so on back along the path.
    #[cold]
    fn learn_dead_ends(&self, scene: &Scene, cache: &BandCache, mut index: u32) -> Option<()> {
        loop {
            let visit = &self.tree.visits[index as usize];
            let parent = &self.tree.visits[visit.parent as usize];
            let known = cache.known(parent.node, parent.heading);
            let known = known.filter(|_| self.tree.source(visit.parent).is_none())?;
            let cached = known.edges.iter().find(|cached| cached.edge.node == visit.node)?;
            cache.mark_dead_end(cached, dead_end_extent(scene, cache, cached)?);
            index = visit.parent;
        }
    }
}

/// How far from an edge's end the paths that take it can lead, if all its ways on are dead ends.
fn dead_end_extent(scene: &Scene, cache: &BandCache, cached: &CachedEdge) -> Option<f64> {
    let Edge { node, heading, to, .. } = cached.edge;
    let successors = cache.known(node, cached.earliest_heading())?;
    let mut visit = Visit::new(node, heading, 0.0, successors.is_circle);
    visit.limit_by(&successors.cuts, 0.0);
    let slack = turn_slack(node.disc(scene, cache.band.least)) + f64::from(cached.spread);
    let mut extent = successors.range + successors.rim_radius;
    for next in successors.edges.iter().filter(|next| may_follow(&visit, next, slack)) {
        extent =
            max(extent, 2.0 * successors.rim_radius + next.edge.length + cache.dead_end(next)?);
    }
    extent.is_finite().then(|| extent + 8.0 * tolerance(to.magnitude() + extent))
}

/// Whether some agent of a band could leave a visit by an edge.
#[inline]
fn may_follow(visit: &Visit, cached: &CachedEdge, slack: f64) -> bool {
    let turn = (cached.edge.heading - visit.heading) * visit.node.side().sign();
    angle::wrapped(turn, slack + f64::from(cached.spread)) <= visit.ahead
}

/// Whether the box of any chain of the overlay passes a test.
#[inline]
fn overlay_has(scene: &Scene, test: impl Fn(Bounds) -> bool) -> bool {
    let bvh = &scene.overlay.tree;
    bvh.walk(bvh.root(), test, ControlFlow::Break).is_break()
}
