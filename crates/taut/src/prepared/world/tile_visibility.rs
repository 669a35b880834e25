//! For each tile of a world without circles, the corners to which a path from there may run first.
//!
//! Whatever its radius, an agent with a clear tangent to a corner's rim also sees the corner.
//! Tiles serve as the cells of Euclidean hub labeling (Du, Shen and Cheema, 2023), but ours list
//! corners, and leave the labels with those.

use std::f64::consts::{E, FRAC_PI_2, PI};

use super::snapshot::{NodeId, Snapshot};
use super::tiles::{BeamScratch, Lattice, Tiles};
use super::waypoint_graph::{WaypointGraph, whole_sections};
use crate::geometry::angle::{bearing, direction};
use crate::geometry::{Side, max, min};
use crate::prepared::lists::Lists;
use crate::prepared::memory::{BudgetVec, MemoryBudget};
use crate::prepared::work::{Task, Work};
use crate::{Bounds, Error, Point};

/// An angle that outweighs the rounding of a bearing to `f32`.
const SLACK: f64 = 1e-6;

/// If the average piece of an outline shares its tile with more, a scan is quicker than the tiles.
const MAX_PIECES_PER_TILE: u64 = 300;

/// A beam from a corner, as it enters a tile.
#[derive(Clone, Copy, Debug, Default)]
struct VisibleCorner {
    target_and_side: u32,
    /// Its bearings as seen from the tile, from -2 to 2.
    middle: f32,
    half_width: f32,
}

/// A potentially visible set of corners for each tile.
#[derive(Debug)]
pub(super) struct TileVisibility {
    pub tiles: Tiles,
    corners: Lists<VisibleCorner>,
}

/// Finding the tiles that see the open sections of a rim.
struct BeamTracer<'a> {
    tiles: &'a Tiles,
    graph: &'a WaypointGraph,
    is_open: &'a [bool],
}

impl Task for BeamTracer<'_> {
    type Scratch = BeamScratch;
    type Output = BudgetVec<(u32, VisibleCorner)>;

    fn scratch(&self, _: &MemoryBudget) -> BeamScratch {
        BeamScratch::default()
    }

    async fn run(
        &self,
        index: usize,
        scratch: &mut BeamScratch,
        work: &mut Work,
    ) -> Result<Self::Output, Error> {
        let (number, rims) = (index as u32, &self.graph.rims);
        let (rim, mut seen, mut outcome) = (rims.get(number), work.memory.empty(), Ok(()));
        let waypoints = self.graph.waypoints.range(number).start as u32..;
        let mut effort = 64;
        for (waypoint, section) in waypoints.zip(whole_sections(rims, number, self.is_open)) {
            let target = if rim.radius > 0.0 { number } else { waypoint };
            let range = [max(section.range[0], -SLACK), min(section.range[1], rim.span + SLACK)];
            for side in Side::BOTH.into_iter().filter(|_| range[0] < range[1]) {
                let backwards = rim.base + if side == Side::Left { PI } else { 0.0 };
                let [from, to] = range.map(|position| bearing(direction(backwards + position)));
                // The rim round a lone point is a whole turn, which bearings alone cannot tell from none.
                let laps = ((from + (range[1] - range[0]) / FRAC_PI_2 - to) / 4.0).round();
                let wedge = [from, to + 4.0 * laps];
                // From nearby, the corner is up to a quarter turn aside from the tangent to its rim.
                let widened = |distance: f64| {
                    let aside = if rim.radius > 0.0 {
                        min(FRAC_PI_2 * rim.radius / distance, 1.0)
                    } else {
                        0.0
                    };
                    if side == Side::Left {
                        [wedge[0], wedge[1] + aside]
                    } else {
                        [wedge[0] - aside, wedge[1]]
                    }
                };
                self.tiles.trace_beams(rim.center, widened(0.0), scratch, |tile, beam| {
                    let wanted = widened(self.tiles.lattice.distance_to(rim.center, tile));
                    let (from, to) = (max(beam[0], wanted[0]), min(beam[1], wanted[1]));
                    let corner = VisibleCorner {
                        target_and_side: 2 * target + side as u32,
                        middle: ((0.5 * (from + to) + 4.0) % 4.0 - 2.0) as f32,
                        half_width: (0.5 * (to - from) + SLACK) as f32,
                    };
                    if from <= to && outcome.is_ok() {
                        outcome = seen.push((tile, corner));
                    }
                    effort += 24;
                });
            }
        }
        seen.trim();
        work.spend(effort).await;
        outcome.map(|()| seen)
    }
}

