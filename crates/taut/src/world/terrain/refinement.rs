//! Makes a route taut and lets it refract, until it bends only where it must.
//!
//! The route is cut into legs at its waypoints: where its cost changes, and where it bends. A move
//! drops or shifts waypoints and joins the rest by exact shortest paths. It is kept only if the
//! exact cost falls, so the route stays valid and never gets dearer.

use std::ops::Range;

use super::legs::{Ground, Leg, joined, split};
use super::snell::{Crossing, best_shifts};
use crate::geometry::{Segment, angle, max, min, tolerance};
use crate::world::clearance::FreePoint;
use crate::world::search::Context;
use crate::world::sight::free_distance;
use crate::{Path, Piece, Point};

const MOST_ROUNDS: usize = 16;
/// A round that gains a smaller share of the cost is the last.
const LEAST_GAIN: f64 = 1e-9;
/// A bend that saves a smaller share of its legs' cost is dropped.
const ROUNDING: f64 = 1e-12;
/// Points within this many tolerances of each other are one. The graph's are nearer than that to
/// the corners that they stand for.
const SAME_POINT: f64 = 1024.0;
/// The shares of the shorter leg by which a bend is tried away from a vertex of terrain.
const ESCAPES: [f64; 3] = [0.3, 0.03, 0.001];

/// A route on its way to a local optimum.
#[derive(Clone, Debug)]
pub(super) struct Refinement {
    path: Path,
    cost: f64,
    /// No place on the way costs less.
    least: f64,
    /// The tolerance of the largest coordinate that went into the route.
    tolerance: f64,
    rounds: usize,
}

impl Refinement {
    pub fn new(ground: Ground<'_>, start: Point, pieces: Vec<Piece>, least: f64) -> Self {
        let everything = ground.scene.bounds().into_iter().chain(ground.costs.bounds());
        let ends = pieces.iter().map(|piece| piece.end().magnitude());
        let magnitude =
            everything.map(|it| it.magnitude()).chain(ends).fold(start.magnitude(), max);
        let tolerance = tolerance(magnitude);
        let path = joined(start, onto_corners(ground, pieces, SAME_POINT * tolerance), 0.0);
        Self { cost: ground.cost(&path.pieces), path, least, tolerance, rounds: 0 }
    }

    /// Does one round of moves. Gives the path after the last.
    pub fn step(&mut self, ground: Ground<'_>, context: &mut Context<'_>) -> Option<Path> {
        self.rounds += 1;
        if self.rounds == 1 {
            self.apply(ground, context, |route| route.drop_waypoints());
        }
        let before = self.cost;
        self.apply(ground, context, |route| {
            route.refract(0..route.waypoints.len());
            (1..route.legs.len()).for_each(|waypoint| route.leave_vertex(waypoint));
            route.drop_waypoints();
        });
        let is_done = self.rounds == MOST_ROUNDS || self.cost >= before * (1.0 - LEAST_GAIN);
        is_done.then(|| self.path.clone())
    }

    fn apply(
        &mut self,
        ground: Ground<'_>,
        context: &mut Context<'_>,
        moves: impl FnOnce(&mut Route<'_, '_>),
    ) {
        let (least, slack) = (self.least, SAME_POINT * self.tolerance);
        let Some((waypoints, legs)) = cut_up(ground, &self.path, slack) else { return };
        let mut route = Route { ground, context, waypoints, legs, least, slack };
        moves(&mut route);
        self.cost = route.legs.iter().map(|leg| leg.cost).sum();
        let pieces = route.legs.into_iter().flat_map(|leg| leg.pieces);
        self.path = joined(self.path.start, pieces, 0.25 * tolerance(self.path.start.magnitude()));
    }
}

/// Puts the bends that the graph keeps just clear of corners onto those.
fn onto_corners(ground: Ground<'_>, mut pieces: Vec<Piece>, slack: f64) -> Vec<Piece> {
    for index in (1..pieces.len()).filter(|_| ground.radius == 0.0) {
        if let [Piece::Line { to, .. }, Piece::Line { from, .. }] = &mut pieces[index - 1..=index] {
            let (at, mut nearest) = (*to, None::<Point>);
            ground.scene.for_each_in(crate::Bounds::at(at).grown(slack), |chain| {
                let corners = chain.edges().map(|edge| edge.from).chain(nearest);
                let order =
                    |corner: &Point| [corner.distance(at), corner.x, corner.y].map(f64::to_bits);
                nearest = corners.filter(|corner| corner.distance(at) <= slack).min_by_key(order);
            });
            if let Some(corner) = nearest.filter(|&corner| ground.joint(corner).is_some()) {
                (*to, *from) = (corner, corner);
            }
        }
    }
    pieces
}

