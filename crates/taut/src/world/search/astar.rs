//! The search loop: A* (Hart, Nilsson and Raphael, 1968) with lazy tests of its edges.
//!
//! The graph is never built. An expansion proposes edges, and one is tested for clearance only when
//! it comes off the open list. A node can be expanded several times, since the cheapest arrival on
//! its rim does not serve the edges that leave before it.

use super::area_target::AreaTarget;
use super::goal_set::GoalSet;
use super::marks::cost_margin;
use super::open_list::{EntryKind, OpenEntry, OpenList};
use super::tree::Dominance;
use super::{Arrival, Context, SearchTree};
use crate::geometry::{Disc, tolerance};
use crate::pool::{Reusable, capacity_bytes};
use crate::world::clearance::{End, FreePoint, Passage};
use crate::world::scene::Scene;
use crate::world::scene::Tier;
use crate::world::visibility::Corner;
use crate::{Bounds, Point};

/// The share of the straight distance by which the first looks expect a path to be longer. Measured
/// on game levels and scattered polygons: less takes second looks, and more sees too much.
pub(super) const FIRST_LOOKAHEAD: f64 = 0.035;

/// A search from some sources: A* if it has a target, and otherwise Dijkstra's algorithm.
#[derive(Clone, Debug, Default)]
pub(crate) struct AStar {
    pub tree: SearchTree,
    pub target: Option<FreePoint>,
    /// What it heads for in place of a target.
    pub(super) area: Option<AreaTarget>,
    /// Goals that it looks out for without heading for them.
    pub(super) goal_set: GoalSet,
    /// The best whole path so far to the target, or to each goal of the set.
    pub(super) arrivals: Vec<Option<Arrival>>,
    pub(super) open: OpenList,
    /// The highest cost of interest.
    pub(super) limit: f64,
    /// The least estimate at the outset.
    pub(super) least: f64,
    /// How far past its own estimate an expansion at the outset looks for edges.
    pub(super) first_lookahead: f64,
    /// Whether it may pass over dead ends that the target is not in, and whether it has.
    pub(super) may_skip: bool,
    pub(super) has_skipped: bool,
    /// Whether looks have been so costly that each first tries to narrow its wedge.
    pub(super) seeks_mouths: bool,
}

/// What a step of an [`AStar`] came to.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Status {
    Running,
    /// At the target, or at the goal of the set with this index.
    Arrived(Arrival, usize),
    /// Everything within the limit has been explored.
    Exhausted,
}

impl AStar {
    /// Starts a search for the shortest path from any source to the target.
    pub fn aim(
        &mut self,
        sources: impl IntoIterator<Item = FreePoint>,
        target: FreePoint,
        radius: f64,
        limit: f64,
    ) {
        self.limit = with_rounding(limit, target.at.magnitude() + radius);
        (self.target, self.area) = (Some(target), None);
        self.tree.plant(radius, sources);
        self.restart();
    }

    /// Starts a search for the shortest path from a source into an area.
    pub fn aim_at_area(&mut self, source: FreePoint, area: AreaTarget, radius: f64, limit: f64) {
        self.limit = with_rounding(limit, source.at.magnitude() + radius);
        (self.target, self.area) = (None, Some(area));
        self.tree.plant(radius, [source]);
        self.restart();
    }

    /// Starts a search in all directions, which is likely to be needed to about this distance.
    pub fn spread(&mut self, source: FreePoint, radius: f64, distance: f64) {
        self.spread_from_all([source], radius, distance);
    }

    /// The same from many sources at once, so that each place is reached from the closest.
    pub(super) fn spread_from_all(
        &mut self,
        sources: impl IntoIterator<Item = FreePoint>,
        radius: f64,
        distance: f64,
    ) {
        (self.target, self.limit, self.first_lookahead) = (None, f64::INFINITY, distance);
        self.tree.plant(radius, sources);
        self.restart();
    }

    /// Keeps a [`spread`](Self::spread) to paths of this length. Returns it with room for rounding.
    pub fn stop_at(&mut self, length: f64) -> f64 {
        self.limit = with_rounding(length, self.tree.sources[0].at.magnitude() + self.tree.radius);
        self.limit
    }

    /// Goes back to the sources.
    pub(super) fn restart(&mut self) {
        self.tree.clear();
        self.arrivals.clear();
        self.arrivals.push(None);
        (self.may_skip, self.has_skipped, self.seeks_mouths) = (true, false, false);
        let estimates = self.tree.sources.iter().map(|source| self.heuristic(source.at));
        self.least = estimates.fold(f64::INFINITY, f64::min);
        if self.target.is_some() {
            self.first_lookahead = FIRST_LOOKAHEAD * self.least;
        }
        if self.area.is_some() {
            return self.restart_area();
        }
        self.open.reset(self.least, self.least.max(self.first_lookahead));
        for (visit, source) in (0..).zip(&self.tree.sources) {
            let estimate = self.heuristic(source.at);
            if self.target.is_some() {
                self.open.push(estimate, OpenEntry::new(EntryKind::Finish, visit, estimate));
            }
            self.open.push(estimate, OpenEntry::new(EntryKind::Look, visit, f64::NEG_INFINITY));
        }
    }

    /// The heuristic: the straight distance to the target, a lower bound on what is left of a path.
    #[inline]
    pub(super) fn heuristic(&self, from: Point) -> f64 {
        match (&self.target, &self.area) {
            (Some(target), _) => from.distance(target.at),
            (None, Some(area)) => area.set.least_distance(from),
            (None, None) => 0.0,
        }
    }

