//! Finds the hub at which the ways from two places meet.

use super::labels::{Entry, HubLabels};
use crate::pool::{PoolSlot, Pooled};

/// A way from a place into the graph: the cost of reaching a node, and that node's entries.
#[derive(Clone, Copy, Debug)]
pub(in crate::prepared) struct Seed<'a> {
    pub cost: f64,
    pub entries: &'a [Entry],
}

/// The shortest way from one set of seeds to another.
#[derive(Clone, Copy, Debug)]
pub(in crate::prepared) struct HubPath {
    pub length: f64,
    /// Which seed it takes at either end.
    pub seeds: [usize; 2],
    pub(super) entries: [Entry; 2],
}

/// Lends out a distance for each hub, all infinite, as they must be left.
fn with_distances<R>(index: &HubLabels, work: impl FnOnce(&mut [f64]) -> R) -> R {
    thread_local!(static DISTANCES: PoolSlot<Vec<f64>> = const { PoolSlot::new(None) });
    let mut distances = Pooled::from(&DISTANCES);
    if distances.len() < index.len() {
        distances.resize(index.len(), f64::INFINITY);
    }
    work(&mut distances)
}

#[inline]
fn scatter(seeds: &[Seed<'_>], distances: &mut [f64]) {
    for seed in seeds {
        for entry in seed.entries {
            let least = &mut distances[entry.hub as usize];
            *least = crate::geometry::min(seed.cost + entry.distance, *least);
        }
    }
}

/// `None` if no way joins the two.
pub(in crate::prepared) fn best_hub_path(
    index: &HubLabels,
    from: &[Seed<'_>],
    to: &[Seed<'_>],
) -> Option<HubPath> {
    with_distances(index, |distances| {
        scatter(from, distances);
        let (mut length, mut last) = (f64::INFINITY, None);
        for (number, seed) in to.iter().enumerate() {
            for entry in seed.entries {
                let total = distances[entry.hub as usize] + (seed.cost + entry.distance);
                if total < length {
                    std::hint::cold_path();
                    (length, last) = (total, Some((number, entry)));
                }
            }
        }
        let hub = last.map_or(super::labels::NONE, |(_, entry)| entry.hub);
        let (mut least, mut first) = (f64::INFINITY, None);
        for (number, seed) in from.iter().enumerate() {
            for entry in seed.entries {
                distances[entry.hub as usize] = f64::INFINITY;
                if entry.hub == hub && seed.cost + entry.distance < least {
                    std::hint::cold_path();
                    (least, first) = (seed.cost + entry.distance, Some((number, entry)));
                }
            }
        }
        let (first, last) = (first?, last?);
        Some(HubPath { length, seeds: [first.0, last.0], entries: [*first.1, *last.1] })
    })
}

/// The label of a place that is no node: the best of what its seeds offer for each hub.
#[derive(Clone, Debug, Default)]
pub(in crate::prepared) struct Label {
    entries: Vec<Entry>,
    /// Which seed each entry came from.
    seeds: Vec<usize>,
}

impl Label {
    pub fn new(index: &HubLabels, seeds: &[Seed<'_>]) -> Self {
        let mut label = Self::default();
        with_distances(index, |distances| {
            scatter(seeds, distances);
            for (number, seed) in seeds.iter().enumerate() {
                for &entry in seed.entries {
                    let (least, distance) =
                        (&mut distances[entry.hub as usize], seed.cost + entry.distance);
                    if distance == *least {
                        *least = f64::INFINITY;
                        label.entries.push(Entry { distance, ..entry });
                        label.seeds.push(number);
                    }
                }
            }
        });
        label
    }

    /// As [`best_hub_path`] on the seeds of the two labels.
    pub fn best_hub_path(&self, index: &HubLabels, other: &Self) -> Option<HubPath> {
        let [from, to] = [self, other].map(|label| [Seed { cost: 0.0, entries: &label.entries }]);
        let hub_path = best_hub_path(index, &from, &to)?;
        let seed = |label: &Self| {
            let place = label.entries.iter().position(|entry| entry.hub == hub_path.entries[0].hub);
            Some(label.seeds[place?])
        };
        Some(HubPath { seeds: [seed(self)?, seed(other)?], ..hub_path })
    }
}

/// The labels of many places, sorted by hub, so that one pass gives the distances to them all: the
/// buckets of Knopp, Sanders, Schultes, Schulz and Wagner (2007).
#[derive(Debug)]
pub(in crate::prepared) struct Buckets {
    /// Where each hub's bucket starts, and where the last one ends.
    starts: Vec<usize>,
    members: Vec<(usize, f64)>,
}

impl Buckets {
    /// A place without a label is in no bucket.
    pub fn new<'a>(
        index: &HubLabels,
        labels: impl Iterator<Item = Option<&'a Label>> + Clone,
    ) -> Self {
        let entries = labels.enumerate().flat_map(|(place, label)| {
            let entries = label.map_or(&[][..], |label| &label.entries);
            entries.iter().map(move |entry| (entry.hub as usize, (place, entry.distance)))
        });
        let mut starts = vec![0; index.len() + 2];
        entries.clone().for_each(|(hub, _)| starts[hub + 2] += 1);
        (2..starts.len()).for_each(|hub| starts[hub] += starts[hub - 1]);
        let mut members = vec![(0, 0.0); starts[index.len() + 1]];
        for (hub, member) in entries {
            members[starts[hub + 1]] = member;
            starts[hub + 1] += 1;
        }
        Self { starts, members }
    }

    /// Lowers each place's distance to that of the shortest way to it from a label.
    pub fn relax(&self, from: &Label, distances: &mut [f64]) {
        for entry in &from.entries {
            let hub = entry.hub as usize;
            for &(place, rest) in &self.members[self.starts[hub]..self.starts[hub + 1]] {
                distances[place] = crate::geometry::min(entry.distance + rest, distances[place]);
            }
        }
    }
}

impl HubLabels {
    /// Sets `nodes` to those of a path, from its first seed to its last.
    pub fn unpack(&self, hub_path: &HubPath, nodes: &mut Vec<u32>) {
        let [from, to] = hub_path.entries;
        let tree = &self.trees[from.hub as usize][..];
        let climb = |nodes: &mut Vec<u32>, mut place: u32| {
            while place != 0 {
                let tree_node = tree[place as usize];
                nodes.push(tree_node.node);
                place = tree_node.parent;
            }
        };
        nodes.clear();
        climb(nodes, from.place());
        nodes.push(tree[0].node);
        let middle = nodes.len();
        climb(nodes, to.place());
        nodes[middle..].reverse();
    }
}
