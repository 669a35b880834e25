//! Makes the offers that follow from a visit by looking, only as far as is likely to matter.

use std::f64::consts::TAU;

use super::open_list::{Kind, OpenEntry};
use super::tree::{CORNER_TURN, Visit, cost_margin, least_turn};
use super::{AStar, Context};
use crate::Point;
use crate::counters::Counter;
use crate::geometry::{Disc, max, min, tolerance};
use crate::world::cache::{BandCache, CachedSuccessors};
use crate::world::clearance::Passage;
use crate::world::scene::{Scene, Tier};
use crate::world::visibility::{Corner, Departure, Edge, Ellipse, Limits, turn_slack};

/// A visit, with what it takes to price the edges that leave it.
pub(super) struct Origin {
    pub index: u32,
    pub visit: Visit,
    pub rim_radius: f64,
    pub slack: f64,
    /// A path may not leave before it has turned further than this.
    least_turn: f64,
}

impl AStar {
    /// The straight distance to the target: a lower bound on what is left of a path.
    #[inline]
    pub(super) fn remaining(&self, from: Point) -> f64 {
        self.target.as_ref().map_or(0.0, |target| from.distance(target.at))
    }

    /// Records the arrival of a clear edge, and offers the ways on.
    #[inline]
    pub(super) fn visit(
        &mut self,
        context: &mut Context<'_>,
        estimate: f64,
        offer: &OpenEntry,
        passage: Passage,
    ) {
        let (arrival, finder) = ((offer.node, offer.heading), &mut context.scratch.finder);
        match context
            .layer
            .and_then(|layer| Some((layer, layer.fan(context.scene, arrival, finder)?)))
        {
            Some(known) if !self.is_disturbed(context, offer.node, known.1) => {
                self.follow(context, known, estimate, offer)
            }
            known => self.visit_afresh(context, estimate, (offer, passage), known),
        }
    }

    fn visit_afresh(
        &mut self,
        context: &mut Context<'_>,
        estimate: f64,
        (offer, passage): (&OpenEntry, Passage),
        known: Option<(&BandCache, &CachedSuccessors)>,
    ) {
        let (scene, radius) = (context.scene, self.explored.radius);
        let Some(corner) = Corner::of(scene, offer.node, radius) else { return };
        let cuts = &mut context.scratch.cuts;
        cuts.clear();
        // A corner's own two edges make no cuts.
        if passage != Passage::ToLoneCorner || corner.is_tip() {
            match known {
                Some((_, fan)) => cuts.extend_from_slice(&fan.cuts),
                None => corner.add_cuts(&scene.base, radius, cuts),
            }
            corner.add_cuts(&scene.overlay, radius, cuts);
        }
        let origin = self.record(scene, offer, corner.edges.is_none(), cuts);
        self.offer_finish(origin.index, &corner);
        let (kind, reach) = known.map_or((Kind::Rest, f64::INFINITY), |(layer, fan)| {
            self.offer_fan(context, &origin, (layer, fan), Kind::ClearOfStill);
            (Kind::MovingRest, fan.reach)
        });
        self.look(context, &origin, corner, (kind, reach), (f64::NEG_INFINITY, estimate));
    }

    /// Goes on looking from a visit, or starts to at a source.
    pub(super) fn resume(&mut self, context: &mut Context<'_>, estimate: f64, offer: &OpenEntry) {
        let (index, visit) = (offer.parent, self.explored.visits[offer.parent as usize]);
        let corner = match self.explored.source(index) {
            Some(source) => Some(Corner::point(source.at)),
            None => Corner::of(context.scene, visit.node, self.explored.radius),
        };
        let Some(corner) = corner else { return };
        if offer.cost == f64::NEG_INFINITY {
            self.offer_finish(index, &corner);
        }
        let origin = self.origin(index, visit, corner.disc);
        self.look(context, &origin, corner, (offer.kind, f64::INFINITY), (offer.cost, estimate));
    }

    #[inline]
    pub(super) fn record(
        &mut self,
        scene: &Scene,
        offer: &OpenEntry,
        is_circle: bool,
        cuts: &[f64],
    ) -> Origin {
        Counter::Expansions.add(1);
        let &OpenEntry { cost, heading, parent, node, .. } = offer;
        let (index, radius) = (self.explored.visits.len() as u32, self.explored.radius);
        // A point's disc is spared a visit to its chain, which is likely not in the cache.
        let disc = if radius == 0.0 && !is_circle {
            Disc::point(Point::default())
        } else {
            node.disc(scene, radius)
        };
        let page = self.explored.marks.page(node);
        let earlier = std::mem::replace(&mut page.visits[node.corner()], index);
        if offer.converges && offer.kind != Kind::Clear {
            let margin = cost_margin(cost, node.disc(scene, radius).tolerance());
            page.bars[node.corner()] = min(page.bars[node.corner()], cost + margin);
        }
        let free = if is_circle { TAU } else { CORNER_TURN };
        let mut visit = Visit { cost, heading, ahead: free, behind: free, node, parent, earlier };
        if !cuts.is_empty() {
            let source = self.explored.source(parent);
            visit.limit_by(cuts, source.map_or(0.0, |source| source.junction_angle(disc)));
        }
        self.explored.visits.push(visit);
        self.origin(index, visit, disc)
    }

    #[inline]
    fn origin(&self, index: u32, visit: Visit, disc: Disc) -> Origin {
        let least_turn = least_turn(self.explored.source(visit.parent), disc);
        Origin { index, visit, rim_radius: disc.radius, slack: turn_slack(disc), least_turn }
    }

