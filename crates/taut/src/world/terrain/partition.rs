//! A binary space partition (BSP) of an area into convex cells of one cost each.
//!
//! A part that is too wide or too busy is halved along an axis, and any other is split along an
//! edge of terrain. A part is split only when something looks into it.

use std::ops::ControlFlow;

use super::cost_map::order_of;
use super::legs::Ground;
use super::resolution::Resolution;
use crate::geometry::{Segment, max, min, tolerance};
use crate::{Bounds, Point};

/// A cell has at most this many vertices of terrain in it or on it.
const MOST_VERTICES: usize = 6;
/// The same for the corners of obstacles, unless it is narrower than the agent.
const MOST_CORNERS: usize = 8;
/// Within this many tolerances of a line a point is on it.
const ON_LINE: f64 = 4.0;
/// A part of fewer such widths is not halved.
const NARROWEST: f64 = 1024.0;

/// A directed line.
#[derive(Clone, Copy, Debug)]
pub(super) struct Line {
    pub origin: Point,
    /// Of unit length.
    pub along: Point,
}

impl Line {
    /// How far a point is to the left.
    #[inline]
    pub fn offset(self, point: Point) -> f64 {
        self.along.cross(point - self.origin)
    }

    fn reversed(self) -> Self {
        Self { along: -self.along, ..self }
    }
}

/// A convex polygon: each vertex with the line to the next, which has the inside on its left.
#[derive(Clone, Debug, Default)]
pub(super) struct Convex(Vec<(Point, Line)>);

impl Convex {
    fn rectangle(Bounds { min, max }: Bounds) -> Self {
        let corners = [min, Point::new(max.x, min.y), max, Point::new(min.x, max.y)];
        let directions = [[1.0, 0.0], [0.0, 1.0], [-1.0, 0.0], [0.0, -1.0]].map(Point::from);
        let side = |(origin, along)| (origin, Line { origin, along });
        Self(corners.into_iter().zip(directions).map(side).collect())
    }

    pub fn vertices(&self) -> impl Iterator<Item = Point> {
        self.0.iter().map(|side| side.0)
    }

    pub fn sides(&self) -> impl Iterator<Item = (Segment, Line)> {
        let next = self.0.iter().skip(1).chain(self.0.first());
        self.0.iter().zip(next).map(|(side, next)| (Segment::new(side.0, next.0), side.1))
    }

    pub fn bounds(&self) -> Bounds {
        Bounds::around(self.vertices()).unwrap_or(Bounds::EMPTY)
    }

    pub fn center(&self) -> Point {
        let first = self.0[0].0;
        let sum = self.vertices().fold(Point::default(), |sum, vertex| sum + (vertex - first));
        first + sum / self.0.len() as f64
    }

    pub fn contains(&self, point: Point, slack: f64) -> bool {
        self.0.iter().all(|side| side.1.offset(point) >= -slack)
    }

    /// The length of the part of a segment that is further than `slack` inside.
    fn length_inside(&self, segment: Segment, slack: f64) -> f64 {
        let (mut enters, mut leaves) = (0.0, 1.0);
        for (_, line) in &self.0 {
            let [a, b] = [segment.from, segment.to].map(|end| line.offset(end) - slack);
            match (a > 0.0, b > 0.0) {
                (false, false) => return 0.0,
                (false, true) => enters = max(enters, a / (a - b)),
                (true, false) => leaves = min(leaves, a / (a - b)),
                (true, true) => {}
            }
        }
        max(leaves - enters, 0.0) * segment.from.distance(segment.to)
    }

    fn is_split_by(&self, line: Line, slack: f64) -> bool {
        let reaches = |line: Line| self.vertices().any(|vertex| line.offset(vertex) > slack);
        reaches(line) && reaches(line.reversed())
    }

    /// What lies to the left of a line that splits it.
    fn left_of(&self, cut: Line, slack: f64) -> Self {
        let mut sides = Vec::with_capacity(self.0.len() + 1);
        for (Segment { from, to }, line) in self.sides() {
            let (a, b) = (cut.offset(from), cut.offset(to));
            let crossing = || from + (to - from) * (a / (a - b));
            if a > slack && b < -slack {
                sides.extend([(from, line), (crossing(), cut)]);
            } else if a >= -slack {
                sides.push((from, if b < -slack { cut } else { line }));
            } else if b > slack {
                sides.push((crossing(), line));
            }
        }
        Self(sides)
    }
}

