//! The clear tangents between rims.

use super::rims::Rims;
use super::snapshot::{Snapshot, TangentFinder};
use crate::Error;
use crate::geometry::Side;
use crate::prepared::lists::Lists;
use crate::prepared::memory::{BudgetVec, MemoryBudget};
use crate::prepared::work::{Task, Work};

/// How many of a part's bitangents are tried before the part is taken to be buried.
const TRIALS: u8 = 8;
/// In place of a count of failures: a part that is known to be in the open.
const OPEN: u8 = u8::MAX;
/// Two discs have two outer tangents and two inner ones.
const TANGENTS_PER_PAIR: usize = 4;
/// A tangent whose direction is less sure than this angle cannot tell which side it lies on.
const MAX_WOBBLE: f64 = 1e-4;

/// A tangent, which serves both ways.
#[derive(Clone, Copy, Debug)]
pub(super) struct Bitangent {
    pub rims: [u32; 2],
    /// As a path from the first rim to the second passes them.
    pub sides: [Side; 2],
    pub positions: [f64; 2],
    pub length: f64,
}

impl Bitangent {
    fn is_reverse_of(&self, other: &Self) -> bool {
        self.rims[1] == other.rims[0]
            && self.sides[0] != other.sides[1]
            && self.sides[1] != other.sides[0]
    }
}

/// Builds the edges of the reduced visibility graph.
pub(super) struct BitangentFinder<'a> {
    pub snapshot: &'a Snapshot,
    pub rims: &'a Rims,
}

/// Finding the bitangents that leave a rim.
impl Task for BitangentFinder<'_> {
    type Scratch = TangentFinder;
    type Output = BudgetVec<Bitangent>;

    fn scratch(&self, _: &MemoryBudget) -> TangentFinder {
        TangentFinder::default()
    }

    async fn run(
        &self,
        from: usize,
        finder: &mut TangentFinder,
        work: &mut Work,
    ) -> Result<BudgetVec<Bitangent>, Error> {
        let (rim, mut bitangents) = (&self.rims.all[from], work.memory.empty());
        for side in Side::BOTH {
            let Some(corner) = self.snapshot.corner(rim.node(side)) else { continue };
            let tangents = self.snapshot.tangents_from(corner, finder);
            bitangents.extend(tangents.iter().map(|(node, line)| {
                let to = self.rims.find(*node);
                let arrival = self.rims.get(to).position_of(line, node.side());
                Bitangent {
                    rims: [from as u32, to],
                    sides: [side, node.side()],
                    positions: [rim.position_of(line, side), arrival],
                    length: line.length,
                }
            }))?;
            work.spend(1024 + 128 * tangents.len()).await;
        }
        bitangents.sort_unstable_by_key(|bitangent| {
            (bitangent.rims[1], bitangent.sides.map(|side| side as u8))
        });
        Ok(bitangents)
    }
}

impl BitangentFinder<'_> {
    /// Each bitangent once, listed under its first rim.
    pub async fn bitangents(&self, work: &mut Work) -> Result<Lists<Bitangent>, Error> {
        let (mut all, mut fresh) = (Lists::<Bitangent>::new(&work.memory), work.memory.empty());
        work.each(self, self.rims.all.len(), |_, bitangents| {
            let is_known = |bitangent: &Bitangent| {
                let [from, to] = bitangent.rims;
                let earlier = if to < from { all.get(to) } else { &[] };
                let first = earlier.partition_point(|other| other.rims[1] < from);
                earlier[first..]
                    .iter()
                    .take(TANGENTS_PER_PAIR)
                    .any(|other| other.is_reverse_of(bitangent))
            };
            fresh.extend(bitangents.iter().copied().filter(|bitangent| !is_known(bitangent)))?;
            all.push(fresh.drain()).map(|()| 8 * bitangents.len())
        })
        .await?;
        Ok(all)
    }

    /// For each section, whether an agent might get there. Tangents inside a polygon or outside
    /// the boundary cross nothing either, but they join only each other.
    pub async fn open_sections(
        &self,
        work: &mut Work,
        bitangents: &[Bitangent],
    ) -> Result<BudgetVec<bool>, Error> {
        let count = self.rims.section_count();
        let mut parts = DisjointSets(work.tabulate(count, |section| section as u32).await?);
        let section = |bitangent: &Bitangent, end: usize| {
            self.rims.section(bitangent.rims[end], bitangent.positions[end])
        };
        work.repeat(0..bitangents.len(), 8, |index| {
            let [a, b] = [0, 1].map(|end| parts.root(section(&bitangents[index], end)));
            parts.0[a.max(b)] = a.min(b) as u32;
            Ok(())
        })
        .await?;

        let mut failures = work.tabulate(count, |_| 0).await?;
        for bitangent in bitangents {
            let failures = &mut failures[parts.root(section(bitangent, 0))];
            let is_in_doubt = *failures < TRIALS;
            match is_in_doubt.then(|| self.lies_in_the_open(bitangent)).flatten() {
                Some(true) => *failures = OPEN,
                Some(false) => *failures += 1,
                None => {}
            }
            work.spend(if is_in_doubt { 512 } else { 4 }).await;
        }
        work.tabulate(count, |section| matches!(failures[parts.root(section as u32)], 0 | OPEN))
            .await
    }

    /// `None` if the bitangent is too short to tell.
    fn lies_in_the_open(&self, bitangent: &Bitangent) -> Option<bool> {
        let [from, to] =
            [0, 1].map(|end| self.rims.get(bitangent.rims[end]).disc(bitangent.sides[end]));
        let line =
            from.tangent_to(to).filter(|line| line.wobble < MAX_WOBBLE && line.length > 0.0)?;
        let target = self.rims.get(bitangent.rims[1]).node(bitangent.sides[1]);
        let middle = self.snapshot.locate((line.from + line.to) * 0.5);
        Some(middle.is_some_and(|point| to.radius > 0.0 || self.snapshot.reaches(&point, target)))
    }
}

/// Disjoint sets, each member pointing towards the lowest of its set.
struct DisjointSets(BudgetVec<u32>);

impl DisjointSets {
    fn root(&mut self, member: u32) -> usize {
        let mut at = member as usize;
        while self.0[at] as usize != at {
            self.0[at] = self.0[self.0[at] as usize];
            at = self.0[at] as usize;
        }
        at
    }
}
