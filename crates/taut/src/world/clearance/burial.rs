//! Whether a segment lies wholly in the interior of some solids.
//!
//! Where many polygons overlap, most edges do, and a few of the polygons are enough to show it.
//! That spares cutting such an edge at each of its crossings.

use std::collections::VecDeque;
use std::ops::ControlFlow;

use super::Sectors;
use crate::geometry::{Segment, max, min, tolerance};
use crate::world::bvh::{Chain, ChildRef, Kind, ObstacleIndex, bits};
use crate::world::capsule::Capsule;
use crate::{Bounds, Point};

/// How many tolerances from a solid's outline a point is in its interior beyond all doubt.
const DEPTH: f64 = 16.0;

/// How many covering solids are remembered. Those on the outside of a heap cover most of it.
const REMEMBERED: usize = 64;

/// A test of one edge after another, always among the same groups.
#[derive(Clone, Debug, Default)]
pub(crate) struct BurialTest {
    /// The latest solids that a walk found. Near the rim of a heap, a walk meets many that fail.
    covers: VecDeque<Cover>,
}

#[derive(Clone, Copy, Debug)]
struct Cover {
    group: usize,
    solid: ChildRef,
    center: Point,
}

impl BurialTest {
    /// Whether the solids of the groups, other than its owner, cover an edge with room to spare.
    pub fn is_buried(&mut self, groups: &[&ObstacleIndex], edge: Segment, owner: u32) -> bool {
        let length = edge.from.distance(edge.to);
        if length <= DEPTH * tolerance(edge.magnitude()) {
            return false;
        }
        let line = Line { edge, direction: (edge.to - edge.from).unit(), owner };
        let mut cover = |along| self.cover(groups, &line, along);
        let Some([_, first]) = cover(0.0) else { return false };
        if first > length {
            return true;
        }
        let Some([last, _]) = cover(length) else { return false };
        let mut gaps = vec![[first, last]];
        while let Some([from, to]) = gaps.pop() {
            if from <= to {
                let Some([before, after]) = cover(0.5 * (from + to)) else { return false };
                gaps.extend([[from, before], [after, to]]);
            }
        }
        true
    }

    /// An open interval around a distance along the edge, in which one solid covers the edge.
    fn cover(&mut self, groups: &[&ObstacleIndex], line: &Line, along: f64) -> Option<[f64; 2]> {
        let point = line.edge.from + line.direction * along;
        let distance = |cover: &&Cover| cover.center.distance(point);
        let nearest = self.covers.iter().min_by(|a, b| distance(a).total_cmp(&distance(b)));
        let known = nearest.and_then(|at| line.cover_by(groups[at.group], at.solid, along));
        known.or_else(|| {
            groups.iter().enumerate().find_map(|(index, group)| {
                let visit = |solid| match line.cover_by(group, solid, along) {
                    Some(interval) => ControlFlow::Break((solid, interval)),
                    None => ControlFlow::Continue(()),
                };
                let (solid, interval) =
                    group.tree.walk_members(Bounds::at(point), visit).break_value()?;
                let center = group.tree.bounds_of(solid).center();
                self.covers.truncate(REMEMBERED - 1);
                self.covers.push_front(Cover { group: index, solid, center });
                Some(interval)
            })
        })
    }
}

/// An edge, as a frame of distances along it.
struct Line {
    edge: Segment,
    direction: Point,
    owner: u32,
}

impl Line {
    /// An open interval around a distance along the edge, in which this solid covers the edge.
    fn cover_by(&self, group: &ObstacleIndex, solid: ChildRef, along: f64) -> Option<[f64; 2]> {
        let point = self.edge.from + self.direction * along;
        let Chain { owner, kind, .. } = group.chains[group.tree.first_item(solid)];
        let holds =
            owner != self.owner && kind != Kind::Wall && Sectors::is_interior(group, solid, point);
        holds.then(|| self.clear_of(group, solid, along))?
    }

    /// The open interval around a distance in which the edge stays well clear of a solid's outline.
    fn clear_of(&self, group: &ObstacleIndex, solid: ChildRef, along: f64) -> Option<[f64; 2]> {
        let own = tolerance(max(self.edge.magnitude(), group.tree.bounds_of(solid).magnitude()));
        let (depth, mut clear) = (DEPTH * own, [f64::NEG_INFINITY, f64::INFINITY]);
        let near = Capsule::new(self.edge, depth);
        let local = |point: Point| (point - self.edge.from).along(self.direction);
        let mut avoid = |from: f64, to: f64| {
            if from - depth > along + own {
                clear[1] = min(clear[1], from - depth);
            } else if to + depth < along - own {
                clear[0] = max(clear[0], to + depth);
            } else {
                return ControlFlow::Break(());
            }
            ControlFlow::Continue(())
        };
        let visit = |chain: usize| {
            let chain = &group.chains[chain];
            if chain.radius > 0.0 {
                let (center, radius) = (local(chain.corner(0)), chain.radius - depth);
                let half = max((radius - center.y) * (radius + center.y), 0.0).sqrt();
                avoid(f64::NEG_INFINITY, center.x - half)?;
                return avoid(center.x + half, f64::INFINITY);
            }
            bits(near.edges(chain))
                .map(|corner| chain.edge(corner))
                .filter_map(|edge| extent_in_strip(local(edge.from), local(edge.to), depth))
                .try_for_each(|[from, to]| avoid(from, to))
        };
        group.tree.walk_lanes(solid, |node| near.lanes(node), visit).continue_value()?;
        Some(clear)
    }
}

/// The least and greatest x at which a segment is within `depth` of the x axis.
fn extent_in_strip(a: Point, b: Point, depth: f64) -> Option<[f64; 2]> {
    if min(a.y, b.y) > depth || max(a.y, b.y) < -depth {
        return None;
    }
    let clipped = |end: Point, other: Point| match end.y.abs() > depth {
        true => end.x + (other.x - end.x) * ((end.y - depth.copysign(end.y)) / (end.y - other.y)),
        false => end.x,
    };
    let (first, last) = (clipped(a, b), clipped(b, a));
    Some([min(first, last), max(first, last)])
}
