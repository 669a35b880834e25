//! What a follower holds, and its settings.

use taut::{Location, Point};

use super::goal::Goal;
use super::progress::RouteProgress;
use crate::goal_area::GoalArea;
use crate::piece::Piece;
use crate::route::Route;
use crate::search::Search;
use crate::travel::Travel;

/// The steps of search in one call, unless the caller says otherwise: under a millisecond.
const DEFAULT_BUDGET: usize = 200;

/// Takes one agent to a goal, a step at a time, and plans again when the map or the agent's
/// position calls for it.
///
/// It holds no borrow, so the map can be edited between steps.
///
/// ```
/// use taut::{Obstacle, Point, World};
/// use taut_map::{Follower, Map, Status, Travel};
///
/// let mut map = Map::from(World::new());
/// let mut follower = Follower::new([10.0, 0.0], Travel::new().radius(0.5));
/// let mut position = follower.step(&map, [0.0, 0.0], 1.0)?;
/// assert_eq!(position, Point::new(1.0, 0.0));
///
/// map.insert(Obstacle::circle([5.0, 0.5], 1.0)?)?;
/// while follower.status() != Status::Arrived {
///     position = follower.step(&map, position, 1.0)?;
///     assert!(position.distance([5.0, 0.5]) > 1.499);
/// }
/// # Ok::<(), taut_map::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Follower {
    pub(super) goal: Goal,
    /// The floor that the agent is on, once that is known.
    pub(super) floor: Option<i32>,
    pub(super) travel: Travel,
    pub(super) margin: f64,
    pub(super) budget: usize,
    /// False during [`observe`](Self::observe).
    pub(super) may_search: bool,
    pub(super) status: Status,
    /// Where the last step led, in the map's units and in local ones.
    pub(super) last: Option<[Point; 2]>,
    pub(super) progress: Option<RouteProgress>,
    pub(super) planning: Planning,
    /// The map's edition at the last step.
    pub(super) edition: u64,
}

/// What a [`Follower`]'s agent is doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Status {
    /// It stands until a search is over.
    Planning,
    /// It is on its way.
    Moving,
    /// It is at the goal, or with [`Travel::nearest`] as close as it can get.
    Arrived,
    /// It stands at the start of a [`link`](Follower::link), until the caller has it
    /// [`cross`](Follower::cross).
    AtLink,
    /// It stands, because there is no route. This is the reason, as in
    /// [`Error::status`](crate::Error::status). It tries again after an edit or a push.
    NoPath(&'static str),
}

impl Status {
    /// Its name in snake case. With no path that is the reason.
    pub fn name(self) -> &'static str {
        match self {
            Self::Planning => "planning",
            Self::Moving => "moving",
            Self::Arrived => "arrived",
            Self::AtLink => "at_link",
            Self::NoPath(reason) => reason,
        }
    }
}

/// The search that is under way, and the reasons for another.
#[derive(Clone, Debug)]
pub(super) struct Planning {
    /// With the agent's local position and the map's edition when it began.
    pub search: Option<(Search, Point, u64)>,
    pub is_wanted: bool,
    /// The goal has changed since the last search began.
    pub has_new_goal: bool,
    /// The search is for another goal than the route.
    pub replaces_route: bool,
}

impl Default for Planning {
    fn default() -> Self {
        Self { search: None, is_wanted: true, has_new_goal: false, replaces_route: false }
    }
}

impl Planning {
    pub fn is_idle(&self) -> bool {
        self.search.is_none() && !self.is_wanted && !self.has_new_goal
    }

    /// Whether the route leads to the present goal.
    pub fn is_for_this_goal(&self) -> bool {
        !self.has_new_goal && !self.replaces_route
    }
}

impl Follower {
    /// A follower that has yet to plan. Its first [`step`](Self::step) says where the agent is.
    pub fn new(goal: impl Into<Location>, travel: Travel) -> Self {
        Self::with_goal(Goal::Point(goal.into()), travel)
    }

