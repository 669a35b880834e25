//! The Steiner graph (Lanthier, Maheshwari and Sack, 1997): any two points of a cell are joined.

use std::collections::HashMap;
use std::hash::{BuildHasherDefault, Hash, Hasher};
use std::ops::Range;

use super::legs::Ground;
use super::partition::Partition;
use super::steiner::{SteinerPoint, sample};
use crate::geometry::Segment;
use crate::world::id::IdHasher;
use crate::{Arc, Piece, Point};

/// A point agent is searched for as a disc of this many times the partition's slack. It then never
/// touches anything, and the rules of contact are left to the exact search.
const POINT_RADIUS: f64 = 16.0;

#[derive(Clone, Debug)]
pub(super) struct Node {
    pub point: SteinerPoint,
    /// Where [`Graph::homes`] lists the cells that it is in or on.
    pub homes: Range<u32>,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Cell {
    /// The nodes in it and on its sides.
    pub nodes: Vec<u32>,
    /// Each arc, in both directions, with the nodes at its ends.
    pub arcs: Vec<([u32; 2], Piece)>,
    pub has_obstacles: bool,
    is_sampled: bool,
    /// Whether its neighbours have been sampled too, so that it has all its nodes.
    pub is_complete: bool,
}

#[derive(Clone, Debug)]
pub(super) struct Graph {
    pub partition: Partition,
    pub nodes: Vec<Node>,
    pub homes: Vec<usize>,
    pub cells: Vec<Cell>,
    /// The nodes by their rounded coordinates.
    by_place: HashMap<Place, u32, BuildHasherDefault<IdHasher>>,
}

/// Coordinates as multiples of a tiny unit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Place([u64; 2]);

impl Hash for Place {
    /// Round coordinates differ only in their high bits, which this brings down.
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        let [x, y] = self.0;
        let mixed = x.wrapping_mul(0x9e37_79b9_7f4a_7c15) ^ y.wrapping_mul(0xc2b2_ae3d_27d4_eb4f);
        hasher.write_u64(mixed.swap_bytes());
    }
}

impl Graph {
    pub fn new(partition: Partition) -> Self {
        let (nodes, homes, cells, by_place) = Default::default();
        Self { partition, nodes, homes, cells, by_place }
    }

    /// The same ground with the radius that the graph keeps.
    pub fn widened<'a>(&self, ground: Ground<'a>) -> Ground<'a> {
        Ground { radius: ground.radius.max(POINT_RADIUS * self.partition.slack), ..ground }
    }

    /// Adds a node to every cell that it touches.
    pub fn add(&mut self, ground: Ground<'_>, point: SteinerPoint) -> u32 {
        let (node, first) = (self.nodes.len() as u32, self.homes.len());
        self.partition.add_cells(ground, Segment::new(point.at, point.at), &mut self.homes);
        self.cells.resize_with(self.partition.extent(), Cell::default);
        self.homes[first..].iter().for_each(|&cell| self.cells[cell].nodes.push(node));
        self.nodes.push(Node { point, homes: first as u32..self.homes.len() as u32 });
        node
    }

    /// Adds the nearest point on each side of a node's cells. From a start or a goal that is close
    /// to a side, the way to the Steiner points there may be many times as long.
    pub fn add_feet(&mut self, ground: Ground<'_>, node: usize) {
        let at = self.nodes[node].point.at;
        for home in self.nodes[node].homes.clone() {
            for (side, _) in self.partition.shape(self.homes[home as usize]).clone().sides() {
                let toward = side.offset_from(at);
                if toward.length() > self.partition.slack && side.from != side.to {
                    let step = (side.to - side.from).unit() * toward.length();
                    self.node_at(ground, SteinerPoint { at: at + toward, step });
                }
            }
        }
    }

    /// Gives a cell all its nodes.
    pub fn complete(&mut self, ground: Ground<'_>, cell: usize) {
        if std::mem::replace(&mut self.cells[cell].is_complete, true) {
            return;
        }
        let mut neighbours = vec![cell];
        for (side, _) in self.partition.shape(cell).clone().sides() {
            self.partition.add_cells(ground, side, &mut neighbours);
        }
        self.cells.resize_with(self.partition.extent(), Cell::default);
        neighbours.into_iter().for_each(|cell| self.sample(ground, cell));
    }

    fn sample(&mut self, ground: Ground<'_>, cell: usize) {
        if std::mem::replace(&mut self.cells[cell].is_sampled, true) {
            return;
        }
        let wide = self.widened(ground);
        let samples = sample(wide, wide.radius > ground.radius, &self.partition, cell);
        self.cells[cell].has_obstacles = samples.has_obstacles;
        for point in samples.points {
            self.node_at(ground, point);
        }
        for arc in samples.arcs {
            let ends = [arc.from, arc.to].map(|at| SteinerPoint { at, step: Point::default() });
            let [first, last] = ends.map(|end| self.node_at(ground, end));
            let [from, to] = [first, last].map(|node| self.nodes[node as usize].point.at);
            let piece = Piece::Arc(Arc { from, to, ..arc });
            self.cells[cell]
                .arcs
                .extend([([first, last], piece), ([last, first], piece.reversed())]);
        }
    }

    /// The node at a place, which may have been added with other rounding.
    fn node_at(&mut self, ground: Ground<'_>, point: SteinerPoint) -> u32 {
        let unit = 0.25 * self.partition.slack;
        let place = Place([point.at.x, point.at.y].map(|part| (part / unit) as i64 as u64));
        if let Some(&node) = self.by_place.get(&place) {
            return node;
        }
        let node = self.add(ground, point);
        self.by_place.insert(place, node);
        node
    }
}
