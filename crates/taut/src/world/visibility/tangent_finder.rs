use fearless_simd::Simd;

use super::corner::{Corner, NodeId};
use super::depth_map::DepthMap;
use super::edge::{Departure, Edge, Relay, drop_redundant};
use super::scan::{Findings, Limits, Request, Scanner};
use super::wedge::Wedge;
use crate::counters::{Counter, Tally};
use crate::geometry::quad::vectorized;
use crate::geometry::{Disc, Side, Tangent, max};
use crate::pool::capacity_bytes;
use crate::world::bvh::ObstacleIndex;
use crate::world::clearance::{End, OwnEdges, Passage, SegmentTest};
use crate::world::scene::{Scene, Tier};

/// Looks on game levels see fewer nodes than this.
const MANY_SIGHTINGS: usize = 256;

/// Finds the tangents that leave a corner and may be clear. It is reusable memory.
#[derive(Clone, Debug, Default)]
pub(crate) struct TangentFinder {
    scanner: Scanner,
    /// What the last look saw in a corner's wedge, or in each half of the full turn.
    found: [Findings; 2],
    /// In a look that saw very much, the last disc tested for each place in a chain, and its
    /// passage. Copies of an obstacle then share one test.
    last_tested: [Option<(Disc, Option<Passage>)>; NodeId::PER_CHAIN],
    /// What the last look found, in order of heading.
    pub edges: Vec<Edge>,
    /// What the last look for a band found, in ascending order: among them is every node that a
    /// shortest path can run to next, whatever its radius.
    pub nodes: Vec<NodeId>,
}

impl TangentFinder {
    /// Finds the edges to the nodes of one tier, among which are all that a shortest path can
    /// take within the limits. Returns how long any could be, or `None` if the scan gave up.
    pub fn look(
        &mut self,
        scene: &Scene,
        tier: Tier,
        from: &Departure,
        radius: f64,
        limits: &Limits,
    ) -> Option<f64> {
        let reach = self.scan(scene, tier, from, radius, limits)?;
        vectorized!(simd => self.add_edges(simd, (scene, tier), from, radius, limits));
        drop_redundant(scene, &mut self.edges);
        Some(reach)
    }

    /// Makes edges of the nodes that the scan sighted.
    #[inline(always)]
    fn add_edges<S: Simd>(
        &mut self,
        simd: S,
        (scene, tier): (&Scene, Tier),
        from: &Departure,
        radius: f64,
        Limits { ellipse, is_useless, .. }: &Limits,
    ) {
        let Self { scanner, found, edges, last_tested, .. } = self;
        let (origin, group, mut tested) =
            (from.corner.disc, scene.group(tier), Tally::new(Counter::EdgesTested));
        for Findings { sightings, chains } in found {
            let mut relays = [Relay::default(); 2];
            let may_repeat = sightings.len() > MANY_SIGHTINGS;
            if may_repeat {
                last_tested.fill(None);
            }
            for seen in sightings {
                let (disc, relay) = (seen.node.disc(scene, radius), &mut relays[seen.half()]);
                let is_parallel =
                    disc.radius * disc.side.sign() == origin.radius * origin.side.sign();
                let row = Relay::new(disc.center - origin.center).filter(|_| is_parallel);
                if row.is_some_and(|row| relay.covers(row)) {
                    continue;
                }
                let Some(line) = from.tangent_to(scene, seen.node, radius) else { continue };
                let is_inside = ellipse.contains(line.to);
                if !is_inside && scanner.is_clipped {
                    continue;
                }
                let passage = if is_useless.is_some_and(|is_useless| is_useless(seen.node, &line)) {
                    // A corner in a row still stands for those beyond it.
                    if row.is_none() {
                        continue;
                    }
                    None
                } else if may_repeat
                    && let Some((_, passage)) =
                        last_tested[seen.node.slot()].filter(|it| it.0 == disc)
                {
                    passage
                } else {
                    let own = OwnEdges::new(&line, [origin, disc], radius, from.is_endpoint);
                    let passage = chains.passage(simd, group, own);
                    if may_repeat {
                        last_tested[seen.node.slot()] = Some((disc, passage));
                    }
                    passage
                };
                tested.add(passage.is_some().into());
                if passage == Some(Passage::Blocked) {
                    continue;
                }
                let Some(edge) = from.edge(scene, seen.node, radius, &line) else { continue };
                *relay = row.filter(|_| edge.relays).unwrap_or(*relay);
                if is_inside {
                    edges.push(Edge {
                        passage: passage.filter(|_| ellipse.contains(line.from)),
                        ..edge
                    });
                } else {
                    scanner.is_clipped = true;
                }
            }
        }
    }

