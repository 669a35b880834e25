//! The search for one cheapest path: the exact one, or the one across terrain.

use super::barrier::Memory;
use super::cache::EdgeCache;
use super::scene::Scene;
use super::search::{Context, QueryState};
use super::terrain::{CostMap, TerrainQuery};
use crate::pool::Pooled;
use crate::{Error, Path, Piece, Query};

/// A scene, with as much of what its world remembers as is about that scene.
#[derive(Clone, Copy)]
pub(crate) struct Surroundings<'a> {
    pub scene: &'a Scene,
    pub cache: Option<&'a EdgeCache>,
    pub memory: Memory<'a>,
}

#[derive(Clone)]
pub(crate) struct Solver {
    radius: f64,
    /// Whether the cache has been told of the query.
    has_run: bool,
    state: State,
}

#[derive(Clone)]
enum State {
    Exact(Pooled<QueryState>),
    Terrain(Box<TerrainQuery>),
}

impl Solver {
    /// Starts on a query that has been checked and resolved. Fails if an end is blocked.
    pub fn start(scene: &Scene, costs: &CostMap, query: Query) -> Result<Self, Error> {
        let radius = query.radius;
        let state = match costs.is_empty() {
            true => State::Exact(QueryState::start(scene, query)?),
            false => State::Terrain(TerrainQuery::start(scene, costs, query)?),
        };
        Ok(Self { radius, has_run: false, state })
    }

    /// Takes steps until there is an answer, or `stop` says so after one.
    pub fn run(
        &mut self,
        Surroundings { scene, cache, memory }: Surroundings<'_>,
        mut stop: impl FnMut() -> bool,
    ) -> Option<Result<Path, Error>> {
        let band = match std::mem::replace(&mut self.has_run, true) {
            true => cache.and_then(|cache| cache.band(self.radius)),
            false => cache.and_then(|cache| cache.band_for_query(scene, self.radius)),
        };
        let stop: &mut dyn FnMut() -> bool = &mut stop;
        Context::with(scene, band.as_deref(), |context| match &mut self.state {
            State::Exact(state) => state.run(context, memory, stop),
            State::Terrain(query) => query.run(context, memory, stop),
        })
    }

    /// The pieces by which the search has come to places so far.
    pub fn lines(&self, scene: &Scene) -> Vec<Piece> {
        match &self.state {
            State::Exact(state) => state.lines(scene),
            State::Terrain(query) => query.lines(scene),
        }
    }
}