    /// Offers the edges whose estimates are above `done`, up to somewhat past `estimate`, and
    /// leaves the rest for later. Most are then never looked for.
    fn look(
        &mut self,
        context: &mut Context<'_>,
        origin: &Origin,
        corner: Corner,
        (rest, reach): (Kind, f64),
        (done, estimate): (f64, f64),
    ) {
        let (scene, radius, visit) = (context.scene, self.explored.radius, &origin.visit);
        let is_endpoint = self.explored.source(origin.index).is_some();
        let arrival = (!is_endpoint)
            .then(|| self.explored.disc(scene, visit.parent).tangent_to(corner.disc))
            .flatten();
        let from = Departure { corner, after: arrival.map(|line| line.direction), is_endpoint };
        let at = arrival.map_or(corner.disc.center, |line| line.to);

        let rounding = 16.0 * (corner.disc.tolerance() + tolerance(estimate)) + f64::MIN_POSITIVE;
        let lookahead = self.lookahead(&from, done, estimate) + rounding;
        let bound = min(estimate + lookahead, self.limit);
        let budget = bound - visit.cost + rounding;
        let ellipse = match &self.target {
            _ if bound == f64::INFINITY => Ellipse::EVERYWHERE,
            Some(target) => Ellipse::new(at, target.at, budget),
            None => Ellipse::new(at, at, 2.0 * budget),
        };
        let (finder, mut unfinished) = (&mut context.scratch.finder, false);
        for tier in Tier::BOTH {
            let has_crowd = tier == Tier::Base
                && done == f64::NEG_INFINITY
                && !self.goal_set.pending.is_empty();
            let is_known = (tier, rest) == (Tier::Base, Kind::MovingRest);
            if is_known || (scene.group(tier).is_empty() && !has_crowd) {
                continue;
            }
            let limits = Limits {
                reach,
                ellipse,
                points: has_crowd.then_some(&self.goal_set.tree),
                ..Limits::NONE
            };
            finder.look(scene, tier, &from, radius, &limits);
            self.offer_finishes(origin.index, &corner, finder.points());
            unfinished |= finder.was_clipped();
            for edge in &finder.edges {
                let turn = visit.turn_to(edge.heading, origin.slack);
                if turn <= visit.ahead
                    && let Some(offer) = self.price(origin, edge, turn, Kind::Untested)
                {
                    let estimate = offer.cost + self.remaining(edge.to);
                    unfinished |= estimate > bound;
                    if done < estimate && estimate <= bound {
                        self.push(origin, edge, estimate, offer);
                    }
                }
            }
        }
        if unfinished && bound < self.limit {
            self.queue.push(bound, 0, OpenEntry::without_edge(rest, origin.index, bound));
        }
    }

    /// How far past its own estimate a look goes. Too far wastes work, above all in a wide wedge,
    /// and not far enough takes a second look.
    #[inline]
    fn lookahead(&self, from: &Departure, done: f64, estimate: f64) -> f64 {
        let detour = max(estimate - self.least, 0.0);
        if done.is_finite() {
            return self.first_lookahead + 8.0 * detour;
        }
        let sides = from.corner.edges.zip(from.after).filter(|_| self.target.is_some());
        let width = sides.map_or(0.0, |([_, exit], after)| max(1.0 - exit.dot(after), 0.0).sqrt());
        (self.first_lookahead + detour) / (1.0 + 3.0 * width)
    }

    /// The offer to take an edge, unless a cheaper way to its end is known.
    #[inline(always)]
    pub(super) fn price(
        &mut self,
        origin: &Origin,
        edge: &Edge,
        turn: f64,
        kind: Kind,
    ) -> Option<OpenEntry> {
        let &Edge { heading, node, converges, to, .. } = edge;
        let cost = origin.visit.cost + origin.rim_radius * turn.abs() + edge.length;
        let bar = &mut self.explored.marks.page(node).bars[node.corner()];
        if cost > *bar || turn <= origin.least_turn {
            return None;
        }
        if converges && kind == Kind::Clear {
            *bar = min(*bar, cost + cost_margin(cost, tolerance(to.magnitude())));
        }
        Some(OpenEntry {
            cost,
            heading,
            parent: origin.index,
            node,
            goal: 0,
            kind,
            converges,
            is_uncharted: false,
        })
    }

    /// Two equally long ways to a corner offer the same edge on. So the tie-break also takes in
    /// where the edge starts, and how the path arrived there.
    #[inline(always)]
    pub(super) fn push(&mut self, origin: &Origin, edge: &Edge, estimate: f64, offer: OpenEntry) {
        let &Edge { to, heading, length, node, .. } = edge;
        let shape = [to.x, to.y, heading, length, origin.visit.heading, origin.visit.cost];
        let shape = shape.iter().fold(0, |all: u64, part| all.rotate_left(13) ^ part.to_bits());
        let tie_break =
            (shape.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 32) as u32 & !1 | node.side() as u32;
        self.queue.push(estimate, tie_break, offer);
    }

    pub(super) fn offer_finish(&mut self, parent: u32, corner: &Corner) {
        let Some(target) = &self.target else { return };
        if let Some(cost) = self.explored.cost_to_finish(parent, corner, target) {
            self.queue.push(cost, 0, OpenEntry::without_edge(Kind::Finish, parent, cost));
        }
    }
}
