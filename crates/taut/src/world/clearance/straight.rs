use std::ops::ControlFlow;

use super::Spot;
use super::contact::Contacts;
use crate::geometry::{Disc, Segment, Side, Tangent, has_width, max, min, tolerance};
use crate::world::index::{Chain, Group, Kind, POINTS, bits, mask};
use crate::{Bounds, Point};

/// What a straight piece starts or ends at.
#[derive(Clone, Copy, Debug)]
pub(crate) enum End<'a> {
    /// A corner or circle that lies to this side, with the tolerance of its disc.
    Beside(Side, f64),
    /// The path's own start or goal.
    At(&'a Spot),
}

impl From<Disc> for End<'_> {
    #[inline]
    fn from(disc: Disc) -> Self {
        Self::Beside(disc.side, disc.tolerance())
    }
}

/// A straight piece of a path, to be tested against the obstacles.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Run<'a> {
    pub(super) line: Tangent,
    pub(super) ends: [End<'a>; 2],
    pub(super) tolerances: [f64; 2],
    pub(super) radius: f64,
    /// How far from the line anything matters.
    reach: f64,
}

impl<'a> Run<'a> {
    #[inline]
    pub fn new(line: Tangent, ends: [End<'a>; 2], radius: f64) -> Self {
        let tolerances = ends.map(|end| match end {
            End::Beside(_, tolerance) => tolerance,
            End::At(spot) => tolerance(max(spot.at.magnitude(), radius)),
        });
        let reach = radius + 2.0 * max(tolerances[0], tolerances[1]);
        Self { line, ends, tolerances, radius, reach }
    }

    /// Whether the agent can travel the whole piece among these groups of obstacles.
    pub fn is_clear(&self, groups: &[&Group]) -> bool {
        let mut contacts = Contacts::new(self);
        if let (0.0, [End::At(_), End::Beside(side, _)] | [End::Beside(side, _), End::At(_)]) =
            (self.line.length, self.ends)
        {
            return contacts.may_hug(side);
        }
        let near = self.box_test();
        groups.iter().all(|group| {
            let test = |chain: usize| self.test(&group.chains[chain], &mut contacts);
            group.tree.walk(group.tree.root(), &near, test).is_continue()
        }) && contacts.leave_a_way()
    }

    /// Whether the piece comes near enough to anything in a group to need testing against it.
    #[inline]
    pub fn passes_near(&self, group: &Group) -> bool {
        group.tree.walk(group.tree.root(), self.box_test(), ControlFlow::Break).is_break()
    }

    #[inline(always)]
    fn box_test(&self) -> impl Fn(Bounds) -> bool {
        let Tangent { from, to, direction, .. } = self.line;
        let area = Segment::new(from, to).bounds().grown(self.reach);
        let (across, reach) = (Point::new(direction.y.abs(), direction.x.abs()), 2.0 * self.reach);
        move |bounds| {
            let offset = direction.cross((bounds.min - from) + (bounds.max - from));
            bounds.intersects(area) & (offset.abs() <= across.dot(bounds.max - bounds.min) + reach)
        }
    }

    #[inline(always)]
    fn test(&self, chain: &Chain, contacts: &mut Contacts<'_>) -> ControlFlow<()> {
        if chain.kind == Kind::Circle {
            return self.test_circle(chain, contacts);
        }
        let Tangent { from, direction, length, .. } = self.line;
        let reach = self.reach + 2.0 * chain.tolerance;
        let across: [f64; POINTS] = std::array::from_fn(|i| direction.cross(chain.point(i) - from));
        let along: [f64; POINTS] = std::array::from_fn(|i| direction.dot(chain.point(i) - from));
        let beyond = [
            mask::<POINTS>(|i| across[i] > reach),
            mask::<POINTS>(|i| across[i] < -reach),
            mask::<POINTS>(|i| along[i] < -reach),
            mask::<POINTS>(|i| along[i] > length + reach),
        ];
        let missed = beyond.iter().fold(0, |missed, points| missed | (points >> 1 & points >> 2));
        for corner in bits(chain.used() & !missed) {
            let edge = chain.edge(corner);
            let ends = [corner + 1, corner + 2].map(|i| Point::new(along[i], across[i]));
            let tolerance = self.tolerance_along(ends[0].x, ends[1].x, edge.magnitude());
            if !has_width(self.radius, tolerance) {
                contacts.add_edge(edge, tolerance)?;
            } else if self.comes_within(self.radius - tolerance, edge) {
                return ControlFlow::Break(());
            }
        }
        ControlFlow::Continue(())
    }

    fn test_circle(&self, circle: &Chain, contacts: &mut Contacts<'_>) -> ControlFlow<()> {
        let center = self.localize(circle.corner(0));
        let along = center.x.clamp(0.0, self.line.length);
        let tolerance = max(self.tolerance_at(along), circle.tolerance);
        let gap = Point::new(center.x - along, center.y).length() - circle.radius;
        if has_width(self.radius, tolerance) {
            if gap < self.radius - tolerance {
                return ControlFlow::Break(());
            }
        } else if gap < -tolerance {
            return ControlFlow::Break(());
        } else if gap <= tolerance {
            contacts.add_circle(circle, along, center.y, tolerance);
        }
        ControlFlow::Continue(())
    }

    fn comes_within(&self, distance: f64, edge: Segment) -> bool {
        let (a, b) = (self.localize(edge.from), self.localize(edge.to));
        let (a, b) = if a.x <= b.x { (a, b) } else { (b, a) };
        let length = self.line.length;
        if a.x <= length && b.x >= 0.0 {
            let across_at = |x: f64| a.y + (b.y - a.y) * ((x - a.x) / (b.x - a.x));
            let first = if a.x < 0.0 { across_at(0.0) } else { a.y };
            let last = if b.x > length { across_at(length) } else { b.y };
            if min(first, last) < distance && max(first, last) > -distance {
                return true;
            }
        }
        let near = |end: Point| {
            let offset = edge.offset_from(end);
            offset.dot(offset) < distance * distance
        };
        (a.x < 0.0 && near(self.line.from)) || (b.x > length && near(self.line.to))
    }

    /// A point's distance along the piece, and to the left of it.
    #[inline]
    pub(super) fn localize(&self, point: Point) -> Point {
        let Tangent { from, to, direction, length, .. } = self.line;
        let along = direction.dot(point - from);
        // Measuring from the nearer end keeps a far end's rounding out of the result.
        let nearer = if along > 0.5 * length { to } else { from };
        Point::new(along, direction.cross(point - nearer))
    }

    /// How far rounding of its ends could shift the line, at a distance along it.
    #[inline]
    pub(super) fn tolerance_at(&self, along: f64) -> f64 {
        let [from, to] = self.tolerances;
        from + (to - from) * min(max(along / self.line.length, 0.0), 1.0)
    }

    #[inline]
    fn tolerance_along(&self, a: f64, b: f64, magnitude: f64) -> f64 {
        let [from, to] = self.tolerances;
        let worst = if from > to { min(a, b) } else { max(a, b) };
        max(self.tolerance_at(worst), tolerance(magnitude))
    }
}
