use super::goal_set::GoalSet;
use super::marks::NO_VISIT;
use super::open_list::{Kind, OpenEntry, OpenList};
use super::{Arrival, Context, SearchTree};
use crate::geometry::{Disc, tolerance};
use crate::world::clearance::{End, FreePoint, Passage};

/// A search from some sources: A* if it has a target, and otherwise Dijkstra's algorithm.
#[derive(Clone, Debug, Default)]
pub(crate) struct AStar {
    pub explored: SearchTree,
    pub target: Option<FreePoint>,
    /// Goals that it looks out for without heading for them.
    pub(super) goal_set: GoalSet,
    pub(super) queue: OpenList,
    /// The longest path of interest.
    pub(super) limit: f64,
    /// The least estimate at the outset.
    pub(super) least: f64,
    /// How far past its own estimate a visit at the outset looks for edges.
    pub(super) first_lookahead: f64,
    /// Whether it may pass over dead ends that the target is not in, and whether it has.
    pub(super) may_skip: bool,
    pub(super) has_skipped: bool,
}

/// What a step of a [`AStar`] came to.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Status {
    Running,
    /// At the target, or at the goal of the crowd with this index.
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
        // Rounding can put an estimate a little above the length of the path that it leads to.
        let limit = limit * (1.0 + 1e-9) + 1e3 * tolerance(target.at.magnitude() + radius);
        self.target = Some(target);
        self.start(sources, radius, limit, 0.0);
        self.first_lookahead = 0.035 * self.least;
    }

    /// Starts a search in all directions, which is likely to be needed to about this distance.
    pub fn spread(&mut self, source: FreePoint, radius: f64, distance: f64) {
        self.target = None;
        self.start([source], radius, f64::INFINITY, distance);
        self.first_lookahead = distance;
    }

    fn start(
        &mut self,
        sources: impl IntoIterator<Item = FreePoint>,
        radius: f64,
        limit: f64,
        extent: f64,
    ) {
        self.explored.reset(radius, sources);
        let estimates = self.explored.sources.iter().map(|source| self.remaining(source.at));
        self.least = estimates.fold(f64::INFINITY, f64::min);
        self.queue.reset(self.least, self.least + extent);
        (self.limit, self.may_skip, self.has_skipped) = (limit, true, false);
        for (parent, source) in (0..).zip(&self.explored.sources) {
            let offer = OpenEntry::without_edge(Kind::Rest, parent, f64::NEG_INFINITY);
            self.queue.push(self.remaining(source.at), 0, offer);
        }
    }

    /// No path that is yet to be found is shorter than this.
    pub fn frontier(&self) -> f64 {
        self.queue.least_estimate()
    }

    /// Takes the most promising offer.
    #[inline]
    pub fn step(&mut self, context: &mut Context<'_>) -> Status {
        let due = |offer: &OpenEntry| {
            context.layer.into_iter().for_each(|layer| layer.expect(offer.node))
        };
        let Some((estimate, offer)) = self.queue.pop(due).filter(|next| next.0 <= self.limit)
        else {
            return self.run_out();
        };
        if let (Some(layer), Some(next)) = (context.layer, self.queue.peek()) {
            layer.expect_soon(next.node);
        }
        match offer.kind {
            Kind::Rest | Kind::MovingRest => self.resume(context, estimate, &offer),
            Kind::Finish => {
                let arrival = Arrival { visit: offer.parent, cost: offer.cost };
                let goal = offer.goal as usize;
                let spot = self.goal_set.pending.get(goal).unwrap_or(&self.target).as_ref();
                if spot.is_some_and(|to| self.explored.can_finish(context.scene, arrival.visit, to))
                {
                    return Status::Arrived(arrival, goal);
                }
            }
            Kind::Clear | Kind::ClearOfStill | Kind::Untested => {
                match self.passage(context, &offer) {
                    Passage::Blocked => {}
                    passage => self.visit(context, estimate, &offer, passage),
                }
            }
        }
        Status::Running
    }

    /// What has been explored stands for the whole region only if nothing was passed over.
    #[cold]
    fn run_out(&mut self) -> Status {
        if !self.has_skipped || self.limit.is_finite() {
            return Status::Exhausted;
        }
        self.start(self.explored.sources.clone(), self.explored.radius, self.limit, 0.0);
        self.may_skip = false;
        Status::Running
    }

    /// An offer that is of no use counts as blocked.
    #[inline]
    fn passage(&mut self, context: &Context<'_>, offer: &OpenEntry) -> Passage {
        let (scene, &OpenEntry { node, cost, .. }) = (context.scene, offer);
        let page = self.explored.marks.page(node);
        let visited = page.visits[node.corner()] != NO_VISIT;
        if cost > page.bars[node.corner()]
            || (visited && self.explored.beats(scene, node, offer.heading, cost))
        {
            return Passage::Blocked;
        }
        if offer.kind == Kind::Clear {
            return Passage::Clear;
        }
        let disc: Disc = node.disc(scene, self.explored.radius);
        match self.explored.run(scene, offer.parent, (disc, End::from(disc))) {
            None => Passage::Blocked,
            Some((_, run))
                if offer.kind == Kind::ClearOfStill && !run.passes_near(&scene.overlay) =>
            {
                Passage::Clear
            }
            Some((_, run)) => run.test(&scene.groups()),
        }
    }
}
