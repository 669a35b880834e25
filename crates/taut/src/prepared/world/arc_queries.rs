//! Queries where rims have a radius: an agent with a width, or a world with circles.
//!
//! The shortest walk through the graph is never longer than the shortest path. So if it is a real
//! path it is the answer, and in the rare case that it is not, the ordinary search gives one.

use std::cell::Cell;
use std::f64::consts::TAU;

use super::endpoint::{Arrival, Bend, Connection, Endpoint};
use super::snapshot::{FreePoint, turn_slack};
use super::waypoint_graph::{Waypoint, WaypointEdge, WaypointGraph};
use super::world_index::WorldIndex;
use crate::Piece;
use crate::geometry::Side;
use crate::prepared::index::{HubLabels, HubPath, Label, best_hub_path};
use crate::prepared::lists::Lists;
use crate::prepared::memory::BudgetVec;
use crate::prepared::work::Work;
use crate::world::path_builder::{self, PathBuilder};
use crate::{Error, Path, Point, Query};

/// After so many of the best tangents have proved blocked, it is quicker to test them all.
const RETRIES: usize = 12;

/// Two lengths in this ratio may be the same but for rounding.
const TIE: f64 = 1.0 + 1e-13;

/// An angle that outweighs the rounding of positions.
const KEY_SLACK: f64 = 1e-6;

#[derive(Debug)]
pub(super) struct ArcQueries {
    /// For each waypoint.
    pub edges: Lists<WaypointEdge>,
    /// For each waypoint, whether the keys of its label tell beyond doubt which way a path leaves.
    has_keys: BudgetVec<bool>,
}

/// The shortest walk between two endpoints.
struct Walk {
    length: f64,
    /// At either end, the arrival and the turn after it.
    connections: [Connection; 2],
    /// `None` if the arrivals are on one rim, and the first turn leads to the second.
    hub_path: Option<HubPath>,
}

/// Sorts the ways out of a waypoint: clockwise along the rim, by clockwise tangents, by
/// counter-clockwise tangents, and counter-clockwise along the rim. Tangents go by their offset.
fn key(waypoint: &Waypoint, side: Side, offset: f64) -> u8 {
    let share = (0.5 + offset / (waypoint.spread() + KEY_SLACK)).clamp(0.0, 1.0);
    (126.0 * share) as u8 + if side == Side::Left { 128 } else { 1 }
}

impl ArcQueries {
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

    pub fn distance(&self, world_index: &WorldIndex, ends: [FreePoint; 2]) -> Result<f64, Error> {
        let points = [ends[0].at, ends[1].at];
        self.length(world_index, points, self.walk(world_index, ends)?)
    }

