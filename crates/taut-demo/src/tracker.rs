//! Keeps a path up to date, without ever spending more than part of a frame on it.

use std::cell::OnceCell;
use std::time::Duration;

use taut::grid::{self, Cell, Grid, Visit};
use taut::{Error, Piece, Point, Progress, World};
use web_time::Instant;

use crate::chrome::bars::Figure;
use crate::chrome::numbers;

/// The share of a frame that work which can wait may take.
pub const SLICE: Duration = Duration::from_millis(6);

#[derive(Clone, Copy)]
pub enum Subject<'a> {
    World(&'a World),
    Grid(&'a Grid),
}

#[derive(Clone, PartialEq)]
pub enum Question {
    Lines(taut::Query),
    Steps(grid::Query),
}

enum Search {
    Lines(taut::Search),
    Steps(Box<grid::Search>),
}

pub enum Route {
    Lines(taut::Path),
    Steps(grid::Path),
}

/// How far a search may go in this frame.
#[derive(Clone, Copy, PartialEq)]
pub enum Pace {
    Full,
    Steps(usize),
}

#[derive(Default)]
pub struct Tracker {
    /// What the search is for, or `None` if the map has changed since it began.
    asked: Option<Question>,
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

    /// Goes on towards the answer to a question, and tells whether anything changed.
    pub fn follow(&mut self, subject: Subject, question: Question, pace: Pace) -> bool {
        let clock = Instant::now();
        // A slow search may finish first. Begun anew in each frame of a drag, it never would.
        let may_begin = !self.is_pending || pace != Pace::Full;
        let is_new = may_begin && self.asked.as_ref() != Some(&question);
        if is_new {
            self.begin(subject, question.clone());
            if self.is_pending && pace != Pace::Full {
                (self.answer, self.time) = (None, None);
            }
        }
        if !self.is_pending || pace == Pace::Steps(0) {
            return is_new;
        }
        let outcome = self.search.as_mut().and_then(|search| search.advance(subject, pace, clock));
        self.spent += clock.elapsed();
        self.lines.take();
        if outcome.is_some() {
            (self.answer, self.time, self.is_pending) = (outcome, Some(self.spent), false);
        }
        self.asked.take_if(|asked| *asked != question);
        true
    }

    fn begin(&mut self, subject: Subject, question: Question) {
        // The old search goes first, so that the new one can use its memory.
        (self.search, self.lines, self.spent) = (None, OnceCell::new(), Duration::ZERO);
        let search = match (subject, question.clone()) {
            (Subject::Grid(grid), Question::Steps(query)) => {
                grid.search(query).map(|search| Search::Steps(Box::new(search)))
            }
            (_, Question::Lines(query)) => {
                subject.world().and_then(|world| world.search(query)).map(Search::Lines)
            }
            (Subject::World(_), Question::Steps(_)) => unreachable!("a world has no cells"),
        };
        (self.asked, self.is_pending) = (Some(question), search.is_ok());
        match search {
            Ok(search) => self.search = Some(search),
            Err(error) => (self.answer, self.time) = (Some(Err(error)), None),
        }
    }

    /// Whether the answer is the one for the map and the question as they now are.
    pub fn is_settled(&self) -> bool {
        self.asked.is_some() && !self.is_pending
    }

    pub fn route(&self) -> Option<&Route> {
        self.answer.as_ref()?.as_ref().ok()
    }

    pub fn fault(&self) -> Option<&Error> {
        self.answer.as_ref()?.as_ref().err()
    }

    /// The lines along which a search among polygons has come so far.
    pub fn explored_lines(&self) -> &[Piece] {
        self.lines.get_or_init(|| match &self.search {
            Some(Search::Lines(search)) => search.explored(),
            _ => Vec::new(),
        })
    }

    pub fn visit(&self, cell: Cell) -> Option<Visit> {
        if let Some(Search::Steps(search)) = &self.search { search.visit(cell) } else { None }
    }

    /// The length or why there is none, and the search's time. `unit` is the size of a cell.
    pub fn figures(&self, unit: f64) -> [Figure; 2] {
        let outcome = match &self.answer {
            None => Figure::new("Length", "Searching…"),
            Some(Ok(route)) => {
                let name =
                    if route.has_moved_end() { "Length, to the nearest point" } else { "Length" };
                Figure::new(name, numbers::length(route.length() * unit))
            }
            Some(Err(error)) => Figure { is_alert: true, ..Figure::new("No path", reason(error)) },
        };
        [outcome, Figure::time("Search", self.time)]
    }
}

fn reason(error: &Error) -> String {
    match error {
        Error::StartBlocked => "The agent does not fit at the start".into(),
        Error::GoalBlocked => "The agent does not fit at the goal".into(),
        Error::Unreachable => "The goal is cut off from the start".into(),
        _ => error.to_string(),
    }
}

impl<'a> Subject<'a> {
    fn world(self) -> Result<&'a World, Error> {
        match self {
            Self::World(world) => Ok(world),
            Self::Grid(grid) => grid.any_angle(),
        }
    }
}

impl Search {
    fn advance(
        &mut self,
        subject: Subject,
        pace: Pace,
        clock: Instant,
    ) -> Option<Result<Route, Error>> {
        let is_late = || clock.elapsed() > SLICE;
        match (self, subject) {
            (Self::Steps(search), Subject::Grid(grid)) => outcome(
                Route::Steps,
                match pace {
                    Pace::Full => search.advance_until(grid, is_late),
                    Pace::Steps(steps) => search.advance(grid, steps),
                },
            ),
            (Self::Lines(search), _) => match subject.world() {
                Ok(world) => outcome(
                    Route::Lines,
                    match pace {
                        Pace::Full => search.advance_until(world, is_late),
                        Pace::Steps(steps) => search.advance(world, steps),
                    },
                ),
                Err(error) => Some(Err(error)),
            },
            (Self::Steps(_), Subject::World(_)) => unreachable!("a world has no cells"),
        }
    }
}

fn outcome<P>(route: fn(P) -> Route, progress: Progress<P>) -> Option<Result<Route, Error>> {
    match progress {
        Progress::Pending => None,
        Progress::Done(outcome) | Progress::Outdated(outcome) => Some(outcome.map(route)),
    }
}

impl Route {
    pub fn length(&self) -> f64 {
        match self {
            Self::Lines(path) => path.length(),
            Self::Steps(path) => path.length(),
        }
    }

    pub fn points(&self) -> Vec<Point> {
        match self {
            Self::Lines(path) => path.points(),
            Self::Steps(path) => path.points().iter().map(|cell| cell.center()).collect(),
        }
    }

    fn has_moved_end(&self) -> bool {
        match self {
            Self::Lines(path) => path.start_moved() || path.goal_moved(),
            Self::Steps(path) => path.start_moved() || path.goal_moved(),
        }
    }
}
