//! Joins an end of a path to the graph, where rims have a radius.

use super::labelled_graph::LabelledGraph;
use super::snapshot::{FreePoint, TangentFinder, turn_slack};
use super::taut_edges::TautEdges;
use super::tile_visibility::Occluder;
use crate::geometry::{Disc, Side, Tangent};
use crate::pool::{PoolSlot, Pooled, Reusable};
use crate::prepared::index::{Label, Seed};
use crate::sort::Sort;

/// Room for the tangents that most points have.
const USUAL_ARRIVALS: usize = 64;
/// An angle that outweighs the rounding of a position on a rim.
const POSITION_SLACK: f64 = 1e-9;

/// A path's way round one rim.
#[derive(Clone, Copy, Debug)]
pub(super) struct Bend {
    pub rim: u32,
    pub side: Side,
    /// The angle, counter-clockwise.
    pub turn: f64,
}

impl Bend {
    pub fn reversed(self) -> Self {
        Self { side: self.side.opposite(), turn: -self.turn, ..self }
    }
}

/// An arrival at a rim from an end of the path.
#[derive(Clone, Copy, Debug)]
pub(super) struct Arrival {
    /// The one bend before it, if there is one.
    pub before: Option<Bend>,
    pub rim: u32,
    pub side: Side,
    pub position: f64,
    /// Infinite once the first tangent has proved blocked.
    pub cost: f64,
}

impl Arrival {
    /// Its bends, if it goes on to turn so far.
    pub fn bends(self, turn: f64) -> impl Iterator<Item = Bend> {
        self.before.into_iter().chain([Bend { rim: self.rim, side: self.side, turn }])
    }

    /// Where its first tangent leads.
    fn first(&self) -> (u32, Side) {
        self.before.map_or((self.rim, self.side), |bend| (bend.rim, bend.side))
    }
}

/// A way from an arrival round to a waypoint.
#[derive(Clone, Copy, Debug)]
pub(super) struct Connection {
    pub arrival: Arrival,
    pub turn: f64,
}

/// An end of a path with its ways into the graph. It serves as a start and as a goal.
pub(super) struct Endpoint<'a> {
    map: &'a LabelledGraph,
    pub point: FreePoint,
    /// In order of their rims.
    pub arrivals: Vec<Arrival>,
    pub connections: Vec<Connection>,
    /// One for each connection.
    pub seeds: Vec<Seed<'a>>,
    /// Whether all its tangents are known to be clear.
    is_tested: bool,
    /// Whether it lies on a rim as a point agent, so that the rim's cuts do not bind it.
    pub is_at_junction: bool,
}

impl Reusable for (TangentFinder, Vec<Occluder>) {
    fn retire(&mut self) -> usize {
        self.0.heap_bytes() + self.1.retire()
    }
}

impl<'a> Endpoint<'a> {
    pub fn new(map: &'a LabelledGraph, taut: &TautEdges, point: FreePoint) -> Self {
        thread_local!(static SCRATCH: PoolSlot<(TangentFinder, Vec<Occluder>)> = const { PoolSlot::new(None) });
        let (rims, (finder, occluders)) = (&map.graph.rims, &mut *Pooled::from(&SCRATCH));
        let (mut arrivals, mut is_at_junction) = (Vec::with_capacity(USUAL_ARRIVALS), false);
        let mut arrival = |number: u32, side: Side, line: &Tangent| {
            let rim = rims.get(number);
            let (position, slack) = (rim.position_of(line, side), line.wobble + POSITION_SLACK);
            if (-slack..=rim.span + slack).contains(&position) {
                is_at_junction |= point.junction_angle(rim.disc(side)) > 0.0;
                arrivals.push(Arrival {
                    before: None,
                    rim: number,
                    side,
                    position,
                    cost: line.length,
                });
            }
        };
        let tile = map.tile_at(point.at);
        if let Some((visibility, tile)) = tile {
            visibility.for_each(
                (point.at, tile),
                |rim| rims.get(rim).center,
                occluders,
                |rim, side, _| {
                    let line = Disc::point(point.at).tangent_to(rims.get(rim).disc(side));
                    line.inspect(|line| arrival(rim, side, line));
                },
            );
        } else {
            for (node, line) in map.snapshot.tangents_at(&point, finder) {
                arrival(rims.find(node), node.side(), &line);
            }
        }

        let (connections, seeds) =
            (Vec::with_capacity(arrivals.len()), Vec::with_capacity(arrivals.len()));
        let is_tested = tile.is_none();
        let mut endpoint =
            Self { map, point, arrivals, connections, seeds, is_tested, is_at_junction };
        (0..endpoint.arrivals.len())
            .for_each(|index| endpoint.add_connections(taut, endpoint.arrivals[index]));
        endpoint.arrivals.order_by_key(|arrival| arrival.rim);
        endpoint
    }

