//! Finds the corners that a path could run to next, at the cost of what is visible.
//!
//! The tangents that leave a disc never cross, so each point outside it lies on just one: that is
//! its bearing. The scan goes through the index from near to far, and keeps a horizon over these
//! bearings to skip what is hidden. It errs only by reporting too much.

use super::horizon::Horizon;
use super::{NodeId, Wedge};
use crate::geometry::angle::bearing;
use crate::geometry::{Side, max, min};
use crate::world::index::{CORNERS, Chain, Group, Kind, LANES, Link, POINTS, bits, mask};
use crate::world::scene::Motion;
use crate::{Bounds, Point};

/// A node that may be the far end of a clear tangent.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Sighting {
    pub node: NodeId,
    bearing: f64,
    /// The tangent's squared length.
    depth: f64,
}

/// The points by way of which a path between two foci is no longer than some length.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Ellipse {
    center: Point,
    /// The two axes, each divided by twice its half length.
    axes: [Point; 2],
}

impl Ellipse {
    pub const EVERYWHERE: Self =
        Self { center: Point::new(0.0, 0.0), axes: [Point::new(0.0, 0.0); 2] };

    #[inline]
    pub fn new(focus: Point, other: Point, length: f64) -> Self {
        let distance = focus.distance(other);
        let length = max(length, distance) * (1.0 + 1e-9) + f64::MIN_POSITIVE.sqrt();
        let major =
            if distance > 0.0 { (other - focus) * (1.0 / distance) } else { Point::new(1.0, 0.0) };
        let width = ((length - distance) * (length + distance)).sqrt();
        Self {
            center: (focus + other) * 0.5,
            axes: [major * (1.0 / length), major.left() * (1.0 / width)],
        }
    }

    /// Passes every box that comes within `margin`.
    #[inline(always)]
    fn may_meet(&self, bounds: Bounds, margin: f64) -> bool {
        let center = (bounds.min - self.center) + (bounds.max - self.center);
        let size = bounds.max - bounds.min + Point::new(margin, margin) * 2.0;
        let [along, across] = self.axes.map(|axis| {
            max(axis.dot(center).abs() - (axis.x.abs() * size.x + axis.y.abs() * size.y), 0.0)
        });
        along * along + across * across <= 1.0
    }
}

/// How far a scan looks.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Limits {
    /// The longest tangent of interest.
    pub reach: f64,
    pub ellipse: Ellipse,
    /// The number of chains after which the scan gives up.
    pub work: usize,
}

impl Limits {
    pub const NONE: Self =
        Self { reach: f64::INFINITY, ellipse: Ellipse::EVERYWHERE, work: usize::MAX };
}

/// A scan's reusable memory, and its results.
#[derive(Clone, Debug, Default)]
pub(crate) struct Scanner {
    horizon: Horizon,
    stack: Vec<(Bounds, f64, Link)>,
    pub sightings: Vec<Sighting>,
    /// Whether the ellipse kept the scan from anything.
    pub clipped: bool,
    /// How many chains have been looked at.
    pub work: usize,
}

/// One scan's fixed quantities.
struct View {
    wedge: Wedge,
    /// The bearing of the wedge's sides.
    edge: f64,
    /// How far from the disc's centre the agent's two flanks pass: the one towards it, the other.
    flanks: [f64; 2],
    tolerance: f64,
}

