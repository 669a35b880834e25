//! The exits of the links that can be taken within a budget: Dijkstra's algorithm over the links,
//! with each leg searched for only once no other way could be cheaper.

use std::cmp::Reverse;
use std::collections::{BTreeSet, BinaryHeap};

use super::floor_cache::ROUNDING;
use super::graph::EndId;
use super::planes::Planes;
use super::set::Links;
use crate::Position;
use crate::grid::with_rounding;

/// An entry of the open list: the bits of a cost, the exit that it is for, and if the cost is only a
/// lower bound, the place among the stops of the one from which to walk to the link.
type Entry = Reverse<(u64, Option<usize>, EndId)>;

impl Links {
    /// Some starts at a cost of 0, and after them each exit of a link that can be got to from any of
    /// them within a budget, with its floor and its least cost.
    ///
    /// What is within reach by way of links is what is within reach of these stops without.
    pub fn stops_within<P: Planes>(
        &self,
        planes: &mut P,
        starts: &[(i32, Position)],
        budget: f64,
    ) -> Result<Vec<(i32, Position, f64)>, P::Error> {
        let (graph, budget) = (self.graph(), with_rounding(budget));
        let mut stops = Vec::from_iter(starts.iter().map(|&(floor, at)| (floor, at, 0.0)));
        let (mut open, mut settled) = (BinaryHeap::<Entry>::new(), BTreeSet::new());
        let mut expanded = 0;
        loop {
            while let Some(&(floor, position, cost)) = stops.get(expanded) {
                let (cache, from) = (planes.cache(floor)?, planes.place(floor, position)?);
                for (end, to) in graph.ends(floor).iter().zip(&cache.places) {
                    let Some((from, to)) = from.zip(*to).filter(|_| end.is_entrance) else {
                        continue;
                    };
                    let walk =
                        cache.metric.least_cost * from.point.distance(to.point) * (1.0 - ROUNDING);
                    let least = cost + walk + end.entry.cost;
                    if least <= budget && !settled.contains(&end.twin) {
                        open.push(Reverse((least.to_bits(), Some(expanded), end.twin)));
                    }
                }
                expanded += 1;
            }
            let Some(Reverse((bits, from, exit))) = open.pop() else { return Ok(stops) };
            if settled.contains(&exit) {
                continue;
            }
            let Some((floor, position, cost)) = from.map(|from| stops[from]) else {
                settled.insert(exit);
                if planes.cache(exit.floor)?.places[exit.index].is_some() {
                    stops.push((exit.floor, graph.end(exit).position, f64::from_bits(bits)));
                }
                continue;
            };
            let entrance = graph.end(graph.end(exit).twin);
            let (spent, goal) = (cost + entrance.entry.cost, [entrance.position]);
            if let Some((_, walk)) =
                planes.walk(floor, position, &goal, (budget - spent).max(0.0))?
            {
                open.push(Reverse(((spent + walk).to_bits(), None, exit)));
            }
        }
    }
}
