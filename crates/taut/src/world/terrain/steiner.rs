//! Where a cell gets Steiner points: on its sides, and on the outlines of the obstacles in it.

use std::f64::consts::FRAC_PI_2;

use super::cost_map::order_of;
use super::legs::Ground;
use super::partition::{Convex, Partition, power_of_two_below};
use crate::geometry::{Carrier, Segment, max};
use crate::sort::Sort;
use crate::world::bvh::{Kind, bits};
use crate::world::sight::{Remainder, Track, offsets};
use crate::{Arc, Piece, Point};

/// A place at which a path may bend. The agent may not fit there.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct SteinerPoint {
    pub at: Point,
    /// On a side of a cell, the step to the next point. Otherwise it has no length.
    pub step: Point,
}

/// What one cell adds to the graph.
#[derive(Debug, Default)]
pub(super) struct Samples {
    pub points: Vec<SteinerPoint>,
    /// The ways round corners and circles that nothing cuts. Their ends are points too.
    pub arcs: Vec<Arc>,
    /// Whether anything may be in the way within the cell.
    pub has_obstacles: bool,
}

/// `ground` has the radius that the graph keeps. For a point agent that is hardly any, and its
/// points lie twice as far from the outlines.
pub(super) fn sample(
    ground: Ground<'_>,
    is_point: bool,
    cells: &Partition,
    cell: usize,
) -> Samples {
    let (shape, slack) = (cells.shape(cell), cells.slack);
    let bounds = shape.bounds();
    let gap = cells.resolution.gap(shape.center(), max(bounds.width(), bounds.height()));
    let mut samples = Samples::default();
    samples.add_sides(shape, power_of_two_below(max(1.5 * gap, slack)));

    let distance = if is_point { 2.0 * ground.radius } else { ground.radius };
    let (area, mut outlines) = (bounds.grown(2.0 * distance + slack), Vec::new());
    ground.scene.for_each_in(area, |chain| {
        for corner in bits(chain.edges_in(area)) {
            let is_round = !is_point || chain.kind == Kind::Circle;
            outlines.extend(offsets(chain, corner, distance).map(|piece| (piece, is_round)));
        }
    });
    outlines.order_by_key(|(piece, _)| order_of(Segment::new(piece.start(), piece.end())));
    samples.has_obstacles = !outlines.is_empty();
    for (piece, is_round) in outlines {
        match piece {
            Piece::Line { from, to } if from == to => {}
            Piece::Line { from, to } => {
                // A side often ends at the very corner at which the line does.
                let beyond = (to - from).unit() * slack;
                let line = Segment::new(from - beyond, to + beyond);
                let crossings = shape.sides().filter_map(|(side, _)| side.crossing(line));
                crossings.for_each(|at| samples.add(at));
            }
            Piece::Arc(arc) if !shape.contains(arc.center, 2.0 * arc.radius + slack) => {}
            Piece::Arc(arc) if is_round => {
                let Some(track) = Track::new(piece) else { continue };
                let step = gap.min(arc.radius * cells.resolution.arc_step());
                for free in Remainder::of(ground.scene, track, distance).pieces() {
                    samples.add_arcs(shape, free, step, slack);
                }
            }
            Piece::Arc(arc) => {
                let corners = arc.outer_corners((arc.sweep / (1.5 * FRAC_PI_2)).ceil() as usize);
                let line = Vec::from_iter([arc.from].into_iter().chain(corners).chain([arc.to]));
                let corners = line[1..line.len() - 1].iter();
                corners.filter(|&&at| shape.contains(at, slack)).for_each(|&at| samples.add(at));
                // The way round a corner that lies on a side leads from one cell into the next.
                for way in line.windows(2).map(|ends| Segment::new(ends[0], ends[1])) {
                    let crossings = shape.sides().filter_map(|(side, _)| side.crossing(way));
                    crossings.for_each(|at| samples.add(at));
                }
            }
        }
    }
    samples
}

impl Samples {
    fn add(&mut self, at: Point) {
        self.points.push(SteinerPoint { at, step: Point::default() });
    }

    /// Points lie at multiples of a power of two along their lines, so that neighbours share them.
    fn add_sides(&mut self, shape: &Convex, gap: f64) {
        for (side, line) in shape.sides() {
            self.add(side.from);
            let [from, to] =
                [side.from, side.to].map(|end| line.along.dot(end - line.origin) / gap);
            // A point right beside a vertex adds nothing.
            for index in (from + 0.125).ceil() as i64..=(to - 0.125).floor() as i64 {
                let at = line.origin + line.along * (index as f64 * gap);
                self.points.push(SteinerPoint { at, step: line.along * gap });
            }
        }
    }

    /// Adds the parts of an arc that lie in a cell, in lengths of at most `step`.
    fn add_arcs(&mut self, shape: &Convex, piece: Piece, step: f64, slack: f64) {
        let (Piece::Arc(arc), Some(track)) = (piece, Track::new(piece)) else { return };
        let mut cuts = vec![0.0, track.length];
        for (side, _) in shape.sides().filter(|(side, _)| side.from != side.to) {
            let meetings = track.carrier().meet(Carrier::Line(side), 0.0);
            cuts.extend(meetings.filter_map(|point| track.within(point)));
        }
        cuts.sort_unstable_by(f64::total_cmp);
        for (&from, &to) in cuts.iter().zip(&cuts[1..]) {
            if to - from > slack && shape.contains(piece.point_at(0.5 * (from + to)), slack) {
                let count = ((to - from) / step).ceil();
                let sweep = (to - from) / (count * arc.radius);
                let start = |index| arc.start_angle + from / arc.radius + f64::from(index) * sweep;
                let part = |index| Arc::new(arc.center, arc.radius, start(index), sweep);
                self.arcs.extend((0..count as u32).map(part));
            }
        }
    }
}
