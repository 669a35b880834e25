//! Queries where rims have a radius: an agent with a width, or a world with circles.
//!
//! The shortest walk through the graph is never longer than the shortest path. So if it is a real
//! path it is the answer, and in the rare case that it is not, the ordinary search gives one.

use std::f64::consts::TAU;

use super::endpoint::{Arrival, Bend, Connection, Endpoint};
use super::labelled_graph::LabelledGraph;
use super::snapshot::{FreePoint, turn_slack};
use super::taut_edges::{TIE, TautEdges, shortest};
use super::waypoint_graph::{WaypointEdge, WaypointGraph};
use crate::Piece;
use crate::geometry::Side;
use crate::prepared::index::{HubPath, Label, best_hub_path};
use crate::world::path_builder::{self, PathBuilder};
use crate::{Error, Path, Point, Query};

/// After so many of the best tangents have proved blocked, it is quicker to test them all.
const RETRIES: usize = 12;
/// Room for the waypoints of most paths.
const USUAL_WAYPOINTS: usize = 64;

/// The queries on a graph whose rims have a radius.
#[derive(Debug)]
pub(super) struct ArcQueries {
    pub taut: TautEdges,
}

/// The shortest walk between two endpoints.
struct Walk {
    length: f64,
    /// At either end, the arrival and the turn after it.
    connections: [Connection; 2],
    /// `None` if the arrivals are on one rim, and the first turn leads to the second.
    hub_path: Option<HubPath>,
}

impl ArcQueries {
    pub fn distance(&self, map: &LabelledGraph, ends: [FreePoint; 2]) -> Result<f64, Error> {
        let points = [ends[0].at, ends[1].at];
        self.length(map, points, self.walk(map, ends)?)
    }

    /// The distance between two endpoints that have been tested, with their labels.
    pub fn distance_between(
        &self,
        map: &LabelledGraph,
        [from, to]: [&(Endpoint<'_>, Label); 2],
    ) -> Result<f64, Error> {
        let walk = shorter(&map.graph, [&from.0, &to.0], from.1.best_hub_path(&map.index, &to.1))?;
        self.length(map, [from.0.point.at, to.0.point.at], walk)
    }

    fn length(
        &self,
        map: &LabelledGraph,
        ends: [Point; 2],
        walk: Option<Walk>,
    ) -> Result<f64, Error> {
        match walk.filter(|walk| self.bends(map, walk).is_some()) {
            Some(walk) => Ok(walk.length),
            None => Ok(search(map, ends)?.length()),
        }
    }

    pub fn path(&self, map: &LabelledGraph, ends: [FreePoint; 2]) -> Result<Path, Error> {
        let points = [ends[0].at, ends[1].at];
        let path = self.walk(map, ends)?.and_then(|walk| {
            let pieces = pieces(&map.graph, points, &self.bends(map, &walk)?);
            Some(Path::new(points[0], pieces, walk.length, map.snapshot.radius))
        });
        path.map_or_else(|| search(map, points), Ok)
    }

    /// As [`shorter`]. Only the tangents that the walk takes from its ends are tested.
    fn walk(&self, map: &LabelledGraph, ends: [FreePoint; 2]) -> Result<Option<Walk>, Error> {
        let [mut from, mut to] = ends.map(|point| Endpoint::new(map, &self.taut, point));
        let best = |from: &Endpoint<'_>, to: &Endpoint<'_>| {
            shorter(&map.graph, [from, to], best_hub_path(&map.index, &from.seeds, &to.seeds))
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
    fn bends(&self, map: &LabelledGraph, walk: &Walk) -> Option<Vec<Bend>> {
        let ([first, last], mut waypoints) =
            (walk.connections, Vec::with_capacity(USUAL_WAYPOINTS));
        if let Some(hub_path) = &walk.hub_path {
            map.index.unpack(hub_path, &mut waypoints);
        }
        let mut bends = Vec::with_capacity(waypoints.len() + 3);
        bends.extend(first.arrival.bends(first.turn));
        let leave = |bends: &mut Vec<Bend>, side: Side, turn: f64| {
            let bend = bends.last_mut()?;
            bend.turn += turn;
            let disc = map.graph.rims.get(bend.rim).disc(side);
            let is_taut = side == bend.side && side.sign() * bend.turn >= -turn_slack(disc);
            (is_taut || disc.radius == 0.0).then_some(())
        };
        for pair in waypoints.windows(2) {
            let side = bends.last()?.side;
            let goes_on = |edge: &&WaypointEdge| match edge.sides {
                Some(sides) => sides[0] == side,
                None => side.sign() * edge.along() >= 0.0,
            };
            let edge = shortest(self.taut.edges.get(pair[0]), pair[1]).max_by_key(goes_on)?;
            match edge.sides {
                Some([leaving, side]) => {
                    leave(&mut bends, leaving, edge.turns[0])?;
                    let rim = map.graph.waypoint(edge.to).rim;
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

fn search(map: &LabelledGraph, [from, to]: [Point; 2]) -> Result<Path, Error> {
    map.snapshot.world.find(Query::new(from, to).radius(map.snapshot.radius))
}
