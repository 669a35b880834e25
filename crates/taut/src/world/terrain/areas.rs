//! Where a cheapest path may end on the borders of goal areas.

use std::ops::ControlFlow;

use super::legs::Ground;
use crate::geometry::Disc;
use crate::{AreaSet, Piece, Point};

/// The places within a distance of a start at which a border's free part ends or its cost changes,
/// each after its area's index. Anywhere else a cheapest path ends at right angles.
pub(super) fn corners(
    ground: Ground<'_>,
    areas: &AreaSet,
    start: Point,
    within: f64,
) -> Vec<(usize, Point)> {
    let (mut ends, mut corners, mut crossings) = (Vec::new(), Vec::new(), Vec::new());
    for border in areas.unfolded().all.iter().filter(|it| it.curve.distance(start) <= within) {
        areas.add_places(ground.scene, border, &mut ends);
        corners.extend(ends.drain(..).map(|at| (border.area, at)));
        let _ = ground.costs.walk_edges_in(border.curve.bounds(), |edge| {
            border.curve.add_crossings(edge, &mut crossings);
            let places = crossings.drain(..).filter_map(|at| areas.place(ground.scene, border, at));
            corners.extend(places.map(|place| (border.area, place.at)));
            ControlFlow::Continue(())
        });
    }
    corners.retain(|(_, at)| at.distance(start) <= within);
    corners.sort_by_key(|(area, at)| (*area, at.x.to_bits(), at.y.to_bits()));
    corners.dedup();
    corners
}

/// The cheapest straight leg within a budget that meets a border at right angles: the area's index,
/// the leg's end and its cost. One that beats `rate` has a like one from the next cell, and may be
/// left out.
pub(super) fn cheapest_foot(
    ground: Ground<'_>,
    areas: &AreaSet,
    (from, rate): (Point, f64),
    mut budget: f64,
) -> Option<(usize, Point, f64)> {
    if rate * areas.least_distance(from) >= budget {
        return None;
    }
    let (disc, mut best) = (Disc::point(from), None);
    for border in areas.unfolded().all.iter().filter(|it| !it.curve.faces_away_from(disc, 0.0)) {
        if let Some(to) = border.curve.foot(disc).filter(|to| rate * from.distance(*to) < budget)
            && let cost = ground.cost(&[Piece::Line { from, to }])
            && cost < budget
            && let Some(end) = areas.place(ground.scene, border, to)
            && ground.locate(from).is_some_and(|start| ground.is_clear(&start, &end))
        {
            (best, budget) = (Some((border.area, to, cost)), cost);
        }
    }
    best
}
