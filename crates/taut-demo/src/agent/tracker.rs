//! Keeps a path up to date, without ever spending more than part of a frame on it.

use std::cell::OnceCell;
use std::time::Duration;

use taut::Progress;
use taut::grid::{Cell, Visit};
use taut_map::{Error, Map, Piece, Query, Route, Search, Units};
use web_time::Instant;

use crate::chrome::bars::Figure;
use crate::chrome::numbers;

/// The share of a frame that work which can wait may take.
pub const SLICE: Duration = Duration::from_millis(6);

/// How far a search may go in this frame.
#[derive(Clone, Copy, PartialEq)]
pub enum Pace {
    Full,
    Steps(usize),
}

#[derive(Default)]
pub struct Tracker {
    /// What the search is for, or `None` if the map has changed since it began.
    asked: Option<Query>,
    search: Option<Search>,
    is_pending: bool,
    spent: Duration,
    lines: OnceCell<Vec<Piece>>,
    /// The latest answer, which stays on show while the next is being found.
    answer: Option<Result<Route, Error>>,
    time: Option<Duration>,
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
        // A slow search may finish first. Begun anew in each frame of a drag, it never would.
        let may_begin = !self.is_pending || pace != Pace::Full;
        let is_new = may_begin && self.asked.as_ref() != Some(&query);
        if is_new {
            self.begin(map, query.clone());
            if self.is_pending && pace != Pace::Full {
                (self.answer, self.time) = (None, None);
            }
        }
        if !self.is_pending || pace == Pace::Steps(0) {
            return is_new;
        }
        let outcome = self.search.as_mut().and_then(|search| advance(search, map, pace, clock));
        self.spent += clock.elapsed();
        self.lines.take();
        if outcome.is_some() {
            (self.answer, self.time, self.is_pending) = (outcome, Some(self.spent), false);
        }
        self.asked.take_if(|asked| *asked != query);
        true
    }

    fn begin(&mut self, map: &Map, query: Query) {
        // The old search goes first, so that the new one can use its memory.
        (self.search, self.lines, self.spent) = (None, OnceCell::new(), Duration::ZERO);
        let search = map.search(&query);
        (self.asked, self.is_pending) = (Some(query), search.is_ok());
        match search {
            Ok(search) => self.search = Some(search),
            Err(error) => (self.answer, self.time) = (Some(Err(error)), None),
        }
    }

    /// Whether the answer is the one for the map and the query as they now are.
    pub fn is_settled(&self) -> bool {
        self.asked.is_some() && !self.is_pending
    }

    pub fn route(&self) -> Option<&Route> {
        self.answer.as_ref()?.as_ref().ok()
    }

    pub fn fault(&self) -> Option<&taut::Error> {
        self.answer.as_ref()?.as_ref().err()?.library_error()
    }

    /// The lines along which a search among polygons has come so far.
    pub fn explored_lines(&self) -> &[Piece] {
        self.lines.get_or_init(|| self.search.iter().flat_map(Search::explored_lines).collect())
    }

    pub fn visit(&self, cell: Cell) -> Option<Visit> {
        self.search.as_ref()?.visit(cell)
    }

    /// The length or why there is none, and the search's time.
    pub fn figures(&self) -> [Figure; 2] {
        let outcome = match &self.answer {
            None => Figure::new("Length", "Searching…"),
            Some(Ok(route)) => {
                let name = if route.start_moved() || route.goal_moved() {
                    "Length, to the nearest point"
                } else {
                    "Length"
                };
                let mut text = numbers::length(route.length());
                if route.frame().units() != Units::Planar {
                    text += " m";
                }
                if route.cost() != route.length() {
                    text += &format!(", cost {}", numbers::length(route.cost()));
                }
                Figure::new(name, text)
            }
            Some(Err(error)) => Figure { is_alert: true, ..Figure::new("No path", reason(error)) },
        };
        [outcome, Figure::time("Search", self.time)]
    }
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

/// Runs a frame's share of a search, and gives its outcome if it is over.
fn advance(
    search: &mut Search,
    map: &Map,
    pace: Pace,
    clock: Instant,
) -> Option<Result<Route, Error>> {
    let progress = match pace {
        Pace::Full => search.advance_until(map, || clock.elapsed() > SLICE),
        Pace::Steps(steps) => search.advance(map, steps),
    };
    match progress {
        Ok(Progress::Pending) => None,
        Ok(Progress::Done(found) | Progress::Outdated(found)) => Some(found.map_err(Error::from)),
        Err(error) => Some(Err(error)),
    }
}
