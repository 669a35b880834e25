//! The area within a budget across terrain, one convex cell of even cost at a time.
//!
//! Within a cell, each Steiner point covers what it sees with the budget that it has left. Between
//! the points of a side that would leave scallops, so the straight front between them is added.

use super::fans::Fans;
use crate::area::sides;
use crate::geometry::{Segment, max, min, tolerance};
use crate::sort::Sort;
use crate::world::bvh::bits;
use crate::world::sight::Cone;
use crate::world::terrain::{CostMap, Spread, SpreadCell};
use crate::{Bounds, Piece, Point};

/// The share of its width by which a cell overlaps its neighbours, so that rounding leaves no crack.
const OVERLAP: f64 = 1e-6;
/// The share of the allowed error below which a scallop or a point's own gain is not worth a ring.
const NEGLIGIBLE: f64 = 1.0 / 16.0;
/// How often the gap between two Steiner points may be halved.
const HALVINGS: u32 = 6;

/// The parts into which an arc between two Steiner points is divided where the budget runs out.
const ARC_PARTS: u32 = 8;

/// A place in a cell, and how far the rest of the budget takes the agent there. That is below 0 for
/// a place beyond the budget.
#[derive(Clone, Copy)]
struct Source {
    at: Point,
    range: f64,
}

/// Makes the rings of the cells that a search has entered.
pub(super) struct Cells<'a> {
    pub fans: Fans<'a>,
    pub spread: &'a Spread,
    pub costs: &'a CostMap,
    pub budget: f64,
    /// The cost by which a front may be off.
    pub allowance: f64,
}

impl Cells<'_> {
    pub fn rings(&self, cell: &SpreadCell) -> Vec<Vec<Point>> {
        let farthest = |at: Point| cell.vertices.iter().map(|it| it.distance(at)).fold(0.0, max);
        let covers_all = |source: &Source| source.range >= farthest(source.at);
        let all = Vec::from_iter(cell.points.iter().map(|it| self.source(cell, it.at, it.cost)));
        let bounds = Bounds::around(&cell.vertices).unwrap_or(Bounds::EMPTY);
        let margin = OVERLAP * bounds.girth();
        if !cell.has_obstacles && all.iter().any(covers_all) {
            let Bounds { min, max } = bounds.grown(margin);
            let around = vec![min, Point::new(max.x, min.y), max, Point::new(min.x, max.y)];
            return vec![clipped(around, cell, margin)];
        }

        let (mut sources, mut rings) = (all.clone(), Vec::new());
        if all.iter().all(covers_all) {
            // The corners of the cell's free area see all of it.
            let corners = all
                .iter()
                .zip(&cell.points)
                .filter(|(_, point)| point.is_corner || !self.is_clear(&[point.at]));
            sources = corners.map(|(source, _)| *source).collect();
        } else {
            sources.extend(self.along_arcs(cell));
            let slack = 64.0 * tolerance(bounds.magnitude()) + NEGLIGIBLE * margin;
            for side in sides(&cell.vertices) {
                let mut row = all.clone();
                row.retain(|source| side.distance(source.at) <= slack);
                row.order_by(|a, b| side.from.distance(a.at).total_cmp(&side.from.distance(b.at)));
                for pair in row.windows(2) {
                    self.bridge(cell, [pair[0], pair[1]], HALVINGS, (&mut sources, &mut rings));
                }
            }
        }
        let negligible = NEGLIGIBLE * self.allowance / cell.cost;
        sources.retain(|source| source.range > negligible);
        if !cell.has_obstacles {
            sources = undominated(sources, negligible);
        }
        rings.extend(sources.iter().map(|&Source { at, range }| {
            self.fans.horizon(Cone::all_round(at), min(range, 1.5 * farthest(at)))
        }));
        rings.into_iter().map(|ring| clipped(ring, cell, margin)).collect()
    }

    fn source(&self, cell: &SpreadCell, at: Point, cost: f64) -> Source {
        Source { at, range: (self.budget - cost) / cell.cost }
    }

    /// More sources on the arcs near which the budget runs out, as none sees round its own rim.
    fn along_arcs(&self, cell: &SpreadCell) -> impl Iterator<Item = Source> {
        let is_last =
            |(arc, cost): &&(Piece, f64)| cost + 2.0 * arc.length() * cell.cost > self.budget;
        cell.arcs.iter().filter(is_last).flat_map(move |&(arc, cost)| {
            let along = move |part| arc.length() * f64::from(part) / f64::from(ARC_PARTS);
            let parts = (1..ARC_PARTS).map(along);
            parts.map(move |along| self.source(cell, arc.point_at(along), cost + along * cell.cost))
        })
    }

    /// Fills the scallop between two neighbours on a side that has the cell on its left: with a
    /// straight front if the cost between them is linear and nothing is in the way, and otherwise
    /// with more sources.
    fn bridge(
        &self,
        cell: &SpreadCell,
        [first, last]: [Source; 2],
        halvings: u32,
        (sources, rings): (&mut Vec<Source>, &mut Vec<Vec<Point>>),
    ) {
        let (gap, allowance) = (first.at.distance(last.at), self.allowance / cell.cost);
        let (least, most) = (min(first.range, last.range), max(first.range, last.range));
        let is_shallow = gap * gap <= 8.0 * NEGLIGIBLE * allowance * max(least, 0.0);
        if is_shallow || most + 0.5 * gap <= 0.0 || gap <= NEGLIGIBLE * allowance {
            return;
        }
        let (Fans { scene, radius, .. }, at) = (self.fans, (first.at + last.at) * 0.5);
        let Some(cost) = self.spread.cost_at((scene, self.costs, radius), at) else { return };
        let middle = self.source(cell, at, cost);
        if (middle.range - 0.5 * (least + most)).abs() <= allowance {
            let Some(band) = band(first, last) else { return };
            if !cell.has_obstacles || self.is_clear(&clipped(band.clone(), cell, 0.0)) {
                return rings.push(band);
            }
        }
        sources.push(middle);
        for half in [[first, middle], [middle, last]].into_iter().filter(|_| halvings > 0) {
            self.bridge(cell, half, halvings - 1, (sources, rings));
        }
    }

    /// Whether the agent fits everywhere in a convex ring, given that it does somewhere.
    fn is_clear(&self, ring: &[Point]) -> bool {
        let Some(bounds) = Bounds::around(ring) else { return true };
        let (area, mut is_clear) = (bounds.grown(self.fans.radius * (1.0 + OVERLAP)), true);
        self.fans.scene.for_each_in(area, |chain| {
            for edge in bits(chain.edges_in(area)).map(|corner| chain.edge(corner)) {
                let is_near = |side: Segment| {
                    let [a, b] = side.closest_pair(edge);
                    a.distance(b) <= self.fans.radius + chain.radius + chain.tolerance
                };
                let holds =
                    |side: Segment| (side.to - side.from).cross(edge.from - side.from) >= 0.0;
                is_clear &= !sides(ring).any(is_near) && !sides(ring).all(holds);
            }
        });
        is_clear
    }
}

