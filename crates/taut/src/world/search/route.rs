//! Turns visits into lines and arcs.

use super::marks::NO_VISIT;
use super::{Arrival, SearchTree};
use crate::geometry::{Arc, Disc, Tangent, angle};
use crate::world::scene::Scene;
use crate::world::visibility::turn_slack;
use crate::{Path, Piece, Point};

/// The difference between headings that are the same but for their last bits.
const STRAIGHT_ON: f64 = 1e-15;

impl SearchTree {
    /// The visits of a path, from the last back to its source.
    fn ancestry(&self, last: u32) -> impl Iterator<Item = u32> {
        let parent =
            |&visit: &u32| Some(self.visits[visit as usize].parent).filter(|&p| p != NO_VISIT);
        std::iter::successors(Some(last), parent)
    }

    /// The path from an arrival's point back to its source, and that source's index.
    pub fn path_back(&self, scene: &Scene, arrival: Arrival, point: Point) -> (Path, usize) {
        let per_visit = if self.radius > 0.0 { 2 } else { 1 };
        let pieces = Vec::with_capacity(per_visit * self.ancestry(arrival.visit).count());
        let mut pen = Pen { pieces, at: point, may_extend: false };
        let (mut next, mut source) = (Disc::point(point), 0);
        let mut leaving: Option<(Tangent, f64)> = None;
        for index in self.ancestry(arrival.visit) {
            let disc = self.disc(scene, index);
            let Some(line) = disc.tangent_to(next) else {
                (next, source) = (disc, index);
                continue;
            };
            let heading =
                leaving.map_or_else(|| angle::heading(line.direction), |(_, heading)| heading);
            if line.length > 0.0 {
                pen.line_to(line.from);
            }
            let visit = &self.visits[index as usize];
            if self.source(index).is_none() {
                let turn = visit.turn_to(heading, turn_slack(disc));
                pen.turn_back(disc, line, turn, visit.heading);
            }
            (next, source, leaving) = (disc, index, Some((line, visit.heading)));
        }
        pen.finish_at(next.center);
        (Path::new(point, pen.pieces, arrival.cost, self.radius), source as usize)
    }

    /// The straight piece that led to each visit.
    pub fn lines(&self, scene: &Scene) -> impl Iterator<Item = Piece> {
        (self.sources.len() as u32..self.visits.len() as u32).filter_map(move |index| {
            let parent = self.disc(scene, self.visits[index as usize].parent);
            let Tangent { from, to, .. } = parent.tangent_to(self.disc(scene, index))?;
            Some(Piece::Line { from, to })
        })
    }
}

/// Draws a path backwards, so that each piece starts exactly where the one before it ends.
struct Pen {
    pieces: Vec<Piece>,
    at: Point,
    /// Whether the path goes straight on from the last piece.
    may_extend: bool,
}

impl Pen {
    fn line_to(&mut self, to: Point) {
        match self.pieces.last_mut() {
            Some(Piece::Line { to: end, .. }) if self.may_extend => *end = to,
            _ => self.pieces.push(Piece::Line { from: self.at, to }),
        }
        (self.at, self.may_extend) = (to, true);
    }

    /// Goes back round a disc, from where `leaving` leaves it to where the path arrived.
    fn turn_back(&mut self, disc: Disc, leaving: Tangent, turn: f64, arrival_heading: f64) {
        self.may_extend &= turn.abs() <= STRAIGHT_ON;
        if turn > turn_slack(disc) && disc.radius > 0.0 {
            let sign = disc.side.sign();
            let to = disc.rim(angle::direction(arrival_heading));
            let start_angle = angle::heading(leaving.direction.left() * -sign);
            let Disc { center, radius, .. } = disc;
            self.pieces.push(Piece::Arc(Arc {
                center,
                radius,
                from: self.at,
                to,
                start_angle,
                sweep: -turn * sign,
            }));
            self.at = to;
        }
    }

    fn finish_at(&mut self, point: Point) {
        match self.pieces.last_mut() {
            Some(Piece::Line { to, .. } | Piece::Arc(Arc { to, .. })) => *to = point,
            None if self.at != point => self.line_to(point),
            None => {}
        }
    }
}
