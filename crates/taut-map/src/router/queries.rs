//! The library's queries, with a travel's options.

use taut::Position;
use taut::grid::{self, Agent};

use super::Router;
use crate::error::Result;
use crate::travel::local_radius;

impl Router<'_> {
    pub(crate) fn world_query(
        &self,
        radius: f64,
        from: Position,
        goals: &[Position],
    ) -> Result<taut::Query> {
        let query = match goals {
            [to] => taut::Query::new(self.end(from)?, self.end(*to)?),
            _ => taut::Query::to_any(self.end(from)?, self.ends(goals, "goal")?),
        };
        Ok(self.with_world_options(query, radius))
    }

    pub(crate) fn with_world_options(&self, query: taut::Query, radius: f64) -> taut::Query {
        let limit = self.travel.limit(self.frame().unit());
        let query = query.clearance(local_radius(self.travel.clearance, self.frame().unit()));
        query.radius(radius).nearest(self.travel.nearest).max_length(limit)
    }

    pub(crate) fn grid_query(
        &self,
        agent: Agent,
        from: Position,
        goals: &[Position],
    ) -> Result<grid::Query> {
        let from = self.cell(from)?;
        let query = match goals {
            [to] => grid::Query::new(from, self.cell(*to)?),
            _ => grid::Query::to_any(from, self.cells(goals, "goal")?),
        };
        Ok(self.with_grid_options(query, agent))
    }

    pub(crate) fn with_grid_options(&self, query: grid::Query, agent: Agent) -> grid::Query {
        let query = query.agent(agent).algorithm(self.travel.algorithm.unwrap_or_default());
        let query = query.fewest_turns(self.travel.fewest_turns);
        query.nearest(self.travel.nearest).max_length(self.travel.limit(self.frame().unit()))
    }
}
