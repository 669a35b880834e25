//! Every tangent between every two corners, and Dijkstra's algorithm over them.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, BinaryHeap};
use std::f64::consts::TAU;

use taut::{Error, Point};

use super::curve::angle_of;
use super::{Curve, Map, TOUCH, direction};

/// A centre and radius that a path may turn around. An endpoint is one of radius 0.
type Pivot = (Point, f64);
/// A stop's index, and one of the gaps around it.
type Node = (usize, usize);

/// The shortest distances among some places, for one radius.
pub struct Graph {
    stops: Vec<Point>,
    links: BTreeMap<Node, Vec<(Node, f64)>>,
    /// The stop of each place at which the agent fits.
    places: Vec<Option<usize>>,
}

impl Graph {
    pub fn new(map: &Map, radius: f64, places: &[Point]) -> Self {
        let mut graph = Self { stops: Vec::new(), links: BTreeMap::new(), places: Vec::new() };
        let mut pivots = Vec::new();
        for &place in places {
            let stop = map.is_free(place, radius).then(|| graph.stop(place));
            graph.places.push(stop);
            pivots.extend(stop.map(|_| (place, 0.0)));
        }
        for curve in &map.outline {
            pivots.extend(curve.ends().map(|end| (end, radius)));
            if let Curve::Arc { center, radius: own, .. } = *curve {
                pivots.push((center, own + radius));
            }
        }
        let pivots = without_repeats(pivots);

        for (index, &a) in pivots.iter().enumerate() {
            for &b in &pivots[..index] {
                for (from, to) in tangents(a, b) {
                    if from.distance(to) > TOUCH {
                        graph.link(map, radius, &Curve::Line(from, to));
                    } else {
                        graph.stop(from);
                    }
                }
            }
        }
        for &pivot in pivots.iter().filter(|pivot| pivot.1 > 0.0) {
            for arc in graph.arcs_between_stops(pivot) {
                graph.link(map, radius, &arc);
            }
        }
        graph
    }

    /// The outcome from one place to each of them.
    pub fn distances_from(&self, place: usize) -> Vec<Result<f64, Error>> {
        let Some(start) = self.places[place] else {
            return vec![Err(Error::StartBlocked); self.places.len()];
        };
        let mut settled = BTreeSet::new();
        let mut nearest = BTreeMap::from([(start, 0.0)]);
        // The bits of numbers that are not negative sort as the numbers do.
        let gaps = self.links.range((start, 0)..(start + 1, 0));
        let mut open: BinaryHeap<_> = gaps.map(|(&node, _)| (Reverse(0), node)).collect();
        while let Some((Reverse(bits), node)) = open.pop() {
            if settled.insert(node) {
                let distance = f64::from_bits(bits);
                nearest.entry(node.0).or_insert(distance);
                for &(next, length) in &self.links[&node] {
                    open.push((Reverse((distance + length).to_bits()), next));
                }
            }
        }
        let outcome = |goal: &Option<usize>| {
            nearest.get(&goal.ok_or(Error::GoalBlocked)?).copied().ok_or(Error::Unreachable)
        };
        self.places.iter().map(outcome).collect()
    }

    fn stop(&mut self, point: Point) -> usize {
        self.stops.iter().position(|stop| stop.distance(point) < TOUCH).unwrap_or_else(|| {
            self.stops.push(point);
            self.stops.len() - 1
        })
    }

    fn link(&mut self, map: &Map, radius: f64, curve: &Curve) {
        for (from_gap, to_gap) in map.ways_along(curve, radius) {
            let from = (self.stop(curve.at(0.0)), from_gap);
            let to = (self.stop(curve.at(1.0)), to_gap);
            self.links.entry(from).or_default().push((to, curve.length()));
            self.links.entry(to).or_default().push((from, curve.length()));
        }
    }

    fn arcs_between_stops(&self, (center, radius): Pivot) -> Vec<Curve> {
        let on_rim =
            self.stops.iter().filter(|stop| (stop.distance(center) - radius).abs() < TOUCH);
        let mut angles: Vec<_> = on_rim.map(|&stop| angle_of(stop - center)).collect();
        angles.sort_by(f64::total_cmp);
        angles.extend(angles.first().map(|first| first + TAU));
        let arc =
            |ends: &[f64]| Curve::Arc { center, radius, start: ends[0], sweep: ends[1] - ends[0] };
        angles.windows(2).map(arc).collect()
    }
}

fn without_repeats(pivots: Vec<Pivot>) -> Vec<Pivot> {
    let mut kept: Vec<Pivot> = Vec::new();
    for (center, radius) in pivots {
        if kept.iter().all(|other| other.0.distance(center) + (other.1 - radius).abs() > TOUCH) {
            kept.push((center, radius));
        }
    }
    kept
}

/// The ends of each common tangent. Pivots that touch have one without length.
pub fn tangents((a, a_radius): Pivot, (b, b_radius): Pivot) -> Vec<(Point, Point)> {
    if a_radius + b_radius == 0.0 {
        return vec![(a, b)];
    }
    let apart = a.distance(b);
    let mut lines = Vec::new();
    let has_inner_pair = a_radius * b_radius > 0.0;
    for b_radius in [b_radius].into_iter().chain(has_inner_pair.then_some(-b_radius)) {
        let offset = a_radius - b_radius;
        let normal = |turn: f64| direction(angle_of(b - a) + turn);
        if (apart - offset.abs()).abs() < TOUCH {
            let contact = a + normal(offset.signum().acos()) * a_radius;
            lines.push((contact, contact));
        } else if apart > offset.abs() {
            let turn = (offset / apart).acos();
            let normals = [normal(turn), normal(-turn)];
            lines.extend(normals.map(|normal| (a + normal * a_radius, b + normal * b_radius)));
        }
    }
    lines
}
