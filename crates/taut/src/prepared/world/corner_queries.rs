//! Queries where no rim has a radius: a point agent among polygons and walls.
//!
//! Every walk through the graph is then a real path.

use std::f64::consts::FRAC_PI_2;

use super::labelled_graph::LabelledGraph;
use super::snapshot::{FreePoint, TangentFinder};
use super::tile_visibility::Occluder;
use super::waypoint_graph::WaypointGraph;
use crate::geometry::Side;
use crate::geometry::angle::{bearing, direction};
use crate::pool::{PoolSlot, Pooled, Reusable};
use crate::prepared::index::{Buckets, HubLabels, HubPath, Label, Seed, best_hub_path};
use crate::prepared::memory::BudgetVec;
use crate::prepared::work::Work;
use crate::world::path_builder::PathBuilder;
use crate::{Error, Path, Point};

/// After so many of the best tangents have proved blocked, it is quicker to test them all.
const RETRIES: usize = 4;

/// A key is a byte for a whole turn.
const KEYS_PER_QUARTER: f64 = 64.0;

/// What a query needs of a waypoint.
#[derive(Clone, Copy, Debug)]
struct CornerInfo {
    at: Point,
    /// The bearing that leads into the corner. At a tip that tells no sides apart.
    inward: Option<f32>,
}

impl CornerInfo {
    /// A bearing's place in the turn counter-clockwise from the inward one.
    #[inline]
    fn key(&self, bearing: f64) -> Option<u8> {
        let turn = bearing - f64::from(self.inward?);
        Some((KEYS_PER_QUARTER * if turn < 0.0 { turn + 4.0 } else { turn }) as u8)
    }
}

/// The queries on a graph whose rims are points.
#[derive(Debug)]
pub(super) struct CornerQueries {
    corners: BudgetVec<CornerInfo>,
}

/// A tangent from an end of the path to a waypoint, which may not be clear.
#[derive(Clone, Copy)]
struct Connection {
    waypoint: u32,
    side: Side,
    bearing: f64,
}

/// A thread's memory for one query after another.
#[derive(Default)]
struct Scratch {
    connections: Vec<Connection>,
    occluders: Vec<Occluder>,
    nodes: Vec<u32>,
    finder: TangentFinder,
}

impl Reusable for Scratch {
    fn retire(&mut self) -> usize {
        let lists = self.connections.retire() + self.occluders.retire() + self.nodes.retire();
        lists + self.finder.heap_bytes()
    }
}

thread_local!(static SCRATCH: PoolSlot<Scratch> = const { PoolSlot::new(None) });

impl CornerQueries {
    /// Also sorts the labels, so that the hubs to which a path can go on tautly lie together.
    pub async fn new(
        work: &mut Work,
        graph: &WaypointGraph,
        index: &mut HubLabels,
    ) -> Result<Self, Error> {
        let mut corners = work.memory.with_capacity(index.len())?;
        work.repeat(0..index.len(), 16, |waypoint| {
            let rim = graph.rims.get(graph.waypoint(waypoint as u32).rim);
            let inward = bearing(direction(rim.base + 0.5 * rim.span + FRAC_PI_2)) as f32;
            corners
                .push(CornerInfo { at: rim.center, inward: (!rim.is_needle()).then_some(inward) })
        })
        .await?;
        for (waypoint, corner) in (0..).zip(corners.iter()) {
            let key =
                |next: u32| corner.key(bearing(corners[next as usize].at - corner.at)).unwrap_or(0);
            index.sort_label(waypoint, key)?;
            work.spend(16 * index.label(waypoint).len()).await;
        }
        Ok(Self { corners })
    }

    fn add_connections(&self, map: &LabelledGraph, point: &FreePoint, scratch: &mut Scratch) {
        let Scratch { connections, occluders, finder, .. } = scratch;
        if let Some((visibility, tile)) = map.tile_at(point.at) {
            let place_of = |waypoint: u32| self.corners[waypoint as usize].at;
            return visibility.for_each(
                (point.at, tile),
                place_of,
                occluders,
                |waypoint, side, bearing| {
                    connections.push(Connection { waypoint, side, bearing });
                },
            );
        }
        let graph = &map.graph;
        connections.extend(map.snapshot.tangents_at(point, finder).iter().filter_map(
            |(node, line)| {
                let (rim, side) = (graph.rims.find(*node), node.side());
                let position = graph.rims.get(rim).position_of(line, side);
                let (waypoint, _) = graph.next_waypoint(rim, side, position, 0.0)?;
                Some(Connection { waypoint, side, bearing: bearing(line.direction) })
            },
        ));
    }

