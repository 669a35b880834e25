//! Moves points of a path sideways, away from what is near.

use std::cell::Cell;
use std::f64::consts::PI;

use crate::geometry::{Disc, Segment, angle, max, min};
use crate::world::bvh::ObstacleIndex;
use crate::world::clearance::{End, FreePoint, SegmentTest};
use crate::world::scene::Scene;
use crate::world::sight::Part;
use crate::{Bounds, Path, Point};

/// The most that the path turns between two points, in radians.
const TURN_STEP: f64 = 0.6;
/// The line between two points keeps this share of the clearance that they have.
const KEPT: f64 = 0.9;
/// A point moves by at most this many times its distance along the path from an end.
const RAMP: f64 = 2.0;
/// A point aims a little beyond the clearance, so that it has it whatever the rounding.
const AIM: f64 = 1.001;
/// A point is in the middle if its distances to the two sides differ by no more than this share.
const MIDDLE: f64 = 0.04;
/// Within this many tolerances of an edge, a point has no direction towards it.
const TOUCHING: f64 = 16.0;
const MOST_MOVES: usize = 6;
/// A move covers at most this share of the stretch in which the middle is known to lie.
const MOST_OF_BRACKET: f64 = 0.6;
/// A stretch between two bends is halved at most this often.
const MOST_HALVINGS: u32 = 12;

/// A retracted point.
#[derive(Clone, Copy, Debug)]
pub(super) struct Waypoint {
    pub at: Point,
    /// Its distance from the nearest thing, up to the clearance that is wished for.
    pub room: f64,
    /// Whether the agent can come straight from the waypoint before.
    pub is_in_sight: bool,
}

/// A place on the path, and the direction in which the path is taken to run there.
#[derive(Clone, Copy)]
struct Station {
    piece: usize,
    /// The distance along the piece, and along the path.
    along: f64,
    distance: f64,
    heading: f64,
    /// The turn at the corner that it is at, or else at the next or the last.
    turn: f64,
}

pub(super) struct Retraction<'a> {
    scene: &'a Scene,
    path: &'a Path,
    radius: f64,
    clearance: f64,
    /// What was last found nearest on each side. It only speeds up the next look.
    hints: [Option<Part>; 2],
    waypoints: Vec<Waypoint>,
}

impl<'a> Retraction<'a> {
    /// The waypoints from a path's start to its end, which stay where they are.
    pub fn of(scene: &'a Scene, path: &'a Path, radius: f64, clearance: f64) -> Vec<Waypoint> {
        let (stations, (hints, waypoints)) = (stations(path), Default::default());
        let mut this = Self { scene, path, radius, clearance, hints, waypoints };
        let [start, end] =
            [stations[0], stations[stations.len() - 1]].map(|it| (it, this.retract(it)));
        this.waypoints.push(start.1);
        this.join(start, &stations[1..stations.len() - 1], end, MOST_HALVINGS);
        this.simplified()
    }

    /// Adds the waypoints after one up to the next, with more between them where that is needed.
    fn join(
        &mut self,
        from: (Station, Waypoint),
        between: &[Station],
        to: (Station, Waypoint),
        halvings: u32,
    ) {
        let ((first, a), (second, b)) = (from, to);
        let (narrower, wider) = (min(a.room, b.room), max(a.room, b.room));
        let is_close = narrower >= self.clearance || second.distance - first.distance <= wider;
        if is_close && self.is_clear(a.at, b.at, max(KEPT * narrower, self.radius)) {
            return self.waypoints.push(b);
        }
        if let (before, [station, after @ ..]) = between.split_at(between.len() / 2) {
            let middle = (*station, self.retract(*station));
            self.join(from, before, middle, halvings);
            return self.join(middle, after, to, halvings);
        }
        let span =
            second.distance - first.distance + wider * (second.heading - first.heading).abs();
        if halvings == 0 || span <= 0.125 * wider {
            let is_in_sight = self.is_clear(a.at, b.at, self.radius);
            return self.waypoints.push(Waypoint { is_in_sight, ..b });
        }
        let distance = first.distance.midpoint(second.distance);
        let (along, heading) =
            (second.along - (second.distance - distance), first.heading.midpoint(second.heading));
        let station = Station { along, distance, heading, ..second };
        let middle = (station, self.retract(station));
        self.join(from, &[], middle, halvings - 1);
        self.join(middle, &[], to, halvings - 1);
    }

