//! The curved types of WKT and WKB, as far as they are whole circles or straight.

use std::f64::consts::TAU;

use taut::Point;
use taut_map::{FeatureGeometry, Positions};

use crate::error::{Result, fail};

/// The share of its radius by which a circle's points may be off it, since exports round them.
const ROUNDNESS: f64 = 1e-6;

/// A ring of a `CURVEPOLYGON`, or a line.
pub(crate) enum Curve {
    Straight(Positions),
    /// Arcs, each through three points, with the last of one the first of the next.
    Arcs(Positions),
}

impl Curve {
    /// The pieces of a `COMPOUNDCURVE`, end to end.
    pub fn joined(pieces: Vec<Self>) -> Result<Self> {
        let has_arcs = matches!(pieces.first(), Some(Self::Arcs(_)));
        let mut joined = Positions::default();
        for piece in pieces {
            let ((Self::Arcs(list), true) | (Self::Straight(list), false)) = (piece, has_arcs)
            else {
                return not_supported();
            };
            let shared = usize::from(joined.points.last() == list.points.first());
            let vertices = list.points.iter().enumerate().skip(shared);
            vertices.for_each(|(index, point)| joined.push(*point, list.ordinates(index)));
        }
        Ok(if has_arcs { Self::Arcs(joined) } else { Self::Straight(joined) })
    }

    pub fn into_positions(self) -> Result<Positions> {
        match self {
            Self::Arcs(list) if !list.points.is_empty() => not_supported(),
            Self::Arcs(list) | Self::Straight(list) => Ok(list),
        }
    }
}

/// A `CURVEPOLYGON`.
pub(crate) fn surface(rings: Vec<Curve>) -> Result<FeatureGeometry> {
    if let [Curve::Arcs(ring)] = &rings[..]
        && let Some((point, radius)) = circle(&ring.points)
    {
        let mut center = Positions::default();
        center.push(point, ring.ordinates(0));
        return Ok(FeatureGeometry::Circle { center, radius });
    }
    rings
        .into_iter()
        .map(Curve::into_positions)
        .collect::<Result<_>>()
        .map(FeatureGeometry::Polygon)
}

/// The members of a `MULTISURFACE`.
pub(crate) fn surfaces(members: Vec<FeatureGeometry>) -> FeatureGeometry {
    match members.iter().all(|member| matches!(member, FeatureGeometry::Polygon(_))) {
        true => FeatureGeometry::MultiPolygon(members),
        false => FeatureGeometry::Collection(members),
    }
}

fn not_supported<T>() -> Result<T> {
    fail!("the only arcs that are read are a whole, solid circle; convert this to straight lines")
}

/// The centre and radius, if the arcs go once round one circle.
fn circle(points: &[Point]) -> Option<(Point, f64)> {
    if points.len().is_multiple_of(2) || points.first() != points.last() {
        return None;
    }
    let (start, [a, b]) = match *points {
        [start, opposite, _] => {
            return Some(((start + opposite) * 0.5, start.distance(opposite) / 2.0));
        }
        [start, _, _, _, ..] => {
            (start, [1, 2].map(|third| points[third * points.len() / 3] - start))
        }
        _ => return None,
    };
    let [aa, bb] = [a, b].map(|side| side.x * side.x + side.y * side.y);
    let offset = Point::new(b.y * aa - a.y * bb, a.x * bb - b.x * aa);
    let center = start + offset * (0.5 / (a.x * b.y - a.y * b.x));
    let radius = center.distance(start);
    let slack = ROUNDNESS * radius + 16.0 * f64::EPSILON * center.length();
    let is_round = points.iter().all(|point| (point.distance(center) - radius).abs() <= slack);
    // Arcs that go there and back lie on a circle too.
    let angle = |point: Point| (point.y - center.y).atan2(point.x - center.x);
    let steps = points.windows(2).map(|ends| (angle(ends[1]) - angle(ends[0])).rem_euclid(TAU));
    let turns = (steps.sum::<f64>() / TAU).round() as usize;
    (is_round && (turns == 1 || turns == points.len() - 2)).then_some((center, radius))
}
