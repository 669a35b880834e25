//! The state of a query with any options, whether it runs in one call or in slices.

use super::scene::Scene;
use super::solver::{Solver, Surroundings};
use super::terrain::CostMap;
use super::widening::ClearanceQuery;
use crate::{Error, Path, Piece, Query};

#[derive(Clone)]
pub(super) enum AnyQuery {
    Cheapest(Solver),
    Wider(Box<ClearanceQuery>),
}

impl AnyQuery {
    /// Starts on a query that has been checked and resolved. Fails if an end is blocked.
    pub fn start(scene: &Scene, costs: &CostMap, query: Query) -> Result<Self, Error> {
        Ok(match query.clearance > query.radius {
            true => Self::Wider(ClearanceQuery::start(scene, costs, query)?.into()),
            false => Self::Cheapest(Solver::start(scene, costs, query)?),
        })
    }

    /// Takes steps until there is an answer, or `stop` says so after one.
    pub fn run(
        &mut self,
        around: Surroundings<'_>,
        stop: impl FnMut() -> bool,
    ) -> Option<Result<Path, Error>> {
        match self {
            Self::Cheapest(solver) => solver.run(around, stop),
            Self::Wider(query) => query.run(around, stop),
        }
    }

    pub fn lines(&self, scene: &Scene) -> Vec<Piece> {
        match self {
            Self::Cheapest(solver) => solver.lines(scene),
            Self::Wider(query) => query.solver().map_or(Vec::new(), |solver| solver.lines(scene)),
        }
    }
}
