use taut::grid::{self, Cell, Grid, Visit};
use taut::{Filter, Progress};

use crate::error::{Error, Result};
use crate::frame::Frame;
use crate::map::Map;
use crate::piece::Piece;
use crate::query::Query;
use crate::route::Route;
use crate::router::Engine;

/// A query that runs in slices, with the same result as [`Map::find`].
///
/// It holds no borrow, so its map can be edited between slices. It goes on searching the map as it
/// was at the beginning, and checks its answer against the map as it is at the end.
#[derive(Clone, Debug)]
pub struct Search {
    kind: Kind,
    frame: Frame,
    filter: Filter,
    is_on_water: bool,
    /// Its start and its goals, if they may move.
    asked: Option<Query>,
}

#[derive(Clone, Debug)]
enum Kind {
    AnyAngle(Box<taut::Search>),
    Steps(Box<grid::Search>),
}

impl Map {
    /// Begins a search without running it. This fails only on bad input: every outcome, a blocked
    /// end too, comes from [`Search::advance`]. It makes no use of a prepared map's index.
    pub fn search(&self, query: &Query) -> Result<Search> {
        let (router, Query { from, goals, .. }) = (self.router(query.travel.clone())?, query);
        if let Some(router) = router.on_water(*from)? {
            return Ok(Search { is_on_water: true, ..router.map.search(query)? });
        }
        let kind = match router.engine()? {
            Engine::AnyAngle(_, radius) => {
                let query = router.world_query(radius, *from, goals)?;
                Kind::AnyAngle(router.map.plane()?.search(query)?.into())
            }
            Engine::Steps(grid, agent) => {
                Kind::Steps(grid.search(router.grid_query(agent, *from, goals)?)?.into())
            }
        };
        let asked = query.travel.nearest.then(|| query.clone());
        let (frame, filter) = (self.frame().clone(), query.travel.filter.clone());
        Ok(Search { kind, frame, filter, asked, is_on_water: false })
    }

    /// As [`find`](Self::find). `stop` is asked every few microseconds, and cancels the call by
    /// returning true. A prepared map's index answers without asking it.
    pub fn find_until(&self, query: &Query, mut stop: impl FnMut() -> bool) -> Result<Route> {
        if self.index.is_some() && self.filtered(&query.travel.filter)?.index.is_some() {
            return self.find(query);
        }
        self.trace_for(&query.travel, &mut stop)?;
        match self.search(query)?.advance_until(self, stop)? {
            Progress::Pending => Err(taut::Error::Cancelled.into()),
            Progress::Done(outcome) | Progress::Outdated(outcome) => Ok(outcome?),
        }
    }
}

impl Search {
    /// Runs for at most `steps` steps. Once the search is over, each call gives its answer again,
    /// checked against `map`. It fails if `map` can no longer be searched in this way.
    pub fn advance(&mut self, map: &Map, steps: usize) -> Result<Progress<Route>> {
        let map = map.filtered(&self.filter)?;
        let map = self.part_of(&map)?;
        let progress = match &mut self.kind {
            Kind::AnyAngle(search) => lines(search.advance(map.plane()?, steps), &self.frame),
            Kind::Steps(search) => cells(search.advance(grid_of(map)?, steps), &self.frame),
        };
        Ok(self.with_moves(progress))
    }

    /// Runs until the search is over or `stop` returns true. It is asked every few microseconds.
    pub fn advance_until(
        &mut self,
        map: &Map,
        stop: impl FnMut() -> bool,
    ) -> Result<Progress<Route>> {
        let map = map.filtered(&self.filter)?;
        let map = self.part_of(&map)?;
        let progress = match &mut self.kind {
            Kind::AnyAngle(search) => lines(search.advance_until(map.plane()?, stop), &self.frame),
            Kind::Steps(search) => cells(search.advance_until(grid_of(map)?, stop), &self.frame),
        };
        Ok(self.with_moves(progress))
    }

    fn with_moves(&self, progress: Progress<Route>) -> Progress<Route> {
        match &self.asked {
            Some(query) => map_progress(progress, |route| route.asked(query.from, &query.goals)),
            None => progress,
        }
    }

    fn part_of<'a>(&self, map: &'a Map) -> Result<&'a Map> {
        Ok(if self.is_on_water { map.water_map()?.unwrap_or(map) } else { map })
    }

    /// The lines along which an any-angle search has come so far, for drawing.
    pub fn explored_lines(&self) -> Vec<Piece> {
        let Kind::AnyAngle(search) = &self.kind else { return Vec::new() };
        self.frame.pieces_to_map(&search.explored())
    }

    /// The open and the closed cells of a search by steps, with lengths in cells.
    pub fn explored_cells(&self) -> Vec<Visit> {
        if let Kind::Steps(search) = &self.kind { search.explored() } else { Vec::new() }
    }

    /// What a search by steps knows of one cell, if it is open or closed.
    pub fn visit(&self, cell: Cell) -> Option<Visit> {
        if let Kind::Steps(search) = &self.kind { search.visit(cell) } else { None }
    }
}

fn grid_of(map: &Map) -> Result<&Grid> {
    map.grid().ok_or(Error::WrongKind("a search by steps goes on only on a grid"))
}

fn lines(progress: Progress<taut::Path>, frame: &Frame) -> Progress<Route> {
    map_progress(progress, |path| Route::from_path(path, frame.clone()))
}

fn cells(progress: Progress<grid::Path>, frame: &Frame) -> Progress<Route> {
    map_progress(progress, |path| Route::from_steps(path, frame.clone()))
}

/// The same progress, with another value for its answer.
pub(crate) fn map_progress<A, B>(
    progress: Progress<A>,
    convert: impl FnOnce(A) -> B,
) -> Progress<B> {
    match progress {
        Progress::Pending => Progress::Pending,
        Progress::Done(outcome) => Progress::Done(outcome.map(convert)),
        Progress::Outdated(outcome) => Progress::Outdated(outcome.map(convert)),
    }
}