    fn is_clear(&self, from: Point, to: Point, radius: f64) -> bool {
        let ends = [from, to].map(|at| FreePoint::in_the_open(at, radius));
        Disc::point(from).tangent_to(Disc::point(to)).is_none_or(|line| {
            SegmentTest::new(line, ends.each_ref().map(End::At), radius)
                .is_clear(&self.scene.groups())
        })
    }

    /// Moves a station's point along its normal until it has the clearance or is in the middle.
    fn retract(&mut self, station: Station) -> Waypoint {
        let start = self.path.pieces[station.piece].point_at(station.along);
        let normal = angle::direction(station.heading).left();
        let (aim, to_end) = (AIM * self.clearance, self.path.length - station.distance);
        let farthest = min(RAMP * max(min(station.distance, to_end), 0.0), 1.5 * aim);

        let mut best = Waypoint { at: start, room: 0.0, is_in_sight: true };
        let mut shift: f64 = 0.0;
        // The shifts that the middle is known to lie between.
        let mut bracket = [f64::NEG_INFINITY, f64::INFINITY];
        for _ in 0..MOST_MOVES {
            let at = start + normal * shift;
            let [left, right] = self.nearest_on_each_side(at, normal, station.turn, aim);
            let (near, far, away) =
                if left.0 < right.0 { (left, right, -1.0) } else { (right, left, 1.0) };
            if near.0 > best.room {
                (best.at, best.room) = (at, min(near.0, self.clearance));
            }
            if near.0 >= self.clearance || (far.0 < aim && far.0 - near.0 <= MIDDLE * far.0) {
                break;
            }
            // Newton's method, with steps too short to pass through what is on the far side.
            let step = min((far.0 - near.0) / max(near.1 + far.1, 0.25), 0.9 * far.0);
            bracket[usize::from(away < 0.0)] = shift;
            // A side that is out of range has no slope, and steps could then swing to and fro.
            let step = min(step, MOST_OF_BRACKET * (bracket[1] - bracket[0]));
            let next = (shift + away * step).clamp(-farthest, farthest);
            if std::mem::replace(&mut shift, next) == next {
                break;
            }
        }
        best
    }

    /// For the left and the right: the distance to the nearest thing, up to `limit`, and how fast
    /// that grows with a step away along the normal.
    fn nearest_on_each_side(
        &mut self,
        at: Point,
        normal: Point,
        turn: f64,
        limit: f64,
    ) -> [(f64, f64); 2] {
        let (scene, sides) = (self.scene, [(); 2].map(|()| Cell::new((limit, 0.0))));
        let hints = self.hints;
        let mut consider = |part: Part| {
            let toward = part.edge.offset_from(at);
            let (square, across) = (toward.dot(toward), toward.dot(normal));
            let is_touched = square <= (TOUCHING * part.tolerance()).powi(2);
            let side = if is_touched {
                solid_side(scene, at, normal, turn, part)
            } else {
                usize::from(across < 0.0)
            };
            if square <= (sides[side].get().0 + part.radius).powi(2) * (1.0 + 1e-9) {
                let length = square.sqrt();
                let slope = if is_touched { 1.0 } else { across.abs() / length };
                let found = (max(length - part.radius, 0.0), slope);
                if found < sides[side].get() {
                    sides[side].set(found);
                    self.hints[side] = Some(part);
                }
            }
        };
        hints.into_iter().flatten().for_each(&mut consider);
        let may_be_nearer = |bounds: Bounds| {
            let (square, across) =
                (bounds.distance_squared(at), (bounds.center() - at).dot(normal));
            let extent = 0.5 * normal.abs().dot(bounds.max - bounds.min);
            let [left, right] = sides.each_ref().map(|side| square <= side.get().0 * side.get().0);
            (left & (across >= -extent)) | (right & (across <= extent))
        };
        for ObstacleIndex { tree, chains, .. } in scene.groups() {
            tree.for_each(tree.root(), may_be_nearer, |chain| {
                Part::all_in(&chains[chain]).for_each(&mut consider);
            });
        }
        sides.map(Cell::into_inner)
    }

