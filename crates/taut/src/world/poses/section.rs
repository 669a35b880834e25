//! Equal chords along a part of a path, that pass outside its bends.
//!
//! It alternates two steps: push the chords out of the bends, then slide their ends along the path
//! until they are equally long. It knows no obstacles.

use crate::geometry::{max, min};
use crate::sort::Sort;
use crate::{Piece, Point};

/// The share of their length by which chords are aimed wide of a bend, so that pushing ends.
const MARGIN: f64 = 1e-4;
/// Each sweep about halves what the chords cut off.
const MOST_SWEEPS: usize = 40;
/// Sliding ends once the shortest chord is this share of the longest, or after so many rounds.
const EVEN: f64 = 0.999;
const MOST_ROUNDS: usize = 30;
/// Chords that are less even than this are refused.
const EVEN_ENOUGH: f64 = 0.99;
/// The share by which rounding may take a chord past the spacing.
const ROUNDING: f64 = 1e-9;

/// Some pieces of a path, with a pose at either end.
pub(super) struct Section<'a> {
    pieces: &'a [Piece],
    /// The distance to the start of each piece, and last to the end.
    joints: Vec<f64>,
}

/// A disc that the path goes round. A corner is one with no radius.
pub(super) struct Bend {
    center: Point,
    radius: f64,
    /// 1 if it lies on the left of the path, and -1 on the right.
    side: f64,
    /// The distances between which the path touches it.
    pub span: [f64; 2],
}

/// Points from a section's start to its end.
pub(super) struct Chords {
    pub points: Vec<Point>,
    /// How far along the section each was before it was pushed.
    pub distances: Vec<f64>,
    /// The first that was pushed further than the spacing.
    stray: Option<usize>,
}

impl<'a> Section<'a> {
    pub fn new(pieces: &'a [Piece]) -> Self {
        let mut joints = vec![0.0];
        for piece in pieces {
            joints.push(joints[joints.len() - 1] + piece.length());
        }
        Self { pieces, joints }
    }

    fn length(&self) -> f64 {
        self.joints[self.pieces.len()]
    }

    /// How many pieces lie before the joint that is nearest to a distance.
    pub fn joint_near(&self, distance: f64) -> usize {
        let after = self.joints.partition_point(|&joint| joint < distance).min(self.pieces.len());
        let before = after.saturating_sub(1);
        if distance - self.joints[before] < self.joints[after] - distance { before } else { after }
    }

    fn point_at(&self, distance: f64) -> Point {
        let index = self.joints[1..].partition_point(|&end| end <= distance);
        match self.pieces.get(index) {
            Some(piece) => piece.point_at(distance - self.joints[index]),
            None => self.pieces[index - 1].end(),
        }
    }

    pub fn arcs(&self) -> Vec<Bend> {
        let bend = |(piece, span): (&Piece, &[f64])| {
            let Piece::Arc(arc) = piece else { return None };
            let (side, span) = (arc.sweep.signum(), [span[0], span[1]]);
            Some(Bend { center: arc.center, radius: arc.radius, side, span })
        };
        self.pieces.iter().zip(self.joints.windows(2)).filter_map(bend).collect()
    }

    pub fn corners(&self) -> Vec<Bend> {
        let bend = |(pair, &at): (&[Piece], &f64)| {
            let [Piece::Line { from, to: center }, Piece::Line { to, .. }] = *pair else {
                return None;
            };
            let turn = (center - from).cross(to - center);
            (turn != 0.0).then(|| Bend { center, radius: 0.0, side: turn.signum(), span: [at; 2] })
        };
        self.pieces.windows(2).zip(&self.joints[1..]).filter_map(bend).collect()
    }

    /// The fewest chords of at most the spacing, as even as they get.
    pub fn chords(&self, spacing: f64, bends: &[Bend]) -> Chords {
        let count_for = |length: f64| (length / spacing * (1.0 - 0.5 * ROUNDING)).ceil() as usize;
        // A single chord has no end that can be pushed.
        let mut count = count_for(self.length()).max(if bends.is_empty() { 1 } else { 2 });
        let along = (0..=count).map(|index| self.length() * (index as f64 / count as f64));
        let mut chords = self.pushed(along.collect(), bends, spacing);
        for _ in 0..MOST_ROUNDS {
            let ([shortest, longest], total) = (chords.extremes(), chords.lengths().sum::<f64>());
            let is_even = shortest >= EVEN * longest;
            if chords.stray.is_some() || total == 0.0 || (is_even && count_for(longest) <= 1) {
                break;
            }
            count = count_for(total).max(count + usize::from(is_even));
            chords = self.pushed(chords.evened(count, total), bends, spacing);
        }
        chords
    }

