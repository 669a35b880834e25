//! Where a goal comes into range round an obstacle that hides its closest point.
//!
//! A line of sight that is as long as the range slides along a side of the goal and turns about a
//! corner. Its free end draws a conchoid of Nicomedes, or a like curve if a circle takes the place of
//! the side or the corner. Where the line leans towards the shadow, each of these is convex. So a
//! piece lies within a known distance of its chord, and halving it finds its points to the rounding.

use super::face::Face;
use crate::Point;
use crate::geometry::{Disc, Segment, Side, Tangent, max, tolerance};
use crate::world::sight::Part;

/// The cosine of the most by which a piece turns. Less makes more pieces, and more loosens its bounds.
const GENTLE: f64 = 0.97;
/// More halvings than this tell nothing new of where on a side a line of sight ends.
const MOST_HALVINGS: u32 = 52;
/// The false position takes about eight steps to a foot.
const MOST_STEPS: u32 = 64;

/// A piece of the curve. It runs towards the shadow, and the area is on the side of the pivot.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Conchoid {
    face: Face,
    /// What a line of sight passes on its way out from the face.
    pivot: Disc,
    range: f64,
    /// The unit direction of one such line.
    outwards: Point,
    ends: [Sample; 2],
    halvings: u32,
}

#[derive(Clone, Copy, Debug)]
struct Sample {
    /// The point of the face that is seen from `at`.
    seen: Point,
    at: Point,
    tangent: Point,
}

impl Conchoid {
    /// Whether a line of sight from a face meets it aslant, and would be shorter if it could turn
    /// away from the shadow of a pivot on one side. Only such a line ends on the area's outline.
    pub(super) fn leans_into_shadow(face: Face, line: &Tangent, side: Side) -> bool {
        let incidence = line.direction.along(face.normal(line.from, line.direction));
        incidence.x > line.wobble && incidence.y * side.sign() > 0.0
    }

    /// Gives the pieces from which the part of a face between two points is seen by such lines.
    pub(super) fn for_each_piece(
        (face, seen): (Face, [Point; 2]),
        pivot: Disc,
        range: f64,
        visit: &mut impl FnMut(Self),
    ) {
        let middle = face.between(seen, 0.5);
        let Some(line) = Disc::point(middle).tangent_to(pivot) else { return };
        let outwards = line.direction;
        let ends = [Sample { seen: middle, at: middle, tangent: outwards }; 2];
        let curve = Self { face, pivot, range, outwards, ends, halvings: 0 };
        // A line that turns towards the shadow slides away from it.
        let is_forward = outwards.cross(seen[1] - seen[0]) * pivot.side.sign() < 0.0;
        let seen = if is_forward { seen } else { [seen[1], seen[0]] };
        if let [Some(first), Some(last)] = seen.map(|it| curve.sample(it)) {
            Self { ends: [first, last], ..curve }.for_each_gentle(visit);
        }
    }

    fn for_each_gentle(self, visit: &mut impl FnMut(Self)) {
        let is_sharp = self.ends[0].tangent.dot(self.ends[1].tangent) < GENTLE;
        match is_sharp.then(|| self.halves()).flatten() {
            Some(halves) => halves.into_iter().for_each(|half| half.for_each_gentle(visit)),
            None => visit(self),
        }
    }

    fn sample(&self, seen: Point) -> Option<Sample> {
        let line = Disc::point(seen).tangent_to(self.pivot)?;
        let (out, sign) = (line.direction, self.pivot.side.sign());
        let incidence = out.along(self.face.normal(seen, self.outwards));
        // The turn about the pivot, and the slide along the line that keeps its other end on the face.
        let turn = max(self.range - line.length, 0.0) * max(incidence.x, 0.0);
        let slide = line.length * max(incidence.y * sign, 0.0);
        let tangent = out.left() * (sign * (turn + tolerance(0.0))) - out * slide;
        Some(Sample { seen, at: seen + out * self.range, tangent: tangent.unit() })
    }

    fn sample_at(&self, share: f64) -> Option<Sample> {
        self.sample(self.face.between(self.ends.map(|end| end.seen), share))
    }