    /// The distance between two endpoints that have been tested, with their labels.
    pub fn distance_between(
        &self,
        world_index: &WorldIndex,
        [from, to]: [&(Endpoint<'_>, Label); 2],
    ) -> Result<f64, Error> {
        let walk = shorter(
            &world_index.graph,
            [&from.0, &to.0],
            from.1.best_hub_path(&world_index.index, &to.1),
        )?;
        self.length(world_index, [from.0.point.at, to.0.point.at], walk)
    }

    fn length(
        &self,
        world_index: &WorldIndex,
        ends: [Point; 2],
        walk: Option<Walk>,
    ) -> Result<f64, Error> {
        match walk.filter(|walk| self.bends(world_index, walk).is_some()) {
            Some(walk) => Ok(walk.length),
            None => Ok(search(world_index, ends)?.length()),
        }
    }

    pub fn path(&self, world_index: &WorldIndex, ends: [FreePoint; 2]) -> Result<Path, Error> {
        let points = [ends[0].at, ends[1].at];
        let path = self.walk(world_index, ends)?.and_then(|walk| {
            let pieces = pieces(&world_index.graph, points, &self.bends(world_index, &walk)?);
            Some(Path::new(points[0], pieces, walk.length, world_index.snapshot.radius))
        });
        path.map_or_else(|| search(world_index, points), Ok)
    }

    /// As [`shorter`]. Only the tangents that the walk takes from its ends are tested.
    fn walk(&self, world_index: &WorldIndex, ends: [FreePoint; 2]) -> Result<Option<Walk>, Error> {
        let [mut from, mut to] = ends.map(|point| Endpoint::new(world_index, self, point));
        let best = |from: &Endpoint<'_>, to: &Endpoint<'_>| {
            shorter(
                &world_index.graph,
                [from, to],
                best_hub_path(&world_index.index, &from.seeds, &to.seeds),
            )
        };
        for _ in 0..RETRIES {
            match best(&from, &to)? {
                Some(Walk { connections: [first, last], .. })
                    if !(from.test(&first.arrival) & to.test(&last.arrival)) => {}
                walk => return Ok(walk),
            }
        }
        from.test_all();
        to.test_all();
        best(&from, &to)
    }

    /// `None` if the walk doubles back.
    fn bends(&self, world_index: &WorldIndex, walk: &Walk) -> Option<Vec<Bend>> {
        let ([first, last], mut waypoints) = (walk.connections, Vec::with_capacity(64));
        if let Some(hub_path) = &walk.hub_path {
            world_index.index.unpack(hub_path, &mut waypoints);
        }
        let mut bends = Vec::with_capacity(waypoints.len() + 3);
        bends.extend(first.arrival.bends(first.turn));
        let leave = |bends: &mut Vec<Bend>, side: Side, turn: f64| {
            let bend = bends.last_mut()?;
            bend.turn += turn;
            let disc = world_index.graph.rims.get(bend.rim).disc(side);
            let is_taut = side == bend.side && side.sign() * bend.turn >= -turn_slack(disc);
            (is_taut || disc.radius == 0.0).then_some(())
        };
        for pair in waypoints.windows(2) {
            let side = bends.last()?.side;
            let goes_on = |edge: &&WaypointEdge| match edge.sides {
                Some(sides) => sides[0] == side,
                None => side.sign() * edge.along() >= 0.0,
            };
            let edge = shortest(self.edges.get(pair[0]), pair[1]).max_by_key(goes_on)?;
            match edge.sides {
                Some([leaving, side]) => {
                    leave(&mut bends, leaving, edge.turns[0])?;
                    let rim = world_index.graph.waypoint(edge.to).rim;
                    bends.push(Bend { rim, side, turn: edge.turns[1] });
                }
                None => bends.last_mut()?.turn += edge.along(),
            }
        }
        leave(&mut bends, last.arrival.side.opposite(), -last.turn)?;
        bends.extend(last.arrival.before.map(Bend::reversed));
        Some(bends)
    }
}

/// The shortest of the edges to a waypoint, and any that tie with it. Edges are in order of their ends.
#[inline]
fn shortest(edges: &[WaypointEdge], to: u32) -> impl Iterator<Item = &WaypointEdge> {
    let edges = edges[edges.partition_point(|edge| edge.to < to)..]
        .iter()
        .take_while(move |edge| edge.to == to);
    let least = edges.clone().map(|edge| edge.length).fold(f64::INFINITY, f64::min);
    edges.filter(move |edge| edge.length <= least * TIE)
}

/// The shorter of the walk by way of a hub path and that along a rim which both ends touch. `None`
/// if the graph cannot speak for the ends.
fn shorter(
    graph: &WaypointGraph,
    [from, to]: [&Endpoint<'_>; 2],
    hub_path: Option<HubPath>,
) -> Result<Option<Walk>, Error> {
    if from.is_at_junction || to.is_at_junction {
        return Ok(None);
    }
    let mut best = hub_path.map(|hub_path| {
        let connections = [from.connections[hub_path.seeds[0]], to.connections[hub_path.seeds[1]]];
        Walk { length: hub_path.length, connections, hub_path: Some(hub_path) }
    });
    let mut bar = best.as_ref().map_or(f64::INFINITY, |walk| walk.length * TIE);
    let mut later = &to.arrivals[..];
    for first in &from.arrivals {
        later = &later[later.iter().take_while(|last| last.rim < first.rim).count()..];
        for last in later.iter().take_while(|last| last.rim == first.rim) {
            if let Some(walk) = along_a_rim(graph, *first, *last).filter(|walk| walk.length < bar) {
                (bar, best) = (walk.length, Some(walk));
            }
        }
    }
    best.map(Some).ok_or(Error::Unreachable)
}

/// The walk between two arrivals of one rim, which need not pass a waypoint.
fn along_a_rim(graph: &WaypointGraph, first: Arrival, last: Arrival) -> Option<Walk> {
    let (rims, rim, sign) = (&graph.rims, first.rim, first.side.sign());
    let disc = rims.get(rim).disc(first.side);
    let (ahead, slack) = (sign * (last.position - first.position), turn_slack(disc));
    let ahead = if rims.is_ring(rim) { (ahead + slack).rem_euclid(TAU) - slack } else { ahead };
    let is_open = || rims.section(rim, first.position) == rims.section(rim, last.position);
    (first.side != last.side && ahead >= -slack && is_open()).then(|| Walk {
        length: first.cost + disc.radius * ahead.max(0.0) + last.cost,
        connections: [
            Connection { arrival: first, turn: sign * ahead.max(0.0) },
            Connection { arrival: last, turn: 0.0 },
        ],
        hub_path: None,
    })
}

fn pieces(graph: &WaypointGraph, [from, to]: [Point; 2], bends: &[Bend]) -> Vec<Piece> {
    let mut builder = PathBuilder::new(from, 2 * bends.len() + 1);
    let bends = bends.iter().map(|bend| path_builder::Bend {
        disc: graph.rims.get(bend.rim).disc(bend.side),
        turn: bend.turn * bend.side.sign(),
    });
    builder.round(bends, to);
    builder.pieces
}

fn search(world_index: &WorldIndex, [from, to]: [Point; 2]) -> Result<Path, Error> {
    world_index.snapshot.world.find(Query::new(from, to).radius(world_index.snapshot.radius))
}
