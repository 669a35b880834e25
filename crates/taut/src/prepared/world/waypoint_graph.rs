//! A world's graph. Its nodes are waypoints: points on rims, at which nearby tangents meet.
//!
//! A waypoint for every tangent would be exact, and far too many. So tangents share one, and each
//! pays the signed arc between it and them. A real path then costs just its length. Other walks
//! double back on a rim, and waypoints are kept so narrow that a real path beats these: two
//! tangents of a waypoint cross well before either ends, and no obstacle fits between one and the
//! rim. Such a walk can still tie with a real path, so each that a query takes is checked.

use std::f64::consts::TAU;

use super::bitangents::Bitangent;
use super::rims::Rims;
use crate::Error;
use crate::geometry::Side;
use crate::prepared::index::{Edge, Graph, NONE};
use crate::prepared::lists::Lists;
use crate::prepared::work::Work;
use crate::sort::Sort;

/// A node of the graph.
#[derive(Clone, Copy, Debug)]
pub(super) struct Waypoint {
    pub rim: u32,
    pub section: u32,
    /// The lowest and the highest position that it serves. It stands midway.
    pub range: [f64; 2],
}

impl Waypoint {
    #[inline]
    pub fn position(&self) -> f64 {
        0.5 * (self.range[0] + self.range[1])
    }

    #[inline]
    pub fn spread(&self) -> f64 {
        self.range[1] - self.range[0]
    }
}

/// The way from one waypoint to another.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct WaypointEdge {
    pub to: u32,
    pub length: f64,
    /// How it passes the two rims. `None` if it stays on one.
    pub sides: Option<[Side; 2]>,
    /// The angles that it turns counter-clockwise, on the first rim and on the second.
    pub turns: [f64; 2],
}

impl WaypointEdge {
    /// The angle that it turns counter-clockwise, if it stays on one rim.
    #[inline]
    pub fn along(&self) -> f64 {
        self.turns[0] + self.turns[1]
    }

    fn both_ways(self, from: u32) -> [(u32, Self); 2] {
        let sides = self.sides.map(|[first, second]| [second.opposite(), first.opposite()]);
        let turns = [-self.turns[1], -self.turns[0]];
        [(from, self), (self.to, Self { to: from, sides, turns, ..self })]
    }
}

/// The rims, and the waypoints on them.
#[derive(Debug)]
pub(super) struct WaypointGraph {
    pub rims: Rims,
    /// For each rim, its waypoints in order of position. A node's number is its place among all.
    pub waypoints: Lists<Waypoint>,
}

impl WaypointGraph {
    /// Also gives each waypoint's edges, in order of their ends.
    pub async fn new(
        work: &mut Work,
        rims: Rims,
        bitangents: &[Bitangent],
        is_open: &[bool],
    ) -> Result<(Self, Lists<WaypointEdge>), Error> {
        let is_open_bitangent = |bitangent: &&Bitangent| {
            is_open[rims.section(bitangent.rims[0], bitangent.positions[0]) as usize]
        };
        let mut ends = Lists::gather(work, rims.all.len(), (bitangents.len(), 8), |index| {
            let bitangent = bitangents.get(index).filter(is_open_bitangent).into_iter();
            bitangent.flat_map(move |bitangent| {
                [0, 1].map(|end| (bitangent.rims[end], (index as u32, end as u8)))
            })
        })
        .await?;

        let mut waypoints = Lists::new(&work.memory);
        let mut end_waypoints = work.tabulate(bitangents.len(), |_| [NONE; 2]).await?;
        for rim in 0..rims.all.end() {
            let position = |&(bitangent, end): &(u32, u8)| {
                bitangents[bitangent as usize].positions[usize::from(end)]
            };
            let ends = ends.get_mut(rim);
            ends.sort_unstable_by(|a, b| position(a).total_cmp(&position(b)));
            let tangents = ends.chunk_by(|a, b| position(a) == position(b)).map(|alike| {
                let lengths = alike.iter().map(|end| bitangents[end.0 as usize].length);
                (position(&alike[0]), lengths.fold(f64::INFINITY, f64::min))
            });
            let own = match rims.get(rim).radius {
                0.0 => whole_sections(&rims, rim, is_open),
                _ => clusters(&rims, rim, tangents),
            };
            for end in ends.iter() {
                let before = own.partition_point(|waypoint| waypoint.range[1] < position(end));
                end_waypoints[end.0 as usize][usize::from(end.1)] =
                    (waypoints.items().len() + before) as u32;
            }
            waypoints.push(own)?;
            work.spend(16 + 32 * ends.len()).await;
        }
        drop(ends);

        let graph = Self { rims, waypoints };
        let count = graph.waypoints.items().len();
        let mut edges = Lists::gather(work, count, (bitangents.len() + count, 16), |index| {
            let edge = match index.checked_sub(bitangents.len()) {
                None => graph.edge_along(&bitangents[index], end_waypoints[index]),
                Some(waypoint) => graph.edge_round(waypoint as u32),
            };
            edge.into_iter().flat_map(|(from, edge)| edge.both_ways(from))
        })
        .await?;
        for waypoint in 0..count as u32 {
            edges.get_mut(waypoint).order_by_key(|edge| edge.to);
            work.spend(1 + 8 * edges.get(waypoint).len()).await;
        }
        Ok((graph, edges))
    }

