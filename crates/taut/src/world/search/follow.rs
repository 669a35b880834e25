//! Makes the offers that follow from a visit to a node whose fan is known.

use std::ops::ControlFlow;

use super::expand::Origin;
use super::open_list::{Kind, OpenEntry};
use super::tree::CORNER_TURN;
use super::{AStar, Context};
use crate::geometry::{max, tolerance};
use crate::world::cache::{BandCache, CachedSuccessors};
use crate::world::visibility::{Corner, NodeId};

impl AStar {
    /// Records a visit that no moving obstacle can matter to, and offers the ways on.
    #[inline]
    pub(super) fn follow(
        &mut self,
        context: &Context<'_>,
        (layer, fan): (&BandCache, &CachedSuccessors),
        estimate: f64,
        offer: &OpenEntry,
    ) {
        let (scene, radius) = (context.scene, self.explored.radius);
        let origin = self.record(scene, offer, fan.is_circle, &fan.cuts);
        let beyond = self.offer_fan(context, &origin, (layer, fan), Kind::Clear);
        let range = fan.range(2.0 * origin.rim_radius, radius);
        if estimate - offer.cost <= range
            && let Some(corner) = Corner::of(scene, offer.node, radius)
        {
            self.offer_finish(origin.index, &corner);
        }
        let extent = max(range, beyond);
        if offer.is_uncharted && extent.is_finite() {
            self.note_dead_end(layer, offer, extent);
        }
    }

    /// Returns how far from the visit the edges can lead, which is infinity if that is not known.
    #[inline]
    pub(super) fn offer_fan(
        &mut self,
        context: &Context<'_>,
        origin: &Origin,
        (layer, fan): (&BandCache, &CachedSuccessors),
        kind: Kind,
    ) -> f64 {
        let mut beyond = 0.0;
        for spoke in &fan.spokes {
            let (edge, turn) =
                (&spoke.edge, origin.visit.turn_to(spoke.edge.heading, origin.slack));
            if turn > origin.visit.ahead {
                if turn > CORNER_TURN && !fan.is_circle {
                    break;
                }
                continue;
            }
            let dead_end = spoke.dead_end(layer.edition());
            let extent = dead_end.unwrap_or(f64::INFINITY);
            beyond = max(beyond, 2.0 * origin.rim_radius + edge.length + extent);
            let remaining = self.remaining(edge.to);
            let is_futile = self.may_skip
                && remaining > extent
                && context.movers.distance_squared(edge.to) > extent * extent;
            let Some(offer) = self.price(origin, edge, turn, kind) else { continue };
            if is_futile {
                self.has_skipped = true;
            } else {
                self.push(
                    origin,
                    edge,
                    offer.cost + remaining,
                    OpenEntry { is_uncharted: dead_end.is_none(), ..offer },
                );
            }
        }
        beyond
    }

    /// Marks the edge that an offer came by.
    #[cold]
    fn note_dead_end(&self, layer: &BandCache, offer: &OpenEntry, extent: f64) {
        let parent = &self.explored.visits[offer.parent as usize];
        let spokes =
            layer.known_fan(parent.node, parent.heading).into_iter().flat_map(|fan| &fan.spokes);
        for spoke in spokes
            .filter(|spoke| (spoke.edge.node, spoke.edge.heading) == (offer.node, offer.heading))
        {
            let rounding = 8.0 * tolerance(spoke.edge.to.magnitude() + extent);
            spoke.set_dead_end(layer.edition(), extent + rounding);
        }
    }

    /// Whether a moving obstacle is where it could matter to a fan.
    #[inline]
    pub(super) fn is_disturbed(
        &self,
        context: &Context<'_>,
        node: NodeId,
        fan: &CachedSuccessors,
    ) -> bool {
        let (scene, radius) = (context.scene, self.explored.radius);
        if scene.overlay.is_empty() {
            return false;
        }
        let (disc, movers) = (node.disc(scene, radius), &scene.overlay.tree);
        let range = fan.range(disc.radius, radius) + 2.0 * disc.tolerance();
        context.movers.distance_squared(disc.center) <= range * range
            && Corner::of(scene, node, radius).is_none_or(|corner| {
                let influence = fan.influence(corner, radius);
                movers.walk(movers.root(), influence, ControlFlow::Break).is_break()
            })
    }
}