    /// The waypoints without those in narrow places that lie nearly in line (Douglas and Peucker).
    fn simplified(self) -> Vec<Waypoint> {
        let all = &self.waypoints;
        let is_fixed = |index: usize| {
            let next = all.get(index + 1).filter(|_| index > 0);
            all[index].room >= self.clearance
                || !(all[index].is_in_sight && next.is_some_and(|next| next.is_in_sight))
        };
        let mut keeps: Vec<bool> = (0..all.len()).map(is_fixed).collect();
        let fixed: Vec<usize> = (0..all.len()).filter(|&index| keeps[index]).collect();
        let mut pending: Vec<_> =
            fixed.iter().copied().zip(fixed.iter().copied().skip(1)).collect();
        while let Some((first, last)) = pending.pop() {
            let chord = Segment::new(all[first].at, all[last].at);
            let loss = |index: usize| chord.distance(all[index].at) / all[index].room;
            let worst = (first + 1..last).max_by(|&a, &b| loss(a).total_cmp(&loss(b)));
            let Some(worst) = worst else { continue };
            let room = all[first..=last].iter().map(|it| it.room).fold(f64::INFINITY, min);
            let is_straight = loss(worst) <= 1.0 - KEPT
                && self.is_clear(chord.from, chord.to, max(KEPT * room, self.radius));
            if !is_straight {
                keeps[worst] = true;
                pending.extend([(first, worst), (worst, last)]);
            }
        }
        all.iter().zip(keeps).filter_map(|(&waypoint, keep)| keep.then_some(waypoint)).collect()
    }
}

/// For an edge that a point agent touches: 0 if it is to the left, and 1 if to the right.
#[cold]
fn solid_side(scene: &Scene, at: Point, normal: Point, turn: f64, part: Part) -> usize {
    let step = part.edge.to - part.edge.from;
    let middle = (part.edge.from + step * 0.5 - at).dot(normal);
    if middle.abs() > 1e-6 * step.length() {
        return usize::from(middle < 0.0);
    }
    let aside = normal * (4.0 * TOUCHING * part.tolerance());
    match [at + aside, at - aside].map(|at| FreePoint::locate(scene, at, 0.0).is_some()) {
        // Both sides of a wall are free. A shortest path turns towards it.
        [true, true] => usize::from(turn < 0.0),
        [is_left_free, _] => usize::from(is_left_free),
    }
}

/// The ends of a path's pieces, and steps round its arcs and corners. The headings do not wrap.
fn stations(path: &Path) -> Vec<Station> {
    let mut last =
        Station { piece: 0, along: 0.0, distance: 0.0, heading: path.heading_at(0.0), turn: 0.0 };
    let mut stations = vec![last];
    for (index, piece) in path.pieces.iter().enumerate() {
        let corner = angle::wrapped(piece.heading_at(0.0) - last.heading, PI);
        let sweep = if let crate::Piece::Arc(arc) = piece { arc.sweep } else { 0.0 };
        if let Some(end) = stations.last_mut() {
            end.turn = corner;
        }
        last = Station { piece: index, along: 0.0, turn: corner, ..last };
        for (length, turn) in [(0.0, corner), (piece.length(), sweep)] {
            if length == 0.0 && turn.abs() < 1e-6 {
                continue;
            }
            let count = max((turn.abs() / TURN_STEP).ceil(), 1.0);
            for _ in 0..count as usize {
                last.along += length / count;
                last.distance += length / count;
                last.heading += turn / count;
                stations.push(last);
            }
        }
    }
    if let Some(end) = stations.last_mut() {
        (end.along, end.distance) = (path.pieces[end.piece].length(), path.length);
    }
    stations
}