impl TileVisibility {
    /// `None` if tiles of one size do not suit the world.
    pub async fn new(
        work: &mut Work,
        snapshot: &Snapshot,
        vertices: &[NodeId],
        graph: &WaypointGraph,
        is_open: &[bool],
    ) -> Result<Option<Self>, Error> {
        if graph.rims.all.iter().any(|rim| rim.radius > snapshot.radius) {
            return Ok(None);
        }
        // Paths often start some way outside an endless world's obstacles. An odd border also
        // keeps the tiles' sides away from round numbers, where points like to be.
        let (border, thirds) = if snapshot.is_endless() { (E / 12.0, 3) } else { (E / 900.0, 2) };
        let over = |bounds: Bounds| {
            let border = border * max(bounds.width(), bounds.height()) + snapshot.radius;
            Lattice::over(bounds.grown(border), 64 + vertices.len() * thirds / 3)
        };
        let Some(lattice) = snapshot.bounds().and_then(over) else { return Ok(None) };
        let edge = |index: usize| snapshot.edge(vertices[index]);
        let tiles = Tiles::new(work, lattice, vertices.len(), edge).await?;
        let mut pairs = 0;
        work.repeat(0..lattice.count(), 1, |tile| {
            pairs += (tiles.pieces.get(tile as u32).len() as u64).pow(2);
            Ok(())
        })
        .await?;
        if pairs > MAX_PIECES_PER_TILE * tiles.pieces.items().len() as u64 {
            return Ok(None);
        }

        let count = graph.rims.all.len();
        let (mut seen, mut total) = (work.memory.with_capacity(count)?, 0);
        work.each(&BeamTracer { tiles: &tiles, graph, is_open }, count, |_, tiles| {
            total += tiles.len();
            seen.push(tiles).map(|()| 1)
        })
        .await?;
        let sources = (count, 1 + 4 * total / count.max(1));
        let of_rim = |rim: usize| seen[rim].iter().copied();
        let corners = Lists::gather(work, tiles.lattice.count(), sources, of_rim).await?;
        work.discard(seen).await;
        Ok(Some(Self { tiles, corners }))
    }

    /// Reports each target that a point in a tile may have a clear tangent to, with the side on
    /// which that passes, and the bearing of its corner. A target is a rim if it has a radius, and
    /// otherwise a waypoint, to which few of the tangents are not clear.
    #[inline]
    pub fn for_each(
        &self,
        (point, tile): (Point, u32),
        place_of: impl Fn(u32) -> Point,
        occluders: &mut Vec<Occluder>,
        mut report: impl FnMut(u32, Side, f64),
    ) {
        let lattice = &self.tiles.lattice;
        let (here, margin) = (lattice.localize(point), lattice.margin);
        occluders.clear();
        let pieces = self.tiles.pieces.get(tile).iter();
        occluders
            .extend(pieces.filter_map(|piece| Occluder::new(piece.map(|end| end - here), margin)));
        for corner in self.corners.get(tile) {
            let target = corner.target_and_side / 2;
            let step = (place_of(target) - point) * lattice.scale;
            let (size, bearing) = (step.x.abs() + step.y.abs(), bearing(step));
            let apart = (bearing - f64::from(corner.middle)).abs();
            let outside = min(apart, 4.0 - apart) - f64::from(corner.half_width);
            if outside * size <= margin
                && !occluders.iter().any(|occluder| occluder.hides(step, margin * size))
            {
                report(target, Side::BOTH[corner.target_and_side as usize % 2], bearing);
            }
        }
    }
}

/// A piece of an outline, as seen from the origin.
#[derive(Clone, Copy)]
pub(super) struct Occluder {
    /// Counter-clockwise.
    ends: [Point; 2],
    /// What `cross` with the step between the ends gives for a point that is just behind it.
    depth: f64,
}

impl Occluder {
    /// `None` if the piece may touch the origin's lines of sight edge on.
    #[inline]
    fn new([a, b]: [Point; 2], margin: f64) -> Option<Self> {
        let (area, doubt) = (a.cross(b), 2.0 * margin * (b - a).magnitude());
        let ends = if area > 0.0 { [a, b] } else { [b, a] };
        (area.abs() > doubt).then_some(Self { ends, depth: area.abs() + doubt })
    }

    /// Whether the way to a point crosses it beyond doubt.
    #[inline]
    fn hides(&self, point: Point, doubt: f64) -> bool {
        let (first, second) = (self.ends[0].cross(point), point.cross(self.ends[1]));
        (first > doubt) & (second > doubt) & (first + second > self.depth)
    }
}
