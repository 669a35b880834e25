//! Finds where the faces of a mesh join, though they may share no vertex by number.

use std::collections::BTreeMap;

use rstar::primitives::GeomWithData;
use rstar::{AABB, RTree};

use taut::Sort;

use crate::error::{Result, fail};

pub(super) type Vertex = [f64; 3];

/// The vertices that are tried against sides: about a second's worth, and more for large meshes.
const TRIALS: usize = 1 << 25;
const TRIALS_PER_SIDE: usize = 64;

type Tree = RTree<GeomWithData<Vertex, usize>>;

pub(super) fn distance(a: Vertex, b: Vertex) -> f64 {
    (0..3).map(|axis| (a[axis] - b[axis]).powi(2)).sum::<f64>().sqrt()
}

/// For each vertex, the one that stands for all within `rounding` of it.
pub(super) fn weld(vertices: &[Vertex], rounding: f64) -> Vec<usize> {
    let tree = tree_of(vertices, 0..vertices.len());
    let mut welded = vec![None; vertices.len()];
    for (index, vertex) in vertices.iter().enumerate() {
        if welded[index].is_none() {
            near(&tree, [*vertex; 2], rounding).for_each(|it| _ = welded[it].get_or_insert(index));
        }
    }
    welded.into_iter().flatten().collect()
}

/// The parts of the faces' sides that no other face has. One side may run along several.
pub(super) fn unshared(
    sides: Vec<[usize; 2]>,
    vertices: &[Vertex],
    rounding: f64,
) -> Result<Vec<[usize; 2]>> {
    let sides = cancelled(sides);
    let mut ends = Vec::from_iter(sides.iter().map(|[from, _]| *from));
    ends.order();
    ends.dedup();
    let (tree, mut pieces) = (tree_of(vertices, ends), Vec::new());
    let mut trials = 0;
    for &[from, to] in &sides {
        let side = [vertices[from], vertices[to]];
        let nearby = near(&tree, side, rounding).inspect(|_| trials += 1);
        let others = nearby.filter(|index| ![from, to].contains(index));
        let stops = others.filter_map(|it| Some((share_along(side, vertices[it], rounding)?, it)));
        let mut stops = Vec::from_iter(stops);
        if trials > TRIALS + TRIALS_PER_SIDE * sides.len() {
            fail!("too many long edges pass too many vertices for the mesh to be a floor");
        }
        stops.order_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));
        let mut last = from;
        for next in stops.into_iter().map(|(_, index)| index).chain([to]) {
            pieces.push([std::mem::replace(&mut last, next), next]);
        }
    }
    Ok(cancelled(pieces))
}

/// The sides without the pairs that run opposite ways.
fn cancelled(sides: Vec<[usize; 2]>) -> Vec<[usize; 2]> {
    let mut surplus = BTreeMap::<_, isize>::new();
    for [from, to] in sides {
        *surplus.entry([from.min(to), from.max(to)]).or_default() += to.cmp(&from) as isize;
    }
    let copies = |([low, high], count): ([usize; 2], isize)| {
        std::iter::repeat_n(if count > 0 { [low, high] } else { [high, low] }, count.unsigned_abs())
    };
    surplus.into_iter().flat_map(copies).collect()
}

/// How far along a side a vertex is, if it is on it.
fn share_along([from, to]: [Vertex; 2], vertex: Vertex, rounding: f64) -> Option<f64> {
    let along = (0..3).map(|axis| (vertex[axis] - from[axis]) * (to[axis] - from[axis]));
    let share = along.sum::<f64>() / distance(from, to).powi(2);
    let closest = [0, 1, 2].map(|axis| from[axis] + share * (to[axis] - from[axis]));
    (0.0 < share && share < 1.0 && distance(closest, vertex) <= rounding).then_some(share)
}

fn tree_of(vertices: &[Vertex], indices: impl IntoIterator<Item = usize>) -> Tree {
    Tree::bulk_load(indices.into_iter().map(|it| GeomWithData::new(vertices[it], it)).collect())
}

/// The vertices in the box round two, grown by a margin.
fn near(tree: &Tree, [a, b]: [Vertex; 2], margin: f64) -> impl Iterator<Item = usize> {
    let low = [0, 1, 2].map(|axis| a[axis].min(b[axis]) - margin);
    let high = [0, 1, 2].map(|axis| a[axis].max(b[axis]) + margin);
    tree.locate_in_envelope(AABB::from_corners(low, high)).map(|found| found.data)
}
