use crate::geometry::{Arc, Disc, angle};
use crate::{Piece, Point};

/// The sine of the angle between directions that are the same but for their last bits.
const STRAIGHT_ON: f64 = 1e-15;

/// Draws a path so that each piece starts exactly where the one before it ends.
pub(super) struct Pen {
    pub pieces: Vec<Piece>,
    at: Point,
}

impl Pen {
    pub fn new(at: Point, capacity: usize) -> Self {
        Self { pieces: Vec::with_capacity(capacity), at }
    }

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

    /// Goes round a disc, having arrived in a direction.
    pub fn arc_to(&mut self, to: Point, disc: Disc, arrival: Point, turn: f64) {
        let (Disc { center, radius, .. }, sign) = (disc, disc.side.sign());
        let (from, start_angle) = (self.at, angle::heading(arrival.left() * -sign));
        self.pieces.push(Piece::Arc(Arc {
            center,
            radius,
            from,
            to,
            start_angle,
            sweep: turn * sign,
        }));
        self.at = to;
    }

    /// Moves the end by no more than rounding.
    pub fn finish_at(&mut self, end: Point) {
        match self.pieces.last_mut() {
            Some(Piece::Line { to, .. } | Piece::Arc(Arc { to, .. })) => *to = end,
            None => self.line_to(end),
        }
    }
}