/// A path's waypoints, its ends included, and the legs between them.
fn cut_up(ground: Ground<'_>, path: &Path, slack: f64) -> Option<(Vec<FreePoint>, Vec<Leg>)> {
    let (mut waypoints, mut legs) = (vec![ground.locate(path.start)?], Vec::new());
    let mut leg = Leg::default();
    let mut last_cost = None;
    for (index, &piece) in path.pieces.iter().enumerate() {
        let mut stretches = ground.stretches(&[piece]);
        // An arc is held by its middle, as its ends move with the lines that lead to them.
        let is_arc = matches!(piece, Piece::Arc(_));
        if let ([whole], true) = (&mut stretches[..], is_arc) {
            whole.length *= 0.5;
            stretches.push(stretches[0]);
        }
        let mut cut = |leg: &mut Leg, at: Point| {
            let is_apart = |other: Point| other.distance(at) > slack;
            let is_new = is_apart(path.end()) && waypoints.last().is_some_and(|it| is_apart(it.at));
            if let Some(place) = is_new.then(|| ground.joint(at)).flatten() {
                waypoints.push(place);
                legs.push(std::mem::take(leg));
            }
        };
        let first_cost = stretches.iter().find(|it| it.length > slack).map(|it| it.cost);
        if index > 0 && (first_cost != last_cost || is_kink(&path.pieces[index - 1], &piece)) {
            cut(&mut leg, piece.start());
        }
        let (mut rest, mut done, mut along) = (piece, 0.0, 0.0);
        for stretch in stretches {
            along += stretch.length;
            leg.cost += stretch.length * stretch.cost;
            last_cost = if stretch.length > slack { Some(stretch.cost) } else { last_cost };
            if along - done > slack && piece.length() - along > slack {
                let at = piece.point_at(along);
                let [before, after] = split(rest, along - done, at);
                leg.pieces.push(before);
                cut(&mut leg, at);
                (rest, done) = (after, along);
            }
        }
        leg.pieces.push(rest);
    }
    waypoints.push(ground.locate(path.end())?);
    legs.push(leg);
    Some((waypoints, legs))
}

fn is_kink(piece: &Piece, next: &Piece) -> bool {
    /// In radians: more than rounding leaves between an arc and its tangent.
    const SMOOTH: f64 = 1e-6;
    if let (Piece::Line { .. }, Piece::Line { .. }) = (piece, next) {
        return true;
    }
    let headings = [piece.heading_at(f64::INFINITY), next.heading_at(0.0)];
    angle::direction(headings[0]).distance(angle::direction(headings[1])) > SMOOTH
}

/// A path that is being changed. Leg `i` runs from waypoint `i` to the next.
struct Route<'a, 'b> {
    ground: Ground<'a>,
    context: &'a mut Context<'b>,
    waypoints: Vec<FreePoint>,
    legs: Vec<Leg>,
    least: f64,
    slack: f64,
}

impl Route<'_, '_> {
    /// Drops each waypoint that the route is cheaper without, or that lies in a straight line.
    ///
    /// The others stay, also where the route would be the same without them: a short leg is the
    /// shortest way between its ends more often than a long one, which may cut across terrain.
    fn drop_waypoints(&mut self) {
        let (waypoints, legs) =
            (std::mem::take(&mut self.waypoints), std::mem::take(&mut self.legs));
        let mut waypoints = waypoints.into_iter();
        self.waypoints.extend(waypoints.next());
        for (mut leg, end) in legs.into_iter().zip(waypoints) {
            while let (Some(last), [.., start, _]) = (self.legs.last(), &self.waypoints[..])
                && last.pieces.last().zip(leg.pieces.first()).is_none_or(|(a, b)| is_kink(a, b))
            {
                let limit = (last.length() + leg.length()) * (1.0 + ROUNDING) + self.slack;
                let Some(direct) = self.ground.shortest(self.context, [start, &end], limit) else {
                    break;
                };
                let margin = if direct.pieces.len() <= 1 { ROUNDING } else { -ROUNDING };
                if direct.cost > (last.cost + leg.cost) * (1.0 + margin) {
                    break;
                }
                leg = direct;
                self.legs.pop();
                self.waypoints.pop();
            }
            self.legs.push(leg);
            self.waypoints.push(end);
        }
    }

    /// Slides the waypoints between the first and the last of a range along their edges. If that
    /// does not pay, because legs then meet other terrain, each half is tried alone.
    fn refract(&mut self, range: Range<usize>) {
        if range.len() < 3 {
            return;
        }
        let (mut chain, mut places) = (Vec::new(), Vec::new());
        for index in range.clone() {
            let is_inner = index != range.start && index + 1 != range.end;
            let fixed = Crossing::fixed(self.waypoints[index].at, 0.0);
            places.push(chain.len());
            chain.push(is_inner.then(|| self.sliding(fixed)).flatten().unwrap_or(fixed));
            if index + 1 != range.end {
                add_leg(&self.legs[index], &mut chain);
            }
        }
        let shifts = best_shifts(&chain);
        if shifts.iter().all(|shift| shift.abs() <= self.slack) {
            return;
        }
        let inner = &places[1..places.len() - 1];
        let shares: &[f64] = if inner.len() <= 2 { &[1.0, 0.5, 0.125] } else { &[1.0] };
        for share in shares {
            let moved = inner.iter().map(|&place| chain[place].shifted(share * shifts[place]));
            if self.try_move(range.start + 1, moved.collect()) {
                return;
            }
        }
        if inner.len() > 1 {
            let middle = range.start + range.len() / 2;
            self.refract(range.start..middle + 1);
            self.refract(middle - 1..range.end);
        }
    }

