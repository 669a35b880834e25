//! The edges by which a path can leave a waypoint without doubling back on its rim.

use std::cell::Cell;

use super::snapshot::turn_slack;
use super::waypoint_graph::{Waypoint, WaypointEdge, WaypointGraph};
use crate::Error;
use crate::geometry::Side;
use crate::prepared::index::HubLabels;
use crate::prepared::lists::Lists;
use crate::prepared::memory::BudgetVec;
use crate::prepared::work::Work;

/// Two lengths in this ratio may be the same but for rounding.
pub(super) const TIE: f64 = 1.0 + 1e-13;

/// An angle that outweighs the rounding of positions.
const KEY_SLACK: f64 = 1e-6;

/// The keys for each side's tangents: half a byte's, less those for the ways along the rim.
const KEYS_PER_SIDE: u8 = 127;

/// The graph's edges, and keys that order each waypoint's label by them.
#[derive(Debug)]
pub(super) struct TautEdges {
    /// For each waypoint.
    pub edges: Lists<WaypointEdge>,
    /// For each waypoint, whether the keys of its label tell beyond doubt which way a path leaves.
    has_keys: BudgetVec<bool>,
}

/// Sorts the ways out of a waypoint: clockwise along the rim, by clockwise tangents, by
/// counter-clockwise tangents, and counter-clockwise along the rim. Tangents go by their offset.
fn key(waypoint: &Waypoint, side: Side, offset: f64) -> u8 {
    let share = (0.5 + offset / (waypoint.spread() + KEY_SLACK)).clamp(0.0, 1.0);
    let first = if side == Side::Left { 1 + KEYS_PER_SIDE } else { 1 };
    first + (f64::from(KEYS_PER_SIDE - 1) * share) as u8
}

impl TautEdges {
    /// Also sorts the labels, so that the hubs to which a path can go on tautly lie together.
    pub async fn new(
        work: &mut Work,
        graph: &WaypointGraph,
        edges: Lists<WaypointEdge>,
        index: &mut HubLabels,
    ) -> Result<Self, Error> {
        let mut has_keys = work.memory.with_capacity(edges.len())?;
        for (number, waypoint) in (0..).zip(graph.waypoints.items()) {
            let own = edges.get(number);
            let key_of = |edge: &WaypointEdge| match edge.sides {
                Some([side, _]) => key(waypoint, side, edge.turns[0]),
                None => u8::MAX * u8::from(edge.along() > 0.0),
            };
            let crosses_a_gap = own.iter().any(|edge| edge.sides.is_some() && edge.length == 0.0);
            let is_sure = Cell::new(!crosses_a_gap && !graph.rims.get(waypoint.rim).is_needle());
            index.sort_label(number, |next| {
                let mut keys = shortest(own, next).map(key_of);
                let first = keys.next().unwrap_or(0);
                is_sure.set(is_sure.get() && keys.all(|key| key == first));
                first
            })?;
            has_keys.push(is_sure.into_inner())?;
            work.spend((16 + own.len()) * index.label(number).len()).await;
        }
        Ok(Self { edges, has_keys })
    }

    /// The key from which on a path that passes an offset from a waypoint can leave it tautly.
    #[inline]
    pub fn first_taut_key(
        &self,
        graph: &WaypointGraph,
        number: u32,
        side: Side,
        offset: f64,
    ) -> Option<u8> {
        let waypoint = graph.waypoint(number);
        let slack = KEY_SLACK + turn_slack(graph.rims.get(waypoint.rim).disc(side));
        self.has_keys[number as usize].then(|| key(waypoint, side, offset - side.sign() * slack))
    }
}

/// The shortest of the edges to a waypoint, and any that tie with it. Edges are in order of their ends.
#[inline]
pub(super) fn shortest(edges: &[WaypointEdge], to: u32) -> impl Iterator<Item = &WaypointEdge> {
    let edges = edges[edges.partition_point(|edge| edge.to < to)..]
        .iter()
        .take_while(move |edge| edge.to == to);
    let least = edges.clone().map(|edge| edge.length).fold(f64::INFINITY, f64::min);
    edges.filter(move |edge| edge.length <= least * TIE)
}
