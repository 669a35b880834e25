//! Makes every node a hub, the most important first, in batches that threads can share.
//!
//! The batches never depend on the number of threads, so neither does the index.

use super::labels::{Entry, Graph, HubLabels, check_node_count};
use super::order::Sample;
use super::pruned_dijkstra::{DijkstraScratch, PrunedDijkstra, TIE, Tree};
use crate::Error;
use crate::prepared::memory::BudgetVec;
use crate::prepared::work::Work;

/// A sample of paths holds each waiting node this often, on average.
const SAMPLE_DEPTH: usize = 16;
/// It serves until only one in this many of its paths is left uncovered.
const SAMPLE_RENEWAL: usize = 5;

/// A batch adds one hub for this many that there are, as its members cannot cut each other short.
const BATCH_SHARE: usize = 8;
/// Enough to keep many threads busy between two merges.
const MAX_BATCH: usize = 512;
/// The fewest trees by which a sample grows, and from which the size of the others is guessed.
const MIN_SAMPLE_BATCH: usize = 4;
/// Each hub moves the next sample's first root on by so many, which takes it past the last one's.
const SAMPLE_SHIFT: usize = 64;

struct Builder<'a> {
    graph: &'a Graph,
    index: HubLabels,
    searches: Vec<DijkstraScratch>,
    /// The nodes that are not yet hubs, in no order that has to do with the map.
    waiting: BudgetVec<u32>,
    is_hub: BudgetVec<bool>,
}

impl HubLabels {
    pub async fn build(work: &mut Work, graph: &Graph) -> Result<Self, Error> {
        let (nodes, memory) = (graph.len(), work.memory.clone());
        check_node_count(nodes)?;
        let labels = work.tabulate(nodes, |_| memory.empty()).await?;
        let mut builder = Builder {
            graph,
            index: Self { labels, trees: memory.with_capacity(nodes)? },
            searches: Vec::new(),
            waiting: shuffled(work, nodes).await?,
            is_hub: work.tabulate(nodes, |_| false).await?,
        };
        while !builder.waiting.is_empty() {
            let hubs = builder.choose_hubs(work).await?;
            builder.add_hubs(work, &hubs).await?;
            builder.remove_hubs_from_waiting(work).await?;
        }
        let mut index = builder.index;
        work.repeat(0..nodes, 16, |node| {
            index.labels[node].trim();
            Ok(())
        })
        .await?;
        Ok(index)
    }
}

/// The numbers up to `count`, after a Fisher–Yates shuffle by a linear congruential generator.
async fn shuffled(work: &mut Work, count: usize) -> Result<BudgetVec<u32>, Error> {
    let mut nodes = work.tabulate(count, |node| node as u32).await?;
    let mut state = 0_u64;
    work.repeat(0..count, 2, |last| {
        state =
            state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        nodes.swap(last, (((state >> 32) * (last as u64 + 1)) >> 32) as usize);
        Ok(())
    })
    .await?;
    Ok(nodes)
}

impl Builder<'_> {
    async fn grow(&mut self, work: &mut Work, roots: &[u32]) -> Result<BudgetVec<Tree>, Error> {
        let grow = PrunedDijkstra {
            graph: self.graph,
            labels: &self.index.labels,
            trees: &self.index.trees,
            roots,
        };
        work.batch(&grow, 0..roots.len(), &mut self.searches).await
    }

    async fn choose_hubs(&mut self, work: &mut Work) -> Result<BudgetVec<u32>, Error> {
        let wanted = self.waiting.len() * SAMPLE_DEPTH;
        let mut sample = Sample::new(work, self.graph.len(), wanted + wanted / 4).await?;
        let mut taken = 0;
        while sample.uncovered() < wanted && taken < self.waiting.len() {
            let missing = (wanted - sample.uncovered()) as u64 * taken as u64;
            let count = (missing / sample.uncovered().max(1) as u64) as usize;
            let count =
                count.min(taken).clamp(MIN_SAMPLE_BATCH, MAX_BATCH).min(self.waiting.len() - taken);
            let start = self.index.trees.len() * SAMPLE_SHIFT + taken;
            let root = |offset| self.waiting[(start + offset) % self.waiting.len()];
            let roots = work.tabulate(count, root).await?;
            for tree in self.grow(work, &roots).await?.drain() {
                sample.add(work, &tree).await?;
            }
            taken += count;
        }
        // A sample of all paths never wears out.
        let leave =
            if taken == self.waiting.len() { 0 } else { sample.uncovered() / SAMPLE_RENEWAL };
        sample.choose(work, &self.waiting, leave).await
    }

    async fn add_hubs(&mut self, work: &mut Work, mut hubs: &[u32]) -> Result<(), Error> {
        while !hubs.is_empty() {
            let first = self.index.trees.end();
            let (batch, rest) =
                hubs.split_at((first as usize / BATCH_SHARE).clamp(2, MAX_BATCH).min(hubs.len()));
            for tree in self.grow(work, batch).await?.drain() {
                self.add_hub(work, tree, first).await?;
            }
            hubs = rest;
            // Each doubling of the hubs takes about as long as the last.
            let doublings = |count: usize| libm::log2(1.0 + count as f64);
            work.report(doublings(self.index.trees.len()) / doublings(self.graph.len() + 1));
        }
        Ok(())
    }

    /// Enters a hub in the labels of its tree, which grew unaware of the hubs from `first` on.
    async fn add_hub(&mut self, work: &mut Work, tree: Tree, first: u32) -> Result<(), Error> {
        let HubLabels { labels, trees } = &mut self.index;
        let (hub, root) = (trees.end(), tree.nodes[0].node as usize);
        let in_batch = |entry: &&Entry| entry.hub >= first;
        let mut to_hubs = [f64::INFINITY; MAX_BATCH];
        for entry in labels[root].iter().rev().take_while(in_batch) {
            to_hubs[(entry.hub - first) as usize] = entry.distance;
        }
        self.is_hub[root] = true;
        work.repeat(0..tree.nodes.len(), 8, |place| {
            let (node, distance) = (tree.nodes[place].node, tree.details[place].distance);
            let label = &mut labels[node as usize];
            let covers = |entry: &Entry| {
                to_hubs[(entry.hub - first) as usize] + entry.distance <= distance * TIE
            };
            let is_covered = place > 0
                && (self.is_hub[node as usize]
                    || label.iter().rev().take_while(in_batch).any(covers));
            if is_covered {
                return Ok(());
            }
            label.push(Entry { hub, place_and_key: (place as u32) << 8, distance })
        })
        .await?;
        trees.push(tree.nodes)
    }

    async fn remove_hubs_from_waiting(&mut self, work: &mut Work) -> Result<(), Error> {
        let (waiting, mut kept) = (&mut self.waiting, 0);
        work.repeat(0..waiting.len(), 1, |index| {
            waiting[kept] = waiting[index];
            kept += usize::from(!self.is_hub[waiting[index] as usize]);
            Ok(())
        })
        .await?;
        waiting.truncate(kept);
        Ok(())
    }
}
