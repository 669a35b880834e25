//! Joins the outlines of cells that touch, by cancelling the edges that they share.

use std::collections::HashMap;

use taut::{Point, Sort};

use crate::error::Result;
use crate::limits;

/// A vertex by its bits, which are the same for all the cells that share it.
type Vertex = [u64; 2];

/// The rings of each group of cells that touch by a side or a corner, in the order of their first
/// cells. No two cells may overlap, and all must wind the same way.
pub(super) fn merge(
    cells: impl Iterator<Item = Result<Vec<Point>>>,
) -> Result<Vec<Vec<Vec<Point>>>> {
    let (mut groups, mut open) = (DisjointSets(Vec::new()), HashMap::new());
    for outline in cells {
        let (outline, cell) = (outline?, groups.add());
        let vertices = outline.iter().map(|at| [at.x + 0.0, at.y + 0.0].map(f64::to_bits));
        for (from, to) in vertices.clone().zip(vertices.cycle().skip(1)) {
            match open.remove(&[to, from]) {
                Some(neighbour) => groups.join(cell, neighbour),
                None => _ = open.insert([from, to], cell),
            }
        }
        limits::check_vertices(open.len())?;
    }
    let mut edges = Vec::from_iter(open);
    edges.order();
    for pair in edges.windows(2).filter(|pair| pair[0].0[0] == pair[1].0[0]) {
        groups.join(pair[0].1, pair[1].1);
    }
    let (mut is_used, mut rings) = (vec![false; edges.len()], Vec::new());
    for (first, (_, cell)) in edges.iter().enumerate() {
        if !is_used[first] {
            rings.push((groups.first(*cell), corners(&ring(&edges, first, &mut is_used))));
        }
    }
    rings.order_by_key(|(group, _)| *group);
    let rings_of = |group: &[(u32, Vec<Point>)]| group.iter().map(|it| it.1.clone()).collect();
    Ok(rings.chunk_by(|a, b| a.0 == b.0).map(rings_of).collect())
}

/// Follows sorted edges, each with its cell, until they close.
fn ring(edges: &[([Vertex; 2], u32)], first: usize, is_used: &mut [bool]) -> Vec<Point> {
    let (mut ring, mut next) = (Vec::new(), Some(first));
    while let Some(index) = next.filter(|index| !is_used[*index]) {
        let ([from, to], cell) = edges[index];
        is_used[index] = true;
        ring.push(Point::from(from.map(f64::from_bits)));
        let start = edges.partition_point(|edge| edge.0[0] < to);
        let ways = (start..edges.len()).take_while(|way| edges[*way].0[0] == to);
        // Where two cells meet at a corner, going on round the other makes two hollows of it, and
        // not two corners that a search must test and reject.
        next = ways.max_by_key(|way| edges[*way].1 != cell);
    }
    ring
}

/// The vertices at which a ring turns.
fn corners(ring: &[Point]) -> Vec<Point> {
    let at = |index: usize| ring[index % ring.len()];
    let turns =
        |&index: &usize| (at(index) - at(index - 1)).cross(at(index + 1) - at(index)) != 0.0;
    (1..=ring.len()).filter(turns).map(at).collect()
}

/// Union-find. It holds each member's parent, which is never a later one.
struct DisjointSets(Vec<u32>);

impl DisjointSets {
    fn add(&mut self) -> u32 {
        let member = self.0.len() as u32;
        self.0.push(member);
        member
    }

    fn first(&mut self, mut member: u32) -> u32 {
        while self.0[member as usize] != member {
            self.0[member as usize] = self.0[self.0[member as usize] as usize];
            member = self.0[member as usize];
        }
        member
    }

    fn join(&mut self, one: u32, other: u32) {
        let (one, other) = (self.first(one), self.first(other));
        self.0[one.max(other) as usize] = one.min(other);
    }
}
