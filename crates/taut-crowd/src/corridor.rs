//! A path as the corners that it goes round.
//!
//! An agent that others have pushed off its path does not walk back to it. It heads along the
//! tangent from where it is to the next corner, which on the path is the path itself.

use serde::{Deserialize, Serialize};
use taut::{Path, Piece, Point};

use crate::geometry::unit;

/// In radians. A longer arc is several corners, so that it is plain which side of one an agent is on.
const WIDEST_TURN: f64 = 1.0;

/// In the agent's radii. Within this of a corner it may see past it. From further off, the way that
/// looks shorter would often lead into something else.
const SHORTCUT_RANGE: f64 = 16.0;

/// In the agent's radii. Within this of a bend that is round nothing, it heads for the next.
const BEND_RANGE: f64 = 1.0;

/// An arc of a path, a bend at the edge of some terrain, or the end.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Corner {
    center: Point,
    /// Above 0 for a turn to the left, below for one to the right.
    radius: f64,
    /// The direction in which the path leaves it. At a bend it is halfway through the turn.
    onward: Point,
    /// The path's length from where it leaves.
    remaining: f64,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Corridor {
    corners: Vec<Corner>,
    end: Point,
    /// The corner that the agent is heading for. After the last comes the end.
    next: usize,
}

/// The way on from a point.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Heading {
    /// Of unit length, or none at the end.
    pub direction: Point,
    /// How far the way is straight.
    pub straight: f64,
    pub remaining: f64,
}

impl Corner {
    fn exit(&self) -> Point {
        self.center - self.onward.left() * self.radius
    }

    /// The direction of the tangent from a point, and its length.
    fn tangent(&self, from: Point) -> (Point, f64) {
        let offset = self.center - from;
        let length = (offset.dot(offset) - self.radius * self.radius).max(0.0).sqrt();
        (unit(offset * length - offset.left() * self.radius), length)
    }
}

impl Corridor {
    pub fn new(path: &Path) -> Self {
        let (mut corners, mut remaining) = (Vec::new(), path.length());
        for (index, piece) in path.pieces().iter().enumerate() {
            remaining -= piece.length();
            match (*piece, path.pieces().get(index + 1)) {
                (Piece::Arc(arc), _) => {
                    let (center, radius) = (arc.center(), arc.radius().copysign(arc.sweep()));
                    let parts = (arc.sweep().abs() / WIDEST_TURN).ceil().max(1.0);
                    corners.extend((1..=parts as u32).map(|part| {
                        let along = piece.length() * f64::from(part) / parts;
                        let onward = unit(piece.point_at(along) - center).left() * radius.signum();
                        let remaining = (remaining + piece.length() - along).max(0.0);
                        Corner { center, radius, onward, remaining }
                    }));
                }
                (Piece::Line { from, to }, Some(&Piece::Line { to: next, .. })) => {
                    let onward = unit(unit(to - from) + unit(next - to));
                    corners.push(Corner { center: to, radius: 0.0, onward, remaining });
                }
                _ => {}
            }
        }
        Self { corners, end: path.end(), next: 0 }
    }

    pub fn end(&self) -> Point {
        self.end
    }

    /// Whether it is safe to use, after being read from somewhere.
    pub fn is_sound(&self, is_point: impl Fn(Point) -> bool) -> bool {
        let is_sound = |it: &Corner| {
            [it.center, it.onward, Point::new(it.radius, it.remaining)].into_iter().all(&is_point)
        };
        self.next <= self.corners.len() && is_point(self.end) && self.corners.iter().all(is_sound)
    }

    /// Moves on past the corners that an agent has left behind, or back to those that it has been
    /// pushed behind, and gives its way.
    pub fn follow(&mut self, at: Point, radius: f64) -> Heading {
        let first = self.next;
        while self.next < self.corners.len() && !self.is_in_the_way(self.next, at, radius) {
            self.next += 1;
        }
        while (1..=first).contains(&self.next) && self.is_pushed_behind(self.next - 1, at, radius) {
            self.next -= 1;
        }
        let corner = self.corner(self.next);
        let (direction, straight) = corner.tangent(at);
        let round = (at + direction * straight).distance(corner.exit());
        Heading { direction, straight, remaining: straight + round + corner.remaining }
    }

    /// The next corner, if the path turns left round it: its centre, its radius, and the direction
    /// in which the path leaves it.
    pub fn left_turn(&self) -> Option<(Point, f64, Point)> {
        let corner = self.corners.get(self.next).filter(|it| it.radius > 0.0)?;
        let last =
            self.corners[self.next..].iter().take_while(|it| it.center == corner.center).last()?;
        Some((corner.center, corner.radius, last.onward))
    }

    /// The direction in which an agent passes a [`left_turn`](Self::left_turn) with room to spare.
    pub fn wide_direction(&self, at: Point, berth: f64) -> Option<Point> {
        let corner = self.corners.get(self.next).filter(|it| it.radius > 0.0 && berth > 0.0)?;
        Some(Corner { radius: corner.radius + berth, ..*corner }.tangent(at).0)
    }

    /// The straight pieces that are left from a point.
    pub fn lines(&self, from: Point) -> impl Iterator<Item = [Point; 2]> {
        (self.next..=self.corners.len()).scan(from, |from, index| {
            let (corner, start) = (self.corner(index), *from);
            let (direction, length) = corner.tangent(start);
            *from = corner.exit();
            Some([start, start + direction * length])
        })
    }

    fn corner(&self, index: usize) -> Corner {
        let end =
            Corner { center: self.end, radius: 0.0, onward: Point::default(), remaining: 0.0 };
        self.corners.get(index).copied().unwrap_or(end)
    }

    fn is_pushed_behind(&self, index: usize, at: Point, radius: f64) -> bool {
        self.corners[index].radius != 0.0 && self.is_in_the_way(index, at, radius)
    }

    fn is_in_the_way(&self, index: usize, at: Point, radius: f64) -> bool {
        let corner = &self.corners[index];
        let offset = corner.center - at;
        let is_within = |radii: f64| offset.dot(offset) <= (radii * radius) * (radii * radius);
        if offset.dot(corner.onward) <= 0.0 {
            return false;
        }
        if corner.radius == 0.0 {
            return !is_within(BEND_RANGE);
        }
        let after = self.corner(index + 1);
        if after.center == corner.center || !is_within(SHORTCUT_RANGE) {
            return true;
        }
        let (direction, _) = after.tangent(at);
        let clearance = direction.cross(offset) * corner.radius.signum();
        direction.dot(offset) < 0.0 || clearance < corner.radius.abs()
    }
}
