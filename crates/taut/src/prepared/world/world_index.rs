//! A world's graph with its index, and the ways through it.

use super::arc_queries::ArcQueries;
use super::bitangents::BitangentFinder;
use super::corner_queries::CornerQueries;
use super::endpoint::Endpoint;
use super::labelled_graph::LabelledGraph;
use super::rims::Rims;
use super::snapshot::{FreePoint, Snapshot};
use super::taut_edges::TautEdges;
use super::tile_visibility::TileVisibility;
use super::waypoint_graph::{WaypointGraph, weighted_graph};
use crate::prepared::index::{Buckets, HubLabels};
use crate::prepared::memory::MemoryBudget;
use crate::prepared::work::{Work, map_all};
use crate::world::path_builder::PathBuilder;
use crate::{Error, Matrix, Path, Point};

/// The fractions of the work that are done after each stage, on a typical level.
const GRAPH_DONE: f64 = 0.2;
const VISIBILITY_DONE: f64 = 0.25;
const LABELS_DONE: f64 = 0.95;

/// All that a prepared world holds.
#[derive(Debug)]
pub(super) struct WorldIndex {
    pub map: LabelledGraph,
    pub memory: MemoryBudget,
    kind: Kind,
}

/// Which queries serve: those for paths that bend at corners, or round arcs.
#[derive(Debug)]
enum Kind {
    Corners(CornerQueries),
    Arcs(ArcQueries),
}

impl WorldIndex {
    pub async fn new(mut work: Work, snapshot: Snapshot) -> Result<Self, Error> {
        work.memory.claim(snapshot.world.memory_usage())?;
        let vertices = snapshot.vertices(&work.memory)?;
        let rims = Rims::new(&mut work, &snapshot, &vertices).await?;
        work.begin_stage(GRAPH_DONE);
        let finder = BitangentFinder { snapshot: &snapshot, rims: &rims };
        let bitangents = finder.bitangents(&mut work).await?;
        let is_open = finder.open_sections(&mut work, bitangents.items()).await?;
        let (graph, edges) =
            WaypointGraph::new(&mut work, rims, bitangents.items(), &is_open).await?;
        drop(bitangents);
        let weighted = weighted_graph(&mut work, &edges).await?;
        let edges = graph.rims.all.iter().any(|rim| rim.radius > 0.0).then_some(edges);

        work.begin_stage(VISIBILITY_DONE);
        let visibility =
            TileVisibility::new(&mut work, &snapshot, &vertices, &graph, &is_open).await?;
        drop((vertices, is_open));

        work.begin_stage(LABELS_DONE);
        let mut index = HubLabels::build(&mut work, &weighted).await?;
        drop(weighted);
        let kind = match edges {
            Some(edges) => Kind::Arcs(ArcQueries {
                taut: TautEdges::new(&mut work, &graph, edges, &mut index).await?,
            }),
            None => Kind::Corners(CornerQueries::new(&mut work, &graph, &mut index).await?),
        };
        work.begin_stage(1.0);
        work.report(1.0);
        let map = LabelledGraph { snapshot, graph, index, visibility };
        Ok(Self { map, memory: work.memory, kind })
    }

    fn locate(&self, from: Point, to: Point) -> Result<[FreePoint; 2], Error> {
        let from = self.map.snapshot.locate(from).ok_or(Error::StartBlocked)?;
        Ok([from, self.map.snapshot.locate(to).ok_or(Error::GoalBlocked)?])
    }

    pub fn distance(&self, from: Point, to: Point) -> Result<f64, Error> {
        let [start, goal] = self.locate(from, to)?;
        match &self.kind {
            _ if self.map.snapshot.joins(&start, &goal) => Ok(from.distance(to)),
            Kind::Corners(corners) => corners.distance(&self.map, [&start, &goal]),
            Kind::Arcs(arcs) => arcs.distance(&self.map, [start, goal]),
        }
    }

    pub fn path(&self, from: Point, to: Point) -> Result<Path, Error> {
        let [start, goal] = self.locate(from, to)?;
        let path = match &self.kind {
            _ if self.map.snapshot.joins(&start, &goal) => {
                let mut builder = PathBuilder::new(from, 1);
                builder.line_to(to);
                Ok(Path::new(from, builder.pieces, from.distance(to), self.map.snapshot.radius))
            }
            Kind::Corners(corners) => corners.path(&self.map, [&start, &goal]),
            Kind::Arcs(arcs) => arcs.path(&self.map, [start, goal]),
        };
        Ok(Path { radius: self.map.snapshot.agent_radius, ..path? })
    }

    pub fn matrix(
        &self,
        starts: &[Point],
        goals: &[Point],
        stop: impl Fn() -> bool + Sync,
    ) -> Result<Matrix, Error> {
        let locate = |points| map_all(points, &stop, |&point| self.map.snapshot.locate(point));
        let (starts, goals) = (locate(starts)?, locate(goals)?);
        let blocked = |points: &[Option<FreePoint>]| points.iter().map(Option::is_none).collect();
        let rows = |fill: &(dyn Fn(&FreePoint, &mut [f64]) + Sync)| {
            Matrix::from_rows(blocked(&starts), blocked(&goals), &stop, |from, row| {
                starts[from].iter().for_each(|start| fill(start, row));
            })
        };
        match &self.kind {
            Kind::Corners(corners) => {
                let labels =
                    map_all(&goals, &stop, |goal| Some(corners.label(&self.map, goal.as_ref()?)))?;
                let buckets = Buckets::new(&self.map.index, labels.iter().map(Option::as_ref));
                rows(&|start, row| corners.fill_row(&self.map, start, &goals, &buckets, row))
            }
            Kind::Arcs(arcs) => {
                let endpoint = |point: &FreePoint| {
                    Endpoint::new(&self.map, &arcs.taut, point.clone()).with_label()
                };
                let endpoints = map_all(&goals, &stop, |goal| goal.as_ref().map(endpoint))?;
                rows(&|start, row| {
                    let from = endpoint(start);
                    for (distance, to) in row.iter_mut().zip(&endpoints) {
                        *distance = match to {
                            Some((to, _)) if self.map.snapshot.joins(start, &to.point) => {
                                start.at.distance(to.point.at)
                            }
                            Some(to) => arcs
                                .distance_between(&self.map, [&from, to])
                                .unwrap_or(f64::INFINITY),
                            None => f64::INFINITY,
                        };
                    }
                })
            }
        }
    }
}
