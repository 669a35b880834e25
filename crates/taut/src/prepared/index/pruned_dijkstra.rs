//! The shortest paths from a node that no hub covers yet.
//!
//! This is the search of pruned landmark labeling (Akiba, Iwata and Yoshida, 2013). Ours also keeps
//! the tree, from which paths are read.

use super::heap::Heap;
use super::labels::{ENTRIES_PER_LINE, Entry, Graph, TreeNode};
use crate::Error;
use crate::prefetch::prefetch;
use crate::prepared::memory::{BudgetVec, MemoryBudget};
use crate::prepared::work::{STEP, Task, Work};

/// Two lengths in this ratio differ only by the order in which their edges were added.
pub(super) const TIE: f64 = 1.0 + 1e-14;

/// How much of the next node's label is fetched ahead. The processor follows on by itself.
const LINES_PREFETCHED: usize = 8;

/// A tree in depth-first order, so that a node's descendants follow it.
pub(super) struct Tree {
    pub nodes: BudgetVec<TreeNode>,
    pub details: BudgetVec<Detail>,
}

/// What is needed of a tree's node only while the index is built.
#[derive(Clone, Copy, Default)]
pub(super) struct Detail {
    pub distance: f64,
    /// The node and its descendants.
    pub size: u32,
}

/// Grows the tree of each root, by Dijkstra's algorithm cut short wherever the labels suffice.
pub(super) struct PrunedDijkstra<'a> {
    pub graph: &'a Graph,
    pub labels: &'a [BudgetVec<Entry>],
    /// Those of the hubs that are in the labels.
    pub trees: &'a [BudgetVec<TreeNode>],
    pub roots: &'a [u32],
}

/// One thread's memory for the searches.
pub(super) struct DijkstraScratch {
    /// For each node, the best way to it so far. Infinite between searches.
    tentative: BudgetVec<Tentative>,
    /// For each hub, its distance if it is in the root's label. Infinite between searches.
    to_hubs: BudgetVec<f64>,
    queue: Heap,
    /// How many hubs have been taken out of the graph, by a distance that nothing improves on.
    hubs_removed: usize,
    reached: BudgetVec<u32>,
    settled: BudgetVec<Settled>,
}

/// The best way to a node so far.
#[derive(Clone, Copy)]
struct Tentative {
    distance: f64,
    parent: u32,
}

/// A node of the tree, in the order in which they were found.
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

const UNREACHED: Tentative = Tentative { distance: f64::INFINITY, parent: 0 };

impl Task for PrunedDijkstra<'_> {
    type Scratch = DijkstraScratch;
    type Output = Tree;

    fn scratch(&self, memory: &MemoryBudget) -> DijkstraScratch {
        DijkstraScratch {
            tentative: memory.empty(),
            to_hubs: memory.empty(),
            queue: Heap::empty(memory),
            hubs_removed: 0,
            reached: memory.empty(),
            settled: memory.empty(),
        }
    }

    async fn run(
        &self,
        item: usize,
        search: &mut DijkstraScratch,
        work: &mut Work,
    ) -> Result<Tree, Error> {
        if search.tentative.is_empty() {
            search.tentative = work.tabulate(self.graph.len(), |_| UNREACHED).await?;
            search.to_hubs = work.tabulate(self.graph.len(), |_| f64::INFINITY).await?;
            search.queue = Heap::new(work, self.graph.len()).await?;
        }
        // Every path through a hub is covered, so no search need come to one.
        work.repeat(search.hubs_removed..self.trees.len(), 1, |hub| {
            search.tentative[self.trees[hub][0].node as usize].distance = f64::NEG_INFINITY;
            Ok(())
        })
        .await?;
        search.hubs_removed = self.trees.len();
        let root = self.roots[item];
        let label = &self.labels[root as usize];
        label.iter().for_each(|entry| search.to_hubs[entry.hub as usize] = entry.distance);
        search.tentative[root as usize].distance = 0.0;
        search.queue.push(0, root)?;
        while search.queue.peek().is_some() {
            let effort = self.settle_some(search)?;
            work.spend(effort).await;
        }
        let tree = search.lay_out(work).await?;

        label.iter().for_each(|entry| search.to_hubs[entry.hub as usize] = f64::INFINITY);
        let DijkstraScratch { tentative, reached, settled, .. } = search;
        work.repeat(0..reached.len(), 1, |index| {
            tentative[reached[index] as usize] = UNREACHED;
            Ok(())
        })
        .await?;
        reached.clear();
        settled.clear();
        work.spend(label.len() / 2 + 32).await;
        Ok(tree)
    }
}

impl PrunedDijkstra<'_> {
    /// Goes on for about a step, and returns the effort.
    fn settle_some(&self, search: &mut DijkstraScratch) -> Result<usize, Error> {
        let DijkstraScratch { tentative, to_hubs, queue, reached, settled, .. } = search;
        let (tentative, to_hubs) = (&mut tentative[..], &to_hubs[..]);
        let mut effort = 0;
        while effort < STEP {
            let Some((key, node)) = queue.pop() else { break };
            let Tentative { distance, parent } = tentative[node as usize];
            effort += 8;
            debug_assert_eq!(key, distance.to_bits());
            if let Some((_, next)) = queue.peek() {
                let label = self.labels[next as usize].iter().rev();
                label
                    .step_by(ENTRIES_PER_LINE)
                    .take(LINES_PREFETCHED)
                    .for_each(|entry| prefetch(entry));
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
                let (best, distance) = (&mut tentative[edge.to as usize], distance + edge.length);
                if distance * TIE < best.distance {
                    *best = Tentative { distance, parent: here };
                    queue.push(distance.to_bits(), edge.to)?;
                }
            }
        }
        Ok(effort)
    }
}

impl DijkstraScratch {
    async fn lay_out(&mut self, work: &mut Work) -> Result<Tree, Error> {
        let (settled, tentative) = (&mut self.settled[..], &self.tentative);
        work.repeat((1..settled.len()).rev(), 1, |index| {
            let Settled { parent, size, .. } = settled[index];
            let parent = &mut settled[parent as usize];
            (parent.size, parent.heaviest) = (parent.size + size, parent.heaviest.max(size));
            Ok(())
        })
        .await?;

        let mut nodes = work.tabulate(settled.len(), |_| TreeNode { node: 0, parent: 0 }).await?;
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
            nodes[place as usize] = TreeNode { node, parent: parent.place };
            details[place as usize] = Detail { distance: tentative[node as usize].distance, size };
            (settled[index].place, settled[index].vacancy) = (place, place + 1 + heaviest);
            Ok(())
        })
        .await?;
        Ok(Tree { nodes, details })
    }
}