    /// One that takes the agent into an area. It goes after an obstacle that moves, and stands with
    /// `goal_blocked` once that is gone.
    ///
    /// ```
    /// use taut::{Obstacle, Point, World};
    /// use taut_map::{Follower, GoalArea, Map, Status, Travel};
    ///
    /// let mut map = Map::from(World::new());
    /// let barn = map.insert(Obstacle::rectangle([10.0, -2.0], [20.0, 2.0])?)?;
    /// let mut follower = Follower::to_area(GoalArea::obstacle(barn), Travel::new().radius(0.5));
    /// assert_eq!(follower.step(&map, [0.0, 0.0], 12.0)?, Point::new(9.5, 0.0));
    /// assert_eq!(follower.status(), Status::Arrived);
    /// # Ok::<(), taut_map::Error>(())
    /// ```
    pub fn to_area(area: GoalArea, travel: Travel) -> Self {
        Self::with_goal(Goal::Area(area), travel)
    }

    fn with_goal(goal: Goal, travel: Travel) -> Self {
        Self {
            goal,
            floor: None,
            travel,
            margin: 0.0,
            budget: DEFAULT_BUDGET,
            may_search: true,
            status: Status::Planning,
            last: None,
            progress: None,
            planning: Planning::default(),
            edition: 0,
        }
    }

    /// Keeps a route that is still clear unless another costs less by more than this. The default
    /// is 0. With infinity it searches only when its way is blocked.
    #[must_use]
    pub fn margin(self, margin: f64) -> Self {
        Self { margin, ..self }
    }

    /// The most work that a step spends on searching, as in [`Search::advance`](crate::Search::advance).
    /// The default is 200.
    ///
    /// How far that gets depends on the map's cache. With `usize::MAX` each search ends in the step
    /// that begins it, and the agent's way depends on nothing but the calls.
    #[must_use]
    pub fn budget(self, budget: usize) -> Self {
        Self { budget, ..self }
    }

    /// Sends the agent somewhere else. It keeps to its route until the new one is found, so this
    /// can be called at every step for a goal that moves.
    pub fn set_goal(&mut self, goal: impl Into<Location>) {
        self.send_to(Goal::Point(goal.into()));
    }

    /// The same for an [area](Self::to_area).
    pub fn set_goal_area(&mut self, area: GoalArea) {
        self.send_to(Goal::Area(area));
    }

    fn send_to(&mut self, goal: Goal) {
        if goal != self.goal {
            (self.goal, self.planning.has_new_goal) = (goal, true);
            if self.status != Status::Moving {
                self.status = Status::Planning;
            }
        }
    }

    /// Changes who travels, as when the agent picks up a key. It plans anew.
    pub fn set_travel(&mut self, travel: Travel) {
        if travel != self.travel {
            self.travel = travel;
            self.forget();
        }
    }

    /// Where the agent is sent. For an area that is where its route ends, or without one where it
    /// stands.
    pub fn goal(&self) -> Point {
        match (&self.goal, self.route()) {
            (Goal::Point(goal), _) => goal.position().point(),
            (Goal::Area(_), Some(route)) => route.end(),
            (Goal::Area(_), None) => self.last.unwrap_or_default()[0],
        }
    }

    /// What the agent was doing at the end of the last step.
    pub fn status(&self) -> Status {
        self.status
    }

    /// The route that it follows, from where that was planned or from the last link.
    pub fn route(&self) -> Option<&Route> {
        self.progress.as_ref().map(RouteProgress::route)
    }

    /// The distance that is left to walk, if it has a route.
    pub fn remaining(&self) -> Option<f64> {
        let (progress, [_, at]) = self.progress.as_ref().zip(self.last)?;
        let rest = at.distance(progress.point()) + progress.track.length() - progress.walked;
        let later = progress.route().length() - progress.track.route.length();
        Some(rest * progress.track.route.frame().unit() + later)
    }

    /// The link that the agent waits at.
    pub fn link(&self) -> Option<Piece> {
        self.route().filter(|_| self.status == Status::AtLink)?.links().first().copied()
    }

    /// Takes the agent across the [`link`](Self::link) that it waits at, and gives that link. The
    /// next step starts from its end, and on its floor.
    pub fn cross(&mut self) -> Option<Piece> {
        let link = self.link()?;
        let progress = RouteProgress::new(self.route()?.after_links(1).ok()?);
        self.floor = Some(progress.route().start_floor());
        // A search that is under way is from the other side.
        let planning = &mut self.planning;
        planning.is_wanted |= planning.search.take().is_some();
        (self.last, self.status) = (Some([link.end, progress.point()]), Status::Moving);
        self.progress = Some(progress);
        Some(link)
    }

    /// Drops the route and any search.
    pub(super) fn forget(&mut self) {
        (self.progress, self.planning) = (None, Planning::default());
        self.status = Status::Planning;
    }
}
