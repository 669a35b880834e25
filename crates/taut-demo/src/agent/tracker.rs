//! Keeps a path up to date, without ever spending more than part of a frame on it.

use std::cell::OnceCell;
use std::time::Duration;

use taut::grid::{Cell, Visit};
use taut::{Counters, Progress};
use taut_map::{Error, Map, Piece, Query, Route, Search, Units};
use web_time::Instant;

use super::SLICE;
use crate::canvas::OUTDATED;
use crate::chrome::bars::Figure;
use crate::chrome::numbers;

/// A search that is no longer the one asked for may finish if it takes no longer than this. Begun
/// anew in each frame of a drag, none would.
const GRACE: Duration = Duration::from_millis(100);

/// How far a search may go in this frame.
#[derive(Clone, Copy, PartialEq)]
pub enum Pace {
    Full,
    Steps(usize),
}

#[derive(Default)]
pub struct Tracker {
    /// What the search is for, or `None` if the map or the query has changed since it began.
    asked: Option<Query>,
    search: Option<Search>,
    is_pending: bool,
    /// What the search has taken so far.
    spent: Duration,
    work: Counters,
    lines: OnceCell<Vec<Piece>>,
    /// The latest answer. Its route is drawn faintly while the next is being found.
    answer: Option<Result<Route, Error>>,
}

impl Tracker {
    /// Call this before each edit of the map.
    pub fn before_edit(&mut self) {
        self.asked = None;
        // An edit has to copy whatever a search still holds.
        if !self.is_pending {
            self.search = None;
        }
    }

    /// Goes on towards the answer to a query, and tells whether anything changed.
    pub fn follow(&mut self, map: &Map, query: Query, pace: Pace) -> bool {
        let clock = Instant::now();
        self.asked.take_if(|asked| *asked != query);
        let may_begin = !self.is_pending || pace != Pace::Full || self.spent > GRACE;
        let is_new = may_begin && self.asked.is_none();
        let is_changed = is_new || (self.is_pending && pace != Pace::Steps(0));
        if !is_changed {
            return false;
        }
        let ((), work) = Counters::measure(|| {
            if is_new {
                self.begin(map, query, pace);
            }
            if self.is_pending && pace != Pace::Steps(0) {
                self.advance(map, pace, clock);
            }
        });
        self.work += work;
        self.spent += clock.elapsed();
        self.lines.take();
        true
    }

    fn begin(&mut self, map: &Map, query: Query, pace: Pace) {
        // The old search goes first, so that the new one can use its memory.
        (self.search, self.spent, self.work) = Default::default();
        self.answer.take_if(|_| pace != Pace::Full);
        let search = map.search(&query);
        (self.asked, self.is_pending) = (Some(query), search.is_ok());
        match search {
            Ok(search) => self.search = Some(search),
            Err(error) => self.answer = Some(Err(error)),
        }
    }

    fn advance(&mut self, map: &Map, pace: Pace, clock: Instant) {
        let Some(search) = &mut self.search else { return };
        let progress = match pace {
            Pace::Full => search.advance_until(map, || clock.elapsed() > SLICE),
            Pace::Steps(steps) => search.advance(map, steps),
        };
        let outcome = match progress {
            Ok(Progress::Pending) => return,
            Ok(Progress::Done(found) | Progress::Outdated(found)) => found.map_err(Error::from),
            Err(error) => Err(error),
        };
        (self.answer, self.is_pending) = (Some(outcome), false);
    }

    /// Whether the answer is the one for the map and the query as they now are.
    pub fn is_settled(&self) -> bool {
        self.asked.is_some() && !self.is_pending
    }

    fn settled_answer(&self) -> Option<&Result<Route, Error>> {
        self.answer.as_ref().filter(|_| self.is_settled())
    }

    pub fn route(&self) -> Option<&Route> {
        self.settled_answer()?.as_ref().ok()
    }

    /// The latest route, with the opacity that tells whether it is still the answer.
    pub fn route_to_draw(&self) -> Option<(&Route, f32)> {
        Some((self.answer.as_ref()?.as_ref().ok()?, if self.is_settled() { 1.0 } else { OUTDATED }))
    }

    pub fn fault(&self) -> Option<&taut::Error> {
        self.settled_answer()?.as_ref().err()?.library_error()
    }

    /// The lines along which a search among polygons has come so far.
    pub fn explored_lines(&self) -> &[Piece] {
        self.lines.get_or_init(|| self.search.iter().flat_map(Search::explored_lines).collect())
    }

    pub fn visit(&self, cell: Cell) -> Option<Visit> {
        self.search.as_ref()?.visit(cell)
    }

    /// The length or why there is none, and what the search has taken.
    pub fn figures(&self, is_paused: bool) -> Vec<Figure> {
        let mut figures = match self.settled_answer() {
            None => vec![Figure::new("Length", if is_paused { "Paused" } else { "Searching…" })],
            Some(Ok(route)) => measures(route),
            Some(Err(error)) => vec![Figure::alert("No path", reason(error))],
        };
        let count = |count: u64| numbers::count(count as usize);
        let work = self.work;
        let details = format!(
            "{} expansions, of which {} were in the cache\n{} edges tested\n{} BVH nodes visited",
            count(work.expansions()),
            count(work.cache_hits()),
            count(work.edges_tested()),
            count(work.bvh_nodes_visited())
        );
        figures.push(Figure::time("Search", Some(self.spent)));
        figures.push(Figure::new("Expansions", count(work.expansions())).explained(&details));
        if work.bvh_nodes_visited() > 0 {
            figures
                .push(Figure::new("Edges tested", count(work.edges_tested())).explained(&details));
        }
        figures
    }
}

fn measures(route: &Route) -> Vec<Figure> {
    let is_partial = route.start_moved() || route.goal_moved();
    let name = if is_partial { "Length, to the nearest" } else { "Length" };
    let unit = if route.frame().units() == Units::Planar { "" } else { " m" };
    let length = Figure::new(name, numbers::length(route.length()) + unit);
    let cost = Figure::new("Its cost", numbers::length(route.cost()));
    if route.cost() == route.length() { vec![length] } else { vec![length, cost] }
}

fn reason(error: &Error) -> String {
    match error {
        Error::AnyAngleWithCosts => "On hexagons, paths at any angle need even costs".into(),
        Error::Library(taut::Error::StartBlocked) => "The agent does not fit at the start".into(),
        Error::Library(taut::Error::GoalBlocked) => "The agent does not fit at the goal".into(),
        Error::Library(taut::Error::Unreachable) => "The goal is cut off from the start".into(),
        _ => error.to_string(),
    }
}
