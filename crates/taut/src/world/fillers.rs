//! The shapes that fill the seams which rounding leaves between outlines.

use std::ops::ControlFlow;

use super::bvh::{Chain, ObstacleIndex, bits};
use super::capsule::Capsule;
use super::sight::Part;
use crate::geometry::{Segment, convex_hull, max};
use crate::sort::Sort;
use crate::{Obstacle, Point};

/// Visits the edges and circles of an index that may be within `width` of a chain's edge.
pub(super) fn for_each_near(
    index: &ObstacleIndex,
    (chain, corner): (&Chain, usize),
    width: f64,
    mut visit: impl FnMut(Part),
) {
    let near = Capsule::new(chain.edge(corner), chain.radius + width);
    let visit_chain = |other: usize| {
        let other = &index.chains[other];
        // Copies of one shape, such as those that wait for a pose, have no seam between them.
        if other.owner == chain.owner || (other.x, other.y) != (chain.x, chain.y) {
            bits(near.edges(other)).for_each(|corner| visit(Part::of(other, corner)));
        }
        ControlFlow::<()>::Continue(())
    };
    let _ = index.tree.walk_lanes(index.tree.root(), |node| near.lanes(node), visit_chain);
}

/// The corners of the convex shape that joins two parts wherever they are within `width`: a sliver
/// between edges that run side by side, or a line across a pinch. `None` if there is no seam.
pub(super) fn between(one: Part, other: Part, width: f64) -> Option<Vec<Point>> {
    let tolerance = max(one.tolerance(), other.tolerance());
    let (mut contacts, mut count, mut has_gap) = ([[Point::default(); 2]; 4], 0, false);
    for (own, across) in [(one, other), (other, one)] {
        for end in [own.edge.from, own.edge.to] {
            let gap = across.distance(end) - own.radius;
            if (-tolerance..=width).contains(&gap) {
                let foot = across.closest_to(end);
                contacts[count] = [if own.radius > 0.0 { own.closest_to(foot) } else { end }, foot];
                // A foot on what the end touches would only add a corner of rounding.
                contacts[count][1] = if gap > tolerance { foot } else { contacts[count][0] };
                (count, has_gap) = (count + 1, has_gap || gap > tolerance);
            }
        }
    }
    if !has_gap {
        return None;
    }
    if one.radius > 0.0 || other.radius > 0.0 {
        // A circle comes closest at one point, which is the foot from its centre.
        let span = |[from, to]: &[Point; 2]| from.distance(*to);
        let shortest = contacts[..count].iter().min_by(|a, b| span(a).total_cmp(&span(b)))?;
        return (span(shortest) > tolerance).then(|| convex_hull(shortest.to_vec()));
    }
    let corners = convex_hull(contacts[..count].concat());
    let is_short = corners.iter().all(|corner| corner.distance(corners[0]) <= 2.0 * width);
    let meet = || {
        let [from, to] = one.edge.closest_pair(other.edge);
        from.distance(to) <= tolerance
    };
    (!is_short || !meet()).then_some(corners)
}

/// The polygons that open the seams between those of the boundary, which an index holds.
pub(super) fn between_walkable(walkable: &ObstacleIndex, width: f64) -> Vec<Obstacle> {
    let (mut fillers, mut neighbours) = (Vec::new(), Vec::new());
    for chain in walkable.chains.iter() {
        for (corner, part) in Part::all_in(chain).enumerate() {
            neighbours.clear();
            for_each_near(walkable, (chain, corner), width, |other| {
                neighbours.extend((other.owner != part.owner).then_some(other));
            });
            let later = neighbours.iter().filter(|other| other.owner > part.owner);
            fillers.extend(later.filter_map(|&other| between(part, other, width)));
            fillers.extend(at_junction(part.edge.from, &neighbours, width));
        }
    }
    fillers.retain(|corners| corners.len() > 2);
    fillers.order_by_cached_key(|corners| order(corners));
    fillers.dedup();
    fillers.into_iter().filter_map(|corners| Obstacle::polygon(corners).ok()).collect()
}

/// Where several vertices were one, the fillers of their edges leave a hole between them.
fn at_junction(vertex: Point, neighbours: &[Part], width: f64) -> Option<Vec<Point>> {
    let edges = neighbours.iter().map(|part| part.edge);
    let is_near =
        |end: &Point| !Segment::new(vertex, vertex).touches(*end) && end.distance(vertex) <= width;
    let mut vertices: Vec<Point> = edges.clone().map(|edge| edge.from).filter(is_near).collect();
    if vertices.is_empty() {
        return None;
    }
    vertices.push(vertex);
    let offsets = edges.flat_map(|edge| vertices.iter().map(move |&at| (at, edge.offset_from(at))));
    let feet =
        offsets.filter(|(_, offset)| offset.length() <= width).map(|(at, offset)| at + offset);
    Some(convex_hull(feet.chain(vertices.iter().copied()).collect()))
}

/// Puts fillers in an order that depends on them alone.
pub(super) fn order(corners: &[Point]) -> Vec<[u64; 2]> {
    corners.iter().map(|corner| [corner.x, corner.y].map(f64::to_bits)).collect()
}
