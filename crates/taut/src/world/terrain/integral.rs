//! The exact cost of a line or an arc.

use super::cost_map::CostMap;
use crate::geometry::{Carrier, Segment, has_width, max, min, tolerance};
use crate::sort::Sort;
use crate::world::clearance::FreePoint;
use crate::world::path::Stretch;
use crate::world::scene::Scene;
use crate::world::sight::Track;
use crate::{Piece, Point};

/// Within this many tolerances of an edge a path runs along it.
const ON_EDGE: f64 = 4.0;
/// The costs beside an edge are looked up this many tolerances from it.
const BESIDE_EDGE: f64 = 16.0;

/// Adds the stretches of one cost each that make up a piece. The first may extend the list's last.
pub(super) fn add_stretches(
    (scene, costs, radius): (&Scene, &CostMap, f64),
    piece: Piece,
    stretches: &mut Vec<Stretch>,
) {
    let Some(track) = Track::new(piece) else { return };
    let (mut cuts, mut slack) = (vec![track.length], track.tolerance());
    let mut grazes = false;
    costs.for_each_edge_near(track.capsule(ON_EDGE * slack), |edge| {
        slack = max(slack, tolerance(edge.magnitude()));
        grazes |= add_cuts(&track, edge, &mut cuts);
    });
    // A point agent may slide along an obstacle that is flush with the terrain's edge.
    let may_touch = grazes && !has_width(radius, slack);
    if may_touch {
        scene.for_each_in(track.capsule(slack).bounds, |chain| {
            let ends = chain.edges().flat_map(|edge| [edge.from, edge.to]);
            let touched = ends.filter(|&end| track.offset(end).abs() <= ON_EDGE * slack);
            cuts.extend(touched.filter_map(|end| track.within(end)));
        });
    }
    cuts.sort_unstable_by(f64::total_cmp);
    cuts.dedup();

    let mut start = 0.0;
    for end in cuts {
        let middle = piece.point_at(0.5 * (start + end));
        let may_be_on_edge = grazes || end - start < slack.sqrt();
        let cost = match may_be_on_edge.then(|| edge_under(costs, middle, slack)).flatten() {
            Some(edge) => cost_along(may_touch.then_some(scene), costs, middle, edge, slack),
            None => costs.at(middle),
        };
        match stretches.last_mut() {
            Some(last) if last.cost == cost => last.length += end - start,
            _ => stretches.push(Stretch { length: end - start, cost }),
        }
        start = end;
    }
}

/// Adds the distances along a track at which an edge meets it. Tells whether it may do so without
/// crossing: then the middle of a stretch could lie on it.
fn add_cuts(track: &Track, edge: Segment, cuts: &mut Vec<f64>) -> bool {
    let slack = ON_EDGE * max(track.tolerance(), tolerance(edge.magnitude()));
    let Piece::Line { from, to } = track.piece else {
        let meetings = track.carrier().meet(Carrier::Line(edge), 0.0);
        cuts.extend(meetings.filter_map(|point| track.within(point)));
        return true;
    };
    let [a, b] = [edge.from, edge.to].map(|end| track.offset(end));
    if min(a, b) < 0.0 && max(a, b) > 0.0 {
        cuts.extend(track.within(edge.from + (edge.to - edge.from) * (a / (a - b))));
    }
    // The shorter of the two has the less exact direction, so each is measured against the other.
    let ends = [edge.from, edge.to].into_iter().filter(|&end| track.offset(end).abs() <= slack);
    let touches = ends.inspect(|&end| cuts.extend(track.within(end))).count();
    touches + [from, to].iter().filter(|&&end| edge.distance(end) <= slack).count() >= 2
}

fn edge_under(costs: &CostMap, point: Point, slack: f64) -> Option<Segment> {
    costs.edges_at(point, ON_EDGE * slack).first().copied()
}

/// The cheaper side of an edge, unless that is inside an obstacle or outside the boundary.
fn cost_along(scene: Option<&Scene>, costs: &CostMap, at: Point, edge: Segment, slack: f64) -> f64 {
    let across = (edge.to - edge.from).unit().left() * (BESIDE_EDGE * slack);
    let mut sides = [at + across, at - across].map(|point| (costs.at(point), point));
    sides.order_by(|a, b| a.0.total_cmp(&b.0));
    let [cheaper, dearer] = sides;
    let is_blocked = |at| scene.is_some_and(|scene| FreePoint::locate(scene, at, 0.0).is_none());
    if cheaper.0 < dearer.0 && is_blocked(cheaper.1) { dearer.0 } else { cheaper.0 }
}
