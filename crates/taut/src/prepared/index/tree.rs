//! The shortest paths from a node that no hub covers yet.

use super::heap::Heap;
use super::{Branch, Entry, Graph};
use crate::Error;
use crate::prepared::memory::{Account, Store};
use crate::prepared::work::{STEP, Task, Work};

/// Two lengths in this ratio differ only by the order in which their edges were added.
pub(super) const TIE: f64 = 1.0 + 1e-14;

/// A tree in depth-first order, so that a node's descendants follow it.
pub(super) struct Tree {
    pub branches: Store<Branch>,
    pub details: Store<Detail>,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Detail {
    pub distance: f64,
    /// The node and its descendants.
    pub size: u32,
}

/// Grows the tree of each root, by Dijkstra's algorithm cut short wherever the labels suffice.
pub(super) struct Grow<'a> {
    pub graph: &'a Graph,
    pub labels: &'a [Store<Entry>],
    pub roots: &'a [u32],
}

pub(super) struct Search {
    /// For each node, the best way to it so far. Infinite between searches.
    offers: Store<Offer>,
    /// For each hub, its distance if it is in the root's label. Infinite between searches.
    to_hubs: Store<f64>,
    queue: Heap,
    reached: Store<u32>,
    settled: Store<Settled>,
}

#[derive(Clone, Copy)]
struct Offer {
    distance: f64,
    parent: u32,
}

#[derive(Clone, Copy)]
struct Settled {
    node: u32,
    parent: u32,
    size: u32,
    /// The size of the largest child. It is put right after its parent, so long paths lie together.
    heaviest: u32,
    place: u32,
    /// Where the next of the other children goes.
    vacancy: u32,
}

const UNREACHED: Offer = Offer { distance: f64::INFINITY, parent: 0 };

impl Task for Grow<'_> {
    type Scratch = Search;
    type Output = Tree;

    fn scratch(&self, memory: &Account) -> Search {
        Search {
            offers: memory.store(),
            to_hubs: memory.store(),
            queue: Heap::new(memory),
            reached: memory.store(),
            settled: memory.store(),
        }
    }

    async fn run(&self, item: usize, search: &mut Search, work: &mut Work) -> Result<Tree, Error> {
        if search.offers.is_empty() {
            search.offers = work.tabulate(self.graph.len(), |_| UNREACHED).await?;
            search.to_hubs = work.tabulate(self.graph.len(), |_| f64::INFINITY).await?;
        }
        let root = self.roots[item];
        let label = &self.labels[root as usize];
        label.iter().for_each(|entry| search.to_hubs[entry.hub as usize] = entry.distance);
        search.offers[root as usize].distance = 0.0;
        search.queue.push(0, root)?;
        while search.queue.least().is_some() {
            let effort = self.settle_some(search)?;
            work.spend(effort).await;
        }
        let tree = search.lay_out(work).await?;

        label.iter().for_each(|entry| search.to_hubs[entry.hub as usize] = f64::INFINITY);
        let Search { offers, reached, settled, .. } = search;
        work.repeat(0..reached.len(), 1, |index| {
            offers[reached[index] as usize] = UNREACHED;
            Ok(())
        })
        .await?;
        reached.clear();
        settled.clear();
        work.spend(label.len() / 2 + 32).await;
        Ok(tree)
    }
}

impl Grow<'_> {
    /// Goes on for about a step, and returns the effort.
    fn settle_some(&self, search: &mut Search) -> Result<usize, Error> {
        let Search { offers, to_hubs, queue, reached, settled } = search;
        let (offers, to_hubs) = (&mut offers[..], &to_hubs[..]);
        let mut effort = 0;
        while effort < STEP {
            let Some((key, node)) = queue.pop() else { break };
            let Offer { distance, parent } = offers[node as usize];
            effort += 8;
            if key != distance.to_bits() {
                continue;
            }
            reached.push(node)?;
            let (label, bound) = (&self.labels[node as usize], distance * TIE);
            effort += label.len() / 4;
            // The latest hubs are the nearest, and the likeliest to be in the way.
            let covers = |entry: &Entry| to_hubs[entry.hub as usize] + entry.distance <= bound;
            if !settled.is_empty() && label.iter().rev().any(covers) {
                continue;
            }
            let here = settled.end();
            settled.push(Settled { node, parent, size: 1, heaviest: 0, place: 0, vacancy: 0 })?;
            let edges = self.graph.get(node);
            effort += edges.len();
            for edge in edges {
                let (offer, distance) = (&mut offers[edge.to as usize], distance + edge.length);
                if distance * TIE < offer.distance {
                    *offer = Offer { distance, parent: here };
                    queue.push(distance.to_bits(), edge.to)?;
                }
            }
        }
        Ok(effort)
    }
}

impl Search {
    async fn lay_out(&mut self, work: &mut Work) -> Result<Tree, Error> {
        let (settled, offers) = (&mut self.settled[..], &self.offers);
        work.repeat((1..settled.len()).rev(), 1, |index| {
            let Settled { parent, size, .. } = settled[index];
            let parent = &mut settled[parent as usize];
            (parent.size, parent.heaviest) = (parent.size + size, parent.heaviest.max(size));
            Ok(())
        })
        .await?;

        let mut branches = work.tabulate(settled.len(), |_| Branch { node: 0, parent: 0 }).await?;
        let mut details = work.tabulate(settled.len(), |_| Detail::default()).await?;
        work.repeat(0..settled.len(), 2, |index| {
            let Settled { node, parent, size, heaviest, .. } = settled[index];
            let parent = &mut settled[parent as usize];
            let place = if index == 0 {
                0
            } else if parent.heaviest == size {
                parent.heaviest = 0;
                parent.place + 1
            } else {
                parent.vacancy += size;
                parent.vacancy - size
            };
            branches[place as usize] = Branch { node, parent: parent.place };
            details[place as usize] = Detail { distance: offers[node as usize].distance, size };
            (settled[index].place, settled[index].vacancy) = (place, place + 1 + heaviest);
            Ok(())
        })
        .await?;
        Ok(Tree { branches, details })
    }
}
