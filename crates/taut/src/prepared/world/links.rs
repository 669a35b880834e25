//! The clear tangents between rims.

use super::engine::{Engine, TangentFinder};
use super::rims::Rims;
use crate::Error;
use crate::geometry::Side;
use crate::prepared::lists::Lists;
use crate::prepared::memory::{Account, Store};
use crate::prepared::work::{Task, Work};

/// How many of a part's links are tried before the part is taken to be buried.
const TRIALS: u8 = 8;
const OPEN: u8 = u8::MAX;

/// A tangent, which serves both ways.
#[derive(Clone, Copy, Debug)]
pub(super) struct Link {
    pub rims: [u32; 2],
    /// As a path from the first rim to the second passes them.
    pub sides: [Side; 2],
    pub positions: [f64; 2],
    pub length: f64,
}

impl Link {
    fn is_reverse_of(&self, other: &Self) -> bool {
        self.rims[1] == other.rims[0]
            && self.sides[0] != other.sides[1]
            && self.sides[1] != other.sides[0]
    }
}

pub(super) struct Survey<'a> {
    pub engine: &'a Engine,
    pub rims: &'a Rims,
}

/// Finding the links that leave a rim.
impl Task for Survey<'_> {
    type Scratch = TangentFinder;
    type Output = Store<Link>;

    fn scratch(&self, _: &Account) -> TangentFinder {
        TangentFinder::default()
    }

    async fn run(
        &self,
        from: usize,
        finder: &mut TangentFinder,
        work: &mut Work,
    ) -> Result<Store<Link>, Error> {
        let (rim, mut links) = (&self.rims.all[from], work.memory.store());
        for side in Side::BOTH {
            let Some(corner) = self.engine.corner(rim.node(side)) else { continue };
            let tangents = self.engine.tangents_from(corner, finder);
            links.extend(tangents.iter().map(|(node, line)| {
                let to = self.rims.find(*node);
                let arrival = self.rims.get(to).position_of(line, node.side());
                Link {
                    rims: [from as u32, to],
                    sides: [side, node.side()],
                    positions: [rim.position_of(line, side), arrival],
                    length: line.length,
                }
            }))?;
            work.spend(1024 + 128 * tangents.len()).await;
        }
        links.sort_unstable_by_key(|link| (link.rims[1], link.sides.map(|side| side as u8)));
        Ok(links)
    }
}

impl Survey<'_> {
    /// Each link once, listed under its first rim.
    pub async fn links(&self, work: &mut Work) -> Result<Lists<Link>, Error> {
        let (mut all, mut fresh) = (Lists::<Link>::new(&work.memory), work.memory.store());
        work.each(self, self.rims.all.len(), |_, links| {
            let is_known = |link: &Link| {
                let [from, to] = link.rims;
                let earlier = if to < from { all.get(to) } else { &[] };
                let first = earlier.partition_point(|other| other.rims[1] < from);
                earlier[first..].iter().take(4).any(|other| other.is_reverse_of(link))
            };
            fresh.extend(links.iter().copied().filter(|link| !is_known(link)))?;
            all.push(fresh.drain()).map(|()| 8 * links.len())
        })
        .await?;
        Ok(all)
    }

    /// For each stretch, whether an agent might get there. Tangents inside a polygon or outside
    /// the boundary cross nothing either, but they join only each other.
    pub async fn open_stretches(
        &self,
        work: &mut Work,
        links: &[Link],
    ) -> Result<Store<bool>, Error> {
        let count = self.rims.stretch_count();
        let mut parts = Parts(work.tabulate(count, |stretch| stretch as u32).await?);
        let stretch =
            |link: &Link, end: usize| self.rims.stretch(link.rims[end], link.positions[end]);
        work.repeat(0..links.len(), 8, |index| {
            let [a, b] = [0, 1].map(|end| parts.root(stretch(&links[index], end)));
            parts.0[a.max(b)] = a.min(b) as u32;
            Ok(())
        })
        .await?;

        let mut failures = work.tabulate(count, |_| 0).await?;
        for link in links {
            let failures = &mut failures[parts.root(stretch(link, 0))];
            let is_in_doubt = *failures < TRIALS;
            match is_in_doubt.then(|| self.lies_in_the_open(link)).flatten() {
                Some(true) => *failures = OPEN,
                Some(false) => *failures += 1,
                None => {}
            }
            work.spend(if is_in_doubt { 512 } else { 4 }).await;
        }
        work.tabulate(count, |stretch| matches!(failures[parts.root(stretch as u32)], 0 | OPEN))
            .await
    }

    /// `None` if the link is too short to tell.
    fn lies_in_the_open(&self, link: &Link) -> Option<bool> {
        let [from, to] = [0, 1].map(|end| self.rims.get(link.rims[end]).disc(link.sides[end]));
        let line = from.tangent_to(to).filter(|line| line.wobble < 1e-4 && line.length > 0.0)?;
        let target = self.rims.get(link.rims[1]).node(link.sides[1]);
        let middle = self.engine.locate((line.from + line.to) * 0.5);
        Some(middle.is_some_and(|spot| to.radius > 0.0 || self.engine.reaches(&spot, target)))
    }
}

/// Disjoint sets, each member pointing towards the lowest of its set.
struct Parts(Store<u32>);

impl Parts {
    fn root(&mut self, member: u32) -> usize {
        let mut at = member as usize;
        while self.0[at] as usize != at {
            self.0[at] = self.0[self.0[at] as usize];
            at = self.0[at] as usize;
        }
        at
    }
}