    fn is_clear(map: &LabelledGraph, point: &FreePoint, connection: &Connection) -> bool {
        let rim = map.graph.rims.get(map.graph.waypoint(connection.waypoint).rim);
        map.snapshot.reaches(point, rim.node(connection.side))
    }

    /// Gives only the hubs for which the path bends round the corner, not away from it.
    #[inline]
    fn seed<'a>(&self, index: &'a HubLabels, from: Point, connection: &Connection) -> Seed<'a> {
        let corner = &self.corners[connection.waypoint as usize];
        let key = corner
            .key(connection.bearing)
            .map(|key| key.saturating_add_signed(-connection.side.sign() as i8));
        Seed {
            cost: from.distance(corner.at),
            entries: index.entries_beyond(connection.waypoint, connection.side, key),
        }
    }

    /// The shortest way by at least one corner. Only the tangents that it takes are tested.
    fn detour(
        &self,
        map: &LabelledGraph,
        ends: [&FreePoint; 2],
        scratch: &mut Scratch,
    ) -> Result<HubPath, Error> {
        scratch.connections.clear();
        self.add_connections(map, ends[0], scratch);
        let starts = scratch.connections.len();
        self.add_connections(map, ends[1], scratch);
        scratch
            .connections
            .iter()
            .for_each(|connection| map.index.prefetch(connection.waypoint, connection.side));
        let connections = scratch.connections.iter().enumerate();
        let end_of = |connection: usize| ends[usize::from(connection >= starts)];
        let mut seeds: Vec<_> = connections
            .map(|(number, connection)| self.seed(&map.index, end_of(number).at, connection))
            .collect();
        let is_blocked = |&connection: &usize| {
            !Self::is_clear(map, end_of(connection), &scratch.connections[connection])
        };
        let best = |seeds: &[Seed<'_>]| {
            best_hub_path(&map.index, &seeds[..starts], &seeds[starts..]).ok_or(Error::Unreachable)
        };
        for _ in 0..RETRIES {
            let hub_path = best(&seeds)?;
            match [hub_path.seeds[0], starts + hub_path.seeds[1]].into_iter().find(is_blocked) {
                Some(connection) => seeds[connection].entries = &[],
                None => return Ok(hub_path),
            }
        }
        (0..seeds.len()).filter(is_blocked).for_each(|connection| seeds[connection].entries = &[]);
        best(&seeds)
    }

    pub fn distance(&self, map: &LabelledGraph, ends: [&FreePoint; 2]) -> Result<f64, Error> {
        Ok(self.detour(map, ends, &mut Pooled::from(&SCRATCH))?.length)
    }

    pub fn path(&self, map: &LabelledGraph, ends: [&FreePoint; 2]) -> Result<Path, Error> {
        let scratch = &mut *Pooled::from(&SCRATCH);
        let hub_path = self.detour(map, ends, scratch)?;
        map.index.unpack(&hub_path, &mut scratch.nodes);
        let mut builder = PathBuilder::new(ends[0].at, scratch.nodes.len() + 1);
        scratch
            .nodes
            .iter()
            .for_each(|&waypoint| builder.line_to(self.corners[waypoint as usize].at));
        builder.line_to(ends[1].at);
        Ok(Path::new(ends[0].at, builder.pieces, hub_path.length, map.snapshot.radius))
    }

    pub fn label(&self, map: &LabelledGraph, point: &FreePoint) -> Label {
        let scratch = &mut *Pooled::from(&SCRATCH);
        scratch.connections.clear();
        self.add_connections(map, point, scratch);
        let clear =
            scratch.connections.iter().filter(|connection| Self::is_clear(map, point, connection));
        let seeds: Vec<_> =
            clear.map(|connection| self.seed(&map.index, point.at, connection)).collect();
        Label::new(&map.index, &seeds)
    }

    /// Fills in the distances from a point to some goals, whose labels are in the buckets.
    pub fn fill_row(
        &self,
        map: &LabelledGraph,
        from: &FreePoint,
        goals: &[Option<FreePoint>],
        buckets: &Buckets,
        row: &mut [f64],
    ) {
        buckets.relax(&self.label(map, from), row);
        let view =
            map.visibility.as_ref().and_then(|visibility| visibility.tiles.view_from(from.at));
        for (distance, goal) in row.iter_mut().zip(goals) {
            if let Some(goal) = goal
                && view.as_ref().is_none_or(|may_see| may_see(goal.at))
                && map.snapshot.joins(from, goal)
            {
                *distance = from.at.distance(goal.at);
            }
        }
    }
}