    fn pushed(&self, distances: Vec<f64>, bends: &[Bend], spacing: f64) -> Chords {
        let on_path = Vec::from_iter(distances.iter().map(|&distance| self.point_at(distance)));
        let last = distances.len() - 2;
        let mut contacts = Vec::new();
        for bend in bends.iter().filter(|_| last > 0) {
            let first = distances[1..].partition_point(|&end| end < bend.span[0]);
            let chords = (first..=last).take_while(|&chord| distances[chord] <= bend.span[1]);
            contacts.extend(chords.map(|chord| (chord, bend)));
        }
        let (mut points, mut pushes) = (on_path.clone(), Vec::new());
        for _ in 0..MOST_SWEEPS {
            for &(chord, bend) in &contacts {
                let (from, to) = (points[chord], points[chord + 1]);
                if chord == 0 {
                    pushes.extend(bend.swing(from, to, bend.side).map(|by| (1, by)));
                } else if chord == last {
                    pushes.extend(bend.swing(to, from, -bend.side).map(|by| (last, by)));
                } else if let Some([first, second]) = bend.push(from, to) {
                    // The chord on the other side of each end may push it too.
                    pushes.extend([(chord, first * 0.5), (chord + 1, second * 0.5)]);
                }
            }
            if pushes.is_empty() {
                break;
            }
            // An end has two chords, but each may cut many bends. Only the largest pushes count.
            pushes.order_by(|a, b| a.0.cmp(&b.0).then(b.1.length().total_cmp(&a.1.length())));
            for group in pushes.chunk_by(|a, b| a.0 == b.0) {
                group.iter().take(2).for_each(|&(index, by)| points[index] += by);
            }
            pushes.clear();
        }
        let is_near = |(point, source): (&Point, &Point)| point.distance(*source) <= spacing;
        let stray = points.iter().zip(&on_path).position(|pair| !is_near(pair));
        Chords { points, distances, stray }
    }
}

impl Bend {
    /// How far along a chord the centre lies, as a share, and how deep the chord cuts into the bend
    /// with half of the margin. `None` if it passes wide.
    fn cut(&self, from: Point, to: Point, side: f64) -> Option<(f64, f64)> {
        let (length, to_center) = (from.distance(to), self.center - from);
        let share = (to - from).dot(to_center) / (length * length);
        let offset = side * (to - from).cross(to_center) / length;
        let depth = self.radius + 0.5 * MARGIN * length - offset;
        (depth > 0.0 && (offset < 0.0 || (0.0..=1.0).contains(&share))).then_some((share, depth))
    }

    /// The least steps of a chord's ends that take it out of the bend.
    fn push(&self, from: Point, to: Point) -> Option<[Point; 2]> {
        let (share, depth) = self.cut(from, to, self.side)?;
        let weights = [1.0 - share, share].map(|weight| weight.clamp(0.0, 1.0));
        let depth = depth + 0.5 * MARGIN * from.distance(to);
        let step = depth / (weights[0] * weights[0] + weights[1] * weights[1]);
        Some(weights.map(|weight| (to - from).unit().left() * (-self.side * step * weight)))
    }

    /// The step of a chord's free end that turns it about the other and out of the bend.
    fn swing(&self, fixed: Point, free: Point, side: f64) -> Option<Point> {
        self.cut(fixed, free, side)?;
        let to_center = Some(self.center - fixed).filter(|step| step.length() > 0.0)?;
        let sine = min(self.radius / to_center.length(), 1.0);
        let tangent =
            (to_center * (1.0 - sine * sine).sqrt() - to_center.left() * (side * sine)).unit();
        let is_wide = side * (free - fixed).unit().cross(tangent) >= 0.5 * MARGIN;
        let aim = tangent - tangent.left() * (side * MARGIN);
        (!is_wide).then(|| fixed + aim * fixed.distance(free) - free)
    }
}

impl Chords {
    fn lengths(&self) -> impl Iterator<Item = f64> + Clone {
        self.points.windows(2).map(|ends| ends[0].distance(ends[1]))
    }

    /// The shortest length and the longest.
    fn extremes(&self) -> [f64; 2] {
        [self.lengths().fold(f64::INFINITY, min), self.lengths().fold(0.0, max)]
    }

    /// The distances along the section that divide these chords' total length into equal parts.
    fn evened(&self, count: usize, total: f64) -> Vec<f64> {
        let (mut distances, mut before) = (vec![0.0], 0.0);
        for (length, span) in self.lengths().zip(self.distances.windows(2)) {
            let next = |done: usize| total * (done as f64 / count as f64) - before;
            while distances.len() < count && next(distances.len()) < length {
                distances.push(span[0] + (span[1] - span[0]) * (next(distances.len()) / length));
            }
            before += length;
        }
        distances.extend(self.distances.last());
        distances
    }

    /// The distance along the section to where they stray from it or are least even, if they do.
    pub fn fault(&self, spacing: f64) -> Option<f64> {
        if let Some(stray) = self.stray {
            return Some(self.distances[stray]);
        }
        let [shortest, longest] = self.extremes();
        if shortest > EVEN_ENOUGH * longest && longest <= spacing * (1.0 + ROUNDING) {
            return None;
        }
        let mean = self.lengths().sum::<f64>() / (self.points.len() - 1) as f64;
        let errors = self.lengths().map(|length| (length - mean).abs());
        let (_, span) = errors.zip(self.distances.windows(2)).max_by(|a, b| a.0.total_cmp(&b.0))?;
        Some(0.5 * (span[0] + span[1]))
    }
}
