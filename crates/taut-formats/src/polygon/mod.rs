//! Rings under the even-odd rule as polygons that are valid in the Simple Features model.
//!
//! The rings are cut where they meet ([`noding`]), and the faces of the plane graph that results
//! are traced ([`faces`]). Every test is exact, and only a crossing is a new, rounded vertex.

mod faces;
mod noding;

use std::cmp::Ordering;

use taut::{Bounds, Point};

/// What some rings enclose.
#[derive(Debug, Default)]
pub(crate) struct Region {
    /// Each with its anticlockwise shell and then its clockwise holes. They share no edge.
    pub polygons: Vec<Vec<Vec<Point>>>,
    /// The edges that are run through an even number of times, and so enclose nothing.
    pub lines: Vec<[Point; 2]>,
    /// The rings that are a single point.
    pub points: Vec<Point>,
    /// Whether the rings cross nowhere between their vertices, and have no part twice.
    is_plain: bool,
}

impl Region {
    /// `None` if the rings are too tangled to be cut apart in reasonable time.
    pub fn of(rings: &[&[Point]]) -> Option<Self> {
        let (edges, have_crossings) = noding::node(rings)?;
        let (odd, even): (Vec<_>, Vec<_>) = edges.iter().partition(|edge| edge.count % 2 == 1);
        let ends = |edges: Vec<&noding::Edge>| Vec::from_iter(edges.iter().map(|edge| edge.ends));
        let points = rings.iter().filter(|ring| ring.iter().all(|point| *point == ring[0]));
        let points = Vec::from_iter(points.filter_map(|ring| ring.first().copied()));
        Some(Self {
            is_plain: !have_crossings && points.is_empty() && edges.iter().all(|e| e.count == 1),
            polygons: faces::polygons(&ends(odd)),
            lines: ends(even),
            points,
        })
    }

    /// Whether its rings were so many valid polygons already, apart from their order and winding.
    pub fn was_valid(&self, polygons: usize, rings: usize) -> bool {
        self.is_plain
            && self.polygons.len() == polygons
            && self.polygons.iter().map(Vec::len).sum::<usize>() == rings
    }

    pub fn area(&self) -> f64 {
        self.polygons.iter().flatten().map(|ring| signed_area(ring)).sum()
    }
}

/// Whether a ring is the outermost of a valid polygon's rings.
pub(crate) fn is_shell(ring: &[Point], rings: &[&[Point]]) -> bool {
    Bounds::around(ring) == Bounds::around(rings.iter().copied().flatten())
}

/// Positive for a ring that runs anticlockwise.
pub(crate) fn signed_area(ring: &[Point]) -> f64 {
    let fan = ring.windows(2).map(|ends| orientation(ring[0], ends[0], ends[1]));
    fan.sum::<f64>() / 2.0
}

/// Exact for a ring that does not touch itself.
pub(crate) fn is_anticlockwise(ring: &[Point]) -> bool {
    let least = ring.iter().enumerate().min_by(|a, b| compare(*a.1, *b.1));
    let Some((index, &corner)) = least else { return true };
    let mut others = ring[index..].iter().chain(&ring[..index]).filter(|point| **point != corner);
    match (others.next(), others.next_back()) {
        (Some(&next), Some(&previous)) => orientation(previous, corner, next) >= 0.0,
        _ => true,
    }
}

/// Positive if `point` is left of the line from `from` to `to`. The sign is exact.
pub(crate) fn orientation(from: Point, to: Point, point: Point) -> f64 {
    let [from, to, point] = [from, to, point].map(|Point { x, y }| robust::Coord { x, y });
    robust::orient2d(from, to, point)
}

/// By x, and then by y.
fn compare(a: Point, b: Point) -> Ordering {
    (a.x, a.y).partial_cmp(&(b.x, b.y)).unwrap_or(Ordering::Equal)
}

/// Boxes, each with its place in a list.
pub(crate) type BoxTree =
    rstar::RTree<rstar::primitives::GeomWithData<rstar::primitives::Rectangle<[f64; 2]>, usize>>;

/// A tree of the boxes that have some pairs of opposite corners.
pub(crate) fn box_tree(corners: impl IntoIterator<Item = [Point; 2]>) -> BoxTree {
    use rstar::primitives::{GeomWithData, Rectangle};

    let boxes = corners.into_iter().map(|[a, b]| Rectangle::from_corners(a.into(), b.into()));
    BoxTree::bulk_load(boxes.zip(0..).map(|(area, index)| GeomWithData::new(area, index)).collect())
}

/// The places of the boxes that meet the one with two opposite corners.
pub(crate) fn boxes_at(tree: &BoxTree, [a, b]: [Point; 2]) -> impl Iterator<Item = usize> {
    let area = rstar::AABB::from_corners(a.into(), b.into());
    tree.locate_in_envelope_intersecting(area).map(|found| found.data)
}
