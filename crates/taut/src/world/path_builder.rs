//! Turns the discs that a path bends round into lines and arcs.

use super::visibility::turn_slack;
use crate::geometry::{Arc, Disc, angle};
use crate::{Piece, Point};

/// The angle between directions that are the same but for their last bits.
pub(crate) const STRAIGHT_ON: f64 = 1e-15;

/// A disc that a path goes round, and the angle by which it turns there in the disc's own sense.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Bend {
    pub disc: Disc,
    pub turn: f64,
}

/// Builds a path in which each piece starts exactly where the one before it ends.
pub(crate) struct PathBuilder {
    pub pieces: Vec<Piece>,
    at: Point,
}

impl PathBuilder {
    pub fn new(at: Point, capacity: usize) -> Self {
        Self { pieces: Vec::with_capacity(capacity), at }
    }

    /// Adds a straight line, or extends the last one if it goes straight on.
    #[inline]
    pub fn line_to(&mut self, end: Point) {
        let step = end - self.at;
        let goes_on = |last: Point| last.cross(step).abs() <= STRAIGHT_ON * last.dot(step);
        match self.pieces.last_mut() {
            _ if end == self.at => {}
            Some(Piece::Line { from, to }) if goes_on(*to - *from) => *to = end,
            _ => self.pieces.push(Piece::Line { from: self.at, to: end }),
        }
        self.at = end;
    }

    /// Adds the tangents and arcs that lead round some bends to an end.
    pub fn round(&mut self, bends: impl IntoIterator<Item = Bend>, end: Point) {
        let mut bend = Bend { disc: Disc::point(self.at), turn: 0.0 };
        let mut arrival = Point::default();
        for next in bends.into_iter().chain([Bend { disc: Disc::point(end), turn: 0.0 }]) {
            // Only ends that touch each other have no tangent.
            if let Some(line) = bend.disc.tangent_to(next.disc) {
                if bend.disc.radius > 0.0 && bend.turn > turn_slack(bend.disc) {
                    self.arc_to(line.from, bend, arrival);
                }
                if line.length > 0.0 {
                    self.line_to(line.to);
                }
                arrival = line.direction;
            }
            bend = next;
        }
        // This moves the end by no more than rounding.
        match self.pieces.last_mut() {
            Some(Piece::Line { to, .. } | Piece::Arc(Arc { to, .. })) => *to = end,
            None => self.line_to(end),
        }
    }

    fn arc_to(&mut self, to: Point, Bend { disc, turn }: Bend, arrival: Point) {
        let (Disc { center, radius, .. }, sign) = (disc, disc.side.sign());
        let (from, start_angle) = (self.at, angle::heading(arrival.left() * -sign));
        let sweep = turn * sign;
        self.pieces.push(Piece::Arc(Arc { center, radius, from, to, start_angle, sweep }));
        self.at = to;
    }
}

/// The length of the path round some bends. It comes from the discs' centres, since the points on
/// their rims are rounded.
pub(crate) fn length_round(start: Point, bends: &[Bend], end: Point) -> f64 {
    let (mut disc, mut length) = (Disc::point(start), 0.0);
    for next in bends.iter().chain([&Bend { disc: Disc::point(end), turn: 0.0 }]) {
        let line = disc.tangent_to(next.disc);
        length += line.map_or_else(|| disc.center.distance(next.disc.center), |line| line.length);
        length += next.disc.radius * next.turn.abs();
        disc = next.disc;
    }
    length
}