    /// The crossing with the room that it has, if it lies on one line of terrain's edges.
    fn sliding(&self, fixed: Crossing) -> Option<Crossing> {
        let edges = self.ground.costs.edges_at(fixed.at, self.slack);
        let first = edges.first()?;
        let along = (first.to - first.from).unit();
        let at = first.from + along * along.dot(fixed.at - first.from);
        let at = if first.touches(fixed.at) { fixed.at } else { at };
        let mut range = [0.0; 2];
        for end in edges.iter().flat_map(|edge| [edge.from, edge.to]) {
            let place = (end - at).along(along);
            if place.y.abs() > self.slack {
                return None;
            }
            range = [min(range[0], place.x), max(range[1], place.x)];
        }
        let range = range.map(|shift| {
            let way = Segment::new(at, at + along * shift);
            let free = free_distance(self.ground.scene, way, self.ground.radius);
            free.map_or(shift, |distance| distance.copysign(shift))
        });
        Some(Crossing { at, along, range, ..fixed })
    }

    /// Tries to move a waypoint from a vertex of terrain along each of the edges that meet there.
    fn leave_vertex(&mut self, waypoint: usize) {
        let at = self.waypoints[waypoint].at;
        let edges = self.ground.costs.edges_at(at, self.slack);
        let steps = edges.iter().flat_map(|edge| [edge.from - at, edge.to - at]);
        let mut ways: Vec<Point> = Vec::new();
        for step in steps.filter(|step| step.length() > self.slack) {
            if ways.iter().all(|way| way.unit().distance(step.unit()) > 1e-9) {
                ways.push(step);
            }
        }
        if matches!(ways[..], [a, b] if (a.unit() + b.unit()).length() <= 1e-9) {
            return;
        }
        let shorter = min(self.legs[waypoint - 1].length(), self.legs[waypoint].length());
        for way in ways {
            // The cost is about convex along an edge, so the shortest step tells if any pays.
            for share in ESCAPES.into_iter().rev() {
                let moved = at + way * (share * min(shorter / way.length(), 1.0));
                if !self.try_move(waypoint, vec![moved]) {
                    break;
                }
            }
            if self.waypoints[waypoint].at != at {
                return;
            }
        }
    }

    /// Moves some waypoints in a row, from the one at `first` on, if that makes the route cheaper.
    fn try_move(&mut self, first: usize, points: Vec<Point>) -> bool {
        let changed = first - 1..first + points.len();
        let joints = points.iter().map(|&point| self.ground.joint(point));
        let Some(moved) = joints.collect::<Option<Vec<_>>>() else { return false };
        let mut budget: f64 = self.legs[changed.clone()].iter().map(|leg| leg.cost).sum();
        let place =
            |index: usize| moved.get(index.wrapping_sub(first)).unwrap_or(&self.waypoints[index]);
        let mut legs = Vec::with_capacity(changed.len());
        for index in changed.clone() {
            let (ends, old) = ([place(index), place(index + 1)], &self.legs[index]);
            let stays =
                ends.map(|end| end.at) == [index, index + 1].map(|it| self.waypoints[it].at);
            let leg = match stays {
                true => Some(old.clone()),
                false => self.ground.shortest(self.context, ends, budget / self.least),
            };
            let Some(leg) = leg.filter(|leg| leg.cost < budget) else { return false };
            budget -= leg.cost;
            legs.push(leg);
        }
        self.legs.splice(changed, legs);
        self.waypoints.splice(first..first + points.len(), moved);
        true
    }
}

/// Adds a leg to the chain that ends at its start. If it bends, its ends turn about fixed points.
fn add_leg(leg: &Leg, chain: &mut Vec<Crossing>) {
    let (Some(first), Some(last)) = (leg.pieces.first(), leg.pieces.last()) else { return };
    let cost = leg.cost / leg.length();
    if let Some(start) = chain.last_mut() {
        start.cost = cost;
    }
    let pivot = |piece: Piece| match piece {
        Piece::Line { to, .. } => to,
        Piece::Arc(arc) => arc.from + angle::direction(piece.heading_at(0.0)) * arc.radius,
    };
    if !matches!(leg.pieces[..], [Piece::Line { .. }]) {
        chain.push(Crossing::fixed(pivot(*first), 0.0));
        chain.push(Crossing::fixed(pivot(last.reversed()), cost));
    }
}
