//! Parts of a path with their exact costs.

use super::cost_map::CostMap;
use super::integral::add_stretches;
use crate::geometry::{Disc, Segment};
use crate::world::clearance::{End, FreePoint, SegmentTest};
use crate::world::path::Stretch;
use crate::world::scene::Scene;
use crate::world::search::{Context, QueryState};
use crate::{Arc, Path, Piece, Point, Query};

/// What an agent of some radius walks on and among.
#[derive(Clone, Copy)]
pub(super) struct Ground<'a> {
    pub scene: &'a Scene,
    pub costs: &'a CostMap,
    pub radius: f64,
}

/// A part of a path.
#[derive(Clone, Debug, Default)]
pub(super) struct Leg {
    pub pieces: Vec<Piece>,
    pub cost: f64,
}

impl Leg {
    pub fn length(&self) -> f64 {
        self.pieces.iter().map(Piece::length).sum()
    }
}

impl CostMap {
    /// The path with what each stretch of it costs, for an agent of a search radius.
    pub fn priced(&self, scene: &Scene, radius: f64, path: Path) -> Path {
        if self.is_empty() { path } else { Ground { scene, costs: self, radius }.priced(path) }
    }
}

impl Ground<'_> {
    pub fn stretches(self, pieces: &[Piece]) -> Vec<Stretch> {
        let mut stretches = Vec::new();
        for &piece in pieces {
            add_stretches((self.scene, self.costs, self.radius), piece, &mut stretches);
        }
        stretches
    }

    pub fn cost(self, pieces: &[Piece]) -> f64 {
        self.stretches(pieces).iter().map(|stretch| stretch.length * stretch.cost).sum()
    }

    /// The path with what each stretch of it costs.
    pub fn priced(self, path: Path) -> Path {
        let stretches = self.stretches(&path.pieces);
        path.with_stretches(stretches)
    }

    /// The place, if the agent fits there.
    pub fn locate(self, at: Point) -> Option<FreePoint> {
        FreePoint::locate(self.scene, at, self.radius)
    }

    /// The place, if two legs can be joined there without passing through a wall.
    pub fn joint(self, at: Point) -> Option<FreePoint> {
        self.locate(at).filter(|place| !place.is_divided())
    }

    pub fn is_clear(self, from: &FreePoint, to: &FreePoint) -> bool {
        Disc::point(from.at).tangent_to(Disc::point(to.at)).is_none_or(|line| {
            let test = SegmentTest::new(line, [End::At(from), End::At(to)], self.radius);
            test.is_clear(&self.scene.groups())
        })
    }

    /// The shortest way between two places, whatever the terrain, if it is no longer than `limit`.
    pub fn shortest(
        self,
        context: &mut Context<'_>,
        [from, to]: [&FreePoint; 2],
        limit: f64,
    ) -> Option<Leg> {
        let pieces = if from.at == to.at {
            Vec::new()
        } else if self.is_clear(from, to) {
            vec![Piece::Line { from: from.at, to: to.at }]
        } else {
            let query = Query::new(from.at, to.at).radius(self.radius).max_length(limit);
            QueryState::start(self.scene, query).ok()?.run(context, None, || false)?.ok()?.pieces
        };
        Some(Leg { cost: self.cost(&pieces), pieces })
    }
}

/// The path of some pieces. Those that go on in the same line or circle, to within `slack`, are
/// made one.
pub(crate) fn joined(start: Point, all: impl IntoIterator<Item = Piece>, slack: f64) -> Path {
    let mut pieces: Vec<Piece> = Vec::new();
    for piece in all.into_iter().filter(|piece| piece.length() > 0.0) {
        match (pieces.last_mut(), piece) {
            (Some(Piece::Line { from, to }), Piece::Line { to: end, .. })
                if Segment::new(*from, end).distance(*to) <= slack =>
            {
                *to = end;
            }
            (Some(Piece::Arc(last)), Piece::Arc(arc)) if goes_on(last, &arc) => {
                (last.to, last.sweep) = (arc.to, last.sweep + arc.sweep);
            }
            _ => pieces.push(piece),
        }
    }
    let length = pieces.iter().fold(0.0, |sum, piece| sum + piece.length());
    Path::new(start, pieces, length, 0.0)
}

fn goes_on(arc: &Arc, next: &Arc) -> bool {
    (arc.center, arc.radius) == (next.center, next.radius) && arc.sweep * next.sweep > 0.0
}

/// A piece in two, at a distance along it. The point there is given, so that both have it exactly.
pub(super) fn split(piece: Piece, distance: f64, at: Point) -> [Piece; 2] {
    match (piece, piece.after(distance)) {
        (Piece::Arc(whole), Piece::Arc(rest)) => [
            Piece::Arc(Arc { to: at, sweep: whole.sweep - rest.sweep, ..whole }),
            Piece::Arc(Arc { from: at, ..rest }),
        ],
        _ => {
            [Piece::Line { from: piece.start(), to: at }, Piece::Line { from: at, to: piece.end() }]
        }
    }
}