#[derive(Clone, Copy, Debug)]
enum Part {
    Unknown,
    /// With the index of the part to its left. The one to its right follows.
    Split(Line, usize),
    /// With its cost.
    Cell(f64),
}

/// The tree. A cell is known by the index of its part.
#[derive(Clone, Debug)]
pub(super) struct Partition {
    parts: Vec<Part>,
    shapes: Vec<Convex>,
    pub area: Bounds,
    pub resolution: Resolution,
    /// How far from a line a point is still on it.
    pub slack: f64,
}

impl Partition {
    pub fn new(area: Bounds, resolution: Resolution, magnitude: f64) -> Self {
        let (parts, shapes) = (vec![Part::Unknown], vec![Convex::rectangle(area)]);
        Self { parts, shapes, area, resolution, slack: ON_LINE * tolerance(magnitude) }
    }

    /// More than the index of any cell.
    pub fn extent(&self) -> usize {
        self.parts.len()
    }

    pub fn shape(&self, cell: usize) -> &Convex {
        &self.shapes[cell]
    }

    pub fn cost(&self, cell: usize) -> f64 {
        if let Part::Cell(cost) = self.parts[cell] { cost } else { f64::INFINITY }
    }

    /// Adds the cells that a segment touches to a list.
    pub fn add_cells(&mut self, ground: Ground<'_>, segment: Segment, cells: &mut Vec<usize>) {
        self.add_cells_below(ground, 0, segment, cells);
    }

    fn add_cells_below(
        &mut self,
        ground: Ground<'_>,
        mut part: usize,
        segment: Segment,
        cells: &mut Vec<usize>,
    ) {
        while let Part::Split(line, left) = self.decided(ground, part) {
            let [a, b] = [segment.from, segment.to].map(|end| line.offset(end));
            if min(a, b) > self.slack {
                part = left;
            } else if max(a, b) < -self.slack {
                part = left + 1;
            } else {
                for (child, [a, b]) in [(left, [a, b]), (left + 1, [-a, -b])] {
                    let [a, b] = [a + self.slack, b + self.slack];
                    let Segment { from, to } = segment;
                    let crossing = || from + (to - from) * (a / (a - b));
                    let (from, to) = (
                        if a < 0.0 { crossing() } else { from },
                        if b < 0.0 { crossing() } else { to },
                    );
                    self.add_cells_below(ground, child, Segment::new(from, to), cells);
                }
                return;
            }
        }
        cells.push(part);
    }

    /// The cells at a point, among those that something has looked into.
    pub fn known_cells_at(&self, point: Point) -> Vec<usize> {
        let (mut pending, mut cells) = (Vec::new(), Vec::new());
        pending.extend(self.area.intersects(Bounds::at(point)).then_some(0));
        while let Some(part) = pending.pop() {
            match self.parts[part] {
                Part::Unknown => {}
                Part::Cell(_) => cells.push(part),
                Part::Split(line, left) => {
                    pending.extend((line.offset(point) >= -self.slack).then_some(left));
                    pending.extend((line.offset(point) <= self.slack).then_some(left + 1));
                }
            }
        }
        cells
    }

    /// Whether no part of a segment costs more than `cost` a unit.
    pub fn costs_at_most(&mut self, ground: Ground<'_>, segment: Segment, cost: f64) -> bool {
        self.costs_at_most_below(ground, 0, segment, cost)
    }

    fn costs_at_most_below(
        &mut self,
        ground: Ground<'_>,
        mut part: usize,
        mut segment: Segment,
        cost: f64,
    ) -> bool {
        while let Part::Split(line, left) = self.decided(ground, part) {
            let [a, b] = [segment.from, segment.to].map(|end| line.offset(end));
            match (max(a, b) > self.slack, min(a, b) < -self.slack) {
                (true, false) => part = left,
                (false, true) => part = left + 1,
                (false, false) if self.costs_at_most_below(ground, left, segment, cost) => {
                    return true;
                }
                (false, false) => part = left + 1,
                (true, true) => {
                    let crossing = segment.from + (segment.to - segment.from) * (a / (a - b));
                    let (first, second) = if a > 0.0 { (left, left + 1) } else { (left + 1, left) };
                    let before = Segment::new(segment.from, crossing);
                    if !self.costs_at_most_below(ground, first, before, cost) {
                        return false;
                    }
                    (part, segment.from) = (second, crossing);
                }
            }
        }
        self.cost(part) <= cost
    }

