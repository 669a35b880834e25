//! What a query allows for the rounding of `f32`s, before the exact search takes over.
//!
//! The agent is made thinner by as much as the outlines may be off, so it fits through a gap that
//! was as wide as it. An end that rounding has put into something is put back on the outline.

use super::bvh::{BOUNDARY, Kind, bits};
use super::clearance::FreePoint;
use super::scene::Scene;
use super::search::closest_free;
use super::sight::Part;
use crate::geometry::{max, min, single};
use crate::{Bounds, Point, Position, Precision};

/// An end may be off by this many times its rounding: its own, that of the step which led to it,
/// and as much again for the drift of an agent that slides along an outline.
const END_ROUNDINGS: f64 = 3.0;

impl Scene {
    /// The radius that is searched with, for an agent of this one.
    #[inline]
    pub fn search_radius(&self, radius: f64) -> f64 {
        let own = self.precision.f32_magnitude([radius].into_iter());
        max(radius - self.f32_error - single::error(own), 0.5 * radius)
    }

    /// How far an end may be from where it is meant to be, by its own rounding.
    #[inline]
    pub fn allowance(&self, end: Position, radius: f64) -> f64 {
        if self.precision == Precision::Exact
            || (end.error == 0.0 && self.precision != Precision::F32)
        {
            return 0.0;
        }
        // Close to the origin, a position is no more exact than those that it was computed from.
        let least = self.bounds().map_or(0.0, |bounds| min(bounds.magnitude(), 1.0));
        let own = if end.error > 0.0 { end.error } else { single::error(end.point.magnitude()) };
        END_ROUNDINGS * max(own, single::error(max(radius, least)))
    }

    /// The point that an end stands for, given a [`search_radius`](Self::search_radius).
    #[inline]
    pub fn resolve(&self, end: Position, radius: f64) -> Point {
        let allowance = self.allowance(end, radius);
        if allowance == 0.0 && self.f32_error == 0.0 {
            return end.point;
        }
        self.on_outline(end.point, radius, allowance).unwrap_or(end.point)
    }

    /// The place on an outline from which rounding has moved a point, if that makes a difference.
    fn on_outline(&self, point: Point, radius: f64, allowance: f64) -> Option<Point> {
        let widest = max(allowance, END_ROUNDINGS * self.f32_error);
        let (part, kind) = self.closest_part(point, radius + widest)?;
        let outline_error = single::error(max(part.edge.magnitude(), part.radius));
        let allowance = max(allowance, END_ROUNDINGS * min(self.f32_error, outline_error));
        if (part.distance(point) - radius).abs() > allowance {
            return None;
        }
        // Both sides of a wall are free, and rounding may have chosen the wrong one.
        if radius == 0.0 && kind == Kind::Wall && part.owner != BOUNDARY && !part.touches(point) {
            let on_wall = part.closest_to(point);
            if FreePoint::locate(self, on_wall, radius).is_some() {
                return Some(on_wall);
            }
        }
        closest_free(self, point, radius, allowance)
    }

    /// The closest edge or circle, if any may be within a distance.
    fn closest_part(&self, point: Point, within: f64) -> Option<(Part, Kind)> {
        let (area, mut closest) = (Bounds::at(point).grown(within), None);
        self.for_each_in(area, |chain| {
            for part in bits(chain.edges_in(area)).map(|corner| Part::of(chain, corner)) {
                let order = |part: Part| (part.distance(point), part.rank());
                if closest.is_none_or(|(best, _)| order(part) < order(best)) {
                    closest = Some((part, chain.kind));
                }
            }
        });
        closest
    }
}
