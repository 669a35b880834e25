//! A route as something to walk along.

use std::f64::consts::TAU;

use taut::{Piece, Point};

use crate::route::Route;

/// A route's pieces in local coordinates, with the distance to each. A step is a piece of its own.
#[derive(Clone, Debug)]
pub(super) struct Track {
    pub route: Route,
    start: Point,
    pieces: Vec<Piece>,
    /// The distance to the start of each piece, and last to the end.
    distances: Vec<f64>,
}

impl Track {
    pub fn new(route: Route) -> Self {
        let frame = route.frame();
        let (start, pieces) = match route.path() {
            Some(path) => (path.start(), path.pieces().to_vec()),
            None => {
                let cells = route.steps().into_iter().flat_map(|steps| steps.cells());
                let points = Vec::from_iter(cells.map(|cell| frame.to_local(frame.point_of(cell))));
                let steps =
                    points.windows(2).map(|ends| Piece::Line { from: ends[0], to: ends[1] });
                (frame.to_local(route.start()), steps.collect())
            }
        };
        let mut distances = vec![0.0];
        for piece in &pieces {
            distances.push(distances[distances.len() - 1] + piece.length());
        }
        Self { route, start, pieces, distances }
    }

    pub fn length(&self) -> f64 {
        self.distances[self.pieces.len()]
    }

    /// How many pieces lie wholly behind a distance.
    pub fn pieces_before(&self, distance: f64) -> usize {
        self.distances[1..].partition_point(|&end| end <= distance)
    }

    /// The distance to the start of a piece, or to the end of the last.
    pub fn distance_to(&self, piece: usize) -> f64 {
        self.distances[piece.min(self.pieces.len())]
    }

    pub fn point_at(&self, distance: f64) -> Point {
        let index = self.pieces_before(distance);
        match self.pieces.get(index) {
            Some(piece) => piece.point_at(distance - self.distances[index]),
            None => self.pieces.last().map_or(self.start, Piece::end),
        }
    }

    /// The distance along the track of its closest point to another. Of equals it is the last.
    pub fn project(&self, point: Point) -> f64 {
        let (mut best, mut least) = (0.0, self.start.distance(point));
        for (piece, before) in self.pieces.iter().zip(&self.distances) {
            let along = project(piece, point);
            let offset = piece.point_at(along).distance(point);
            if offset <= least {
                (best, least) = (before + along, offset);
            }
        }
        best
    }
}

fn project(piece: &Piece, point: Point) -> f64 {
    let length = piece.length();
    let along = match *piece {
        _ if length == 0.0 => 0.0,
        Piece::Line { from, to } => (point - from).dot(to - from) / length,
        Piece::Arc(arc) => {
            let outward = point - arc.center();
            let turn =
                (libm::atan2(outward.y, outward.x) - arc.start_angle()) * arc.sweep().signum();
            // The rest of the circle is shared between the two ends.
            let slack = 0.5 * (TAU - arc.sweep().abs());
            ((turn + slack).rem_euclid(TAU) - slack) * arc.radius()
        }
    };
    along.clamp(0.0, length)
}
