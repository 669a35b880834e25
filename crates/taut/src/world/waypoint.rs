//! Where an agent should head in a straight line, to follow a path.

use super::scene::Scene;
use super::sight::free_distance;
use crate::geometry::{Segment, min};
use crate::{Path, Piece, Point, Position};

/// An agent that has drifted into an outline is led back to its path within this many allowances.
/// That turns it by about a degree, and outweighs the rounding of any but the shortest steps.
const RETURN_ALLOWANCES: f64 = 32.0;

/// The waypoint for an agent at the position from which a path was found.
pub(super) fn next_waypoint(scene: &Scene, path: &Path, from: Position) -> Point {
    let radius = scene.search_radius(path.radius());
    let allowance = scene.allowance(from, radius);
    let pieces = match path.pieces() {
        // The tangent from a position that is on a rim but for rounding would hardly lead anywhere.
        [Piece::Line { .. }, Piece::Arc(arc), ..]
            if allowance > 0.0 && arc.center.distance(from.point) <= arc.radius + allowance =>
        {
            &path.pieces()[1..]
        }
        pieces => pieces,
    };
    // A rounded position may never get to a point that is closer than its allowance.
    let mut points = pieces.iter().flat_map(|piece| points_along(scene, piece, radius, allowance));
    let waypoint =
        points.find(|point| point.distance(from.point) > allowance).unwrap_or(path.end());

    let start = path.start();
    if allowance == 0.0 || start.distance(from.point) <= 0.5 * allowance {
        return waypoint;
    }
    start + (waypoint - start) * min(RETURN_ALLOWANCES * allowance / start.distance(waypoint), 1.0)
}

/// The first point of a piece's polyline after its start, and its end.
fn points_along(
    scene: &Scene,
    piece: &Piece,
    radius: f64,
    allowance: f64,
) -> impl Iterator<Item = Point> {
    let corner = match piece {
        Piece::Line { .. } => None,
        Piece::Arc(arc) => arc.outer_corners(arc.corner_count(Path::EXCESS) as usize).next(),
    };
    // The corner is outside the arc, where a tight gap has no room for it. Within rounding of the
    // gap's narrowest place, the tangent runs along the other side.
    let within_gap = corner.map(|corner| {
        let tangent = Segment::new(piece.start(), corner);
        let stop =
            free_distance(scene, tangent, radius).filter(|&distance| distance > 2.0 * allowance);
        stop.map_or(corner, |distance| tangent.from + (corner - tangent.from).unit() * distance)
    });
    within_gap.into_iter().chain([piece.end()])
}
