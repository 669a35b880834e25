//! Moves points of a path sideways, away from what is near.

use std::f64::consts::PI;

use crate::geometry::{Disc, Segment, angle, max, min};
use crate::world::bvh::bits;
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
const MOST_MOVES: usize = 6;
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
}

pub(super) struct Retraction<'a> {
    scene: &'a Scene,
    path: &'a Path,
    radius: f64,
    clearance: f64,
    /// Scratch memory for what is near a station.
    parts: Vec<Part>,
    waypoints: Vec<Waypoint>,
}

impl<'a> Retraction<'a> {
    /// The waypoints from a path's start to its end, which stay where they are.
    pub fn of(scene: &'a Scene, path: &'a Path, radius: f64, clearance: f64) -> Vec<Waypoint> {
        let (parts, waypoints) = Default::default();
        let mut this = Self { scene, path, radius, clearance, parts, waypoints };
        let mut last = None;
        for station in stations(path) {
            let next = (station, this.retract(station));
            match last.replace(next) {
                Some(last) => this.join(last, next, MOST_HALVINGS),
                None => this.waypoints.push(next.1),
            }
        }
        this.simplified()
    }

    /// Adds the waypoints after one up to the next, with more between them where that is needed.
    fn join(&mut self, from: (Station, Waypoint), to: (Station, Waypoint), halvings: u32) {
        let ((first, a), (second, b)) = (from, to);
        let (narrower, wider) = (min(a.room, b.room), max(a.room, b.room));
        let is_close = narrower >= self.clearance || second.distance - first.distance <= wider;
        if is_close && self.is_clear(a.at, b.at, max(KEPT * narrower, self.radius)) {
            return self.waypoints.push(b);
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
        self.join(from, middle, halvings - 1);
        self.join(middle, to, halvings - 1);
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
        let area = Segment::new(start - normal * farthest, start + normal * farthest);
        self.gather(area.bounds().grown(aim));

        let mut best = Waypoint { at: start, room: 0.0, is_in_sight: true };
        let mut shift: f64 = 0.0;
        for _ in 0..MOST_MOVES {
            let at = start + normal * shift;
            let [left, right] = self.nearest_on_each_side(at, normal, aim);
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
            let next = (shift + away * step).clamp(-farthest, farthest);
            if std::mem::replace(&mut shift, next) == next {
                break;
            }
        }
        best
    }

    fn gather(&mut self, area: Bounds) {
        self.parts.clear();
        self.scene.for_each_in(area, |chain| {
            self.parts.extend(bits(chain.edges_in(area)).map(|corner| Part::of(chain, corner)));
        });
    }

    /// For the left and the right: the distance to the nearest thing, up to `limit`, and how fast
    /// that grows with a step away along the normal.
    fn nearest_on_each_side(&self, at: Point, normal: Point, limit: f64) -> [(f64, f64); 2] {
        let mut sides = [(limit, 0.0); 2];
        for part in &self.parts {
            let toward = part.edge.offset_from(at);
            let within = limit + part.radius;
            if toward.dot(toward) >= within * within {
                continue;
            }
            let (length, across) = (toward.length(), toward.dot(normal));
            let (side, slope) = if length > 16.0 * part.tolerance() {
                (usize::from(across < 0.0), across.abs() / length)
            } else {
                (self.solid_side(at, normal, part), 1.0)
            };
            if (length - part.radius, slope) < sides[side] {
                sides[side] = (max(length - part.radius, 0.0), slope);
            }
        }
        sides
    }

    /// For an edge that a point agent touches: 0 if it is to the left, and 1 if to the right.
    fn solid_side(&self, at: Point, normal: Point, part: &Part) -> usize {
        let step = part.edge.to - part.edge.from;
        let middle = (part.edge.from + step * 0.5 - at).dot(normal);
        if middle.abs() > 1e-6 * step.length() {
            return usize::from(middle < 0.0);
        }
        let left = at + normal * (64.0 * part.tolerance());
        let is_free = |at| FreePoint::locate(self.scene, at, 0.0).is_some();
        match (is_free(left), is_free(at - (left - at))) {
            // Both sides of a wall are free. The path is on the one that the last waypoint is on.
            (true, true) => {
                let last = self.waypoints.last().map_or(at, |last| last.at);
                usize::from((last - at).dot(normal) >= 0.0)
            }
            (is_left_free, _) => usize::from(is_left_free),
        }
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

/// The ends of a path's pieces, and steps round its arcs and corners. The headings do not wrap.
fn stations(path: &Path) -> Vec<Station> {
    let mut last = Station { piece: 0, along: 0.0, distance: 0.0, heading: path.heading_at(0.0) };
    let mut stations = vec![last];
    for (index, piece) in path.pieces.iter().enumerate() {
        let corner = angle::wrapped(piece.heading_at(0.0) - last.heading, PI);
        let sweep = if let crate::Piece::Arc(arc) = piece { arc.sweep } else { 0.0 };
        last = Station { piece: index, along: 0.0, ..last };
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