    /// A [`look`](Self::look) that keeps only the edges that are clear of all `groups`, one of which
    /// is the tier's. `start` is what they leave.
    pub fn look_for_clear(
        &mut self,
        (scene, groups): (&Scene, &[&ObstacleIndex]),
        tier: Tier,
        (from, start): (&Departure, End<'_>),
        radius: f64,
        limits: &Limits,
    ) -> Option<f64> {
        let reach = self.look(scene, tier, from, radius, limits)?;
        let is_alone =
            groups.iter().all(|&group| group.is_empty() || std::ptr::eq(group, scene.group(tier)));
        self.edges.retain(|edge| {
            (is_alone && edge.passage.is_some()) || {
                let target = edge.node.disc(scene, radius);
                let line = from.corner.disc.tangent_to(target);
                line.is_some_and(|line| {
                    SegmentTest::new(line, [start, target.into()], radius).is_clear(groups)
                })
            }
        });
        Some(reach)
    }

    /// A look for every radius from `radius`, which is above 0, to `limits.widest`. It finds
    /// [`nodes`](Self::nodes) in place of edges, and what it returns holds for each radius.
    pub fn look_for_band(
        &mut self,
        scene: &Scene,
        tier: Tier,
        from: &Departure,
        radius: f64,
        limits: &Limits,
    ) -> Option<f64> {
        self.nodes.clear();
        let reach = self.scan(scene, tier, from, radius, limits)?;
        let Self { found, edges, nodes, .. } = self;
        let origin = from.corner.disc;
        for Findings { sightings, chains } in found {
            for node in sightings.iter().map(|seen| seen.node) {
                let Some(target) = Corner::of(scene, node, radius) else { continue };
                // Only a tangent that is parallel to the line of the centres is the same for each radius.
                if (target.disc.side, target.disc.radius) == (origin.side, origin.radius) {
                    let line = from.tangent_to(scene, node, radius);
                    if let Some(edge) = line.and_then(|line| from.edge(scene, node, radius, &line))
                    {
                        edges.push(edge);
                        continue;
                    }
                } else if from.corner.edges.is_some() && target.edges.is_some() {
                    // Corners that a clear tangent joins also see each other.
                    let discs = [Disc::point(origin.center), Disc::point(target.disc.center)];
                    let passage = discs[0].tangent_to(discs[1]).and_then(|line| {
                        chains.dispatch_passage(
                            scene.group(tier),
                            OwnEdges::new(&line, discs, 0.0, true),
                        )
                    });
                    if passage == Some(Passage::Blocked) {
                        continue;
                    }
                }
                nodes.push(node);
            }
        }
        drop_redundant(scene, edges);
        nodes.extend(edges.drain(..).map(|edge| edge.node));
        nodes.sort_unstable();
        nodes.dedup();
        Some(reach)
    }

    /// Finds the edges for one radius among the nodes that were found for a band.
    #[cfg(test)]
    pub fn look_among(&mut self, scene: &Scene, from: &Departure, radius: f64, nodes: &[NodeId]) {
        self.edges.clear();
        self.edges
            .extend(nodes.iter().filter_map(|&node| Edge::between(scene, from, node, radius)));
        drop_redundant(scene, &mut self.edges);
    }

    /// Whether the tangent between two discs is clear of the `group` that the last look went through.
    /// That look had no ellipse, and left the first disc, for this radius or a band that holds it.
    /// It is mostly much cheaper than a [`SegmentTest`], and always agrees.
    pub fn is_clear(
        &self,
        group: &ObstacleIndex,
        line: &Tangent,
        discs: [Disc; 2],
        radius: f64,
    ) -> bool {
        let is_second_half = (line.direction.y < 0.0) == (discs[0].side == Side::Left);
        let [first, second] = &self.found;
        let chains = if is_second_half && second.chains.has_wedge() {
            &second.chains
        } else {
            &first.chains
        };
        match chains.dispatch_passage(group, OwnEdges::new(line, discs, radius, false)) {
            Some(passage) => {
                Counter::EdgesTested.add(1);
                passage != Passage::Blocked
            }
            None => SegmentTest::new(*line, discs.map(End::from), radius).is_clear(&[group]),
        }
    }

    fn scan(
        &mut self,
        scene: &Scene,
        tier: Tier,
        from: &Departure,
        radius: f64,
        limits: &Limits,
    ) -> Option<f64> {
        let Self { scanner, found, edges, .. } = self;
        edges.clear();
        for Findings { sightings, chains } in &mut *found {
            sightings.clear();
            chains.reset(None);
        }
        scanner.points.clear();
        (scanner.is_clipped, scanner.work) = (false, 0);
        let request =
            Request { group: scene.group(tier), tier, corner: &from.corner, radius, limits };
        if request.group.is_empty() && limits.points.is_none() {
            return Some(limits.reach);
        }
        let [first, second] = found;
        match from.corner.wedge(from.after) {
            Some(wedge) => scanner.scan(&request, &wedge, first),
            None => {
                let [one, other] = Wedge::halves(from.corner.disc);
                Some(max(
                    scanner.scan(&request, &one, first)?,
                    scanner.scan(&request, &other, second)?,
                ))
            }
        }
    }

    /// About the bytes that it holds. Its other lists are bounded, or no longer than those counted.
    pub fn heap_bytes(&self) -> usize {
        let sightings = self.found.iter().map(|found| capacity_bytes(&found.sightings));
        capacity_bytes(&self.edges)
            + capacity_bytes(&self.scanner.points)
            + sightings.sum::<usize>()
    }

    /// The nodes that the last look saw, even those whose tangents are blocked. So it also serves
    /// for a look from where the agent does not fit.
    pub fn sighted(&self) -> impl Iterator<Item = NodeId> {
        self.found.iter().flat_map(|found| &found.sightings).map(|seen| seen.node)
    }

    /// How far the last look saw. It was from this departure, and had no ellipse.
    pub fn depth_map(&self, from: &Departure) -> DepthMap {
        let wedge = from.corner.wedge(from.after);
        wedge.map_or(DepthMap::OPEN, |wedge| DepthMap::new(&wedge, &self.scanner.horizon))
    }

    /// Those of the last look's points that may be in sight.
    pub fn points(&self) -> &[u32] {
        &self.scanner.points
    }

    /// How many chains the last look went through.
    pub fn work(&self) -> usize {
        self.scanner.work
    }

    /// Whether the last look's ellipse kept it from anything.
    pub fn was_clipped(&self) -> bool {
        self.scanner.is_clipped
    }
}
