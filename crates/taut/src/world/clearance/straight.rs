//! The test of a straight piece against the obstacles.

use std::ops::ControlFlow;

use fearless_simd::prelude::*;

use super::contact::Contacts;
use super::segment_test::{End, SegmentTest};
use super::sieve::Sifted;
use crate::Point;
use crate::counters::Counter;
use crate::geometry::quad::vectorized;
use crate::geometry::{Segment, Tangent, has_width, max, min};
use crate::world::bvh::{Chain, Kind, ObstacleIndex, bits};

/// From this wobble on, two points are as good as one.
const NO_DIRECTION: f64 = 0.25;

/// What the test of a straight piece came to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Passage {
    Blocked,
    Clear,
    /// Clear for a point agent, and no more than two edges come near where it ends.
    ToLoneCorner,
}

impl SegmentTest<'_> {
    /// Whether the agent can travel the whole piece among these groups of obstacles.
    #[inline]
    pub fn is_clear(&self, groups: &[&ObstacleIndex]) -> bool {
        self.test(groups) != Passage::Blocked
    }

    /// [`is_clear`](Self::is_clear), with what is learnt about the corner at the end.
    pub fn test(&self, groups: &[&ObstacleIndex]) -> Passage {
        if self.line.wobble >= NO_DIRECTION {
            return Passage::Clear;
        }
        // Places are measured from the start. The rounding of a long piece's length would swamp
        // the tolerance at an end that is much nearer to the origin.
        if self.tolerances[0] > 2.0 * self.tolerances[1] {
            return if self.reversed().is_clear(groups) {
                Passage::Clear
            } else {
                Passage::Blocked
            };
        }
        Counter::EdgesTested.add(1);
        let mut contacts = Contacts::new(self);
        if let (0.0, [End::At(_), End::Beside(side, _)] | [End::Beside(side, _), End::At(_)]) =
            (self.line.length, self.ends)
        {
            return if contacts.may_hug(side) { Passage::Clear } else { Passage::Blocked };
        }
        match vectorized!(simd => self.gather(simd, groups, &mut contacts)) {
            ControlFlow::Continue(passage) if contacts.leave_a_way() => passage,
            _ => Passage::Blocked,
        }
    }

    /// Whether the piece comes near enough to anything in a group to need testing against it.
    #[inline]
    pub fn passes_near(&self, group: &ObstacleIndex) -> bool {
        let tree = &group.tree;
        vectorized!(simd => tree.walk_lanes(tree.root(), self.box_test(simd), ControlFlow::Break).is_break())
    }

    #[inline(always)]
    fn gather<S: Simd>(
        &self,
        simd: S,
        groups: &[&ObstacleIndex],
        contacts: &mut Contacts<'_>,
    ) -> ControlFlow<(), Passage> {
        // Mostly the piece touches nothing but its own corners, whose edges then need no test.
        let (mut put_off, mut count, mut edges_at_end) = ([None; 4], 0, 0);
        for ObstacleIndex { tree, chains, .. } in groups {
            tree.walk_lanes(
                tree.root(),
                self.box_test(simd),
                #[inline(always)]
                |chain| {
                    let chain = &chains[chain];
                    if chain.kind == Kind::Circle {
                        edges_at_end += 3;
                        return self.test_circle(chain, contacts);
                    }
                    let Sifted { crossing, own, mut doubtful, at_end } = self.sift(simd, chain);
                    edges_at_end += at_end.count_ones();
                    if crossing != 0 {
                        return ControlFlow::Break(());
                    }
                    match put_off.get_mut(count) {
                        Some(place) => {
                            (*place, count) = (Some((chain, own)), count + usize::from(own != 0))
                        }
                        None => doubtful |= own,
                    }
                    match doubtful {
                        0 => ControlFlow::Continue(()),
                        edges => self.test_edges(chain, edges, contacts),
                    }
                },
            )?;
        }
        if contacts.are_any() {
            for &(chain, own) in put_off[..count].iter().flatten() {
                self.test_edges(chain, own, contacts)?;
            }
        }
        ControlFlow::Continue(if edges_at_end == 2 && self.radius == 0.0 {
            Passage::ToLoneCorner
        } else {
            Passage::Clear
        })
    }

    fn test_edges(
        &self,
        chain: &Chain,
        edges: u32,
        contacts: &mut Contacts<'_>,
    ) -> ControlFlow<()> {
        let Tangent { from, direction, .. } = self.line;
        for corner in bits(edges) {
            let edge = chain.edge(corner);
            let [a, b] = [edge.from, edge.to].map(|end| direction.dot(end - from));
            let tolerance = self.tolerance_along(a, b, edge.magnitude());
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
            contacts.add_circle(circle, center, along, tolerance);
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
}