    fn halves(&self) -> Option<[Self; 2]> {
        let middle = self.sample_at(0.5).filter(|_| self.halvings < MOST_HALVINGS)?;
        let halves = [[self.ends[0], middle], [middle, self.ends[1]]];
        Some(halves.map(|ends| Self { ends, halvings: self.halvings + 1, ..*self }))
    }

    pub fn chord(&self) -> Segment {
        Segment::new(self.ends[0].at, self.ends[1].at)
    }

    /// No point of it is further from its chord.
    pub fn bulge(&self) -> f64 {
        let [first, last] = self.ends;
        let turn = last.tangent.along(first.tangent);
        0.5 * first.at.distance(last.at) * turn.y.abs() / max(1.0 + turn.x, 1.0)
    }

    /// The point of the goal that is seen from one of its own.
    pub fn seen_from(&self, at: Point) -> Point {
        let backwards = Disc { side: self.pivot.side.opposite(), ..self.pivot };
        let line = Disc::point(at).tangent_to(backwards);
        // At an end, rounding may take the line past the face.
        let nearer = usize::from(self.ends[1].at.distance(at) < self.ends[0].at.distance(at));
        line.and_then(|it| self.face.hit(it.to, it.direction)).unwrap_or(self.ends[nearer].seen)
    }

    /// Where the tangent from a disc that meets it at right angles does so.
    pub fn foot(&self, disc: Disc) -> Option<Point> {
        let inwards = |sample: &Sample| sample.tangent.left() * self.pivot.side.sign();
        Some(self.root(|sample| sample.tangent.dot(sample.at - disc.rim(inwards(sample))))?.at)
    }

    /// Where a length rises through 0, by the Illinois variant of false position.
    fn root(&self, length: impl Fn(&Sample) -> f64) -> Option<Sample> {
        let mut bracket = [0, 1].map(|end| (end as f64, length(&self.ends[end])));
        if bracket[0].1 > 0.0 || bracket[1].1 < 0.0 {
            return None;
        }
        let (mut sample, mut moved) = (self.ends[0], None);
        let rounding = tolerance(self.chord().magnitude()) / 8.0;
        for _ in 0..MOST_STEPS {
            let [(low, below), (high, above)] = bracket;
            let share = low + (high - low) * max(below / (below - above), 0.0);
            sample = self.sample_at(share)?;
            let value = length(&sample);
            if value.abs() <= rounding || share <= low || share >= high {
                break;
            }
            let end = usize::from(value > 0.0);
            bracket[end] = (share, value);
            if moved.replace(end) == Some(end) {
                bracket[1 - end].1 *= 0.5;
            }
        }
        Some(sample)
    }

    /// Gives chords that are one with it to the rounding, wherever it may begin or cease to be within
    /// a radius of some parts. It changes their order.
    pub fn for_each_chord_by(
        &self,
        parts: &mut [Part],
        radius: f64,
        visit: &mut impl FnMut(Segment),
    ) {
        let (chord, bulge) = (self.chord(), self.bulge());
        let rounding = tolerance(chord.magnitude() + self.range);
        let mut near = 0;
        for index in 0..parts.len() {
            let part = parts[index];
            let margin = bulge + 4.0 * max(rounding, part.tolerance());
            let [from, to] = [chord.from, chord.to].map(|end| part.distance(end));
            if max(from, to) + margin < radius {
                return;
            }
            let gap = || {
                let [own, other] = chord.closest_pair(part.edge);
                own.distance(other) - part.radius
            };
            let least = 0.5 * (from + to - chord.from.distance(chord.to));
            if least <= radius + margin && gap() <= radius + margin {
                parts.swap(near, index);
                near += 1;
            }
        }
        match (near > 0 && bulge > rounding).then(|| self.halves()).flatten() {
            Some(halves) => {
                halves
                    .iter()
                    .for_each(|it| it.for_each_chord_by(&mut parts[..near], radius, visit));
            }
            None if near > 0 => visit(chord),
            None => {}
        }
    }
}
