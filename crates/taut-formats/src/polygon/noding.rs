//! Cuts edges where they meet, so that any two share at most an end.

use taut::{Point, Sort};

use super::{box_tree, boxes_at, compare, orientation};

/// A rounded crossing bends its edges, which may then cross others. That dies out in a few passes.
const PASSES: usize = 12;
/// Up to this many edges, trying every pair is faster than building a tree.
const FEW_EDGES: usize = 32;
/// The pairs of edges that are tried: about a second's worth, and more for large outlines.
const PAIRS: usize = 1 << 25;
const PAIRS_PER_EDGE: usize = 64;
/// Each crossing becomes several vertices, so this bounds the memory.
const CROSSINGS: usize = 1 << 20;
/// A crossing this close to an end, as a share of the coordinates, is that end. It is a quarter
/// of the distance at which a search takes things to touch.
const SNAP: f64 = 4.0 * f64::EPSILON;

#[derive(Clone, Copy)]
pub(super) struct Edge {
    /// The lesser end first.
    pub ends: [Point; 2],
    /// How often the rings run through it.
    pub count: usize,
}

impl Edge {
    fn new(a: Point, b: Point, count: usize) -> Option<Self> {
        (a != b).then(|| Self { ends: if compare(a, b).is_lt() { [a, b] } else { [b, a] }, count })
    }

    /// Whether a point on its line is between its ends.
    fn spans(&self, point: Point) -> bool {
        compare(self.ends[0], point).is_lt() && compare(point, self.ends[1]).is_lt()
    }
}

/// The edges of some rings once they are cut, and whether any crossed.
pub(super) fn node(rings: &[&[Point]]) -> Option<(Vec<Edge>, bool)> {
    let sides = rings.iter().flat_map(|ring| ring.iter().zip(ring.iter().cycle().skip(1)));
    let mut edges = merged(sides.filter_map(|(a, b)| Edge::new(*a, *b, 1)).collect());
    let pairs_left = PAIRS + PAIRS_PER_EDGE * edges.len();
    let mut cutter = Cutter { cuts: Vec::new(), crossings: 0, pairs_left };
    for _ in 0..PASSES {
        cutter.find_cuts(&edges)?;
        if cutter.cuts.is_empty() {
            return Some((edges, cutter.crossings > 0));
        }
        edges = merged(cutter.apply(&edges));
    }
    None
}

fn merged(mut edges: Vec<Edge>) -> Vec<Edge> {
    edges.order_by(|a, b| compare(a.ends[0], b.ends[0]).then(compare(a.ends[1], b.ends[1])));
    edges.dedup_by(|edge, kept| {
        let is_same = edge.ends == kept.ends;
        kept.count += if is_same { edge.count } else { 0 };
        is_same
    });
    edges
}

struct Cutter {
    /// Each with the index of its edge.
    cuts: Vec<(usize, Point)>,
    crossings: usize,
    pairs_left: usize,
}

impl Cutter {
    fn find_cuts(&mut self, edges: &[Edge]) -> Option<()> {
        if edges.len() <= FEW_EDGES {
            let mut pairs = (0..edges.len()).flat_map(|a| (0..a).map(move |b| [a, b]));
            return pairs.try_for_each(|pair| self.meet(edges, pair));
        }
        let tree = box_tree(edges.iter().map(|edge| edge.ends));
        edges.iter().enumerate().try_for_each(|(a, edge)| {
            boxes_at(&tree, edge.ends).filter(|b| *b < a).try_for_each(|b| self.meet(edges, [a, b]))
        })
    }

    fn meet(&mut self, edges: &[Edge], [a, b]: [usize; 2]) -> Option<()> {
        self.pairs_left = self.pairs_left.checked_sub(1)?;
        let offsets = [(a, b), (b, a)].map(|(line, other)| {
            let [from, to] = edges[line].ends;
            edges[other].ends.map(|end| {
                let offset = orientation(from, to, end);
                if offset == 0.0 && edges[line].spans(end) {
                    self.cuts.push((line, end));
                }
                offset
            })
        });
        if offsets.iter().all(|[from, to]| from.min(*to) < 0.0 && from.max(*to) > 0.0) {
            let [from, to] = offsets[1];
            let point = crossing(edges[a].ends, edges[b].ends, from / (from - to));
            self.cuts.extend([(a, point), (b, point)]);
            self.crossings += 1;
        }
        (self.crossings <= CROSSINGS).then_some(())
    }

    fn apply(&mut self, edges: &[Edge]) -> Vec<Edge> {
        let along = |&(index, point): &(usize, Point)| {
            let [from, to] = edges[index].ends;
            (point.x - from.x) * (to.x - from.x) + (point.y - from.y) * (to.y - from.y)
        };
        self.cuts.retain(|(index, point)| !edges[*index].ends.contains(point));
        self.cuts.order_by(|a, b| {
            a.0.cmp(&b.0).then(along(a).total_cmp(&along(b))).then(compare(a.1, b.1))
        });
        let (mut cuts, mut pieces) = (self.cuts.drain(..).peekable(), Vec::new());
        for (index, &Edge { ends: [mut from, last], count }) in edges.iter().enumerate() {
            let stops = std::iter::from_fn(|| cuts.next_if(|cut| cut.0 == index));
            for to in stops.map(|(_, point)| point).chain([last]) {
                pieces.extend(Edge::new(from, to, count));
                from = to;
            }
        }
        pieces
    }
}

/// The point at `share` of the way along `a`, where `b` crosses it.
fn crossing(a: [Point; 2], b: [Point; 2], share: f64) -> Point {
    let point = a[0] + (a[1] - a[0]) * share;
    // This keeps an edge that lies along an axis on it.
    let clamp = |value: f64, from: f64, to: f64| value.clamp(from.min(to), from.max(to));
    let point = Point::new(clamp(point.x, b[0].x, b[1].x), clamp(point.y, b[0].y, b[1].y));
    let ends = [a[0], a[1], b[0], b[1]];
    let reach = SNAP * ends.iter().map(|end| end.x.abs().max(end.y.abs())).fold(0.0, f64::max);
    ends.into_iter().find(|end| end.distance(point) <= reach).unwrap_or(point)
}
