//! A* on the Steiner graph.
//!
//! As in Theta* (Nash et al., 2007), a leg goes straight on across the side of a cell if the cost
//! stays the same. The start of a short leg slides along its side, so that a narrow road or river
//! needs no more points than a wide one.

mod ways;

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::sync::Arc;

use super::areas::cheapest_foot;
use super::graph::Graph;
use super::legs::Ground;
use super::partition::Partition;
use super::resolution::Resolution;
use super::snell::refraction;
use super::steiner::SteinerPoint;
use super::task::{Goal, MOST_NODES, Task, check_size, too_fine};
use crate::counters::Counter;
use crate::geometry::{Segment, max, min};
use crate::world::clearance::FreePoint;
use crate::{AreaSet, Bounds, Error, Piece, Point};

/// A leg of fewer gaps between Steiner points is short.
const SHORT_LEG: f64 = 2.0;
/// So is one of fewer than this, if it could cost too much more than it would once it has slid.
const LONGEST_SHORT_LEG: f64 = 8.0;
/// A way that is cheaper by a smaller share is not worth testing.
const LEAST_GAIN: f64 = 1e-9;
/// With more goals the heuristic aims at the box around them.
const FEW_GOALS: usize = 8;
const NONE: u32 = u32::MAX;

/// A way to a point.
#[derive(Clone, Copy, Debug)]
pub(super) struct Visit {
    pub point: SteinerPoint,
    pub cost: f64,
    /// The visit at which its last leg starts, or [`NONE`] at a start.
    parent: u32,
    last_leg: LastLeg,
    /// Whether a point agent is too close to an outline here for the graph's radius.
    is_tight: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum LastLeg {
    None,
    /// With its cost for each unit.
    Line(f64),
    /// With its cell, and its place among the cell's arcs.
    Arc(u32, u32),
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Status {
    /// It is not known whether the agent fits.
    Unseen,
    Open,
    /// With its visit.
    Settled(u32),
    Blocked,
}

/// What the search knows of a node.
#[derive(Clone, Copy, Debug)]
struct Label {
    best: Visit,
    status: Status,
    /// The last visit from which a leg over several cells was tried.
    tried: u32,
}

pub(super) enum Step {
    Running,
    /// With the goal's index, and its visit.
    Arrived(usize, u32),
    /// With the area's index, and the visit to its border.
    Entered(usize, u32),
    Exhausted,
}

#[derive(Clone, Debug)]
pub(super) struct SteinerSearch {
    pub graph: Graph,
    labels: Vec<Label>,
    visits: Vec<Visit>,
    /// Estimates by their bits, with their nodes.
    open: BinaryHeap<Reverse<(u64, u32)>>,
    /// The first nodes of the graph.
    goals: Vec<Goal>,
    goal_bounds: Bounds,
    areas: Option<Arc<AreaSet>>,
    /// The cheapest way so far across a border: the area's index, and the visit there.
    entry: Option<(usize, Visit)>,
    /// No place in the area costs less.
    pub least: f64,
    /// How much a leg may cost more for starting at a Steiner point, and not between two.
    pub leg_error: f64,
    limit: f64,
}

impl SteinerSearch {
    /// Fails if the accuracy is out of range, or needs too much memory.
    pub fn new(ground: Ground<'_>, task: Task) -> Result<Self, Error> {
        let fineness = Resolution::fineness(ground.costs.filter.terrain_accuracy());
        let (area, least) = task.area(ground);
        check_size(ground, area, fineness)?;
        let Task { starts, goals, areas, limit, shortest, .. } = task;
        let last = goals.iter().map(|it| it.at).filter(|_| areas.is_none());
        let ends = [starts.iter().map(|it| it.0).collect(), last.collect()];
        let goal_bounds = Bounds::around(&ends[1]).unwrap_or(Bounds::EMPTY);
        let everything = ground.scene.bounds().into_iter().chain(ground.costs.bounds());
        let magnitude = everything.fold(area, Bounds::union).magnitude();
        let partition = Partition::new(area, Resolution { fineness, ends, shortest }, magnitude);
        let (graph, (labels, visits, open)) = (Graph::new(partition), Default::default());
        let (leg_error, entry) = (f64::INFINITY, None);
        let mut search = Self {
            graph,
            labels,
            visits,
            open,
            goals,
            goal_bounds,
            areas,
            entry,
            least,
            leg_error,
            limit,
        };
        for goal in 0..search.goals.len() {
            search.add_end(ground, search.goals[goal].at);
        }
        for (start, cost) in starts {
            let node = search.add_end(ground, start);
            search.accept(node, Visit { cost, ..search.labels[node].best });
        }
        (0..search.labels.len()).for_each(|end| search.graph.add_feet(ground, end));
        search.label_new_nodes();
        Ok(search)
    }

    fn add_end(&mut self, ground: Ground<'_>, at: Point) -> usize {
        let node = self.graph.add(ground, SteinerPoint { at, step: Point::default() }) as usize;
        self.label_new_nodes();
        self.labels[node].status = Status::Open;
        self.labels[node].best.is_tight = self.graph.widened(ground).locate(at).is_none();
        node
    }

    fn label_new_nodes(&mut self) {
        self.labels.extend(self.graph.nodes[self.labels.len()..].iter().map(|node| {
            let (point, cost, last_leg) = (node.point, f64::INFINITY, LastLeg::None);
            let best = Visit { point, cost, parent: NONE, last_leg, is_tight: false };
            Label { best, status: Status::Unseen, tried: NONE }
        }));
    }

    /// Settles one node.
    pub fn step(&mut self, ground: Ground<'_>) -> Result<Step, Error> {
        let node = loop {
            let next = self.open.pop().map(|Reverse((bits, node))| (f64::from_bits(bits), node));
            let is_last = |(_, end): &(_, Visit)| next.is_none_or(|next| next.0 >= end.cost);
            if let Some((area, end)) = self.entry.filter(is_last) {
                self.visits.push(end);
                return Ok(Step::Entered(area, self.visits.len() as u32 - 1));
            }
            let Some((_, node)) = next else { return Ok(Step::Exhausted) };
            if self.labels[node as usize].status == Status::Open {
                break node as usize;
            }
        };
        let visit = self.visits.len() as u32;
        self.visits.push(self.labels[node].best);
        self.labels[node].status = Status::Settled(visit);
        if node < self.goals.len() {
            return Ok(Step::Arrived(node, visit));
        }
        Counter::Expansions.add(1);
        for home in self.graph.nodes[node].homes.clone() {
            let cell = self.graph.homes[home as usize];
            self.graph.complete(ground, cell);
            self.label_new_nodes();
            self.expand(ground, (node, visit), cell);
        }
        self.try_borders(ground, node, visit);
        if self.labels.len() > MOST_NODES {
            return Err(too_fine());
        }
        Ok(Step::Running)
    }

    /// Tries the last legs from a visit that meet a border at right angles.
    fn try_borders(&mut self, ground: Ground<'_>, node: usize, parent: u32) {
        let (Some(areas), here) = (&self.areas, self.visits[parent as usize]) else { return };
        let homes = self.graph.nodes[node].homes.clone();
        let rates = homes.map(|home| self.graph.partition.cost(self.graph.homes[home as usize]));
        let rate = rates.fold(f64::INFINITY, min);
        let budget = self.entry.map_or(self.limit, |(_, end)| end.cost) - here.cost;
        if let Some((area, at, cost)) = cheapest_foot(ground, areas, (here.point.at, rate), budget)
        {
            let (point, last_leg) =
                (SteinerPoint { at, step: Point::default() }, LastLeg::Line(rate));
            self.entry =
                Some((area, Visit { point, cost: here.cost + cost, parent, last_leg, ..here }));
        }
    }

    fn expand(&mut self, ground: Ground<'_>, (node, visit): (usize, u32), cell: usize) {
        let (here, rate) = (self.visits[visit as usize], self.graph.partition.cost(cell));
        let has_obstacles = self.graph.cells[cell].has_obstacles;
        let origin = if here.last_leg == LastLeg::Line(rate) { here.parent } else { visit };
        let from = self.visits[origin as usize];
        let gap = from.point.step.length();
        let short =
            gap * min(max(rate * gap / (8.0 * self.leg_error), SHORT_LEG), LONGEST_SHORT_LEG);
        let nodes = std::mem::take(&mut self.graph.cells[cell].nodes);
        for next in nodes.iter().map(|&next| next as usize) {
            let Label { best, status: Status::Unseen | Status::Open, tried } = self.labels[next]
            else {
                continue;
            };
            let (to, distance) = (best.point.at, from.point.at.distance(best.point.at));
            let is_better = |cost: f64| cost < best.cost * (1.0 - LEAST_GAIN);
            let may_gain = is_better(from.cost + rate * distance);
            if !(may_gain || distance < short) || !self.fits(ground, next, has_obstacles) {
                continue;
            }
            if origin == visit || tried != origin {
                self.labels[next].tried = origin;
                if (distance < short && self.offer_refracted(ground, origin, next, rate))
                    || (origin != visit && may_gain && self.offer(ground, origin, next, rate, None))
                {
                    continue;
                }
            }
            if is_better(here.cost + rate * here.point.at.distance(to)) {
                self.offer(ground, visit, next, rate, Some(has_obstacles));
            }
        }
        self.graph.cells[cell].nodes = nodes;

        for index in 0..self.graph.cells[cell].arcs.len() {
            let ([first, last], arc) = &self.graph.cells[cell].arcs[index];
            if *first as usize == node {
                let (next, cost) = (*last as usize, here.cost + rate * arc.length());
                let (best, last_leg) =
                    (self.labels[next].best, LastLeg::Arc(cell as u32, index as u32));
                if cost < best.cost && self.fits(ground, next, true) {
                    self.accept(next, Visit { cost, parent: visit, last_leg, ..best });
                }
            }
        }
    }

    /// Whether a node is open. It is looked at if this is the first time.
    fn fits(&mut self, ground: Ground<'_>, node: usize, has_obstacles: bool) -> bool {
        let label = &mut self.labels[node];
        if label.status == Status::Unseen {
            let wide = self.graph.widened(ground);
            let fits = !has_obstacles || wide.locate(label.best.point.at).is_some();
            label.status = if fits { Status::Open } else { Status::Blocked };
        }
        label.status == Status::Open
    }

    /// Tries the straight leg from a visit to a node. If it lies within one cell, `within` tells
    /// whether that has obstacles.
    fn offer(
        &mut self,
        ground: Ground<'_>,
        parent: u32,
        node: usize,
        rate: f64,
        within: Option<bool>,
    ) -> bool {
        let (from, best) = (self.visits[parent as usize], self.labels[node].best);
        let cost = from.cost + rate * from.point.at.distance(best.point.at);
        let is_valid = self.is_valid(ground, [&from, &best], rate, within);
        if is_valid {
            self.accept(node, Visit { cost, parent, last_leg: LastLeg::Line(rate), ..best });
        }
        is_valid
    }

    /// Tries the way to a node that bends beside a visit, where Snell's law has it.
    fn offer_refracted(&mut self, ground: Ground<'_>, beside: u32, node: usize, rate: f64) -> bool {
        let (near, best) = (self.visits[beside as usize], self.labels[node].best);
        let LastLeg::Line(first_rate) = near.last_leg else { return false };
        let before = self.visits[near.parent as usize];
        let legs = [(before.point.at, first_rate), (best.point.at, rate)];
        let Some(at) = refraction(near.point.at, near.point.step, legs) else { return false };
        let cost = before.cost + first_rate * before.point.at.distance(at);
        let bend = Visit { point: SteinerPoint { at, ..near.point }, cost, ..near };
        let cost = cost + rate * at.distance(best.point.at);
        // The bisection is rough, so a smaller gain would only repeat the last offer.
        let is_valid = cost < best.cost - 1e-3 * rate * near.point.step.length()
            && self.is_valid(ground, [&bend, &best], rate, None)
            && self.is_valid(ground, [&before, &bend], first_rate, None);
        if is_valid {
            let parent = self.visits.len() as u32;
            self.visits.push(bend);
            self.accept(node, Visit { cost, parent, last_leg: LastLeg::Line(rate), ..best });
        }
        is_valid
    }

    /// Whether a straight leg is clear, and costs no more than `rate` a unit.
    fn is_valid(
        &mut self,
        ground: Ground<'_>,
        ends: [&Visit; 2],
        rate: f64,
        within: Option<bool>,
    ) -> bool {
        let [from, to] = ends.map(|end| end.point.at);
        if ends.iter().any(|end| end.is_tight) {
            return is_valid_exactly(ground, from, to, rate);
        }
        let wide = self.graph.widened(ground);
        let [start, end] = [from, to].map(|at| FreePoint::in_the_open(at, wide.radius));
        match within {
            Some(has_obstacles) => !has_obstacles || wide.is_clear(&start, &end),
            None => {
                self.graph.partition.costs_at_most(ground, Segment::new(from, to), rate)
                    && wide.is_clear(&start, &end)
            }
        }
    }

    fn accept(&mut self, node: usize, visit: Visit) {
        self.labels[node].best = visit;
        let at = visit.point.at;
        let rest = match (self.goals.get(node), &self.areas) {
            (Some(goal), _) => goal.extra,
            (None, Some(areas)) => self.least * areas.least_distance(at),
            _ if self.goals.len() > FEW_GOALS => {
                self.least * self.goal_bounds.distance_squared(at).sqrt()
            }
            _ => {
                let rest = |goal: &Goal| self.least * goal.at.distance(at) + goal.extra;
                self.goals.iter().map(rest).reduce(min).unwrap_or(0.0)
            }
        };
        if visit.cost + rest <= self.limit {
            self.open.push(Reverse(((visit.cost + rest).to_bits(), node as u32)));
        }
    }
}

/// The test for a leg that may touch an outline, where the cheaper side of an edge may be solid.
pub(super) fn is_valid_exactly(ground: Ground<'_>, from: Point, to: Point, rate: f64) -> bool {
    let (Some(start), Some(end)) = (ground.locate(from), ground.locate(to)) else { return false };
    ground.is_clear(&start, &end)
        && ground.cost(&[Piece::Line { from, to }]) <= rate * from.distance(to) * (1.0 + 1e-6)
}
