use std::f64::consts::TAU;

use serde::{Deserialize, Serialize};

use super::{Stored, Version};
use crate::geometry::{checked_radius, max};
use crate::world::Stretch;
use crate::{Arc, Error, MAX_COORDINATE, Path, Piece, Point};

serde_by_record!(Path);

/// A path round a circle at the edge of the range goes beyond it by two radii.
const FARTHEST: f64 = 4.0 * MAX_COORDINATE;

/// The share of a piece's coordinates by which its numbers may disagree: far more than rounding.
const DISAGREEMENT: f64 = 1e-6;

#[derive(Serialize, Deserialize)]
#[serde(rename = "Path")]
pub(super) struct PathRecord {
    version: Version,
    start: Point,
    pieces: Vec<PieceRecord>,
    length: f64,
    radius: f64,
    goal_index: usize,
    start_moved: bool,
    goal_moved: bool,
}

/// Each piece starts where the one before it ends.
#[derive(Serialize, Deserialize)]
#[serde(rename = "Piece", rename_all = "snake_case")]
enum PieceRecord {
    Line {
        to: Point,
    },
    Arc {
        to: Point,
        center: Point,
        radius: f64,
        start_angle: f64,
        sweep: f64,
    },
    /// No piece, but a length of the path with its cost for each unit. Only a path across terrain
    /// has these, after its pieces.
    Stretch {
        length: f64,
        cost: f64,
    },
}

impl Stored for Path {
    type Record = PathRecord;

    fn to_record(&self) -> PathRecord {
        let Self { start, length, radius, goal_index, start_moved, goal_moved, .. } = *self;
        let pieces = self.pieces.iter().map(|piece| match *piece {
            Piece::Line { to, .. } => PieceRecord::Line { to },
            Piece::Arc(Arc { to, center, radius, start_angle, sweep, .. }) => {
                PieceRecord::Arc { to, center, radius, start_angle, sweep }
            }
        });
        let stretches = self
            .stretches
            .iter()
            .map(|&Stretch { length, cost }| PieceRecord::Stretch { length, cost });
        let (version, pieces) = (Version, pieces.chain(stretches).collect());
        PathRecord { version, start, pieces, length, radius, goal_index, start_moved, goal_moved }
    }

    fn from_record(record: PathRecord) -> Result<Self, Error> {
        let PathRecord { start, length, radius, goal_index, start_moved, goal_moved, .. } = record;
        if !is_near(start) {
            return Err(start.out_of_range(&"the path's start"));
        }
        let (mut pieces, mut total, mut doubt) = (Vec::<Piece>::new(), 0.0, 0.0);
        let mut stretches = Vec::new();
        for (index, piece) in record.pieces.into_iter().enumerate() {
            let from = pieces.last().map_or(start, Piece::end);
            let piece = match piece {
                PieceRecord::Stretch { length, cost } => {
                    stretches.push(Stretch { length, cost });
                    continue;
                }
                PieceRecord::Line { to } => Piece::Line { from, to },
                PieceRecord::Arc { to, center, radius, start_angle, sweep } => {
                    Piece::Arc(Arc { from, to, center, radius, start_angle, sweep })
                }
            };
            if !is_sound(&piece) {
                return Err(Error::invalid(format!(
                    "piece {index} of the path has numbers that are out of range or disagree"
                )));
            }
            (total, doubt) = (total + piece.length(), doubt + doubt_of(&piece));
            pieces.push(piece);
        }
        let doubt = doubt + DISAGREEMENT * total;
        if !(max(total - doubt, 0.0)..=total + doubt).contains(&length) {
            return Err(Error::invalid(format!(
                "the path's length is {length:?}, but its pieces add up to {total:?}"
            )));
        }
        let is_sound = |it: &Stretch| it.length >= 0.0 && it.cost > 0.0 && it.cost.is_finite();
        let covered: f64 = stretches.iter().map(|stretch| stretch.length).sum();
        if !(stretches.is_empty()
            || (stretches.iter().all(is_sound) && (covered - total).abs() <= doubt))
        {
            return Err(Error::invalid(
                "the path's stretches are out of range, or do not cover it",
            ));
        }
        let path =
            Self::new(start, pieces, length, checked_radius(radius)?).with_stretches(stretches);
        Ok(Self { goal_index, start_moved, goal_moved, ..path })
    }
}

fn is_near(point: Point) -> bool {
    point.x.abs() <= FARTHEST && point.y.abs() <= FARTHEST
}

fn doubt_of(piece: &Piece) -> f64 {
    let radius = if let Piece::Arc(arc) = piece { arc.radius } else { 0.0 };
    DISAGREEMENT * max(max(piece.start().magnitude(), piece.end().magnitude()), radius)
}

fn is_sound(piece: &Piece) -> bool {
    let Piece::Arc(arc) = piece else { return is_near(piece.end()) };
    let ideal = Arc::new(arc.center, arc.radius, arc.start_angle, arc.sweep);
    is_near(arc.to)
        && is_near(arc.center)
        && (arc.radius > 0.0 && arc.radius <= FARTHEST)
        && [arc.start_angle, arc.sweep].iter().all(|angle| angle.abs() <= 2.0 * TAU)
        && ideal.from.distance(arc.from) + ideal.to.distance(arc.to) <= doubt_of(piece)
}
