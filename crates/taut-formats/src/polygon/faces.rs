//! The faces of a plane graph in which every vertex has an even number of edges.
//!
//! Such faces alternate between inside and outside. Half-edge `2i` runs along edge `i` from its
//! lesser end, and `2i + 1` runs back. Each belongs to the cycle round the face on its left.

use std::collections::BTreeMap;

use taut::{Point, Sort};

use super::{BoxTree, box_tree, boxes_at, compare, is_anticlockwise, orientation};

/// The faces that are inside, each as its shell and then its holes.
pub(super) fn polygons(edges: &[[Point; 2]]) -> Vec<Vec<Vec<Point>>> {
    let graph = Graph::new(edges);
    let mut polygons = BTreeMap::<usize, Vec<Vec<Point>>>::new();
    let mut places = vec![None; graph.last_exits.len()];
    for (cycle, face) in graph.cycles.iter().zip(graph.faces()) {
        if let Some(Face { is_inside: true, id }) = face {
            polygons.entry(id).or_default().extend(graph.simple_rings(cycle, &mut places));
        }
    }
    polygons.values_mut().for_each(|rings| rings.order_by_cached_key(|r| !is_anticlockwise(r)));
    polygons.into_values().collect()
}

#[derive(Clone, Copy)]
struct Face {
    /// The cycle round its outside.
    id: usize,
    is_inside: bool,
}

const ENDLESS_FACE: Face = Face { id: usize::MAX, is_inside: false };

struct Graph<'a> {
    edges: &'a [[Point; 2]],
    /// For each vertex in order, the half-edge from it that is furthest anticlockwise from south.
    last_exits: Vec<usize>,
    cycles: Vec<Vec<usize>>,
    /// By half-edge.
    cycle_of: Vec<usize>,
    vertex_of: Vec<usize>,
}

impl<'a> Graph<'a> {
    fn new(edges: &'a [[Point; 2]]) -> Self {
        let (count, start) = (2 * edges.len(), |half: usize| edges[half / 2][half % 2]);
        let mut exits = Vec::from_iter(0..count);
        exits.order_by(|&a, &b| {
            let turn = || orientation(start(a), start(b ^ 1), start(a ^ 1)) + 0.0;
            let by_vertex = compare(start(a), start(b));
            by_vertex.then((a % 2).cmp(&(b % 2))).then_with(|| turn().total_cmp(&0.0))
        });
        let (mut next, mut vertex_of, mut last_exits) = (vec![0; count], vec![0; count], vec![]);
        for fan in exits.chunk_by(|&a, &b| start(a) == start(b)) {
            let mut clockwise = fan[fan.len() - 1];
            for &exit in fan {
                (next[exit ^ 1], vertex_of[exit]) = (clockwise, last_exits.len());
                clockwise = exit;
            }
            last_exits.push(clockwise);
        }
        let (mut cycles, mut cycle_of) = (Vec::new(), vec![usize::MAX; count]);
        for mut half in 0..count {
            let mut cycle = Vec::new();
            while cycle_of[half] == usize::MAX {
                cycle_of[half] = cycles.len();
                cycle.push(half);
                half = next[half];
            }
            cycles.extend((!cycle.is_empty()).then_some(cycle));
        }
        Self { edges, last_exits, cycles, cycle_of, vertex_of }
    }

    fn start(&self, half: usize) -> Point {
        self.edges[half / 2][half % 2]
    }

    /// The face of each cycle.
    ///
    /// A connected part is first met at its least vertex, where the last exit has the part's
    /// outside on its left. That is the face above the next edge down, which was met before.
    fn faces(&self) -> Vec<Option<Face>> {
        let mut faces = vec![None::<Face>; self.cycles.len()];
        let mut tree = None;
        let bottom = self.edges.iter().flatten().map(|end| end.y).fold(f64::INFINITY, f64::min);
        for (vertex, &exit) in self.last_exits.iter().enumerate() {
            let outer = self.cycle_of[exit];
            if faces[outer].is_some() {
                continue;
            }
            let below = (vertex > 0).then(|| {
                let tree = tree.get_or_insert_with(|| box_tree(self.edges.iter().copied()));
                self.edge_below(tree, exit, bottom)
            });
            let around = below.flatten().and_then(|edge| faces[self.cycle_of[2 * edge]]);
            let around = around.unwrap_or(ENDLESS_FACE);
            faces[outer] = Some(around);
            let mut open = vec![(outer, around.is_inside)];
            while let Some((cycle, is_inside)) = open.pop() {
                for id in self.cycles[cycle].iter().map(|half| self.cycle_of[half ^ 1]) {
                    if faces[id].is_none() {
                        faces[id] = Some(Face { id, is_inside: !is_inside });
                        open.push((id, !is_inside));
                    }
                }
            }
        }
        faces
    }

    /// The first edge under the start of a half-edge, on a ray that passes just right of it.
    fn edge_below(&self, tree: &BoxTree, half: usize, bottom: f64) -> Option<usize> {
        let point = self.start(half);
        let offset = |edge: usize, at| orientation(self.edges[edge][0], self.edges[edge][1], at);
        // The edge that starts later has an end over or under the other.
        let higher = |a: usize, b: usize| {
            let (first, later) = (a.min(b), a.max(b));
            let offsets = self.edges[later].map(|end| offset(first, end));
            if offsets.iter().find(|offset| **offset != 0.0) > Some(&0.0) { later } else { first }
        };
        // The ray grows, so that it meets few edges beyond the one that is wanted.
        let mut reach = point.distance(self.start(half ^ 1)).max(f64::MIN_POSITIVE);
        loop {
            let end = Point::new(point.x, point.y - reach);
            let is_under =
                |&edge: &usize| self.edges[edge][1].x > point.x && offset(edge, point) > 0.0;
            let highest = boxes_at(tree, [end, point]).filter(is_under).reduce(higher);
            if end.y < bottom || highest.is_some_and(|edge| offset(edge, end) <= 0.0) {
                return highest;
            }
            reach *= 4.0;
        }
    }

    /// A cycle cut at the vertices that it passes twice. `places` is scratch, by vertex.
    fn simple_rings(&self, cycle: &[usize], places: &mut [Option<usize>]) -> Vec<Vec<Point>> {
        let (mut rings, mut path) = (Vec::new(), Vec::new());
        for &half in cycle.iter().chain(cycle.first()) {
            if let Some(place) = places[self.vertex_of[half]] {
                let ring = path.drain(place..).map(|half: usize| {
                    places[self.vertex_of[half]] = None;
                    self.start(half)
                });
                rings.push(ring.collect());
            }
            places[self.vertex_of[half]] = Some(path.len());
            path.push(half);
        }
        path.into_iter().for_each(|half| places[self.vertex_of[half]] = None);
        rings
    }
}
