//! Chooses the next hubs: the nodes that lie on most of a sample of the paths not yet covered.
//!
//! This is the sampled path-greedy order of Delling, Goldberg, Pajor and Werneck (Robust Distance
//! Queries on Massive Networks, 2014). Ours draws a new sample now and then, not a tree at a time.

use super::heap::Heap;
use super::labels::NONE;
use super::pruned_dijkstra::Tree;
use crate::Error;
use crate::prepared::memory::BudgetVec;
use crate::prepared::work::Work;

/// The share of its best tree's paths that a node is not credited with, since whatever is near a
/// root looks important in that one tree. The rest still breaks ties.
const BEST_TREE_DISCOUNT: f64 = 0.999;
/// A node is taken to be in so many more trees than it is, so that a few do not make it look good.
const PRIOR_TREES: u32 = 4;

/// Trees of uncovered paths, from which each chosen hub cuts what it covers.
pub(super) struct Sample {
    members: BudgetVec<Member>,
    /// For each node, its latest appearance.
    latest: BudgetVec<u32>,
    /// The members that are not yet covered.
    uncovered: usize,
}

/// A node's appearance in one tree.
#[derive(Clone, Copy)]
struct Member {
    parent: u32,
    /// The end of its descendants, which follow it.
    end: u32,
    /// How many uncovered paths from the root end at it or pass it.
    paths: u32,
    /// The same node's appearance before this one.
    earlier: u32,
}

impl Sample {
    pub async fn new(work: &mut Work, nodes: usize, capacity: usize) -> Result<Self, Error> {
        let latest = work.tabulate(nodes, |_| NONE).await?;
        Ok(Self { members: work.memory.with_capacity(capacity)?, latest, uncovered: 0 })
    }

    pub fn uncovered(&self) -> usize {
        self.uncovered
    }

    pub async fn add(&mut self, work: &mut Work, tree: &Tree) -> Result<(), Error> {
        let first = self.members.end();
        self.uncovered += tree.nodes.len();
        work.repeat(0..tree.nodes.len(), 2, |place| {
            let (tree_node, size) = (tree.nodes[place], tree.details[place].size);
            let here = self.members.end();
            let earlier = std::mem::replace(&mut self.latest[tree_node.node as usize], here);
            let parent = if place == 0 { NONE } else { first + tree_node.parent };
            self.members.push(Member { parent, end: here + size, paths: size, earlier })
        })
        .await
    }

    /// Takes hubs from the candidates, the best first, until only so much is left uncovered.
    pub async fn choose(
        mut self,
        work: &mut Work,
        candidates: &[u32],
        leave: usize,
    ) -> Result<BudgetVec<u32>, Error> {
        let (mut queue, mut chosen) =
            (Heap::new(work, self.latest.len()).await?, work.memory.empty());
        work.repeat(0..candidates.len(), 64, |index| {
            queue.push(self.key(candidates[index]), candidates[index])
        })
        .await?;
        while self.uncovered > leave {
            let Some((_, node)) = queue.pop() else { break };
            let key = self.key(node);
            work.spend(64).await;
            if queue.peek().is_some_and(|(rival, _)| rival < key) {
                queue.push(key, node)?;
                continue;
            }
            chosen.push(node)?;
            let mut member = self.latest[node as usize];
            while member != NONE {
                let effort = self.cover(member);
                work.spend(effort).await;
                member = self.members[member as usize].earlier;
            }
        }
        Ok(chosen)
    }

    /// Lowest for the node that covers most paths for each label that it would be added to.
    fn key(&self, node: u32) -> u64 {
        let (mut paths, mut most, mut trees) = (0_u64, 0, 0_u32);
        let mut at = self.latest[node as usize];
        while let Some(member) = self.members.get(at as usize) {
            paths += u64::from(member.paths);
            (most, trees) = (most.max(member.paths), trees + u32::from(member.paths > 0));
            at = member.earlier;
        }
        let worth =
            (paths as f64 - f64::from(most) * BEST_TREE_DISCOUNT) / f64::from(trees + PRIOR_TREES);
        !worth.to_bits()
    }

    /// Cuts off a member with its descendants, and returns the effort.
    fn cover(&mut self, member: u32) -> usize {
        let Member { mut parent, end, paths, .. } = self.members[member as usize];
        if paths == 0 {
            return 1;
        }
        self.uncovered -= paths as usize;
        let (mut at, mut effort) = (member, paths as usize / 2);
        while at < end {
            let below = &mut self.members[at as usize];
            at = if std::mem::take(&mut below.paths) == 0 { below.end } else { at + 1 };
        }
        while let Some(above) = self.members.get_mut(parent as usize) {
            (above.paths, parent, effort) = (above.paths - paths, above.parent, effort + 1);
        }
        effort
    }
}
