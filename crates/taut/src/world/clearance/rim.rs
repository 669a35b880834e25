//! Where neighbours block the way round a corner.
//!
//! The ends of an arc belong to straight pieces, which are tested anyway. So it is enough to know
//! one point, a cut, of each blocked stretch of the rim: an arc with clear ends is clear unless
//! it contains a cut. Unlike the ends of a blocked stretch, cuts do not suffer from rounding.

use crate::geometry::{Disc, Segment, has_width, max};
use crate::world::index::{Group, Kind, bits};
use crate::{Bounds, Point};

/// Reports the direction from the disc's centre to each cut that a group makes in its rim.
/// The disc's radius includes `radius`, the agent's.
#[inline]
pub(crate) fn for_each_cut(group: &Group, disc: Disc, radius: f64, mut cut: impl FnMut(Point)) {
    let area = Bounds::at(disc.center).grown(disc.radius + radius + disc.tolerance());
    group.for_each_in(area, |chain| {
        if chain.kind == Kind::Circle {
            let rim = Rim::new(disc, radius, chain.tolerance);
            let toward = chain.corner(0) - disc.center;
            let distance = toward.length();
            if distance > rim.tolerance
                && distance - chain.radius <= rim.outer
                && distance + chain.radius > rim.inner
            {
                cut(toward);
            }
            return;
        }
        for edge in bits(chain.edges_in(area)).map(|corner| chain.edge(corner)) {
            Rim::new(disc, radius, edge.tolerance_at(disc.center)).cut_by(edge, &mut cut);
        }
    });
}

/// The ring in which anything is in the way of an agent somewhere on the rim.
struct Rim {
    disc: Disc,
    inner: f64,
    outer: f64,
    tolerance: f64,
    wide: bool,
}

impl Rim {
    #[inline]
    fn new(disc: Disc, radius: f64, tolerance: f64) -> Self {
        let tolerance = max(tolerance, disc.tolerance());
        let wide = has_width(radius, tolerance);
        // A disc may touch what is across a gap. A point that does so is in a pinch.
        let outer = disc.radius + if wide { radius - tolerance } else { tolerance };
        Self { disc, inner: disc.radius - radius + tolerance, outer, tolerance, wide }
    }

    #[inline]
    fn cut_by(&self, edge: Segment, cut: &mut impl FnMut(Point)) {
        let closest = edge.offset_from(self.disc.center);
        let distance = closest.length();
        if distance > self.outer {
            return;
        }
        if self.wide && distance >= self.disc.radius {
            return cut(closest);
        }
        // An edge that runs off along a tangent must cut to its own side of where it touches.
        let radius = self.disc.radius + if self.wide { 0.0 } else { 2.0 * self.tolerance };
        for (end, other) in [(edge.from, edge.to), (edge.to, edge.from)] {
            let toward = end - self.disc.center;
            let reach = toward.length();
            if reach <= self.inner {
                continue;
            }
            if reach <= radius || self.disc.radius <= 2.0 * self.tolerance {
                cut(toward);
            } else {
                let along = (end - other).unit();
                let across = along.cross(toward);
                let to_rim = max((radius - across) * (radius + across), 0.0).sqrt();
                cut(along * to_rim + along.left() * across);
            }
        }
    }
}