    #[inline]
    pub fn waypoint(&self, waypoint: u32) -> &Waypoint {
        &self.waypoints.items()[waypoint as usize]
    }

    fn edge_along(
        &self,
        bitangent: &Bitangent,
        [from, to]: [u32; 2],
    ) -> Option<(u32, WaypointEdge)> {
        if from == NONE {
            return None;
        }
        let turns = [
            bitangent.positions[0] - self.waypoint(from).position(),
            self.waypoint(to).position() - bitangent.positions[1],
        ];
        let arc = |end: usize| {
            self.rims.get(bitangent.rims[end]).radius * bitangent.sides[end].sign() * turns[end]
        };
        let length = bitangent.length + arc(0) + arc(1);
        debug_assert!(length >= 0.0, "a waypoint is too wide for {bitangent:?}");
        Some((from, WaypointEdge { to, length, sides: Some(bitangent.sides), turns }))
    }

    /// The edge to the next waypoint counter-clockwise.
    fn edge_round(&self, from: u32) -> Option<(u32, WaypointEdge)> {
        let here = self.waypoint(from);
        let all = self.waypoints.range(here.rim);
        let (to, lap) = match from + 1 {
            next if (next as usize) < all.end => (next, 0.0),
            _ if self.rims.is_ring(here.rim) && all.len() > 1 => (all.start as u32, TAU),
            _ => return None,
        };
        let turn = self.waypoint(to).position() - here.position() + lap;
        let edge = WaypointEdge {
            to,
            length: self.rims.get(here.rim).radius * turn,
            sides: None,
            turns: [turn, 0.0],
        };
        (self.waypoint(to).section == here.section).then_some((from, edge))
    }

    /// The first waypoint that a path meets as it goes round from a position, and the angle that it
    /// turns counter-clockwise to get there.
    pub fn next_waypoint(
        &self,
        rim: u32,
        side: Side,
        position: f64,
        slack: f64,
    ) -> Option<(u32, f64)> {
        let (own, first) = (self.waypoints.get(rim), self.waypoints.range(rim).start);
        let index = match side {
            Side::Left => own.partition_point(|waypoint| waypoint.range[1] < position - slack),
            Side::Right => own
                .partition_point(|waypoint| waypoint.range[0] <= position + slack)
                .wrapping_sub(1),
        };
        let (index, lap) = match side {
            _ if index < own.len() || !self.rims.is_ring(rim) => (index, 0.0),
            Side::Left => (0, TAU),
            Side::Right => (own.len().checked_sub(1)?, -TAU),
        };
        let waypoint = own
            .get(index)
            .filter(|waypoint| waypoint.section == self.rims.section(rim, position))?;
        Some(((first + index) as u32, waypoint.position() - position + lap))
    }
}

/// The waypoints of a rim that is a point: one for each section that a tangent can touch.
pub(super) fn whole_sections(rims: &Rims, rim: u32, is_open: &[bool]) -> Vec<Waypoint> {
    let waypoints = rims.sections(rim).map(|(section, [from, to])| Waypoint {
        rim,
        section,
        range: [from.max(-1.0), to.min(TAU)],
    });
    let span = rims.get(rim).span;
    let is_touched = |[from, to]: [f64; 2]| from < to && from <= span + 0.5 && to >= -0.5;
    waypoints
        .filter(|waypoint| is_open[waypoint.section as usize] && is_touched(waypoint.range))
        .collect()
}

/// Gives waypoints to the tangents of a rim, which come as distinct positions in order, each with
/// the least length of a tangent there.
fn clusters(rims: &Rims, rim: u32, tangents: impl Iterator<Item = (f64, f64)>) -> Vec<Waypoint> {
    let (mut waypoints, mut shortest) = (Vec::<Waypoint>::new(), 0.0_f64);
    for (position, length) in tangents {
        let section = rims.section(rim, position);
        shortest = shortest.min(length);
        let widest = (0.5 * shortest / rims.get(rim).radius).min(rims.get(rim).widest);
        match waypoints.last_mut() {
            Some(last) if last.section == section && position - last.range[0] <= widest => {
                last.range[1] = position;
            }
            _ => {
                waypoints.push(Waypoint { rim, section, range: [position; 2] });
                shortest = length;
            }
        }
    }
    waypoints
}

/// The edges with their lengths alone, for the hub labels.
pub(super) async fn weighted_graph(
    work: &mut Work,
    edges: &Lists<WaypointEdge>,
) -> Result<Graph, Error> {
    let effort = 1 + 2 * edges.items().len() / edges.len().max(1);
    Lists::gather(work, edges.len(), (edges.len(), effort), |from| {
        edges
            .get(from as u32)
            .iter()
            .map(move |&WaypointEdge { to, length, .. }| (from as u32, Edge { to, length }))
    })
    .await
}