impl Scanner {
    /// Adds to the sightings those nodes of a group that an agent leaving in the wedge might
    /// reach within the limits. Returns how far it could travel, or `None` if the scan gave up.
    pub fn scan(
        &mut self,
        (group, motion): (&Group, Motion),
        wedge: &Wedge,
        radius: f64,
        &Limits { reach, ref ellipse, work: max_work }: &Limits,
    ) -> Option<f64> {
        if group.is_empty() {
            return Some(reach);
        }
        let view = View {
            wedge: *wedge,
            edge: bearing(wedge.spread) + wedge.margin,
            flanks: [wedge.disc.radius - radius, wedge.disc.radius + radius],
            tolerance: wedge.disc.tolerance(),
        };
        let in_wedge = wedge.box_test(radius);
        let first = self.sightings.len();
        self.horizon.reset(view.edge, reach * reach);
        self.stack.clear();
        self.stack.push((Bounds::EMPTY, 0.0, group.tree.root()));
        while let Some((bounds, distance, link)) = self.stack.pop() {
            if self.hides(&view, bounds, distance) {
                continue;
            }
            if link.is_item() {
                self.work += 1;
                if self.work > max_work {
                    return None;
                }
                let node = |corner, side| NodeId::new(motion, link.index(), corner, side);
                self.look_at(&view, &group.chains[link.index()], node);
                continue;
            }
            let node = group.tree.node(link);
            let ahead = node.lanes_where(&in_wedge);
            let wanted =
                node.lanes_where(|bounds| ellipse.may_meet(bounds, radius + view.tolerance));
            self.clipped |= ahead & !wanted != 0;
            let bottom = self.stack.len();
            for lane in bits(ahead & wanted).map(|lane| lane % LANES) {
                let bounds = node.bounds(lane);
                let distance = bounds.distance_squared(wedge.disc.center);
                let mut place = self.stack.len();
                self.stack.push((bounds, distance, node.links[lane]));
                while place > bottom && self.stack[place - 1].1 < distance {
                    self.stack.swap(place - 1, place);
                    place -= 1;
                }
            }
        }
        let mut kept = first;
        for index in first..self.sightings.len() {
            let Sighting { bearing, depth, .. } = self.sightings[index];
            self.sightings[kept] = self.sightings[index];
            let hidden =
                self.horizon.may_hide(depth) && self.horizon.hides(bearing, bearing, depth);
            kept += usize::from(!hidden);
        }
        self.sightings.truncate(kept);
        Some(self.horizon.farthest().sqrt())
    }

    /// Whether all of a box, at this squared distance from the centre, is beyond the horizon.
    #[inline(always)]
    fn hides(&self, view: &View, bounds: Bounds, distance: f64) -> bool {
        let [inner, outer] = view.flanks;
        let depth = distance - outer * outer;
        if !self.horizon.may_hide(depth) {
            return false;
        }
        let (low, high) =
            (bounds.min - view.wedge.disc.center, bounds.max - view.wedge.disc.center);
        let pick = |first: bool, second: bool, nearer: bool, a: f64, b: f64| {
            let beside = !(first | second);
            let choose = |low: bool| if low { a } else { b };
            (choose(second | (beside & nearer)), choose(first | (beside & nearer)))
        };
        // The corners that are furthest clockwise and counter-clockwise.
        let (cw_x, ccw_x) = pick(low.y > 0.0, high.y < 0.0, low.x > 0.0, low.x, high.x);
        let (ccw_y, cw_y) = pick(low.x > 0.0, high.x < 0.0, low.y > 0.0, low.y, high.y);
        let [cw, ccw] = [Point::new(cw_x, cw_y), Point::new(ccw_x, ccw_y)]
            .map(|corner| bearing(view.wedge.localize(corner)));
        let (mut from, mut to) =
            if view.wedge.disc.side == Side::Left { (cw, ccw) } else { (ccw, cw) };
        if outer > 0.0 && from <= to {
            let scale = 1.0 / depth.sqrt();
            (from, to) = (from - max(-inner, 0.0) * scale, to + outer * scale);
        }
        if from > to || from < -3.0 || to > 3.0 {
            (from, to) = (-2.0, 2.0);
        }
        self.horizon.hides(from, to, depth)
    }