    fn add_connections(&mut self, taut: &TautEdges, arrival: Arrival) {
        let graph = &self.map.graph;
        let (disc, sign) = (graph.rims.get(arrival.rim).disc(arrival.side), arrival.side.sign());
        let slack = turn_slack(disc);
        let next = graph.next_waypoint(arrival.rim, arrival.side, arrival.position, slack);
        let Some((waypoint, turn)) = next else { return };
        let spread = graph.waypoint(waypoint).spread();
        if arrival.cost >= 2.0 * disc.radius * spread || sign * turn > 0.5 * spread {
            return self.add_connection(taut, Connection { arrival, turn }, waypoint);
        }
        // From so near the rim, doubling back would pay. So only the ways ahead are used.
        for edge in taut.edges.get(waypoint) {
            let bend = Bend { rim: arrival.rim, side: arrival.side, turn: turn + edge.turns[0] };
            match edge.sides {
                None if sign * edge.along() > 0.0 => {
                    self.add_connection(
                        taut,
                        Connection { arrival, turn: turn + edge.along() },
                        edge.to,
                    );
                }
                Some([leaving, side]) if leaving == arrival.side && sign * bend.turn >= -slack => {
                    let target = graph.waypoint(edge.to);
                    let last_arc = graph.rims.get(target.rim).radius * side.sign() * edge.turns[1];
                    let arrival = Arrival {
                        before: Some(bend),
                        rim: target.rim,
                        side,
                        position: target.position() - edge.turns[1],
                        cost: arrival.cost + disc.radius * sign * turn + edge.length - last_arc,
                    };
                    self.arrivals.push(arrival);
                    self.add_connection(taut, Connection { arrival, turn: edge.turns[1] }, edge.to);
                }
                _ => {}
            }
        }
    }

    fn add_connection(&mut self, taut: &TautEdges, connection: Connection, waypoint: u32) {
        let (LabelledGraph { graph, index, .. }, Connection { arrival, turn }) =
            (self.map, connection);
        let cost = arrival.cost + graph.rims.get(arrival.rim).radius * arrival.side.sign() * turn;
        let key = taut.first_taut_key(graph, waypoint, arrival.side, -turn);
        self.connections.push(connection);
        self.seeds.push(Seed { cost, entries: index.entries_beyond(waypoint, arrival.side, key) });
    }

    /// Whether an arrival's first tangent is clear. If not, all that rests on it is withdrawn.
    pub fn test(&mut self, arrival: &Arrival) -> bool {
        let is_clear = self.is_tested || self.reaches(arrival);
        if !is_clear {
            self.withdraw(arrival.first());
        }
        is_clear
    }

    pub fn test_all(&mut self) {
        for index in 0..self.arrivals.len() {
            let arrival = self.arrivals[index];
            if arrival.before.is_none() && arrival.cost.is_finite() {
                self.test(&arrival);
            }
        }
        self.is_tested = true;
    }

    /// The endpoint with all its tangents tested, and its label, for use in many queries.
    pub fn with_label(mut self) -> (Self, Label) {
        self.test_all();
        self.arrivals.retain(|arrival| arrival.cost.is_finite());
        let label = Label::new(&self.map.index, &self.seeds);
        (self, label)
    }

    fn reaches(&self, arrival: &Arrival) -> bool {
        let (rim, side) = arrival.first();
        self.map.snapshot.reaches(&self.point, self.map.graph.rims.get(rim).node(side))
    }

    fn withdraw(&mut self, first: (u32, Side)) {
        for arrival in self.arrivals.iter_mut().filter(|arrival| arrival.first() == first) {
            arrival.cost = f64::INFINITY;
        }
        for (connection, seed) in self.connections.iter().zip(&mut self.seeds) {
            if connection.arrival.first() == first {
                seed.entries = &[];
            }
        }
    }
}
