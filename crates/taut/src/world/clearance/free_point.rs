use std::ops::ControlFlow;

use super::sectors::{Ray, Sectors, Site, direction, order};
use crate::geometry::{Disc, Side, has_width, max, tolerance};
use crate::world::bvh::bits;
use crate::world::scene::Scene;
use crate::{Bounds, Point};

/// A place where the agent fits, and so can start or end.
#[derive(Clone, Debug)]
pub(crate) struct FreePoint {
    pub at: Point,
    /// How far it may be from where it is meant to be. On an outline, that is as far as the
    /// outline may be, which near the origin is much more than the point's own rounding.
    pub(super) tolerance: f64,
    /// See [`Site`].
    reach: f64,
    /// Where a point agent touches an outline: the free sectors. Otherwise empty.
    openings: Vec<[Ray; 2]>,
}

impl FreePoint {
    /// `None` if an agent of this radius does not fit at the point.
    pub fn locate(scene: &Scene, at: Point, radius: f64) -> Option<Self> {
        let reach = radius + tolerance(max(at.magnitude(), radius));
        let (area, mut overlaps) = (Bounds::at(at).grown(reach), false);
        if radius > 0.0 {
            scene.for_each_in(area, |chain| {
                overlaps = overlaps
                    || bits(chain.edges_in(area)).map(|corner| chain.edge(corner)).any(|edge| {
                        let reach = radius + chain.radius;
                        let tolerance = max(edge.tolerance_at(at), tolerance(reach));
                        has_width(radius, tolerance) && edge.distance(at) < reach - tolerance
                    });
            });
        }
        if overlaps {
            return None;
        }

        let sectors = Sectors::around(at, &scene.groups(), &scene.walkable)?;
        let Site { reach, .. } = sectors.site();
        let (mut openings, mut free, mut whole) = (Vec::new(), false, true);
        let _ = sectors.sweep::<()>(|rays, cover| {
            let open = cover.obstacles == 0 && (cover.walkable > 0 || scene.walkable.is_empty());
            (free, whole) = (free || open, whole && open);
            openings.extend(rays.filter(|_| open));
            ControlFlow::Continue(())
        });
        // A disc that fits touches nothing but the open edges between boundary polygons.
        if whole && has_width(radius, tolerance(at.magnitude())) {
            openings.clear();
        }
        let own = max(tolerance(max(at.magnitude(), radius)), reach);
        let tolerance = openings.iter().flatten().map(|ray| ray.tolerance).fold(own, max);
        free.then_some(Self { at, tolerance, reach, openings })
    }

    /// A place that is known to be free, for an agent that is too wide to count as a point.
    #[inline]
    pub fn in_the_open(at: Point, radius: f64) -> Self {
        let tolerance = tolerance(max(at.magnitude(), radius));
        Self { at, tolerance, reach: 0.0, openings: Vec::new() }
    }

    #[inline]
    pub fn site(&self) -> Site {
        Site { at: self.at, reach: self.reach }
    }

    /// Whether the point has free area on several sides, which a path through it cannot join.
    pub fn is_divided(&self) -> bool {
        self.openings.len() > 1
    }

    /// Whether its free sectors span half a turn, as they must for a straight line to pass.
    pub fn has_half_turn(&self) -> bool {
        const NEARLY_HALF_A_TURN: f64 = 1.99;
        let widths = self.openings.iter().map(|[from, to]| to.order - from.order);
        self.openings.is_empty() || widths.sum::<f64>() > NEARLY_HALF_A_TURN
    }

    /// A unit direction well within each free sector. A point in the open has one of no length.
    pub fn sector_directions(&self) -> impl Iterator<Item = Point> {
        let middles =
            self.openings.iter().map(|[from, to]| direction(0.5 * (from.order + to.order)));
        middles.chain(self.openings.is_empty().then(Point::default))
    }

    /// The angle along a rim through the point within which its openings overrule the rim's cuts:
    /// at a junction of outlines, a point agent may take any way that is free.
    #[inline]
    pub fn junction_angle(&self, rim: Disc) -> f64 {
        if self.openings.is_empty() {
            return 0.0;
        }
        let on_rim = self.at.distance(rim.center) <= rim.radius + 2.0 * rim.tolerance();
        if on_rim && rim.radius > 0.0 { 4.0 * (self.tolerance / rim.radius).sqrt() } else { 0.0 }
    }

    /// Whether an agent may leave in a direction while keeping to the left of the exact line, and
    /// whether while keeping to the right. `on_line` tells which points lie on that line.
    pub fn exits(&self, direction: Point, on_line: impl Fn(Point) -> bool) -> [bool; 2] {
        if self.openings.is_empty() {
            return [true; 2];
        }
        let along = |ray: &Ray| {
            ray.tip.is_some_and(|tip| direction.dot(tip - self.at) > 0.0 && on_line(tip))
        };
        let mut exits = [false; 2];
        for [before, after] in &self.openings {
            let within = |order: f64| (before.order..=after.order).contains(&order);
            let (left, right) = (along(before), along(after));
            let inside =
                !left && !right && [0.0, 4.0].iter().any(|&turn| within(order(direction) - turn));
            exits[Side::Left as usize] |= left || inside;
            exits[Side::Right as usize] |= right || inside;
        }
        exits
    }
}