    #[inline]
    fn decided(&mut self, ground: Ground<'_>, part: usize) -> Part {
        if let Part::Unknown = self.parts[part] {
            self.decide(ground, part);
        }
        self.parts[part]
    }

    #[cold]
    fn decide(&mut self, ground: Ground<'_>, part: usize) {
        self.parts[part] = match self.dividing_line(ground, &self.shapes[part]) {
            None => Part::Cell(ground.costs.at(self.shapes[part].center())),
            Some(line) => {
                let (whole, left) = (std::mem::take(&mut self.shapes[part]), self.parts.len());
                self.shapes
                    .extend([line, line.reversed()].map(|cut| whole.left_of(cut, self.slack)));
                self.parts.extend([Part::Unknown; 2]);
                Part::Split(line, left)
            }
        };
    }

    fn dividing_line(&self, ground: Ground<'_>, shape: &Convex) -> Option<Line> {
        let (bounds, center) = (shape.bounds(), shape.center());
        let width = max(bounds.width(), bounds.height());
        let may_halve = width > NARROWEST * self.slack;
        if may_halve && width > self.resolution.widest_cell(center) {
            return Some(halving_line(bounds));
        }

        // The best edge is long and central, which keeps the tree shallow.
        let (mut vertices, mut best) = (Vec::new(), None);
        let walk = ground.costs.walk_edges_in(bounds.grown(self.slack), |edge| {
            if may_halve && shape.contains(edge.from, self.slack) && !vertices.contains(&edge.from)
            {
                vertices.push(edge.from);
            }
            let inside = shape.length_inside(edge, self.slack);
            if inside > self.slack {
                let line = Line { origin: edge.from, along: (edge.to - edge.from).unit() };
                let score = (inside - line.offset(center).abs(), order_of(edge));
                if best.is_none_or(|(known, _)| score > known)
                    && shape.is_split_by(line, self.slack)
                {
                    best = Some((score, line));
                }
            }
            if vertices.len() > MOST_VERTICES {
                ControlFlow::Break(())
            } else {
                ControlFlow::Continue(())
            }
        });
        let is_busy = || may_halve && width > ground.radius && has_many_corners(ground, shape);
        if walk.is_break() || (best.is_none() && is_busy()) {
            return Some(halving_line(bounds));
        }
        best.map(|(_, line)| line)
    }
}

fn has_many_corners(ground: Ground<'_>, shape: &Convex) -> bool {
    let (bounds, mut corners) = (shape.bounds(), Vec::new());
    ground.scene.for_each_in(bounds, |chain| {
        for corner in chain.edges().map(|edge| edge.from) {
            if corners.len() <= MOST_CORNERS
                && shape.contains(corner, 0.0)
                && !corners.contains(&corner)
            {
                corners.push(corner);
            }
        }
    });
    corners.len() > MOST_CORNERS
}

/// A line across the longer side of a box, at a round number, where a grid's cells have edges.
fn halving_line(bounds: Bounds) -> Line {
    let middle = |low: f64, high: f64| {
        let mut step = 2.0 * power_of_two_below(high - low);
        loop {
            let rounded = (0.5 * (low + high) / step).round() * step;
            if min(rounded - low, high - rounded) >= 0.3 * (high - low) {
                return rounded;
            }
            step *= 0.5;
        }
    };
    let Bounds { min: low, max: high } = bounds;
    if bounds.width() >= bounds.height() {
        Line { origin: Point::new(middle(low.x, high.x), 0.0), along: Point::new(0.0, 1.0) }
    } else {
        Line { origin: Point::new(0.0, middle(low.y, high.y)), along: Point::new(1.0, 0.0) }
    }
}

/// The largest power of two that is no more than a positive number.
pub(super) fn power_of_two_below(number: f64) -> f64 {
    f64::from_bits(number.to_bits() & f64::INFINITY.to_bits())
}
