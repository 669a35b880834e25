//! Makes the offers that follow from a visit: from the node's fan if it has one, or else by
//! looking, and then only as far as is likely to matter.

use std::f64::consts::TAU;
use std::ops::ControlFlow;

use super::explored::{CORNER_TURN, Visit, cost_margin, least_turn};
use super::queue::{Kind, Offer};
use super::{Context, Flood};
use crate::Point;
use crate::geometry::{Disc, max, min, tolerance};
use crate::world::clearance::Passage;
use crate::world::graph::{Corner, Departure, Edge, Ellipse, Fan, Limits, NodeId, turn_slack};
use crate::world::scene::{Motion, Scene};

/// A visit, with what it takes to price the edges that leave it.
struct Origin {
    index: u32,
    visit: Visit,
    rim_radius: f64,
    slack: f64,
    /// A path may not leave before it has turned further than this.
    least_turn: f64,
}

impl Flood {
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
        offer: &Offer,
        passage: Passage,
    ) {
        let (scene, radius, node) = (context.scene, self.explored.radius, offer.node);
        let fan = context.layer.and_then(|layer| {
            layer.fan(scene, (node, offer.heading), &mut context.scratch.outlook)
        });
        match fan.filter(|fan| !self.is_disturbed(scene, node, fan)) {
            Some(fan) => {
                let origin = self.record(scene, offer, fan.is_circle, &fan.cuts);
                self.offer_fan(&origin, fan, Kind::Clear);
                if estimate - offer.cost <= fan.range(2.0 * origin.rim_radius, radius) {
                    if let Some(corner) = Corner::of(scene, node, radius) {
                        self.offer_finish(origin.index, &corner);
                    }
                }
            }
            None => self.visit_afresh(context, estimate, (offer, passage), fan),
        }
    }

    /// Whether a moving obstacle is where it could matter to a fan.
    #[inline]
    fn is_disturbed(&self, scene: &Scene, node: NodeId, fan: &Fan) -> bool {
        let (movers, radius) = (&scene.moving.tree, self.explored.radius);
        let Some(bounds) = movers.bounds() else { return false };
        let disc = node.disc(scene, radius);
        let range = fan.range(disc.radius, radius) + 2.0 * disc.tolerance();
        bounds.distance_squared(disc.center) <= range * range
            && Corner::of(scene, node, radius).is_none_or(|corner| {
                let influence = fan.influence(corner, radius);
                movers.walk(movers.root(), influence, ControlFlow::Break).is_break()
            })
    }

    fn visit_afresh(
        &mut self,
        context: &mut Context<'_>,
        estimate: f64,
        (offer, passage): (&Offer, Passage),
        fan: Option<&Fan>,
    ) {
        let (scene, radius) = (context.scene, self.explored.radius);
        let Some(corner) = Corner::of(scene, offer.node, radius) else { return };
        let cuts = &mut context.scratch.cuts;
        cuts.clear();
        // A corner's own two edges make no cuts.
        if passage != Passage::ToLoneCorner || corner.is_tip() {
            match fan {
                Some(fan) => cuts.extend_from_slice(&fan.cuts),
                None => corner.add_cuts(&scene.still, radius, cuts),
            }
            corner.add_cuts(&scene.moving, radius, cuts);
        }
        let origin = self.record(scene, offer, corner.edges.is_none(), cuts);
        self.offer_finish(origin.index, &corner);
        let (kind, reach) = fan.map_or((Kind::Rest, f64::INFINITY), |fan| {
            self.offer_fan(&origin, fan, Kind::ClearOfStill);
            (Kind::MovingRest, fan.reach)
        });
        self.look(context, &origin, corner, (kind, reach), (f64::NEG_INFINITY, estimate));
    }

    /// Goes on looking from a visit, or starts to at a source.
    pub(super) fn resume(&mut self, context: &mut Context<'_>, estimate: f64, offer: &Offer) {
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
    fn record(&mut self, scene: &Scene, offer: &Offer, is_circle: bool, cuts: &[f64]) -> Origin {
        let &Offer { cost, heading, parent, node, .. } = offer;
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

    #[inline]
    fn offer_fan(&mut self, origin: &Origin, fan: &Fan, kind: Kind) {
        for edge in &fan.edges {
            let turn = origin.visit.turn_to(edge.heading, origin.slack);
            if turn <= origin.visit.ahead {
                self.offer(origin, edge, turn, kind, |_| true);
            } else if turn > CORNER_TURN && !fan.is_circle {
                break;
            }
        }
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
        let lookahead = self.lookahead + 2.0 * max(estimate - self.least, 0.0) + rounding;
        let bound = min(estimate + lookahead, self.limit);
        let budget = bound - visit.cost + rounding;
        let ellipse = match &self.target {
            _ if bound == f64::INFINITY => Ellipse::EVERYWHERE,
            Some(target) => Ellipse::new(at, target.at, budget),
            None => Ellipse::new(at, at, 2.0 * budget),
        };
        let limits = Limits { reach, ellipse, ..Limits::NONE };

        let (outlook, mut unfinished) = (&mut context.scratch.outlook, false);
        for motion in Motion::BOTH {
            if scene.group(motion).is_empty() || (motion, rest) == (Motion::Still, Kind::MovingRest)
            {
                continue;
            }
            outlook.look(scene, motion, &from, radius, &limits);
            unfinished |= outlook.was_clipped();
            for edge in &outlook.edges {
                let turn = visit.turn_to(edge.heading, origin.slack);
                if turn <= visit.ahead {
                    self.offer(origin, edge, turn, Kind::Untested, |estimate| {
                        unfinished |= estimate > bound;
                        done < estimate && estimate <= bound
                    });
                }
            }
        }
        if unfinished && bound < self.limit {
            let (parent, node) = (origin.index, visit.node);
            self.queue.push(
                bound,
                0,
                Offer { cost: bound, heading: 0.0, parent, node, kind: rest, converges: false },
            );
        }
    }

    #[inline(always)]
    fn offer(
        &mut self,
        origin: &Origin,
        edge: &Edge,
        turn: f64,
        kind: Kind,
        is_due: impl FnOnce(f64) -> bool,
    ) {
        let &Edge { heading, node, converges, to, .. } = edge;
        let cost = origin.visit.cost + origin.rim_radius * turn.abs() + edge.length;
        let bar = &mut self.explored.marks.page(node).bars[node.corner()];
        if cost > *bar || turn <= origin.least_turn {
            return;
        }
        if converges && kind == Kind::Clear {
            *bar = min(*bar, cost + cost_margin(cost, tolerance(to.magnitude())));
        }
        let estimate = cost + self.remaining(to);
        if is_due(estimate) {
            let place =
                to.x.to_bits() ^ to.y.to_bits().rotate_left(21) ^ heading.to_bits().rotate_left(42);
            let tie_break =
                (place.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 32) as u32 & !1 | node.side() as u32;
            self.queue.push(
                estimate,
                tie_break,
                Offer { cost, heading, parent: origin.index, node, kind, converges },
            );
        }
    }

    fn offer_finish(&mut self, parent: u32, corner: &Corner) {
        let Some(target) = &self.target else { return };
        if let Some(cost) = self.explored.cost_to_finish(parent, corner, target) {
            let (node, kind) = (NodeId::NONE, Kind::Finish);
            self.queue.push(
                cost,
                0,
                Offer { cost, heading: 0.0, parent, node, kind, converges: false },
            );
        }
    }
}