    /// A box round where its paths end, if it heads for anything.
    #[inline]
    pub(super) fn destination(&self) -> Option<Bounds> {
        let area = || Some(self.area.as_ref()?.set.borders.bounds);
        self.target.as_ref().map(|target| Bounds::at(target.at)).or_else(area)
    }

    /// Where the path that it has found ends.
    pub(super) fn end(&self) -> Option<&FreePoint> {
        self.target.as_ref().or_else(|| Some(&self.area.as_ref()?.best.as_ref()?.place))
    }

    /// The source or the corner of a visit.
    pub(super) fn corner(&self, scene: &Scene, visit: u32) -> Option<Corner> {
        match self.tree.source(visit) {
            Some(source) => Some(Corner::point(source.at)),
            None => Corner::of(scene, self.tree.visits[visit as usize].node, self.tree.radius),
        }
    }

    /// No path that is yet to be found is shorter than this.
    pub fn frontier(&self) -> f64 {
        self.open.least_estimate()
    }

    /// Takes the entry of the open list with the least estimate.
    pub fn step(&mut self, context: &mut Context<'_>) -> Status {
        let cache = context.cache;
        let due = |entry: &OpenEntry| cache.into_iter().for_each(|it| it.prefetch_node(entry.node));
        let Some((estimate, entry)) = self.open.pop(due).filter(|next| next.0 <= self.limit) else {
            return self.run_out();
        };
        if let (Some(cache), Some(next)) = (cache, self.open.peek()) {
            cache.prefetch_edges(next.node);
        }
        match entry.kind {
            EntryKind::Clear | EntryKind::ClearOfBase | EntryKind::Untested => {
                self.take_edge(context, estimate, &entry);
            }
            EntryKind::Look | EntryKind::OverlayLook => self.resume(context, estimate, &entry),
            EntryKind::Finish => return self.finish(context, &entry),
            EntryKind::Settle => return self.settle(entry.goal as usize),
            EntryKind::AllBorders
            | EntryKind::Borders
            | EntryKind::Border
            | EntryKind::BorderEnd
            | EntryKind::Entered => {
                return self.approach(context.scene, &entry);
            }
        }
        Status::Running
    }

    /// The tree stands for the sources' whole component only if nothing was passed over.
    #[cold]
    fn run_out(&mut self) -> Status {
        if !self.has_skipped || self.limit.is_finite() || self.area.is_some() {
            return Status::Exhausted;
        }
        self.restart();
        self.may_skip = false;
        Status::Running
    }

    /// Visits the node at the end of an edge, unless the edge is blocked or of no use.
    #[inline]
    fn take_edge(&mut self, context: &mut Context<'_>, estimate: f64, entry: &OpenEntry) {
        let scene = context.scene;
        let dominance = self.tree.dominance(scene, entry);
        if dominance == Dominance::Beaten || (self.seeks_mouths && self.passes_mouth(scene, entry))
        {
            return;
        }
        let passage = if entry.kind == EntryKind::Clear {
            Passage::Clear
        } else if let Some(passage) = entry.passage.filter(|_| scene.overlay.is_empty()) {
            passage
        } else {
            let is_clear_of_base = entry.kind == EntryKind::ClearOfBase
                || (entry.passage.is_some() && entry.node.tier() == Tier::Base);
            let disc: Disc = entry.node.disc(scene, self.tree.radius);
            match self.tree.segment(scene, entry.parent, (disc, End::from(disc))) {
                None => Passage::Blocked,
                Some(test) if is_clear_of_base && !test.passes_near(&scene.overlay) => {
                    Passage::Clear
                }
                Some(test) => test.test(&scene.groups()),
            }
        };
        match (passage, dominance) {
            (Passage::Blocked, _) => {}
            (_, Dominance::Tied) => self.record_tie(context, entry, passage),
            _ => self.expand(context, estimate, entry, passage),
        }
    }

    /// Takes a last piece if it is clear. Its path is the answer once every tie has been seen.
    fn finish(&mut self, context: &Context<'_>, entry: &OpenEntry) -> Status {
        let (scene, goal) = (context.scene, entry.goal as usize);
        let Some(to) = self.goal_set.pending.get(goal).unwrap_or(&self.target) else {
            return Status::Running;
        };
        let (arrival, best) =
            (Arrival { visit: entry.parent, cost: entry.cost }, self.arrivals[goal]);
        let is_better = |best| self.tree.prefers_path(scene, arrival, best, to.at);
        if !(best.is_none_or(is_better) && self.tree.can_finish(scene, arrival.visit, to)) {
            return Status::Running;
        }
        self.arrivals[goal] = Some(arrival);
        if self.tree.sources.len() == 1 && arrival.visit == 0 {
            return self.settle(goal);
        }
        if best.is_none() {
            let rounding = 4.0 * tolerance(to.at.magnitude() + entry.cost);
            let estimate = entry.cost + cost_margin(entry.cost, rounding);
            self.open.push(estimate, OpenEntry { kind: EntryKind::Settle, ..*entry });
        }
        Status::Running
    }

    fn settle(&mut self, goal: usize) -> Status {
        self.arrivals[goal].take().map_or(Status::Running, |best| Status::Arrived(best, goal))
    }
}

/// Rounding can put an estimate a little above the length of the path that it leads to.
fn with_rounding(limit: f64, magnitude: f64) -> f64 {
    limit * (1.0 + 1e-9) + 1e3 * tolerance(magnitude)
}

impl Reusable for AStar {
    fn retire(&mut self) -> usize {
        (self.goal_set, self.area) = (GoalSet::default(), None);
        self.tree.heap_bytes() + self.open.heap_bytes() + capacity_bytes(&self.arrivals)
    }
}
