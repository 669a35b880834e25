//! The ways that a search has found.

use super::{LastLeg, Status, SteinerSearch, Visit};
use crate::geometry::min;
use crate::world::terrain::snell::refraction;
use crate::{Piece, Point};

impl SteinerSearch {
    /// The settled nodes of a cell, each as its visit and the index of that.
    pub fn settled_in(&self, cell: usize) -> impl Iterator<Item = (&Visit, u32)> {
        let nodes = self.graph.cells.get(cell).filter(|cell| cell.is_complete);
        nodes.into_iter().flat_map(|cell| &cell.nodes).filter_map(|&node| {
            let Status::Settled(visit) = self.labels[node as usize].status else { return None };
            Some((&self.visits[visit as usize], visit))
        })
    }

    /// About what it costs to go on from a visit to a place in one of its cells, once the bend at
    /// the visit is refined.
    pub fn estimate(&self, visit: &Visit, to: Point, rate: f64) -> f64 {
        let (at, direct) = (visit.point.at, visit.cost + rate * visit.point.at.distance(to));
        let LastLeg::Line(first_rate) = visit.last_leg else { return direct };
        let before = &self.visits[visit.parent as usize];
        let bend = refraction(at, visit.point.step, [(before.point.at, first_rate), (to, rate)]);
        let by = |bend: Point| {
            before.cost + first_rate * before.point.at.distance(bend) + rate * bend.distance(to)
        };
        bend.map(by).into_iter().fold(direct, min)
    }

    /// The best way so far to a node of a complete cell, if it has one.
    pub fn best(&self, node: u32) -> Option<&Visit> {
        Some(&self.labels[node as usize].best).filter(|visit| visit.cost.is_finite())
    }

    /// Where a visit's last leg starts and its cost for each unit, if that leg is straight.
    pub fn last_line(&self, visit: &Visit) -> Option<(&Visit, f64)> {
        let LastLeg::Line(rate) = visit.last_leg else { return None };
        Some((self.visits.get(visit.parent as usize)?, rate))
    }

    /// The way from a start to a visit.
    pub fn pieces_to(&self, visit: u32) -> Vec<Piece> {
        let chain = std::iter::successors(Some(&self.visits[visit as usize]), |visit| {
            self.visits.get(visit.parent as usize)
        });
        let mut pieces: Vec<Piece> = chain.filter_map(|visit| self.last_piece(visit)).collect();
        pieces.reverse();
        pieces
    }

    /// The last piece of the way to each visit.
    pub fn explored(&self) -> impl Iterator<Item = Piece> {
        self.visits.iter().filter_map(|visit| self.last_piece(visit))
    }

    fn last_piece(&self, visit: &Visit) -> Option<Piece> {
        let from = self.visits.get(visit.parent as usize)?.point.at;
        Some(match visit.last_leg {
            LastLeg::Arc(cell, arc) => self.graph.cells[cell as usize].arcs[arc as usize].1,
            _ => Piece::Line { from, to: visit.point.at },
        })
    }
}
