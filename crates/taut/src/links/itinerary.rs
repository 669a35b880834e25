//! The answer of a search, and its choice among the legs that the search found.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};

use super::graph::{EndId, Graph};
use super::link::LinkId;

/// The cheapest way to a goal: legs on floors, with a link between each and the next.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Itinerary<Leg> {
    /// Each leg after its floor. There is at least one, and any may have no length.
    pub legs: Vec<(i32, Leg)>,
    /// Each link that it takes, with its cost.
    pub links: Vec<(LinkId, f64)>,
}

/// Where a leg begins, or where it and its link lead.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Stop {
    Start,
    /// Out of a link at this end.
    Exit(EndId),
    Goal,
}

/// A leg that was found, and the link after it unless it ends at a goal.
#[derive(Clone, Debug)]
pub(super) struct Edge<Leg> {
    pub from: Stop,
    pub to: Stop,
    pub floor: i32,
    pub leg: Leg,
    pub leg_cost: f64,
    pub link_cost: f64,
    /// The expansions that it took to find.
    pub work: u64,
}

impl<Leg> Edge<Leg> {
    /// The cost at its end. Every sum is made in this order, so that it has the same bits.
    pub fn cost_after(&self, cost: f64) -> f64 {
        cost + self.leg_cost + self.link_cost
    }
}

/// The edges from the start to a goal, in order, by Dijkstra's algorithm.
///
/// Ties go to fewer links, and then to links that were added earlier. So the choice depends neither
/// on the order of the edges, nor on which others were found besides those that nearly tie.
pub(super) fn cheapest<Leg>(edges: &[Edge<Leg>]) -> Option<Vec<&Edge<Leg>>> {
    let mut leaving = BTreeMap::<_, Vec<_>>::new();
    (0..edges.len()).for_each(|index| leaving.entry(edges[index].from).or_default().push(index));
    let mut arrivals = BTreeMap::new();
    // Costs are never negative, so their bits are in their order.
    let mut open = BinaryHeap::from([Reverse((0, 0, Stop::Start, Stop::Start, None))]);
    while let Some(Reverse((cost, legs, _, stop, edge))) = open.pop() {
        if arrivals.contains_key(&stop) {
            continue;
        }
        arrivals.insert(stop, edge.map(|index: usize| &edges[index]));
        for &index in leaving.get(&stop).into_iter().flatten() {
            let cost = edges[index].cost_after(f64::from_bits(cost)).to_bits();
            open.push(Reverse((cost, legs + 1, stop, edges[index].to, Some(index))));
        }
    }
    let last = *arrivals.get(&Stop::Goal)?;
    let mut way = Vec::from_iter(std::iter::successors(last, |edge| *arrivals.get(&edge.from)?));
    way.reverse();
    Some(way)
}

impl<Leg: Clone> Itinerary<Leg> {
    pub(super) fn new(graph: &Graph, way: &[&Edge<Leg>]) -> Self {
        let link = |edge: &&Edge<Leg>| match edge.to {
            Stop::Exit(end) => Some((graph.end(end).entry.id, edge.link_cost)),
            _ => None,
        };
        Self {
            legs: way.iter().map(|edge| (edge.floor, edge.leg.clone())).collect(),
            links: way.iter().filter_map(link).collect(),
        }
    }
}