/// The area between the segment that joins two sources and the tangent to their discs on its left.
/// `None` if their discs hold it.
fn band(first: Source, last: Source) -> Option<Vec<Point>> {
    let along = last.at - first.at;
    let cosine = (first.range - last.range) / along.length();
    if cosine.abs() >= 1.0 || max(first.range, last.range) <= 0.0 {
        return None;
    }
    let ray = along.unit() * cosine + along.unit().left() * (1.0 - cosine * cosine).sqrt();
    let spent =
        Source { at: first.at + along * (first.range / (first.range - last.range)), range: 0.0 };
    let [first, last] = [first, last].map(|end| if end.range < 0.0 { spent } else { end });
    Some(vec![first.at, last.at, last.at + ray * last.range, first.at + ray * first.range])
}

/// Leaves out each source whose disc lies within another's, to some slack.
fn undominated(mut sources: Vec<Source>, slack: f64) -> Vec<Source> {
    sources.order_by(|a, b| b.range.total_cmp(&a.range));
    let mut kept: Vec<Source> = Vec::new();
    for source in sources {
        if !kept
            .iter()
            .any(|other| other.at.distance(source.at) + source.range <= other.range + slack)
        {
            kept.push(source);
        }
    }
    kept
}

/// The part of a ring that is within a margin of a cell (Sutherland and Hodgman, 1974).
fn clipped(ring: Vec<Point>, cell: &SpreadCell, margin: f64) -> Vec<Point> {
    cell.lines.iter().fold(ring, |ring, &(origin, along)| {
        let mut inside = Vec::with_capacity(ring.len() + 1);
        for Segment { from, to } in sides(&ring) {
            let [a, b] = [from, to].map(|end| along.cross(end - origin) + margin);
            inside.extend((a >= 0.0).then_some(from));
            inside.extend(((a >= 0.0) != (b >= 0.0)).then(|| from + (to - from) * (a / (a - b))));
        }
        inside
    })
}