    /// Sights a chain's corners, and closes the horizon behind it.
    #[inline(always)]
    fn look_at(&mut self, view: &View, chain: &Chain, node: impl Fn(usize, Side) -> NodeId) {
        let Wedge { disc, .. } = view.wedge;
        let points: [Point; POINTS] =
            std::array::from_fn(|i| view.wedge.localize(chain.point(i) - disc.center));
        let tolerance = max(view.tolerance, chain.tolerance);
        let inner = Flank::new(&points, view.flanks[0] - chain.radius);
        let wide_outer;
        let outer = if view.flanks[1] + chain.radius == inner.offset {
            &inner
        } else {
            wide_outer = Flank::new(&points, view.flanks[1] + chain.radius);
            &wide_outer
        };

        for (flank, sign, side) in [(&inner, 1.0, disc.side), (outer, -1.0, disc.side.opposite())] {
            for corner in bits(flank.grazes(&points, sign, tolerance) & chain.used()) {
                let (bearing, length) = (flank.bearings[corner + 1], flank.lengths[corner + 1]);
                if (bearing.abs() - view.edge) * length <= 8.0 * tolerance || length <= tolerance {
                    let depth = max(length - 4.0 * tolerance, 0.0).powi(2);
                    self.sightings.push(Sighting { node: node(corner, side), bearing, depth });
                }
            }
        }

        // An edge hides nothing if it reaches the disc, whose tangents start beyond it.
        let distances: [f64; POINTS] = std::array::from_fn(|i| points[i].dot(points[i]));
        let keep_out = (inner.offset.abs() + 1e4 * tolerance).powi(2);
        let too_near = mask::<POINTS>(|i| distances[i] <= keep_out);
        let wraps =
            mask::<{ POINTS - 1 }>(|i| (inner.bearings[i + 1] - inner.bearings[i]).abs() > 1.99);
        let mut breaks = (too_near | too_near >> 1) & ((1 << (POINTS - 1)) - 1);
        if inner.offset > 0.0 && chain.kind != Kind::Circle {
            breaks |= mask::<{ POINTS - 1 }>(|i| {
                let offset = crate::geometry::Segment::new(points[i], points[i + 1])
                    .offset_from(Point::default());
                offset.dot(offset) <= keep_out
            });
        }
        let mut close = |range: std::ops::Range<usize>| {
            let (mut from, mut to, mut depth, mut shortest) = (2.0, -2.0, 0.0, f64::INFINITY);
            for i in range {
                let wrapped = outer.bearings[i] < inner.bearings[i];
                from = min(from, inner.bearings[i]);
                to = max(to, if wrapped { 2.0 } else { outer.bearings[i] });
                depth = max(depth, distances[i]);
                shortest = min(shortest, min(inner.lengths[i], outer.lengths[i]));
            }
            let lever = max(shortest, (tolerance * outer.offset).sqrt());
            let doubt = 1e-9 + 16.0 * tolerance / lever;
            self.horizon.close(from + doubt, to - doubt, depth * (1.0 + 1e-9));
        };
        if breaks | wraps == 0 {
            return close(0..POINTS);
        }
        let mut start = 0;
        for i in bits(breaks | wraps | 1 << (POINTS - 1)) {
            if i > start {
                close(start..i + 1);
            }
            start = i + 1;
        }
    }
}

/// For each point of a chain, the line through it that passes the centre at a fixed offset.
struct Flank {
    offset: f64,
    directions: [Point; POINTS],
    bearings: [f64; POINTS],
    lengths: [f64; POINTS],
}

impl Flank {
    #[inline(always)]
    fn new(points: &[Point; POINTS], offset: f64) -> Self {
        let lengths: [f64; POINTS] =
            std::array::from_fn(|i| max(points[i].dot(points[i]) - offset * offset, 0.0).sqrt());
        let directions: [Point; POINTS] =
            std::array::from_fn(|i| points[i] * lengths[i] + points[i].left() * offset);
        Self { offset, directions, bearings: directions.map(bearing), lengths }
    }

    /// A mask of the corners whose two edges both lie to one side of their line.
    #[inline(always)]
    fn grazes(&self, points: &[Point; POINTS], sign: f64, tolerance: f64) -> u32 {
        let size = |step: Point| step.x.abs() + step.y.abs();
        mask::<CORNERS>(|corner| {
            let (direction, length) = (self.directions[corner + 1], self.lengths[corner + 1]);
            let slack = size(direction) * (8.0 * tolerance + 1e-9 * length);
            let noise = size(direction) * length * tolerance;
            let aside = |neighbour: Point| {
                let edge = neighbour - points[corner + 1];
                direction.cross(edge) * sign * length >= -(slack * size(edge) + noise)
            };
            aside(points[corner]) & aside(points[corner + 2])
        })
    }
}
